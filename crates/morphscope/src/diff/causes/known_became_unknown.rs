//! The provider plans a value as known, and takes that back during apply.

use morphscope_terraform::output::Claim;

use super::{Case, deferral};
use crate::{Finding, Owner};

pub(super) const ID: &str = "known-became-unknown";

pub(super) fn detect(case: &Case<'_>) -> Option<Finding> {
    let became_unknown = matches!(case.claim, Claim::Changed { now: Some(now), .. } if !now.is_known());
    if *case.claim != Claim::BecameUnknown && !became_unknown {
        return None;
    }
    let here = case.here();
    let explanation = format!(
        "The provider keeps {here} as it is unless some argument changes. While planning, that argument was unknown, or \
         its file was not written yet, and the provider took it for unchanged. During apply it sees the change and \
         wants to compute {here} again, which the plan no longer allows."
    );
    let title = format!("{here} is planned as known, and turns out to need computing again");
    let mut finding = case.finding(ID, Owner::Provider, title, explanation);
    deferral::mend(&mut finding, deferral::trace(case.address.as_ref(), &case.path, case.context).0, case.context);
    Some(finding)
}
