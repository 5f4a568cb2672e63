//! The life of a field, as data.

use morphscope_syntax::Span;
use morphscope_trace::Effect;
use serde::Serialize;

/// The life of a field. Its JSON form is what `morphscope check --field PATH --format json` adds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Field {
    /// As HCL would write it, however it was asked for.
    pub path: String,
    /// In the order of the run.
    pub rows: Vec<FieldRow>,
    /// The paths of the fields around it, the outermost first.
    pub parents: Vec<String>,
    /// The paths of the fields directly inside it that have a value at some stage.
    pub members: Vec<String>,
}

/// A field at one stage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FieldRow {
    /// Which stage.
    pub stage: FieldStage,
    /// Whether the field has a value there.
    pub presence: Presence,
    /// In short HCL. For [`FieldStage::Schema`], the schema in a few words.
    pub value: Option<String>,
    /// The outside of its Terraform type, such as `list(object)` or `tuple[2]`. JSON has none.
    #[serde(rename = "type")]
    pub ty: Option<String>,
    /// The id of the rule that was applied.
    pub rule: Option<&'static str>,
    /// What happened and why, with code in `backticks`.
    pub reason: Option<String>,
    /// The text that this row comes from.
    pub span: Option<Span>,
    /// An index into the trace.
    pub step: Option<usize>,
    /// Set on the first row that goes wrong: a failure, or a warning where the run passes in spite of it.
    pub goes_wrong: Option<Effect>,
}

/// A row of a field's life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FieldStage {
    /// In the configuration.
    Written,
    /// The schema that matched.
    Schema,
    /// The type that the provider derives.
    Type,
    /// Only in an update.
    Before,
    /// The value in that type.
    Morphed,
    /// In the plan.
    Planned,
    /// Only where it differs from the plan.
    FinalPlan,
    /// In the request.
    Sent,
    /// In the response.
    Returned,
    /// In the new state.
    AfterApply,
    /// Only where the next plan changes the field.
    NextPlan,
}

/// Whether a field has a value at a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Presence {
    /// It has one.
    Present,
    /// The stage has a result without it.
    Absent,
    /// The run fails in this stage, which so has no result.
    Failed,
    /// The run ended before this stage had a result.
    NotReached,
}

impl FieldStage {
    /// A word or two, for a heading.
    pub fn title(self) -> &'static str {
        match self {
            FieldStage::Written => "Written",
            FieldStage::Schema => "Schema",
            FieldStage::Type => "Type",
            FieldStage::Before => "Before",
            FieldStage::Morphed => "Morphed",
            FieldStage::Planned => "Planned",
            FieldStage::FinalPlan => "Final plan",
            FieldStage::Sent => "Sent",
            FieldStage::Returned => "Returned",
            FieldStage::AfterApply => "After apply",
            FieldStage::NextPlan => "Next plan",
        }
    }
}

impl FieldRow {
    /// What to show where there is neither a value nor a type.
    pub fn blank(&self) -> Option<&'static str> {
        match (self.presence, self.stage) {
            (Presence::Present, _) => None,
            (Presence::Failed, _) => Some("no result"),
            (Presence::NotReached, _) => Some("not reached"),
            (Presence::Absent, FieldStage::Written) => Some("not written"),
            (Presence::Absent, FieldStage::Schema | FieldStage::Type) => Some("none"),
            (Presence::Absent, _) => Some("absent"),
        }
    }
}
