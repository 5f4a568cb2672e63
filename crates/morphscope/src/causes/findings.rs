//! Causes as the report tells them: one finding for each id, however many places it has.

use morphscope_provider::source_span;
use morphscope_trace::words::{count, sentence};
use morphscope_trace::{Effect, Stage};

use super::shape::prefixes;
use super::silent::webhook_exposure;
use super::{Case, Cause, Weight};
use crate::run::Run;
use crate::{Certainty, Finding, Provenance};

const ISSUES: &str = "https://github.com/hashicorp/terraform-provider-kubernetes/issues";
/// So many further places of one cause are named.
const MOST_PLACES: usize = 12;

pub(crate) fn findings(case: &Case<'_>, causes: &[Cause]) -> Vec<Finding> {
    let mut groups: Vec<Vec<&Cause>> = Vec::new();
    for cause in causes {
        match groups.iter_mut().find(|group| (group[0].id, group[0].weight) == (cause.id, cause.weight)) {
            Some(group) => group.push(cause),
            None => groups.push(vec![cause]),
        }
    }
    groups.iter().map(|group| finding(case, group[0], &group[1..])).collect()
}

/// The verdict, in the words of the top finding.
pub(crate) fn headline(run: &Run, findings: &[Finding]) -> String {
    match findings.first() {
        Some(top) if top.cause == webhook_exposure::ID => format!("Applies, unless {}.", top.title),
        Some(top) if run.outcome() != crate::Outcome::Undetermined => run.headline(Some(&top.title)),
        _ => run.headline(None),
    }
}

fn finding(case: &Case<'_>, first: &Cause, others: &[&Cause]) -> Finding {
    let title = match others.len() {
        0 => first.title.clone(),
        more => format!("{} (and {} like it)", first.title, count(more, "more place")),
    };
    let (certainty, ground) = certainty(case, first);
    let mut evidence = first.evidence.clone();
    evidence.extend(others.iter().take(MOST_PLACES).map(|other| format!("Also, {}.", other.title)));
    evidence.extend(
        (others.len() > MOST_PLACES).then(|| sentence(&format!("there are {} more", others.len() - MOST_PLACES))),
    );
    evidence.extend(ground.map(str::to_owned));
    let failed_here =
        case.steps_at(&first.path).iter().copied().find(|&step| case.run.events[step].effect == Effect::Failure);
    let written = case.resource.manifest().and_then(|manifest| source_span(manifest, &first.path));
    Finding {
        path: first.path.to_string(),
        certainty,
        fatal: first.weight == Weight::Fatal,
        evidence,
        releases: first.releases.clone(),
        upstream: first.issue.map(|number| format!("{ISSUES}/{number}")),
        span: first.span.or(written).or(case.resource.span),
        step: first.step.or(failed_here).or_else(|| case.run.failure_step().filter(|_| first.weight == Weight::Fatal)),
        advice: first.advice.clone(),
        ..Finding::new(first.id, first.owner, title, first.explanation.clone())
    }
}

/// How far the inputs bear a cause out, and what it rests on besides them.
fn certainty(case: &Case<'_>, cause: &Cause) -> (Certainty, Option<&'static str>) {
    let mut along = [Default::default()].into_iter().chain(prefixes(&cause.path));
    let is_assumed = along.any(|prefix| case.step(&prefix, &["assumed-value"]).is_some());
    let follows_answer =
        cause.weight != Weight::Silent && cause.step.is_none_or(|step| case.run.events[step].stage >= Stage::Cluster);
    let answer = case.run.answer.as_ref().filter(|_| follows_answer).map(|answer| answer.provenance);
    match answer {
        _ if cause.id == webhook_exposure::ID => (Certainty::Possible, None),
        _ if is_assumed => (Certainty::Likely, Some("The value here is assumed, as the inputs do not define it.")),
        Some(Provenance::Observed) => (Certainty::Certain, Some("The cluster's answer was observed.")),
        Some(Provenance::Inferred) => (Certainty::Likely, Some("The cluster's answer is inferred from the error.")),
        Some(_) => (Certainty::Likely, Some("The cluster's answer is simulated.")),
        None if case.scenario.inputs.iter().any(|input| input.provenance == Provenance::Inferred) => {
            (Certainty::Likely, Some("Some of the inputs are inferred from the error."))
        }
        None => (Certainty::Certain, None),
    }
}
