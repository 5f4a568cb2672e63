//! One scenario across the provider's releases.

use morphscope_provider::release::{Changes, Version};
use morphscope_trace::Event;

use crate::evidence::{Evidence, Resource};
use crate::run::Run;
use crate::{Analyzer, InputProblem, NextPlan, Outcome, Parting, Release, ReleaseOutcome, Scenario, Sweep};

/// Every release of the provider that has `kubernetes_manifest`, oldest first.
pub fn releases() -> Vec<Release> {
    Version::all()
        .map(|version| Release { version: version.to_string(), source_only: version.is_source_only() })
        .collect()
}

impl Analyzer {
    /// The outcome of each resource on every release.
    pub fn sweep(&self, scenario: &Scenario) -> Vec<Sweep> {
        let evidence = Evidence::gather(self, scenario, false);
        evidence.resources.iter().map(|resource| self.sweep_resource(&evidence, resource)).collect()
    }

    pub(crate) fn sweep_resource(&self, evidence: &Evidence, resource: &Resource) -> Sweep {
        let mut releases: Vec<ReleaseOutcome> = Vec::new();
        let mut last: Option<(Version, Changes, ReleaseOutcome)> = None;
        for version in Version::all() {
            // A run holds until a release changes something that it asked about.
            last.take_if(|(ran, consulted, _)| !consulted.between(*ran, version).is_empty());
            let (_, _, outcome) = last.get_or_insert_with(|| {
                let run = Run::of(self, evidence, resource, version, false);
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

    /// Where each resource's runs on two releases part. A release may be given as a constraint.
    pub fn compare_releases(
        &self,
        scenario: &Scenario,
        one: &str,
        other: &str,
    ) -> Result<Vec<Parting>, Box<InputProblem>> {
        let versions = [crate::evidence::release_for(one)?, crate::evidence::release_for(other)?];
        let evidence = Evidence::gather(self, scenario, true);
        let parting = |resource: &Resource| {
            let runs = versions.map(|version| Run::of(self, &evidence, resource, version, true));
            let step = first_difference(&runs);
            let changes = runs[0].consulted.union(runs[1].consulted).between(versions[0], versions[1]);
            Parting {
                address: resource.address.clone(),
                versions: versions.map(|version| version.to_string()),
                outcomes: runs.each_ref().map(Run::outcome),
                headlines: runs.each_ref().map(|run| run.headline(None)),
                step,
                events: runs.each_ref().map(|run| run.events.get(step?).cloned()),
                changes: changes.iter().map(|change| format!("{}: {}", change.since(), change.sentence())).collect(),
            }
        };
        Ok(evidence.resources.iter().map(parting).collect())
    }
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

/// Runs that decide alike at every step can still word their failure differently.
fn first_difference([one, other]: &[Run; 2]) -> Option<usize> {
    let decision = |event: &Event| (event.stage, event.rule, event.path.clone(), event.effect);
    let steps = 0..one.events.len().max(other.events.len());
    let parting =
        steps.into_iter().find(|&step| one.events.get(step).map(decision) != other.events.get(step).map(decision));
    parting.or_else(|| one.failure_step().filter(|_| !one.printed.same_words(&other.printed)))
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
