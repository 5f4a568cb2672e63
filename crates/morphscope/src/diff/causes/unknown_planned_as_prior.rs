//! An optional and computed attribute is configured with an unknown, and the legacy SDK plans its prior value.

use morphscope_cty::{Path, Value};
use morphscope_terraform::Address;
use morphscope_terraform::check::Check;
use morphscope_terraform::output::Claim;
use morphscope_trace::words::{code, short};

use super::{Case, deferral, here};
use crate::diff::Context;
use crate::{Certainty, Finding, Owner};

pub(super) fn detect(case: &Case<'_>) -> Option<Finding> {
    let address = case.address.as_ref();
    let is_unknown = address
        .and_then(|address| case.context.why_unknown_at(address, &case.path))
        .is_some_and(|(chain, _)| chain.is_shown);
    let is_prior = address.and_then(|address| keeps_prior(address, &case.path, case.context));
    let certainty = match (case.check, case.claim) {
        (Check::ValidPlan, Claim::NotAsConfigured { config: Some(config), .. }) if !config.is_known() => {
            Certainty::Likely
        }
        (Check::FinalPlan, _) if is_prior == Some(false) => return None,
        (Check::FinalPlan, Claim::Changed { was: Some(was), .. }) if was.is_null() => return None,
        (Check::FinalPlan, _) if is_unknown && is_prior.is_some() => Certainty::Certain,
        (
            Check::FinalPlan,
            Claim::PlannedElementUnmatched(_) | Claim::ActualElementUnmatched(_) | Claim::LengthChanged { .. },
        ) => {
            let has_lead = !deferral::trace(address, &case.path, case.context).0.links.is_empty();
            if has_lead { Certainty::Likely } else { Certainty::Possible }
        }
        _ => return None,
    };
    let mut finding = finding(address, &case.path, case.context, certainty);
    if case.check == Check::ValidPlan {
        // The newer SDK does no such thing by itself, so here the provider's own code has.
        (finding.owner, finding.title) = (
            Owner::Provider,
            format!("{} is configured with an unknown, and the provider plans a known value for it", case.here()),
        );
    }
    Some(finding)
}

/// Whether the plan keeps what the state has there. A plan that was shown to people hides just such attributes.
fn keeps_prior(address: &Address, path: &Path, context: &Context<'_>) -> Option<bool> {
    let change = context.change(address)?;
    let (before, after) = (change.before().ok()?, change.after().ok()?);
    let is_empty = |value: &Value| value.is_null() || value.depth() == 0 && !value.ty().is_primitive();
    Some(!before.is_null() && before.at(path) == after.at(path) && !after.at(path).is_some_and(is_empty))
}

pub(in crate::diff) fn finding(
    address: Option<&Address>,
    path: &Path,
    context: &Context<'_>,
    certainty: Certainty,
) -> Finding {
    let place = here(path);
    let (chain, reference) = deferral::trace(address, path, context);
    let unknown = match reference {
        Some(reference) => format!("{place} is set from {}, so it is unknown.", code(reference)),
        None => format!("{place} is presumably set from something that is unknown while planning."),
    };
    let prior = address
        .and_then(|address| context.change(address)?.before().ok()?.at(path).filter(|it| !it.is_null()).map(short));
    let planned = format!(
        "The provider plans its prior value{} as if nothing had been set.",
        prior.map(|it| format!(", {it},")).unwrap_or_default()
    );
    let explanation = format!(
        "{place} can be set or left to the provider. When it is set to something that is unknown while planning, a \
         provider on the legacy SDK takes it for unset and plans the value that it already has. During apply the \
         real value appears, and if it differs Terraform rejects the change. The SDK's limit cannot be lifted from \
         outside, so the cure is to make the value known while planning."
    );
    let title = format!("{place} is unknown while planning, and the provider plans its old value instead");
    let mut finding = Finding {
        path: path.to_string(),
        certainty,
        span: address.and_then(|address| context.outline.written(address, path)).map(|written| written.expr.span),
        ..Finding::new("unknown-planned-as-prior", Owner::Configuration, title, explanation)
    };
    deferral::mend(&mut finding, chain.then(unknown).then(planned), context);
    finding
}
