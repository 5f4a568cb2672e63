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

/// `None` if the text is not a duration.
pub fn duration_nanos(text: &str) -> Option<i64> {
    let (negative, unsigned) = split_sign(text);
    let nanos = i64::try_from(if unsigned == "0" { 0 } else { parse(unsigned)? }).ok()?;
    Some(if negative { -nanos } else { nanos })
}

/// What a field with `format: duration` may hold besides: `3 days`, `1w2d`.
pub fn worded_duration_nanos(text: &str) -> Option<i64> {
    const WORDS: [(&[&str], &str, u128); 8] = [
        (&["ns"], "nano", 1),
        (&["us", "µs"], "micro", 1_000),
        (&["ms"], "milli", 1_000_000),
        (&["s"], "sec", SECOND),
        (&["m"], "min", 60 * SECOND),
        (&["h", "hr"], "hour", 3600 * SECOND),
        (&["d"], "day", 86_400 * SECOND),
        (&["w", "wk"], "week", 604_800 * SECOND),
    ];
    let (text, mut total) = (text.to_lowercase(), 0u128);
    let mut rest = text.as_str();
    loop {
        let (count, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        let after = after.trim_start();
        let (word, after) = after.split_at(after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len()));
        let (.., unit) = WORDS.iter().find(|(short, stem, _)| short.contains(&word) || word.starts_with(stem))?;
        total = total.checked_add(unit.checked_mul(count.parse().ok()?)?)?;
        rest = after.trim_start();
        if rest.is_empty() {
            return total.try_into().ok();
        }
    }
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
