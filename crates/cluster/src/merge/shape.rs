//! A schema as server-side apply reads it: what is merged piece by piece, and by which keys.

use morphscope_schema::{Additional, Kind, Name, Schema};
use serde_json::{Map, Value as Json};

use crate::apply::Registry;
use crate::pointer::Lenient;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Replaced whole.
    Atomic,
    Members,
    /// A list whose elements are known by their keys, or by their values.
    Keyed,
}

#[derive(Clone, Copy)]
pub struct Shape<'a> {
    /// `None` in free-form content.
    pub schema: Option<&'a Schema>,
    /// A whole object, with `apiVersion`, `kind` and `metadata`.
    is_resource: bool,
    /// Fields that are not declared are allowed here. That is inherited from above.
    is_open: bool,
    metadata: &'a Schema,
    registry: &'a dyn Registry,
}

impl<'a> Shape<'a> {
    pub fn root(kind: &'a Kind, metadata: &'a Schema, registry: &'a dyn Registry) -> Shape<'a> {
        let schema = kind.root.as_deref().filter(|_| !kind.preserve_unknown_fields);
        let is_open = schema.is_none_or(|schema| schema.preserve_unknown_fields);
        Shape { schema, is_resource: true, is_open, metadata, registry }
    }

    pub fn member(self, name: &str) -> Shape<'a> {
        if self.is_resource && name == "metadata" {
            return Shape { schema: Some(self.metadata), is_resource: false, is_open: false, ..self };
        }
        self.below(self.schema.and_then(|schema| schema.member(name)).map(|it| &**it))
    }

    pub fn element(self) -> Shape<'a> {
        self.below(self.schema.and_then(|schema| schema.items.as_deref()))
    }

    fn below(self, schema: Option<&'a Schema>) -> Shape<'a> {
        let is_open = self.is_open || schema.is_some_and(|schema| schema.preserve_unknown_fields);
        Shape { schema, is_resource: schema.is_some_and(|schema| schema.embedded_resource), is_open, ..self }
    }

    /// Whether a member is a field of its own, and not the entry of a map.
    pub fn has_property(self, name: &str) -> bool {
        self.is_resource && name == "metadata" || self.schema.is_some_and(|schema| schema.property(name).is_some())
    }

    pub fn declares(self, name: &str) -> bool {
        let is_free = |schema: &Schema| schema.properties.is_empty() || schema.additional != Additional::Absent;
        self.is_open
            || (self.is_resource && ["apiVersion", "kind", "metadata"].contains(&name))
            || self.schema.is_none_or(|schema| is_free(schema) || schema.property(name).is_some())
    }

    pub fn layout(self, value: &Json) -> Layout {
        let word = |word: fn(&Schema) -> &Option<Name>| self.schema.and_then(|schema| word(schema).as_deref());
        // Built-in kinds hold raw JSON and CRD schemas under a definition that has no fields.
        let is_raw = self.schema.is_some_and(|schema| schema.definition.is_some() && schema.properties.is_empty());
        let merges = word(|it| &it.patch_strategy).is_some_and(|strategy| strategy.contains("merge"));
        match (value, word(|it| &it.list_type)) {
            (Json::Object(_), _) if !is_raw && word(|it| &it.map_type) != Some("atomic") => Layout::Members,
            (Json::Array(_), Some("map" | "set")) => Layout::Keyed,
            (Json::Array(_), None) if merges => Layout::Keyed,
            _ => Layout::Atomic,
        }
    }

    /// The names of a keyed list's keys. A set has none.
    pub fn key_names(self) -> &'a [Name] {
        match self.schema {
            Some(schema) if schema.list_map_keys.is_empty() => schema.patch_merge_key.as_slice(),
            Some(schema) => &schema.list_map_keys,
            None => &[],
        }
    }

    /// The keys that an element has or gets by default.
    fn keys_of(self, element: &Json) -> Map<String, Json> {
        let default = |name: &str| self.registry.key_default(self.element().schema?, name);
        let key = |name: &Name| {
            let value = Some(&element[&**name]).filter(|value| value.is_set()).cloned();
            Some((name.to_string(), value.or_else(|| default(name))?))
        };
        self.key_names().iter().filter_map(key).collect()
    }

    /// An element's identity, as `managedFields` writes it. `None` if it has none of its keys.
    pub fn key_of(self, element: &Json) -> Option<String> {
        if self.key_names().is_empty() {
            return Some(element.to_string());
        }
        Some(self.keys_of(element)).filter(|keys| !keys.is_empty()).map(|keys| Json::from(keys).to_string())
    }
}
