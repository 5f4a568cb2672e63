//! The round trip through Go's types. A field that is not a pointer cannot tell its zero value from unset, so the
//! value is dropped or defaulted; quantities, times and bytes come back as Go prints them.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use morphscope_schema::{Origin, Schema, SchemaType, Schemas};
use serde_json::{Map, Value as Json};

use super::site::Site;
use super::{BuiltIn, schema_props};
use crate::Rule;
use crate::draft::{Draft, Notes};
use crate::facts::Field;
use crate::pointer::{self, Lenient};
use crate::refusal::Refusal;
use crate::scalar::{Quantity, canonical_time};

pub const BASE64: GeneralPurpose =
    GeneralPurpose::new(&STANDARD, GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true));

const NO_SUCH_FIELD: &str = "The API server's type has no such field.";
const BAD_QUANTITY: &str =
    "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'";

/// Decodes every struct, and returns them, each before those that it holds.
pub fn through_go_types<'a>(kind: &BuiltIn<'a>, draft: &mut Draft) -> Result<Vec<Site<'a>>, Refusal> {
    let (mut done, mut pending) = (Vec::new(), vec![kind.root_site()]);
    while let Some(site) = pending.pop() {
        let Some(value) = draft.object.pointer_mut(&site.pointer) else { continue };
        let Json::Object(members) = value else { return Err(cannot_hold("struct", value)) };
        decode_struct(kind, &site, members, &mut draft.notes)?;
        pending.extend(site.children(value).into_iter().rev());
        done.push(site);
    }
    Ok(done)
}

fn decode_struct(
    kind: &BuiltIn,
    site: &Site,
    members: &mut Map<String, Json>,
    notes: &mut Notes,
) -> Result<(), Refusal> {
    members.retain(|name, value| {
        let is_declared = site.schema.property(name).is_some();
        if !is_declared {
            notes.add(pointer::child(&site.pointer, name), Rule::Pruned, NO_SUCH_FIELD);
        }
        is_declared && value.is_set()
    });
    let (facts, plain) = (site.facts(kind.part), Field::default());
    for (name, schema) in site.fields() {
        let field = facts.field(name).unwrap_or(&plain);
        if let Some(value) = members.get_mut(name) {
            let at = site.field(name);
            respell(value, schema, field.milli, &at, notes)?;
            if let Some((rule, reason)) = loss(value, schema, field).filter(|_| !is_newer_pointer(kind, site, name)) {
                members.remove(name);
                notes.add(at, rule, reason);
            }
        }
        if let Some(default) = field.default.as_ref().filter(|_| !field.discarded && !members.contains_key(name)) {
            members.insert(name.to_owned(), default.clone());
            let (rule, reason) = match default {
                Json::Object(members) if members.is_empty() => (
                    Rule::EmptyStructAdded,
                    "The API server always writes this object, with the defaults of its fields.",
                ),
                _ => (Rule::Defaulted, "The API server gives this field a default."),
            };
            notes.add(site.field(name), rule, reason);
        }
    }
    Ok(())
}

/// Why the value is not stored, if it is not.
fn loss(value: &Json, schema: &Schema, field: &Field) -> Option<(Rule, &'static str)> {
    let is_collection = schema.items.is_some() || schema.values().is_some();
    let is_plain_scalar = !field.keeps_zero && schema.ty.is_some_and(|ty| ty != SchemaType::Object);
    if field.discarded {
        Some((Rule::Discarded, "The API server does not store this field: its feature is off by default, or is gone."))
    } else if is_collection && value.is_hollow() {
        Some((Rule::EmptyDropped, "The API server stores an empty list or map as no value at all."))
    } else if is_plain_scalar && value.is_hollow() {
        Some((
            Rule::EmptyDropped,
            "The API server's type for this field cannot tell `\"\"` from unset, and leaves it out.",
        ))
    } else if is_plain_scalar && value.is_zero() {
        Some((
            Rule::ZeroDropped,
            "The API server's type for this field cannot tell `0` or `false` from unset, and leaves it out.",
        ))
    } else {
        None
    }
}

/// A number or a flag that only a pasted `/openapi/v2` has. By Kubernetes' conventions a new one is a pointer.
fn is_newer_pointer(kind: &BuiltIn, site: &Site, name: &str) -> bool {
    let is_number_or_flag = |field: &Schema| matches!(field.ty, Some(SchemaType::Integer | SchemaType::Boolean));
    let as_recorded = || Schemas::default().definition(site.schema.definition.as_deref()?);
    kind.apply.kind.origin != Origin::BuiltIn
        && site.schema.property(name).is_some_and(|field| is_number_or_flag(field))
        && as_recorded().is_some_and(|known| known.property(name).is_none())
}

/// Rewrites the scalars of one field, down to the next structs.
fn respell(value: &mut Json, schema: &Schema, milli: bool, at: &str, notes: &mut Notes) -> Result<(), Refusal> {
    match (value, schema.items.as_ref().or(schema.values())) {
        (Json::Array(items), Some(below)) => {
            let mut items = items.iter_mut().enumerate();
            items.try_for_each(|(index, item)| respell(item, below, milli, &pointer::item(at, index), notes))
        }
        (Json::Object(members), Some(below)) => {
            members.iter_mut().try_for_each(|(key, it)| respell(it, below, milli, &pointer::child(at, key), notes))
        }
        (value, Some(_)) => Err(cannot_hold("collection", value)),
        (Json::Object(members), None) if schema.short_definition() == Some("CustomResourceSubresourceStatus") => {
            for (name, _) in std::mem::take(members) {
                notes.add(pointer::child(at, &name), Rule::Pruned, NO_SUCH_FIELD);
            }
            Ok(())
        }
        (value, None) if schema.short_definition() == Some("JSONSchemaProps") => {
            schema_props::decode(value, at, notes);
            Ok(())
        }
        (value, None) => {
            if let Some((canonical, rule, reason)) = canonical(value, schema, milli)?.filter(|it| it.0 != *value) {
                *value = canonical;
                notes.add(at, rule, reason);
            }
            Ok(())
        }
    }
}

fn canonical(value: &Json, schema: &Schema, milli: bool) -> Result<Option<(Json, Rule, &'static str)>, Refusal> {
    let undecodable = |why: String| Refusal::Undecodable(why);
    Ok(Some(match (schema.short_definition(), schema.format.as_deref()) {
        (Some("Quantity"), _) => {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            let quantity = Quantity::parse(&text).ok_or_else(|| undecodable(quantity_complaint(&text).into()))?;
            let quantity = if milli { quantity.round_to_milli() } else { quantity };
            let reason =
                "The API server writes a quantity in canonical form: no fraction, and the largest suffix that fits.";
            (quantity.to_string().into(), Rule::QuantityCanonical, reason)
        }
        (Some(name @ ("Time" | "MicroTime")), _) => {
            let time = canonical_time(value.text(), name == "MicroTime");
            let time =
                time.ok_or_else(|| undecodable(format!("parsing time {value} as \"2006-01-02T15:04:05Z07:00\"")))?;
            (time.into(), Rule::ValueCanonical, "The API server writes a time in UTC, to a fixed precision.")
        }
        (_, Some("byte")) => {
            let bytes = BASE64.decode(value.text().replace(['\r', '\n'], "")).map_err(|error| {
                let offset =
                    if let base64::DecodeError::InvalidByte(at, _) = error { at } else { value.text().len() / 4 * 4 };
                undecodable(format!("illegal base64 data at input byte {offset}"))
            })?;
            let reason = "The API server decodes base64 and encodes it again, without line breaks.";
            (BASE64.encode(bytes).into(), Rule::ValueCanonical, reason)
        }
        (_, Some(format @ ("int32" | "int64"))) => {
            let whole = value.as_i64().or_else(|| value.as_f64().filter(|it| it.fract() == 0.0).map(|it| it as i64));
            let whole = whole.ok_or_else(|| undecodable(format!("unrecognized type: {format}")))?;
            let held = if format == "int32" { i64::from(whole as i32) } else { whole };
            (held.into(), Rule::ValueCanonical, "The number does not fit this field's 32 bits, and wraps around.")
        }
        _ => return Ok(None),
    }))
}

fn quantity_complaint(text: &str) -> &'static str {
    let suffix = text.trim_start_matches(|c: char| c.is_ascii_digit() || "+-.".contains(c));
    let is_suffix_like = !text.is_empty() && suffix.chars().all(|c| "eEinumkKMGTP".contains(c));
    if is_suffix_like { "unable to parse quantity's suffix" } else { BAD_QUANTITY }
}

fn cannot_hold(wanted: &str, value: &Json) -> Refusal {
    Refusal::Undecodable(format!("cannot restore {wanted} from: {value}"))
}
