//! The sizes past which a model is refused.

/// The largest value, and the negative of the smallest.
pub(crate) const LARGEST: i64 = 1_000_000_000_000_000;
/// No sum of terms may reach this, so that the difference of two never wraps.
pub(super) const LARGEST_SUM: i128 = 1 << 62;

/// The message for a number that no model can hold.
pub(super) fn past_the_limit(number: i128) -> Option<String> {
    (number.abs() > LARGEST.into())
        .then(|| format!("the value {number} is past the limit of a model, which is ±10^15"))
}
