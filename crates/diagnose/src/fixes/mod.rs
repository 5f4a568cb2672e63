//! From remedies to verified edits of the user's own text.
//!
//! The [`search`] takes a remedy for every cause, has it [written](writer) into the text, and replays the result on
//! the [`runner`]. It goes on with the causes that show next, and takes back a remedy that does not help or does
//! [`harm`]. What it ends with is a fix, and [`proof`] decides whether the replay is evidence enough to promise it.

mod harm;
mod observed;
mod proof;
mod runner;
mod search;
mod site;
mod writer;

use std::collections::{BTreeMap, BTreeSet};

use morphscope_replay::{Cache, Evidence};
use morphscope_report::{Fix, Scenario, build};
use morphscope_trace::words::{capital, count};

use crate::analysis::Diagnosis;
use crate::finding::{Finding, Weight};
use runner::Runner;
use search::{Candidate, Search};

/// A fix holds whole files, so only so many resources carry a copy. The others point to the first.
const MOST_COPIES: usize = 10;
/// So many remedies are named in a fix's title.
const MOST_TITLES: usize = 3;

/// Gives the findings their fixes. It returns the parts of the cluster's facts that a replay lacked.
pub fn add_fixes(
    cache: &Cache,
    scenario: &Scenario,
    evidence: &Evidence,
    places: &[Vec<Finding>],
    diagnoses: &mut [Diagnosis],
) -> Vec<String> {
    let has_remedies = |finding: &&Finding| !finding.remedies.is_empty();
    let fixable = || places.iter().flatten().filter(has_remedies);
    if fixable().next().is_none() {
        return Vec::new();
    }
    let runner = Runner::new(cache, scenario, evidence, places);
    let mut search = Search::new(&runner);
    if fixable().any(Finding::is_trouble) {
        let fixes = search.fix_troubles();
        attach(&runner, &fixes, diagnoses, |findings| findings.first_mut());
    }
    let silent = fixable().filter(|place| place.weight >= Weight::Silent).map(|place| (place.cause.id, place.cause));
    for cause in BTreeMap::from_iter(silent).into_values() {
        let fixes = Vec::from_iter(search.fix_silent(cause));
        attach(&runner, &fixes, diagnoses, |findings| findings.iter_mut().rfind(|finding| finding.cause == cause));
    }
    for (diagnosis, findings) in diagnoses.iter_mut().zip(places) {
        advise(&search, diagnosis, findings);
    }
    runner.needs()
}

/// Puts fixes on one finding of each resource that they fix, the verified first.
fn attach(
    runner: &Runner<'_>,
    fixes: &[Candidate],
    diagnoses: &mut [Diagnosis],
    choose: impl Fn(&mut [Finding]) -> Option<&mut Finding>,
) {
    for candidate in fixes {
        let whole = proof::fix(runner, candidate);
        let mut first_address = None;
        let diagnoses = diagnoses.iter_mut().filter(|diagnosis| candidate.remedies.contains_key(&diagnosis.address));
        let findings = diagnoses.filter_map(|diagnosis| Some((&diagnosis.address, choose(&mut diagnosis.findings)?)));
        for (position, (address, finding)) in findings.enumerate() {
            let first = first_address.get_or_insert_with(|| morphscope_trace::words::code(address));
            if position < MOST_COPIES {
                finding.fixes.push(build!(Fix { title: title(candidate, address), ..whole.clone() }));
                finding.fixes.sort_by_key(|fix| !fix.verified);
            } else {
                let advice = format!("The fix for {first} also covers this resource.");
                finding.advice.retain(|known| *known != advice);
                finding.advice.insert(0, advice);
            }
        }
    }
}

fn title(candidate: &Candidate, address: &str) -> String {
    let mut seen = BTreeSet::new();
    let own = candidate.remedies.get(address).into_iter().flatten();
    let mut titles: Vec<String> =
        own.map(|step| step.remedy.title.clone()).filter(|it| seen.insert(it.clone())).collect();
    if titles.len() > MOST_TITLES + 1 {
        let more = format!("make {}", count(titles.len() - MOST_TITLES, "more edit"));
        titles.splice(MOST_TITLES.., [more]);
    }
    let others = candidate.remedies.len() - 1;
    titles.extend((others > 0).then(|| format!("fix {} with it", count(others, "other resource"))));
    capital(&titles.join("; "))
}

/// Where there is no fix, names a remedy that no replay has refuted, as it could not be written or tried.
fn advise(search: &Search<'_>, diagnosis: &mut Diagnosis, findings: &[Finding]) {
    if search.has_fixed(&diagnosis.address) {
        return;
    }
    for finding in diagnosis.findings.iter_mut().filter(|finding| finding.fixes.is_empty()) {
        let remedies = findings
            .iter()
            .find(|place| place.cause == finding.cause)
            .into_iter()
            .flat_map(|finding| &finding.remedies);
        let remedies: Vec<_> = remedies.collect();
        if let Some(remedy) =
            remedies.first().filter(|_| !remedies.iter().any(|it| search.has_refuted(&diagnosis.address, it)))
        {
            let caveat = remedy.caveat.as_ref().map(|caveat| format!(" {caveat}")).unwrap_or_default();
            finding.advice.insert(0, format!("Not tried, but it may help: {}.{caveat}", remedy.title));
        }
    }
}
