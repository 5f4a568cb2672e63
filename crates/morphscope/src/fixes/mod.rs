//! From remedies to verified edits of the user's own text.
//!
//! The [`search`] takes a remedy for every cause, has it [written](writer) into the text, and replays the result on
//! the [`bench`]. It goes on with the causes that show next, and takes back a remedy that does not help or does
//! [`harm`]. What it ends with is a fix, and [`proof`] decides whether the replay is evidence enough to promise it.

mod bench;
mod harm;
mod observed;
mod proof;
mod search;
mod site;
mod unified;
mod writer;

use std::collections::{BTreeMap, BTreeSet};

use bench::Bench;
use morphscope_trace::words::{capital, count};
use search::{Mended, Search};
pub(crate) use unified::unified_diff;

use crate::causes::{Cause, Weight};
use crate::evidence::Evidence;
use crate::{Analyzer, Finding, Fix, ResourceReport, Role, Scenario};

/// A fix holds whole files, so only so many resources carry a copy. The others point to the first.
const MOST_COPIES: usize = 10;
/// So many remedies are named in a fix's title.
const MOST_TITLES: usize = 3;

impl Scenario {
    /// The scenario with a fix's files in place of its own.
    #[must_use]
    pub fn with_fix(self, fix: &Fix) -> Scenario {
        self.with_texts(&fix.files)
    }

    fn with_texts(mut self, texts: &BTreeMap<String, String>) -> Scenario {
        for input in self.inputs.iter_mut().filter(|input| input.role == Role::Config) {
            if let Some(text) = texts.get(&input.name) {
                input.text = text.as_str().into();
            }
        }
        self
    }
}

impl Analyzer {
    /// Gives the findings their fixes. It returns the parts of the cluster's facts that a replay lacked.
    pub(crate) fn add_fixes(
        &self,
        scenario: &Scenario,
        evidence: &Evidence,
        diagnoses: &[Vec<Cause>],
        reports: &mut [ResourceReport],
    ) -> Vec<String> {
        let has_remedies = |cause: &&Cause| !cause.remedies.is_empty();
        let mendable = || diagnoses.iter().flatten().filter(has_remedies);
        if mendable().next().is_none() {
            return Vec::new();
        }
        let bench = Bench::new(self, scenario, evidence, diagnoses);
        let mut search = Search::new(&bench);
        if mendable().any(Cause::is_trouble) {
            let fixes = search.mend_troubles();
            attach(&bench, &fixes, reports, |findings| findings.first_mut());
        }
        let silent: BTreeSet<&str> =
            mendable().filter(|cause| cause.weight == Weight::Silent).map(|cause| cause.id).collect();
        for id in silent {
            let fixes = Vec::from_iter(search.mend_silent(id));
            attach(&bench, &fixes, reports, |findings| findings.iter_mut().rfind(|finding| finding.cause == id));
        }
        for (report, causes) in reports.iter_mut().zip(diagnoses) {
            advise(&search, report, causes);
        }
        bench.needs()
    }
}

/// Puts fixes on one finding of each resource that they mend, the verified first.
fn attach(
    bench: &Bench<'_>,
    fixes: &[Mended],
    reports: &mut [ResourceReport],
    choose: impl Fn(&mut [Finding]) -> Option<&mut Finding>,
) {
    for mended in fixes {
        let whole = proof::fix(bench, mended);
        let mut first_address = None;
        let reports = reports.iter_mut().filter(|report| mended.remedies.contains_key(&report.address));
        let findings = reports.filter_map(|report| Some((&report.address, choose(&mut report.findings)?)));
        for (position, (address, finding)) in findings.enumerate() {
            let first = first_address.get_or_insert_with(|| morphscope_trace::words::code(address));
            if position < MOST_COPIES {
                finding.fixes.push(Fix { title: title(mended, address), ..whole.clone() });
                finding.fixes.sort_by_key(|fix| !fix.verified);
            } else {
                let advice = format!("The fix for {first} mends this resource too.");
                finding.advice.retain(|known| *known != advice);
                finding.advice.insert(0, advice);
            }
        }
    }
}

fn title(mended: &Mended, address: &str) -> String {
    let mut seen = BTreeSet::new();
    let own = mended.remedies.get(address).into_iter().flatten();
    let mut titles: Vec<String> =
        own.map(|step| step.remedy.title.clone()).filter(|it| seen.insert(it.clone())).collect();
    if titles.len() > MOST_TITLES + 1 {
        let more = format!("make {}", count(titles.len() - MOST_TITLES, "more edit"));
        titles.splice(MOST_TITLES.., [more]);
    }
    let others = mended.remedies.len() - 1;
    titles.extend((others > 0).then(|| format!("mend {} with it", count(others, "other resource"))));
    capital(&titles.join("; "))
}

/// Where there is no fix, names a remedy that no replay has refuted, as it could not be written or tried.
fn advise(search: &Search<'_>, report: &mut ResourceReport, causes: &[Cause]) {
    if search.has_mended(&report.address) {
        return;
    }
    for finding in report.findings.iter_mut().filter(|finding| finding.fixes.is_empty()) {
        let remedies =
            causes.iter().find(|cause| cause.id == finding.cause).into_iter().flat_map(|cause| &cause.remedies);
        let remedies: Vec<_> = remedies.collect();
        if let Some(remedy) =
            remedies.first().filter(|_| !remedies.iter().any(|it| search.has_refuted(&report.address, it)))
        {
            let caveat = remedy.caveat.as_ref().map(|caveat| format!(" {caveat}")).unwrap_or_default();
            finding.advice.insert(0, format!("Not tried, but it may help: {}.{caveat}", remedy.title));
        }
    }
}
