//! A cause, and what to do about it.

use std::collections::BTreeMap;

use morphscope_syntax::Span;
use serde::{Deserialize, Serialize};

/// Whose behaviour a finding is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Owner {
    /// The user's own code.
    #[default]
    Configuration,
    /// The API server or a webhook.
    Cluster,
    /// The provider's code, or its SDK.
    Provider,
    /// Terraform itself.
    Terraform,
}

impl Owner {
    /// A few words, such as "the provider".
    pub fn description(self) -> &'static str {
        match self {
            Owner::Configuration => "the configuration",
            Owner::Cluster => "the cluster (the API server or a webhook)",
            Owner::Provider => "the provider",
            Owner::Terraform => "Terraform",
        }
    }
}

/// How firmly the evidence supports a finding, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Certainty {
    /// It holds only if something that we cannot see is so.
    #[default]
    Possible,
    /// It rests on a simulation, an inference or an assumption.
    Likely,
    /// It follows from what was observed.
    Certain,
}

/// One cause in one resource, with its evidence and its fixes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// A stable id, such as `empty-value-dropped`.
    pub cause: String,
    /// The place in the object, such as `spec.env`. Empty for the whole.
    pub path: String,
    /// The cause in one clause without a full stop, fit to follow "Apply fails: ".
    pub title: String,
    /// Plain sentences, with code in `backticks`.
    pub explanation: String,
    /// Whose behaviour it is.
    pub owner: Owner,
    /// How firmly the evidence supports it.
    pub certainty: Certainty,
    /// Whether it makes the run fail. The others pass in silence.
    pub fatal: bool,
    /// What shows it, a sentence each. For a chain of causes, in the order of the chain.
    pub evidence: Vec<String>,
    /// The releases affected, as a phrase.
    pub releases: Option<String>,
    /// The address of the upstream issue, or of the operator's code that a warning rests on.
    pub upstream: Option<String>,
    /// The user's text that it concerns.
    pub span: Option<Span>,
    /// Where to show it among the files on disk. Only the command knows that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    /// The reason in the `morphscope:ignore` comment that silences it. Only the command reads those.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ignored: Option<String>,
    /// The index of the trace event at which it arose.
    pub step: Option<usize>,
    /// The narrowest first.
    pub fixes: Vec<Fix>,
    /// What to do where no edit helps, or besides one.
    pub advice: Vec<String>,
}

/// A stretch of a file. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Location {
    /// Its path from the folder in which the command ran, with forward slashes.
    pub file: String,
    /// Where it starts.
    pub line: usize,
    /// Where it starts.
    pub column: usize,
    /// Where it ends.
    pub end_line: usize,
    /// Just after its last character.
    pub end_column: usize,
}

/// An edit to the user's own text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fix {
    /// What it does, in the imperative.
    pub title: String,
    /// The whole scenario was run again with it: it applied cleanly and planned no changes next.
    pub verified: bool,
    /// What it changes in what is deployed, or what Terraform stops watching.
    pub caveat: Option<String>,
    /// The whole new text of each edited [`Role::Config`](crate::Role::Config) input, by name.
    pub files: BTreeMap<String, String>,
    /// The same edit as a unified diff.
    pub diff: String,
}
