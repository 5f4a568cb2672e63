//! Asking the causes. They are asked in the order of their list, and the first that knows a symptom names it.

mod errors;
mod symptom;

use std::collections::{HashMap, HashSet};

use morphscope_replay::{Breach, Ending};
use morphscope_terraform::check::Check;
use morphscope_terraform_output::read_back;
use morphscope_trace::words::{code, list};

use crate::case::Case;
use crate::case::leaf::Leaf;
use crate::catalogue_copy;
use crate::causes::REGISTRY;
use crate::finding::{Finding, Weight};
use crate::made_up::{add_condition, has_made_up_values};
use crate::operators::name_in_run;
use crate::recogniser::Recogniser::{self, *};
use crate::reported::{Reported, ShownUpdate};
use crate::typed::{PlannedChange, TypedCase};
pub use errors::in_errors;
pub use symptom::Symptom;

fn recognisers() -> impl Iterator<Item = Recogniser> {
    REGISTRY.iter().flat_map(|(_, recognisers)| recognisers.iter().copied())
}

/// The answer of the first recogniser that has one.
fn first<T>(ask: impl Fn(Recogniser) -> Option<T>) -> Option<T> {
    recognisers().find_map(ask)
}

/// Every cause in a traced run at each of its places, the most important first.
pub(crate) fn in_run(case: &Case<'_>) -> Vec<Finding> {
    let mut findings = in_ending(case, &case.run.ending);
    if let Some(next) = &case.run.next {
        let ask = |leaf: Leaf<'_>| first(|it| if let InNextPlan(find) = it { find(case, &leaf) } else { None });
        let changes = next.objects.iter().flat_map(Leaf::between).filter_map(ask);
        let later = in_ending(case, &next.ending).into_iter().chain(changes);
        findings.extend(later.map(|finding| finding.weighing(Weight::Unsettling)));
    }
    findings.extend(recognisers().flat_map(|recogniser| match recogniser {
        InRun(find) => find(case),
        InOtherRuns(find) => find(case, in_run),
        _ => Vec::new(),
    }));
    let mut seen = HashSet::new();
    findings.retain(|finding| seen.insert((finding.cause, finding.path.loose())));
    if has_made_up_values(case.resource) {
        findings.iter_mut().for_each(|finding| add_condition(case, finding));
    }
    if catalogue_copy::copy_used(case).is_some() {
        findings.iter_mut().for_each(|finding| catalogue_copy::add_condition(case, finding));
    }
    findings.sort_by_key(|finding| (finding.weight, finding.condition.is_some()));
    findings
}

fn in_ending(case: &Case<'_>, ending: &Ending) -> Vec<Finding> {
    let ask = |recogniser| match (recogniser, ending) {
        (InFailure(find), Ending::Provider(failure)) => find(case, failure),
        (InEnding(find), _) => find(case, ending).map(|finding| vec![finding]),
        _ => None,
    };
    let findings = match ending {
        Ending::Succeeded | Ending::Undecided(_) => return Vec::new(),
        Ending::Inconsistent(breach) => in_breach(case, breach),
        _ => Vec::new(),
    };
    if findings.is_empty() { first(ask).unwrap_or_default() } else { findings }
}

fn in_breach(case: &Case<'_>, breach: &Breach) -> Vec<Finding> {
    let mut leaves = Leaf::all(case, breach);
    // Terraform prints only a change of type when there is one, so that is what the reporter asks about.
    leaves.sort_by_key(|leaf| !leaf.changes_type);
    let ask = |leaf| {
        first(|recogniser| match (recogniser, breach.check) {
            (InResult(find), Check::Apply)
            | (InFinalPlan(find), Check::FinalPlan)
            | (InInvalidPlan(find), Check::ValidPlan) => find(case, leaf),
            _ => None,
        })
    };
    leaves.iter().filter_map(|leaf| Some(name_in_run(case, leaf.change, ask(leaf)?))).collect()
}

/// The causes in the replay of a typed resource.
pub(crate) fn in_typed_run(case: &TypedCase<'_>) -> Vec<Finding> {
    match first(|it| if let InTypedRun(find) = it { find(case) } else { None }) {
        Some(finding) => vec![with_advice(finding)],
        None => in_errors(&Reported::new(&read_back(&case.run.printed().diagnostics), case.at.context)),
    }
}

/// What one plan shows to be at risk before it is applied.
pub(crate) fn in_plan(change: &PlannedChange<'_>) -> Vec<Finding> {
    let ask = |recogniser| if let InPlan(find) = recogniser { find(change) } else { Vec::new() };
    merged(recognisers().flat_map(ask).collect())
}

/// The cause of an update or a replacement that a report complains of.
pub fn in_shown_plan(change: &morphscope_terraform_output::ShownChange, reported: &Reported<'_>) -> Vec<Finding> {
    let update = ShownUpdate::new(change, reported);
    let found = first(|it| if let InShownPlan(find) = it { find(&update) } else { None });
    let mut findings = Vec::from_iter(found.map(with_advice));
    crate::known_issues::add_to_plan(&update, &mut findings);
    findings
}

fn with_advice(mut finding: Finding) -> Finding {
    if finding.advice.is_empty() {
        finding.advice.push(finding.cause.what_to_do.to_owned());
    }
    finding
}

/// Places that have one cause and one fix make one finding, which is about the first of them.
fn merged(findings: Vec<Finding>) -> Vec<Finding> {
    let mut groups: Vec<(Finding, Vec<String>)> = Vec::new();
    let mut places = HashMap::new();
    for finding in findings {
        let remedy = (finding.cause, finding.advice.clone(), finding.fixes.first().map(|fix| fix.title.clone()));
        let place = *places.entry(remedy).or_insert(groups.len());
        match groups.get_mut(place) {
            Some((_, others)) => others.push(code(finding.path)),
            None => groups.push((finding, Vec::new())),
        }
    }
    let join = |(mut first, others): (Finding, Vec<String>)| {
        first.evidence.extend((!others.is_empty()).then(|| format!("The same holds for {}.", list(others))));
        first
    };
    groups.into_iter().map(join).collect()
}
