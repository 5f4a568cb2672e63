//! Attributes, indices and splats.

use morphscope_cty::{Data, Name, Number, Refinement, Type, Value, convert, go_quote, hcl_quote, is_identifier};
use morphscope_syntax::Span;

use super::{Evaluator, Scope, never_null};
use crate::assume::Shape;
use crate::hcl::ast::{Access, Expr, ExprKind};

/// An error's summary and detail.
type Refused = (&'static str, String);

/// One evaluated step of a traversal.
#[derive(Clone)]
pub enum Key {
    Attr(Name),
    Index(Value),
}

impl Key {
    pub fn name(&self) -> Option<&str> {
        match self {
            Key::Attr(name) => Some(name),
            Key::Index(key) => key.as_str(),
        }
    }

    /// The step as part of a reference. An unknown index stands for every element.
    pub fn text(&self) -> String {
        match self {
            Key::Attr(name) if is_identifier(name) => format!(".{name}"),
            Key::Attr(name) => format!("[{}]", hcl_quote(name)),
            Key::Index(key) if key.is_known() => format!("[{key}]"),
            Key::Index(_) => "[*]".to_owned(),
        }
    }

    /// The step, if it can be read without evaluating anything.
    pub fn written(access: &Access) -> Option<Key> {
        match access {
            Access::Attr(name) => Some(Key::Attr(name.clone())),
            Access::Index(index) => index.as_literal().cloned().map(Key::Index),
            Access::LegacyIndex(index) => Some(Key::Index(Value::number(Number::from_u64(*index)))),
            Access::AttrSplat | Access::FullSplat => None,
        }
    }

    pub fn apply(&self, value: &Value) -> Result<Value, Refused> {
        match self {
            Key::Attr(name) => attribute(value, name),
            Key::Index(key) => index(value, key).map_err(|detail| match value.is_null() {
                true => ("Attempt to index null value", detail),
                false => ("Invalid index", detail),
            }),
        }
    }
}

impl Evaluator<'_> {
    pub(super) fn traversal(&mut self, root: &Expr, accesses: &[Access], span: Span, scope: &Scope) -> Value {
        let (value, rest) = match &root.kind {
            ExprKind::Name(name) => match scope.get(name) {
                Some(bound) => (bound.clone(), accesses),
                None => self.reference(name, accesses, span, scope),
            },
            _ => (self.eval(root, scope), accesses),
        };
        self.follow(value, rest, span, scope)
    }

    /// The key of an access. A splat has none.
    pub fn key(&mut self, access: &Access, scope: &Scope) -> Option<Key> {
        match access {
            Access::Index(index) => {
                let key = self.eval(index, scope);
                self.chosen_by(&key);
                Some(Key::Index(key))
            }
            _ => Key::written(access),
        }
    }

    fn follow(&mut self, mut value: Value, mut accesses: &[Access], span: Span, scope: &Scope) -> Value {
        let errors = self.errors.len();
        while let [access, rest @ ..] = accesses {
            accesses = rest;
            value = match self.key(access, scope) {
                Some(key) => self.step(&value, &key, span),
                None => {
                    let continues = |next: &&Access| {
                        matches!(access, Access::FullSplat) || matches!(next, Access::Attr(_) | Access::LegacyIndex(_))
                    };
                    let (each, after) = rest.split_at(rest.iter().take_while(continues).count());
                    accesses = after;
                    self.splat(value, each, span, scope)
                }
            };
            if self.errors.len() > errors {
                break;
            }
        }
        self.used(value, span)
    }

    pub fn step(&mut self, value: &Value, key: &Key, span: Span) -> Value {
        if let Some(member) = self.member_of_stand_in(value, key, span) {
            return member;
        }
        self.chosen_by(value);
        match key.apply(value) {
            Ok(member) if member.origin().is_none() && !value.is_known() => {
                self.notes.derives(span, value);
                member.with_origin(Some(span))
            }
            Ok(member) => member,
            Err((summary, detail)) => self.error(span, summary, detail),
        }
    }

    fn splat(&mut self, source: Value, each: &[Access], span: Span, scope: &Scope) -> Value {
        let source = self.fit(source, Shape::Sequence);
        self.chosen_by(&source);
        let (ty, sensitive) = (source.ty().clone(), source.is_sensitive());
        if source.is_null() && ty.is_sequence() {
            let detail = "Splat expressions (with the * symbol) cannot be applied to null sequences.";
            return self.error(span, "Splat of null value", detail);
        }
        if !self.descend(span) {
            return Value::dynamic();
        }
        let mut map = |element: Value| match self.spend(super::STEP, span) {
            true => self.follow(element, each, span, scope),
            false => element,
        };
        let result = match (source.data(), &ty) {
            (Data::Null, _) => Value::tuple(Vec::new()),
            (Data::Unknown, Type::List(element) | Type::Set(element)) => {
                let element = map(Value::unknown((**element).clone())).ty().clone();
                Value::refined(Type::list(element), Refinement { not_null: true, ..source.refinement().clone() })
            }
            (Data::Unknown, Type::Tuple(elements)) => {
                let types: Vec<_> = elements.iter().map(|ty| map(Value::unknown(ty.clone())).ty().clone()).collect();
                super::unknown_result(Type::tuple(types))
            }
            // It may turn out null, so not even the length is known.
            (Data::Unknown, _) if !never_null(&source) => Value::dynamic(),
            (Data::Seq(elements), Type::List(element) | Type::Set(element)) => {
                let elements: Vec<_> = elements.iter().cloned().map(&mut map).collect();
                let first = elements.first().cloned().unwrap_or_else(|| map(Value::unknown((**element).clone())));
                match elements.iter().all(|element| element.ty() == first.ty()) {
                    true => Value::list(first.ty().clone(), elements),
                    false => Value::tuple(elements),
                }
            }
            (Data::Seq(elements), _) => Value::tuple(elements.iter().cloned().map(map).collect()),
            _ => Value::tuple(vec![map(source.clone())]),
        };
        self.ascend();
        self.notes.derives(span, &source);
        result.sensitive_if(sensitive)
    }
}

pub fn attribute(value: &Value, name: &str) -> Result<Value, Refused> {
    let unsupported = |detail: String| Err(("Unsupported attribute", detail));
    if value.is_null() {
        return Err((
            "Attempt to get attribute from null value",
            "This value is null, so it does not have any attributes.".into(),
        ));
    }
    let member = match (value.ty(), value.get(name)) {
        (_, Some(member)) => member.clone(),
        (Type::Dynamic, _) => Value::dynamic(),
        (Type::Object(attributes), _) => match attributes.get(name) {
            Some(ty) => Value::unknown(ty.clone()),
            None => return unsupported(format!("This object does not have an attribute named {}.", go_quote(name))),
        },
        (Type::Map(element), _) if !value.is_known() => Value::unknown((**element).clone()),
        (Type::Map(_), _) => {
            let detail = format!("This map does not have an element with the key {}.", go_quote(name));
            return Err(("Missing map element", detail));
        }
        (Type::List(element), _) if element.attributes().is_some() => {
            let is_shared = element.attributes().is_some_and(|attributes| attributes.contains_key(name));
            let which = if is_shared { format!("attribute {}", go_quote(name)) } else { "an attribute".to_owned() };
            return unsupported(format!(
                "Can't access attributes on a list of objects. Did you mean to access {which} for a specific element \
                 of the list, or across all elements of the list?"
            ));
        }
        (Type::Set(element), _) if element.attributes().is_some() => {
            return unsupported(
                "Can't access attributes on a set of objects. Did you mean to access an attribute across all \
                 elements of the set?"
                    .into(),
            );
        }
        (ty, _) if ty.is_primitive() => {
            return unsupported(format!(
                "Can't access attributes on a primitive-typed value ({}).",
                ty.friendly_name()
            ));
        }
        _ => return unsupported("This value does not have any attributes.".into()),
    };
    Ok(member.sensitive_if(value.is_sensitive()))
}

const NO_ELEMENT: &str = "The given key does not identify an element in this collection value";

fn index(collection: &Value, key: &Value) -> Result<Value, String> {
    let ty = collection.ty();
    let key_type = match ty {
        _ if collection.is_null() => return Err("This value is null, so it does not have any indices.".into()),
        _ if key.is_null() => return Err("Can't use a null value as an indexing key.".into()),
        _ if ty.is_dynamic() || key.ty().is_dynamic() => {
            return Ok(Value::dynamic().with_sensitive(collection.is_sensitive()));
        }
        Type::List(_) | Type::Tuple(_) => Type::Number,
        Type::Map(_) | Type::Object(_) => Type::String,
        Type::Set(_) => {
            return Err("Elements of a set are identified only by their value and don't have any separate index or \
                        key to select with, so it's only possible to perform operations across all elements of the set."
                .into());
        }
        _ => return Err("This value does not have any indices.".into()),
    };
    let converted = convert(key, &key_type).map_err(|error| format!("{NO_ELEMENT}: {error}."))?;
    let member = match (converted.data(), ty.element()) {
        (_, Some(element)) if !converted.is_known() || !collection.is_known() => Value::unknown(element.clone()),
        (Data::Number(position), _) => element_at(collection, position)?,
        (Data::String(name), _) => attribute(collection, name).map_err(|_| match (key.ty(), ty) {
            (Type::Number, Type::Object(_)) => {
                format!("{NO_ELEMENT}. An object only supports looking up attributes by name, not by numeric index.")
            }
            _ => format!("{NO_ELEMENT}."),
        })?,
        _ => Value::dynamic(),
    };
    Ok(member.sensitive_if(collection.is_sensitive() || key.is_sensitive()))
}

fn element_at(sequence: &Value, position: &Number) -> Result<Value, String> {
    let index = position.to_i64().and_then(|index| usize::try_from(index).ok()).unwrap_or(usize::MAX);
    let (found, is_empty) = match (sequence.as_seq(), sequence.ty()) {
        (Some(elements), _) => (elements.get(index).cloned(), elements.is_empty()),
        (None, Type::Tuple(types)) => (types.get(index).cloned().map(Value::unknown), types.is_empty()),
        _ => (None, true),
    };
    found.ok_or_else(|| {
        let reason = match () {
            _ if position.is_negative() => "a negative number is not a valid index for a sequence",
            _ if !position.is_integer() => {
                "indexing a sequence requires a whole number, but the given index has a fractional part"
            }
            _ if is_empty => "the collection has no elements",
            _ => "the given index is greater than or equal to the length of the collection",
        };
        format!("{NO_ELEMENT}: {reason}.")
    })
}
