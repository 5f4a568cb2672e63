//! What the causes that start at an unknown value share: the chain that leads to it, and the way to break that.

use morphscope_report::{Fix, build};
use morphscope_terraform::Mode;
use morphscope_trace::words::capital;

use super::chain::{Chain, FirstCause};
use super::{Context, TypedPlace};
use crate::finding::Finding;

/// Among more resources than this, a replacement that merely stands in the same module is no lead.
const NEIGHBOURS: usize = 50;

pub const MAKE_KNOWN: &str = "Make the value known while planning: take it from a variable or from an argument of the \
    other resource, or apply what it comes from first, with `-target`. A `depends_on` on a module or a data source is \
    the usual reason for it to be unknown.";
pub const READ_OUTSIDE: &str =
    "Or keep `depends_on`, read the data source outside the module, and pass its result in as a variable.";

const APPLY_AGAIN: &str = "A second apply usually succeeds, because nothing is pending by then. The failure comes back \
    whenever something is again.";

/// The chain that ends in the reference which makes a place unknown, or else the likeliest chain without one.
pub fn trace(at: &TypedPlace<'_>) -> (Chain, Option<String>) {
    let (Some(address), context) = (&at.address, at.context) else { return Default::default() };
    if let Some((chain, reference)) = at.why_unknown() {
        return (chain, Some(reference.text));
    }
    // Without references, what else happens to the module is all there is to go by.
    let replaced = || {
        let changes = context.changes_in(&address.modules, Mode::Managed).take(NEIGHBOURS);
        let others = changes.filter(|it| it.action.is_replace() && it.address != *address);
        others.map(|change| context.why_replaced(change, 0)).find(|chain| chain.links.len() > 1)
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
    finding.evidence = chain.sentences();
    if let FirstCause::ModuleDependsOn(_) = chain.first_cause {
        finding.fixes.extend(unverified_fix(&chain.first_cause, context));
        finding.advice.push(READ_OUTSIDE.to_owned());
    } else if finding.advice.is_empty() {
        finding.advice.push(MAKE_KNOWN.to_owned());
    }
    finding.advising(APPLY_AGAIN)
}

/// The edit for a first cause. Where its place is not among the inputs, it is described.
pub fn unverified_fix(cause: &FirstCause, context: &Context<'_>) -> Option<Fix> {
    let edit = context.outline.edit_for(cause)?;
    edit.to_fix(&context.outline).or_else(|| {
        let (by_hand, diff) = match cause {
            FirstCause::ModuleDependsOn(calls) => (
                "The module's call is not among the inputs, so make this edit by hand.",
                format!(" module \"{}\" {{\n-  depends_on = [...]\n }}\n", calls.last()?),
            ),
            _ => ("Make this edit by hand.", String::new()),
        };
        let caveat = format!("{by_hand} {}", edit.caveat.unwrap_or_default()).trim_end().to_owned();
        Some(build!(Fix { title: capital(&edit.title), caveat: Some(caveat), diff }))
    })
}
