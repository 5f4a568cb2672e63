//! One field of one resource, from its text to its value after apply.
//!
//! Nothing is run here. It is all read from the values and the trace of a [`ResourceReport`].

mod path;
mod rows;
mod show;
mod steps;
mod typing;

use std::cell::LazyCell;

use morphscope_cty::{Path, Step, Value};
use morphscope_syntax::Span;
use morphscope_trace::Effect;
use path::Places;
use serde::Serialize;
pub use typing::TypedField;

use crate::ResourceReport;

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

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FieldRow {
    pub stage: FieldStage,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FieldStage {
    Written,
    Schema,
    Type,
    /// Only in an update.
    Before,
    Morphed,
    Planned,
    /// Only where it differs from the plan.
    FinalPlan,
    Sent,
    Returned,
    AfterApply,
    /// Only where the next plan changes the field.
    NextPlan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Presence {
    Present,
    Absent,
    /// The run fails in this stage, which so has no result.
    Failed,
    /// The run ended before this stage had a result.
    NotReached,
}

impl FieldStage {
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

impl ResourceReport {
    /// The life of a field, or `None` if neither a value nor the schema has it. Rows have steps, and most have reasons,
    /// only if the report has a trace.
    ///
    /// `path` is written as in HCL or in an error: `spec.ports[0].name`, `.object.metadata.labels["app"]`.
    ///
    /// ```
    /// use morphscope::{Analyzer, FieldStage, Role, Scenario};
    ///
    /// let manifest = "{apiVersion: v1, kind: ResourceQuota, metadata: {name: a, namespace: b}, spec: {hard: {cpu: 1000m}}}";
    /// let report = Analyzer::new().analyze(&Scenario::new().with(Role::Config, "quota.yaml", manifest));
    /// let field = report.resources[0].field("spec.hard.cpu").unwrap();
    ///
    /// let wrong = field.rows.iter().find(|row| row.goes_wrong.is_some()).unwrap();
    /// assert_eq!((wrong.stage, wrong.value.as_deref()), (FieldStage::Returned, Some("\"1\"")));
    /// ```
    pub fn field(&self, path: &str) -> Option<Field> {
        let places = Places::of(self);
        let path = places.find(path).filter(|path| !path.is_root())?;
        let parents = (1..path.steps().len()).map(|length| path.steps()[..length].iter().cloned().collect::<Path>());
        Some(Field {
            path: path.to_string(),
            rows: rows::of(self, &places, &path),
            parents: parents.map(|parent| parent.to_string()).collect(),
            members: places.members(&path).iter().map(Path::to_string).collect(),
        })
    }

    /// The path of the field that the verdict is about, if it is about one.
    pub fn field_at_fault(&self) -> Option<String> {
        let places = LazyCell::new(|| Places::of(self));
        let found = self.findings.iter().map(|finding| &finding.path);
        let named = found.chain(self.differences.iter().map(|difference| &difference.path));
        let failed = self.failure_step.and_then(|step| self.trace.get(step)).map(|event| event.path.to_string());
        let path = named.chain(&failed).filter_map(|path| places.find(path)).find(|path| !path.is_root())?;
        Some(path.to_string())
    }

    /// The paths of at most `most` fields whose path holds every word of `words`, in any case. Those that have a value
    /// come first, then those that only the schema has.
    pub fn search_fields(&self, words: &str, most: usize) -> Vec<String> {
        Places::of(self).search(words, most)
    }
}

/// A value's members, each with the step to it.
fn members(value: &Value) -> impl Iterator<Item = (Step, &Value)> {
    let named = value.as_map().into_iter().flatten().map(|(name, member)| (Step::Attr(name.clone()), member));
    let numbered = value.as_seq().into_iter().flatten().enumerate().map(|(index, item)| (Step::Index(index), item));
    named.chain(numbered)
}
