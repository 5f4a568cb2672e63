//! From a schema to a type.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use morphscope_cty::{Path, Step, Type};
use morphscope_schema::{Schema, SchemaType};

use crate::release::{Behaviour, Change};

/// The provider gives up on a schema with more levels than this.
const MAX_DEPTH: usize = 50;

/// A schema for which the provider has no type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsupported {
    pub path: Path,
    /// In the provider's words.
    pub(crate) message: &'static str,
}

/// The type of a whole object: without `status`, and with the fields that every object has.
pub(super) fn resource_type(
    root: &Arc<Schema>,
    metadata: &Arc<Schema>,
    behaviour: &Behaviour,
) -> Result<Type, Unsupported> {
    let mut converter = Converter { behaviour, path: Path::root(), shared: HashMap::new() };
    let ty = converter.convert(root)?.ty;
    let Some(attributes) = ty.attributes() else { return Ok(ty) };
    let mut attributes = attributes.clone();
    attributes.remove("status");
    for name in ["apiVersion", "kind"] {
        attributes.entry(name.into()).or_insert(Type::String);
    }
    attributes.insert("metadata".into(), converter.convert(metadata)?.ty);
    Ok(Type::Object(Arc::new(attributes)))
}

/// Whether the provider takes this for a string that may be sent as a number.
pub(super) fn is_int_or_string(schema: &Schema, behaviour: &Behaviour) -> bool {
    match schema.ty {
        None => schema.int_or_string && behaviour.has(Change::IntOrStringHint),
        Some(SchemaType::String) if is_standard_int_or_string(schema) => behaviour.has(Change::IntOrStringHint),
        Some(SchemaType::String) => {
            schema.format.as_deref() == Some("int-or-string") && behaviour.has(Change::IntOrStringByFormat)
        }
        Some(_) => false,
    }
}

fn is_standard_int_or_string(schema: &Schema) -> bool {
    schema.short_definition() == Some("IntOrString")
}

#[derive(Clone)]
struct Converted {
    ty: Type,
    holds_dynamic: bool,
    levels: usize,
}

impl Converted {
    fn leaf(ty: Type) -> Converted {
        Converted { holds_dynamic: ty.is_dynamic(), ty, levels: 1 }
    }

    fn wrapped(self, wrap: impl FnOnce(Type) -> Type) -> Converted {
        Converted { ty: wrap(self.ty), levels: self.levels + 1, ..self }
    }
}

struct Converter<'a> {
    behaviour: &'a Behaviour,
    path: Path,
    /// A definition is converted once, however often it is referred to.
    shared: HashMap<*const Schema, Converted>,
}

impl Converter<'_> {
    fn convert(&mut self, schema: &Arc<Schema>) -> Result<Converted, Unsupported> {
        let converted = match self.shared.get(&Arc::as_ptr(schema)) {
            Some(converted) => converted.clone(),
            None => self.convert_uncached(schema)?,
        };
        if self.path.steps().len() + converted.levels > MAX_DEPTH {
            return Err(self.unsupported("recursion runaway while generating type from OpenAPI spec"));
        }
        if Arc::strong_count(schema) > 1 {
            self.shared.insert(Arc::as_ptr(schema), converted.clone());
        }
        Ok(converted)
    }

    fn convert_uncached(&mut self, schema: &Schema) -> Result<Converted, Unsupported> {
        let leaf = match (schema.short_definition(), schema.ty) {
            _ if is_int_or_string(schema, self.behaviour) => Type::String,
            (Some("JSONSchemaProps" | "IntOrString"), _) | (_, None) => Type::Dynamic,
            (Some("CustomResourceSubresourceStatus"), _) if !self.behaviour.has(Change::FreeFormStatusSubresource) => {
                Type::map(Type::String)
            }
            (_, Some(SchemaType::String)) => Type::String,
            (_, Some(SchemaType::Integer | SchemaType::Number)) => Type::Number,
            (_, Some(SchemaType::Boolean)) => Type::Bool,
            (_, Some(SchemaType::Array)) => return self.array(schema),
            (_, Some(SchemaType::Object)) => return self.object(schema),
        };
        Ok(Converted::leaf(leaf))
    }

    fn array(&mut self, schema: &Schema) -> Result<Converted, Unsupported> {
        let items = schema.items.as_ref().ok_or_else(|| self.unsupported("unknown type: array"))?;
        let element = self.below(Step::Index(0), items)?;
        let is_tuple = items.short_definition() == Some("CustomResourceDefinitionVersion")
            || element.holds_dynamic && self.behaviour.has(Change::FreeFormTuples);
        Ok(element.wrapped(|ty| if is_tuple { Type::tuple([ty]) } else { Type::list(ty) }))
    }

    fn object(&mut self, schema: &Schema) -> Result<Converted, Unsupported> {
        match (schema.properties.is_empty(), schema.values()) {
            (true, None) => Ok(Converted::leaf(Type::Dynamic)),
            (true, Some(values)) => Ok(self.below(Step::Key("*".into()), values)?.wrapped(Type::map)),
            (false, Some(_)) => Err(self.unsupported("unknown type: object")),
            (false, None) => {
                let (mut attributes, mut holds_dynamic, mut levels) = (BTreeMap::new(), false, 0);
                for (name, property) in &schema.properties {
                    let converted = self.below(Step::Attr(name.clone()), property)?;
                    holds_dynamic |= converted.holds_dynamic;
                    levels = levels.max(converted.levels);
                    attributes.insert(name.clone(), converted.ty);
                }
                Ok(Converted { ty: Type::Object(Arc::new(attributes)), holds_dynamic, levels: levels + 1 })
            }
        }
    }

    fn below(&mut self, step: Step, schema: &Arc<Schema>) -> Result<Converted, Unsupported> {
        self.path.push(step);
        let converted = self.convert(schema);
        self.path.pop();
        converted
    }

    fn unsupported(&self, message: &'static str) -> Unsupported {
        Unsupported { path: self.path.clone(), message }
    }
}
