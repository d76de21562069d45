//! Numbers with the precision of `f64` and no upper limit.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul};

/// 2^256. Two mantissas multiply without overflow, and scaling by it is exact.
const BASE: f64 = f64::from_bits((1023 + 256) << 52);

/// A number that is not negative and may pass the range of `f64`, as Q(1000) ≈ 10^2158 does.
///
/// It prints as `1.572e4`; a precision, as in `{:.1}`, sets the digits after the point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Magnitude {
    /// Below `BASE`, and at least 1 unless `scale` is 0.
    mantissa: f64,
    /// The power of `BASE`.
    scale: u64,
}

impl Magnitude {
    pub(crate) const ZERO: Self = Self { mantissa: 0.0, scale: 0 };
    pub(crate) const ONE: Self = Self { mantissa: 1.0, scale: 0 };

    #[inline]
    fn normalised(mut mantissa: f64, mut scale: u64) -> Self {
        if !(mantissa > 0.0 && mantissa.is_finite()) {
            return Self::ZERO;
        }
        while mantissa >= BASE {
            (mantissa, scale) = (mantissa / BASE, scale + 1);
        }
        while mantissa < 1.0 && scale > 0 {
            (mantissa, scale) = (mantissa * BASE, scale - 1);
        }
        Self { mantissa, scale }
    }

    pub(crate) fn new(value: f64) -> Self {
        Self::normalised(value, 0)
    }

    /// Ten to the power of `exponent`.
    pub(crate) fn from_log10(exponent: f64) -> Self {
        let scale = (exponent / BASE.log10()).max(0.0).floor();
        Self::normalised(10f64.powf(exponent - scale * BASE.log10()), scale as u64)
    }

    /// e to the power of `exponent`, the same on every platform.
    pub(crate) fn exp(exponent: f64) -> Self {
        let base = 256.0 * std::f64::consts::LN_2;
        let scale = (exponent / base).max(0.0).floor();
        Self::normalised(libm::exp(exponent - scale * base), scale as u64)
    }

    /// The nodes of a tree in which every node of each level has that level's number of children.
    pub(crate) fn of_levels(children: impl IntoIterator<Item = usize>) -> Self {
        let mut level = Self::ONE;
        children.into_iter().fold(Self::ONE, |nodes, children| {
            level = level * children as f64;
            nodes + level
        })
    }

    /// The nearest `f64`, which is infinite past that type's range.
    pub fn to_f64(self) -> f64 {
        (0..self.scale.min(4)).fold(self.mantissa, |value, _| value * BASE)
    }

    /// The decimal logarithm, which is negative infinity for 0.
    pub fn log10(self) -> f64 {
        self.mantissa.log10() + self.scale as f64 * BASE.log10()
    }

    pub(crate) fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }
}

impl Add for Magnitude {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (large, small) = if self.scale >= other.scale { (self, other) } else { (other, self) };
        let addend = match large.scale - small.scale {
            0 => small.mantissa,
            1 => small.mantissa / BASE,
            _ => 0.0,
        };
        Self::normalised(large.mantissa + addend, large.scale)
    }
}

impl AddAssign for Magnitude {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Magnitude {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::normalised(self.mantissa * other.mantissa, self.scale + other.scale)
    }
}

impl Mul<f64> for Magnitude {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::normalised(self.mantissa * factor, self.scale)
    }
}

/// The ratio of two magnitudes, which is 0 or infinite past the range of `f64`.
impl Div for Magnitude {
    type Output = f64;

    fn div(self, other: Self) -> f64 {
        let shift = if self.scale >= other.scale { BASE } else { BASE.recip() };
        (0..self.scale.abs_diff(other.scale).min(8))
            .fold(self.mantissa / other.mantissa, |ratio, _| ratio * shift)
    }
}

impl PartialOrd for Magnitude {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        (self.scale, self.mantissa).partial_cmp(&(other.scale, other.mantissa))
    }
}

impl fmt::Display for Magnitude {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = f.precision().unwrap_or(3);
        if self.to_f64().is_finite() {
            return write!(f, "{:.digits$e}", self.to_f64());
        }
        // Rounding may carry 9.9996 into 1.000e1, so the leading part's own exponent is added.
        let whole = self.log10().floor();
        let leading = format!("{:.digits$e}", 10f64.powf(self.log10() - whole));
        let (mantissa, carry) = leading.split_once('e').unwrap_or((&leading, "0"));
        write!(f, "{mantissa}e{}", whole as i64 + carry.parse().unwrap_or(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn factorial(n: u32) -> Magnitude {
        (1..=n).fold(Magnitude::ONE, |product, k| product * f64::from(k))
    }

    #[test]
    fn it_passes_the_range_of_f64() {
        assert_eq!(factorial(1000).to_string(), "4.024e2567");
        assert_eq!(format!("{:.1}", factorial(1000) + factorial(1000)), "8.0e2567");
        assert!((factorial(1000) / factorial(998) - 999_000.0).abs() < 1e-6);
        assert!(factorial(999) < factorial(1000));
        assert_eq!(factorial(1000).to_f64(), f64::INFINITY);
        assert_eq!(Magnitude::from_log10(2158.0).to_string(), "1.000e2158");
    }

    #[test]
    fn small_values_are_exact() {
        assert_eq!(Magnitude::of_levels([8; 8]).to_f64(), 19_173_961.0);
        assert_eq!((Magnitude::new(0.25) * 2.0).to_string(), "5.000e-1");
        assert!((factorial(500) * 0.0).is_zero());
    }
}
