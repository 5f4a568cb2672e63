//! What the SDK gives back after an apply, a refresh and a read, where the API keeps what it is sent.

use morphscope_cty::{Type, Value};
use morphscope_terraform::{Block, Member, Nesting};

use crate::zero::{is_zero, or_zero};

/// Unset strings, numbers and flags become zeros. Collections and the elements of sets stay as they were planned.
pub fn applied(schema: &Block, planned: &Value) -> Value {
    with_zeros(schema, planned, true, true)
}

pub fn refreshed(schema: &Block, stored: &Value) -> Value {
    with_zeros(schema, stored, true, false)
}

fn with_zeros(schema: &Block, object: &Value, is_top: bool, is_apply: bool) -> Value {
    // Providers write no attribute of a block in which nothing is set.
    let is_blank = !is_top && object.members().all(is_zero) && !schema.members().any(|(_, it)| it.is_computed());
    schema.map(object, |member, value| match member {
        Member::Blocks(it) if it.nesting == Nesting::Single => value.clone(),
        Member::Blocks(it) if it.nesting == Nesting::Set && is_apply && value.is_wholly_known() => value.clone(),
        Member::Blocks(_) => member.map_objects(value, |schema, it| with_zeros(schema, it, false, is_apply)),
        Member::Attribute(it) if is_blank && !is_apply && it.default.is_none() && it.ty.is_collection() => {
            member.unset()
        }
        Member::Attribute(it) if it.computed && value.is_null() && is_apply => Value::unknown(it.ty.clone()),
        Member::Attribute(it) if is_blank || is_top && !it.zero_when_unset || is_apply && it.ty.is_collection() => {
            value.clone()
        }
        Member::Attribute(_) => or_zero(value),
    })
}

/// What a data source gives for an object: each attribute as the object's resource has it under the same name.
pub fn read_from(schema: &Block, config: &Value, stored: &Value) -> Value {
    schema.object(|name, member| match (stored.get(name), member) {
        (_, Member::Blocks(it)) if it.nesting == Nesting::Single => member.of(config, name),
        (Some(value), _) => retyped(value, &member.ty()),
        (None, _) if member.is_computed() => Value::unknown(member.ty()),
        (None, _) => member.of(config, name),
    })
}

/// What it gives where there is no such object: its own arguments.
pub fn read_of_nothing(schema: &Block, config: &Value) -> Value {
    crate::zero::filled(schema, &with_defaults(schema, config))
}

fn with_defaults(schema: &Block, config: &Value) -> Value {
    schema.map(config, |member, value| match member {
        Member::Attribute(it) if value.is_null() => it.default.clone().unwrap_or_else(|| value.clone()),
        Member::Attribute(_) => value.clone(),
        Member::Blocks(_) => member.map_objects(value, with_defaults),
    })
}

/// A data source's schema differs a little from its resource's: a list for a set, or an attribute more or less.
fn retyped(value: &Value, ty: &Type) -> Value {
    let members = |element: &Type| value.members().map(|it| retyped(it, element)).collect();
    let typed = match ty {
        _ if !value.is_known() => Value::unknown(ty.clone()),
        _ if value.is_null() => Value::null(ty.clone()),
        Type::List(element) => Value::list((**element).clone(), members(element)),
        Type::Set(element) => Value::set((**element).clone(), members(element)),
        Type::Object(types) => {
            let member = |name: &str, ty: &Type| value.get(name).map_or(Value::null(ty.clone()), |it| retyped(it, ty));
            Value::object(types.iter().map(|(name, ty)| (name.clone(), or_zero(&member(name, ty)))).collect())
        }
        _ => morphscope_cty::convert(value, ty).unwrap_or_else(|_| Value::unknown(ty.clone())),
    };
    typed.in_place_of(value).with_origin(None)
}
