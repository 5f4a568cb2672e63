//! The provider stores what its API answered, and that is not what was planned.

use morphscope_cty::Value;
use morphscope_terraform::check::Check;
use morphscope_terraform::output::Claim;

use super::{Case, shown};
use crate::{Finding, Owner};

pub(super) fn detect(case: &Case<'_>) -> Option<Finding> {
    if case.check != Check::Apply || *case.claim == Claim::Other {
        return None;
    }
    let here = case.here();
    let is_null = |value: &Option<Value>| value.as_ref().is_some_and(Value::is_null);
    let (what, advice) = match case.claim {
        Claim::Changed { was, now } if is_null(was) => {
            (format!("is unset, and comes back as {}", shown(now)), format!("Set {here} to {} yourself.", shown(now)))
        }
        Claim::Changed { was, now } if is_null(now) => (
            format!("is planned as {}, and comes back unset", shown(was)),
            format!("If that value means nothing, leave {here} out. If it does, check that the API has taken it."),
        ),
        Claim::Changed { was, now } => (
            format!("is planned as {}, and comes back as {}", shown(was), shown(now)),
            format!(
                "If you set {here} and both mean the same, write it as it comes back. If you do not, the provider should plan it as unknown."
            ),
        ),
        _ => (
            "comes back with other elements than were planned".to_owned(),
            format!(
                "Compare {here} in `terraform state show` with the configuration, and write it as the API keeps it."
            ),
        ),
    };
    let explanation = "The change was made. The provider then stored the API's answer, in which this value is defaulted, \
                       normalised, reordered or left out. A provider must either keep the planned value where the two \
                       mean the same, or plan the attribute as unknown.";
    let mut finding = case.finding("api-changed-value", Owner::Provider, format!("{here} {what}"), explanation);
    let tainted =
        "If this was a create, the object is tainted. `terraform untaint` keeps the next apply from replacing it.";
    finding.advice = vec![advice, tainted.to_owned()];
    Some(finding)
}
