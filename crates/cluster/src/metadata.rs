//! `metadata`, which has the same Go type for every kind, custom or not.

use morphscope_schema::{Kind, Scope};
use serde_json::Value as Json;

use crate::draft::{Draft, Notes};
use crate::names::{self, NameRule};
use crate::pointer::{self, Lenient};
use crate::refusal::{Faults, Refusal};
use crate::{Apply, Rule, placeholder};

/// What the provider removes from a response before it looks at it.
pub const UNREAD: [&str; 7] = [
    "/status",
    "/metadata/uid",
    "/metadata/creationTimestamp",
    "/metadata/resourceVersion",
    "/metadata/generation",
    "/metadata/selfLink",
    "/metadata/managedFields",
];

const FIELDS: [&str; 15] = [
    "annotations",
    "creationTimestamp",
    "deletionGracePeriodSeconds",
    "deletionTimestamp",
    "finalizers",
    "generateName",
    "generation",
    "labels",
    "managedFields",
    "name",
    "namespace",
    "ownerReferences",
    "resourceVersion",
    "selfLink",
    "uid",
];

const LONGEST_MANAGER: usize = 128;
const MOST_ANNOTATION_BYTES: usize = 256 * 1024;

pub fn is_label_map(pointer: &str) -> bool {
    pointer.ends_with("/metadata/labels") || pointer.ends_with("/metadata/annotations")
}

pub fn check_addressable(request: &Json) -> Result<(), Refusal> {
    if request.at("/metadata/name").text().is_empty() {
        return Err(Refusal::BadRequest("name must be provided".into()));
    }
    if request.at("/metadata/managedFields").is_set() {
        return Err(Refusal::BadRequest("metadata.managedFields must be nil".into()));
    }
    Ok(())
}

pub fn check_manager(name: &str) -> Result<(), Refusal> {
    let mut notes = Notes::default();
    let mut faults = Faults::new(&Json::Null, None, &mut notes);
    match name.len() {
        0 => faults.required("/fieldManager", "is required for apply patch"),
        1..=LONGEST_MANAGER => return Ok(()),
        _ => faults.too_long("/fieldManager", LONGEST_MANAGER),
    }
    Err(Refusal::BadOptions(faults.rewind(0)))
}

/// Keeps what the Go type can hold, and only what is not empty.
pub fn coerce(draft: &mut Draft, at: &str) {
    let verdict = |(key, value): (&String, &Json)| {
        let (rule, reason) = if !FIELDS.contains(&key.as_str()) {
            (Rule::Pruned, "`metadata` has a fixed set of fields, and this is not one of them.")
        } else if value.is_hollow() {
            (Rule::EmptyDropped, "The API server leaves an empty value out of `metadata`.")
        } else if value.is_null() {
            (Rule::NullDropped, "The API server leaves a null out of `metadata`.")
        } else {
            return None;
        };
        Some((pointer::child(at, key), rule, reason))
    };
    for (place, rule, reason) in draft.at(at).members().filter_map(verdict).collect::<Vec<_>>() {
        draft.put(&place, Json::Null);
        draft.notes.add(place, rule, reason);
    }
}

/// Writes what only the server may write.
pub fn stamp(apply: &Apply, draft: &mut Draft) {
    let stored = |pointer: &str| apply.live.map(|live| live.at(pointer)).filter(|value| value.is_set()).cloned();
    let fresh = [("uid", placeholder::UID), ("creationTimestamp", placeholder::TIME), ("resourceVersion", "1")];
    for (field, value) in fresh {
        let place = pointer::child("/metadata", field);
        draft.put(&place, stored(&place).unwrap_or_else(|| value.into()));
    }
    // The merge keeps this record apart, and writes it last.
    draft.put("/metadata/managedFields", Json::Null);
    for place in ["/metadata/deletionTimestamp", "/metadata/deletionGracePeriodSeconds"] {
        draft.set(place, stored(place), Rule::Overwritten, "Only a deletion can set this field.");
    }
    if apply.kind.scope == Some(Scope::Cluster) {
        draft.remove("/metadata/namespace", Rule::Discarded, "This kind belongs to no namespace.");
    }
    if !apply.kind.custom || apply.kind.status_subresource {
        draft.put("/status", stored("/status").into());
    }
}

pub fn validate(kind: &Kind, faults: &mut Faults) {
    check_text(faults, "/metadata/name", name_rule(kind));
    if faults.at("/metadata/namespace").is_set() {
        check_text(faults, "/metadata/namespace", names::dns_label);
    }
    check_labels(faults, "/metadata/labels");
    check_annotations(faults, "/metadata/annotations");
    check_owners(faults);
    for finalizer in faults.at("/metadata/finalizers").items() {
        check_value(faults, "/metadata/finalizers", finalizer.text(), names::qualified);
    }
}

fn name_rule(kind: &Kind) -> NameRule {
    match (kind.name.group(), kind.name.kind.as_str()) {
        _ if kind.custom => names::subdomain,
        ("", "Service") => names::letter_label,
        ("", "Namespace") | ("apps", "StatefulSet") => names::dns_label,
        ("rbac.authorization.k8s.io" | "certificates.k8s.io" | "apiregistration.k8s.io" | "policy", _)
        | ("", "Event")
        | (_, "IPAddress") => names::path_segment,
        _ => names::subdomain,
    }
}

pub fn check_text(faults: &mut Faults, at: &str, rule: NameRule) {
    check_value(faults, at, faults.at(at).text(), rule);
}

pub fn check_value(faults: &mut Faults, at: &str, text: &str, rule: NameRule) {
    for complaint in rule(text) {
        faults.invalid_value(at, &text.into(), &complaint);
    }
}

pub fn check_labels(faults: &mut Faults, at: &str) {
    for (key, value) in faults.at(at).members() {
        check_value(faults, at, key, names::qualified);
        check_value(faults, at, value.text(), names::label_value);
    }
}

pub fn check_annotations(faults: &mut Faults, at: &str) {
    let annotations = faults.at(at);
    for (key, _) in annotations.members() {
        check_value(faults, at, key, |key| names::qualified(&key.to_lowercase()));
    }
    if annotations.members().map(|(key, value)| key.len() + value.text().len()).sum::<usize>() > MOST_ANNOTATION_BYTES {
        faults.too_long(at, MOST_ANNOTATION_BYTES);
    }
}

fn check_owners(faults: &mut Faults) {
    const OWNERS: &str = "/metadata/ownerReferences";
    for owner in faults.at(OWNERS).items() {
        for (field, noun) in [("apiVersion", "version"), ("kind", "kind"), ("name", "name"), ("uid", "uid")] {
            if owner[field].text().is_empty() {
                faults.invalid_value(&pointer::child(OWNERS, field), &"".into(), &format!("{noun} must not be empty"));
            }
        }
    }
    let controllers = faults.at(OWNERS).items().iter().filter(|owner| owner["controller"] == true);
    let names: Vec<_> = controllers.map(|owner| format!("{}/{}", owner["kind"].text(), owner["name"].text())).collect();
    if let [first, second, ..] = &names[..] {
        let found = format!("Found \"true\" in references for {first} and {second}");
        faults.invalid(OWNERS, &format!("Only one reference can have Controller set to true. {found}"));
    }
}
