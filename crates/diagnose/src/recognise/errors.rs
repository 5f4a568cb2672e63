//! The causes of one resource's errors, from their words. Nothing is replayed, so no fix is verified.

use std::collections::HashSet;

use morphscope_cty::Path;
use morphscope_terraform::check::Check;
use morphscope_terraform_output::{ParsedMessage, PrintedError};
use morphscope_trace::words::{clipped, code};

use super::symptom::{Symptom, by_phrase};
use super::{first, merged, with_advice};
use crate::causes;
use crate::finding::Finding;
use crate::manifest_error::ManifestError;
use crate::operators::name_in_words;
use crate::recogniser::Recogniser::*;
use crate::reported::difference::Difference;
use crate::reported::{Reported, TypedError};
use crate::typed::TypedPlace;

/// Each cause once for each place.
pub fn in_errors(reported: &Reported<'_>) -> Vec<Finding> {
    let ask = |printed: &&PrintedError| match printed.check {
        Some(check) if !reported.is_manifest => in_typed_error(printed, check, reported),
        _ => in_words(printed, reported),
    };
    let mut findings = Vec::from_iter(reported.errors.iter().filter_map(ask));
    if findings.is_empty() {
        let errors = Vec::from_iter(reported.errors.iter().map(|printed| ManifestError::new(printed, reported)));
        findings.extend(first(|it| if let InOtherError(find) = it { errors.iter().find_map(find) } else { None }));
    }
    // The provider follows a refusal with an error for each of its parts.
    if findings.iter().any(|it| *it.cause != causes::request_refused::CAUSE) {
        findings.retain(|it| *it.cause != causes::request_refused::CAUSE);
    }
    // An update that has turned into a replacement is planned afresh, and the other errors only follow from that.
    let is_replaced = |it: &&PrintedError| matches!(it.parsed, ParsedMessage::ActionChanged { from, to } if !from.is_replace() && to.is_replace());
    if !reported.is_manifest && reported.errors.iter().any(is_replaced) {
        findings.retain(|it| it.path.is_root() || *it.cause == causes::deferred_read_planned_empty::CAUSE);
    }
    findings.sort_by_key(|it| it.weight);
    let mut seen = HashSet::new();
    let findings =
        findings.into_iter().filter(|it| seen.insert((it.cause, it.path.clone()))).map(with_advice).collect();
    if reported.is_manifest { findings } else { merged(findings) }
}

fn in_words(printed: &PrintedError, reported: &Reported<'_>) -> Option<Finding> {
    let error = ManifestError::new(printed, reported);
    let of_manifest =
        first(|it| if let (InWords(find), true) = (it, reported.is_manifest) { find(&error) } else { None });
    let is_meant =
        |(symptom, _): &(Symptom, _)| !matches!(symptom, Symptom::OfCluster(_)) || reported.may_be_of_a_cluster();
    let of_manifest = of_manifest.map(|finding| name_in_words(&error, reported.manifest, finding));
    of_manifest.or_else(|| by_phrase(printed).filter(is_meant).map(|(_, find)| find(&error)))
}

fn in_typed_error(printed: &PrintedError, check: Check, reported: &Reported<'_>) -> Option<Finding> {
    let path = Path::parse(printed.path.as_deref().unwrap_or_default());
    let at = TypedPlace { address: reported.address.clone(), path, context: reported.context };
    let difference = match &printed.parsed {
        ParsedMessage::Changed { was: Some(was), now: Some(now) } => Difference::between(was, now),
        _ => None,
    };
    let error = TypedError { at, check, parsed: &printed.parsed, difference, reported };
    let finding = first(|it| if let InTypedError(find) = it { find(&error) } else { None })?;
    let quoted = || format!("Terraform reports: {}.", code(clipped(&printed.message, 160)));
    let shown = error.difference.as_ref().map_or_else(quoted, |it| it.sentence(&error.at.here()));
    Some(finding.shown_by(Some(shown).filter(|_| !printed.message.is_empty())))
}
