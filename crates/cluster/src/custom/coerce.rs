//! Structural pruning and defaulting: the object keeps what its schema declares, and gains the schema's defaults.

use morphscope_schema::{Additional, Kind, Schema};
use serde_json::{Map, Value as Json};

use crate::draft::{Draft, Notes};
use crate::refusal::Refusal;
use crate::{Rule, metadata, pointer};

const PRUNED: &str = "The schema neither declares this field nor sets `x-kubernetes-preserve-unknown-fields` \
    on its parent, so the API server prunes it.";
/// Defaults within lists of defaults can multiply. Storage takes no object of this size.
const MOST_DEFAULTED_BYTES: usize = 2 * 1024 * 1024;
const DEFAULTED: &str = "The schema gives this field a default.";

/// An applied object is only defaulted before it is validated. Pruning waits for storage, so that a null which
/// the merge left behind is refused, and not dropped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Request,
    Storage,
}

pub fn coerce(draft: &mut Draft, kind: &Kind, pass: Pass) -> Result<(), Refusal> {
    let prunes = pass == Pass::Storage && !kind.preserve_unknown_fields;
    let mut walk = Walk { notes: &mut draft.notes, prunes, resources: vec![String::new()], defaulted_bytes: 0 };
    if let Some(root) = &kind.root {
        walk.visit(&mut draft.object, root, "", false);
    }
    if walk.defaulted_bytes > MOST_DEFAULTED_BYTES {
        return Err(Refusal::Internal("the schema's defaults make the object too large to store".into()));
    }
    for resource in walk.resources {
        metadata::coerce(draft, &format!("{resource}/metadata"));
    }
    Ok(())
}

struct Walk<'a> {
    notes: &'a mut Notes,
    prunes: bool,
    /// The places of the whole objects that were met.
    resources: Vec<String>,
    defaulted_bytes: usize,
}

impl Walk<'_> {
    /// `preserved` carries a list's `x-kubernetes-preserve-unknown-fields` to its elements.
    fn visit(&mut self, value: &mut Json, schema: &Schema, at: &str, preserved: bool) {
        let preserved = preserved || schema.preserve_unknown_fields;
        if value.is_null() && !schema.nullable {
            *value = self.default(schema, at).unwrap_or_default();
        }
        match value {
            Json::Object(members) => self.members(members, schema, at, preserved),
            Json::Array(items) => {
                let free = Schema::default();
                for (index, item) in items.iter_mut().enumerate() {
                    self.visit(item, schema.items.as_deref().unwrap_or(&free), &pointer::item(at, index), preserved);
                }
            }
            _ => {}
        }
    }

    fn default(&mut self, schema: &Schema, at: &str) -> Option<Json> {
        let default = schema.default.as_ref().filter(|_| self.defaulted_bytes <= MOST_DEFAULTED_BYTES)?;
        self.defaulted_bytes += default.to_string().len();
        self.notes.add(at, Rule::Defaulted, DEFAULTED);
        Some(default.clone())
    }

    fn members(&mut self, members: &mut Map<String, Json>, schema: &Schema, at: &str, preserved: bool) {
        if schema.embedded_resource {
            self.resources.push(at.to_owned());
        }
        let is_resource = at.is_empty() || schema.embedded_resource;
        for (name, field) in &schema.properties {
            if field.default.is_some() && !members.contains_key(&**name) {
                members.extend(self.default(field, &pointer::child(at, name)).map(|value| (name.to_string(), value)));
            }
        }
        members.retain(|name, value| {
            let place = pointer::child(at, name);
            match schema.member(name) {
                _ if is_resource && ["apiVersion", "kind", "metadata"].contains(&name.as_str()) => !value.is_null(),
                Some(field) => {
                    self.visit(value, field, &place, false);
                    !value.is_null() || field.nullable || !self.prunes
                }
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
}
