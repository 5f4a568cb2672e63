//! Conversions between strings, numbers and booleans, by Go's rules rather than Terraform's.

use morphscope_cty::{Data, Number, Type, Value, go_quote};
use morphscope_trace::words::{a_type, capital, short};
use morphscope_trace::{Effect, Rule};

use super::{Halt, Morphed, Reason};
use crate::call::Call;
use crate::fault::Fault;

/// The significant digits that Go's `big.Float` keeps when asked for a string.
const DIGITS: usize = 10;

pub(super) fn convert(call: &mut Call<'_>, value: &Value, wanted: &Type) -> Morphed<Result<Value, Reason>> {
    let mut is_lossy = false;
    let converted = match (value.data(), wanted) {
        (Data::Bool(flag), Type::String) => Value::string(flag.to_string()),
        (Data::Number(number), Type::String) => {
            let text = number.to_go_g(DIGITS);
            is_lossy = text != number.to_plain_string();
            Value::string(text)
        }
        (Data::String(text), Type::Bool) => match &**text {
            "1" | "t" | "T" | "true" | "True" | "TRUE" => Value::bool(true),
            "0" | "f" | "F" | "false" | "False" | "FALSE" => Value::bool(false),
            _ => return Ok(Err(unparsable("ParseBool", text, INVALID))),
        },
        (Data::String(text), Type::Number) => match parse_float(text) {
            Ok(float) if float.is_nan() => {
                call.blame(Fault::Unparsable { value: value.clone(), wanted: Type::Number });
                return Err(Halt::Panic("Float.SetFloat64(NaN)".to_owned()));
            }
            Ok(float) => {
                let number = Number::from_f64(float);
                is_lossy = Number::parse(text).is_some_and(|written| written != number);
                Value::number(number)
            }
            Err(cause) => return Ok(Err(unparsable("ParseFloat", text, cause))),
        },
        _ => return Ok(Err(Reason::Incompatible)),
    };
    let (rule, effect) =
        if is_lossy { (Rule::DigitsLost, Effect::Warning) } else { (Rule::PrimitiveConverted, Effect::Changed) };
    call.note(rule, effect, |here, event| {
        let loss = match wanted {
            Type::String if is_lossy => " The provider writes a number with at most ten significant digits.",
            _ if is_lossy => " The provider reads it as a double.",
            _ => "",
        };
        let sentence =
            format!("{here} must be {}, so {} becomes {}.{loss}", a_type(wanted), short(value), short(&converted));
        event.says(capital(&sentence)).before(value).after(&converted)
    });
    Ok(Ok(converted))
}

const INVALID: &str = "invalid syntax";

fn unparsable(function: &str, text: &str, cause: &str) -> Reason {
    Reason::Unparsable(format!("strconv.{function}: parsing {}: {cause}", go_quote(text)))
}

/// Go's `strconv.ParseFloat`, with the end of its error message.
fn parse_float(text: &str) -> Result<f64, &'static str> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text).to_ascii_lowercase();
    if unsigned == "nan" && unsigned.len() < text.len() {
        return Err(INVALID);
    }
    let float = match unsigned.strip_prefix("0x") {
        Some(digits) => parse_hexadecimal(digits).map(|size| if text.starts_with('-') { -size } else { size }),
        None => text.parse::<f64>().ok(),
    };
    match float {
        Some(float) if float.is_infinite() && !unsigned.starts_with("inf") => Err("value out of range"),
        other => other.ok_or(INVALID),
    }
}

/// Reads what follows `0x`, such as `1.8p3`. The exponent is required.
fn parse_hexadecimal(text: &str) -> Option<f64> {
    let (mantissa, exponent) = text.split_once('p')?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mut digits = whole.chars().chain(fraction.chars()).peekable();
    digits.peek()?;
    let size = digits.try_fold(0.0, |size, digit| Some(size * 16.0 + f64::from(digit.to_digit(16)?)))?;
    let shift = exponent.parse::<i32>().ok()?.checked_sub(i32::try_from(fraction.len() * 4).ok()?)?;
    Some(if size == 0.0 { size } else { size * 2f64.powi(shift) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_are_read_as_go_reads_them() {
        for (text, float) in
            [("007", 7.0), ("+.5", 0.5), ("1e3", 1000.0), ("0x1.8p1", 3.0), ("-Inf", f64::NEG_INFINITY)]
        {
            assert_eq!(parse_float(text), Ok(float), "{text}");
        }
        for text in ["", " 1", "1_000", "0x10", "1m", "-nan", "0xp1"] {
            assert_eq!(parse_float(text), Err(INVALID), "{text}");
        }
        assert_eq!(parse_float("1e999"), Err("value out of range"));
    }
}
