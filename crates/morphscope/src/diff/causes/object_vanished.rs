//! The provider cannot find the object that it has just written.

use morphscope_terraform::check::Check;
use morphscope_terraform::output::Claim;

use super::Case;
use crate::{Finding, Owner};

pub(super) fn detect(case: &Case<'_>) -> Option<Finding> {
    if *case.claim != Claim::ObjectVanished || !case.path.is_root() || case.check != Check::Apply {
        return None;
    }
    let explanation = "The provider wrote the object, read it back, was told that there is none, and reported it as \
                       gone. Either the API was not yet consistent, or the provider looked under the wrong id or \
                       without the right to see it. The object probably exists, and Terraform has no record of it.";
    let title = "the provider cannot find the object that it has just written".to_owned();
    let mut finding = case.finding("object-vanished", Owner::Provider, title, explanation);
    finding.advice = vec![
        "See whether the object exists. If it does, import it: another apply would make a second one or fail on the name."
            .to_owned(),
        "A log taken with `TF_LOG=DEBUG` shows the read that found nothing. The provider should retry it.".to_owned(),
    ];
    Some(finding)
}
