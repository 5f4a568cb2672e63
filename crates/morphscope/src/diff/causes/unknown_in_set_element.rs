//! An element of a set holds an unknown, and the provider plans it differently once that is known.

use morphscope_cty::Value;
use morphscope_terraform::check::Check;
use morphscope_terraform::output::Claim;
use morphscope_trace::words::{code, list};

use super::{Case, deferral};
use crate::{Finding, Owner};

pub(super) fn detect(case: &Case<'_>) -> Option<Finding> {
    let Claim::PlannedElementUnmatched(Some(element)) = case.claim else { return None };
    if case.check != Check::FinalPlan || element.is_wholly_known() {
        return None;
    }
    let here = case.here();
    let explanation = format!(
        "An element of a set has no identity but its value. When part of one is unknown, a provider on the legacy SDK \
         often plans its other parts differently from how it will once all is known: null in place of `\"\"`, or \
         without a default. Terraform then finds no element of {here} that the planned one could have become."
    );
    let title = format!("an element of the set {here} holds an unknown, and is planned differently once that is known");
    let mut finding = case.finding("unknown-in-set-element", Owner::Provider, title, explanation);
    let members = element.as_map().into_iter().flatten();
    let unknown: Vec<String> =
        members.filter(|(_, member)| !member.is_wholly_known()).map(|(name, _)| code(name)).collect();
    let (mut chain, _) = deferral::trace(case.address.as_ref(), &case.path, case.context);
    if !unknown.is_empty() {
        chain = chain.then(format!("Unknown in the planned element: {}.", list(unknown)));
    }
    deferral::mend(&mut finding, chain, case.context);
    if element.members().any(Value::is_null) {
        finding.advice.push(
            "Writing out the element's unset arguments, with their defaults, often makes both plans agree.".to_owned(),
        );
    }
    Some(finding)
}
