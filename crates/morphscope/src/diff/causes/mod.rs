//! Why a typed resource broke its plan, a file for each cause.
//!
//! A cause is read from an error, whether that was pasted or computed from two plans. The words of the error narrow
//! it down, and the plan and the configuration, where there are any, confirm it.

mod action_changed;
mod api_changed_value;
mod deferral;
mod invalid_plan;
mod known_became_unknown;
mod object_vanished;
mod sensitive_value_changed;
mod unknown_after_apply;
pub(super) mod unknown_dynamic_block;
mod unknown_in_set_element;
mod unknown_planned_as_empty;
pub(super) mod unknown_planned_as_prior;
mod value_changed_before_apply;

use std::collections::{HashMap, HashSet};

use morphscope_cty::{Path, Value};
use morphscope_terraform::Address;
use morphscope_terraform::check::Check;
use morphscope_terraform::output::{Claim, PrintedError, parse_path};
use morphscope_trace::words::{clipped, code, list, short};

use super::Context;
use crate::{Certainty, Finding, Owner};

/// One error, and all that is known around it.
pub(super) struct Case<'a> {
    pub claim: &'a Claim,
    pub check: Check,
    pub address: Option<Address>,
    pub path: Path,
    pub context: &'a Context<'a>,
}

/// The first that applies explains an error.
const CAUSES: [fn(&Case<'_>) -> Option<Finding>; 12] = [
    action_changed::detect,
    object_vanished::detect,
    unknown_after_apply::detect,
    sensitive_value_changed::detect,
    known_became_unknown::detect,
    unknown_dynamic_block::detect,
    unknown_in_set_element::detect,
    unknown_planned_as_prior::detect,
    unknown_planned_as_empty::detect,
    value_changed_before_apply::detect,
    invalid_plan::detect,
    api_changed_value::detect,
];

/// The causes of one resource's errors.
pub(crate) fn of<'a>(errors: impl IntoIterator<Item = &'a PrintedError>, context: &Context<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut seen = HashSet::new();
    for error in errors {
        let Some(check) = error.check else { continue };
        let (address, path) =
            (error.address.as_deref().and_then(Address::parse), error.path.as_deref().unwrap_or_default());
        let case = Case { claim: &error.claim, check, address, path: parse_path(path), context };
        let found = CAUSES.iter().find_map(|detect| detect(&case));
        if let Some(mut finding) = found.filter(|finding| seen.insert((finding.cause.clone(), finding.path.clone()))) {
            finding.evidence.push(format!("Terraform reports: {}.", code(clipped(&error.message, 160))));
            findings.push(finding);
        }
    }
    // An update that has turned into a replacement makes every computed attribute unknown again.
    if findings.iter().any(|finding| finding.cause == action_changed::ID) {
        findings.retain(|finding| finding.cause != known_became_unknown::ID);
    }
    merged(findings)
}

/// Places that have one cause and one cure make one finding, which is about the first of them.
pub(super) fn merged(findings: Vec<Finding>) -> Vec<Finding> {
    let mut groups: Vec<(Finding, Vec<String>)> = Vec::new();
    let mut places = HashMap::new();
    for finding in findings {
        let cure = (finding.cause.clone(), finding.advice.clone(), finding.fixes.first().map(|fix| fix.title.clone()));
        let place = *places.entry(cure).or_insert(groups.len());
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

impl Case<'_> {
    /// The path as code, or what to call the whole.
    fn here(&self) -> String {
        here(&self.path)
    }

    /// A finding about this place. An error's words alone make it no more than likely.
    fn finding(&self, cause: &str, owner: Owner, title: String, explanation: impl Into<String>) -> Finding {
        let span = self.address.as_ref().and_then(|address| self.context.outline.written(address, &self.path));
        Finding {
            path: self.path.to_string(),
            certainty: Certainty::Likely,
            span: span.map(|written| written.expr.span),
            ..Finding::new(cause, owner, title, explanation)
        }
    }
}

fn here(path: &Path) -> String {
    if path.is_root() { "the resource".to_owned() } else { code(path) }
}

/// A value from a dump, which may have been unreadable.
fn shown(value: &Option<Value>) -> String {
    value.as_ref().map_or("another value".to_owned(), short)
}
