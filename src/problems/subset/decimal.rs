//! Exact decimal numbers.

use std::fmt;

/// `units` over ten to the power of `scale`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Decimal {
    pub(crate) units: i128,
    pub(crate) scale: u32,
}

impl Decimal {
    /// Its units at a scale that is no smaller, if they fit.
    pub(crate) fn at_scale(self, scale: u32) -> Option<i128> {
        self.units.checked_mul(10i128.checked_pow(scale.checked_sub(self.scale)?)?)
    }

    /// The same number without trailing zeros past `scale` decimals.
    pub(crate) fn trimmed(mut self, scale: u32) -> Self {
        while self.scale > scale && self.units % 10 == 0 {
            self = Self { units: self.units / 10, scale: self.scale - 1 };
        }
        self
    }

    /// Writes any number of units at this scale; a distance may pass the range of `i128`.
    pub(crate) fn spell(units: u128, scale: u32) -> String {
        let mut digits = format!("{units:00$}", scale as usize + 1);
        if scale > 0 {
            digits.insert(digits.len() - scale as usize, '.');
        }
        digits
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad_integral(self.units >= 0, "", &Self::spell(self.units.unsigned_abs(), self.scale))
    }
}
