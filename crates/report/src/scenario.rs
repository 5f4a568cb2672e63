//! Everything that a user gives: texts, each with a role, and a few choices.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use morphscope_cluster::WebhookBehaviour;
use morphscope_syntax::{Source, SourceId};
use serde::{Deserialize, Serialize};

use crate::finding::Fix;

/// The input of an analysis. Every part is optional; less input gives a smaller report.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Scenario {
    /// A span's `source` is an index into this list.
    pub inputs: Vec<Input>,
    /// A provider version or constraint. Without one, the inputs decide, else the newest recorded release is used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub release: Option<String>,
    /// The cluster's release of Kubernetes, such as `1.29`. Without one, the newest recorded release is assumed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kubernetes: Option<String>,
    /// The address of the one resource to analyse. Without one, all are analysed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resource: Option<String>,
    /// What to take for references that the configuration does not define, written as for `--assume`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub assumptions: BTreeMap<String, String>,
    /// What the operator's webhook is supposed to do.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub habits: BTreeSet<WebhookBehaviour>,
    /// The cluster really lacks a kind for which there is no schema, so that the plan fails.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub no_crd_installed: bool,
    /// The configuration is every file of its module, so that a name which it does not declare is a mistake.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_whole_module: bool,
}

impl Scenario {
    /// No inputs and no choices.
    pub fn new() -> Scenario {
        Scenario::default()
    }

    /// Adds an observed input.
    #[must_use]
    pub fn with(mut self, role: Role, name: impl Into<String>, text: impl Into<Arc<str>>) -> Scenario {
        self.inputs.push(Input::new(role, name, text));
        self
    }

    /// The scenario with a fix's files in place of its own.
    #[must_use]
    pub fn with_fix(mut self, fix: &Fix) -> Scenario {
        for input in self.inputs.iter_mut().filter(|input| input.role == Role::Config) {
            if let Some(text) = fix.files.get(&input.name) {
                input.text = text.as_str().into();
                // What was inferred would be inferred again, and the edit lost.
                input.provenance = Provenance::Observed;
            }
        }
        self
    }

    /// The input that a span points into.
    pub fn input(&self, id: SourceId) -> Option<&Input> {
        self.inputs.get(id.0 as usize)
    }

    /// That input, as the readers take it.
    pub fn source(&self, id: SourceId) -> Option<Source> {
        self.input(id).map(|input| Source::new(id, input.name.as_str(), input.text.clone()))
    }

    /// Whether an input is a catalogue's copy of a schema.
    #[doc(hidden)]
    pub fn is_copy(&self, id: SourceId) -> bool {
        self.input(id).is_some_and(|input| input.provenance == Provenance::Catalogue)
    }

    /// The inputs that have a role, leaving out blank ones.
    pub fn sources(&self, role: Role) -> impl Iterator<Item = Source> + '_ {
        (0..)
            .zip(&self.inputs)
            .filter(move |(_, input)| input.role == role && !input.text.trim().is_empty())
            .filter_map(|(index, _)| self.source(SourceId(index)))
    }
}

/// A file, or the text of a pane.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Input {
    /// What it is.
    pub role: Role,
    /// A relative path with forward slashes, by which `file()` and modules find it.
    pub name: String,
    /// As the user gave it.
    pub text: Arc<str>,
    /// `Inferred` for an input that was made from an error.
    #[serde(default, skip_serializing_if = "Provenance::is_observed")]
    pub provenance: Provenance,
}

impl Input {
    /// An input that the user gave.
    pub fn new(role: Role, name: impl Into<String>, text: impl Into<Arc<str>>) -> Input {
        Input { role, name: name.into(), text: text.into(), provenance: Provenance::Observed }
    }
}

/// What an input is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Role {
    /// A `.tf`, `.tfvars` or lock file, a bare manifest, or a file that the configuration reads.
    Config,
    /// The configuration that was applied before, which makes the run an update.
    Before,
    /// CRDs, a bare `openAPIV3Schema`, or `/openapi/v2`.
    Schema,
    /// `terraform show -json` of a plan.
    Plan,
    /// A state file, or `terraform show -json` of the state.
    State,
    /// The object in the cluster before an update.
    Live,
    /// The API server's answer: an object or a `Status`.
    Response,
    /// A JSON Patch that an admission webhook applies.
    Webhook,
    /// Error text, a log or a whole bug report.
    Error,
    /// A later plan or state, to compare with the plan.
    SecondPlan,
    /// `terraform providers schema -json`.
    ProviderSchema,
}

/// Where a piece of evidence comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Provenance {
    /// The user gave it.
    #[default]
    Observed,
    /// An error message proves it.
    Inferred,
    /// Morphscope's model produced it.
    Simulated,
    /// Nothing says; a default was taken.
    Assumed,
    /// A schema from a catalogue of CRDs. It serves only a kind that has no other, and proves less than the user's own.
    Catalogue,
}

impl Provenance {
    /// Whether the user gave it.
    pub fn is_observed(&self) -> bool {
        *self == Provenance::Observed
    }
}
