//! The result of an analysis. Its JSON form is what `morphscope check --format json` prints.

use serde::Serialize;

use crate::evidence::{Assumption, ChosenRelease, InputProblem};
use crate::outcome::Outcome;
use crate::resource::ResourceReport;

/// The verdict on each resource, and what it rests on.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The provider release that was replayed.
    pub release: ChosenRelease,
    /// The release of Kubernetes whose built-in kinds were used.
    pub kubernetes: ChosenRelease,
    /// Inputs that could not be read. The others still gave what they could.
    pub problems: Vec<InputProblem>,
    /// What Terraform would read and Morphscope could not, such as a remote module. With any, there is no all-clear.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unchecked: Vec<InputProblem>,
    /// The configuration was read, and has no instance of a `kubernetes_manifest` and no typed resource at risk.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub nothing_to_check: bool,
    /// What the reader should know about the analysis as a whole.
    pub notices: Vec<String>,
    /// References that the configuration uses and does not define.
    pub assumptions: Vec<Assumption>,
    /// The address of every resource that [`Scenario::resource`](crate::Scenario::resource) can choose.
    pub addresses: Vec<String>,
    /// With a schema and no manifest, its kinds stand here, undetermined, with the trace of their types.
    pub resources: Vec<ResourceReport>,
    /// Parts of the cluster's facts that this build does not hold. Supply them and analyse again.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<String>,
}

impl Report {
    /// What to say where [`Report::nothing_to_check`] holds.
    pub const NOTHING_TO_CHECK: &str = "Nothing to check: this configuration makes no `kubernetes_manifest`.";

    /// 0 when Terraform would succeed, 1 when it would fail, 2 for bad input, 3 when the evidence does not decide.
    ///
    /// A typed resource that fails only under an assumption is a warning, and leaves the status as it is.
    pub fn exit_status(&self) -> u8 {
        let any = |test: fn(Outcome) -> bool| self.resources.iter().any(|resource| test(resource.outcome));
        if !self.problems.is_empty() {
            2
        } else if any(Outcome::is_failure) {
            1
        } else if !self.unchecked.is_empty()
            || self.resources.is_empty() && !self.nothing_to_check
            || self.resources.iter().any(|it| it.outcome == Outcome::Undetermined && !it.is_typed)
        {
            3
        } else {
            0
        }
    }
}
