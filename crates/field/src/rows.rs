//! A field at each stage, and the first stage at which it goes wrong.

use morphscope_cty::{Path, Step, Value};
use morphscope_provider::source_span;
use morphscope_report::ResourceReport;
use morphscope_syntax::{Node, Span};
use morphscope_terraform::Block;
use morphscope_trace::words::{clipped, count};
use morphscope_trace::{Effect, Stage, Subject};

use crate::field::{FieldRow, FieldStage, Presence};
use crate::path::Places;
use crate::steps;
use crate::steps::{Relation, at, relation};
use crate::typing::{Typing, is_written, member_in_words, schema_span};

/// In characters.
const LONGEST_VALUE: usize = 120;

pub fn of(report: &ResourceReport, places: &Places<'_>, path: &Path) -> Vec<FieldRow> {
    let values = &report.values;
    let life = Life { report, path };
    let mut rows =
        values.resource_type.as_ref().map_or_else(|| life.typing_rows(), |ty| vec![life.schema_row(ty.schema())]);
    if values.manifest.is_none() {
        return rows.into_iter().map(|(row, _)| row).collect();
    }
    rows.insert(0, life.value_row(FieldStage::Written, values.manifest.as_ref()));
    if values.prior.is_some() {
        rows.push(life.value_row(FieldStage::Before, values.prior.as_ref()));
    }
    if !report.is_typed {
        rows.push(life.value_row(FieldStage::Morphed, values.morphed.as_ref()));
    }
    rows.push(life.value_row(FieldStage::Planned, values.planned.as_ref()));
    let final_plan = life.value_row(FieldStage::FinalPlan, values.final_plan.as_ref());
    let is_replanned =
        values.final_plan.as_ref().zip(values.planned.as_ref()).is_some_and(|(a, b)| a.at(path) != b.at(path));
    if is_replanned || final_plan.1 >= Effect::Warning {
        rows.push(final_plan);
    }
    if !report.is_typed {
        rows.push(life.value_row(FieldStage::Sent, places.sent.as_ref()));
        rows.push(life.value_row(FieldStage::Returned, places.returned.as_ref()));
    }
    rows.push(life.value_row(FieldStage::AfterApply, values.applied.as_ref()));
    let (next_plan, effect) = life.value_row(FieldStage::NextPlan, None);
    if effect >= Effect::Warning {
        rows.push((FieldRow { presence: Presence::Present, ..next_plan }, effect));
    }
    mark_first_wrong(&mut rows, life.harm(places));
    rows.into_iter().map(|(row, _)| row).collect()
}

/// A surprising type is a reason for what goes wrong later, and is marked only if nothing else is.
fn mark_first_wrong(rows: &mut [(FieldRow, Effect)], harm: Option<Effect>) {
    let surprises = rows.iter_mut().filter(|(_, effect)| *effect >= Effect::Warning);
    if let Some((row, _)) = surprises.min_by_key(|(row, _)| row.stage == FieldStage::Type) {
        row.goes_wrong = harm;
    }
}

fn trace_stages(stage: FieldStage) -> &'static [Stage] {
    match stage {
        FieldStage::Written => &[Stage::Evaluate, Stage::Validate],
        FieldStage::Schema | FieldStage::Type => &[Stage::ResolveType],
        FieldStage::Before => &[Stage::Refresh],
        FieldStage::Morphed => &[Stage::Morph],
        FieldStage::Planned => &[Stage::Backfill, Stage::Plan],
        FieldStage::FinalPlan => &[Stage::FinalPlan],
        FieldStage::Sent => &[Stage::Request],
        FieldStage::Returned => &[Stage::Cluster],
        FieldStage::AfterApply => &[Stage::ReadBack, Stage::Compare],
        FieldStage::NextPlan => &[Stage::NextPlan],
    }
}

struct Life<'a> {
    report: &'a ResourceReport,
    path: &'a Path,
}

impl Life<'_> {
    fn written(&self) -> Option<&Value> {
        self.report.values.manifest.as_ref()?.at(self.path)
    }

    /// Whether the field has a part in a failure, or in something that passes in silence.
    fn harm(&self, places: &Places<'_>) -> Option<Effect> {
        let report = self.report;
        let concerns = |path: &Path| relation(path, self.path, false).is_some();
        let faults =
            report.values.faults.iter().filter(|(path, _)| places.follow(path.steps()).is_some_and(|it| concerns(&it)));
        let fails = report.trace.iter().any(|event| event.effect == Effect::Failure && concerns(&event.path));
        let found = faults.map(|(_, is_fatal)| if *is_fatal { Effect::Failure } else { Effect::Warning });
        found.chain(fails.then_some(Effect::Failure)).max()
    }

    /// The step of a finding about this field, if it lies in these stages.
    fn step_of_finding(&self, stages: &[Stage]) -> Option<usize> {
        let is_here = |step: &usize| {
            self.report.trace.get(*step).is_some_and(|event| {
                stages.contains(&event.stage) && relation(&event.path, self.path, false) >= Some(Relation::Inside)
            })
        };
        self.report.findings.iter().filter_map(|finding| finding.step).find(is_here)
    }

    /// The step that explains the field in these stages, and how much it matters to the field.
    fn step_in(&self, stages: &[Stage]) -> Option<(usize, Effect)> {
        let trace = &self.report.trace;
        let telling = steps::most_telling(trace, stages, self.path).map(|step| (step, trace[step].effect));
        let of_finding = self.step_of_finding(stages).map(|step| (step, trace[step].effect.max(Effect::Warning)));
        let elsewhere = self.report.failure_step.filter(|&step| stages.contains(&trace[step].stage));
        // A refusal or a panic is about the whole object. A finding may know the field behind it.
        let of_whole = elsewhere.filter(|&step| trace[step].path.is_root()).map(|step| (step, Effect::Failure));
        let failure = telling.filter(|(_, effect)| *effect == Effect::Failure);
        failure.or(of_finding).or(of_whole).or(telling)
    }

    /// `object` is the whole object at this stage, if the run got so far.
    fn value_row(&self, stage: FieldStage, object: Option<&Value>) -> (FieldRow, Effect) {
        let (trace, stages) = (&self.report.trace, trace_stages(stage));
        let (step, effect) = self.step_in(stages).unzip();
        let failure = self.report.failure_step.filter(|&step| object.is_none() && stages.contains(&trace[step].stage));
        let event = step.or(failure).map(|step| &trace[step]);

        // A run that fails while planning leaves no object, but its steps have what they made of each field.
        let of_step =
            event.filter(|event| object.is_none() && relation(&event.path, self.path, false) == Some(Relation::Same));
        let exact = match of_step.and_then(|event| event.after.as_ref()) {
            Some(Subject::Value(value)) => Some(value),
            _ => object.and_then(|object| object.at(self.path)),
        };
        // A typed resource's arguments have a null for all that is not written.
        let exact = exact.filter(|it| stage != FieldStage::Written || !self.report.is_typed || is_written(it));
        let mut around = (0..self.path.steps().len()).filter_map(|length| at(object?, &self.path.steps()[..length]));
        let value = exact.or_else(|| around.find(|value| !value.is_known()));
        // That a value passed, or that a collection took the type named a row above, needs no sentence.
        let is_routine = match effect {
            Some(Effect::Kept) => true,
            Some(Effect::Changed) => {
                stage == FieldStage::Morphed && exact.is_some_and(|value| !value.ty().is_primitive())
            }
            _ => false,
        };
        let event = event.filter(|_| !is_routine);
        let is_json = matches!(stage, FieldStage::Sent | FieldStage::Returned);

        let written = self.report.values.manifest.as_ref().and_then(|manifest| source_span(manifest, self.path));
        let given = self.report.values.given_response.as_ref().filter(|_| stage == FieldStage::Returned);
        let row = FieldRow {
            stage,
            presence: match (value, object, failure) {
                (Some(_), ..) => Presence::Present,
                (None, Some(_), _) => Presence::Absent,
                (None, None, Some(_)) => Presence::Failed,
                (None, None, None) => Presence::NotReached,
            },
            value: value.map(|value| match value.as_seq() {
                _ if self.hides(stage) => "(sensitive value)".to_owned(),
                Some(items) if is_json && !items.is_empty() => {
                    format!("{}: {}", count(items.len(), "item"), clipped(value, LONGEST_VALUE))
                }
                _ if is_json || stage == FieldStage::Written => clipped(value, LONGEST_VALUE),
                _ => clipped(format_args!("{value:#}"), LONGEST_VALUE),
            }),
            ty: exact.filter(|_| !is_json).map(|value| value.ty().short_name()),
            rule: event.map(|event| event.rule),
            reason: event.map(|event| event.sentence.clone()),
            span: given.map(|node| span_in(node, self.path)).or(written).filter(|_| object.is_some() || step.is_some()),
            step: step.or(failure).or_else(|| steps::nearest(trace, stages, self.path)),
            goes_wrong: None,
        };
        (row, effect.unwrap_or(Effect::Kept))
    }

    /// The provider's values have lost the manifest's marks.
    fn hides(&self, stage: FieldStage) -> bool {
        let Some(manifest) = &self.report.values.manifest else { return false };
        let mut around = (0..self.path.steps().len()).filter_map(|length| at(manifest, &self.path.steps()[..length]));
        around.any(Value::is_sensitive)
            || stage != FieldStage::Written && self.written().is_some_and(Value::contains_sensitive)
    }

    /// What a typed resource's schema says of the field, or of the attribute that it lies in.
    fn schema_row(&self, schema: &Block) -> (FieldRow, Effect) {
        let member = schema.at(self.path);
        let row = FieldRow {
            stage: FieldStage::Schema,
            presence: if member.is_some() { Presence::Present } else { Presence::Absent },
            value: member.map(member_in_words),
            ty: member.map(|member| member.ty().short_name()),
            rule: None,
            reason: None,
            span: None,
            step: None,
            goes_wrong: None,
        };
        (row, Effect::Kept)
    }

    fn typing_rows(&self) -> Vec<(FieldRow, Effect)> {
        let typing = Typing::of(self.report, self.path);
        let (rule, effect, summary, decided_at) = match &typing {
            Typing::Declared(_, reason) => (
                Some(reason.rule.id()),
                reason.effect,
                reason.schema.as_ref().map(|schema| schema.summary()),
                reason.span,
            ),
            Typing::Free(place) | Typing::Undeclared(place) => {
                (None, Effect::Kept, None, schema_span(self.report, place))
            }
            Typing::NoSchema | Typing::NotReached => (None, Effect::Kept, None, None),
        };
        let built_in = if decided_at.is_none() { " (built in)" } else { "" };
        let summary = summary.map(|summary| summary + built_in);
        let presence = |part: &Option<String>| if part.is_some() { Presence::Present } else { Presence::Absent };
        let schema = FieldRow {
            stage: FieldStage::Schema,
            presence: presence(&summary),
            value: summary,
            ty: None,
            rule: None,
            reason: None,
            span: schema_span(self.report, self.path).or(decided_at),
            step: steps::nearest(&self.report.trace, &[Stage::ResolveType], self.path),
            goes_wrong: None,
        };
        let name = typing.name(self.written());
        let ty = FieldRow {
            stage: FieldStage::Type,
            presence: presence(&name),
            value: None,
            ty: name,
            rule,
            reason: Some(typing.sentence(self.path)),
            span: decided_at,
            ..schema.clone()
        };
        vec![(schema, Effect::Kept), (ty, effect)]
    }
}

/// Where a place is written in a document, or else the nearest place around it.
fn span_in(document: &Node, path: &Path) -> Span {
    let mut steps = path.steps().iter();
    let along = std::iter::successors(Some(document), |node| match steps.next()? {
        Step::Index(index) => node.items().get(*index),
        Step::Attr(name) | Step::Key(name) => node.get(name),
    });
    along.last().unwrap_or(document).span
}
