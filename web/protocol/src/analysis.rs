//! The verdict, and everything that is drawn with it. Sentences set code in `backticks`.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::{Choices, Document, Effect, Pane, Place, Provenance};

/// The verdict and its trace, from one run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Analyse;
query!(Analyse, "analyse", Analysis);

/// The same, with the work that takes many runs: verifying fixes, and trying other assumptions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AnalyseThoroughly;
query!(AnalyseThoroughly, "analyse-thoroughly", Analysis, SLOW);

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Analysis {
    pub thorough: bool,
    /// The provider release that was replayed, and why that one.
    pub release: String,
    pub release_reason: String,
    /// Every release that can be chosen, oldest first.
    pub releases: Vec<String>,
    /// The same for Kubernetes.
    pub kubernetes: String,
    pub kubernetes_reason: String,
    pub kubernetes_releases: Vec<String>,
    pub problems: Vec<Problem>,
    pub notices: Vec<String>,
    pub assumptions: Vec<Assumption>,
    /// What the Error pane holds or proves for other panes, and the catalogue's copies, each with the index by which
    /// places refer to it. These are shown beside the draft's documents, and are no part of the draft.
    pub derived: Vec<(usize, Document)>,
    /// Files that the configuration reads and that are not here.
    pub wanted_files: Vec<String>,
    /// What has made an input or the verdict out of date.
    pub warnings: Vec<String>,
    /// The choices in force, with those that the Error pane implies and the resource on show.
    pub choices: Choices,
    /// What to say of pasted errors when there is no resource to show.
    pub headline: Option<String>,
    /// Those errors of the Error pane that were compared with the replay of the resource on show.
    pub pasted: Vec<PastedError>,
    /// Every resource that can be chosen, with its verdict if it was analysed.
    pub addresses: Vec<(String, Option<Verdict>)>,
    /// The chosen resource, else the one that most needs attention. Other queries are about this one.
    pub resource: Option<Resource>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Verdict {
    /// Terraform itself panics.
    Crashes,
    Panics,
    PlanFails,
    ApplyFails,
    /// It applies, and the next plan is not empty.
    NeverSettles,
    Undetermined,
    Applies,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub input: String,
    pub place: Option<Place>,
    pub message: String,
    pub hint: Option<String>,
    pub belongs_in: Option<Pane>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assumption {
    pub reference: String,
    pub place: Option<Place>,
    /// What is in force and what is taken by default, written as for `--assume`.
    pub value: String,
    pub default: String,
    /// `value`, worded to follow the reference.
    pub in_words: String,
    /// Other choices that change the verdict.
    pub otherwise: Vec<OtherAssumption>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OtherAssumption {
    pub value: String,
    pub in_words: String,
    pub verdict: Verdict,
    pub headline: String,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Resource {
    pub address: String,
    pub kind: Option<String>,
    pub has_catalogue_schema: bool,
    pub verdict: Verdict,
    pub headline: String,
    /// What the real tools print. Any after the first are what Go's map order can make them print instead.
    pub printed: Vec<Rc<[Message]>>,
    /// Where the cluster's response comes from, if the run got that far.
    pub response: Option<Provenance>,
    pub has_plan: bool,
    /// Tells this run's request from any other, if the run got that far.
    pub request_id: Option<String>,
    /// Whether it has a manifest or a type, and so fields to show.
    pub has_fields: bool,
    /// The field that the verdict is about.
    pub field_at_fault: Option<String>,
    /// Whether it was replayed, and so has reproductions.
    pub is_replayed: bool,
    /// Whether it is a `kubernetes_manifest` that was, and so can be on every release.
    pub has_releases: bool,
    /// Whether the inputs may have an unknown or a replacement to ask about.
    pub has_unknowns: bool,
    /// What the planned object is compared with, if the run got that far.
    pub compared_with: Option<String>,
    pub differences: Vec<Difference>,
    /// Between a pasted plan's object and ours.
    pub plan_differences: Vec<Difference>,
    pub next_plan_differences: Vec<Difference>,
    pub findings: Vec<Finding>,
    pub notices: Vec<String>,
    pub missing: Vec<Missing>,
    pub stages: Vec<Stage>,
    /// The effect of each step of the trace.
    pub steps: Vec<Effect>,
    pub failure_step: Option<usize>,
    pub cause_step: Option<usize>,
    /// Where the step that was last on show has moved to in this trace.
    pub same_step: Option<usize>,
}

/// A diagnostic or a panic, in upstream's words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    /// `Error`, `Warning` or `panic`.
    pub label: String,
    pub summary: String,
    pub detail: Vec<Passage>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    pub text: String,
    pub kind: PassageKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PassageKind {
    Text,
    /// It names the field at this path.
    Field(String),
    /// A long `cty` or `tftypes` dump, to be folded. It is of the field at this path, if the message names one.
    Dump(Option<String>),
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastedError {
    pub message: Message,
    /// Whether the replay prints the same, and a sentence that says so.
    pub agrees: bool,
    pub agreement: String,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difference {
    pub path: String,
    pub sentence: String,
    pub place: Option<Place>,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    pub cause: String,
    pub path: String,
    pub title: String,
    pub explanation: String,
    pub owner: String,
    pub certainty: Certainty,
    pub fatal: bool,
    pub evidence: Vec<String>,
    pub releases: Option<String>,
    pub upstream: Option<String>,
    pub place: Option<Place>,
    pub underline: Option<Place>,
    pub step: Option<usize>,
    pub fixes: Vec<Fix>,
    pub advice: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Certainty {
    Possible,
    Likely,
    Certain,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    pub title: String,
    pub verified: bool,
    pub caveat: Option<String>,
    /// The whole new text of each edited file of the manifest pane. Empty if the text to edit was not given.
    pub files: BTreeMap<String, String>,
    pub diff: String,
}

/// Evidence that would settle an open question, and the command that prints it.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Missing {
    pub pane: Pane,
    pub what: String,
    pub command: String,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stage {
    pub title: String,
    pub about: String,
    /// The greatest effect among its steps. `None` when the run did not get this far.
    pub effect: Option<Effect>,
    /// Its first step, and its first step with that effect.
    pub first_step: Option<usize>,
    pub key_step: Option<usize>,
}

/// The cluster's response as text, for the user to change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResponseText;
query!(ResponseText, "response-text", Option<String>);
