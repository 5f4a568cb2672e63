//! The resource on other provider releases.

use serde::{Deserialize, Serialize};

use crate::{Step, Verdict};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SweepReleases;
query!(SweepReleases, "sweep", Option<Sweep>, SLOW);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sweep {
    pub summary: String,
    /// Oldest first.
    pub releases: Vec<Release>,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Release {
    pub version: String,
    pub verdict: Verdict,
    pub message: Option<String>,
    /// Its behaviour was read from its source, and not confirmed by running it.
    pub source_only: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CompareReleases(pub [String; 2]);
query!(CompareReleases, "compare-releases", Option<FirstDifference>);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FirstDifference {
    /// `None` when the two runs are the same.
    pub step: Option<usize>,
    pub sides: [ReleaseSide; 2],
    /// What changed in the provider between the two.
    pub changes: Vec<String>,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReleaseSide {
    pub version: String,
    pub headline: String,
    /// What this release did at that step. `None` where its run had ended.
    pub step: Option<Step>,
}
