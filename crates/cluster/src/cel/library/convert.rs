//! Conversions between types.

use morphscope_cty::go_quote;
use morphscope_syntax::time::{SECOND, Timestamp};

use super::operators::whole;
use super::prelude::*;
use super::time;
use crate::cel::value::{DURATION, TIMESTAMP};
use crate::scalar::duration_nanos;

#[rustfmt::skip]
pub const LIBRARY: Library = Library {
    functions: &[
        ("bool", 1), ("bytes", 1), ("double", 1), ("duration", 1), ("dyn", 1), ("int", 1), ("string", 1),
        ("timestamp", 1), ("type", 1), ("uint", 1),
    ],
    methods: &[],
    call,
};

fn call<'a>(name: &str, arguments: &[Value<'a>], context: &mut Context<'a>) -> Outcome<Value<'a>> {
    let [value] = arguments else { return Err(Stop::NoOverload) };
    let parsed = |result: Option<Value<'a>>, to: &str| {
        result.ok_or_else(|| Stop::Error(format!("type conversion error from 'string' to '{to}'")))
    };
    let unsigned = |number: i128| number.try_into().or_else(|_| error("unsigned integer overflow"));
    Ok(match (name, value) {
        ("dyn", _) => {
            context.is_dynamic = true;
            value.clone()
        }
        ("type", _) => Value::Type(value.type_name()),
        ("string", _) => Value::text(to_text(value)?),
        ("bool", Bool(_)) | ("bytes", Bytes(_)) | ("double", Double(_)) | ("int", Int(_)) | ("uint", Uint(_)) => {
            value.clone()
        }
        ("duration", Duration(_)) | ("timestamp", Time(_)) => value.clone(),
        ("bool", Text(text)) => {
            let is_true = ["1", "t", "T", "true", "TRUE", "True"].contains(&&**text);
            let is_false = ["0", "f", "F", "false", "FALSE", "False"].contains(&&**text);
            parsed((is_true || is_false).then_some(Bool(is_true)), name)?
        }
        ("bytes", Text(text)) => Bytes(text.as_bytes().into()),
        ("double", Int(number)) => Double(*number as f64),
        ("double", Uint(number)) => Double(*number as f64),
        ("double", Text(text)) if is_go_number(text) => {
            return gap(format!("it reads the number {} in an unusual form", go_quote(text)));
        }
        ("double", Text(text)) => {
            let is_in_range = |number: &f64| number.is_finite() || !text.contains(|c: char| c.is_ascii_digit());
            parsed(text.parse().ok().filter(is_in_range).map(Double), name)?
        }
        ("int", Uint(number)) => Int(whole((*number).into())?),
        ("int", Double(number)) => Int(whole(if number.abs() < 2f64.powi(63) { *number as i128 } else { i128::MAX })?),
        ("int", Text(text)) => parsed(text.parse().ok().map(Int), name)?,
        ("int", Duration(nanos)) => Int(*nanos),
        ("int", Time(moment)) => Int(whole(moment.nanoseconds.div_euclid(SECOND))?),
        ("uint", Int(number)) => Uint(unsigned((*number).into())?),
        ("uint", Double(number)) => Uint(unsigned(if *number >= 0.0 { *number as i128 } else { -1 })?),
        ("uint", Text(text)) => parsed(text.parse().ok().filter(|_| !text.starts_with('+')).map(Uint), name)?,
        ("duration", Text(text)) => parsed(duration_nanos(text).map(Duration), DURATION)?,
        ("duration", Int(_)) => return error(format!("type conversion error from 'int' to '{DURATION}'")),
        ("timestamp", Int(seconds)) => {
            time::after(Timestamp { nanoseconds: 0, offset: 0 }, i128::from(*seconds) * SECOND)?
        }
        ("timestamp", Text(text)) => match Timestamp::from_rfc3339(text) {
            Some(moment) => time::after(moment, 0)?,
            None if is_lax_time(text) => {
                return gap(format!("it reads the time {} in an unusual form", go_quote(text)));
            }
            None => parsed(None, TIMESTAMP)?,
        },
        _ => return Err(Stop::NoOverload),
    })
}

/// Go also reads `1_000` and `0x1p4`.
fn is_go_number(text: &str) -> bool {
    let is_grouped = text.contains('_') && text.replace('_', "").parse::<f64>().is_ok();
    is_grouped || text.trim_start_matches(['+', '-']).to_lowercase().starts_with("0x")
}

/// Go also reads an hour of one digit, and a comma before the fraction.
fn is_lax_time(text: &str) -> bool {
    [text.replace(',', "."), text.replace('T', "T0")].iter().any(|it| Timestamp::from_rfc3339(it).is_some())
}

/// What `string()` gives.
pub fn to_text(value: &Value) -> Outcome<String> {
    Ok(match value {
        Text(text) => text.to_string(),
        Bool(flag) => flag.to_string(),
        Int(number) => number.to_string(),
        Uint(number) => number.to_string(),
        Double(number) => shortest(*number),
        Bytes(bytes) => {
            String::from_utf8(bytes.to_vec()).or_else(|_| error("invalid UTF-8 in bytes, cannot convert to string"))?
        }
        Duration(nanos) => format!("{}s", (nanos / 1_000_000_000) as f64 + (nanos % 1_000_000_000) as f64 / 1e9),
        Time(moment) => {
            let fraction = format!(".{:09}", moment.nanoseconds.rem_euclid(SECOND));
            let mut text = moment.to_rfc3339();
            text.insert_str("2000-01-01T00:00:00".len(), fraction.trim_end_matches('0').trim_end_matches('.'));
            text
        }
        Value::Ip(address) => address.to_string(),
        Value::Cidr(address, bits) => format!("{address}/{bits}"),
        _ => return Err(Stop::NoOverload),
    })
}

/// Go's `%g`.
fn shortest(number: f64) -> String {
    let scientific = format!("{number:e}");
    match scientific.split_once('e').and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?))) {
        Some((digits, power)) if !(-4..6).contains(&power) => format!("{digits}e{power:+03}"),
        _ if number.is_infinite() => if number > 0.0 { "+Inf" } else { "-Inf" }.into(),
        _ => number.to_string(),
    }
}
