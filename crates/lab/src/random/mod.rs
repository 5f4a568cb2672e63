//! Generates custom resources with their schemas, runs each on the real programs and in Morphscope, and cuts each
//! disagreement down to a case for `tests/`.

mod expr;
mod generate;
mod trial;

use std::collections::{BTreeMap, VecDeque};
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

pub use self::trial::Trial;
use crate::Program;
use crate::agreement::{self, Disagreement};
use crate::api::text;
use crate::record::{self, Lab};

/// Real runs that minimising one disagreement may take.
pub const DEFAULT_EFFORT: usize = 40;

/// The server holds back a create for two seconds if its CRD is less than five seconds old.
const INSTALLED_AHEAD: usize = 4;

pub struct Run<'a> {
    pub program: &'a Program,
    pub kubernetes: &'a str,
    pub count: usize,
    /// Trials take this seed and those after it.
    pub seed: u64,
    /// Where not empty, trials take these releases in turn.
    pub providers: &'a [String],
    pub effort: usize,
    /// Where disagreements become cases.
    pub folder: &'a Path,
}

/// A trial on which Morphscope and the real programs differ.
struct Finding {
    trial: Trial,
    recording: Value,
    disagreement: Disagreement,
}

/// Returns the number of disagreements.
pub fn run(run: &Run) -> Result<usize> {
    let mut lab = Lab::start(run.program, run.kubernetes)?;
    lab.cluster.serve_custom_resources_only()?;
    let (mut compared, mut disagreements, mut streak) = (0, 0, 0);
    let mut outcomes: BTreeMap<String, usize> = BTreeMap::new();
    let (mut seeds, mut ready) = (run.seed.., VecDeque::new());
    while compared < run.count {
        for seed in seeds.by_ref().take(INSTALLED_AHEAD - ready.len()) {
            let trial = Trial::generate(seed);
            ready.push_back((lab.cluster.server.add_crd(&trial.crd()).with_context(|| format!("seed {seed}"))?, trial));
        }
        let Some((crd, mut trial)) = ready.pop_front() else { break };
        if let Some(release) = run.providers.iter().cycle().nth(compared) {
            trial.release = release.clone();
        }
        let (seed, case) = (trial.seed, trial.case());
        let recording = lab.record(&case, &trial.release, 1).with_context(|| format!("seed {seed}"))?;
        lab.cluster.server.remove(&crd)?;
        let Some(recording) = recording else {
            println!("{seed} {}: passed over, since its earlier configuration does not apply", trial.release);
            continue;
        };
        compared += 1;
        let outcome = if recording["panic"].is_null() { text(&recording["outcome"]) } else { "panicked" };
        let label = format!("{} {outcome}", if case.before.is_some() { "update" } else { "create" });
        *outcomes.entry(label.clone()).or_default() += 1;
        let Some(disagreement) = agreement::check(&case, &recording) else {
            streak += 1;
            println!("{seed} {}: {label}, agreed ({streak} in a row)", trial.release);
            continue;
        };
        (disagreements, streak) = (disagreements + 1, 0);
        let finding =
            minimise(Finding { trial, recording, disagreement }, run.effort, |trial| try_out(&mut lab, trial))?;
        let folder = run.folder.join(format!("random-{seed}"));
        finding.trial.case().save(&folder)?;
        record::save(&folder, &finding.recording)?;
        println!(
            "{seed} {}: DISAGREED in {}\n    saved in {}",
            finding.trial.release,
            finding.disagreement,
            folder.display()
        );
    }
    println!("\n{} of {compared} agreed, the last {streak} in a row.", compared - disagreements);
    outcomes.iter().for_each(|(outcome, count)| println!("{count:5} {outcome}"));
    Ok(disagreements)
}

/// Runs a trial by itself, and gives its disagreement if it has one.
fn try_out(lab: &mut Lab, trial: Trial) -> Result<Option<Finding>> {
    let case = trial.case();
    let recording = lab.with_crds(&case, |lab| lab.record(&case, &trial.release, 1))?;
    Ok(recording.and_then(|recording| {
        let disagreement = agreement::check(&case, &recording)?;
        Some(Finding { trial, recording, disagreement })
    }))
}

/// Takes every step that keeps the same disagreement: whole fields first, then single values.
fn minimise(
    mut finding: Finding,
    mut effort: usize,
    mut try_out: impl FnMut(Trial) -> Result<Option<Finding>>,
) -> Result<Finding> {
    for steps in [Trial::narrower, Trial::simpler, Trial::narrower] {
        // A step that succeeds leaves the list, so that the next one moves into its position.
        let mut position = 0;
        while let Some(trial) = steps(&finding.trial).into_iter().nth(position).filter(|_| effort > 0) {
            effort -= 1;
            match try_out(trial)?.filter(|found| found.disagreement.topic == finding.disagreement.topic) {
                Some(smaller) => finding = smaller,
                None => position += 1,
            }
        }
    }
    Ok(finding)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn minimising_keeps_the_disagreement_and_stops_at_the_effort() {
        let is_update = |trial: &Trial| trial.case().before.is_some();
        let finding = |trial: Trial| {
            let topic = if is_update(&trial) { "updates" } else { "something else" };
            let disagreement = Disagreement { topic: topic.into(), ours: String::new(), real: String::new() };
            Finding { trial, recording: Value::Null, disagreement }
        };
        let large = (0..).map(Trial::generate).find(|trial| is_update(trial) && trial.narrower().len() > 3).unwrap();

        let least = minimise(finding(large.clone()), 1000, |trial| Ok(Some(finding(trial)))).unwrap().trial;
        assert!(is_update(&least) && least.narrower().is_empty());

        let mut runs = 0;
        let agreeing = |_| {
            runs += 1;
            Ok(None)
        };
        assert_eq!(minimise(finding(large.clone()), 2, agreeing).unwrap().trial, large);
        assert_eq!(runs, 2);
    }
}
