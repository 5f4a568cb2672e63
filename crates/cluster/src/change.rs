//! The differences between a request and its response, each with its reason.

use std::collections::{BTreeSet, HashMap, VecDeque};

use morphscope_cty::{Path, Step};
use morphscope_schema::Schema;
use morphscope_syntax::Span;
use serde_json::{Map, Value as Json};

use crate::draft::Draft;
use crate::pointer::{self, Lenient, same};
use crate::{Rule, metadata, placeholder};

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The place in the request. An element that the cluster added has its index in the response.
    pub path: Path,
    pub rule: Rule,
    /// One or two plain sentences, with code in `backticks`.
    pub reason: String,
    pub before: Option<Json>,
    /// For a canonical form or a default, writing this in the manifest makes the difference go away.
    pub after: Option<Json>,
    /// Where a pasted schema declares the field.
    pub schema: Option<Span>,
}

impl Change {
    /// Whether the server chooses `after`, or a part of it, anew for each object.
    pub fn has_placeholder(&self) -> bool {
        self.rule == Rule::Allocated || self.after.as_ref().is_some_and(placeholder::occurs_in)
    }
}

const UNEXPLAINED: &str = "The model of the API server does not explain this: \
    it is the work of a webhook, a controller or a differently configured cluster.";

/// Lists how `response` differs from `request`. A difference gets the model's reason only if the model made it too.
pub fn between(request: &Json, response: &Json, root: Option<&Schema>, model: &Draft) -> Vec<Change> {
    let mut walk = Walk { model, path: Path::root(), changes: Vec::new() };
    walk.compare(request, response, root, "");
    walk.changes
}

struct Walk<'a> {
    model: &'a Draft,
    path: Path,
    changes: Vec<Change>,
}

impl Walk<'_> {
    /// `pointer` is the place in the response.
    fn compare(&mut self, before: &Json, after: &Json, schema: Option<&Schema>, pointer: &str) {
        match (before, after) {
            (Json::Object(_), Json::Object(_)) => self.members(before, after, schema, pointer),
            (Json::Array(before), Json::Array(after)) if !self.model.is_from(pointer, Rule::Allocated) => {
                self.elements(before, after, schema, pointer)
            }
            // Labels are listed one by one, and so is an object that the model gets only partly right.
            (Json::Null, Json::Object(members))
                if !members.is_empty() && (metadata::is_label_map(pointer) || self.partly_modelled(after, pointer)) =>
            {
                self.members(&Json::Object(Map::new()), after, schema, pointer);
            }
            _ if same(before, after) => {}
            _ => self.record(before, after, schema, pointer, self.is_modelled(after, pointer)),
        }
    }

    fn members(&mut self, before: &Json, after: &Json, schema: Option<&Schema>, pointer: &str) {
        let is_map = metadata::is_label_map(pointer) || schema.is_some_and(|schema| schema.values().is_some());
        for key in before.members().chain(after.members()).map(|(key, _)| key.as_str()).collect::<BTreeSet<_>>() {
            let below = pointer::child(pointer, key);
            if !metadata::UNREAD.contains(&below.as_str()) {
                self.path.push(if is_map { Step::Key(key.into()) } else { Step::Attr(key.into()) });
                let member = schema.and_then(|schema| schema.member(key));
                self.compare(&before[key], &after[key], member.map(|it| &**it), &below);
                self.path.pop();
            }
        }
    }

    fn elements(&mut self, before: &[Json], after: &[Json], schema: Option<&Schema>, pointer: &str) {
        let items = schema.and_then(|schema| schema.items.as_deref());
        let origins = align(before, after);
        let kept: BTreeSet<usize> = origins.iter().flatten().copied().collect();
        for (index, element) in before.iter().enumerate().filter(|(index, _)| !kept.contains(index)) {
            let modelled = self.model.at(pointer).items().len() == after.len();
            self.path.push(Step::Index(index));
            self.record(element, &Json::Null, items, &pointer::item(pointer, index), modelled);
            self.path.pop();
        }
        for (index, (element, origin)) in after.iter().zip(origins).enumerate() {
            let below = pointer::item(pointer, index);
            self.path.push(Step::Index(origin.unwrap_or(index)));
            match origin {
                Some(origin) => self.compare(&before[origin], element, items, &below),
                None => self.record(&Json::Null, element, items, &below, self.is_modelled(element, &below)),
            }
            self.path.pop();
        }
    }

    fn is_modelled(&self, after: &Json, pointer: &str) -> bool {
        placeholder::fits(self.model.at(pointer), after)
            || (after.is_set() && self.model.is_from(pointer, Rule::Allocated))
    }

    fn partly_modelled(&self, after: &Json, pointer: &str) -> bool {
        self.model.at(pointer).is_object() && !self.is_modelled(after, pointer)
    }

    fn record(&mut self, before: &Json, after: &Json, schema: Option<&Schema>, pointer: &str, modelled: bool) {
        let (rule, reason) = match self.model.notes.accounting_for(pointer).filter(|_| modelled) {
            Some(note) if before.is_set() && matches!(note.rule, Rule::Defaulted | Rule::Allocated) => {
                let rule = if note.rule == Rule::Defaulted { Rule::ZeroDefaulted } else { note.rule };
                (rule, format!("The API server cannot tell `{before}` from an unset field. {}", note.reason))
            }
            Some(note) => (note.rule, note.reason.to_string()),
            None => (Rule::Unexplained, UNEXPLAINED.to_owned()),
        };
        let present = |value: &Json| value.is_set().then(|| value.clone());
        let (path, schema) = (self.path.clone(), schema.and_then(|schema| schema.key_span));
        self.changes.push(Change { path, rule, reason, before: present(before), after: present(after), schema });
    }
}

/// For each element of `after`, the index in `before` that it came from.
///
/// Lists of one length are compared by position, as Terraform does. Otherwise elements are followed by name or by
/// value, so that one insertion does not read as a change to all that come after it.
fn align(before: &[Json], after: &[Json]) -> Vec<Option<usize>> {
    let by_position = || (0..after.len()).map(|index| (index < before.len()).then_some(index)).collect();
    if before.len() == after.len() {
        return by_position();
    }
    let identity = |element: &Json| match &element["name"] {
        Json::String(name) if element["mountPath"].is_null() => name.clone(),
        _ if element["mountPath"].is_string() => element["mountPath"].to_string(),
        _ => element.to_string(),
    };
    let mut waiting: HashMap<String, VecDeque<usize>> = HashMap::new();
    for (index, element) in before.iter().enumerate() {
        waiting.entry(identity(element)).or_default().push_back(index);
    }
    let origins: Vec<_> = after.iter().map(|element| waiting.get_mut(&identity(element))?.pop_front()).collect();
    if origins.iter().flatten().count() == before.len().min(after.len()) { origins } else { by_position() }
}
