//! What an API server asks of a CRD's schema, as far as taking parts out of one can break it.

use morphscope_schema::{Name, Schema, SchemaType};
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
        Some(below) => matches!(below, [_] | ["properties" | "required" | "x-kubernetes-validations", _]),
    }
}

/// A CEL rule may name any field below it. So those that the failure does not need go before any field does.
pub(super) fn is_rule(names: &[&str]) -> bool {
    within_schema(names) == Some(&["x-kubernetes-validations"])
}

/// Each CEL rule, with a count of what the server needs to accept it: the fields that it may name, and the limits on
/// size, around it and within those fields, that bound its cost.
pub(super) fn rule_needs(schema: &Schema, limits_above: usize) -> Vec<(Name, usize)> {
    let mut needs = Vec::new();
    for rule in schema.validation.iter().flat_map(|validation| &validation.rules) {
        let texts = [Some(&rule.rule), rule.message_expression.as_ref(), rule.field_path.as_ref()];
        let text: String = texts.into_iter().flatten().map(|text| &**text).collect();
        needs.push((rule.rule.clone(), limits_above + named(schema, &text)));
    }
    for child in schema.properties.values().chain(&schema.items).chain(schema.values()) {
        needs.extend(rule_needs(child, limits_above + limits(schema)));
    }
    needs
}

/// A rule spells the signs in a name its own way, so only the words between them are looked for.
fn named(schema: &Schema, text: &str) -> usize {
    let is_named = |name: &str| name.split(['-', '.', '/', '_']).all(|word| text.contains(word));
    let fields = schema.properties.iter().filter(|(name, _)| is_named(name)).map(|(_, field)| field);
    let below = fields.chain(&schema.items).chain(schema.values()).map(|child| named(child, text));
    1 + usize::from(schema.format.is_some()) + limits(schema) + below.sum::<usize>()
}

fn limits(schema: &Schema) -> usize {
    let Some(it) = &schema.validation else { return 0 };
    [it.max_length, it.max_items, it.max_properties].iter().flatten().count() + usize::from(!it.allowed.is_empty())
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
