//! The provider plans something other than what is configured.

use morphscope_terraform::check::Check;
use morphscope_terraform::output::Claim;

use super::{Case, shown};
use crate::{Finding, Owner};

pub(super) fn detect(case: &Case<'_>) -> Option<Finding> {
    let here = case.here();
    let (title, advice) = match case.claim {
        _ if case.check != Check::ValidPlan => return None,
        Claim::NotComputed => (
            format!("the provider plans a value for {here}, which is neither set nor computed"),
            format!("Set {here} to the value that the provider plans, until it marks the attribute as computed."),
        ),
        Claim::NotAsConfigured { planned, .. } => (
            format!("the provider plans {here} differently from how it is configured"),
            format!("Write {here} as the provider plans it: {}.", shown(planned)),
        ),
        _ => (
            format!("the provider's plan for {here} breaks Terraform's rules"),
            "Report it to the provider.".to_owned(),
        ),
    };
    let explanation = "A provider may plan the configured value, keep the prior one in its place, or choose a value for a \
                       computed attribute that is not set. It may not default or normalise anything else. Nothing has \
                       been applied.";
    let mut finding = case.finding("invalid-plan", Owner::Provider, title, explanation);
    finding.advice.push(advice);
    Some(finding)
}
