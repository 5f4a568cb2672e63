//! A schema as a tree to unfold in the stepper.

use std::sync::Arc;

use morphscope_schema::{Schema, SchemaType};
use morphscope_trace::Outline;

#[derive(Debug)]
struct SchemaOutline(Arc<Schema>);

pub(super) fn of(schema: &Arc<Schema>) -> Arc<dyn Outline> {
    Arc::new(SchemaOutline(schema.clone()))
}

impl Outline for SchemaOutline {
    fn summary(&self) -> String {
        let schema = &self.0;
        let parts = [
            Some(schema.ty.map_or("no type", SchemaType::name).to_owned()),
            schema.short_definition().map(str::to_owned),
            schema.format.as_ref().map(|format| format!("format {format}")),
            schema.int_or_string.then(|| "int-or-string".to_owned()),
            schema.preserve_unknown_fields.then(|| "preserve-unknown-fields".to_owned()),
            schema.nullable.then(|| "nullable".to_owned()),
            schema.default.as_ref().map(|default| format!("default {default}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    fn children(&self) -> Vec<(String, Arc<dyn Outline>)> {
        let properties = self.0.properties.iter().map(|(name, schema)| (&**name, schema));
        let items = self.0.items.iter().map(|schema| ("items", schema));
        let values = self.0.values().map(|schema| ("additionalProperties", schema));
        properties.chain(items).chain(values).map(|(name, schema)| (name.to_owned(), of(schema))).collect()
    }
}
