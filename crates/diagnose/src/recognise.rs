//! Asking the causes. They are asked in the order of their list, and the first that knows a symptom names it.

use std::collections::{HashMap, HashSet};
use std::mem::discriminant;

use morphscope_cty::{Path, Value};
use morphscope_replay::{Breach, Ending};
use morphscope_terraform::Address;
use morphscope_terraform_output::{PrintedError, TypeError};
use morphscope_trace::words::{clipped, code, list};

use crate::case::Case;
use crate::case::leaf::Leaf;
use crate::cause::Cause;
use crate::causes::{self, REGISTRY};
use crate::finding::{Finding, Weight};
use crate::manifest_error::ManifestError;
use crate::recogniser::{Phrases, Recogniser};
use crate::typed::{Context, PlannedChange, TypedError, TypedPlace};

fn recognisers() -> impl Iterator<Item = Recogniser> {
    REGISTRY.iter().flat_map(|(_, recognisers)| recognisers.iter().copied())
}

/// Every cause in a traced run at each of its places, the most important first.
pub(crate) fn in_run(case: &Case<'_>) -> Vec<Finding> {
    let mut findings = in_ending(case, &case.run.ending);
    if let Some(next) = &case.run.next {
        let ask = |leaf: Leaf<'_>| {
            recognisers().find_map(|recogniser| match recogniser {
                Recogniser::NextPlan(find) => find(case, &leaf),
                _ => None,
            })
        };
        let changes = next.objects.iter().flat_map(Leaf::between).filter_map(ask);
        let later = in_ending(case, &next.ending).into_iter().chain(changes);
        findings.extend(later.map(|finding| finding.weighing(Weight::Unsettling)));
    }
    for recogniser in recognisers() {
        if let Recogniser::Run(find) = recogniser {
            findings.extend(find(case));
        }
    }
    let mut seen = HashSet::new();
    findings.retain(|finding| seen.insert((finding.cause, finding.path.loose())));
    findings.sort_by_key(|finding| finding.weight);
    findings
}

fn in_ending(case: &Case<'_>, ending: &Ending) -> Vec<Finding> {
    let ask = |recogniser| match (recogniser, ending) {
        (Recogniser::Failure(find), Ending::Provider(failure)) => find(case, failure),
        (Recogniser::Ending(find), _) => find(case, ending).map(|finding| vec![finding]),
        _ => None,
    };
    let findings = match ending {
        Ending::Succeeded | Ending::Undecided(_) => return Vec::new(),
        Ending::Inconsistent(breach) => in_breach(case, breach),
        _ => Vec::new(),
    };
    if findings.is_empty() { recognisers().find_map(ask).unwrap_or_default() } else { findings }
}

fn in_breach(case: &Case<'_>, breach: &Breach) -> Vec<Finding> {
    let mut leaves = Leaf::all(case, breach);
    // Terraform prints only a change of type when there is one, so that is what the reporter asks about.
    leaves.sort_by_key(|leaf| !leaf.changes_type);
    let ask = |leaf| {
        recognisers().find_map(|recogniser| match recogniser {
            Recogniser::Difference(checks, find) if checks.contains(&breach.check) => find(case, leaf),
            _ => None,
        })
    };
    leaves.iter().filter_map(ask).collect()
}

/// What is known of an error of the Kubernetes provider's own from its words.
pub enum Symptom {
    Type(TypeError),
    Phrase(&'static Cause, &'static Phrases),
}

impl Symptom {
    pub fn of(error: &PrintedError) -> Option<Symptom> {
        let has = |phrase: &&str| error.summary.contains(phrase) || error.message.contains(phrase);
        let mut all = REGISTRY.iter().flat_map(|&(cause, recognisers)| recognisers.iter().map(move |it| (cause, it)));
        error.type_error().map(Symptom::Type).or_else(|| {
            all.find_map(|(cause, recogniser)| match recogniser {
                Recogniser::Phrases(phrases) if error.check.is_none() && phrases.any_of.iter().any(has) => {
                    Some(Symptom::Phrase(cause, phrases))
                }
                _ => None,
            })
        })
    }

    pub fn is_at_apply(&self) -> bool {
        matches!(self, Symptom::Phrase(_, phrases) if phrases.is_at_apply)
    }

    pub fn is_kind_not_installed(&self) -> bool {
        matches!(self, Symptom::Phrase(cause, _) if **cause == causes::kind_not_installed::CAUSE)
    }

    pub fn is_computed_field_invalid(&self) -> bool {
        matches!(self, Symptom::Phrase(cause, _) if **cause == causes::computed_field_invalid::CAUSE)
    }
}

/// Two errors have the same symptom if they fail in the same way, whatever their types and places.
impl PartialEq for Symptom {
    fn eq(&self, other: &Symptom) -> bool {
        match (self, other) {
            (Symptom::Type(one), Symptom::Type(other)) => discriminant(one) == discriminant(other),
            (Symptom::Phrase(_, one), Symptom::Phrase(_, other)) => one.any_of == other.any_of,
            _ => false,
        }
    }
}

/// The causes of one manifest's errors, each once for each place. Nothing is replayed, so there is advice and no fix.
pub fn in_manifest_errors<'a>(
    errors: impl Iterator<Item = &'a PrintedError>,
    manifest: Option<&Value>,
) -> Vec<Finding> {
    let ask = |printed| {
        let error = ManifestError::new(printed, manifest);
        match Symptom::of(printed) {
            Some(Symptom::Phrase(_, phrases)) => Some((phrases.find)(&error)),
            _ => recognisers().find_map(|recogniser| match recogniser {
                Recogniser::Words(find) => find(&error),
                _ => None,
            }),
        }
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
        let found = recognisers().find_map(|recogniser| match recogniser {
            Recogniser::TypedError(find) => find(&error),
            _ => None,
        });
        Some(with_advice(found?).shown_by(format!("Terraform reports: {}.", code(clipped(&printed.message, 160)))))
    };
    let mut seen = HashSet::new();
    let mut findings: Vec<Finding> =
        errors.filter_map(ask).filter(|it| seen.insert((it.cause, it.path.clone()))).collect();
    // An update that has turned into a replacement makes every computed attribute unknown again.
    if findings.iter().any(|finding| *finding.cause == causes::action_changed::CAUSE) {
        findings.retain(|finding| *finding.cause != causes::known_became_unknown::CAUSE);
    }
    merged(findings)
}

/// What one plan shows to be at risk before it is applied.
pub(crate) fn in_plan(change: &PlannedChange<'_>) -> Vec<Finding> {
    let ask = |recogniser| if let Recogniser::Plan(find) = recogniser { find(change) } else { Vec::new() };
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
