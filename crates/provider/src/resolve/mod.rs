//! Resolve type: the Terraform type that the provider derives from a kind's schema.

mod convert;
mod explain;
mod outline;
mod reason;

use std::sync::{Arc, Mutex, PoisonError};

pub use convert::Unsupported;
pub(crate) use explain::explain;
pub use explain::free_form_field;
use morphscope_cty::{Path, Step, Type};
use morphscope_schema::{Kind, Schema, SchemaType, Schemas};
use morphscope_syntax::Span;
pub use reason::TypeReason;

use crate::release::{Behaviour, Change, Changes, Version};

/// A kind as one release of the provider sees it.
#[derive(Clone, Debug)]
pub struct Target {
    pub kind: Kind,
    /// Anything but an object means that the provider finds no usable schema.
    pub ty: Result<Type, Unsupported>,
    /// The schema that `metadata` is typed by.
    metadata: Arc<Schema>,
}

/// What the provider notes about a place in a schema, besides its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    IntOrString,
    PreserveUnknownFields,
}

impl Target {
    pub fn new(kind: Kind, schemas: &Schemas, behaviour: &Behaviour, cache: &TypeCache) -> Target {
        let own = kind.root.as_ref().and_then(|root| root.property("metadata"));
        let metadata = own.filter(|_| kind.custom && !behaviour.has(Change::StandardMetadata)).cloned();
        let metadata = metadata.unwrap_or_else(|| schemas.object_meta());
        let ty = kind.root.as_ref().map_or(Ok(Type::Dynamic), |root| cache.resolve(root, &metadata, behaviour));
        Target { kind, ty, metadata }
    }

    /// Whether the provider has a type to plan with. Without one it uses the manifest's own.
    pub fn is_structured(&self) -> bool {
        matches!(self.ty, Ok(Type::Object(_)))
    }

    /// The schema of a place in the object. There is none inside free-form content.
    pub fn schema_at(&self, path: &Path) -> Option<&Arc<Schema>> {
        self.schemas_along(path).nth(path.steps().len())
    }

    /// Where the schema of a place is written, or else that of its nearest ancestor.
    pub fn span_at(&self, path: &Path) -> Option<Span> {
        let nearest = self.schemas_along(path).last()?;
        let is_leaf = nearest.properties.is_empty() && nearest.items.is_none();
        if is_leaf { nearest.span } else { nearest.key_span }
    }

    /// The root's schema, then that of each step for as long as there is one.
    fn schemas_along<'a>(&'a self, path: &Path) -> impl Iterator<Item = &'a Arc<Schema>> {
        let mut steps = path.steps().iter().enumerate();
        std::iter::successors(self.kind.root.as_ref(), move |schema| match steps.next()? {
            (0, Step::Attr(name)) if &**name == "metadata" && self.is_structured() => Some(&self.metadata),
            (_, Step::Index(_)) if schema.ty == Some(SchemaType::Array) => schema.items.as_ref(),
            (_, Step::Attr(name) | Step::Key(name)) if schema.ty == Some(SchemaType::Object) => schema.member(name),
            _ => None,
        })
    }

    pub fn hint(&self, path: &Path, behaviour: &Behaviour) -> Option<Hint> {
        let schema = self.schema_at(path)?;
        if convert::is_int_or_string(schema, behaviour) {
            Some(Hint::IntOrString)
        } else {
            schema.preserve_unknown_fields.then_some(Hint::PreserveUnknownFields)
        }
    }
}

/// The types of recently used schemas. A large CRD is typed once for all the releases that type it alike.
#[derive(Debug, Default)]
pub struct TypeCache(Mutex<Vec<Resolved>>);

#[derive(Debug)]
struct Resolved {
    root: Arc<Schema>,
    metadata: Arc<Schema>,
    version: Version,
    depends_on: Changes,
    ty: Result<Type, Unsupported>,
}

impl TypeCache {
    const CAPACITY: usize = 32;

    fn resolve(&self, root: &Arc<Schema>, metadata: &Arc<Schema>, behaviour: &Behaviour) -> Result<Type, Unsupported> {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let version = behaviour.version();
        let position = entries.iter().position(|entry| {
            let same_schema = Arc::ptr_eq(&entry.root, root) && Arc::ptr_eq(&entry.metadata, metadata);
            same_schema && entry.depends_on.between(entry.version, version).is_empty()
        });
        let entry = position.map_or_else(
            || {
                let fresh = Behaviour::of(version);
                let ty = convert::resource_type(root, metadata, &fresh);
                Resolved { root: root.clone(), metadata: metadata.clone(), version, depends_on: fresh.consulted(), ty }
            },
            |position| entries.remove(position),
        );
        behaviour.depend_on(entry.depends_on);
        let ty = entry.ty.clone();
        entries.insert(0, entry);
        entries.truncate(TypeCache::CAPACITY);
        ty
    }
}
