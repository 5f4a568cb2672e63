//! Arithmetic, comparisons, `in` and `size`.

use std::cmp::Ordering;

use super::prelude::*;
use super::{lists, time};
use crate::cel::equality::{compare, equal, lookup, position};

#[rustfmt::skip]
pub const LIBRARY: Library = Library {
    functions: &[
        ("_==_", 2), ("_!=_", 2), ("_<_", 2), ("_<=_", 2), ("_>_", 2), ("_>=_", 2), ("@in", 2), ("!_", 1), ("-_", 1),
        ("_+_", 2), ("_-_", 2), ("_*_", 2), ("_/_", 2), ("_%_", 2), ("size", 1),
    ],
    methods: &[("size", 0)],
    call,
};

pub(super) fn call<'a>(name: &str, arguments: &[Value<'a>], context: &mut Context<'a>) -> Outcome<Value<'a>> {
    let ordered = |a, b, holds: fn(Ordering) -> bool| match compare(a, b)? {
        Some(ordering) => Ok(Bool(holds(ordering))),
        None => error("NaN values cannot be ordered"),
    };
    Ok(match (name, arguments) {
        ("_==_", [a, b]) => Bool(equal(a, b, context)?),
        ("_!=_", [a, b]) => Bool(!equal(a, b, context)?),
        ("_<_", [a, b]) => ordered(a, b, Ordering::is_lt)?,
        ("_<=_", [a, b]) => ordered(a, b, Ordering::is_le)?,
        ("_>_", [a, b]) => ordered(a, b, Ordering::is_gt)?,
        ("_>=_", [a, b]) => ordered(a, b, Ordering::is_ge)?,
        ("@in", [item, Value::List(list)]) => Bool(position(&list.items(context)?, item, context)?.is_some()),
        ("@in", [key, map]) => Bool(lookup(map, key, context)?.is_some()),
        ("!_", [Bool(flag)]) => Bool(!flag),
        ("-_", [Int(number)]) => Int(whole(-i128::from(*number))?),
        ("-_", [Double(number)]) => Double(-number),
        ("size", [Text(text)]) => Value::count(text.chars().count()),
        ("size", [Bytes(bytes)]) => Value::count(bytes.len()),
        ("size", [Value::List(list)]) => Value::count(list.size(context)),
        ("size", [Value::Map(entries)]) => Value::count(entries.len()),
        ("size", [Value::Object(object)]) => Value::count(object.size(context)),
        ("_+_", [Text(a), Text(b)]) => Value::text(format!("{a}{b}")),
        ("_+_", [Bytes(a), Bytes(b)]) => Bytes([&**a, &**b].concat().into()),
        ("_+_", [Value::List(a), Value::List(b)]) => lists::concatenate(a, b, context)?,
        ("_+_", [Double(a), Double(b)]) => Double(a + b),
        ("_-_", [Double(a), Double(b)]) => Double(a - b),
        ("_*_", [Double(a), Double(b)]) => Double(a * b),
        ("_/_", [Double(a), Double(b)]) => Double(a / b),
        ("_%_", [Int(i64::MIN), Int(-1)]) => return error(OVERFLOW),
        (_, [Int(a), Int(b)]) => Int(whole(arithmetic(name, (*a).into(), (*b).into())?)?),
        (_, [Uint(a), Uint(b)]) => {
            let result = arithmetic(name, (*a).into(), (*b).into())?;
            Uint(result.try_into().or_else(|_| error("unsigned integer overflow"))?)
        }
        ("_+_" | "_-_", [Duration(a), Duration(b)]) => Duration(whole(arithmetic(name, (*a).into(), (*b).into())?)?),
        ("_-_", [Time(a), Time(b)]) => Duration(whole(a.nanoseconds - b.nanoseconds)?),
        ("_+_", [Time(moment), Duration(span)] | [Duration(span), Time(moment)]) => {
            time::after(*moment, (*span).into())?
        }
        ("_-_", [Time(moment), Duration(span)]) => time::after(*moment, -i128::from(*span))?,
        _ => return Err(Stop::NoOverload),
    })
}

const OVERFLOW: &str = "integer overflow";

pub fn whole(number: i128) -> Outcome<i64> {
    number.try_into().or_else(|_| error(OVERFLOW))
}

fn arithmetic(operator: &str, a: i128, b: i128) -> Outcome<i128> {
    match (operator, b) {
        ("_+_", _) => Ok(a + b),
        ("_-_", _) => Ok(a - b),
        ("_*_", _) => Ok(a.saturating_mul(b)),
        ("_/_", 0) => error("division by zero"),
        ("_/_", _) => Ok(a / b),
        (_, 0) => error("modulus by zero"),
        _ => Ok(a % b),
    }
}
