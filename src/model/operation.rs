//! The operations on integers, and the relations between them.

/// An operation on two integers, as MiniZinc defines it. Where it is undefined, its constraint fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operation {
    /// x × y.
    Times,
    /// x / y, rounded towards 0.
    Divide,
    /// What that leaves, which has the sign of x.
    Remainder,
    /// x to the power of y. For a negative y it is 1 / x^−y, rounded towards 0.
    Power,
    /// The absolute value of x − y.
    Distance,
}

impl Operation {
    /// A result past 64 bits saturates, and so is in no domain.
    pub(crate) fn apply(self, x: i64, y: i64) -> Option<i64> {
        const FAR: i64 = i64::MAX / 2;
        let power = || x.saturating_pow(y.unsigned_abs().min(64 + y.unsigned_abs() % 2) as u32);
        let result = match self {
            Self::Times => x.saturating_mul(y),
            Self::Divide => x.checked_div(y)?,
            Self::Remainder => x.checked_rem(y)?,
            Self::Power if y < 0 => 1i64.checked_div(power())?,
            Self::Power => power(),
            Self::Distance => (x - y).abs(),
        };
        Some(result.clamp(-FAR, FAR))
    }

    /// Bounds on the result, for operands within these.
    pub(crate) fn range(self, (a, b): (i64, i64), (c, d): (i64, i64)) -> (i64, i64) {
        let (largest_x, largest_y) = (a.abs().max(b.abs()), c.abs().max(d.abs()));
        match self {
            Self::Remainder => (a.min(0).max(1 - largest_y), b.max(0).min(largest_y - 1)),
            Self::Power => {
                let most = self.apply(largest_x, d.max(0)).unwrap_or(1).max(1);
                (if a >= 0 { 0 } else { -most }, most)
            }
            Self::Distance => ((a - d).max(c - b).max(0), (b - c).max(d - a)),
            Self::Times | Self::Divide => {
                let corners = [c, d, 1.clamp(c, d), (-1).clamp(c, d)]
                    .into_iter()
                    .flat_map(|y| [self.apply(a, y), self.apply(b, y)]);
                corners
                    .flatten()
                    .fold((i64::MAX, i64::MIN), |(low, high), it| (low.min(it), high.max(it)))
            }
        }
    }
}

/// How a sum compares with a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Relation {
    /// ≤
    AtMost,
    /// ≥
    AtLeast,
    /// =
    Equal,
    /// ≠
    NotEqual,
}

impl Relation {
    pub(super) fn holds(self, left: i128, right: i128) -> bool {
        match self {
            Self::AtMost => left <= right,
            Self::AtLeast => left >= right,
            Self::Equal => left == right,
            Self::NotEqual => left != right,
        }
    }

    /// The signs for which the left side times the sign is at most the right side times it.
    pub(super) fn signs(self) -> &'static [i64] {
        match self {
            Self::AtMost => &[1],
            Self::AtLeast => &[-1],
            Self::Equal => &[1, -1],
            Self::NotEqual => &[],
        }
    }
}
