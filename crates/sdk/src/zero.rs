//! The SDK stores `false`, `0`, `""` or an empty collection for what is not set, and takes those for null.

use std::collections::BTreeMap;

use morphscope_cty::{Data, Type, Value};
use morphscope_terraform::{Block, Member};

pub fn zero(ty: &Type) -> Value {
    match ty {
        Type::String => Value::string(""),
        Type::Number => Value::number(0),
        Type::Bool => Value::bool(false),
        Type::List(_) | Type::Set(_) => Value::new(ty.clone(), Data::Seq(Vec::new())),
        Type::Map(_) => Value::new(ty.clone(), Data::Map(BTreeMap::new())),
        _ => Value::null(ty.clone()),
    }
}

pub fn is_zero(value: &Value) -> bool {
    value.is_null()
        || value.is_known() && value.depth() == 0 && (!value.ty().is_primitive() || *value == zero(value.ty()))
}

pub fn or_zero(value: &Value) -> Value {
    if value.is_null() { zero(value.ty()).in_place_of(value) } else { value.clone() }
}

/// A resource as the SDK holds it while planning: within its blocks, nothing is null.
pub fn filled(schema: &Block, resource: &Value) -> Value {
    schema.map(resource, |member, value| member.map_objects(value, filled_block))
}

fn filled_block(schema: &Block, object: &Value) -> Value {
    if schema.blocks.is_empty() && object.members().all(Value::is_null) {
        return object.clone();
    }
    schema.map(object, |member: Member<'_>, value| or_zero(&member.map_objects(value, filled_block)))
}

/// Whether two values differ only in null against zero.
pub fn equivalent(one: &Value, other: &Value) -> bool {
    let has = |all: &[Value], wanted: &Value| all.iter().any(|it| equivalent(it, wanted));
    match (one.data(), other.data()) {
        _ if one == other || is_zero(one) && is_zero(other) => true,
        (Data::Seq(ours), Data::Seq(theirs)) if matches!(one.ty(), Type::Set(_)) => {
            ours.iter().all(|it| has(theirs, it)) && theirs.iter().all(|it| has(ours, it))
        }
        (Data::Seq(_), Data::Seq(_)) | (Data::Map(_), Data::Map(_)) => (one.paired_with(other).into_iter())
            .all(|(_, ours, theirs)| ours.zip(theirs).is_some_and(|(ours, theirs)| equivalent(ours, theirs))),
        _ => false,
    }
}
