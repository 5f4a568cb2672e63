//! How a run ends.

use serde::{Deserialize, Serialize};

/// How a run of `terraform apply` ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// Without an error. The next plan may still have changes.
    Applied,
    /// With an error or a panic while planning.
    PlanFailed,
    /// With an error or a panic after the plan.
    ApplyFailed,
    /// The evidence does not decide.
    #[default]
    Undetermined,
}

impl Outcome {
    /// Whether the plan or the apply fails.
    pub fn is_failure(self) -> bool {
        matches!(self, Outcome::PlanFailed | Outcome::ApplyFailed)
    }
}

/// What the plan after a clean apply finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NextPlan {
    /// The resource has settled.
    NoChanges,
    /// A perpetual diff.
    Changes,
    /// An error or a panic.
    Failed,
}
