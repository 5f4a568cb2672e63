//! The releases that a finding affects, from a sweep of its resource.

use morphscope_provider::release::{Change, Version};

use super::Cause;
use crate::evidence::Evidence;
use crate::{Analyzer, NextPlan, Owner, ResourceReport, Sweep};

/// A sweep costs several runs, and the hundredth failing resource of a plan tells nothing new.
const MOST_SWEEPS: usize = 20;

impl Analyzer {
    pub(crate) fn add_releases(&self, evidence: &Evidence, diagnoses: &[Vec<Cause>], reports: &mut [ResourceReport]) {
        let all = evidence.resources.iter().zip(diagnoses).zip(reports);
        let troubled = all.filter(|((_, causes), _)| causes.first().is_some_and(Cause::is_trouble));
        for ((resource, _), report) in troubled.take(MOST_SWEEPS) {
            let sweep = self.sweep_resource(evidence, resource);
            let Some(top) = report.findings.first_mut() else { continue };
            // An error of the configuration can pass on another release only by being ignored there.
            if top.owner != Owner::Configuration {
                top.advice.splice(..0, other_release(&sweep, evidence.version));
            }
            top.releases = Some(sweep.summary);
        }
    }
}

/// The releases to move to: the later ones if all from some release on succeed, and else the newest earlier one.
fn other_release(sweep: &Sweep, current: Version) -> Option<String> {
    let settles = |release: &crate::ReleaseOutcome| release.next_plan == Some(NextPlan::NoChanges);
    let releases: Vec<(Version, bool)> = Version::all().zip(sweep.releases.iter().map(settles)).collect();
    if let Some((first, _)) = releases.iter().rev().take_while(|(_, settles)| *settles).last() {
        return (*first > current).then(|| format!("From provider {first} on, this applies cleanly as it is."));
    }
    // Releases before tuples type too much in another way to be a step worth advising.
    let (newest, _) =
        releases.iter().rfind(|(version, settles)| *settles && *version >= Change::FreeFormTuples.since())?;
    Some(format!("Provider {newest} is the newest that applies this cleanly as it is."))
}
