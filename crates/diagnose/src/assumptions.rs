//! Whether a verdict depends on an assumption, found by trying the other choices.

use std::collections::HashMap;

use morphscope_replay::{Cache, Evidence, Run};
use morphscope_report::{Assumption, AssumptionOutcome, Outcome, Provenance, Scenario, build};
use morphscope_trace::words::{code, list};

use crate::analysis::Diagnosis;
use crate::summary::headline;

/// Each try replays the whole scenario, so there are only so many.
const MAX_TRIES: usize = 60;

/// Lists the assumptions, and tells each resource which of them its verdict depends on.
pub fn weigh_assumptions(
    cache: &Cache,
    scenario: &Scenario,
    evidence: &Evidence,
    runs: &[Run],
    resources: &mut [Diagnosis],
    tries_others: bool,
) -> Vec<Assumption> {
    let verdicts: HashMap<String, Outcome> =
        resources.iter().zip(runs).map(|(it, run)| (it.address.clone(), run.outcome())).collect();
    let (mut tries, mut untried) = (0, Vec::new());
    let mut assumptions = Vec::new();
    for assumed in &evidence.assumptions {
        let mut otherwise = Vec::new();
        tries += assumed.alternatives.len();
        if tries_others && tries > MAX_TRIES {
            untried.push(code(&assumed.reference));
        } else if tries_others {
            for value in assumed.alternatives.iter().filter(|value| **value != assumed.value) {
                otherwise.extend(try_assuming(cache, scenario, &assumed.reference, value, &verdicts));
            }
        }
        assumptions.push(build!(Assumption {
            reference: assumed.reference.clone(),
            span: Some(assumed.span),
            value: assumed.value.clone(),
            default: assumed.default.clone(),
            provenance: if assumed.chosen { Provenance::Observed } else { Provenance::Assumed },
            otherwise,
        }));
    }
    for resource in resources {
        let decides =
            |assumption: &&Assumption| assumption.otherwise.iter().any(|other| other.address == resource.address);
        let deciding: Vec<String> =
            assumptions.iter().filter(decides).map(|assumption| code(&assumption.reference)).collect();
        if !deciding.is_empty() {
            resource.notices.insert(0, format!("The verdict depends on what is assumed for {}.", list(deciding)));
        }
        if !untried.is_empty() {
            resource.notices.push(format!("No other choices were tried for {}.", list(untried.iter().cloned())));
        }
    }
    assumptions
}

fn try_assuming(
    cache: &Cache,
    scenario: &Scenario,
    reference: &str,
    value: &str,
    verdicts: &HashMap<String, Outcome>,
) -> Vec<AssumptionOutcome> {
    let mut scenario = scenario.clone();
    scenario.assumptions.insert(reference.to_owned(), value.to_owned());
    let evidence = Evidence::gather(cache, &scenario, false);
    let outcomes = evidence.resources.iter().filter_map(|resource| {
        let verdict = *verdicts.get(&resource.address)?;
        let run = Run::of(cache, &evidence, resource, evidence.version, false);
        let (address, outcome) = (resource.address.clone(), run.outcome());
        (outcome != verdict).then(|| {
            build!(AssumptionOutcome { value: value.to_owned(), address, outcome, headline: headline(&run, None) })
        })
    });
    outcomes.collect()
}
