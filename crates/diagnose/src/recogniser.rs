//! The ways in which a cause can be recognised.

use morphscope_provider::Failure;
use morphscope_replay::Ending;

use crate::case::Case;
use crate::case::leaf::Leaf;
use crate::finding::Finding;
use crate::manifest_error::ManifestError;
use crate::reported::{ShownUpdate, TypedError};
use crate::typed::{PlannedChange, TypedCase};

/// A recogniser looks at one thing, and gives nothing if that is not its cause. Those of a run read typed values and
/// rules, and never the text of a message.
#[derive(Clone, Copy)]
#[expect(clippy::enum_variant_names, reason = "causes use the variants without the enum's name")]
pub enum Recogniser {
    /// How a run ends, other than in a failure of the provider or an inconsistency.
    InEnding(fn(&Case<'_>, &Ending) -> Option<Finding>),
    /// A failure of the provider. The provider stops at the first place, and this gives all that are alike.
    InFailure(fn(&Case<'_>, &Failure) -> Option<Vec<Finding>>),
    /// One place at which the result differs from the plan.
    InResult(OfLeaf),
    /// One place at which the plan made at apply differs from the first.
    InFinalPlan(OfLeaf),
    /// One place at which the plan differs from the configuration.
    InInvalidPlan(OfLeaf),
    /// One place that the next plan changes. It is the root if no value of the object differs.
    InNextPlan(OfLeaf),
    /// Any run, for what Terraform does not report. Every cause is asked.
    InRun(fn(&Case<'_>) -> Vec<Finding>),
    /// Any run, for what would go wrong on another cluster. It is handed the way to diagnose the runs that it makes.
    InOtherRuns(fn(&Case<'_>, Diagnose) -> Vec<Finding>),
    /// The words of a manifest's inconsistency or type error, where there is too little to replay.
    InWords(fn(&ManifestError<'_>) -> Option<Finding>),
    /// Another error of a manifest's plan, which has one of these phrases.
    InPlanError(&'static [&'static str], OfPhrase),
    /// The same during apply.
    InApplyError(&'static [&'static str], OfPhrase),
    /// The same for what a cluster may answer at any time, to any provider that talks to one.
    InClusterError(&'static [&'static str], OfPhrase),
    /// The same for an error that any provider can meet.
    InAnyError(&'static [&'static str], OfPhrase),
    /// An error of a resource in whose errors nothing else is recognised.
    InOtherError(fn(&ManifestError<'_>) -> Option<Finding>),
    /// An update or a replacement in a plan that a report shows, with no error.
    InShownPlan(fn(&ShownUpdate<'_>) -> Option<Finding>),
    /// The inconsistency of any provider's typed resource, whether it was pasted or computed from two plans.
    InTypedError(fn(&TypedError<'_>) -> Option<Finding>),
    /// The replay of a typed resource that fails or does not settle. Where none knows it, its errors are asked.
    InTypedRun(fn(&TypedCase<'_>) -> Option<Finding>),
    /// One change of a plan that has not been applied yet. Every cause is asked.
    InPlan(fn(&PlannedChange<'_>) -> Vec<Finding>),
}

pub type Diagnose = fn(&Case<'_>) -> Vec<Finding>;
type OfLeaf = fn(&Case<'_>, &Leaf<'_>) -> Option<Finding>;
pub type OfPhrase = fn(&ManifestError<'_>) -> Finding;
