//! Asking the causes. They are asked in the order of their list, and the first that knows a symptom names it.

use crate::recogniser::OfPhrase;
use std::collections::{HashMap, HashSet};
use std::mem::{Discriminant, discriminant};

use morphscope_cty::{Path, Value};
use morphscope_replay::{Breach, Ending};
use morphscope_terraform::Address;
use morphscope_terraform_output::{ParsedMessage, PrintedError, TypeError, read_back};
use morphscope_trace::words::{clipped, code, list};

use crate::case::Case;
use crate::case::leaf::Leaf;
use crate::catalogue_copy;
use crate::cause::Cause;
use crate::causes::{self, REGISTRY};
use crate::finding::{Finding, Weight};
use crate::made_up::{add_condition, has_made_up_values};
use crate::manifest_error::ManifestError;
use crate::operators::{name_in_run, name_in_words};
use crate::recogniser::Recogniser::{self, *};
use crate::typed::{Context, PlannedChange, TypedCase, TypedError, TypedPlace};
use morphscope_terraform::check::Check;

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

/// How an error of the Kubernetes provider's own fails, whatever its types and its place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symptom {
    Type(Discriminant<TypeError>),
    /// A cause, by one of these phrases.
    AtPlan(&'static Cause, &'static [&'static str]),
    AtApply(&'static Cause, &'static [&'static str]),
}

impl Symptom {
    pub fn of(error: &PrintedError) -> Option<Symptom> {
        let of_types = error.type_error().map(|found| Symptom::Type(discriminant(&found)));
        of_types.or_else(|| by_phrase(error).map(|(symptom, _)| symptom))
    }

    pub fn is_kind_not_installed(self) -> bool {
        matches!(self, Symptom::AtPlan(cause, _) if *cause == causes::kind_not_installed::CAUSE)
    }

    pub fn is_conflict(self) -> bool {
        matches!(self, Symptom::AtApply(cause, _) if *cause == causes::field_manager_conflict::CAUSE)
    }

    pub fn is_computed_field_invalid(self) -> bool {
        matches!(self, Symptom::AtPlan(cause, _) if *cause == causes::computed_field_invalid::CAUSE)
    }
}

fn by_phrase(error: &PrintedError) -> Option<(Symptom, OfPhrase)> {
    let has =
        |phrase: &&str| error.check.is_none() && (error.summary.contains(phrase) || error.message.contains(phrase));
    REGISTRY.iter().find_map(|&(cause, recognisers)| {
        recognisers.iter().find_map(|recogniser| match *recogniser {
            InPlanError(phrases, find) if phrases.iter().any(has) => Some((Symptom::AtPlan(cause, phrases), find)),
            InApplyError(phrases, find) if phrases.iter().any(has) => Some((Symptom::AtApply(cause, phrases), find)),
            _ => None,
        })
    })
}

/// The causes of one manifest's errors, each once for each place. Nothing is replayed, so there is advice and no fix.
pub fn in_manifest_errors<'a>(
    errors: impl Iterator<Item = &'a PrintedError>,
    manifest: Option<&Value>,
) -> Vec<Finding> {
    let ask = |printed| {
        let error = ManifestError::new(printed, manifest);
        let in_words = first(|it| if let InWords(find) = it { find(&error) } else { None });
        let in_words = in_words.map(|finding| name_in_words(&error, manifest, finding));
        in_words.or_else(|| by_phrase(printed).map(|(_, find)| find(&error)))
    };
    let mut seen = HashSet::new();
    errors
        .filter_map(ask)
        .filter(|finding| seen.insert((finding.cause, finding.path.clone())))
        .map(with_advice)
        .collect()
}

/// The causes of one typed resource's errors.
pub fn in_typed_errors<'a>(errors: impl Iterator<Item = &'a PrintedError>, context: &Context<'_>) -> Vec<Finding> {
    let ask = |printed: &PrintedError| {
        let address = printed.address.as_deref().and_then(Address::parse);
        let at = TypedPlace { address, path: Path::parse(printed.path.as_deref().unwrap_or_default()), context };
        let error = TypedError { at, check: printed.check?, parsed: &printed.parsed };
        let found = first(|it| if let InTypedError(find) = it { find(&error) } else { None });
        Some(with_advice(found?).shown_by(format!("Terraform reports: {}.", code(clipped(&printed.message, 160)))))
    };
    let mut seen = HashSet::new();
    let errors: Vec<&PrintedError> = errors.collect();
    let is_replaced = errors.iter().any(
        |it| matches!(it.parsed, ParsedMessage::ActionChanged { from, to } if !from.is_replace() && to.is_replace()),
    );
    let mut findings: Vec<Finding> =
        errors.into_iter().filter_map(ask).filter(|it| seen.insert((it.cause, it.path.clone()))).collect();
    // An update that has turned into a replacement is planned afresh, and the other errors only follow from that.
    if is_replaced {
        let follows =
            |finding: &Finding| !finding.path.is_root() && *finding.cause != causes::deferred_read_planned_empty::CAUSE;
        findings.retain(|finding| !follows(finding));
    }
    merged(findings)
}

/// The causes in the replay of a typed resource.
pub(crate) fn in_typed_run(case: &TypedCase<'_>) -> Vec<Finding> {
    match first(|it| if let InTypedRun(find) = it { find(case) } else { None }) {
        Some(finding) => vec![with_advice(finding)],
        None => in_typed_errors(read_back(&case.run.printed().diagnostics).iter(), case.at.context),
    }
}

/// What one plan shows to be at risk before it is applied.
pub(crate) fn in_plan(change: &PlannedChange<'_>) -> Vec<Finding> {
    let ask = |recogniser| if let InPlan(find) = recogniser { find(change) } else { Vec::new() };
    merged(recognisers().flat_map(ask).collect())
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
