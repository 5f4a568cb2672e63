//! How releases before [`Change::ConcreteObjects`] let one element's tuples change the type of its siblings.
//!
//! They write the type of each backfilled tuple into the object type that holds it, in place. All the elements of
//! a collection share that type, so later elements are backfilled against it, and earlier ones turn out to declare
//! it too, whether their own members fit or not. Our types are immutable, so the changed type is handed from
//! element to element, and the earlier ones are declared again at the end.

use std::collections::BTreeMap;

use morphscope_cty::{Data, Name, Type, Value};

use crate::call::Call;
use crate::release::Change;

/// The type that an object declares once it is backfilled: the schema's, with what its members wrote into it.
pub(super) fn pinned(types: &BTreeMap<Name, Type>, object: &Value) -> Type {
    let attribute = |((name, ty), member): ((&Name, &Type), &Value)| {
        let is_written = matches!(member.ty(), Type::Tuple(_)) || shares_type(ty, member.ty());
        (name.clone(), if is_written { member.ty() } else { ty }.clone())
    };
    Type::object(types.iter().zip(object.members()).map(attribute))
}

/// What has become of an element type after `member` was backfilled against it.
pub(super) fn left_behind(call: &Call<'_>, ty: &Type, member: &Value) -> Type {
    let is_changed = member.ty() != ty && shares_type(ty, member.ty()) && !call.has(Change::ConcreteObjects);
    if is_changed { member.ty() } else { ty }.clone()
}

/// Whether a backfilled value's type is the very one that it was backfilled against.
fn shares_type(given: &Type, filled: &Type) -> bool {
    match (given, filled) {
        (Type::Tuple(given), Type::Tuple(filled)) => given.len() == filled.len(),
        _ => !given.is_primitive() && given.kind() == filled.kind(),
    }
}

pub(super) fn with_element(collection: &Type, element: Type) -> Type {
    match collection {
        _ if collection.element() == Some(&element) => collection.clone(),
        Type::Map(_) => Type::map(element),
        Type::Set(_) => Type::set(element),
        _ => Type::list(element),
    }
}

pub(super) fn redeclare_members(call: &Call<'_>, data: &mut Data, ty: &Type) {
    match data {
        Data::Seq(elements) => elements.iter_mut().for_each(|element| *element = redeclared(call, element, ty)),
        Data::Map(entries) => entries.values_mut().for_each(|entry| *entry = redeclared(call, entry, ty)),
        _ => {}
    }
}

fn redeclared(call: &Call<'_>, value: &Value, ty: &Type) -> Value {
    if value.ty() == ty {
        return value.clone();
    }
    let mut data = value.data().clone();
    let declared = match (value.ty(), ty) {
        // A tuple keeps its own length, but shares the type of its elements.
        (Type::Tuple(own), Type::Tuple(shared)) if own.len() == shared.len() || !call.has(Change::UnevenTuples) => {
            let Some(element) = shared.first().filter(|first| shared.iter().all(|ty| ty == *first)) else {
                return value.clone();
            };
            redeclare_members(call, &mut data, element);
            Type::tuple(own.iter().map(|own| if shares_type(own, element) { element } else { own }.clone()))
        }
        (Type::Object(_), Type::Object(types)) => {
            if let Data::Map(members) = &mut data {
                for (member, ty) in members.values_mut().zip(types.values()) {
                    *member = redeclared(call, member, ty);
                }
            }
            ty.clone()
        }
        (Type::Map(_), Type::Map(element)) | (Type::List(_), Type::List(element)) => {
            redeclare_members(call, &mut data, element);
            ty.clone()
        }
        _ => return value.clone(),
    };
    Value::new(declared, data).with_origin(value.origin())
}
