//! Why a server says no, and the `Status` in which it says so. The server's wording for causes is here,
//! except that of CEL rules.

use std::collections::HashSet;
use std::fmt::Display;

use morphscope_cty::{Path, Step, go_quote};
use morphscope_schema::KindName;
use serde_json::{Value as Json, json};

use crate::draft::Notes;
use crate::merge::{Conflict, conflict_message};
use crate::pointer::{self, Lenient, same};
use crate::{Apply, RuleFailure};

pub enum Refusal {
    /// Validation failed.
    Invalid(Vec<Cause>),
    /// An admission plugin objects.
    Forbidden(String),
    BadRequest(String),
    Conflict(Vec<Conflict>),
    /// The options of the request are invalid.
    BadOptions(Vec<Cause>),
    /// The request does not fit the schema by which it would be merged.
    Untyped(Vec<String>),
    /// A value does not fit its Go type.
    Undecodable(String),
    Internal(String),
    /// An error that the server passes on as it is.
    Failed(String),
    /// The kind is never stored.
    NotAllowed,
}

pub struct Cause {
    reason: &'static str,
    field: String,
    message: String,
    /// Two CEL rules with one message give two causes.
    may_repeat: bool,
}

impl Refusal {
    pub fn status(&self, apply: &Apply) -> Json {
        let [name, namespace] = ["name", "namespace"].map(|key| apply.request["metadata"][key].text());
        let (kind, name) = match self {
            Refusal::BadOptions(_) => (&KindName::new("meta.k8s.io/v1", "PatchOptions"), ""),
            _ => (&apply.kind.name, name),
        };
        let in_group =
            |noun: &str| if kind.group().is_empty() { noun.into() } else { format!("{noun}.{}", kind.group()) };
        let typed = format!("{}/{}, Kind={}", kind.group(), kind.version(), kind.kind);
        let object = format!("({namespace}/{name}; {typed})");
        let (code, reason, message) = match self {
            Refusal::Invalid(causes) | Refusal::BadOptions(causes) => {
                (422, "Invalid", format!("{} {} is invalid: {}", in_group(&kind.kind), go_quote(name), summary(causes)))
            }
            Refusal::Forbidden(why) => {
                (403, "Forbidden", format!("{} {} is forbidden: {why}", in_group(&apply.kind.plural), go_quote(name)))
            }
            Refusal::BadRequest(why) => (400, "BadRequest", why.clone()),
            Refusal::Conflict(conflicts) => (409, "Conflict", conflict_message(conflicts)),
            Refusal::Untyped(faults) => {
                let faults =
                    if let [only] = &faults[..] { only.clone() } else { format!("errors:\n  {}", faults.join("\n  ")) };
                (500, "", format!("failed to create typed patch object {object}: {faults}"))
            }
            Refusal::Undecodable(why) => {
                let step = format!("failed to convert new object {object} to proper version");
                (500, "", format!("{step}: unable to convert unstructured object to {typed}: {why}"))
            }
            Refusal::Internal(why) => (500, "InternalError", format!("Internal error occurred: {why}")),
            Refusal::Failed(why) => (500, "", why.clone()),
            Refusal::NotAllowed => {
                (405, "MethodNotAllowed", "the server does not allow this method on the requested resource".into())
            }
        };
        let mut status = json!({
            "kind": "Status", "apiVersion": "v1", "metadata": {}, "status": "Failure", "message": message, "code": code,
        });
        if !reason.is_empty() {
            status["reason"] = reason.into();
        }
        if let Refusal::Conflict(conflicts) = self {
            let cause = |it: &Conflict| json!({"reason": "FieldManagerConflict", "message": format!("conflict with {}", it.who), "field": it.field});
            status["details"] = json!({"causes": Vec::from_iter(conflicts.iter().map(cause))});
        } else if let Refusal::Invalid(causes) | Refusal::BadOptions(causes) = self {
            let causes: Vec<Json> = causes
                .iter()
                .map(|it| json!({"reason": it.reason, "message": it.message, "field": it.field}))
                .collect();
            status["details"] = json!({"name": name, "kind": kind.kind, "causes": causes});
            if !kind.group().is_empty() {
                status["details"]["group"] = kind.group().into();
            }
        }
        status
    }
}

fn summary(causes: &[Cause]) -> String {
    let mut seen = HashSet::new();
    let lines = causes.iter().map(|cause| format!("{}: {}", cause.field, cause.message));
    match &lines.filter(|line| seen.insert(line.clone())).collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        lines => format!("[{}]", lines.join(", ")),
    }
}

/// Collects what validation finds in one object. Places are JSON pointers.
pub struct Faults<'a> {
    pub object: &'a Json,
    /// The stored object, on an update.
    pub old: Option<&'a Json>,
    pub notes: &'a mut Notes,
    causes: Vec<Cause>,
}

impl<'a> Faults<'a> {
    pub fn new(object: &'a Json, old: Option<&'a Json>, notes: &'a mut Notes) -> Faults<'a> {
        Faults { object, old, notes, causes: Vec::new() }
    }

    pub fn at(&self, pointer: &str) -> &'a Json {
        self.object.at(pointer)
    }

    /// Whether this is an update that changes the place.
    pub fn changed(&self, pointer: &str) -> bool {
        self.old.is_some_and(|old| !same(old.at(pointer), self.at(pointer)))
    }

    pub fn count(&self) -> usize {
        self.causes.len()
    }

    /// Takes back the faults after the first `count`.
    pub fn rewind(&mut self, count: usize) -> Vec<Cause> {
        self.causes.split_off(count)
    }

    pub fn restore(&mut self, causes: Vec<Cause>) {
        self.causes.extend(causes);
    }

    pub fn required(&mut self, pointer: &str, detail: &str) {
        self.add("FieldValueRequired", pointer, "Required value".into(), detail);
    }

    pub fn forbidden(&mut self, pointer: &str, detail: &str) {
        self.add("FieldValueForbidden", pointer, "Forbidden".into(), detail);
    }

    /// Quotes the value that stands at the place.
    pub fn invalid(&mut self, pointer: &str, detail: &str) {
        self.invalid_value(pointer, self.at(pointer), detail);
    }

    pub fn invalid_value(&mut self, pointer: &str, value: &Json, detail: &str) {
        self.add("FieldValueInvalid", pointer, format!("Invalid value: {}", quote(value)), detail);
    }

    pub fn wrong_type(&mut self, pointer: &str, found: &str, detail: &str) {
        self.add("FieldValueTypeInvalid", pointer, format!("Invalid value: {}", go_quote(found)), detail);
    }

    pub fn unsupported(&mut self, pointer: &str, supported: &[impl AsRef<str>]) {
        let words: Vec<String> = supported.iter().map(|word| go_quote(word.as_ref())).collect();
        let value = if self.at(pointer).is_null() { "\"\"".into() } else { quote(self.at(pointer)) };
        let detail = format!("supported values: {}", words.join(", "));
        self.add("FieldValueNotSupported", pointer, format!("Unsupported value: {value}"), &detail);
    }

    pub fn duplicate(&mut self, pointer: &str, value: &Json) {
        self.add("FieldValueDuplicate", pointer, format!("Duplicate value: {}", quote(value)), "");
    }

    pub fn not_found(&mut self, pointer: &str) {
        self.add("FieldValueNotFound", pointer, format!("Not found: {}", quote(self.at(pointer))), "");
    }

    pub fn too_long(&mut self, pointer: &str, most: impl Display) {
        let unit = if most.to_string() == "1" { "byte" } else { "bytes" };
        self.add("FieldValueTooLong", pointer, "Too long".into(), &format!("may not be more than {most} {unit}"));
    }

    pub fn too_many(&mut self, pointer: &str, count: usize, most: u64) {
        let unit = if most == 1 { "item" } else { "items" };
        self.add(
            "FieldValueTooMany",
            pointer,
            format!("Too many: {count}"),
            &format!("must have at most {most} {unit}"),
        );
    }

    /// A complaint in the server's own words, as the probe heard it.
    pub fn verbatim(&mut self, pointer: &str, message: &str) {
        self.add(reason_of(message), pointer, message.to_owned(), "");
    }

    pub fn broken_rule(&mut self, failure: &RuleFailure) {
        let reason = reason_of(&failure.message);
        self.causes.push(Cause {
            reason,
            field: failure.field.clone(),
            message: failure.message.clone(),
            may_repeat: true,
        });
    }

    /// Whether a fault is of a sort after which the server does not trust the object with CEL rules.
    pub fn blocks_rules(&self) -> bool {
        let blocking = [
            "FieldValueNotSupported",
            "FieldValueRequired",
            "FieldValueTooLong",
            "FieldValueTooMany",
            "FieldValueTypeInvalid",
        ];
        self.causes.iter().any(|cause| blocking.contains(&cause.reason))
    }

    pub fn immutable(&mut self, pointer: &str) {
        if self.changed(pointer) {
            self.invalid(pointer, "field is immutable");
        }
    }

    /// The place as the server names it: `spec.ports[0].name`.
    pub fn field(&self, pointer: &str) -> String {
        let (mut field, mut value) = (String::new(), self.object);
        for step in pointer::steps(pointer) {
            match step.parse::<usize>().ok().filter(|_| value.is_array()) {
                Some(index) => (field, value) = (format!("{field}[{index}]"), &value[index]),
                None if field.is_empty() => (value, field) = (&value[&step], step),
                // A step such as `limits[cpu]` is already in the server's form, and names no member.
                None => (field, value) = (format!("{field}.{step}"), &value[&step]),
            }
        }
        if field.is_empty() { "<nil>".into() } else { field }
    }

    fn add(&mut self, reason: &'static str, pointer: &str, head: String, detail: &str) {
        let message = if detail.is_empty() { head } else { format!("{head}: {detail}") };
        self.causes.push(Cause { reason, field: self.field(pointer), message, may_repeat: false });
    }

    pub fn into_result(mut self) -> Result<(), Refusal> {
        let mut seen = HashSet::new();
        self.causes.retain(|cause| cause.may_repeat || seen.insert((cause.field.clone(), cause.message.clone())));
        if self.causes.is_empty() { Ok(()) } else { Err(Refusal::Invalid(self.causes)) }
    }
}

fn reason_of(message: &str) -> &'static str {
    match message.split([' ', ':']).next() {
        Some("Required") => "FieldValueRequired",
        Some("Unsupported") => "FieldValueNotSupported",
        Some("Forbidden") => "FieldValueForbidden",
        Some("Duplicate") => "FieldValueDuplicate",
        _ => "FieldValueInvalid",
    }
}

fn quote(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), go_quote)
}

/// Reads a cause's `field` back into a path.
pub fn path_of_field(field: &str) -> Path {
    let mut path = Path::root();
    let mut rest = if field == "<nil>" { "" } else { field };
    while !rest.is_empty() {
        if let Some((key, after)) = rest.strip_prefix('[').and_then(|inner| inner.split_once(']')) {
            path.push(key.parse().map_or_else(|_| Step::Key(key.into()), Step::Index));
            rest = after;
        } else {
            let end = rest.char_indices().skip(1).find(|(_, c)| ['.', '['].contains(c)).map_or(rest.len(), |(i, _)| i);
            path.push(Step::Attr(rest[..end].trim_start_matches('.').into()));
            rest = &rest[end..];
        }
    }
    path
}
