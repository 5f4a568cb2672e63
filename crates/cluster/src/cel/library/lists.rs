//! Functions of lists and sets.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::operators;
use super::prelude::*;
use crate::cel::equality::{compare, identity, position};
use crate::cel::value::{List, ListType};

#[rustfmt::skip]
pub const LIBRARY: Library = Library {
    functions: &[("lists.range", 1), ("sets.contains", 2), ("sets.equivalent", 2), ("sets.intersects", 2)],
    methods: &[
        ("distinct", 0), ("flatten", 0), ("flatten", 1), ("indexOf", 1), ("isSorted", 0), ("lastIndexOf", 1),
        ("max", 0), ("min", 0), ("reverse", 0), ("slice", 2), ("sort", 0), ("sum", 0),
    ],
    call,
};

fn call<'a>(name: &str, arguments: &[Value<'a>], context: &mut Context<'a>) -> Outcome<Value<'a>> {
    let (mut items, rest) = match arguments {
        [Value::List(list), rest @ ..] => (list.items(context)?, rest),
        [Int(count)] if name == "lists.range" => {
            context.charge(usize::try_from(*count.max(&0)).unwrap_or(usize::MAX))?;
            return Ok(Value::list((0..*count).map(Int)));
        }
        _ => return Err(Stop::NoOverload),
    };
    context.charge_bytes(items.iter().map(Value::bytes).fold(0, usize::saturating_add))?;
    let is_mixed = || items.iter().any(|item| item.type_name() != items[0].type_name());
    Ok(match (name, rest) {
        ("isSorted" | "min" | "max" | "sum", []) if is_mixed() => {
            return gap(format!("it calls `{name}` on mixed types"));
        }
        ("indexOf", [item]) => position(&items, item, context)?.map_or(Int(-1), Value::count),
        ("lastIndexOf", [item]) => {
            items.reverse();
            position(&items, item, context)?.map_or(Int(-1), |back| Value::count(items.len() - 1 - back))
        }
        ("isSorted", []) => {
            let steps: Vec<_> = items.windows(2).map(|pair| compare(&pair[0], &pair[1])).collect::<Outcome<_>>()?;
            Bool(!steps.contains(&Some(Ordering::Greater)))
        }
        ("min" | "max", []) => {
            let better = Some(if name == "min" { Ordering::Less } else { Ordering::Greater });
            let Some(first) = items.first() else { return error(format!("{name} called on empty list")) };
            items.iter().try_fold(first, |best, it| Ok(if compare(it, best)? == better { it } else { best }))?.clone()
        }
        ("sum", []) => {
            let mut items = items.into_iter();
            let first = items.next().unwrap_or_else(|| zero(&arguments[0]));
            items.try_fold(first, |sum, item| operators::call("_+_", &[sum, item], context))?
        }
        ("reverse", []) => Value::list(items.into_iter().rev()),
        ("sort", []) => sorted_by(items.into_iter().map(|item| (item.clone(), item)).collect(), context)?,
        ("distinct", []) => {
            context.charge(items.len().saturating_mul(items.len()).saturating_mul(2))?;
            let mut kept = Vec::new();
            for item in items {
                if position(&kept, &item, context)?.is_none() {
                    kept.push(item);
                }
            }
            Value::list(kept)
        }
        ("flatten", []) => Value::list(flatten(items, 1, context)?),
        ("flatten", [Int(..0)]) => return error("level must be non-negative"),
        ("flatten", [Int(levels)]) => Value::list(flatten(items, *levels, context)?),
        ("slice", [Int(start), Int(end)]) => slice(&items, *start, *end)?,
        (_, [Value::List(other)]) => Bool(relate_sets(name, &items, &other.items(context)?, context)?),
        _ => return Err(Stop::NoOverload),
    })
}

/// The sum of an empty list. Only a schema tells its type.
fn zero<'a>(list: &Value<'a>) -> Value<'a> {
    let Value::List(List::Stored(_, schema)) = list else { return Int(0) };
    match schema.items.as_deref().and_then(|items| items.ty) {
        Some(morphscope_schema::SchemaType::Number) => Double(0.0),
        Some(morphscope_schema::SchemaType::String) => Duration(0),
        _ => Int(0),
    }
}

fn slice<'a>(items: &[Value<'a>], start: i64, end: i64) -> Outcome<Value<'a>> {
    let complaint = if start < 0 || end < 0 {
        "negative indexes not supported".into()
    } else if start > end {
        "start index must be less than or equal to end index".into()
    } else if end > items.len() as i64 {
        format!("list is length {}", items.len())
    } else {
        return Ok(Value::list(items[start as usize..end as usize].iter().cloned()));
    };
    error(format!("cannot slice({start}, {end}), {complaint}"))
}

fn flatten<'a>(items: Vec<Value<'a>>, levels: i64, context: &mut Context<'a>) -> Outcome<Vec<Value<'a>>> {
    let mut flat = Vec::new();
    for item in items {
        context.charge(1)?;
        match item {
            Value::List(inner) if levels > 0 => flat.extend(flatten(inner.items(context)?, levels - 1, context)?),
            item => flat.push(item),
        }
    }
    Ok(flat)
}

fn relate_sets<'a>(name: &str, left: &[Value<'a>], right: &[Value<'a>], context: &mut Context<'a>) -> Outcome<bool> {
    context.charge(left.len().saturating_mul(right.len()))?;
    let mut found_in = |set: &[Value<'a>], items: &[Value<'a>]| {
        items.iter().try_fold(0, |found, item| Ok(found + usize::from(position(set, item, context)?.is_some())))
    };
    let found = found_in(left, right)?;
    Ok(match name {
        "sets.intersects" => found > 0,
        "sets.contains" => found == right.len(),
        _ => found == right.len() && found_in(right, left)? == left.len(),
    })
}

/// The second of each pair, in the order of the first.
pub fn sorted_by<'a>(pairs: Vec<(Value<'a>, Value<'a>)>, context: &mut Context<'a>) -> Outcome<Value<'a>> {
    // The server charges for the square, so a simple sort costs nothing more.
    context.charge(pairs.len().saturating_mul(pairs.len()).saturating_mul(2))?;
    let mut sorted: Vec<(Value, Value)> = Vec::new();
    for (key, item) in pairs {
        context.charge_bytes(key.bytes())?;
        let is_like = |(other, _): &(Value, Value)| other.type_name() == key.type_name();
        if !matches!(compare(&key, &key), Ok(Some(_))) || !sorted.first().is_none_or(is_like) {
            return gap("it sorts values that have no order");
        }
        let place = sorted.partition_point(|(other, _)| compare(other, &key) != Ok(Some(Ordering::Greater)));
        sorted.insert(place, (key, item));
    }
    Ok(Value::list(sorted.into_iter().map(|(_, item)| item)))
}

/// `+`. A set takes only new items, and a map list replaces those whose keys it has.
pub fn concatenate<'a>(left: &List<'a>, right: &List<'a>, context: &mut Context<'a>) -> Outcome<Value<'a>> {
    let (list_type, mut items) = (left.list_type(), left.items(context)?);
    if matches!(list_type, ListType::Atomic) {
        items.extend(right.items(context)?);
        return Ok(Value::list(items));
    }
    let mut places = HashMap::new();
    for (place, item) in items.iter().enumerate() {
        places.insert(identity(item, list_type, context)?, place);
    }
    for item in right.items(context)? {
        match *places.entry(identity(&item, list_type, context)?).or_insert(items.len()) {
            place if place < items.len() => items[place] = item,
            _ => items.push(item),
        }
    }
    Ok(Value::List(List::Made(items.into(), list_type)))
}
