//! Exact decimals, so that 0.1 + 0.2 ties with 0.3.

use std::fmt;

const MILLION: i64 = 1_000_000;
const TRILLION: i128 = 1_000_000_000_000;

/// An edge cost, a g or an h, in millionths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cost(i64);

impl Cost {
    pub const ZERO: Cost = Cost(0);
    pub const ONE: Cost = Cost(MILLION);
    pub const INFINITE: Cost = Cost(i64::MAX);
    /// The largest cost or h that an exercise may state.
    pub const LARGEST: Cost = Cost::whole(1_000_000_000);

    pub const fn whole(n: i64) -> Cost {
        Cost(n * MILLION)
    }

    pub const fn from_millionths(n: i64) -> Cost {
        Cost(n)
    }

    pub const fn millionths(self) -> i64 {
        self.0
    }

    pub fn is_infinite(self) -> bool {
        self == Cost::INFINITE
    }

    /// The sum, which is infinite if it is too large to hold.
    #[inline]
    pub fn plus(self, other: Cost) -> Cost {
        if other.is_infinite() { other } else { Cost(self.0.saturating_add(other.0)) }
    }

    pub fn to_f64(self) -> f64 {
        Number::from(self).to_f64()
    }
}

/// The greatest common divisor.
pub(crate) fn common_divisor(mut a: i64, mut b: i64) -> i64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// A key, or any number that a person typed. Twelve places hold w·h exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(i128);

impl Number {
    pub const ZERO: Number = Number(0);
    pub const INFINITE: Number = Number(i128::MAX);

    pub const fn whole(n: i64) -> Number {
        Number(n as i128 * TRILLION)
    }

    /// Reads a number that a grammar has matched. `None` if it has over 18 whole digits.
    pub fn parse(text: &str) -> Option<Number> {
        let digits = text.trim_start_matches(['-', '+']);
        let sign = if text.starts_with('-') { -1 } else { 1 };
        if digits.starts_with(['i', 'I', '∞']) {
            return Some(Number(sign * i128::MAX));
        }
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        if whole.len() > 18 || digits.is_empty() {
            return None;
        }
        let mut value = if whole.is_empty() { 0 } else { i128::from(whole.parse::<u64>().ok()?) * TRILLION };
        let mut place = TRILLION;
        for digit in fraction.chars().take(12) {
            place /= 10;
            value += place * i128::from(digit.to_digit(10)?);
        }
        Some(Number(sign * value))
    }

    pub fn is_infinite(self) -> bool {
        self == Number::INFINITE
    }

    /// The same value as a cost, if it has at most six places and fits.
    pub fn to_cost(self) -> Option<Cost> {
        let cost = self.nearest_cost();
        (Number::from(cost) == self).then_some(cost)
    }

    pub fn nearest_cost(self) -> Cost {
        Cost((self.0 / i128::from(MILLION)).clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    }

    pub fn plus(self, other: Number) -> Number {
        if self.is_infinite() || other.is_infinite() {
            Number::INFINITE
        } else {
            Number(self.0.saturating_add(other.0))
        }
    }

    pub fn minus(self, other: Number) -> Number {
        Number(self.0.saturating_sub(other.0))
    }

    /// The product, with zero times infinity taken as zero.
    pub fn times(self, other: Number) -> Number {
        let places = i128::from(MILLION);
        match (self.0 / places).checked_mul(other.0 / places) {
            Some(0) => Number::ZERO,
            Some(product) if !self.is_infinite() && !other.is_infinite() => Number(product),
            _ => Number::INFINITE,
        }
    }

    /// This number times `numerator / denominator`.
    pub fn scaled(self, numerator: i64, denominator: i64) -> Number {
        match self.0.checked_mul(numerator.into()) {
            Some(product) if !self.is_infinite() => Number(product / i128::from(denominator)),
            _ => Number::INFINITE,
        }
    }

    /// Whether this is what working with 1.41 for √2, or rounding to two places, makes of `exact`.
    pub fn approximates(self, exact: Number) -> bool {
        let allowed = exact.0 / 300 + TRILLION / 200;
        self == exact || exact.0 % TRILLION != 0 && self.0.abs_diff(exact.0) <= allowed.unsigned_abs()
    }

    pub fn to_f64(self) -> f64 {
        // Through the digits, so that 0.3 is the float nearest to 0.3.
        self.to_string().parse().unwrap_or(f64::INFINITY)
    }
}

impl From<Cost> for Number {
    #[inline]
    fn from(cost: Cost) -> Number {
        if cost.is_infinite() { Number::INFINITE } else { Number(i128::from(cost.0) * i128::from(MILLION)) }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let size = self.0.saturating_abs();
        match (size / TRILLION, size % TRILLION) {
            _ if size == i128::MAX => write!(f, "{sign}inf"),
            (whole, 0) => write!(f, "{sign}{whole}"),
            (whole, fraction) => write!(f, "{sign}{whole}.{}", format!("{fraction:012}").trim_end_matches('0')),
        }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Number::from(*self).fmt(f)
    }
}

impl serde::Serialize for Number {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match i64::try_from(self.0 / TRILLION) {
            Ok(whole) if self.0 % TRILLION == 0 => out.serialize_i64(whole),
            Ok(_) => out.serialize_f64(self.to_f64()),
            Err(_) => out.collect_str(self),
        }
    }
}

impl serde::Serialize for Cost {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Number::from(*self).serialize(out)
    }
}

#[cfg(test)]
mod tests {
    use super::Number;

    fn number(text: &str) -> Number {
        Number::parse(text).unwrap()
    }

    #[test]
    fn decimals_are_exact() {
        assert_eq!(number("0.1").plus(number(".2")), number("0.30"));
        assert_eq!(number("0.000001").times(number("0.000001")).to_string(), "0.000000000001");
    }

    #[test]
    fn infinity_absorbs_all_but_zero() {
        assert_eq!(number("inf").plus(number("-3")).to_string(), "inf");
        assert_eq!(number("∞").times(number("0")).to_string(), "0");
    }

    #[test]
    fn a_cost_has_six_places() {
        assert_eq!(number("1.000001").to_cost().map(|cost| cost.millionths()), Some(1_000_001));
        assert_eq!(number("1.0000001").to_cost(), None);
        assert_eq!(Number::parse("1234567890123456789"), None);
    }
}
