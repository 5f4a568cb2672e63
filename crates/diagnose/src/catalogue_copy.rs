//! Findings that rest on a catalogue's copy of a CRD. The cluster's may be of another release, so they hold "if", fail
//! nothing, and are never fixed.

use morphscope_cty::Path;
use morphscope_provider::Fault;
use morphscope_replay::Ending;
use morphscope_report::{Certainty, Input, Missing, Provenance, Role};
use morphscope_schema::Origin;
use morphscope_terraform::check::Check;
use morphscope_trace::Stage;
use morphscope_trace::words::code;

use crate::case::Case;
use crate::finding::{Finding, Weight};
use crate::summary::resource_word;

/// The copy that the run has its schema from.
pub fn copy_used<'a>(case: &Case<'a>) -> Option<&'a Input> {
    let Origin::Catalogue { source, .. } = case.run.target.as_ref()?.kind.origin else { return None };
    case.scenario.input(source)
}

pub fn notice(copy: &Input) -> String {
    format!("The schema is the catalogue's copy, {}. Your cluster's CRD may be of another release.", code(&copy.name))
}

pub fn own_crd(case: &Case<'_>) -> Option<Missing> {
    let kind = &case.run.target.as_ref().filter(|_| copy_used(case).is_some())?.kind;
    let what = format!("Your cluster's own CRD of {} may differ from the catalogue's copy.", code(&kind.name.kind));
    Some(Missing::new(
        Role::Schema,
        what,
        format!("kubectl get crd {} -o yaml", resource_word(&kind.name, &kind.plural)),
    ))
}

pub fn add_condition(case: &Case<'_>, finding: &mut Finding) {
    if finding.weight == Weight::Remark || holds_for_any_release(case, finding) {
        return;
    }
    // A failure that was pasted is a fact. The copy only helps to explain it.
    if case.resource.is_known_to_fail && finding.is_trouble() || shows_in_response(case, finding) {
        finding.certainty = finding.certainty.min(Certainty::Likely);
        return;
    }
    let own = "your CRD is as the catalogue's copy";
    finding.condition = Some(finding.condition.take().map_or(own.to_owned(), |made_up| format!("{made_up} and {own}")));
    finding.certainty = Certainty::Possible;
    let remedy = std::mem::take(&mut finding.remedies).into_iter().next();
    finding.advice.splice(..0, remedy.map(|remedy| format!("If it is, {}.", remedy.title)));
}

/// A kind keeps its scope, and its `metadata` is Kubernetes' own. Any other part of a CRD can change.
fn holds_for_any_release(case: &Case<'_>, finding: &Finding) -> bool {
    let is_before_types = match &case.run.ending {
        Ending::Unevaluable => true,
        Ending::Provider(failure) => failure.stage <= Stage::Validate || failure.fault == Fault::AlreadyExists,
        _ => false,
    };
    let own_metadata = case.run.target.as_ref().and_then(|target| target.kind.root.as_ref()?.property("metadata"));
    let restricts_name = own_metadata.is_some_and(|metadata| !metadata.properties.is_empty());
    let is_metadata = finding.path.starts_with(&Path::attrs(["metadata"]));
    finding.weight == Weight::Fatal && is_before_types || is_metadata && !(restricts_name && is_refused(case))
}

fn is_refused(case: &Case<'_>) -> bool {
    matches!(&case.run.ending, Ending::Provider(failure) if matches!(failure.fault, Fault::Refused(_)))
}

/// The real cluster has refused the object, or has changed a value that the manifest sets.
fn shows_in_response(case: &Case<'_>, finding: &Finding) -> bool {
    let is_real = case.run.answer.as_ref().is_some_and(|answer| answer.provenance == Provenance::Observed);
    let is_changed =
        case.run.breach().is_some_and(|it| it.check == Check::Apply) && case.written(&finding.path).is_some();
    is_real && finding.weight == Weight::Fatal && (is_changed || is_refused(case))
}
