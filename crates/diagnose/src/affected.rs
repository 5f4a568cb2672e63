//! The releases that a finding affects, from a sweep of its resource.

use morphscope_provider::release::{Change, Version};
use morphscope_replay::{Cache, Evidence};
use morphscope_report::{NextPlan, Owner};

use crate::analysis::Diagnosis;
use crate::sweep::{ReleaseOutcome, Sweep, sweep_resource};

/// A sweep costs several runs, and the hundredth failing resource of a plan tells nothing new.
const MOST_SWEEPS: usize = 20;

pub fn add_releases(cache: &Cache, evidence: &Evidence, diagnoses: &mut [Diagnosis]) {
    let tops = evidence
        .resources
        .iter()
        .zip(diagnoses)
        .filter_map(|(resource, it)| Some((resource, it.findings.first_mut()?)));
    for (resource, top) in tops.filter(|(_, top)| top.is_trouble()).take(MOST_SWEEPS) {
        let sweep = sweep_resource(cache, evidence, resource);
        // An error of the configuration can pass on another release only by being ignored there.
        if top.owner != Owner::Configuration {
            top.advice.splice(..0, other_release(&sweep, evidence.version));
        }
        top.releases = Some(sweep.summary);
    }
}

/// The releases to move to: the later ones if all from some release on succeed, and else the newest earlier one.
fn other_release(sweep: &Sweep, current: Version) -> Option<String> {
    let settles = |release: &ReleaseOutcome| release.next_plan == Some(NextPlan::NoChanges);
    let releases: Vec<(Version, bool)> = Version::all().zip(sweep.releases.iter().map(settles)).collect();
    if let Some((first, _)) = releases.iter().rev().take_while(|(_, settles)| *settles).last() {
        return (*first > current).then(|| format!("From provider {first} on, this applies cleanly as it is."));
    }
    // Releases before tuples type too much in another way to be a step worth advising.
    let (newest, _) =
        releases.iter().rfind(|(version, settles)| *settles && *version >= Change::FreeFormTuples.since())?;
    Some(format!("Provider {newest} is the newest that applies this cleanly as it is."))
}
