//! When two values are equal, and which of two is the greater.

use std::cmp::Ordering;

use morphscope_schema::Name;

use super::context::{Context, Outcome, Read, Stop, gap};
use super::data::{Object, is_plain_name};
use super::value::{List, ListType, Value};
use crate::pointer::{Lenient, same};

/// `None` where a number is NaN.
pub fn compare(left: &Value, right: &Value) -> Outcome<Option<Ordering>> {
    use Value::*;
    Ok(match (left, right) {
        (Bool(a), Bool(b)) => a.partial_cmp(b),
        (Int(a), Int(b)) | (Duration(a), Duration(b)) => a.partial_cmp(b),
        (Uint(a), Uint(b)) => a.partial_cmp(b),
        (Int(a), Uint(b)) => i128::from(*a).partial_cmp(&i128::from(*b)),
        (Double(a), Double(b)) => a.partial_cmp(b),
        (Int(a), Double(b)) => (*a as f64).partial_cmp(b),
        (Uint(a), Double(b)) => (*a as f64).partial_cmp(b),
        (Uint(_) | Double(_), Int(_) | Uint(_)) => compare(right, left)?.map(Ordering::reverse),
        (Text(a), Text(b)) => a.partial_cmp(b),
        (Bytes(a), Bytes(b)) => a.partial_cmp(b),
        (Time(a), Time(b)) => a.nanoseconds.partial_cmp(&b.nanoseconds),
        _ => return Err(Stop::NoOverload),
    })
}

pub fn equal<'a>(left: &Value<'a>, right: &Value<'a>, context: &mut Context<'a>) -> Outcome<bool> {
    context.charge(1 + left.bytes().min(right.bytes()) / 10)?;
    Ok(match (left, right) {
        (Value::Null, Value::Null) => true,
        (Value::Null, _) | (_, Value::Null) => false,
        (Value::List(a), Value::List(b)) => equal_lists(a, b, context)?,
        (Value::Object(a), Value::Object(b)) => equal_objects(a, b, context)?,
        (Value::Map(entries), other @ (Value::Map(_) | Value::Object(_)))
        | (other @ Value::Object(_), Value::Map(entries)) => equal_maps(entries, other, context)?,
        (Value::Optional(Some(a)), Value::Optional(Some(b))) => equal(a, b, context)?,
        (Value::Optional(a), Value::Optional(b)) => a.is_none() && b.is_none(),
        (Value::Type(a), Value::Type(b)) | (Value::Format(a), Value::Format(b)) => a == b,
        (Value::Url(a), Value::Url(b)) => a == b,
        (Value::Ip(a), Value::Ip(b)) => a == b,
        (Value::Cidr(a, a_bits), Value::Cidr(b, b_bits)) => (a, a_bits) == (b, b_bits),
        (Value::Quantity(_), Value::Quantity(b)) if b.is_sum => {
            return gap("the server cannot compare a quantity with a sum");
        }
        (Value::Quantity(a), Value::Quantity(b)) => a.nanos == b.nanos,
        (Value::Semver(a), Value::Semver(b)) => a.cmp_precedence(b).is_eq(),
        _ => match compare(left, right) {
            Ok(ordering) => ordering == Some(Ordering::Equal),
            Err(_) if context.is_dynamic => false,
            Err(_) => return context.type_error(format!("{} == {}", left.type_name(), right.type_name())),
        },
    })
}

pub fn position<'a>(items: &[Value<'a>], wanted: &Value<'a>, context: &mut Context<'a>) -> Outcome<Option<usize>> {
    for (index, item) in items.iter().enumerate() {
        if equal(item, wanted, context)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

/// The value under a key of a map or an object.
pub fn lookup<'a>(map: &Value<'a>, key: &Value<'a>, context: &mut Context<'a>) -> Outcome<Option<Value<'a>>> {
    match (map, key) {
        (Value::Object(object), Value::Text(key)) => {
            context.charge(key.len() / 100).and_then(|()| object.get(key, context))
        }
        (Value::Map(entries), _) => {
            for (candidate, value) in entries.iter() {
                if equal(candidate, key, context)? {
                    return Ok(Some(value.clone()));
                }
            }
            Ok(None)
        }
        _ => Err(Stop::NoOverload),
    }
}

/// What makes an item of a set or of a map list the same item, as a text by which it can be looked up.
pub fn identity(item: &Value, list_type: ListType, context: &mut Context) -> Outcome<String> {
    let identity = match (item, list_type) {
        (Value::Text(text), ListType::Set) => format!("'{text}"),
        (Value::Int(number), ListType::Set) => number.to_string(),
        (Value::Bool(flag), ListType::Set) => flag.to_string(),
        (Value::Object(object), ListType::Map(keys)) => {
            // The server looks a key up by its escaped name, and so never finds one that needs escaping.
            let found = |key: &&Name| is_plain_name(key);
            keys.iter().filter(found).map(|key| format!("{},", object.json[&**key])).collect()
        }
        _ => return gap(format!("it compares or joins sets of type {}", item.type_name())),
    };
    context.charge_bytes(identity.len()).map(|()| identity)
}

fn equal_lists<'a>(left: &List<'a>, right: &List<'a>, context: &mut Context<'a>) -> Outcome<bool> {
    if left.size(context) != right.size(context) {
        return Ok(false);
    }
    let list_type = left.list_type();
    let mut by_identity = std::collections::HashMap::new();
    if !matches!(list_type, ListType::Atomic) {
        for item in left.items(context)? {
            by_identity.insert(identity(&item, list_type, context)?, item);
        }
    }
    for index in 0..right.len() {
        let item = right.get(index, context)?;
        let counterpart = match list_type {
            ListType::Atomic => Some(left.get(index, context)?),
            _ => by_identity.get(&identity(&item, list_type, context)?).cloned(),
        };
        if !counterpart.map_or(Ok(false), |counterpart| equal(&counterpart, &item, context))? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn equal_objects<'a>(left: &Object<'a>, right: &Object<'a>, context: &mut Context<'a>) -> Outcome<bool> {
    if left.size(context) != right.size(context) {
        return Ok(false);
    }
    for (name, member) in left.json.members() {
        context.charge(1 + name.len() / 100)?;
        let is_equal = match (left.declared(name), right.json.get(name)) {
            (Some(_), _) => match (left.get(name, context)?, right.get(name, context)?) {
                (Some(a), Some(b)) => equal(&a, &b, context)?,
                (a, b) => a.is_none() && b.is_none(),
            },
            (None, Some(other)) => {
                context.reads.push(Read::Value(member));
                context.charge_bytes(member.to_string().len())?;
                same(member, other)
            }
            // The server compares a free-form field only if both sides have it.
            (None, None) => true,
        };
        if !is_equal {
            return Ok(false);
        }
    }
    Ok(true)
}

fn equal_maps<'a>(entries: &[(Value<'a>, Value<'a>)], other: &Value<'a>, context: &mut Context<'a>) -> Outcome<bool> {
    let size = match other {
        Value::Object(object) => object.size(context),
        Value::Map(entries) => entries.len(),
        _ => return Ok(false),
    };
    if size != entries.len() {
        return Ok(false);
    }
    for (key, value) in entries {
        if !lookup(other, key, context)?.map_or(Ok(false), |found| equal(value, &found, context))? {
            return Ok(false);
        }
    }
    Ok(true)
}
