//! A CRD's own schema is a Go struct too. It nests without end, so the probe leaves it to this rule.

use serde_json::Value as Json;

use crate::Rule;
use crate::draft::Notes;
use crate::pointer::{self, Lenient};

/// Keywords whose zero or empty value is kept: pointers and raw JSON.
const KEPT: [&str; 17] = [
    "additionalItems",
    "additionalProperties",
    "default",
    "example",
    "externalDocs",
    "items",
    "maxItems",
    "maxLength",
    "maxProperties",
    "maximum",
    "minItems",
    "minLength",
    "minProperties",
    "minimum",
    "multipleOf",
    "not",
    "x-kubernetes-preserve-unknown-fields",
];

/// The other keywords that the struct has.
const PLAIN: [&str; 27] = [
    "$ref",
    "$schema",
    "allOf",
    "anyOf",
    "definitions",
    "dependencies",
    "description",
    "enum",
    "exclusiveMaximum",
    "exclusiveMinimum",
    "format",
    "id",
    "nullable",
    "oneOf",
    "pattern",
    "patternProperties",
    "properties",
    "required",
    "title",
    "type",
    "uniqueItems",
    "x-kubernetes-embedded-resource",
    "x-kubernetes-int-or-string",
    "x-kubernetes-list-map-keys",
    "x-kubernetes-list-type",
    "x-kubernetes-map-type",
    "x-kubernetes-validations",
];

const OMITTED: &str = "The API server's type for a CRD's schema leaves out a keyword that is empty or `false`.";

pub fn decode(schema: &mut Json, at: &str, notes: &mut Notes) {
    let Json::Object(keywords) = schema else { return };
    keywords.retain(|keyword, value| {
        let (keyword, place) = (keyword.as_str(), pointer::child(at, keyword));
        match (keyword, &mut *value) {
            ("items" | "additionalProperties" | "not", below) => decode(below, &place, notes),
            ("properties", Json::Object(properties)) => {
                properties.iter_mut().for_each(|(name, below)| decode(below, &pointer::child(&place, name), notes));
            }
            ("allOf" | "anyOf" | "oneOf", Json::Array(schemas)) => {
                (0..).zip(schemas).for_each(|(index, below)| decode(below, &pointer::item(&place, index), notes));
            }
            ("x-kubernetes-validations", Json::Array(rules)) => {
                (0..).zip(rules).for_each(|(index, rule)| decode_rule(rule, &pointer::item(&place, index), notes));
            }
            _ => {}
        }
        let (rule, reason) = match KEPT.contains(&keyword) {
            true => return value.is_set(),
            false if !PLAIN.contains(&keyword) => (Rule::Pruned, "A CRD's schema has no such keyword."),
            false if value.is_hollow() => (Rule::EmptyDropped, OMITTED),
            false if value.is_zero() => (Rule::ZeroDropped, OMITTED),
            false => return value.is_set(),
        };
        notes.add(place, rule, reason);
        false
    });
}

fn decode_rule(rule: &mut Json, at: &str, notes: &mut Notes) {
    let Json::Object(fields) = rule else { return };
    fields.retain(|name, value| {
        let is_dropped = name != "rule" && value.is_hollow();
        if is_dropped {
            notes.add(pointer::child(at, name), Rule::EmptyDropped, OMITTED);
        }
        !is_dropped
    });
}
