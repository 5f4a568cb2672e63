//! What an API server asks of a CRD's schema, as far as taking parts out of one can break it.

use morphscope_schema::{Schema, SchemaType};
use serde_json::Value as Json;

/// The names of a member of a schema input, from the keyword that holds it. `None` outside any schema.
fn within_schema<'a>(names: &'a [&'a str]) -> Option<&'a [&'a str]> {
    let start = names.iter().position(|name| *name == "openAPIV3Schema").map(|root| root + 1);
    let is_bare = matches!(names.get(1), Some(&("properties" | "required" | "x-kubernetes-validations")));
    let mut below = &names[start.or(is_bare.then_some(1))?..];
    while let ["properties", _, rest @ ..] | ["items" | "additionalProperties", rest @ ..] = below
        && !rest.is_empty()
    {
        below = rest;
    }
    Some(below)
}

/// Whether a member of a schema input may be tried. What says which type a field has stays with the field.
pub(super) fn may_remove(names: &[&str]) -> bool {
    match within_schema(names) {
        None => names.last() == Some(&"subresources"),
        Some(["type" | "items" | "x-kubernetes-int-or-string"]) => false,
        Some(below) => matches!(below, [_] | ["properties" | "required", _]),
    }
}

/// A CEL rule may name any field below it. So those that the failure does not need go before any field does.
pub(super) fn is_rule(names: &[&str]) -> bool {
    within_schema(names) == Some(&["x-kubernetes-validations"])
}

/// How many schemas in a tree refer to something that is not there.
pub(super) fn faults(schema: &Schema) -> usize {
    let children = schema.properties.values().chain(&schema.items).chain(schema.values());
    usize::from(!is_whole(schema)) + children.map(|child| faults(child)).sum::<usize>()
}

fn is_whole(schema: &Schema) -> bool {
    let is_keyed = schema.list_type.as_deref() == Some("map");
    let has_key = |key| {
        let items = schema.items.as_deref();
        items.is_some_and(|items| {
            items
                .property(key)
                .is_some_and(|it| it.default.is_some() || items.required.iter().any(|name| **name == *key))
        })
    };
    let is_set_of_objects = schema.list_type.as_deref() == Some("set")
        && schema.items.as_ref().is_some_and(|items| items.ty == Some(SchemaType::Object) && items.map_type.is_none());
    let mut branches =
        schema.validation.iter().flat_map(|it| it.all_of.iter().chain(&it.any_of).chain(&it.one_of).chain(&it.not));

    (schema.ty.is_some() || schema.int_or_string || schema.preserve_unknown_fields)
        && is_keyed != schema.list_map_keys.is_empty()
        && schema.list_map_keys.iter().all(|key| has_key(key))
        && !is_set_of_objects
        && (!schema.embedded_resource || schema.preserve_unknown_fields || !schema.properties.is_empty())
        && schema.default.as_ref().is_none_or(|default| declares(schema, default))
        && branches.all(|branch| branch.properties.keys().all(|name| schema.member(name).is_some()))
}

/// A default may hold no field that would be pruned.
fn declares(schema: &Schema, value: &Json) -> bool {
    match value {
        Json::Object(fields) => fields.iter().all(|(name, field)| {
            schema.member(name).map_or(schema.preserve_unknown_fields, |member| declares(member, field))
        }),
        Json::Array(elements) => {
            schema.items.iter().all(|items| elements.iter().all(|element| declares(items, element)))
        }
        _ => true,
    }
}
