//! The report, as the page draws it.

use std::collections::{BTreeMap, BTreeSet};

use morphscope::{Fields, Input, Outcome, PastedError, Provenance, ResourceReport, Role, StageReport};
use morphscope_protocol::{
    Analyse, AnalyseThoroughly, Analysis, Assumption, Certainty, Difference, Document, Finding, Fix, Missing,
    OtherAssumption, Problem, Resource, ResponseText, Stage, Verdict,
};
use morphscope_schema::Kubernetes;
use morphscope_trace::words::choice_in_words;

use crate::joining::missing_files;
use crate::replay::{Replay, request_id, verdict, verdict_of};
use crate::step::effect;
use crate::tree::outcome_of_plan;
use crate::types::underlined;
use crate::{Answer, Session, draft, printed};

const MOST_UNCHECKED: usize = 5;

impl Answer for Analyse {
    fn answer(self, session: &mut Session) -> Analysis {
        analysis(&session.replay(), session)
    }
}

impl Answer for AnalyseThoroughly {
    fn answer(self, session: &mut Session) -> Analysis {
        Analysis { thorough: true, ..analysis(&session.thorough_replay(), session) }
    }
}

impl Answer for ResponseText {
    fn answer(self, session: &mut Session) -> Option<String> {
        Some(serde_json::to_string_pretty(session.replay().resource()?.response.as_ref()?).ok()? + "\n")
    }
}

fn analysis(replay: &Replay, session: &Session) -> Analysis {
    let report = replay.report();
    let all = report.resources.iter().chain(replay.others(&session.analyzer));
    // What a fix does to a run that cannot be replayed is not known.
    let untested =
        |resource: &ResourceReport| session.edits.untested_fix.as_ref().filter(|_| resource.outcome.is_failure());
    let shown_verdict =
        |it: &ResourceReport| if untested(it).is_some() { Verdict::Undetermined } else { verdict_of(it) };
    let verdicts: BTreeMap<&String, Verdict> =
        all.map(|resource| (&resource.address, shown_verdict(resource))).collect();
    let listed: BTreeSet<&String> = report.addresses.iter().collect();
    let addresses = report.addresses.iter().chain(verdicts.keys().copied().filter(|address| !listed.contains(address)));
    let chosen = replay.resource();
    let same_step = session.landmark.as_ref().zip(chosen).and_then(|(landmark, chosen)| landmark.find(&chosen.trace));
    let is_about_chosen = |error: &&PastedError| error.compared_with.as_ref() == chosen.map(|chosen| &chosen.address);
    let headline = |chosen: &ResourceReport| match untested(chosen) {
        Some(fix) => format!("Not re-run: the fix “{fix}” is applied, and only Terraform can show whether it works."),
        None => chosen.headline.clone(),
    };
    Analysis {
        thorough: false,
        release: report.release.version.clone(),
        release_reason: report.release.reason.clone(),
        releases: morphscope::releases().into_iter().map(|release| release.version.to_string()).collect(),
        kubernetes: report.kubernetes.version.clone(),
        kubernetes_reason: report.kubernetes.reason.clone(),
        kubernetes_releases: Kubernetes::modelled().map(|release| release.to_string()).collect(),
        problems: report.problems.iter().map(|one| problem(replay, one)).collect(),
        notices: report.notices.clone(),
        assumptions: report.assumptions.iter().map(|one| assumption(replay, one)).collect(),
        derived: derived(replay, session),
        wanted_files: wanted_files(replay, session),
        warnings: warnings(replay),
        choices: draft::choices(&replay.focused()),
        headline: Some(replay.explanation.headline.clone())
            .filter(|_| !replay.explanation.errors.is_empty() || report.nothing_to_check),
        pasted: replay.explanation.errors.iter().filter(is_about_chosen).filter_map(printed::pasted).collect(),
        addresses: addresses.map(|address| (address.clone(), verdicts.get(address).copied())).collect(),
        resource: chosen.map(|chosen| Resource {
            same_step,
            verdict: shown_verdict(chosen),
            headline: headline(chosen),
            ..resource(replay, chosen)
        }),
    }
}

fn derived(replay: &Replay, session: &Session) -> Vec<(usize, Document)> {
    let inputs = replay.scenario().inputs.iter().enumerate().filter(|(_, input)| !input.text.is_empty());
    let is_new = |(index, input): &(usize, &Input)| {
        session.scenario.inputs.get(*index).is_none_or(|given| !morphscope_syntax::same_text(&given.text, &input.text))
    };
    inputs.filter(is_new).map(|(index, input)| (index, draft::document(input))).collect()
}

/// Asking evaluates the configuration again, so it is only for a resource that has no manifest.
fn wanted_files(replay: &Replay, session: &Session) -> Vec<String> {
    match replay.resource() {
        Some(resource)
            if resource.outcome == Outcome::Undetermined
                && !resource.is_typed
                && resource.kind.as_deref().is_none_or(str::is_empty) =>
        {
            missing_files(&session.analyzer, replay.scenario())
        }
        _ => Vec::new(),
    }
}

fn warnings(replay: &Replay) -> Vec<String> {
    let outdated = replay.outdated_response.iter().map(|name| {
        format!(
            "The manifest has changed since you edited `{name}`, so that is left out and the cluster is simulated again."
        )
    });
    let inputs = replay.scenario().inputs.iter();
    let assumed = inputs.filter(|input| input.provenance == Provenance::Assumed && !input.text.trim().is_empty());
    let (responses, inferred): (Vec<_>, Vec<_>) = assumed.partition(|input| input.role == Role::Response);
    let edited = responses
        .iter()
        .map(|input| format!("`{}` is your edit of a simulated response, not the cluster's own.", input.name));
    let names: Vec<_> = inferred.iter().map(|input| format!("`{}`", input.name)).collect();
    let rests =
        (!names.is_empty()).then(|| format!("This uses what was inferred from an error: {}.", names.join(", ")));
    let supposed = replay.scenario().inputs.iter().filter(|input| input.provenance == Provenance::Simulated);
    let rests = rests
        .into_iter()
        .chain(supposed.map(|it| format!("`{}` is what you supposed, not the cluster's own.", it.name)));
    let is_told = |message: &str| replay.resource().is_some_and(|resource| resource.headline.ends_with(message));
    let unchecked = replay
        .report()
        .unchecked
        .iter()
        .filter(|it| !is_told(&it.message))
        .take(MOST_UNCHECKED)
        .map(|it| format!("`{}`: {}", it.input, it.message));
    // A pasted error is about what was pasted, and its reporter's other modules are beside the point.
    let unchecked = unchecked.filter(|_| replay.explanation.errors.is_empty());
    outdated.chain(edited).chain(rests).chain(unchecked).collect()
}

fn problem(replay: &Replay, problem: &morphscope::InputProblem) -> Problem {
    Problem {
        input: problem.input.clone(),
        place: replay.place(problem.span),
        message: problem.message.clone(),
        hint: problem.hint.clone(),
        belongs_in: problem.belongs_in.map(draft::pane),
    }
}

fn assumption(replay: &Replay, assumption: &morphscope::Assumption) -> Assumption {
    let address = replay.resource().map(|resource| &resource.address);
    let others = assumption.otherwise.iter().filter(|other| Some(&other.address) == address);
    let other = |other: &morphscope::AssumptionOutcome| OtherAssumption {
        value: other.value.clone(),
        in_words: choice_in_words(&other.value),
        verdict: verdict(other.outcome, None, None),
        headline: other.headline.clone(),
    };
    Assumption {
        reference: assumption.reference.clone(),
        place: replay.place(assumption.span),
        value: assumption.value.clone(),
        default: assumption.default.clone(),
        in_words: choice_in_words(&assumption.value),
        otherwise: others.map(other).collect(),
    }
}

fn resource(replay: &Replay, report: &ResourceReport) -> Resource {
    let difference = |one: &morphscope::Difference| Difference {
        path: one.path.clone(),
        sentence: one.sentence.clone(),
        place: replay.place(one.span),
    };
    let missing = |one: &morphscope::Missing| Missing {
        pane: draft::pane(one.role),
        what: one.what.clone(),
        command: one.command.clone(),
    };
    Resource {
        address: report.address.clone(),
        kind: report.kind.clone(),
        has_catalogue_schema: report.catalogue_schema.is_some(),
        verdict: verdict_of(report),
        headline: report.headline.clone(),
        printed: printed::variants(report),
        response: report.response_provenance.map(draft::provenance),
        has_plan: report.values.planned.is_some(),
        request_id: request_id(report),
        has_fields: report.values.manifest.is_some() || report.values.object_type.is_some(),
        field_at_fault: report.field_at_fault(),
        is_replayed: report.values.manifest.is_some(),
        has_releases: report.values.manifest.is_some() && !report.is_typed,
        has_unknowns: report.is_typed
            || report.values.manifest.as_ref().is_some_and(|manifest| !manifest.is_wholly_known())
            || report.planned.as_ref().is_some_and(|planned| planned.actions.len() > 1)
            || replay.scenario().sources(Role::Plan).next().is_some(),
        compared_with: outcome_of_plan(report).map(|(heading, _)| heading.to_owned()),
        differences: report.differences.iter().map(difference).collect(),
        plan_differences: report.plan_differences.iter().map(difference).collect(),
        next_plan_differences: report.next_plan_differences.iter().map(difference).collect(),
        findings: report.findings.iter().map(|one| finding(replay, one)).collect(),
        notices: report.notices.clone(),
        missing: report.missing.iter().map(missing).collect(),
        stages: report.stages.iter().map(|one| stage(report, one)).collect(),
        steps: report.trace.iter().map(|event| effect(event.effect)).collect(),
        failure_step: report.failure_step,
        cause_step: report.cause_step,
        same_step: None,
    }
}

fn stage(report: &ResourceReport, stage: &StageReport) -> Stage {
    Stage {
        title: stage.stage.title().to_owned(),
        about: stage.stage.about().to_owned(),
        effect: stage.effect.map(effect),
        first_step: stage.first_step,
        key_step: report
            .trace
            .iter()
            .position(|event| (event.stage, Some(event.effect)) == (stage.stage, stage.effect)),
    }
}

pub fn fix(fix: &morphscope::Fix) -> Fix {
    let morphscope::Fix { title, verified, caveat, files, diff, .. } = fix.clone();
    Fix { title, verified, caveat, files, diff }
}

fn finding(replay: &Replay, finding: &morphscope::Finding) -> Finding {
    // What follows from a failure for the whole object has no text of its own.
    let span = finding.span.filter(|_| finding.fatal || !finding.path.is_empty());
    let underline =
        span.and_then(|span| Some(underlined(&replay.scenario().input(span.source)?.text, span, &finding.path)));
    let certainty = match finding.certainty {
        morphscope::Certainty::Certain => Certainty::Certain,
        morphscope::Certainty::Likely => Certainty::Likely,
        _ => Certainty::Possible,
    };
    Finding {
        cause: finding.cause.clone(),
        path: finding.path.clone(),
        title: finding.title.clone(),
        explanation: finding.explanation.clone(),
        owner: finding.owner.description().to_owned(),
        certainty,
        fatal: finding.fatal,
        evidence: finding.evidence.clone(),
        releases: finding.releases.clone(),
        upstream: finding.upstream.clone(),
        place: replay.place(finding.span),
        underline: replay.place(underline),
        step: finding.step,
        fixes: finding.fixes.iter().map(fix).collect(),
        advice: finding.advice.clone(),
    }
}
