//! When to give up on an attempt and begin again.

use std::fmt;

/// A schedule of restarts, counted in repair steps or promising tree nodes.
///
/// A length of 0 counts as 1, and a factor below 1 as 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Restarts {
    /// One attempt, however long.
    Never,
    /// Every attempt has this length. Backtracking may then never finish a proof.
    Fixed(u64),
    /// This length times 1, 1, 2, 1, 1, 2, 4, … (Luby, Sinclair and Zuckerman).
    Luby(u64),
    /// Each attempt is longer than the one before by a factor.
    Geometric {
        /// The length of the first attempt.
        first: u64,
        /// The growth from one attempt to the next.
        factor: f64,
    },
}

impl Restarts {
    /// The length of attempt number `attempt`, counted from 0.
    pub(crate) fn cutoff(self, attempt: u64) -> u64 {
        match self {
            Self::Never => u64::MAX,
            Self::Fixed(length) => length.max(1),
            Self::Luby(unit) => unit.max(1).saturating_mul(luby(attempt + 1)),
            Self::Geometric { first, factor } => {
                (first.max(1) as f64 * power(factor.max(1.0), attempt)) as u64
            }
        }
    }
}

impl fmt::Display for Restarts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Never => write!(f, "none"),
            Self::Fixed(length) => write!(f, "fixed:{length}"),
            Self::Luby(unit) => write!(f, "luby:{unit}"),
            Self::Geometric { first, factor } => write!(f, "geometric:{first}:{factor}"),
        }
    }
}

/// Term `position` of the Luby sequence, counted from 1.
fn luby(mut position: u64) -> u64 {
    // The first 2^k - 1 terms are the first 2^(k-1) - 1 twice over, and then 2^(k-1).
    while !(position + 1).is_power_of_two() {
        position -= (1 << position.ilog2()) - 1;
    }
    position.div_ceil(2)
}

/// Repeated squaring, since `powi` may round differently on another platform.
fn power(mut base: f64, mut exponent: u64) -> f64 {
    let mut result = 1.0;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result *= base;
        }
        base *= base;
        exponent /= 2;
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first<const N: usize>(restarts: Restarts) -> [u64; N] {
        std::array::from_fn(|attempt| restarts.cutoff(attempt as u64))
    }

    #[test]
    fn luby_gives_the_published_sequence() {
        let published = [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, 1];
        assert_eq!(first(Restarts::Luby(3)), published.map(|term| 3 * term));
    }

    #[test]
    fn geometric_grows_and_saturates() {
        let schedule = Restarts::Geometric { first: 10, factor: 1.5 };
        assert_eq!(first(schedule), [10, 15, 22, 33, 50]);
        assert_eq!(schedule.cutoff(1 << 40), u64::MAX);
    }

    #[test]
    fn no_attempt_is_empty() {
        let shrinking = Restarts::Geometric { first: 0, factor: f64::NAN };
        for schedule in [Restarts::Fixed(0), Restarts::Luby(0), shrinking] {
            assert_eq!(first(schedule), [1, 1]);
        }
    }
}
