//! The ways in which a cause can be recognised.

use morphscope_provider::Failure;
use morphscope_replay::Ending;
use morphscope_terraform::check::Check;

use crate::case::Case;
use crate::case::leaf::Leaf;
use crate::finding::Finding;
use crate::manifest_error::ManifestError;
use crate::typed::{PlannedChange, TypedError};

/// A recogniser looks at one thing, and gives nothing if that is not its cause. Those of a run read typed values and
/// rules, and never the text of a message.
#[derive(Clone, Copy)]
pub enum Recogniser {
    /// How a run ends, other than in a failure of the provider or an inconsistency.
    Ending(fn(&Case<'_>, &Ending) -> Option<Finding>),
    /// A failure of the provider. The provider stops at the first place, and this gives all that are alike.
    Failure(fn(&Case<'_>, &Failure) -> Option<Vec<Finding>>),
    /// One place at which one of these checks of Terraform's fails.
    Difference(&'static [Check], fn(&Case<'_>, &Leaf<'_>) -> Option<Finding>),
    /// One place that the next plan changes. It is the root if no value of the object differs.
    NextPlan(fn(&Case<'_>, &Leaf<'_>) -> Option<Finding>),
    /// Any run, for what Terraform does not report. Every cause is asked.
    Run(fn(&Case<'_>) -> Vec<Finding>),
    /// The words of a manifest's inconsistency or type error, where there is too little to replay.
    Words(fn(&ManifestError<'_>) -> Option<Finding>),
    /// Any other error of a manifest.
    Phrases(&'static Phrases),
    /// The inconsistency of any provider's typed resource, whether it was pasted or computed from two plans.
    TypedError(fn(&TypedError<'_>) -> Option<Finding>),
    /// One change of a plan that has not been applied yet. Every cause is asked.
    Plan(fn(&PlannedChange<'_>) -> Vec<Finding>),
}

/// An error that is known by a phrase in its summary or its detail.
pub struct Phrases {
    pub any_of: &'static [&'static str],
    pub is_at_apply: bool,
    pub find: fn(&ManifestError<'_>) -> Finding,
}
