//! Causes that end an apply before Terraform has a result to compare.

mod already_exists;
mod request_refused;
mod response_unreadable;
pub(super) mod value_unsendable;

use super::OfFailure;

pub(super) const OF_FAILURE: &[OfFailure] =
    &[already_exists::detect, value_unsendable::detect, request_refused::detect, response_unreadable::detect];
