//! One finding for each cause, however many places it has, with how certain it is.

use morphscope_provider::source_span;
use morphscope_report::{Certainty, Provenance};
use morphscope_trace::words::{count, sentence};
use morphscope_trace::{Effect, Rule, Stage};

use crate::case::Case;
use crate::finding::{Finding, Weight};

/// So many further places of one cause are named.
const MOST_PLACES: usize = 12;

pub fn grouped(case: &Case<'_>, places: &[Finding]) -> Vec<Finding> {
    let mut groups: Vec<Vec<&Finding>> = Vec::new();
    for place in places {
        let kind = |it: &Finding| (it.cause, it.weight, it.condition.is_some());
        match groups.iter_mut().find(|group| kind(group[0]) == kind(place)) {
            Some(group) => group.push(place),
            None => groups.push(vec![place]),
        }
    }
    groups.iter().map(|group| finding(case, group[0], &group[1..])).collect()
}

fn finding(case: &Case<'_>, first: &Finding, others: &[&Finding]) -> Finding {
    let title = match others.len() {
        0 => first.title.clone(),
        more => format!("{} (and {} like it)", first.title, count(more, "more place")),
    };
    let (certainty, ground) = certainty(case, first);
    let mut evidence = first.evidence.clone();
    evidence.extend(others.iter().take(MOST_PLACES).map(|other| format!("Also, {}.", other.full_title())));
    evidence.extend(
        (others.len() > MOST_PLACES).then(|| sentence(&format!("there are {} more", others.len() - MOST_PLACES))),
    );
    evidence.extend(ground.map(str::to_owned));
    let failed_here =
        case.steps_at(&first.path).iter().copied().find(|&step| case.run.events[step].effect == Effect::Failure);
    let written = case.resource.manifest().and_then(|manifest| source_span(manifest, &first.path));
    let step = first.step.or(failed_here).or_else(|| case.run.failure_step().filter(|_| first.weight == Weight::Fatal));
    let mut finding = first.clone().at_step(step).written_at(first.span.or(written).or(case.resource.span));
    (finding.title, finding.evidence) = (title, evidence);
    finding.with_certainty(certainty)
}

/// How far the inputs bear a cause out, and what it rests on besides them.
fn certainty(case: &Case<'_>, place: &Finding) -> (Certainty, Option<&'static str>) {
    let mut holders = place.path.ancestors().rev();
    let is_assumed = holders.any(|holder| case.step(&holder, &[Rule::AssumedValue]).is_some())
        || case.resource.manifest().is_some_and(|manifest| !manifest.made_up_along(&place.path).is_none());
    let follows_answer =
        place.weight != Weight::Silent && place.step.is_none_or(|step| case.run.events[step].stage >= Stage::Cluster);
    let answer = case.run.answer.as_ref().filter(|_| follows_answer).map(|answer| answer.provenance);
    match answer {
        _ if place.certainty == Certainty::Possible => (Certainty::Possible, None),
        _ if is_assumed => (Certainty::Likely, Some("The value here is assumed, as the inputs do not define it.")),
        Some(Provenance::Observed) => (place.certainty, Some("The cluster's answer was observed.")),
        Some(Provenance::Inferred) => (Certainty::Likely, Some("The cluster's answer is inferred from the error.")),
        Some(_) => (Certainty::Likely, Some("The cluster's answer is simulated.")),
        None if case.scenario.inputs.iter().any(|input| input.provenance == Provenance::Inferred) => {
            (Certainty::Likely, Some("Some of the inputs are inferred from the error."))
        }
        None => (place.certainty, None),
    }
}
