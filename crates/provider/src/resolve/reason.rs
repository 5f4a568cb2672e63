//! Why a place in the object has its type.

use std::sync::Arc;

use morphscope_cty::{Path, Type};
use morphscope_schema::{Schema, SchemaType};
use morphscope_syntax::Span;
use morphscope_trace::words::{a_type, capital, count, type_place};
use morphscope_trace::{Effect, Outline, Rule};

use super::{Target, convert, free_form_field, outline};
use crate::release::Behaviour;

#[derive(Clone, Debug)]
pub struct TypeReason {
    pub rule: Rule,
    pub effect: Effect,
    pub sentence: String,
    /// `None` for a field that the provider adds.
    pub schema: Option<Arc<dyn Outline>>,
    /// The part of the schema that decided. For a tuple, that is the free-form field inside it.
    pub span: Option<Span>,
}

impl Target {
    /// `ty` is the part of [`Target::ty`] at `path`.
    pub fn reason_for(&self, path: &Path, ty: &Type, behaviour: &Behaviour) -> TypeReason {
        let schema = self.schema_at(path);
        let here = type_place(path);
        let mut schema_span = self.span_at(path);
        let is_int_or_string = schema.is_some_and(|schema| convert::is_int_or_string(schema, behaviour));
        let (rule, effect, sentence) = match (ty, schema) {
            (Type::Object(attributes), _) if path.is_root() => {
                let sentence = format!(
                    "The schema of `{}` becomes an object of {}. `status` is left out, as only the cluster writes it.",
                    self.kind.name.kind,
                    count(attributes.len(), "attribute")
                );
                (Rule::ResourceType, Effect::Changed, sentence)
            }
            (_, None) => (Rule::CommonField, Effect::Kept, format!("The provider adds {here} as {}.", a_type(ty))),
            (Type::Tuple(_), _) => {
                let free_form = free_form_field(ty).unwrap_or_default();
                let free_form: Path = path.steps().iter().chain(free_form.steps()).cloned().collect();
                schema_span = self.span_at(&free_form).or(schema_span);
                let sentence = format!(
                    "{here} is an array, but {} in it is free-form, so it becomes a tuple instead of a list. A \
                     tuple's length is part of its type.",
                    type_place(&free_form)
                );
                (Rule::ArrayToTuple, Effect::Warning, sentence)
            }
            (Type::Dynamic, Some(schema)) => {
                let sentence = format!("{here} {}, so it is dynamic: any value passes as it is.", why_dynamic(schema));
                (Rule::FreeForm, Effect::Changed, sentence)
            }
            (Type::String, _) if is_int_or_string => {
                let sentence =
                    format!("{here} is an int-or-string. It is held as a string, and digits are sent as a number.");
                (Rule::IntOrString, Effect::Changed, sentence)
            }
            (Type::Object(attributes), Some(schema)) if schema.preserve_unknown_fields => {
                let sentence = format!(
                    "{here} preserves unknown fields, but it declares {}, and the provider allows no others.",
                    count(attributes.len(), "attribute")
                );
                (Rule::ClosedObject, Effect::Warning, sentence)
            }
            (Type::Object(attributes), _) => {
                let sentence =
                    format!("{here} has properties, so it is an object of {}.", count(attributes.len(), "attribute"));
                (Rule::PropertiesToObject, Effect::Kept, sentence)
            }
            (Type::Map(_), _) => (
                Rule::AdditionalPropertiesToMap,
                Effect::Kept,
                format!("{here} has `additionalProperties`, so it is a map."),
            ),
            (Type::List(_), _) => (Rule::ArrayToList, Effect::Kept, format!("{here} is an array, so it is a list.")),
            _ => (Rule::Primitive, Effect::Kept, format!("{here} is {}.", a_type(ty))),
        };
        TypeReason { rule, effect, sentence: capital(&sentence), schema: schema.map(outline::of), span: schema_span }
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
