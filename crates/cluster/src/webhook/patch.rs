//! A JSON Patch (RFC 6902), applied on admission.
//!
//! A real webhook looks at the object before it writes its patch. To stand in for that, an operation other than
//! `add` is skipped when its path is absent, so that one patch serves a manifest before and after it is fixed.

use std::fmt;

use morphscope_trace::words::code;
use serde_json::Value as Json;

use crate::Rule;
use crate::draft::Draft;
use crate::pointer::{self, same};
use crate::refusal::Refusal;

/// `copy` can double the object with each operation. The server bounds that too.
const MOST_COPIED_BYTES: usize = 3 * 1024 * 1024;
/// Operations can nest a value in itself, and the steps after the webhook recurse.
const DEEPEST: usize = 2 * morphscope_syntax::limits::DEPTH;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Patch {
    operations: Vec<Operation>,
    reports_misses: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct Operation {
    path: String,
    action: Action,
}

#[derive(Clone, Debug, PartialEq)]
enum Action {
    Add(Json),
    Remove,
    Replace(Json),
    Move { from: String },
    Copy { from: String },
    Test(Json),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PatchError {
    /// The index of the operation at fault, if one is.
    pub operation: Option<usize>,
    pub message: String,
}

impl Patch {
    pub fn from_json(json: &Json) -> Result<Patch, PatchError> {
        let Some(operations) = json.as_array() else {
            let message = r#"A JSON Patch is a list, such as `[{"op": "remove", "path": "/spec/env"}]`."#.into();
            return Err(PatchError { operation: None, message });
        };
        let read = |(index, json)| {
            Operation::from_json(json).map_err(|fault| PatchError {
                operation: Some(index),
                message: format!("Operation {} of the patch {fault}.", index + 1),
            })
        };
        let operations = operations.iter().enumerate().map(read).collect::<Result<_, _>>()?;
        Ok(Patch { operations, reports_misses: false })
    }

    /// Whether each skipped operation gets a notice. In a patch that a person wrote, it may be a typo.
    #[must_use]
    pub fn reporting_misses(self, reports_misses: bool) -> Patch {
        Patch { reports_misses, ..self }
    }

    pub(crate) fn apply(&self, draft: &mut Draft) -> Result<(), Refusal> {
        let mut copied = 0;
        for (number, Operation { path, action }) in (1..).zip(&self.operations) {
            let needed = match action {
                Action::Add(_) => None,
                Action::Move { from } | Action::Copy { from } => Some(from),
                _ => Some(path),
            };
            if let Some(absent) = needed.filter(|needed| draft.object.pointer(needed).is_none()) {
                if self.reports_misses {
                    draft.notes.notice(format!(
                        "Operation {number} of the webhook's patch matches nothing: the object has no {}.",
                        code(absent)
                    ));
                }
                continue;
            }
            let object = &mut draft.object;
            let missing = |verb: &str, path: &str| {
                Refusal::Internal(format!(
                    "{verb} operation does not apply: doc is missing path: \"{path}\": missing value"
                ))
            };
            let (value, verb) = match action {
                Action::Add(value) => (Some(value.clone()), "adds"),
                Action::Test(value) if object.pointer(path).is_some_and(|found| same(found, value)) => continue,
                Action::Test(_) => return Err(Refusal::Internal(format!("testing value {path} failed: test failed"))),
                Action::Remove => (take(object, path).and(None), "removes"),
                Action::Replace(value) => (take(object, path).and(Some(value.clone())), "replaces"),
                Action::Move { from } => {
                    draft.notes.add(from, Rule::WebhookPatch, "The webhook's patch moves this elsewhere.");
                    (take(object, from), "moves a value to")
                }
                Action::Copy { from } => {
                    copied += object.pointer(from).map_or(0, |value| value.to_string().len());
                    (object.pointer(from).cloned(), "copies a value to")
                }
            };
            let too_deep = value.as_ref().is_some_and(|value| pointer::steps(path).count() + depth(value) > DEEPEST);
            if copied > MOST_COPIED_BYTES || too_deep {
                return Err(Refusal::Internal("the webhook's patch makes the object too large".into()));
            }
            let place = match value {
                Some(value) => insert(object, path, value).ok_or_else(|| missing("add", path))?,
                None => path.clone(),
            };
            draft.notes.add(place, Rule::WebhookPatch, format!("The webhook's patch {verb} `{path}`."));
        }
        Ok(())
    }
}

impl Operation {
    fn from_json(json: &Json) -> Result<Operation, String> {
        let pointer = |key: &str| match json[key].as_str() {
            Some(pointer) if pointer.starts_with('/') => Ok(pointer.to_owned()),
            _ => Err(format!("needs a `{key}` that starts with a slash, such as `/spec/replicas`")),
        };
        let value = || json.get("value").cloned().ok_or("needs a `value`");
        let action = match json["op"].as_str() {
            Some("add") => Action::Add(value()?),
            Some("remove") => Action::Remove,
            Some("replace") => Action::Replace(value()?),
            Some("move") => Action::Move { from: pointer("from")? },
            Some("copy") => Action::Copy { from: pointer("from")? },
            Some("test") => Action::Test(value()?),
            _ => return Err("needs an `op`: add, remove, replace, move, copy or test".into()),
        };
        Ok(Operation { path: pointer("path")?, action })
    }
}

fn take(object: &mut Json, path: &str) -> Option<Json> {
    let (parent, last) = pointer::split(path)?;
    match object.pointer_mut(parent)? {
        Json::Object(members) => members.remove(&last),
        Json::Array(items) => last.parse().ok().filter(|index| *index < items.len()).map(|index| items.remove(index)),
        _ => None,
    }
}

/// Returns the place that was written, with `-` resolved.
fn insert(object: &mut Json, path: &str, value: Json) -> Option<String> {
    let (parent, last) = pointer::split(path)?;
    match object.pointer_mut(parent)? {
        Json::Object(members) => {
            members.insert(last, value);
            Some(path.to_owned())
        }
        Json::Array(items) => {
            let index = if last == "-" { items.len() } else { last.parse().ok().filter(|it| *it <= items.len())? };
            items.insert(index, value);
            Some(pointer::item(parent, index))
        }
        _ => None,
    }
}

fn depth(value: &Json) -> usize {
    match value {
        Json::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Json::Object(members) => 1 + members.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

impl fmt::Display for PatchError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for PatchError {}
