//! One resource across the provider's releases.

use morphscope_trace::Event;
use serde::{Deserialize, Serialize};

use crate::{NextPlan, Outcome};

/// A release of the provider.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Release {
    pub version: String,
    /// No build of this release could be run, so its behaviour was read from its source.
    pub source_only: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sweep {
    pub address: String,
    /// Such as "panics up to 2.18.1; an error from 2.19.0; never succeeds".
    pub summary: String,
    /// Oldest first.
    pub releases: Vec<ReleaseOutcome>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReleaseOutcome {
    pub version: String,
    pub outcome: Outcome,
    pub panics: bool,
    pub next_plan: Option<NextPlan>,
    /// The panic, or the summary of the first error.
    pub message: Option<String>,
    /// No build of this release could be run, so its behaviour was read from its source.
    pub source_only: bool,
}

/// The first step at which two releases part.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Parting {
    pub address: String,
    pub versions: [String; 2],
    pub outcomes: [Outcome; 2],
    pub headlines: [String; 2],
    /// The index of the step in the first release's trace, or in the second's if the first had ended. `None`
    /// when the two runs are the same.
    pub step: Option<usize>,
    /// What each release did there. `None` where its run had ended.
    pub events: [Option<Event>; 2],
    /// What changed in the provider between the two, a sentence each.
    pub changes: Vec<String>,
}
