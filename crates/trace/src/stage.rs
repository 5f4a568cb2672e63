//! The stages of a run.

#![warn(missing_docs)]

use serde::{Deserialize, Serialize};

/// A stage of `terraform apply`, in the order in which they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stage {
    Evaluate,
    Validate,
    ResolveType,
    /// Updates only: the live object is read into the prior state.
    Refresh,
    Morph,
    Backfill,
    /// `computed_fields` and the prior state shape the planned object.
    Plan,
    FinalPlan,
    Request,
    Cluster,
    ReadBack,
    Compare,
    /// The plan that follows a clean apply.
    NextPlan,
}

impl Stage {
    pub const ALL: &[Stage] = &[
        Stage::Evaluate,
        Stage::Validate,
        Stage::ResolveType,
        Stage::Refresh,
        Stage::Morph,
        Stage::Backfill,
        Stage::Plan,
        Stage::FinalPlan,
        Stage::Request,
        Stage::Cluster,
        Stage::ReadBack,
        Stage::Compare,
        Stage::NextPlan,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Stage::Evaluate => "Evaluate",
            Stage::Validate => "Validate",
            Stage::ResolveType => "Type",
            Stage::Refresh => "Refresh",
            Stage::Morph => "Morph",
            Stage::Backfill => "Backfill",
            Stage::Plan => "Plan",
            Stage::FinalPlan => "Final plan",
            Stage::Request => "Request",
            Stage::Cluster => "Cluster",
            Stage::ReadBack => "Read back",
            Stage::Compare => "Compare",
            Stage::NextPlan => "Next plan",
        }
    }

    /// Who does what in this stage, in one sentence.
    pub fn about(self) -> &'static str {
        match self {
            Stage::Evaluate => "Terraform turns the configuration into a typed value, which may hold unknowns.",
            Stage::Validate => "The provider checks the manifest's required keys, its kind and its namespace.",
            Stage::ResolveType => "The provider turns the kind's schema into a Terraform type.",
            Stage::Refresh => "The provider reads the live object into the prior state.",
            Stage::Morph => "The provider converts the manifest to the schema's type.",
            Stage::Backfill => "The provider makes every unset field unknown, for the cluster to fill in.",
            Stage::Plan => "The provider applies computed_fields and the prior state, giving the planned object.",
            Stage::FinalPlan => "At apply, Terraform plans again with the unknowns resolved and compares both plans.",
            Stage::Request => "The provider turns the planned object into JSON for the API server.",
            Stage::Cluster => "The API server defaults, prunes and admits the object, and answers.",
            Stage::ReadBack => "The provider converts the answer to the schema's type.",
            Stage::Compare => "Terraform checks the result against the plan.",
            Stage::NextPlan => "Terraform plans once more, which should find nothing to do.",
        }
    }
}
