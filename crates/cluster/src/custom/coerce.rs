//! Structural pruning and defaulting: the object keeps what its schema declares, and gains the schema's defaults.

use morphscope_schema::{Additional, Kind, Schema};
use serde_json::{Map, Value as Json};

use crate::draft::{Draft, Notes};
use crate::{Rule, metadata, pointer};

const PRUNED: &str = "The schema neither declares this field nor sets `x-kubernetes-preserve-unknown-fields` \
    on its parent, so the API server prunes it.";
const DEFAULTED: &str = "The schema gives this field a default.";

/// An applied object is only defaulted before it is validated. Pruning waits for storage, so that a null which
/// the merge left behind is refused, and not dropped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Request,
    Storage,
}

pub fn coerce(draft: &mut Draft, kind: &Kind, pass: Pass) {
    let mut walk = Walk {
        notes: &mut draft.notes,
        prunes: pass == Pass::Storage && !kind.preserve_unknown_fields,
        resources: vec![String::new()],
    };
    if let Some(root) = &kind.root {
        walk.visit(&mut draft.object, root, "", false);
    }
    for resource in walk.resources {
        metadata::coerce(draft, &format!("{resource}/metadata"));
    }
}

struct Walk<'a> {
    notes: &'a mut Notes,
    prunes: bool,
    /// The places of the whole objects that were met.
    resources: Vec<String>,
}

impl Walk<'_> {
    /// `preserved` carries a list's `x-kubernetes-preserve-unknown-fields` to its elements.
    fn visit(&mut self, value: &mut Json, schema: &Schema, at: &str, preserved: bool) {
        let preserved = preserved || schema.preserve_unknown_fields;
        match value {
            Json::Object(members) => self.members(members, schema, at, preserved),
            Json::Array(items) => {
                let free = Schema::default();
                let below = schema.items.as_deref().unwrap_or(&free);
                for (index, item) in items.iter_mut().enumerate() {
                    let place = pointer::item(at, index);
                    if let Some(default) = below.default.as_ref().filter(|_| item.is_null() && !below.nullable) {
                        *item = default.clone();
                        self.notes.add(&place, Rule::Defaulted, DEFAULTED);
                    }
                    self.visit(item, below, &place, preserved);
                }
            }
            _ => {}
        }
    }

    fn members(&mut self, members: &mut Map<String, Json>, schema: &Schema, at: &str, preserved: bool) {
        if schema.embedded_resource {
            self.resources.push(at.to_owned());
        }
        let is_resource = at.is_empty() || schema.embedded_resource;
        for (name, _) in schema.properties.iter().filter(|(_, field)| field.default.is_some() && !field.nullable) {
            members.entry(&**name).or_insert(Json::Null);
        }
        for (name, field) in schema.properties.iter().filter(|(_, field)| field.nullable) {
            if let Some(default) = field.default.as_ref().filter(|_| !members.contains_key(&**name)) {
                members.insert(name.to_string(), default.clone());
                self.notes.add(pointer::child(at, name), Rule::Defaulted, DEFAULTED);
            }
        }
        members.retain(|name, value| {
            let place = pointer::child(at, name);
            match schema.member(name) {
                _ if is_resource && ["apiVersion", "kind", "metadata"].contains(&name.as_str()) => !value.is_null(),
                Some(field) => self.declared(value, field, place),
                None if preserved || !self.prunes => true,
                // `additionalProperties: true` keeps the key, and declares nothing below it.
                None if schema.additional != Additional::Absent => {
                    self.visit(value, &Schema::default(), &place, false);
                    true
                }
                None => {
                    self.notes.add(place, Rule::Pruned, PRUNED);
                    false
                }
            }
        });
    }

    /// Whether the member stays.
    fn declared(&mut self, value: &mut Json, field: &Schema, place: String) -> bool {
        if value.is_null() && !field.nullable {
            let Some(default) = &field.default else { return !self.prunes };
            *value = default.clone();
            self.notes.add(&place, Rule::Defaulted, DEFAULTED);
        }
        self.visit(value, field, &place, false);
        true
    }
}
