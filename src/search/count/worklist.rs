//! Which units a run owes, and what the finished ones add up to.

use std::fmt;
use std::ops::Range;

use num_integer::Integer;

use super::Tally;

const MOST_SHARDS: u64 = 1_000_000_000;

/// Part `index` of `of`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "formats", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "formats", serde(try_from = "[u64; 2]", into = "[u64; 2]"))]
pub(crate) struct Shard {
    pub(crate) index: u64,
    pub(crate) of: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, of: 1 };

    /// This shard's stretch of `0..total`. The stretches differ in length by at most one.
    pub(crate) fn range(self, total: u64) -> Range<u64> {
        let edge =
            |index: u64| (u128::from(total) * u128::from(index) / u128::from(self.of)) as u64;
        edge(self.index - 1)..edge(self.index)
    }
}

impl TryFrom<[u64; 2]> for Shard {
    type Error = String;

    fn try_from([index, of]: [u64; 2]) -> Result<Self, String> {
        match (index, of) {
            _ if of > MOST_SHARDS => Err("the limit is a billion shards".to_owned()),
            (1.., _) if index <= of => Ok(Self { index, of }),
            _ => Err("in I/K, I runs from 1 to K".to_owned()),
        }
    }
}

impl From<Shard> for [u64; 2] {
    fn from(Shard { index, of }: Shard) -> Self {
        [index, of]
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

/// The order in which units are taken: turn t has unit t × stride mod units.
///
/// Neighbouring units cost about the same. With a stride near the golden section, any stretch of
/// turns is an even sample of all units, so shards are balanced and the time left is true early on.
/// Stored shards and checkpoints depend on this order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scatter {
    units: u64,
    stride: u64,
}

impl Scatter {
    pub(crate) fn new(units: u64) -> Self {
        const GOLDEN_SECTION: u128 = 0x9e37_79b9_7f4a_7c15;
        let units = units.max(1);
        let ideal = ((u128::from(units) * GOLDEN_SECTION) >> 64) as u64;
        let stride = (ideal..).find(|stride: &u64| stride.gcd(&units) == 1).unwrap_or(1);
        Self { units, stride }
    }

    pub(crate) fn unit(self, turn: u64) -> u64 {
        (u128::from(turn) * u128::from(self.stride) % u128::from(self.units)) as u64
    }
}

/// The state of a count, which is all that a checkpoint holds of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Worklist {
    /// The turns that nobody has begun.
    pub(crate) untouched: Range<u64>,
    /// The turns that were begun and not finished.
    pub(crate) begun: Vec<u64>,
    /// The tally of all the other turns of the shard.
    pub(crate) finished: Tally,
}

impl Worklist {
    pub(crate) fn new(units: u64, shard: Shard) -> Self {
        Self { untouched: shard.range(units), begun: Vec::new(), finished: Tally::default() }
    }

    /// How many units are still to be done.
    pub(crate) fn owed(&self) -> u64 {
        self.untouched.end - self.untouched.start + self.begun.len() as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_cover_every_unit_once() {
        for (units, of) in [(1, 1), (1, 5), (2, 2), (64, 7), (1000, 16), (30, 40)] {
            let turns = (1..=of).flat_map(|index| Shard { index, of }.range(units));
            let mut covered: Vec<u64> = turns.map(|turn| Scatter::new(units).unit(turn)).collect();
            covered.sort_unstable();
            assert!(covered.into_iter().eq(0..units), "{units} units in {of} shards");
        }
    }

    #[test]
    fn the_order_of_units_is_pinned() {
        assert_eq!([1, 2, 3].map(|turn| Scatter::new(1000).unit(turn)), [619, 238, 857]);
    }
}
