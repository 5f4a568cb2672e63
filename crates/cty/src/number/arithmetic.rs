//! Arithmetic. A result has the greater precision of its operands. `None` stands for an undefined one, such as 0/0.

use num_bigint::BigUint;

use super::{INTEGER_PRECISION, LITERAL_PRECISION, Number};

impl Number {
    #[must_use]
    pub fn negated(&self) -> Number {
        Number { negative: !self.negative, ..self.clone() }
    }

    #[must_use]
    pub fn abs(&self) -> Number {
        Number { negative: false, ..self.clone() }
    }

    pub fn checked_add(&self, other: &Number) -> Option<Number> {
        match (self.infinite, other.infinite) {
            (true, true) if self.negative != other.negative => return None,
            (true, _) => return Some(self.clone()),
            (_, true) => return Some(other.clone()),
            _ => {}
        }
        let (a, b, exponent) = self.aligned_with(other);
        let (negative, mantissa) = if self.negative == other.negative {
            (self.negative, a + b)
        } else if a >= b {
            (self.negative && a != b, a - b)
        } else {
            (other.negative, b - a)
        };
        Some(Number::rounded(negative, mantissa, exponent, self.precision.max(other.precision)))
    }

    pub fn checked_sub(&self, other: &Number) -> Option<Number> {
        self.checked_add(&other.negated())
    }

    /// A product gains the precision that it needs, up to a literal's.
    pub fn checked_mul(&self, other: &Number) -> Option<Number> {
        let negative = self.negative != other.negative;
        if self.infinite || other.infinite {
            return (!self.is_zero() && !other.is_zero()).then(|| Number::infinity(negative));
        }
        let exponent = i64::from(self.exponent) + i64::from(other.exponent);
        let product = Number::rounded(negative, &self.mantissa * &other.mantissa, exponent, LITERAL_PRECISION);
        Some(Number { precision: self.precision.max(other.precision).max(product.mantissa.bits() as u16), ..product })
    }

    pub fn checked_div(&self, other: &Number) -> Option<Number> {
        let (negative, precision) = (self.negative != other.negative, self.precision.max(other.precision));
        if self.infinite && other.infinite || self.is_zero() && other.is_zero() {
            None
        } else if self.infinite || other.is_zero() {
            Some(Number::infinity(negative))
        } else if other.infinite {
            Some(Number::rounded(negative, BigUint::ZERO, 0, precision))
        } else {
            let exponent = i64::from(self.exponent) - i64::from(other.exponent);
            Some(Number::quotient(negative, &self.mantissa, &other.mantissa, exponent, precision))
        }
    }

    /// The remainder, with the dividend's sign. Dividing by zero leaves the dividend.
    pub fn checked_rem(&self, other: &Number) -> Option<Number> {
        if self.infinite || other.infinite {
            return self.checked_mul(other);
        }
        if other.is_zero() {
            return Some(self.clone());
        }
        let whole = self.checked_div(other)?.truncated();
        self.checked_sub(&other.checked_mul(&whole)?.with_precision(self.precision))
    }

    /// `dividend / divisor × 2^exponent`, correctly rounded.
    pub(super) fn quotient(negative: bool, dividend: &BigUint, divisor: &BigUint, exponent: i64, bits: u16) -> Number {
        let shift = (u64::from(bits) + 2 + divisor.bits()).saturating_sub(dividend.bits());
        let scaled = dividend << shift;
        let whole = &scaled / divisor;
        // One more bit records a remainder, so that an inexact quotient is never taken for a tie.
        let inexact = &whole * divisor != scaled;
        Number::rounded(negative, (whole << 1u8) + u32::from(inexact), exponent - shift as i64 - 1, bits)
    }

    /// The whole part.
    #[must_use]
    pub fn truncated(&self) -> Number {
        if self.infinite || self.is_integer() {
            return self.clone();
        }
        let whole = &self.mantissa >> -self.exponent;
        Number::rounded(self.negative && whole.bits() > 0, whole, 0, self.precision.max(INTEGER_PRECISION))
    }

    #[must_use]
    pub fn floor(&self) -> Number {
        self.whole_towards(-1)
    }

    #[must_use]
    pub fn ceil(&self) -> Number {
        self.whole_towards(1)
    }

    fn whole_towards(&self, direction: i64) -> Number {
        let whole = self.truncated();
        if self.is_integer() || self.negative != (direction < 0) {
            return whole;
        }
        whole.checked_add(&Number::from_i64(direction)).unwrap_or(whole)
    }

    /// A whole number from its digits, most significant first, each less than the radix.
    pub fn from_digits(negative: bool, digits: &[u8], radix: u32) -> Option<Number> {
        let size = BigUint::from_radix_be(digits, radix)?;
        let precision = u16::try_from(size.bits()).ok()?.max(INTEGER_PRECISION);
        Some(Number::rounded(negative && size.bits() > 0, size, 0, precision))
    }

    /// The digits of a whole number's magnitude, in a radix from 2 to 36.
    pub fn to_radix(&self, radix: u32) -> Option<String> {
        self.is_integer().then(|| (&self.mantissa << self.exponent).to_str_radix(radix))
    }
}
