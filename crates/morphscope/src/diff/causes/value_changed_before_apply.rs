//! A value that was known while planning is another by the time of apply.

use morphscope_terraform::check::Check;
use morphscope_terraform::output::Claim;

use super::{Case, shown};
use crate::{Certainty, Finding, Owner};

pub(super) fn detect(case: &Case<'_>) -> Option<Finding> {
    if case.check != Check::FinalPlan || *case.claim == Claim::Other {
        return None;
    }
    let here = case.here();
    let change = match case.claim {
        Claim::Changed { was, now } => {
            format!("{here} was planned as {}, and at apply it is {}.", shown(was), shown(now))
        }
        _ => format!("{here} was known in the plan, and at apply it is different."),
    };
    let explanation = format!(
        "{change} Terraform evaluates the configuration again during apply, so anything that it reads from outside can \
         have changed: a file behind `file()` or a hash function, a path, a provider's settings. Otherwise the provider \
         has planned a value that it could not know yet, or that depends on the time or on chance."
    );
    let title = format!("{here} changes between the plan and the apply");
    let mut finding = case.finding("value-changed-before-apply", Owner::Configuration, title, explanation);
    let is_of_a_file = ["hash", "sha", "md5", "etag", "content", "filename"]
        .iter()
        .any(|word| finding.path.to_lowercase().contains(word));
    finding.certainty = if is_of_a_file { Certainty::Likely } else { Certainty::Possible };
    finding.advice = vec![
        "If it comes from a file that this run writes, refer to an attribute of the resource that writes the file, so \
         that it is unknown until then. If plan and apply run on different machines, carry the files over with the plan."
            .to_owned(),
        "If the configuration gives the same value both times, report it to the provider with both plans.".to_owned(),
    ];
    Some(finding)
}
