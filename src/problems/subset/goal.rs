//! The amounts, what a subset of them must meet, and the check that it does.

use std::cmp::Reverse;

/// The chosen items, as ascending positions among the amounts.
pub(crate) type Subset = Vec<u32>;

/// Whole numbers whose magnitudes add up within an `i128`, so that no sum of them, nor the
/// difference of two such sums, can overflow.
#[derive(Clone, Debug)]
pub(crate) struct Amounts {
    pub(super) values: Vec<i128>,
    /// The items, largest amount first.
    pub(super) descending: Vec<u32>,
    /// How many decimals they stand for.
    pub(super) scale: u32,
}

impl Amounts {
    /// `None` if the values are too large together.
    pub(crate) fn new(values: Vec<i128>) -> Option<Self> {
        values.iter().try_fold(0i128, |total, value| total.checked_add(value.checked_abs()?))?;
        let mut descending: Vec<u32> = (0..values.len() as u32).collect();
        descending.sort_by_key(|&item| Reverse(values[item as usize]));
        Some(Self { values, descending, scale: 0 })
    }

    pub(crate) fn with_scale(self, scale: u32) -> Self {
        Self { scale, ..self }
    }

    pub(crate) fn values(&self) -> &[i128] {
        &self.values
    }

    /// The total of distinct items.
    pub(crate) fn sum(&self, subset: &[u32]) -> i128 {
        subset.iter().map(|&item| self.values[item as usize]).sum()
    }

    pub(super) fn descending(&self) -> impl DoubleEndedIterator<Item = (u32, i128)> + Clone {
        self.descending.iter().map(|&item| (item, self.values[item as usize]))
    }
}

/// What makes a subset a solution. All four limits are inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Goal {
    pub(crate) low: i128,
    pub(crate) high: i128,
    /// At least 1, since the empty set is never a solution.
    pub(crate) fewest: usize,
    pub(crate) most: usize,
}

impl Goal {
    /// Sums within `tolerance` of `target`, from at most `most` items.
    pub(crate) fn near(target: i128, tolerance: u128, most: usize) -> Self {
        let low = target.saturating_sub_unsigned(tolerance);
        Self { low, high: target.saturating_add_unsigned(tolerance), fewest: 1, most }
    }

    #[inline(always)]
    pub(super) fn is_met(&self, sum: i128, size: usize) -> bool {
        (self.low..=self.high).contains(&sum) && (self.fewest..=self.most).contains(&size)
    }
}

/// Why a list of items is no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Violation {
    Empty,
    Unknown(u32),
    Repeated(u32),
    TooMany,
    Sum(i128),
}

/// Checks items in ascending order against the amounts as they were given.
pub(crate) fn check(amounts: &[i128], goal: Goal, subset: &[u32]) -> Result<(), Violation> {
    if let Some(pair) = subset.windows(2).find(|pair| pair[0] >= pair[1]) {
        return Err(Violation::Repeated(pair[1]));
    }
    let amount = |&item: &u32| amounts.get(item as usize).ok_or(Violation::Unknown(item));
    match subset.iter().map(amount).sum::<Result<i128, _>>()? {
        _ if subset.is_empty() => Err(Violation::Empty),
        sum if sum < goal.low || sum > goal.high => Err(Violation::Sum(sum)),
        _ if subset.len() > goal.most => Err(Violation::TooMany),
        _ => Ok(()),
    }
}
