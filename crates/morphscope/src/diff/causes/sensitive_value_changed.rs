//! Something differs inside an attribute of which Terraform shows nothing.

use morphscope_terraform::check::Check;
use morphscope_terraform::output::Claim;

use super::Case;
use crate::{Finding, Owner};

pub(super) fn detect(case: &Case<'_>) -> Option<Finding> {
    (*case.claim == Claim::Sensitive).then(|| {
        let here = case.here();
        let usual = match case.check {
            Check::Apply => "APIs often answer with a secret masked, hashed or left out, and the provider must then keep the planned one.",
            _ => "It was computed differently for the plan and during apply.",
        };
        let explanation = format!(
            "One sensitive value anywhere in {here} makes Terraform hide every detail, so the difference need not be in \
             the secret itself. {usual}"
        );
        let title = format!("something in {here} differs from the plan, and Terraform hides what");
        let mut finding = case.finding("sensitive-value-changed", Owner::Provider, title, explanation);
        let advice = "`terraform show -json` prints sensitive values. Compare the plan with the state or with a later plan, \
                      and keep both files to yourself.";
        finding.advice.push(advice.to_owned());
        finding
    })
}
