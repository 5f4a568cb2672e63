//! An analysis as a report.

use morphscope_cluster::Owners;
use morphscope_config::Record;
use morphscope_cty::{Path, Value};
use morphscope_provider::release::Version;
use morphscope_provider::source_span;
use morphscope_replay::describe::{describe, side, without_unset};
use morphscope_replay::{Resource, Run, TypedRun};
use morphscope_report::{
    Action, ClusterChange, Difference, FieldOwners, NextPlan, Planned, Report, ResourceReport, StageReport, build,
};
use morphscope_schema::is_refusal;
use morphscope_terraform::check::Check;
use morphscope_trace::words::{capital, clipped, place};
use morphscope_trace::{Effect, Event, Stage};

use crate::analysis::{Analysis, Basis, Diagnosis};
use crate::diff::differences;
use crate::finding::{Finding, Weight};

impl Analysis {
    pub fn into_report(self) -> Report {
        let Analysis { release, problems, unchecked, nothing_to_check, notices, assumptions, addresses, needs, .. } =
            self;
        let resources = self.resources.into_iter().map(resource_report).collect();
        build!(Report {
            release,
            kubernetes: self.kubernetes,
            problems,
            unchecked,
            nothing_to_check,
            notices,
            assumptions,
            addresses,
            resources,
            needs
        })
    }
}

fn resource_report(diagnosis: Diagnosis) -> ResourceReport {
    let (api_version, kind) = diagnosis.kind().map(|name| (name.api_version, name.kind)).unzip();
    let Diagnosis { address, span, outcome, headline, notices, missing, findings, basis, .. } = diagnosis;
    let mut report = build!(ResourceReport { address, api_version, kind, span, outcome, headline, notices, missing });
    (report.diagnostics, report.panic) = (diagnosis.printed.diagnostics, diagnosis.printed.panic);
    (report.catalogue_schema, report.is_from_words) = (diagnosis.catalogue_schema, diagnosis.is_from_words);
    (report.alternatives, report.cause_step) = (diagnosis.alternatives, diagnosis.cause_step);
    report.findings = findings.iter().map(Finding::to_report).collect();
    report.values.faults =
        findings.into_iter().map(|finding| (finding.path, finding.weight == Weight::Fatal)).collect();
    match basis {
        Basis::Nothing => {}
        Basis::Run(run, resource, version) => {
            add_differences(&mut report, &run, &resource);
            add_run(&mut report, *run, &resource, version);
        }
        Basis::Typed(run) => add_typed_run(&mut report, *run),
        Basis::Comparison { check, planned, actual, differences } => {
            (report.values.planned, report.differences) = (Some(planned), differences);
            *(if check == Check::Apply { &mut report.values.applied } else { &mut report.values.final_plan }) =
                Some(actual);
        }
        Basis::Schema(target, version, ty, trace) => {
            let effect = trace.iter().map(|event| event.effect).max();
            report.stages.extend(effect.map(|_| StageReport::new(Stage::ResolveType, effect, Some(0))));
            (report.values.object_type, report.values.schema, report.trace) = (ty, Some((*target, version)), trace);
        }
    }
    report
}

fn add_run(report: &mut ResourceReport, run: Run, resource: &Resource, version: Version) {
    if !run.events.is_empty() {
        (report.stages, report.failure_step) = (
            stages(Stage::ALL, &run.events, |stage| stage <= Stage::Plan || run.request.is_some()),
            run.failure_step(),
        );
        report.values.field_owners = field_owners(&run);
    }
    let values = &mut report.values;
    values.manifest = resource.manifest().cloned();
    values.given_response = resource.response.as_ref().map(|response| response.node.clone());
    values.object_type = run.target.as_ref().and_then(|target| target.ty.clone().ok());
    values.schema = run.target.map(|target| (target, version));
    values.prior = run.prior.map(|prior| prior.stored.object);
    values.final_plan = run.final_plan.map(|plan| plan.proposal.object);
    values.applied = run.applied;
    if let Some(plan) = run.plan {
        (values.morphed, values.planned) = (Some(plan.proposal.morphed), Some(plan.proposal.object.clone()));
        report.planned = Some(Planned::new(actions(plan.action), plan.proposal.object));
    }
    if let Some(answer) = run.answer {
        (report.response, report.response_provenance) = (Some(answer.response), Some(answer.provenance));
        report.cluster_changes = answer.changes.into_iter().map(cluster_change).collect();
    }
    (report.request, report.next_plan, report.trace) = (run.request, run.next.map(|next| next.verdict), run.events);
}

fn add_typed_run(report: &mut ResourceReport, run: TypedRun) {
    (report.is_typed, report.next_plan, report.failure_step) = (true, run.next_plan(), run.failure_step());
    let (plan, set) = (&run.plan, |value: &Value| Some(value.clone()).filter(|it| !it.is_null()));
    if let Some((breach, ty)) = run.breach().zip(plan.ty.as_ref()) {
        report.differences = differences(ty.schema(), &plan.planned, &breach.actual, &breach.found);
        report.values.faults.extend(breach.found.iter().map(|found| (found.leaf(), true)));
    }
    if let Some(next) = run.next.as_ref().filter(|_| report.next_plan == Some(NextPlan::Changes)) {
        let changed = |path: Path| {
            let [stored, planned] = [&next.prior, &next.planned].map(|side| side.shown_at(&path));
            let sentence = format!(
                "{} goes from {} to {} in the next plan.",
                place(&path),
                side(stored.as_ref()),
                side(planned.as_ref())
            );
            build!(Difference { sentence, ..difference(&path, planned.as_ref(), stored.as_ref(), Some(&next.config)) })
        };
        report.next_plan_differences = next.changed_places().into_iter().map(changed).collect();
    }
    let values = &mut report.values;
    values.object_type = plan.ty.as_ref().map(|ty| ty.schema().implied_type());
    values.manifest = run.arguments();
    (values.prior, values.planned, values.resource_type) = (set(&plan.prior), set(&plan.planned), plan.ty.clone());
    values.final_plan = run.apply.as_ref().and_then(|apply| set(&apply.planned));
    let is_applied = |apply: &&Record| apply.breach.as_ref().map_or(!apply.has_failed(), |it| it.check == Check::Apply);
    values.applied = run.apply.as_ref().filter(is_applied).and_then(|apply| set(&apply.value));
    report.planned = values.planned.clone().map(|planned| Planned::new(actions(plan.action), planned));
    if !run.events.is_empty() {
        let all = [Stage::Evaluate, Stage::Refresh, Stage::Plan, Stage::FinalPlan, Stage::Compare, Stage::NextPlan];
        report.stages = stages(&all, &run.events, |_| false);
    }
    report.trace = run.events;
}

fn add_differences(report: &mut ResourceReport, run: &Run, resource: &Resource) {
    let manifest = resource.manifest();
    for found in run.breach().into_iter().flat_map(|breach| &breach.differences) {
        report.differences.push(difference(&found.path, found.planned.as_ref(), found.actual.as_ref(), manifest));
        report.values.faults.push((found.path.clone(), true));
    }
    if let Some((pasted, plan)) = resource.pasted_plan.as_ref().zip(run.plan.as_ref()) {
        report.plan_differences = value_differences(pasted, &plan.proposal.object, manifest, |here, pasted, ours| {
            format!("{here} is {pasted} in the pasted plan, and {ours} in this replay.")
        });
    }
    if let Some([stored, planned]) = run.next.as_ref().and_then(|next| next.objects.as_ref()) {
        report.next_plan_differences = value_differences(planned, stored, manifest, |here, planned, stored| {
            format!("{here} goes from {stored} to {planned} in every plan.")
        });
    }
}

/// Where two values differ, whatever their types, for the report. `say` words each from its place and both sides.
fn value_differences(
    planned: &Value,
    actual: &Value,
    manifest: Option<&Value>,
    say: impl Fn(&str, &str, &str) -> String,
) -> Vec<Difference> {
    let mut differences = Vec::new();
    planned.each_difference(actual, &mut |path, planned, actual| {
        let sentence = capital(&say(&place(path), &side(planned), &side(actual)));
        differences.push(build!(Difference { sentence, ..difference(path, planned, actual, manifest) }));
    });
    differences
}

fn difference(path: &Path, planned: Option<&Value>, actual: Option<&Value>, manifest: Option<&Value>) -> Difference {
    let shown = |value: Option<&Value>| value.map(|value| clipped(without_unset(value), 400));
    build!(Difference {
        path: path.to_string(),
        planned: shown(planned),
        actual: shown(actual),
        sentence: describe(path, planned, actual),
        span: manifest.and_then(|manifest| source_span(manifest, path)),
    })
}

/// Of the stages before the last that has an event, those that `is_silent` names count as reached without one.
fn stages(all: &[Stage], events: &[Event], is_silent: impl Fn(Stage) -> bool) -> Vec<StageReport> {
    let last = events.last().map(|event| event.stage);
    let report = |&stage: &Stage| {
        let first_step = events.iter().position(|event| event.stage == stage);
        let effect = events.iter().filter(|event| event.stage == stage).map(|event| event.effect).max();
        let is_passed = Some(stage) < last && is_silent(stage);
        (stage != Stage::Refresh || first_step.is_some())
            .then(|| StageReport::new(stage, effect.or(is_passed.then_some(Effect::Kept)), first_step))
    };
    all.iter().filter_map(report).collect()
}

fn actions(action: morphscope_terraform::Action) -> Vec<Action> {
    match action {
        morphscope_terraform::Action::NoOp => vec![Action::NoOp],
        morphscope_terraform::Action::Create => vec![Action::Create],
        morphscope_terraform::Action::Update => vec![Action::Update],
        morphscope_terraform::Action::CreateThenDelete => vec![Action::Create, Action::Delete],
        _ => vec![Action::Delete, Action::Create],
    }
}

/// Those of the stored object, or of the live one where nothing is stored.
fn field_owners(run: &Run) -> Vec<FieldOwners> {
    let stored = run.answer.as_ref().filter(|answer| !is_refusal(&answer.response)).map(|answer| answer.owners.clone());
    let owners = stored.or_else(|| run.prior.as_ref().map(|prior| Owners::of(&prior.live))).unwrap_or_default();
    owners
        .iter()
        .map(|(path, names)| build!(FieldOwners { path: path.readable().to_string(), managers: names.to_vec() }))
        .collect()
}

fn cluster_change(change: morphscope_cluster::Change) -> ClusterChange {
    let morphscope_cluster::Change { path, rule, reason, before, after, .. } = change;
    build!(ClusterChange { path: path.to_string(), rule: rule.id().to_owned(), reason, before, after })
}
