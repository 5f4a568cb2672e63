//! Before it merges, the server checks that the request has the schema's shape. It is stricter than for other
//! requests: an undeclared field or a repeated key is refused, and not pruned.

use std::collections::HashSet;

use morphscope_cty::go_quote;
use morphscope_schema::{Schema, SchemaType};
use serde_json::Value as Json;

use super::fields::Part;
use super::shape::{Layout, Shape};
use crate::pointer::Lenient;
use crate::refusal::Refusal;

pub fn check(request: &Json, shape: Shape) -> Result<(), Refusal> {
    let mut faults = Vec::new();
    visit(request, shape, "", &mut faults);
    if faults.is_empty() { Ok(()) } else { Err(Refusal::Untyped(faults)) }
}

fn visit(value: &Json, shape: Shape, at: &str, faults: &mut Vec<String>) {
    if let Some(complaint) = shape.schema.and_then(|schema| mismatch(value, schema)) {
        return faults.push(format!("{at}: {complaint}"));
    }
    for (name, member) in value.members() {
        if !shape.declares(name) {
            return faults.push(format!("{at}.{name}: field not declared in schema"));
        }
        visit(member, shape.member(name), &format!("{at}.{name}"), faults);
    }
    let mut seen = HashSet::new();
    for (index, element) in value.items().iter().enumerate() {
        let mut step = format!("[{index}]");
        if shape.layout(value) == Layout::Keyed {
            let Some(key) = shape.key_of(element) else {
                let keys: Vec<_> = shape.key_names().iter().map(|name| go_quote(name)).collect();
                return faults.push(format!(
                    "{at}: element {index}: associative list with keys has an element that omits all key fields [{}] \
                     (and doesn't have default values for any key fields)",
                    keys.join(" ")
                ));
            };
            step = Part::Element(key).text();
            if !seen.insert(step.clone()) {
                faults.push(format!("{at}: duplicate entries for key {step}"));
            }
        }
        visit(element, shape.element(), &format!("{at}{step}"), faults);
    }
}

fn mismatch(value: &Json, schema: &Schema) -> Option<String> {
    // Quantities, times and int-or-string are "strings" with a definition or a format, and take any scalar here.
    let is_any_scalar = schema.definition.is_some() || schema.format.as_deref().is_some_and(|format| format != "byte");
    let dump = || format!("&value.valueUnstructured{{Value:{value}}}");
    match schema.ty.filter(|_| value.is_set())? {
        SchemaType::Object if !value.is_object() && (schema.definition.is_none() || !schema.properties.is_empty()) => {
            Some(format!("expected map, got &{{{}}}", value.as_str().map_or_else(|| value.to_string(), str::to_owned)))
        }
        SchemaType::Array if !value.is_array() => {
            Some(format!("expected list, got &{{{}}}", value.as_str().map_or_else(|| value.to_string(), str::to_owned)))
        }
        SchemaType::String if !value.is_string() && !is_any_scalar => Some(format!("expected string, got {}", dump())),
        SchemaType::Boolean if !value.is_boolean() => Some(format!("expected boolean, got &{{{}}}", value.text())),
        SchemaType::Integer | SchemaType::Number if !value.is_number() => {
            let found = if value.is_boolean() { "bool" } else { "string" };
            Some(format!("expected numeric (int or float), got {found}"))
        }
        _ => None,
    }
}
