//! One scenario across the provider's releases.

#![warn(missing_docs)]

use morphscope_provider::release::{Changes, Version};
use morphscope_replay::{Cache, Evidence, Resource, Run, release_for};
use morphscope_report::{InputProblem, NextPlan, Outcome, Scenario};
use morphscope_trace::{Effect, Event};
use serde::{Deserialize, Serialize};

use crate::summary::headline;

/// A release of the provider.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Release {
    /// Such as `3.1.0`.
    pub version: String,
    /// No build of this release could be run, so its behaviour was read from its source.
    pub source_only: bool,
}

/// One resource across the provider's releases.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sweep {
    /// The resource.
    pub address: String,
    /// Such as "panics up to 2.18.1; an error from 2.19.0; never succeeds".
    pub summary: String,
    /// Oldest first.
    pub releases: Vec<ReleaseOutcome>,
}

/// How a run ends on one release.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReleaseOutcome {
    /// Such as `3.1.0`.
    pub version: String,
    /// Whether the plan and the apply succeed.
    pub outcome: Outcome,
    /// Whether it fails with a panic.
    pub panics: bool,
    /// What the plan after a clean apply finds.
    pub next_plan: Option<NextPlan>,
    /// The panic, or the summary of the first error.
    pub message: Option<String>,
    /// No build of this release could be run, so its behaviour was read from its source.
    pub source_only: bool,
}

/// The first step where two releases differ.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FirstDifference {
    /// The resource.
    pub address: String,
    /// The two releases. The other pairs are in this order.
    pub versions: [String; 2],
    /// How each run ends.
    pub outcomes: [Outcome; 2],
    /// Each verdict in a sentence.
    pub headlines: [String; 2],
    /// The index of the step in the first release's trace, or in the second's if the first had ended. `None`
    /// when the two runs are the same.
    pub step: Option<usize>,
    /// What each release did there. `None` where its run had ended.
    pub events: [Option<Event>; 2],
    /// What changed in the provider between the two, a sentence each.
    pub changes: Vec<String>,
}

/// Every release of the provider that has `kubernetes_manifest`, oldest first.
pub fn releases() -> Vec<Release> {
    Version::all()
        .map(|version| Release { version: version.to_string(), source_only: version.is_source_only() })
        .collect()
}

/// The outcome of each resource on every release.
pub fn sweep(cache: &Cache, scenario: &Scenario) -> Vec<Sweep> {
    let evidence = Evidence::gather(cache, scenario, false);
    evidence.resources.iter().map(|resource| sweep_resource(cache, &evidence, resource)).collect()
}

pub fn sweep_resource(cache: &Cache, evidence: &Evidence, resource: &Resource) -> Sweep {
    let mut releases: Vec<ReleaseOutcome> = Vec::new();
    let mut last: Option<(Version, Changes, ReleaseOutcome)> = None;
    for version in Version::all() {
        // A run holds until a release changes something that it asked about.
        last.take_if(|(ran, consulted, _)| !consulted.between(*ran, version).is_empty());
        let (_, _, outcome) = last.get_or_insert_with(|| {
            let run = Run::of(cache, evidence, resource, version, false);
            (version, run.consulted, release_outcome(&run))
        });
        releases.push(ReleaseOutcome {
            version: version.to_string(),
            source_only: version.is_source_only(),
            ..outcome.clone()
        });
    }
    Sweep { address: resource.address.clone(), summary: summary(&releases), releases }
}

/// Where each resource's runs on two releases first differ. A release may be given as a constraint.
pub fn compare_releases(
    cache: &Cache,
    scenario: &Scenario,
    one: &str,
    other: &str,
) -> Result<Vec<FirstDifference>, Box<InputProblem>> {
    let versions = [release_for(one)?, release_for(other)?];
    let evidence = Evidence::gather(cache, scenario, true);
    let compare = |resource: &Resource| {
        let runs = versions.map(|version| Run::of(cache, &evidence, resource, version, true));
        let steps = first_different_steps(&runs);
        let changes = runs[0].consulted.union(runs[1].consulted).between(versions[0], versions[1]);
        FirstDifference {
            address: resource.address.clone(),
            versions: versions.map(|version| version.to_string()),
            outcomes: runs.each_ref().map(Run::outcome),
            headlines: runs.each_ref().map(|run| headline(run, None)),
            step: steps.and_then(|[one, other]| one.or(other)),
            events: [0, 1].map(|side| runs[side].events.get(steps?[side]?).cloned()),
            changes: changes.iter().map(|change| format!("{}: {}", change.since(), change.sentence())).collect(),
        }
    };
    Ok(evidence.resources.iter().map(compare).collect())
}

fn release_outcome(run: &Run) -> ReleaseOutcome {
    let first_error = || run.printed.diagnostics.iter().find(|it| it.is_error()).map(|it| it.summary.clone());
    ReleaseOutcome {
        version: String::new(),
        outcome: run.outcome(),
        panics: run.printed.panic.is_some(),
        next_plan: run.next.as_ref().map(|next| next.verdict),
        message: run.printed.panic.clone().or_else(first_error),
        source_only: false,
    }
}

/// The step of each run where they first differ. A run that has ended by then has none.
fn first_different_steps(runs: &[Run; 2]) -> Option<[Option<usize>; 2]> {
    // Routine steps come and go with the type, and say nothing about why the runs differ.
    let [mut one, mut other] =
        runs.each_ref().map(|run| run.events.iter().enumerate().filter(|(_, it)| it.effect > Effect::Kept));
    let decision =
        |step: Option<(usize, &Event)>| step.map(|(_, it)| (it.stage, it.applied, it.path.clone(), it.effect));
    let mut pairs =
        std::iter::from_fn(|| Some([one.next(), other.next()]).filter(|pair| pair.iter().any(Option::is_some)));
    let Some(pair) = pairs.find(|[one, other]| decision(*one) != decision(*other)) else {
        // Runs that decide alike at every step can still word their failure differently.
        let is_reworded = !runs[0].printed.same_words(&runs[1].printed);
        return Some(runs.each_ref().map(Run::failure_step)).filter(|steps| is_reworded && steps[0].is_some());
    };
    // The earlier of the two is the difference. The other run may have passed that place without remark.
    let (_, first) = pair.iter().flatten().min_by_key(|(step, event)| (event.stage, *step))?;
    let is_there = |event: &Event| event.stage == first.stage && event.path == first.path;
    Some([0, 1].map(|side| match pair[side] {
        Some((step, event)) if is_there(event) => Some(step),
        next => runs[side].events.iter().position(is_there).or(next.map(|(step, _)| step)),
    }))
}

/// Such as "panics up to 2.18.1; an error from 2.19.0; never succeeds".
fn summary(releases: &[ReleaseOutcome]) -> String {
    let errs = |outcome| releases.iter().any(|release| release.outcome == outcome && !release.panics);
    let has_both_errors = errs(Outcome::PlanFailed) && errs(Outcome::ApplyFailed);
    let label = |release: &ReleaseOutcome| match (release.outcome, release.next_plan) {
        _ if release.panics => "panics",
        (Outcome::PlanFailed, _) if has_both_errors => "a plan error",
        (Outcome::ApplyFailed, _) if has_both_errors => "an apply error",
        (Outcome::PlanFailed | Outcome::ApplyFailed, _) => "an error",
        (Outcome::Undetermined, _) => "undetermined",
        (Outcome::Applied, Some(NextPlan::Changes)) => "a perpetual diff",
        (Outcome::Applied, Some(NextPlan::Failed)) => "the next plan fails",
        (Outcome::Applied, _) => "succeeds",
    };
    let eras: Vec<&[ReleaseOutcome]> = releases.chunk_by(|one, other| label(one) == label(other)).collect();
    let phrase = |(position, era): (usize, &&[ReleaseOutcome])| {
        let (first, last) = (&era[0].version, &era[era.len() - 1].version);
        let range = match (position == 0, position + 1 == eras.len()) {
            (true, true) => "on every release".to_owned(),
            (true, false) => format!("up to {last}"),
            (false, true) => format!("from {first}"),
            _ if first == last => format!("on {first}"),
            _ => format!("from {first} to {last}"),
        };
        format!("{} {range}", label(&era[0]))
    };
    let never = eras.len() > 1 && releases.iter().all(|release| release.outcome.is_failure());
    eras.iter().enumerate().map(phrase).chain(never.then(|| "never succeeds".to_owned())).collect::<Vec<_>>().join("; ")
}
