//! How a run ends.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Applied,
    PlanFailed,
    ApplyFailed,
    /// The evidence does not decide.
    #[default]
    Undetermined,
}

impl Outcome {
    pub fn is_failure(self) -> bool {
        matches!(self, Outcome::PlanFailed | Outcome::ApplyFailed)
    }
}

/// What the plan after a clean apply finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NextPlan {
    NoChanges,
    Changes,
    Failed,
}
