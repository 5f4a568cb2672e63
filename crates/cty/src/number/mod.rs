//! Terraform's numbers: binary floats that each carry a precision.
//!
//! A literal has 512 bits, a Go `int64` 64 and a `float64` 53. Precision shows: a number prints with the fewest
//! digits that identify it at its own precision, and two fractions are equal when they print alike.

mod arithmetic;
mod decimal;

use std::cmp::Ordering;
use std::fmt;

use num_bigint::BigUint;

const LITERAL_PRECISION: u16 = 512;
const INTEGER_PRECISION: u16 = 64;
const FLOAT_PRECISION: u16 = 53;

/// Magnitudes past two to this power (about 10^4932) overflow, which bounds the cost of printing.
const MAX_EXPONENT: i64 = 16_384;

/// `mantissa × 2^exponent`, where the mantissa is odd or zero.
#[derive(Clone)]
pub struct Number {
    negative: bool,
    infinite: bool,
    precision: u16,
    exponent: i32,
    mantissa: BigUint,
}

impl Number {
    /// Rounds `mantissa × 2^exponent` to a precision, ties to even.
    fn rounded(negative: bool, mut mantissa: BigUint, mut exponent: i64, precision: u16) -> Number {
        let excess = mantissa.bits().saturating_sub(precision.into());
        if excess > 0 {
            let is_tie = mantissa.trailing_zeros() == Some(excess - 1);
            let rounds_up = mantissa.bit(excess - 1) && (!is_tie || mantissa.bit(excess));
            mantissa = (mantissa >> excess) + u32::from(rounds_up);
            exponent += excess as i64;
        }
        let magnitude = exponent + mantissa.bits() as i64;
        match mantissa.trailing_zeros() {
            Some(_) if magnitude > MAX_EXPONENT => Number::infinity(negative),
            Some(zeros) if magnitude >= -MAX_EXPONENT => {
                let exponent = (exponent + zeros as i64) as i32;
                Number { negative, infinite: false, precision, exponent, mantissa: mantissa >> zeros }
            }
            _ => Number { negative, infinite: false, precision, exponent: 0, mantissa: BigUint::ZERO },
        }
    }

    pub fn infinity(negative: bool) -> Number {
        Number { negative, infinite: true, precision: FLOAT_PRECISION, exponent: 0, mantissa: BigUint::ZERO }
    }

    pub fn from_i64(value: i64) -> Number {
        Number::rounded(value < 0, value.unsigned_abs().into(), 0, INTEGER_PRECISION)
    }

    pub fn from_u64(value: u64) -> Number {
        Number::rounded(false, value.into(), 0, INTEGER_PRECISION)
    }

    /// There is no NaN among Terraform's numbers: callers that can meet one test for it, and here it becomes zero.
    pub fn from_f64(value: f64) -> Number {
        if value.is_infinite() {
            return Number::infinity(value < 0.0);
        }
        let bits = if value.is_nan() { 0 } else { value.to_bits() };
        let (biased, fraction) = (((bits >> 52) & 0x7ff) as i64, bits & ((1 << 52) - 1));
        let mantissa = if biased == 0 { fraction } else { fraction | 1 << 52 };
        Number::rounded(bits >> 63 == 1, mantissa.into(), biased.max(1) - 1075, FLOAT_PRECISION)
    }

    /// The same number, rounded to so many bits if it has more.
    #[must_use]
    pub fn with_precision(&self, bits: u16) -> Number {
        if self.infinite {
            return self.clone();
        }
        Number::rounded(self.negative, self.mantissa.clone(), self.exponent.into(), bits)
    }

    pub fn is_integer(&self) -> bool {
        !self.infinite && self.exponent >= 0
    }

    pub fn is_zero(&self) -> bool {
        !self.infinite && self.mantissa.bits() == 0
    }

    pub fn is_negative(&self) -> bool {
        self.negative && !self.is_zero()
    }

    pub fn is_infinite(&self) -> bool {
        self.infinite
    }

    /// The position of the highest bit: the number is less than two to this power.
    fn magnitude(&self) -> i64 {
        i64::from(self.exponent) + self.mantissa.bits() as i64
    }

    /// The number, if it is whole and fits.
    pub fn to_i64(&self) -> Option<i64> {
        if !self.is_integer() || self.magnitude() > 64 {
            return None;
        }
        let size = i128::from(u64::try_from(&self.mantissa).ok()?) << self.exponent;
        i64::try_from(if self.negative { -size } else { size }).ok()
    }

    /// The nearest `f64`, and whether it is exact.
    pub fn to_f64(&self) -> (f64, bool) {
        let sign = if self.negative { -1.0 } else { 1.0 };
        if self.infinite {
            return (sign * f64::INFINITY, true);
        }
        // Subnormal floats have fewer bits.
        let nearest = self.with_precision((self.magnitude() + 1074).clamp(1, FLOAT_PRECISION.into()) as u16);
        let mantissa = u64::try_from(&nearest.mantissa).unwrap_or_default() as f64;
        let half = nearest.exponent / 2;
        let float = if nearest.infinite { f64::INFINITY } else { mantissa * 2f64.powi(half) };
        let float = sign * float * 2f64.powi(nearest.exponent - half);
        (float, Number::from_f64(float).compare(self).is_eq())
    }

    /// What arrives when cty sends this number to a provider: an `int64` or a `float64` if exact, else decimal text.
    #[must_use]
    pub fn through_msgpack(&self) -> Number {
        if let Some(integer) = self.to_i64() {
            return Number::from_i64(integer);
        }
        match self.to_f64() {
            (float, true) if !self.is_integer() => Number::from_f64(float),
            _ => Number::parse(&self.to_plain_string()).unwrap_or_else(|| self.clone()),
        }
    }

    /// The order of the exact values. Unlike `==`, it tells 0.1 at 53 bits from 0.1 at 512.
    pub fn compare(&self, other: &Number) -> Ordering {
        if let Some((one, other)) = self.to_i64().zip(other.to_i64()) {
            return one.cmp(&other);
        }
        let sign = |number: &Number| if number.is_zero() { 0 } else { 1 - 2 * i8::from(number.negative) };
        sign(self).cmp(&sign(other)).then_with(|| {
            let by_size = (self.infinite, self.magnitude()).cmp(&(other.infinite, other.magnitude())).then_with(|| {
                let (a, b, _) = self.aligned_with(other);
                a.cmp(&b)
            });
            if self.negative { by_size.reverse() } else { by_size }
        })
    }

    /// Both mantissas, scaled to a common exponent.
    fn aligned_with(&self, other: &Number) -> (BigUint, BigUint, i64) {
        let exponent = self.exponent.min(other.exponent);
        (&self.mantissa << (self.exponent - exponent), &other.mantissa << (other.exponent - exponent), exponent.into())
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Number) -> bool {
        if self.precision == other.precision || self.is_integer() || other.is_integer() {
            return self.compare(other).is_eq();
        }
        self.to_plain_string() == other.to_plain_string()
    }
}

impl Eq for Number {}

/// The order of [`Number::compare`].
impl Ord for Number {
    fn cmp(&self, other: &Number) -> Ordering {
        self.compare(other)
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Number) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<i64> for Number {
    fn from(value: i64) -> Number {
        Number::from_i64(value)
    }
}

impl From<i32> for Number {
    fn from(value: i32) -> Number {
        Number::from_i64(value.into())
    }
}

impl From<usize> for Number {
    fn from(value: usize) -> Number {
        Number::from_u64(value as u64)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_plain_string())
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
