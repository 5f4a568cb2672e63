//! The plan made during apply has another action.

use morphscope_terraform::output::Claim;
use morphscope_trace::words::code;

use super::{Case, deferral};
use crate::{Finding, Owner};

pub(super) const ID: &str = "action-changed";

pub(super) fn detect(case: &Case<'_>) -> Option<Finding> {
    let Claim::ActionChanged { from, to } = *case.claim else { return None };
    let title = format!("the planned action changes from {} to {} during apply", code(from), code(to));
    if from.is_replace() && to.is_replace() {
        let explanation = "Only the order of the replacement differs, and Terraform decides that, not the provider. A \
                           resource inherits `create_before_destroy` from whatever depends on it, and here that was \
                           worked out differently for the plan and for the apply.";
        let mut finding = case.finding(ID, Owner::Terraform, title, explanation);
        let advice = "Set `create_before_destroy = true` on this resource itself, or upgrade Terraform.";
        finding.advice.push(advice.to_owned());
        return Some(finding);
    }
    let explanation = "The provider chose the action while an argument was unknown, and chooses another now that it is \
                       known. An unknown in an argument that can force replacement should have been planned as a \
                       replacement from the start.";
    let mut finding = case.finding(ID, Owner::Provider, title, explanation);
    deferral::mend(&mut finding, deferral::trace(case.address.as_ref(), &case.path, case.context).0, case.context);
    finding.advice.push("Where a replacement is due, ask for it: `-replace`, or `replace_triggered_by`.".to_owned());
    Some(finding)
}
