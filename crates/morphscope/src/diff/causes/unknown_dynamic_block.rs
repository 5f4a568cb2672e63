//! The `for_each` of a `dynamic` block is unknown while planning, and the legacy SDK plans a fixed number of blocks.

use morphscope_cty::{Path, Step};
use morphscope_terraform::Address;
use morphscope_terraform::check::Check;
use morphscope_terraform::output::Claim;
use morphscope_trace::words::{clipped, code, count};

use super::{Case, deferral, here};
use crate::diff::Context;
use crate::{Certainty, Finding, Owner};

pub(super) fn detect(case: &Case<'_>) -> Option<Finding> {
    let written = case.address.as_ref().and_then(|address| case.context.outline.written(address, &case.path));
    let counts = match case.claim {
        _ if case.check != Check::FinalPlan => return None,
        Claim::BlockCountChanged { from, to } => Some((*from, *to)),
        // A set of blocks fails element by element.
        Claim::PlannedElementUnmatched(_) | Claim::ActualElementUnmatched(_) | Claim::LengthChanged { .. } => {
            written.filter(|written| written.is_dynamic && written.path == case.path)?;
            case.context.why_unknown_at(case.address.as_ref()?, &case.path)?;
            None
        }
        _ => return None,
    };
    Some(finding(case.address.as_ref(), &case.path, counts, case.context, Certainty::Likely))
}

/// `counts` are the blocks that were planned and that there turned out to be, where an error has told them.
pub(in crate::diff) fn finding(
    address: Option<&Address>,
    path: &Path,
    counts: Option<(usize, usize)>,
    context: &Context<'_>,
    certainty: Certainty,
) -> Finding {
    let name = path.last().and_then(Step::name).map_or("…", |name| name);
    let block = code(format!("dynamic \"{name}\""));
    let written = address.and_then(|address| context.outline.written(address, path)).filter(|it| it.is_dynamic);
    let (chain, reference) = deferral::trace(address, path, context);
    let is_proven = chain.is_shown && reference.is_some() && counts.is_some();
    let for_each = match &written {
        Some(written) => format!(
            "The `for_each` of {block} is {}, so it is unknown.",
            code(clipped(context.outline.text(written.expr.span), 120))
        ),
        None => format!("{} is presumably the block {block}, whose `for_each` is then unknown.", here(path)),
    };
    let planned = match counts {
        Some((from, to)) => {
            format!("The provider plans {} for it, and the plan made during apply has {to}.", count(from, "block"))
        }
        None => "The provider plans a fixed number of blocks for it, and apply fails if there turn out to be others."
            .to_owned(),
    };
    let explanation = format!(
        "Terraform cannot tell how many blocks {block} makes until its `for_each` is known. A provider on the legacy SDK \
         has no way to plan an unknown number of blocks, so it plans none, or one. During apply the real number \
         appears, and Terraform rejects the change. The message blames the provider, but the cure is in the \
         configuration: make the `for_each` known while planning."
    );
    let title =
        format!("the `for_each` of {block} is unknown while planning, so the wrong number of blocks is planned");
    let mut finding = Finding {
        path: path.to_string(),
        certainty: if is_proven { Certainty::Certain } else { certainty },
        span: written.map(|written| written.expr.span),
        ..Finding::new("unknown-dynamic-block", Owner::Configuration, title, explanation)
    };
    deferral::mend(&mut finding, chain.then(for_each).then(planned), context);
    finding
}
