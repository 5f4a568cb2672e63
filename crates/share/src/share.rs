//! A scenario without what cannot change its report, and without its secrets.

use std::collections::BTreeSet;

use morphscope_diagnose::{Analysis, Diagnosis, analyse};
use morphscope_replay::Cache;
use morphscope_report::redaction::{redact, redactor};
use morphscope_report::{Options, Role, Scenario, build};
use morphscope_secrets::{Keep, Secret};
use morphscope_triage::{PasteCache, judge};
use serde::{Deserialize, Serialize};

use crate::trim::trim;
use crate::verdict::Verdict;

/// Telling whether a secret decides the verdict takes one analysis.
const MOST_SECRETS_WEIGHED: usize = 64;

/// A scenario to pass on, and an account of what it holds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// Trimmed, and with placeholders for its secrets.
    pub scenario: Scenario,
    /// Every input that was not blank, in order.
    pub contents: Vec<SharedInput>,
    /// The secrets that occur in what was kept.
    pub secrets: Vec<Secret>,
    /// Whether it gives the verdict of the original. Only a placeholder can change that; see [`Secret::decides`].
    pub same_verdict: bool,
}

/// What became of one input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SharedInput {
    /// What it is.
    pub role: Role,
    /// Its file name.
    pub name: String,
    /// Zero for an input that was left out, as nothing in it is needed.
    pub bytes: usize,
    /// Its size before it was trimmed.
    pub original_bytes: usize,
    /// What cannot change the report was dropped from it.
    pub trimmed: bool,
}

/// Drops what cannot change the report, replaces secrets, and checks the verdict.
pub fn share(cache: &Cache, pastes: &PasteCache, scenario: &Scenario, keep: &Keep) -> Share {
    let trimmed = trim(cache, pastes, scenario);
    // A Secret that was not chosen is still in the configuration's text, so every resource is evaluated.
    let whole = analyse(cache, &build!(Scenario { resource: None, ..scenario.clone() }), Options::verdict_only());
    let redactor = redactor(scenario, whole.resources.iter().filter_map(Diagnosis::arguments).collect());
    let (mut shared, mut secrets) = redact(&redactor, &trimmed, keep);

    let original = (shared != trimmed).then(|| judge(cache, pastes, &trimmed, Options::verdict_only()));
    let holds = |keep: &Keep| {
        original.as_ref().is_none_or(|original| {
            let replayed = judge(cache, pastes, &redact(&redactor, &trimmed, keep).0, Options::verdict_only());
            verdicts(original, |text| redactor.redact_text(text, keep)) == verdicts(&replayed, str::to_owned)
        })
    };
    let same_verdict = holds(keep);
    if !same_verdict {
        let all: BTreeSet<String> = secrets.iter().map(|secret| secret.placeholder.clone()).collect();
        for secret in secrets.iter_mut().filter(|secret| !secret.kept).take(MOST_SECRETS_WEIGHED) {
            let others = all.iter().filter(|other| **other != secret.placeholder).cloned().collect();
            secret.decides = !holds(&Keep::Only(others));
        }
    }

    let stages = scenario.inputs.iter().zip(&trimmed.inputs).zip(&shared.inputs);
    let contents =
        stages.filter(|((given, _), _)| !given.text.trim().is_empty()).map(|((given, cut), last)| SharedInput {
            role: last.role,
            name: if last.name.is_empty() { &given.name } else { &last.name }.clone(),
            bytes: last.text.len(),
            original_bytes: given.text.len(),
            trimmed: cut.text != given.text,
        });
    let contents = contents.collect();
    // An empty file that the configuration reads is not the same as a missing one.
    let mut given = scenario.inputs.iter();
    shared.inputs.retain(|input| {
        let was_empty = given.next().is_some_and(|given| given.text.trim().is_empty());
        !input.text.trim().is_empty() || was_empty && matches!(input.role, Role::Config | Role::Before)
    });
    Share { scenario: shared, contents, secrets, same_verdict }
}

fn verdicts(analysis: &Analysis, reword: impl Fn(&str) -> String) -> (usize, Vec<Verdict>) {
    (analysis.problems.len(), analysis.resources.iter().map(|run| Verdict::reworded(run, &reword)).collect())
}
