//! Resource quantities.

use super::prelude::*;
use crate::scalar::Quantity;

#[rustfmt::skip]
pub const LIBRARY: Library = Library {
    functions: &[("isQuantity", 1), ("quantity", 1), ("sign", 1)],
    methods: &[
        ("add", 1), ("asApproximateFloat", 0), ("asInteger", 0), ("compareTo", 1), ("isGreaterThan", 1),
        ("isInteger", 0), ("isLessThan", 1), ("sub", 1),
    ],
    call: |name, arguments, _| call(name, arguments),
};

const ONE: i128 = 1_000_000_000;
const PATTERN: &str = "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'";

#[derive(Clone, Copy)]
pub struct Amount {
    pub nanos: i128,
    /// The power of ten by which the server holds it, which goes by the spelling: to the server, `1000m` and `1.0` are
    /// no integers. `None` for a long number, which is never one.
    scale: Option<i32>,
    /// Whether `add` or `sub` has made it.
    pub is_sum: bool,
}

fn call<'a>(name: &str, arguments: &[Value<'a>]) -> Outcome<Value<'a>> {
    let (amount, rest) = match (name, arguments) {
        ("quantity", [Text(text)]) => return parse(text).map(Value::Quantity),
        ("isQuantity", [Text(text)]) => {
            return match parse(text) {
                Err(Stop::Error(_)) => Ok(Bool(false)),
                other => other.map(|_| Bool(true)),
            };
        }
        (_, [Value::Quantity(amount), rest @ ..]) => (amount, rest),
        _ => return Err(Stop::NoOverload),
    };
    let integer = i64::try_from(amount.nanos / ONE).ok().filter(|_| amount.scale >= Some(0));
    Ok(match (name, rest) {
        ("sign", []) => Int(amount.nanos.signum() as i64),
        ("isInteger", []) => Bool(integer.is_some()),
        ("asInteger", []) => integer.map_or_else(|| error("cannot convert value to integer"), |it| Ok(Int(it)))?,
        ("asApproximateFloat", []) => match amount.scale {
            Some(scale @ ..0) => {
                Double((amount.nanos / 10i128.pow((9 + scale).unsigned_abs())) as f64 * (1.0 / 10f64.powi(-scale)))
            }
            _ => Double(amount.nanos as f64 / 1e9),
        },
        ("compareTo", [Value::Quantity(other)]) => Int(amount.nanos.cmp(&other.nanos) as i64),
        ("isLessThan", [Value::Quantity(other)]) => Bool(amount.nanos < other.nanos),
        ("isGreaterThan", [Value::Quantity(other)]) => Bool(amount.nanos > other.nanos),
        ("add" | "sub", [Int(number)]) => {
            let other = Amount { nanos: i128::from(*number) * ONE, scale: Some(0), is_sum: false };
            call(name, &[Value::Quantity(*amount), Value::Quantity(other)])?
        }
        ("add" | "sub", [Value::Quantity(other)]) => {
            let sum = if name == "add" {
                amount.nanos.checked_add(other.nanos)
            } else {
                amount.nanos.checked_sub(other.nanos)
            };
            let scale =
                [amount, other].iter().filter(|it| it.nanos != 0).map(|it| it.scale).min().unwrap_or(amount.scale);
            Value::Quantity(Amount { nanos: sum.map_or_else(too_large, Ok)?, scale, is_sum: true })
        }
        _ => return Err(Stop::NoOverload),
    })
}

fn too_large<T>() -> Outcome<T> {
    gap("it has a quantity that is too large for the model")
}

fn parse(text: &str) -> Outcome<Amount> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let after_whole = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
    let suffix =
        after_whole.strip_prefix('.').map_or(after_whole, |it| it.trim_start_matches(|c: char| c.is_ascii_digit()));
    let power = suffix.trim_start_matches(|c| "eEinumkKMGTP".contains(c));
    if text.is_empty() || !power.strip_prefix(['+', '-']).unwrap_or(power).bytes().all(|it| it.is_ascii_digit()) {
        return error(PATTERN);
    }
    let Some(unit) = Quantity::parse(&format!("1{suffix}")) else {
        let is_exponent = suffix.strip_prefix(['e', 'E']).is_some_and(|power| power.parse::<i64>().is_ok());
        return if is_exponent { too_large() } else { error("unable to parse quantity's suffix") };
    };
    let nanos = Quantity::parse(text).map_or_else(too_large, Ok)?.nanos;
    let decimals = (after_whole.len() - suffix.len()).saturating_sub(1);
    let digits = unsigned[..unsigned.len() - after_whole.len()].trim_start_matches('0').len().max(1) + decimals;
    let scale = match suffix.ends_with('i') {
        true => (decimals == 0 && digits + 3 * ((unit.nanos / ONE).max(1).ilog2() as usize / 10) < 15).then_some(0),
        false => (digits <= 18).then(|| unit.nanos.max(1).ilog10() as i32 - 9 - decimals as i32),
    };
    Ok(Amount { nanos, scale: scale.filter(|scale| *scale >= -9), is_sum: false })
}
