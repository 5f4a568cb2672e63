//! Terraform's automatic type conversions.
//!
//! Two questions are kept apart. Whether a conversion exists depends on the types alone ([`can_convert`]). Whether it
//! succeeds can depend on the value: `"a"` is a string that makes no number.

mod mismatch;
mod unify;

use std::collections::BTreeMap;
use std::fmt;

pub use mismatch::mismatch_message;
pub use unify::unify;
use unify::unify_with;

use crate::{Data, Name, Number, Path, Refinement, Step, Type, Value, go_quote};

/// A failed conversion, in cty's words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConvertError {
    pub path: Path,
    pub message: String,
}

impl ConvertError {
    fn new(message: impl Into<String>) -> ConvertError {
        ConvertError { path: Path::root(), message: message.into() }
    }

    fn within(self, step: Step) -> ConvertError {
        ConvertError { path: [step].into_iter().chain(self.path.steps().iter().cloned()).collect(), ..self }
    }
}

impl fmt::Display for ConvertError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for ConvertError {}

type Converted = Result<Value, ConvertError>;

/// Whether values of one type convert to another: all of them, or with `may_fail` (cty's "unsafe") at least some.
pub fn can_convert(from: &Type, to: &Type, may_fail: bool) -> bool {
    let fits = |from: &Type, to: &Type| can_convert(from, to, may_fail);
    match (from, to) {
        _ if from == to => true,
        (_, Type::Dynamic) | (Type::Number | Type::Bool, Type::String) => true,
        (Type::Dynamic, _) | (Type::String, Type::Number | Type::Bool) => may_fail,
        (Type::List(from) | Type::Set(from), Type::List(to))
        | (Type::Set(from), Type::Set(to))
        | (Type::Map(from), Type::Map(to)) => fits(from, to),
        (Type::List(from), Type::Set(to)) => may_fail && fits(from, to),
        (Type::Tuple(from), Type::Tuple(to)) => {
            from.len() == to.len() && from.iter().zip(to.iter()).all(|(from, to)| fits(from, to))
        }
        (Type::Object(from), Type::Object(to)) => {
            to.iter().all(|(name, to)| from.get(name).is_some_and(|from| fits(from, to)))
        }
        (Type::Map(from), Type::Object(to)) => may_fail && to.values().all(|to| fits(from, to)),
        (Type::Tuple(members), Type::List(element) | Type::Set(element)) => {
            element_for(members.iter(), element, may_fail).is_some_and(|shared| {
                // Only a tuple of untyped values may stay untyped.
                let stays_untyped = shared.is_dynamic() && !members.iter().all(Type::is_dynamic);
                !stays_untyped && members.iter().all(|member| fits(member, &shared))
            })
        }
        (Type::Object(members), Type::Map(element)) => element_for(members.values(), element, may_fail)
            .is_some_and(|shared| members.values().all(|member| fits(member, &shared))),
        _ => false,
    }
}

/// The type that members take in a collection: the wanted one, or for `any` the one that they unify to.
fn element_for<'a>(members: impl ExactSizeIterator<Item = &'a Type>, wanted: &Type, may_fail: bool) -> Option<Type> {
    if wanted.is_dynamic() && members.len() > 0 { unify_with(members, may_fail) } else { Some(wanted.clone()) }
}

/// Converts a value, keeping origins and marks. A dynamic part of `to` takes whatever type is there.
pub fn convert(value: &Value, to: &Type) -> Converted {
    if !can_convert(value.ty(), to, true) {
        return Err(ConvertError::new(mismatch_message(value.ty(), to)));
    }
    apply(value, to)
}

fn apply(value: &Value, to: &Type) -> Converted {
    if to.is_dynamic() || value.ty() == to {
        return Ok(value.clone());
    }
    let converted = match (value.data(), to) {
        (Data::Null, _) => Value::null(resolve(value.ty(), to)),
        (Data::Unknown, _) => unknown_as(value, resolve(value.ty(), to)),
        (Data::Number(number), Type::String) => Value::string(number.to_plain_string()),
        (Data::Bool(truth), Type::String) => Value::string(truth.to_string()),
        (Data::String(text), Type::Number) => {
            Value::number(Number::parse(text).ok_or_else(|| ConvertError::new("a number is required"))?)
        }
        (Data::String(text), Type::Bool) => Value::bool(parse_bool(text)?),
        (Data::Seq(elements), Type::Tuple(types)) => Value::tuple(apply_to_each(elements, types.iter())?),
        (Data::Seq(elements), Type::List(element) | Type::Set(element)) => to_sequence(value, elements, to, element)?,
        (Data::Map(entries), Type::Map(element)) => to_map(value, entries, element)?,
        (Data::Map(entries), Type::Object(types)) => to_object(entries, types)?,
        _ => return Err(ConvertError::new(mismatch_message(value.ty(), to))),
    };
    Ok(converted.in_place_of(value))
}

fn parse_bool(text: &str) -> Result<bool, ConvertError> {
    match (text, text.to_lowercase().as_str()) {
        ("true" | "1", _) => Ok(true),
        ("false" | "0", _) => Ok(false),
        (_, word @ ("true" | "false")) => {
            Err(ConvertError::new(format!("a bool is required; to convert from string, use lowercase \"{word}\"")))
        }
        _ => Err(ConvertError::new("a bool is required")),
    }
}

fn apply_to_each<'a>(elements: &[Value], types: impl Iterator<Item = &'a Type>) -> Result<Vec<Value>, ConvertError> {
    let pairs = elements.iter().zip(types).enumerate();
    pairs.map(|(index, (element, ty))| apply(element, ty).map_err(|error| error.within(Step::Index(index)))).collect()
}

fn to_sequence(value: &Value, elements: &[Value], to: &Type, wanted: &Type) -> Converted {
    let is_list = matches!(to, Type::List(_));
    if let (Type::Set(element), true) = (value.ty(), is_list && elements.len() > 1 && !value.is_wholly_known()) {
        // Unknown elements may turn out equal, so not even the length is known.
        return Ok(Value::unknown(Type::List(element.clone())));
    }
    let target = target_element(value, wanted);
    let mut elements = apply_to_each(elements, std::iter::repeat(&target))?;
    if is_list && matches!(value.ty(), Type::Tuple(_)) && target.has_dynamic() && !elements.is_empty() {
        elements = apply_to_each(&elements, std::iter::repeat(&common_type(elements.iter())?))?;
    }
    let element = sole_type(elements.iter(), target)
        .ok_or_else(|| ConvertError::new(format!("element types must all match for conversion to {}", to.kind())))?;
    Ok(if is_list { Value::list(element, elements) } else { Value::set(element, elements) })
}

fn to_map(value: &Value, entries: &BTreeMap<Name, Value>, wanted: &Type) -> Converted {
    let apply_to_all = |entries: &BTreeMap<Name, Value>, ty: &Type| -> Result<BTreeMap<_, _>, ConvertError> {
        let at = |key: &Name, element| apply(element, ty).map_err(|error| error.within(Step::Key(key.clone())));
        entries.iter().map(|(key, element)| Ok((key.clone(), at(key, element)?))).collect()
    };
    let target = target_element(value, wanted);
    let mut entries = apply_to_all(entries, &target)?;
    if (target.is_collection() || target.is_mapping()) && target.has_dynamic() && !entries.is_empty() {
        entries = apply_to_all(&entries, &common_type(entries.values())?)?;
    }
    let noun = if value.ty().is_collection() { "element" } else { "attribute" };
    let element = sole_type(entries.values(), target)
        .ok_or_else(|| ConvertError::new(format!("{noun} types must all match for conversion to map")))?;
    Ok(Value::map(element, entries))
}

fn to_object(entries: &BTreeMap<Name, Value>, types: &BTreeMap<Name, Type>) -> Converted {
    let attributes = types.iter().map(|(name, ty)| {
        let missing = || ConvertError::new(format!("map has no element for required attribute {}", go_quote(name)));
        let attribute = apply(entries.get(name).ok_or_else(missing)?, ty);
        Ok((name.clone(), attribute.map_err(|error| error.within(Step::Attr(name.clone())))?))
    });
    Ok(Value::object(attributes.collect::<Result<_, _>>()?))
}

fn target_element(value: &Value, wanted: &Type) -> Type {
    if wanted.is_dynamic() { member_type(value.ty()) } else { wanted.clone() }
}

/// The one type that describes all members of a type, or dynamic.
fn member_type(ty: &Type) -> Type {
    let shared = match ty {
        Type::Tuple(members) => unify(members.iter()),
        Type::Object(members) => unify(members.values()),
        _ => ty.element().cloned(),
    };
    shared.unwrap_or(Type::Dynamic)
}

fn common_type<'a>(elements: impl Iterator<Item = &'a Value>) -> Result<Type, ConvertError> {
    unify(elements.map(Value::ty)).ok_or_else(|| ConvertError::new("cannot find a common base type for all elements"))
}

/// The type that all typed elements have; `otherwise` if none has one.
fn sole_type<'a>(elements: impl Iterator<Item = &'a Value>, otherwise: Type) -> Option<Type> {
    let mut types = elements.map(Value::ty).filter(|ty| !ty.is_dynamic());
    match types.next() {
        Some(first) => types.all(|ty| ty == first).then(|| first.clone()),
        None => Some(otherwise),
    }
}

/// `to`, with its dynamic parts filled in from `from`: the type of a converted null or unknown.
fn resolve(from: &Type, to: &Type) -> Type {
    match (from, to) {
        (Type::Dynamic, _) => to.clone(),
        (_, Type::Dynamic) => from.clone(),
        (_, Type::List(element)) => Type::list(resolve(&member_type(from), element)),
        (_, Type::Set(element)) => Type::set(resolve(&member_type(from), element)),
        (_, Type::Map(element)) => Type::map(resolve(&member_type(from), element)),
        (Type::Tuple(from), Type::Tuple(to)) => Type::tuple(from.iter().zip(to.iter()).map(|(a, b)| resolve(a, b))),
        (_, Type::Object(to)) => Type::object(to.iter().map(|(name, to)| {
            let from = from.element().or_else(|| from.attributes()?.get(name));
            (name.clone(), resolve(from.unwrap_or(&Type::Dynamic), to))
        })),
        _ => to.clone(),
    }
}

/// An unknown of a new type, which keeps what still holds of it.
fn unknown_as(value: &Value, ty: Type) -> Value {
    let known = value.refinement();
    let (min_length, max_length) = match value.ty() {
        _ if !ty.is_collection() => (0, None),
        Type::Tuple(members) => (members.len(), Some(members.len())),
        Type::Object(members) => (members.len(), Some(members.len())),
        _ => (known.min_length, known.max_length),
    };
    let min_length = if matches!(ty, Type::Set(_)) { min_length.min(1) } else { min_length };
    Value::refined(ty, Refinement { not_null: known.not_null, min_length, max_length, ..Refinement::NONE })
}
