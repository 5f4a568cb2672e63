//! What happens to one resource.

use std::sync::Arc;

use morphscope_cty::{Path, Type, Value};
use morphscope_provider::Target;
use morphscope_provider::release::Version;
use morphscope_syntax::{Node, Span};
use morphscope_terraform::ResourceType;
use morphscope_trace::{Diagnostic, Effect, Event, Printed, Stage};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use crate::evidence::Missing;
use crate::finding::Finding;
use crate::outcome::{NextPlan, Outcome};
use crate::scenario::Provenance;

/// One resource's run. A part that the run did not reach is `None` or empty.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct ResourceReport {
    /// Such as `module.app.kubernetes_manifest.route[0]`.
    pub address: String,
    /// From the manifest.
    pub api_version: Option<String>,
    /// From the manifest.
    pub kind: Option<String>,
    /// Its block or its document.
    pub span: Option<Span>,
    /// The name of the catalogue's copy that its schema is, if it is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub catalogue_schema: Option<String>,
    /// It is no `kubernetes_manifest`, and was replayed from its provider's schema. Its values are then the whole
    /// resource's, and it has no request and no response.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_typed: bool,
    /// The verdict is read from a pasted error or plan, and no replay bears it out.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_from_words: bool,
    /// How the run ends.
    pub outcome: Outcome,
    /// The verdict in one plain sentence, with code in `backticks`.
    pub headline: String,
    /// What the real tools print, word for word.
    pub diagnostics: Vec<Diagnostic>,
    /// The panic message: the provider's, unless [`is_terraform_panic`](morphscope_trace::is_terraform_panic).
    pub panic: Option<String>,
    /// What else Go's random map order can make them print.
    pub alternatives: Vec<Printed>,
    /// The first plan.
    pub planned: Option<Planned>,
    /// What the provider sends to the API server.
    pub request: Option<serde_json::Value>,
    /// The stored object, or the `Status` of a refusal.
    pub response: Option<serde_json::Value>,
    /// Whether that was given, inferred or simulated.
    pub response_provenance: Option<Provenance>,
    /// How the response differs from the request, and why.
    pub cluster_changes: Vec<ClusterChange>,
    /// Every leaf that breaks the plan, including those that Terraform's message hides.
    pub differences: Vec<Difference>,
    /// Where the planned object of a pasted plan (`planned`) differs from ours (`actual`).
    pub plan_differences: Vec<Difference>,
    /// What the plan after a clean apply finds.
    pub next_plan: Option<NextPlan>,
    /// What the next plan would change, from the state (`actual`) to the plan (`planned`).
    pub next_plan_differences: Vec<Difference>,
    /// The most important first.
    pub findings: Vec<Finding>,
    /// What was assumed or left out for this resource, a sentence each.
    pub notices: Vec<String>,
    /// Evidence that would settle what is still open.
    pub missing: Vec<Missing>,
    /// The stages of this run, reached or not. Empty without a trace.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stages: Vec<StageReport>,
    /// Every decision, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub trace: Vec<Event>,
    /// The index of the event at which the run failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure_step: Option<usize>,
    /// The index of the event that best explains the verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause_step: Option<usize>,
    /// They are not part of the JSON.
    #[serde(skip)]
    pub values: Values,
}

/// The typed values of a run, as far as it got.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Values {
    /// As it is while planning. Of a typed resource, its arguments.
    pub manifest: Option<Value>,
    /// The type that the provider derived from the schema.
    pub object_type: Option<Type>,
    /// The refreshed `object` before an update.
    pub prior: Option<Value>,
    /// The manifest in that type, before unset fields became unknown.
    pub morphed: Option<Value>,
    /// The `object` of the first plan.
    pub planned: Option<Value>,
    /// The `object` of the plan made at apply.
    pub final_plan: Option<Value>,
    /// The `object` after apply.
    pub applied: Option<Value>,
    /// Who owns each field of the stored object, or of the live one where nothing is stored. Empty without a trace.
    pub field_owners: Vec<FieldOwners>,
    /// The kind's schema, and the release that made a type of it.
    #[doc(hidden)]
    pub schema: Option<(Target, Version)>,
    /// A typed resource's schema.
    #[doc(hidden)]
    pub resource_type: Option<Arc<dyn ResourceType>>,
    /// The response as it was written, if one was given.
    #[doc(hidden)]
    pub given_response: Option<Node>,
    /// The places of the findings and then of the differences, each with whether it fails the run.
    #[doc(hidden)]
    pub faults: Vec<(Path, bool)>,
}

/// What a plan does to a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Action {
    /// Nothing.
    NoOp,
    /// It makes the object.
    Create,
    /// It changes the object in place.
    Update,
    /// It removes the object.
    Delete,
}

/// The planned change. As JSON it has `actions`, `after` and `after_unknown`, as a plan does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Planned {
    /// A replacement is a delete and a create.
    pub actions: Vec<Action>,
    /// With its unknowns.
    pub object: Value,
}

impl Planned {
    #[doc(hidden)]
    pub fn new(actions: Vec<Action>, object: Value) -> Planned {
        Planned { actions, object }
    }
}

impl Serialize for Planned {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Planned", 3)?;
        fields.serialize_field("actions", &self.actions)?;
        fields.serialize_field("after", &self.object.to_plan_json())?;
        fields.serialize_field("after_unknown", &self.object.unknown_mask())?;
        fields.end()
    }
}

/// A place where two values differ.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Difference {
    /// Such as `spec.env`.
    pub path: String,
    /// In short HCL. `None` where that side has no such place.
    pub planned: Option<String>,
    /// The other side, in the same form.
    pub actual: Option<String>,
    /// Both sides in words.
    pub sentence: String,
    /// Where the value is written.
    pub span: Option<Span>,
}

/// Something that the cluster did to the request.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ClusterChange {
    /// Such as `spec.env`.
    pub path: String,
    /// A stable id, such as `empty-dropped`.
    pub rule: String,
    /// Why, as a sentence.
    pub reason: String,
    /// `None` where the request had nothing.
    pub before: Option<serde_json::Value>,
    /// `None` where the response has nothing.
    pub after: Option<serde_json::Value>,
}

/// The field managers that own one field, in the sense of server-side apply.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldOwners {
    /// Such as `spec.replicas`.
    pub path: String,
    /// Their names, such as `Terraform`. Those that have applied the same value share the field.
    pub managers: Vec<String>,
}

/// How one stage of a run went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StageReport {
    /// Which stage.
    pub stage: Stage,
    /// The greatest effect among its events. `None` when the run did not get this far.
    pub effect: Option<Effect>,
    /// The index of its first event.
    pub first_step: Option<usize>,
}

impl StageReport {
    #[doc(hidden)]
    pub fn new(stage: Stage, effect: Option<Effect>, first_step: Option<usize>) -> StageReport {
        StageReport { stage, effect, first_step }
    }
}
