//! A question made as small as arithmetic allows, with the bounds that the methods prune by.

use std::ops::RangeInclusive;

use num_integer::Integer;

use super::{Goal, Subset};

/// A proof, without a search, that nothing meets a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// The amounts that could take part do not get that far.
    Range,
    /// They are all multiples of this, and no sum in the window is.
    Divisor(i128),
    /// It would take more items than are allowed.
    Size,
}

/// The items that could take part, largest first, in units of their common divisor.
///
/// The methods name them by their places in this order. With an obstacle there are none.
#[derive(Debug)]
pub(super) struct Reduced {
    pub(super) items: Vec<u32>,
    pub(super) values: Vec<i128>,
    pub(super) divisor: i128,
    /// The total of the values before each place, and of all.
    pub(super) totals: Vec<i128>,
    pub(super) positives: usize,
    pub(super) non_negatives: usize,
    /// Its window lies within the possible sums, and its sizes are those that can reach it.
    pub(super) goal: Goal,
    /// Whether some sum in the window might be ruled out by its size alone.
    pub(super) size_matters: bool,
    pub(super) obstacle: Option<Obstacle>,
}

impl Reduced {
    pub(super) fn new(descending: impl Iterator<Item = (u32, i128)> + Clone, goal: Goal) -> Self {
        Self::reduce(descending, goal).unwrap_or_else(|obstacle| Self {
            obstacle: Some(obstacle),
            ..Self::of(Vec::new(), Vec::new(), Goal::near(0, 0, 0))
        })
    }

    fn reduce(
        descending: impl Iterator<Item = (u32, i128)> + Clone,
        goal: Goal,
    ) -> Result<Self, Obstacle> {
        let (floor, ceiling) = extremes(descending.clone().map(|(_, value)| value));
        let can_take_part = |&(_, value): &(u32, i128)| {
            floor + value.max(0) <= goal.high && ceiling + value.min(0) >= goal.low
        };
        let (items, mut values): (Vec<u32>, Vec<i128>) = descending.filter(can_take_part).unzip();
        let (floor, ceiling) = extremes(values.iter().copied());
        let (low, high) = (goal.low.max(floor), goal.high.min(ceiling));
        if low > high || items.is_empty() {
            return Err(Obstacle::Range);
        }
        let narrow =
            |divisor: i128, value: &i128| if divisor == 1 { 1 } else { divisor.gcd(value) };
        let divisor = values.iter().fold(0, narrow).max(1);
        let (low, high) = (-(-low).div_euclid(divisor), high.div_euclid(divisor));
        if low > high {
            return Err(Obstacle::Divisor(divisor));
        }
        if divisor > 1 {
            values.iter_mut().for_each(|value| *value /= divisor);
        }
        Self { divisor, ..Self::of(items, values, Goal { low, high, ..goal }) }
            .with_possible_sizes()
    }

    fn of(items: Vec<u32>, values: Vec<i128>, goal: Goal) -> Self {
        Self {
            totals: running_totals(&values),
            positives: values.partition_point(|&value| value > 0),
            non_negatives: values.partition_point(|&value| value >= 0),
            items,
            values,
            goal,
            divisor: 1,
            size_matters: false,
            obstacle: None,
        }
    }

    fn with_possible_sizes(self) -> Result<Self, Obstacle> {
        let (n, goal) = (self.len(), self.goal);
        let mut possible = (1..=n).filter(|&size| {
            self.totals[size] >= goal.low && self.totals[n] - self.totals[n - size] <= goal.high
        });
        let first = possible.next().ok_or(Obstacle::Range)?;
        let last = possible.next_back().unwrap_or(first);
        let (fewest, most) = (goal.fewest.max(first), goal.most.min(last));
        if fewest > most {
            return Err(Obstacle::Size);
        }
        let size_matters = (fewest, most) != (first, last);
        Ok(Self { goal: Goal { fewest, most, ..goal }, size_matters, ..self })
    }

    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    /// How many more items may follow `taken` of them, which is no more than the goal allows.
    #[inline(always)]
    pub(super) fn room_after(&self, taken: usize) -> RangeInclusive<usize> {
        self.goal.fewest.saturating_sub(taken)..=self.goal.most - taken
    }

    /// The least and the greatest sum of that many items from `place` on, if there are enough.
    #[inline(always)]
    pub(super) fn reach(&self, place: usize, sizes: RangeInclusive<usize>) -> Option<(i128, i128)> {
        let n = self.len();
        let (fewest, most) = (*sizes.start(), n.checked_sub(place)?.min(*sizes.end()));
        (fewest <= most).then(|| {
            let last = (n - self.non_negatives.max(place)).clamp(fewest, most);
            let first = self.positives.saturating_sub(place).clamp(fewest, most);
            (
                self.totals[n] - self.totals[n - last],
                self.totals[place + first] - self.totals[place],
            )
        })
    }

    pub(super) fn subset(&self, places: impl IntoIterator<Item = usize>) -> Subset {
        let mut subset: Subset = places.into_iter().map(|place| self.items[place]).collect();
        subset.sort_unstable();
        subset
    }
}

/// The total of the negative values, and that of the positive ones.
pub(super) fn extremes(values: impl Iterator<Item = i128>) -> (i128, i128) {
    values.fold((0, 0), |(floor, ceiling), value| (floor + value.min(0), ceiling + value.max(0)))
}

/// 0, and the total after each value.
pub(super) fn running_totals(values: &[i128]) -> Vec<i128> {
    let add = |total: &mut i128, value: &i128| {
        *total += value;
        Some(*total)
    };
    [0].iter().chain(values).scan(0, add).collect()
}
