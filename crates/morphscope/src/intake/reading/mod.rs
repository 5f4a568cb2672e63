//! The cause of a `kubernetes_manifest` error from its words alone, for when there is too little to replay.
//!
//! The ids are those of the causes that a replay finds. Nothing is re-run here, so there is advice and no fix.

mod inconsistent;
mod refused;

use std::collections::HashSet;

use morphscope_cty::{Path, Step, Value};
use morphscope_provider::DEFAULT_COMPUTED_FIELDS;
use morphscope_schema::KindName;
use morphscope_syntax::shell_word;
use morphscope_terraform::check::Check;
use morphscope_terraform::output::{Claim, PrintedError};
use morphscope_terraform::read::State;
use morphscope_trace::words::{clipped, code};

use super::symptom::{self, Symptom};
use crate::{Certainty, Finding, Missing, Owner, ResourceReport, Role};

/// A cause as far as words tell it.
struct Reading {
    cause: &'static str,
    owner: Owner,
    title: String,
    explanation: String,
    advice: Vec<String>,
}

impl Reading {
    fn new(cause: &'static str, owner: Owner, title: impl Into<String>, explanation: impl Into<String>) -> Reading {
        Reading { cause, owner, title: title.into(), explanation: explanation.into(), advice: Vec::new() }
    }

    fn advise(mut self, advice: impl Into<String>) -> Reading {
        self.advice.push(advice.into());
        self
    }
}

/// Each cause once for each place.
pub(super) fn findings<'a>(errors: impl Iterator<Item = &'a PrintedError>, resource: &ResourceReport) -> Vec<Finding> {
    let manifest = resource.values.manifest.as_ref();
    let finding = |error: &PrintedError| {
        let printed = symptom::place(error);
        let place = manifest.map_or(printed.clone(), |manifest| symptom::locate(&printed, manifest));
        let reading = match symptom::of(error) {
            Some(symptom) => refused::read(&symptom, &place),
            None => inconsistent::read(error, &place)?,
        };
        Some(Finding {
            path: place.to_string(),
            certainty: Certainty::Likely,
            evidence: vec![format!("The pasted error says: {}.", code(clipped(&error.message, 160)))],
            span: manifest
                .and_then(|manifest| manifest.at(&place))
                .filter(|_| !place.is_root())
                .and_then(Value::origin),
            advice: reading.advice,
            ..Finding::new(reading.cause, reading.owner, reading.title, reading.explanation)
        })
    };
    let mut seen = HashSet::new();
    errors.filter_map(finding).filter(|finding| seen.insert((finding.cause.clone(), finding.path.clone()))).collect()
}

/// The argument that makes a place computed. Any list replaces the defaults, so they are repeated. An entry that
/// crosses a map would leave the value out of the request, so it stops above one.
fn computed_fields(place: &Path) -> String {
    let entry: Path = place.steps().iter().take_while(|step| !matches!(step, Step::Key(_))).cloned().collect();
    let entry = entry.to_string();
    let entries = DEFAULT_COMPUTED_FIELDS.iter().copied().filter(|default| *default != entry).chain([entry.as_str()]);
    code(format!("computed_fields = [{}]", entries.map(morphscope_cty::hcl_quote).collect::<Vec<_>>().join(", ")))
}

fn resource_word(resource: &ResourceReport) -> Option<String> {
    let kind = KindName::new(resource.api_version.as_deref()?, resource.kind.as_deref()?);
    Some(shell_word(format!("{}.{}", kind.guessed_plural(), kind.group()).trim_matches(['.', '-'])))
}

pub(super) fn crd(resource: &ResourceReport) -> Missing {
    let what = "The CRD decides the type of every field.".to_owned();
    let name = resource_word(resource).unwrap_or_else(|| "PLURAL.GROUP".to_owned());
    Missing { role: Role::Schema, what, command: format!("kubectl get crd {name} -o yaml") }
}

/// The commands that would allow a replay.
pub(super) fn missing(errors: &[&PrintedError], resource: &ResourceReport) -> Vec<Missing> {
    let missing = |role, what: &str, command: String| Missing { role, what: what.to_owned(), command };
    let mut all = Vec::new();
    let is_at_apply = errors.iter().any(|error| error.check == Some(Check::Apply));
    let metadata = |key| {
        resource.values.manifest.as_ref()?.get("metadata")?.get(key)?.as_str().filter(|text| !text.starts_with('-'))
    };
    if resource.kind.is_none() && is_at_apply {
        let what =
            "A trace holds the manifest, the CRD and the cluster's answer. It holds secrets too: paste it only here.";
        all.push(missing(Role::Error, what, "TF_LOG=TRACE TF_LOG_PATH=terraform.log terraform apply".to_owned()));
    }
    if resource.kind.is_none() {
        let what = "The resource's configuration is needed to replay the run and to find a fix.";
        all.push(missing(Role::Config, what, "grep -rl --include='*.tf' kubernetes_manifest . | xargs cat".to_owned()));
    } else if is_at_apply {
        let namespace =
            metadata("namespace").map(|namespace| format!(" -n {}", shell_word(namespace))).unwrap_or_default();
        let (kind, name) =
            (resource_word(resource).unwrap_or_default(), shell_word(metadata("name").unwrap_or("NAME")));
        let what = "The object as the cluster stored it shows exactly what was changed.";
        all.push(missing(Role::Response, what, format!("kubectl get {kind} {name}{namespace} -o yaml")));
    }
    let is_of_an_update = |error: &&PrintedError| {
        matches!(&error.claim, Claim::Changed { was: Some(was), .. } if was.is_null())
            || symptom::of(error) == Some(Symptom::PriorMisfit)
    };
    if errors.iter().any(is_of_an_update) {
        all.push(missing(
            Role::State,
            "This error comes from an update, which starts from the prior state.",
            State::COMMAND.to_owned(),
        ));
    }
    all
}
