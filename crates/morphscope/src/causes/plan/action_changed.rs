//! The plan that is made at apply has another action than the one that was approved.

use morphscope_cty::Path;
use morphscope_terraform::Action;

use crate::Owner;
use crate::causes::unknowns::TWO_STEPS;
use crate::causes::{Case, Cause};

pub fn detect(case: &Case<'_>, planned: Action, actual: Action) -> Cause {
    let title = format!("the action changes from {planned} to {actual} once the unknowns are known");
    Cause::new("action-changed", Owner::Provider, &Path::root(), title)
        .explained(
            "The provider chose the action while part of the manifest was unknown, and chooses another when it plans \
             again at apply. Terraform carries out only the action that was approved.",
        )
        .at_step(case.step(&Path::root(), &["action-changed"]))
        .advising("Apply again: the values are known now, so the next plan has the right action.".to_owned())
        .advising(TWO_STEPS.to_owned())
}
