//! Resource quantities. The server keeps the family of the suffix and picks the largest one that leaves no
//! fraction: `0.5` is `500m`, `1024Mi` is `1Gi` and `1.5Gi` is `1536Mi`.

use std::fmt;

use super::{scale_decimal, split_decimal, split_sign};

const DECIMAL: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY: [&str; 7] = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const ONE: u128 = 1_000_000_000;
const MILLI: u128 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Family {
    Decimal,
    Binary,
    Exponent,
}

#[derive(Clone, Debug)]
pub struct Quantity {
    /// In billionths, the finest that a quantity holds.
    pub nanos: i128,
    family: Family,
    /// The server takes some spellings, such as `1.500`, for canonical without looking closely, and keeps them.
    kept: Option<String>,
}

/// The form in which the API server returns a quantity. `None` if the text is not one.
pub fn canonical_quantity(text: &str) -> Option<String> {
    Quantity::parse(text).map(|quantity| quantity.to_string())
}

impl Quantity {
    pub fn parse(text: &str) -> Option<Quantity> {
        let text = Some(text.trim()).filter(|text| !text.is_empty())?;
        let (negative, unsigned) = split_sign(text);
        let (whole, fraction, suffix) = split_decimal(unsigned);
        let whole = whole.trim_start_matches('0');
        let (family, power) = read_suffix(suffix)?;
        let (magnitude, looks_canonical) = if family == Family::Binary {
            let nanos = scale_decimal(whole, fraction, ONE << power).map_or(u128::MAX, round_up);
            let is_short = whole.len() as i32 + power * 3 / 10 < 15;
            let is_uneven = whole.parse::<u64>().is_ok_and(|count| count % 8 != 0);
            (nanos.min(i64::MAX as u128 * ONE), fraction.is_empty() && is_short && is_uneven)
        } else {
            let digits = format!("{whole}{fraction}");
            let scale = power.checked_sub(i32::try_from(fraction.len()).ok()?)?;
            let is_tidy = !whole.is_empty() && !digits.ends_with("000") && digits.len() <= 18;
            (decimal_nanos(&digits, scale)?, is_tidy && scale >= -9 && scale % 3 == 0)
        };
        let nanos = i128::try_from(magnitude).ok()?;
        let kept = looks_canonical.then(|| text.to_owned());
        Some(Quantity { nanos: if negative { -nanos } else { nanos }, family, kept })
    }

    /// Rounds away from zero to thousandths, as resource lists are.
    pub fn round_to_milli(self) -> Quantity {
        let rounded = self.nanos.unsigned_abs().next_multiple_of(MILLI);
        match i128::try_from(rounded) {
            Ok(rounded) if rounded != self.nanos.abs() => {
                Quantity { nanos: rounded * self.nanos.signum(), kept: None, ..self }
            }
            _ => self,
        }
    }

    /// A sum is written in the family of its first term that is not zero.
    pub fn plus(&self, other: &Quantity) -> Quantity {
        let family = if self.nanos == 0 { other.family } else { self.family };
        Quantity { nanos: self.nanos.saturating_add(other.nanos), family, kept: None }
    }
}

/// The family, and the power of ten or of two.
fn read_suffix(suffix: &str) -> Option<(Family, i32)> {
    let position = |suffixes: &[&str]| (0..).zip(suffixes).find(|(_, it)| **it == suffix).map(|(index, _)| index);
    let decimal = position(&DECIMAL).map(|index: i32| (Family::Decimal, index * 3 - 9));
    let binary = || position(&BINARY).map(|index| (Family::Binary, index * 10));
    let exponent = || Some((Family::Exponent, suffix.strip_prefix(['e', 'E'])?.parse().ok()?));
    decimal.or_else(binary).or_else(exponent)
}

fn decimal_nanos(digits: &str, scale: i32) -> Option<u128> {
    let digits = digits.trim_start_matches('0');
    match u32::try_from(scale.saturating_add(9)) {
        _ if digits.is_empty() => Some(0),
        Ok(zeros) => scale_decimal(digits, "", 10u128.checked_pow(zeros)?).map(round_up),
        Err(_) => {
            let (kept, cut) = digits.split_at(digits.len().saturating_sub((scale + 9).unsigned_abs() as usize));
            scale_decimal(kept, cut, 1).map(round_up)
        }
    }
}

fn round_up((value, inexact): (u128, bool)) -> u128 {
    value.saturating_add(u128::from(inexact))
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(text) = &self.kept {
            return f.write_str(text);
        }
        let (sign, nanos) = (if self.nanos < 0 { "-" } else { "" }, self.nanos.unsigned_abs());
        if nanos == 0 {
            return f.write_str("0");
        }
        if self.family == Family::Binary && nanos >= 1024 * ONE && nanos.is_multiple_of(ONE) {
            let (count, steps) = reduce(nanos / ONE, 1024);
            return write!(f, "{sign}{count}{}", BINARY.get(steps).unwrap_or(&""));
        }
        let (count, steps) = reduce(nanos, 1000);
        match steps as i32 * 3 - 9 {
            power if self.family == Family::Exponent && power != 0 => write!(f, "{sign}{count}e{power}"),
            _ => write!(f, "{sign}{count}{}", DECIMAL.get(steps).unwrap_or(&"")),
        }
    }
}

/// Divides by `base` as often as it goes evenly.
fn reduce(mut count: u128, base: u128) -> (u128, usize) {
    let mut steps = 0;
    while count.is_multiple_of(base) {
        (count, steps) = (count / base, steps + 1);
    }
    (count, steps)
}
