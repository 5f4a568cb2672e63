//! Numbers from and to decimal text, in the layouts of Go's `big.Float`.

use num_bigint::BigUint;

use super::{LITERAL_PRECISION, Number};

/// Past these, text is not taken for a number: reading it would cost more than any real use deserves.
const MAX_DIGITS: usize = 10_000;
const MAX_DECIMAL_EXPONENT: u32 = 4_900;

/// `0.digits × 10^point`, without trailing zeros. Zero has no digits.
struct Decimal {
    digits: Vec<u8>,
    point: i64,
}

impl Decimal {
    fn new(integer: &BigUint, scale: i64) -> Decimal {
        let mut digits = integer.to_radix_be(10);
        let point = digits.len() as i64 - scale;
        trim_zeros(&mut digits);
        Decimal { point: if digits.is_empty() { 0 } else { point }, digits }
    }

    /// Exactly `mantissa × 2^exponent`.
    fn exact(mantissa: &BigUint, exponent: i64) -> Decimal {
        if exponent >= 0 {
            Decimal::new(&(mantissa << exponent), 0)
        } else {
            Decimal::new(&(mantissa * BigUint::from(5u8).pow(-exponent as u32)), -exponent)
        }
    }

    fn digit(&self, index: i64) -> u8 {
        usize::try_from(index).ok().and_then(|index| self.digits.get(index)).copied().unwrap_or(0)
    }

    fn key(&self) -> (i64, &[u8]) {
        (self.point, &self.digits)
    }

    /// The first `count` digits, with the last one raised if `up`.
    fn cut(&self, count: usize, up: bool) -> Decimal {
        let (mut digits, mut point) = (self.digits[..count].to_vec(), self.point);
        if up {
            while digits.pop_if(|digit| *digit == 9).is_some() {}
            match digits.last_mut() {
                Some(last) => *last += 1,
                None => (digits, point) = (vec![1], point + 1),
            }
        }
        trim_zeros(&mut digits);
        Decimal { digits, point }
    }

    /// Rounds to `count` digits, ties to even.
    fn rounded(&self, count: i64) -> Decimal {
        let Ok(kept) = usize::try_from(count) else { return self.cut(0, false) };
        if kept >= self.digits.len() {
            return self.cut(self.digits.len(), false);
        }
        let is_tie = self.digits[kept..] == [5];
        self.cut(kept, if is_tie { self.digit(count - 1) % 2 == 1 } else { self.digits[kept] >= 5 })
    }

    fn text(&self, range: std::ops::Range<i64>) -> String {
        range.map(|index| char::from(b'0' + self.digit(index))).collect()
    }

    fn fixed(&self, decimals: i64) -> String {
        let whole = if self.point > 0 { self.text(0..self.point) } else { "0".to_owned() };
        if decimals > 0 { format!("{whole}.{}", self.text(self.point..self.point + decimals)) } else { whole }
    }

    fn plain(&self) -> String {
        self.fixed(self.digits.len() as i64 - self.point)
    }

    fn scientific(&self, decimals: i64) -> String {
        let exponent = if self.digits.is_empty() { 0 } else { self.point - 1 };
        let dot = if decimals > 0 { "." } else { "" };
        format!("{}{dot}{}e{exponent:+03}", self.digit(0), self.text(1..decimals + 1))
    }

    /// Plain, unless the number is tiny or has more than `width` whole digits.
    fn general(&self, width: i64) -> String {
        if self.point < -3 || self.point > width { self.scientific(self.digits.len() as i64 - 1) } else { self.plain() }
    }
}

fn trim_zeros(digits: &mut Vec<u8>) {
    while digits.pop_if(|digit| *digit == 0).is_some() {}
}

impl Number {
    /// Reads decimal text as Terraform does, to 512 bits: `12`, `-.5`, `1e3`, `Inf`.
    pub fn parse(text: &str) -> Option<Number> {
        let negative = text.starts_with('-');
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        if matches!(unsigned, "Inf" | "inf") {
            return Some(Number::infinity(negative));
        }
        let (significand, exponent) = match unsigned.split_once(['e', 'E']) {
            Some((significand, exponent)) => (significand, exponent.parse::<i32>().ok()?),
            None => (unsigned, 0),
        };
        let (whole, fraction) = significand.split_once('.').unwrap_or((significand, ""));
        let digits: Vec<u8> = whole.bytes().chain(fraction.bytes()).map(|byte| byte.wrapping_sub(b'0')).collect();
        if digits.is_empty() || digits.len() > MAX_DIGITS || exponent.unsigned_abs() > MAX_DECIMAL_EXPONENT {
            return None;
        }
        let mantissa = BigUint::from_radix_be(&digits, 10)?;
        let scale = i64::from(exponent) - fraction.len() as i64;
        let fives = BigUint::from(5u8).pow(scale.unsigned_abs() as u32);
        Some(if scale >= 0 {
            Number::rounded(negative, mantissa * fives, scale, LITERAL_PRECISION)
        } else {
            Number::quotient(negative, &mantissa, &fives, scale, LITERAL_PRECISION)
        })
    }

    fn exact(&self) -> Decimal {
        Decimal::exact(&self.mantissa, self.exponent.into())
    }

    /// The fewest digits that lie within half a unit in the last place.
    fn shortest(&self) -> Decimal {
        let exact = self.exact();
        if self.is_zero() || self.is_integer() && self.magnitude() <= self.precision.into() {
            return exact;
        }
        let spare_bits = u64::from(self.precision) + 1 - self.mantissa.bits();
        let (halves, exponent) = (&self.mantissa << spare_bits, i64::from(self.exponent) - spare_bits as i64);
        let (lower, upper) = (Decimal::exact(&(&halves - 1u8), exponent), Decimal::exact(&(&halves + 1u8), exponent));
        // A bound itself reads back as this number when the last bit is even.
        let inclusive = !halves.bit(1);
        let fits = |candidate: &Decimal| {
            let key = candidate.key();
            lower.key() < key && key < upper.key() || inclusive && (key == lower.key() || key == upper.key())
        };
        for count in 1..exact.digits.len() {
            let (down, up) = (exact.cut(count, false), exact.cut(count, true));
            match (fits(&down), fits(&up)) {
                (true, true) => return exact.rounded(count as i64),
                (true, false) => return down,
                (false, true) => return up,
                (false, false) => {}
            }
        }
        exact
    }

    fn signed(&self, digits: impl FnOnce() -> String) -> String {
        match (self.infinite, self.negative) {
            (true, true) => "-Inf".to_owned(),
            (true, false) => "+Inf".to_owned(),
            (false, true) => format!("-{}", digits()),
            (false, false) => digits(),
        }
    }

    /// Without an exponent, as Terraform turns a number into a string: Go's `Text('f', -1)`.
    pub fn to_plain_string(&self) -> String {
        self.signed(|| self.shortest().plain())
    }

    /// Go's `Text('g', digits)`. With 10 it is `big.Float`'s `String()`: 12345678901 gives `1.23456789e+10`.
    pub fn to_go_g(&self, digits: usize) -> String {
        let digits = digits.max(1) as i64;
        self.signed(|| self.exact().rounded(digits).general(digits))
    }

    /// Go's `%v` and `Text('g', -1)`: 1000000 gives `1e+06`.
    pub fn to_go_shortest(&self) -> String {
        self.signed(|| self.shortest().general(6))
    }

    /// Go's `Text('f', decimals)`.
    pub fn to_go_f(&self, decimals: usize) -> String {
        let (exact, decimals) = (self.exact(), decimals as i64);
        self.signed(|| exact.rounded(exact.point + decimals).fixed(decimals))
    }

    /// Go's `Text('e', decimals)`.
    pub fn to_go_e(&self, decimals: usize) -> String {
        self.signed(|| self.exact().rounded(decimals as i64 + 1).scientific(decimals as i64))
    }
}
