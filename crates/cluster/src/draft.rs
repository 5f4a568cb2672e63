//! The object on its way through the server, with a note for every edit.

use std::borrow::Cow;
use std::collections::BTreeMap;

use morphscope_cty::Path;
use serde_json::{Map, Value as Json};

use crate::merge::{Conflict, Manager};
use crate::pointer::{self, Lenient};
use crate::{Rule, RuleCheck};

pub type Reason = Cow<'static, str>;

pub struct Note {
    order: usize,
    pub rule: Rule,
    pub reason: Reason,
}

/// Why the object was edited, by place, and what the reader should know about the model's limits.
#[derive(Default)]
pub struct Notes {
    by_pointer: BTreeMap<String, Note>,
    written: usize,
    pub notices: Vec<String>,
    pub checks: Vec<RuleCheck>,
    pub conflicts: Vec<Conflict>,
    pub ratcheted: Vec<Path>,
}

impl Notes {
    pub fn add(&mut self, pointer: impl Into<String>, rule: Rule, reason: impl Into<Reason>) {
        self.written += 1;
        self.by_pointer.insert(pointer.into(), Note { order: self.written, rule, reason: reason.into() });
    }

    pub fn notice(&mut self, notice: impl Into<String>) {
        let notice = notice.into();
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    /// The last edit of this place or of one that holds it.
    fn covering(&self, pointer: &str) -> Option<&Note> {
        let holders = pointer.match_indices('/').map(|(end, _)| &pointer[..end]).chain([pointer]);
        holders.filter_map(|holder| self.by_pointer.get(holder)).max_by_key(|note| note.order)
    }

    /// The edit that covers this place, or else the last edit within it.
    pub fn accounting_for(&self, pointer: &str) -> Option<&Note> {
        // `0` is the character after `/`, so the range is exactly the places below.
        let inner = || self.by_pointer.range(format!("{pointer}/")..format!("{pointer}0")).map(|(_, note)| note);
        self.covering(pointer).or_else(|| inner().max_by_key(|note| note.order))
    }
}

pub struct Draft {
    pub object: Json,
    pub notes: Notes,
    /// Those who own its fields, once it is merged.
    pub managers: Vec<Manager>,
}

impl Draft {
    pub fn new(object: Json) -> Draft {
        Draft { object, notes: Notes::default(), managers: Vec::new() }
    }

    /// Null where nothing is.
    pub fn at(&self, pointer: &str) -> &Json {
        self.object.at(pointer)
    }

    /// Whether what stands at the place was put there by this rule.
    pub fn is_from(&self, pointer: &str, rule: Rule) -> bool {
        self.notes.covering(pointer).is_some_and(|note| note.rule == rule)
    }

    /// Creates the objects above the place as needed. Setting null removes.
    pub fn set(&mut self, pointer: &str, value: impl Into<Json>, rule: Rule, reason: impl Into<Reason>) {
        let value = value.into();
        if *self.at(pointer) != value {
            self.put(pointer, value);
            self.notes.add(pointer, rule, reason);
        }
    }

    /// Sets the place only if it is unset.
    pub fn fill(&mut self, pointer: &str, value: impl Into<Json>, rule: Rule, reason: impl Into<Reason>) {
        if self.at(pointer).is_null() {
            self.set(pointer, value, rule, reason);
        }
    }

    pub fn default(&mut self, pointer: &str, value: impl Into<Json>, reason: impl Into<Reason>) {
        self.fill(pointer, value, Rule::Defaulted, reason);
    }

    pub fn remove(&mut self, pointer: &str, rule: Rule, reason: impl Into<Reason>) {
        self.set(pointer, Json::Null, rule, reason);
    }

    /// Appends to a list, which is created if need be.
    pub fn inject(&mut self, list: &str, element: impl Into<Json>, reason: impl Into<Reason>) {
        if !self.at(list).is_array() {
            self.put(list, Json::Array(Vec::new()));
            self.notes.by_pointer.remove(list);
        }
        if let Some(Json::Array(items)) = self.object.pointer_mut(list) {
            self.notes.add(pointer::item(list, items.len()), Rule::ElementInjected, reason);
            items.push(element.into());
        }
    }

    /// An edit without a note, for what the provider never reads.
    pub fn put(&mut self, pointer: &str, value: Json) {
        let Some((parent, last)) = pointer::split(pointer) else { return };
        if value.is_set() && self.at(parent).is_null() {
            self.put(parent, Json::Object(Map::new()));
        }
        match self.object.pointer_mut(parent) {
            Some(Json::Object(members)) if value.is_null() => drop(members.remove(&last)),
            Some(Json::Object(members)) => drop(members.insert(last, value)),
            Some(Json::Array(items)) => {
                if let Some(slot) = last.parse().ok().and_then(|index: usize| items.get_mut(index)) {
                    *slot = value;
                }
            }
            _ => {}
        }
    }
}
