//! The suppositions that are tried for the error of a typed resource.

use morphscope_report::{Provenance, Role};
use morphscope_terraform_output::ParsedMessage;

use super::sketch::sketch;
use super::{Inference, MAX_ASSUMPTION_TRIALS, Trial, assume};
use crate::matching::is_about_manifest;

/// Errors of typed resources that are looked at for a sketch.
const MAX_SKETCHES: usize = 8;

impl Inference<'_> {
    /// A plan shows what was unknown, so with one there is nothing to sketch.
    pub(super) fn with_sketch(&self, trial: Trial) -> Trial {
        let scenario = &trial.assembly.scenario;
        let open =
            self.errors.iter().zip(&trial.matches).filter(|(error, it)| !it.is_explained && !is_about_manifest(error));
        let mut open = open.filter(|_| scenario.sources(Role::Plan).next().is_none()).take(MAX_SKETCHES);
        let Some(pieces) = open.find_map(|(error, _)| sketch(self.cache, scenario, error)) else { return trial };
        let mut assembly = trial.assembly.clone();
        pieces.into_iter().for_each(|piece| assembly.add(piece));
        trial.or_better(self.run(assembly))
    }

    /// An error that quotes the later value tells what a data source gave.
    pub(super) fn with_read_values(&self, trial: Trial) -> Trial {
        let now = self.unmatched(&trial).find_map(|(error, resource)| match &error.parsed {
            ParsedMessage::Changed { now: Some(now), .. } if resource.typed_run().is_some() => Some(now.to_string()),
            _ => None,
        });
        let reads = trial
            .analysis
            .assumptions
            .iter()
            .filter(|it| it.provenance == Provenance::Assumed && it.reference.contains("data."));
        let runs = reads.take(MAX_ASSUMPTION_TRIALS).filter_map(|read| {
            let mut assembly = trial.assembly.clone();
            assume(&mut assembly, &read.reference, now.clone()?);
            Some(self.run(assembly))
        });
        runs.fold(trial.clone(), Trial::or_better)
    }
}
