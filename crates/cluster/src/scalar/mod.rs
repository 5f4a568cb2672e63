//! Values that Go parses and then prints in a form of its own.

mod duration;
mod quantity;

pub use duration::{canonical_duration, duration_nanos, worded_duration_nanos};
pub use morphscope_syntax::time::is_date;
use morphscope_syntax::time::{SECOND, Timestamp};
pub use quantity::{Quantity, canonical_quantity};

/// An RFC 3339 time in UTC, with six decimals if `micro` and else with none. `None` if the text is not a time.
pub fn canonical_time(text: &str, micro: bool) -> Option<String> {
    let time = Timestamp { offset: 0, ..Timestamp::from_rfc3339(text)? };
    let decimals = if micro { format!(".{:06}", time.nanoseconds.rem_euclid(SECOND) / 1000) } else { String::new() };
    Some(time.to_rfc3339().replace('Z', &format!("{decimals}Z")))
}

/// `whole.fraction` times `unit`, with what is left over. `None` on overflow.
fn scale_decimal(whole: &str, fraction: &str, unit: u128) -> Option<(u128, bool)> {
    // Long multiplication from the last digit, so that a fraction of any length fits.
    let (mut carry, mut inexact) = (0u128, false);
    for digit in fraction.bytes().rev() {
        let sum = unit.checked_mul(u128::from(digit - b'0'))?.checked_add(carry)?;
        inexact |= sum % 10 != 0;
        carry = sum / 10;
    }
    let whole: u128 = if whole.is_empty() { 0 } else { whole.parse().ok()? };
    Some((whole.checked_mul(unit)?.checked_add(carry)?, inexact))
}

/// Splits `12.5Gi` into `12`, `5` and `Gi`.
fn split_decimal(text: &str) -> (&str, &str, &str) {
    fn digits(text: &str) -> (&str, &str) {
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
    }
    let (whole, rest) = digits(text);
    let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), digits);
    (whole, fraction, rest)
}

/// Whether the text is negative, and the text without its sign.
fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}
