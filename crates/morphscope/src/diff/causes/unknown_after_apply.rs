//! The provider leaves a planned unknown without a value.

use morphscope_terraform::output::Claim;

use super::Case;
use crate::{Certainty, Finding, Owner};

pub(super) fn detect(case: &Case<'_>) -> Option<Finding> {
    (*case.claim == Claim::StillUnknown).then(|| {
        let here = case.here();
        let explanation = format!(
            "{here} was planned as unknown, and the provider did not set it during apply, not even to null. This often \
             follows another error, after which the provider returned early."
        );
        let title = format!("the provider leaves {here} unknown after apply");
        let finding = case.finding("unknown-after-apply", Owner::Provider, title, explanation);
        let advice = format!(
            "Look for an earlier error on the same resource. If {here} can be set, setting it avoids the unknown."
        );
        Finding { certainty: Certainty::Certain, advice: vec![advice], ..finding }
    })
}
