//! A schema, with the keywords that the provider or the API server acts on.

use std::collections::BTreeMap;
use std::sync::Arc;

use morphscope_syntax::Span;
use serde_json::{Number, Value as Json};

pub type Name = Arc<str>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schema {
    /// From the key that introduces this schema to its end. Built-in kinds have no text, and so no span.
    pub span: Option<Span>,
    /// That key alone.
    pub key_span: Option<Span>,
    /// The name of the definition that this is, as in `io.k8s.apimachinery.pkg.api.resource.Quantity`.
    pub definition: Option<Name>,
    pub ty: Option<SchemaType>,
    pub format: Option<Name>,
    /// An empty `properties` is the same as none: the API server drops it when it stores a CRD.
    pub properties: BTreeMap<Name, Arc<Schema>>,
    pub additional: Additional,
    pub items: Option<Arc<Schema>>,
    pub required: Vec<Name>,
    pub nullable: bool,
    /// Never null: the API server drops `default: null`.
    pub default: Option<Json>,
    /// `x-kubernetes-preserve-unknown-fields`
    pub preserve_unknown_fields: bool,
    /// `x-kubernetes-int-or-string`
    pub int_or_string: bool,
    /// `x-kubernetes-embedded-resource`
    pub embedded_resource: bool,
    /// `x-kubernetes-list-type`: `atomic`, `set` or `map`.
    pub list_type: Option<Name>,
    /// `x-kubernetes-list-map-keys`
    pub list_map_keys: Vec<Name>,
    /// `x-kubernetes-map-type`: `atomic` or `granular`.
    pub map_type: Option<Name>,
    /// `x-kubernetes-patch-strategy`
    pub patch_strategy: Option<Name>,
    /// `x-kubernetes-patch-merge-key`
    pub patch_merge_key: Option<Name>,
    /// Present when any of its keywords is.
    pub validation: Option<Box<Validation>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SchemaType {
    Object,
    Array,
    String,
    Integer,
    Number,
    Boolean,
}

/// `additionalProperties`
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Additional {
    #[default]
    Absent,
    /// `true` or `false`.
    Allowed(bool),
    Schema(Arc<Schema>),
}

/// The keywords that only ever refuse a value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Validation {
    /// `enum`; empty when any value will do.
    pub allowed: Vec<Json>,
    pub pattern: Option<Name>,
    pub minimum: Option<Number>,
    pub maximum: Option<Number>,
    pub exclusive_minimum: bool,
    pub exclusive_maximum: bool,
    pub multiple_of: Option<Number>,
    pub min_length: Option<u64>,
    pub max_length: Option<u64>,
    pub min_items: Option<u64>,
    pub max_items: Option<u64>,
    pub min_properties: Option<u64>,
    pub max_properties: Option<u64>,
    pub all_of: Vec<Arc<Schema>>,
    pub any_of: Vec<Arc<Schema>>,
    pub one_of: Vec<Arc<Schema>>,
    pub not: Option<Arc<Schema>>,
    /// `x-kubernetes-validations`
    pub rules: Vec<CelRule>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CelRule {
    pub rule: Name,
    pub message: Option<Name>,
    pub message_expression: Option<Name>,
    /// The sort of the server's complaint, as in `FieldValueForbidden`.
    pub reason: Option<Name>,
    /// The field that the complaint names, as in `.tls.secretName`.
    pub field_path: Option<Name>,
    /// Whether the rule also runs without an old value. `oldSelf` is then an optional.
    pub optional_old_self: bool,
    pub span: Option<Span>,
}

impl Schema {
    pub fn property(&self, name: &str) -> Option<&Arc<Schema>> {
        self.properties.get(name)
    }

    /// The schema of a map's values.
    pub fn values(&self) -> Option<&Arc<Schema>> {
        match &self.additional {
            Additional::Schema(schema) => Some(schema),
            _ => None,
        }
    }

    /// The schema of whatever stands under this key: a property, or else a map's value.
    pub fn member(&self, key: &str) -> Option<&Arc<Schema>> {
        self.property(key).or(self.values())
    }

    /// The last part of the definition's name, as in `Quantity`.
    pub fn short_definition(&self) -> Option<&str> {
        self.definition.as_deref()?.rsplit('.').next()
    }
}

impl SchemaType {
    pub(crate) const ALL: [SchemaType; 6] = [
        SchemaType::Object,
        SchemaType::Array,
        SchemaType::String,
        SchemaType::Integer,
        SchemaType::Number,
        SchemaType::Boolean,
    ];

    /// As OpenAPI spells it.
    pub fn name(self) -> &'static str {
        match self {
            SchemaType::Object => "object",
            SchemaType::Array => "array",
            SchemaType::String => "string",
            SchemaType::Integer => "integer",
            SchemaType::Number => "number",
            SchemaType::Boolean => "boolean",
        }
    }
}
