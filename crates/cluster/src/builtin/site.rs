//! The places in an object where a Go struct stands.

use morphscope_schema::{Kind, Schema};
use serde_json::Value as Json;

use crate::facts::{Part, StructFacts};
use crate::pointer::{self, Lenient};

#[derive(Clone)]
pub struct Site<'a> {
    pub schema: &'a Schema,
    pub pointer: String,
    /// As the facts name it: `v1/Service.spec.ports[]`.
    place: String,
}

impl<'a> Site<'a> {
    pub fn root(kind: &Kind, schema: &'a Schema) -> Site<'a> {
        Site { schema, pointer: String::new(), place: format!("{}/{}", kind.name.api_version, kind.name.kind) }
    }

    /// The name of the Go type, as in `ServicePort`.
    pub fn name(&self) -> &'a str {
        self.schema.short_definition().unwrap_or_default()
    }

    /// The pointer of a field, or of a place below one, as in `selector/matchLabels`.
    pub fn field(&self, path: &str) -> String {
        format!("{}/{path}", self.pointer)
    }

    pub fn facts<'p>(&self, part: &'p Part) -> StructFacts<'p> {
        part.of_struct(self.schema.definition.as_deref().unwrap_or_default(), &self.place)
    }

    /// The struct's fields, but for those that every kind shares.
    pub fn fields(&self) -> impl Iterator<Item = (&'a str, &'a Schema)> + use<'a> {
        let is_root = self.pointer.is_empty();
        let fields = self.schema.properties.iter().map(|(name, field)| (&**name, &**field));
        fields.filter(move |(name, _)| !(is_root && ["apiVersion", "kind", "metadata", "status"].contains(name)))
    }

    /// The structs directly below this one, whose value is `value`.
    pub fn children(&self, value: &Json) -> Vec<Site<'a>> {
        let mut found = Vec::new();
        for (name, field) in self.fields().filter(|(name, _)| value[name].is_set()) {
            collect(&value[name], field, self.field(name), &format!("{}.{name}", self.place), &mut found);
        }
        found
    }
}

fn collect<'a>(value: &Json, schema: &'a Schema, pointer: String, place: &str, found: &mut Vec<Site<'a>>) {
    if !schema.properties.is_empty() {
        found.push(Site { schema, pointer, place: place.to_owned() });
    } else if let Some(below) = schema.items.as_ref().or(schema.values()) {
        let place = format!("{place}[]");
        for (index, item) in value.items().iter().enumerate() {
            collect(item, below, pointer::item(&pointer, index), &place, found);
        }
        for (key, member) in value.members() {
            collect(member, below, pointer::child(&pointer, key), &place, found);
        }
    }
}
