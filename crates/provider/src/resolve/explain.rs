//! The trace of a resolved type.
//!
//! Types are cached and a Pod's has thousands of parts, so the trace is read off the finished type, and keeps to
//! the parts that the manifest uses. Unset tuples beside those are added, since the cluster may fill them.

use std::collections::VecDeque;

use morphscope_cty::{Path, Step, Type, Value};
use morphscope_schema::{Schema, SchemaType};
use morphscope_trace::Effect;
use morphscope_trace::words::{a_type, count, type_place};

use super::{Target, convert, outline};
use crate::call::Call;

/// How deep a type is shown when there is no manifest to choose its parts.
const DEPTH_WITHOUT_MANIFEST: usize = 2;

pub(crate) fn explain(call: &mut Call<'_>, target: &Target, ty: &Type, manifest: Option<&Value>) {
    if call.is_traced() {
        let explainer = Explainer { target, has_manifest: manifest.is_some() };
        explainer.node(call, ty, &Vec::from_iter(manifest));
    }
}

/// The way to the nearest free-form part of a type.
pub fn free_form_field(ty: &Type) -> Option<Path> {
    let mut queue = VecDeque::from([(Path::root(), ty)]);
    // Only parts that lead to one are queued, and a few of those are enough to choose a short way.
    while let Some((path, ty)) = queue.pop_front() {
        if ty.is_dynamic() {
            return Some(path);
        }
        let room = 64 - queue.len();
        let leads = parts(ty).into_iter().filter(|(_, part)| part.has_dynamic()).take(room);
        queue.extend(leads.map(|(step, part)| (path.child(step), part)));
    }
    None
}

fn parts(ty: &Type) -> Vec<(Step, &Type)> {
    match ty {
        Type::Object(attributes) => attributes.iter().map(|(name, ty)| (Step::Attr(name.clone()), ty)).collect(),
        Type::Map(element) => vec![(Step::Key("*".into()), element)],
        Type::List(element) | Type::Set(element) => vec![(Step::Index(0), element)],
        Type::Tuple(elements) => elements.iter().take(1).map(|element| (Step::Index(0), element)).collect(),
        _ => Vec::new(),
    }
}

struct Explainer<'a> {
    target: &'a Target,
    has_manifest: bool,
}

impl Explainer<'_> {
    /// `values` are all that the manifest has at this place in the type.
    fn node(&self, call: &mut Call<'_>, ty: &Type, values: &[&Value]) {
        self.describe(call, ty, values);
        if values.is_empty() && (self.has_manifest || call.path.steps().len() >= DEPTH_WITHOUT_MANIFEST) {
            return;
        }
        for (step, part) in parts(ty) {
            let below: Vec<&Value> = match &step {
                Step::Attr(name) => values.iter().filter_map(|value| value.get(name)).collect(),
                _ => values.iter().flat_map(|value| value.members()).collect(),
            };
            if !below.is_empty() || !self.has_manifest || matches!(part, Type::Tuple(_)) {
                call.at(step, |call| self.node(call, part, &below));
            }
        }
    }

    fn describe(&self, call: &mut Call<'_>, ty: &Type, values: &[&Value]) {
        let schema = self.target.schema_at(&call.path);
        let here = type_place(&call.path);
        let mut schema_span = self.target.span_at(&call.path);
        let is_int_or_string = schema.is_some_and(|schema| convert::is_int_or_string(schema, call.behaviour));
        let (rule, effect, sentence) = match (ty, schema) {
            (Type::Object(attributes), _) if call.path.is_root() => {
                let sentence = format!(
                    "The schema of `{}` becomes an object of {}. `status` is left out, as only the cluster writes it.",
                    self.target.kind.name.kind,
                    count(attributes.len(), "attribute")
                );
                ("resource-type", Effect::Changed, sentence)
            }
            (_, None) => ("common-field", Effect::Kept, format!("The provider adds {here} as {}.", a_type(ty))),
            (Type::Tuple(_), _) => {
                let free_form = free_form_field(ty).unwrap_or_default();
                let free_form: Path = call.path.steps().iter().chain(free_form.steps()).cloned().collect();
                schema_span = self.target.span_at(&free_form).or(schema_span);
                let sentence = format!(
                    "{here} is an array, but {} in it is free-form, so it becomes a tuple instead of a list. A \
                     tuple's length is part of its type.",
                    type_place(&free_form)
                );
                let is_set = !values.is_empty() || !self.has_manifest;
                ("array-to-tuple", if is_set { Effect::Warning } else { Effect::Kept }, sentence)
            }
            (Type::Dynamic, Some(schema)) => {
                let sentence = format!("{here} {}, so it is dynamic: any value passes as it is.", why_dynamic(schema));
                ("free-form", Effect::Changed, sentence)
            }
            (Type::String, _) if is_int_or_string => {
                let sentence =
                    format!("{here} is an int-or-string. It is held as a string, and digits are sent as a number.");
                ("int-or-string", Effect::Changed, sentence)
            }
            (Type::Object(attributes), Some(schema)) if schema.preserve_unknown_fields => {
                let sentence = format!(
                    "{here} preserves unknown fields, but it declares {}, and the provider allows no others.",
                    count(attributes.len(), "attribute")
                );
                ("closed-object", Effect::Warning, sentence)
            }
            (Type::Object(attributes), _) => {
                let sentence =
                    format!("{here} has properties, so it is an object of {}.", count(attributes.len(), "attribute"));
                ("properties-to-object", Effect::Kept, sentence)
            }
            (Type::Map(_), _) => (
                "additional-properties-to-map",
                Effect::Kept,
                format!("{here} has `additionalProperties`, so it is a map."),
            ),
            (Type::List(_), _) => ("array-to-list", Effect::Kept, format!("{here} is an array, so it is a list.")),
            _ => ("primitive", Effect::Kept, format!("{here} is {}.", a_type(ty))),
        };
        call.note(rule, effect, |_, mut event| {
            event.before = schema.map(outline::subject);
            event.source = values.iter().find_map(|value| value.origin());
            event.says(morphscope_trace::words::capital(&sentence)).after(ty).schema(schema_span)
        });
    }
}

fn why_dynamic(schema: &Schema) -> &'static str {
    match (schema.short_definition(), schema.ty) {
        (Some("JSONSchemaProps"), _) => "is a schema, which may nest without end",
        (Some("IntOrString"), _) => "is an int-or-string",
        _ if schema.int_or_string => "is an int-or-string",
        (_, Some(SchemaType::Object)) => "is an object that declares no properties",
        _ => "declares no type",
    }
}
