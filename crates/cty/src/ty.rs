//! Types. They are shared trees, so that a Pod's thousands of attributes cost nothing to pass around.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{Name, Step};

// `Arc` compares pointers first when its content is `Eq`, so comparing a type with its clone is O(1).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// Not decided yet: `any` in HCL, `DynamicPseudoType` upstream.
    Dynamic,
    String,
    Number,
    Bool,
    List(Arc<Type>),
    Set(Arc<Type>),
    Map(Arc<Type>),
    Tuple(Arc<[Type]>),
    Object(Arc<BTreeMap<Name, Type>>),
}

impl Type {
    pub fn list(element: Type) -> Type {
        Type::List(Arc::new(element))
    }

    pub fn set(element: Type) -> Type {
        Type::Set(Arc::new(element))
    }

    pub fn map(element: Type) -> Type {
        Type::Map(Arc::new(element))
    }

    pub fn tuple(elements: impl IntoIterator<Item = Type>) -> Type {
        Type::Tuple(elements.into_iter().collect())
    }

    pub fn object<N: Into<Name>>(attributes: impl IntoIterator<Item = (N, Type)>) -> Type {
        Type::Object(Arc::new(attributes.into_iter().map(|(name, ty)| (name.into(), ty)).collect()))
    }

    pub fn is_dynamic(&self) -> bool {
        matches!(self, Type::Dynamic)
    }

    pub fn is_primitive(&self) -> bool {
        matches!(self, Type::String | Type::Number | Type::Bool)
    }

    /// A list, a set or a map: any number of elements of one type.
    pub fn is_collection(&self) -> bool {
        self.element().is_some()
    }

    /// A list, a set or a tuple.
    pub fn is_sequence(&self) -> bool {
        matches!(self, Type::List(_) | Type::Set(_) | Type::Tuple(_))
    }

    /// A map or an object.
    pub fn is_mapping(&self) -> bool {
        matches!(self, Type::Map(_) | Type::Object(_))
    }

    /// The element type of a list, a set or a map.
    pub fn element(&self) -> Option<&Type> {
        match self {
            Type::List(element) | Type::Set(element) | Type::Map(element) => Some(element),
            _ => None,
        }
    }

    pub fn attributes(&self) -> Option<&BTreeMap<Name, Type>> {
        match self {
            Type::Object(attributes) => Some(attributes),
            _ => None,
        }
    }

    /// Whether this type is dynamic or holds a dynamic one at any depth.
    pub fn has_dynamic(&self) -> bool {
        match self {
            Type::Dynamic => true,
            Type::String | Type::Number | Type::Bool => false,
            Type::List(element) | Type::Set(element) | Type::Map(element) => element.has_dynamic(),
            Type::Tuple(elements) => elements.iter().any(Type::has_dynamic),
            Type::Object(attributes) => attributes.values().any(Type::has_dynamic),
        }
    }

    /// Whether this type equals `wanted`, in which a dynamic part stands for anything.
    pub fn conforms_to(&self, wanted: &Type) -> bool {
        match (self, wanted) {
            (_, Type::Dynamic) => true,
            (Type::List(got), Type::List(wanted))
            | (Type::Set(got), Type::Set(wanted))
            | (Type::Map(got), Type::Map(wanted)) => got.conforms_to(wanted),
            (Type::Tuple(got), Type::Tuple(wanted)) => {
                got.len() == wanted.len() && got.iter().zip(wanted.iter()).all(|(got, wanted)| got.conforms_to(wanted))
            }
            (Type::Object(got), Type::Object(wanted)) => {
                Arc::ptr_eq(got, wanted)
                    || got.len() == wanted.len()
                        && got.iter().zip(wanted.iter()).all(|(got, want)| got.0 == want.0 && got.1.conforms_to(want.1))
            }
            _ => self == wanted,
        }
    }

    /// The name in Terraform's messages: `list of string`, `object`, `dynamic`.
    pub fn friendly_name(&self) -> String {
        self.name_in_words("dynamic", "dynamic")
    }

    /// The name of this type as a requirement: `map of any single type`.
    pub fn constraint_name(&self) -> String {
        self.name_in_words("any type", "any single type")
    }

    fn name_in_words(&self, dynamic: &str, dynamic_element: &str) -> String {
        match self.element() {
            Some(element) => format!("{} of {}", self.kind(), element.name_in_words(dynamic_element, dynamic_element)),
            None if self.is_dynamic() => dynamic.to_owned(),
            None => self.kind().to_owned(),
        }
    }

    /// The outside of a type, without its attributes: `list(string)`, `tuple[2]`, `map(object)`.
    pub fn short_name(&self) -> String {
        match (self, self.element()) {
            (Type::Tuple(elements), _) => format!("tuple[{}]", elements.len()),
            (_, Some(element)) => format!("{}({})", self.kind(), element.short_name()),
            (_, None) => self.kind().to_owned(),
        }
    }

    /// The type of a member in a schema's type, where a tuple's first element stands for all of them.
    pub fn member(&self, step: &Step) -> Option<&Type> {
        match (self, step.name()) {
            (Type::Object(attributes), Some(name)) => attributes.get(name),
            (Type::Map(element), Some(_)) | (Type::List(element) | Type::Set(element), None) => Some(element),
            (Type::Tuple(elements), None) => elements.first(),
            _ => None,
        }
    }

    /// The outermost constructor: `list`, `object`, `string`, `dynamic`.
    pub fn kind(&self) -> &'static str {
        match self {
            Type::Dynamic => "dynamic",
            Type::String => "string",
            Type::Number => "number",
            Type::Bool => "bool",
            Type::List(_) => "list",
            Type::Set(_) => "set",
            Type::Map(_) => "map",
            Type::Tuple(_) => "tuple",
            Type::Object(_) => "object",
        }
    }
}
