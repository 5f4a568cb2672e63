//! Go's durations, which an operator writes back with every smaller unit: `1h` is `1h0m0s`.

use super::{scale_decimal, split_decimal, split_sign};

const SECOND: u128 = 1_000_000_000;
const UNITS: [(&str, u128); 8] = [
    ("ns", 1),
    ("us", 1_000),
    ("µs", 1_000),
    ("μs", 1_000),
    ("ms", 1_000_000),
    ("s", SECOND),
    ("m", 60 * SECOND),
    ("h", 3600 * SECOND),
];

/// The form in which Go prints a duration. `None` if the text is not one.
pub fn canonical_duration(text: &str) -> Option<String> {
    let (negative, unsigned) = split_sign(text);
    let nanos = if unsigned == "0" { 0 } else { parse(unsigned)? };
    let (minutes, seconds) = (nanos / (60 * SECOND), in_units(nanos % (60 * SECOND), SECOND));
    let printed = match nanos {
        0 => return Some("0s".into()),
        1..1_000 => format!("{nanos}ns"),
        1_000..1_000_000 => format!("{}µs", in_units(nanos, 1_000)),
        1_000_000..SECOND => format!("{}ms", in_units(nanos, 1_000_000)),
        _ if minutes == 0 => format!("{seconds}s"),
        _ if minutes < 60 => format!("{minutes}m{seconds}s"),
        _ => format!("{}h{}m{seconds}s", minutes / 60, minutes % 60),
    };
    Some(if negative { format!("-{printed}") } else { printed })
}

fn parse(mut text: &str) -> Option<u128> {
    let mut total = 0u128;
    loop {
        let (whole, fraction, rest) = split_decimal(text);
        let (name, unit) = UNITS.iter().find(|(name, _)| rest.starts_with(name))?;
        if whole.is_empty() && fraction.is_empty() {
            return None;
        }
        total = total.checked_add(scale_decimal(whole, fraction, *unit)?.0)?;
        text = &rest[name.len()..];
        if text.is_empty() {
            return (total <= i64::MAX as u128).then_some(total);
        }
    }
}

fn in_units(nanos: u128, unit: u128) -> String {
    let text = format!("{}.{:0width$}", nanos / unit, nanos % unit, width = unit.ilog10() as usize);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}
