//! The named schemas of an OpenAPI v2 document or of the built-in kinds. Each is converted when first reached, and shared.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use morphscope_syntax::{Entry, Node, Problem, SourceId, Span, limits, parse_json};

use crate::convert::{Converter, Extent};
use crate::{Name, Schema};

/// The schema of a CRD's schema: the one recursive type in Kubernetes. The provider takes it as free-form.
const SCHEMA_OF_SCHEMAS: [&str; 2] = [
    "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.JSONSchemaProps",
    "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1beta1.JSONSchemaProps",
];

pub(crate) struct Definitions {
    by_name: HashMap<Name, Definition>,
    has_text: bool,
}

struct Definition {
    written: Written,
    converted: OnceLock<(Arc<Schema>, Extent)>,
}

enum Written {
    Pasted(Entry),
    /// JSON, and the minor release of Kubernetes whose fields are wanted.
    Embedded(&'static str, u32),
}

impl Definitions {
    pub fn pasted(entries: &[Entry]) -> Definitions {
        Definitions::new(entries.iter().map(|entry| (entry.name(), Written::Pasted(entry.clone()))), true)
    }

    /// From names and their JSON.
    pub fn embedded(lines: impl Iterator<Item = (&'static str, &'static str)>, minor: u32) -> Definitions {
        Definitions::new(lines.map(|(name, json)| (name, Written::Embedded(json, minor))), false)
    }

    fn new<'a>(named: impl Iterator<Item = (&'a str, Written)>, has_text: bool) -> Definitions {
        let unconverted =
            |(name, written): (&str, _)| (name.into(), Definition { written, converted: OnceLock::new() });
        Definitions { by_name: named.map(unconverted).collect(), has_text }
    }

    /// Whether spans point into a text that the user can see.
    pub fn has_text(&self) -> bool {
        self.has_text
    }

    /// The whole tree of a definition, if there is one of that name.
    pub fn tree(&self, name: &str) -> Result<Option<Arc<Schema>>, Problem> {
        let Some(definition) = self.by_name.get(name) else { return Ok(None) };
        let span = match &definition.written {
            Written::Pasted(entry) => entry.key.span,
            Written::Embedded(..) => Span::new(SourceId::default(), 0..0),
        };
        self.link(name, span, &mut Converter::new(Some(self))).map(Some)
    }

    /// The tree that a `$ref` at `span` leads to, charged to the tree that is being built.
    pub fn link(&self, name: &str, span: Span, converter: &mut Converter) -> Result<Arc<Schema>, Problem> {
        let Some((name, definition)) = self.by_name.get_key_value(name) else {
            return Err(Problem::new(span, format!("This `$ref` names `{name}`, which the document does not define.")));
        };
        if let Some((schema, extent)) = definition.converted.get() {
            converter.charge(*extent, span)?;
            return Ok(schema.clone());
        }
        check_not_following(name, span, &converter.following)?;

        let outer = converter.extent;
        converter.extent.depth = converter.depth;
        converter.following.push(name.clone());
        let mut schema = definition.convert(name, converter)?;
        converter.following.pop();
        let extent = Extent {
            schemas: converter.extent.schemas - outer.schemas,
            depth: converter.extent.depth - converter.depth,
        };
        converter.extent.depth = converter.extent.depth.max(outer.depth);

        Arc::make_mut(&mut schema).definition = Some(name.clone());
        Ok(definition.converted.get_or_init(|| (schema, extent)).0.clone())
    }
}

impl Definition {
    fn convert(&self, name: &str, converter: &mut Converter) -> Result<Arc<Schema>, Problem> {
        match &self.written {
            _ if SCHEMA_OF_SCHEMAS.contains(&name) => Ok(Arc::default()),
            Written::Pasted(entry) => converter.under_key(entry),
            Written::Embedded(json, minor) => {
                converter.shared(&as_served(&parse_json(SourceId::default(), json)?, *minor), None)
            }
        }
    }
}

/// A built-in definition without the fields that a release lacks.
fn as_served(definition: &Node, minor: u32) -> Node {
    let bound = |field: &Node, end: usize| field.get("x-served")?.items().get(end)?.as_number()?.as_u64();
    let is_served = |field: &Node| {
        bound(field, 0).zip(bound(field, 1)).is_none_or(|(first, last)| (first..=last).contains(&minor.into()))
    };
    definition.edit_entries(|keyword, value| match keyword {
        "properties" => Some(value.edit_entries(|_, field| is_served(field).then(|| field.clone()))),
        _ => Some(value.clone()),
    })
}

fn check_not_following(name: &Name, span: Span, following: &[Name]) -> Result<(), Problem> {
    if let Some(start) = following.iter().position(|outer| outer == name) {
        let cycle = following[start..].join(" → ");
        return Err(Problem::new(span, format!("This `$ref` is recursive: {cycle} → {name}."))
            .with_hint("A Terraform type cannot contain itself, so the provider cannot manage this kind."));
    }
    if following.len() >= limits::DEPTH {
        return Err(Problem::new(span, format!("More than {} `$ref`s lead here, one after another.", limits::DEPTH)));
    }
    Ok(())
}
