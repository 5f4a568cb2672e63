//! What the causes that start at an unknown value share: the chain that leads to it, and the way to break that.

use morphscope_cty::Path;
use morphscope_report::{Fix, build};
use morphscope_syntax::unified_diff;
use morphscope_terraform::Mode;
use morphscope_trace::words::code;

use super::chain::Chain;
use super::outline::depends_on;
use super::{Context, TypedPlace};
use crate::finding::Finding;

/// Among more resources than this, a replacement that merely stands in the same module is no lead.
const NEIGHBOURS: usize = 50;

pub const MAKE_KNOWN: &str = "Make the value known while planning: take it from a variable or from an argument of the \
    other resource, or apply what it comes from first, with `-target`. A `depends_on` on a module or a data source is \
    the usual reason for it to be unknown.";
const APPLY_AGAIN: &str = "A second apply usually succeeds, because nothing is pending by then. The failure comes back \
    whenever something is again.";

const CAVEAT: &str = "The module then waits only for what its arguments refer to. To keep the order, pass it an output \
                      of what `depends_on` named, and use that in the resources that must wait.";

/// The chain that ends in the reference which makes a place unknown, or else the likeliest chain without one.
pub fn trace(at: &TypedPlace<'_>) -> (Chain, Option<String>) {
    let (Some(address), context) = (&at.address, at.context) else { return Default::default() };
    if let Some((chain, reference)) = at.why_unknown() {
        return (chain, Some(reference));
    }
    // Without references, what else happens to the module is all there is to go by.
    let replaced = || {
        let changes = context.changes_in(&address.modules, Mode::Managed).take(NEIGHBOURS);
        let others = changes.filter(|it| it.action.is_replace() && it.address != *address);
        others.filter_map(|change| context.why_pending(change, &Path::root(), 0)).find(|chain| chain.links.len() > 1)
    };
    let from_source = || {
        let link = "While that has a change pending, no data source in the module is read until apply, and whatever is \
                    computed from one is unknown.";
        context.module_depends_on(&address.modules).map(|chain| chain.then(link.to_owned()))
    };
    let chain = replaced().or_else(|| context.deferral_beside(address)).or_else(from_source);
    (Chain { is_shown: false, ..chain.unwrap_or_default() }, None)
}

/// Gives a finding its chain as evidence, and the fix and the advice that the chain's first cause calls for.
pub fn advise(mut finding: Finding, chain: Chain, context: &Context<'_>) -> Finding {
    finding.evidence = chain.links;
    match chain.deferring_module {
        Some(module) => {
            finding.fixes.push(without_depends_on(&module, context));
            finding.advice.push(
                "Or keep `depends_on`, read the data source outside the module, and pass its result in as a variable."
                    .to_owned(),
            );
        }
        None if finding.advice.is_empty() => finding.advice.push(MAKE_KNOWN.to_owned()),
        None => {}
    }
    finding.advising(APPLY_AGAIN)
}

/// No provider of a typed resource is modelled, so this fix cannot be re-run and is never verified.
fn without_depends_on(module: &str, context: &Context<'_>) -> Fix {
    let call = context.outline.call(module).filter(|call| depends_on(call).is_some());
    let title = format!(
        "Remove `depends_on` from {}",
        code(format!("module \"{}\"", call.map_or(module, |call| call.label(0))))
    );
    let argument = call.and_then(depends_on);
    let edit = argument.and_then(|argument| {
        let source = context.outline.file(argument.name_span)?.source();
        let (before, after) = (
            source.text.get(..argument.name_span.start as usize)?,
            source.text.get(argument.value.span.end as usize..)?,
        );
        let (indented, rest_of_line) =
            (before.trim_end_matches([' ', '\t']), after.split_inclusive('\n').next().unwrap_or_default());
        let is_alone = indented.ends_with('\n') && rest_of_line.trim().is_empty();
        Some((
            source,
            if is_alone { [indented, &after[rest_of_line.len()..]].concat() } else { [before, after].concat() },
        ))
    });
    match edit {
        Some((source, text)) => build!(Fix {
            title,
            verified: false,
            caveat: Some(CAVEAT.to_owned()),
            diff: unified_diff(&source.name, &source.text, &text),
            files: [(source.name.to_string(), text)].into(),
        }),
        None => build!(Fix {
            title,
            caveat: Some(format!("The module's call is not among the inputs, so make this edit by hand. {CAVEAT}")),
            diff: format!(" module \"{module}\" {{\n-  depends_on = [...]\n }}\n"),
            ..Fix::default()
        }),
    }
}
