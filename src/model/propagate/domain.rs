//! The values that a variable has left.
//!
//! A domain is its bounds and, unless that would take too much memory, a bit for each value. A small
//! one holds its bits in a word of its own, and a wider one in cells. One without bits ignores the
//! removal of an inner value, so no propagator may count on that.

use std::hint::select_unpredictable;

use super::cells::Cells;

/// The widest domain with bits, and the most words of bits in a model.
const WIDEST: i64 = 1 << 14;
const MOST_WORDS: u64 = 1 << 21;
/// The first cell has every bit, and stands for the cells of a domain without any.
const NO_CELLS: u32 = 0;

/// What has happened to a domain. Each implies those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    Domain,
    Bounds,
    Fixed,
}

/// The part of a domain that a search changes, apart from its cells.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub(crate) low: i64,
    pub(crate) high: i64,
    pub(crate) size: u64,
    /// A bit for each value of a small domain. Any other has them all.
    pub(crate) word: u64,
}

impl Extent {
    /// The values of a word whose first bit stands for `base`, unless there are none.
    #[inline(always)]
    pub(crate) fn of_word(base: i64, word: u64) -> Option<Self> {
        let [low, high] =
            [word.trailing_zeros(), word.checked_ilog2()?].map(|bit| base + i64::from(bit));
        Some(Self { low, high, size: word.count_ones().into(), word })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Domain {
    pub(crate) extent: Extent,
    /// The value of the first bit.
    pub(crate) base: i64,
    first_cell: u32,
    /// Whether it began with at most 64 values.
    pub(crate) is_small: bool,
    /// The strongest change that the propagators have not heard of.
    pub(crate) news: Option<Change>,
}

/// The bits from `first` to `last` of a word.
#[inline(always)]
fn span(first: i64, last: i64) -> u64 {
    u64::MAX << first & u64::MAX >> (63 - last)
}

impl Domain {
    /// Full domains, and their cells.
    pub(crate) fn all(bounds: &[(i64, i64)]) -> (Vec<Self>, Cells) {
        let words = |&(low, high): &(i64, i64)| ((high - low) / 64 + 1) as u64;
        let total = |widest| {
            bounds.iter().filter(|(low, high)| high - low < widest).map(words).sum::<u64>()
        };
        let widest = (6..=WIDEST.ilog2())
            .rev()
            .map(|bits| 1 << bits)
            .find(|&widest| total(widest) <= MOST_WORDS);
        let mut cells = Cells::default();
        cells.reserve(1, u64::MAX);
        let domain = |bounds @ &(low, high): &(i64, i64)| {
            let has_cells = (64..widest.unwrap_or(64)).contains(&(high - low));
            let first_cell = if has_cells {
                cells.reserve(words(bounds) as usize, u64::MAX) as u32
            } else {
                NO_CELLS
            };
            let (size, word) = ((high - low + 1) as u64, span(0, (high - low).clamp(0, 63)));
            let extent = Extent { low, high, size, word };
            Self { extent, base: low, first_cell, is_small: size <= 64, news: None }
        };
        (bounds.iter().map(domain).collect(), cells)
    }

    #[inline(always)]
    pub(crate) fn has_bits(&self) -> bool {
        self.is_small || self.first_cell != NO_CELLS
    }

    #[inline(always)]
    pub(crate) fn has_holes(&self) -> bool {
        self.extent.size <= (self.extent.high - self.extent.low) as u64
    }

    /// The bits from that of `value` to the end of their word. The value is within the bounds.
    #[inline(always)]
    fn bits_from(&self, value: i64, cells: &Cells) -> u64 {
        let bit = (value - self.base) as usize;
        let word = match self.first_cell {
            NO_CELLS => self.extent.word,
            first => cells.get(first as usize + bit / 64),
        };
        word >> (bit % 64)
    }

    #[inline(always)]
    pub(crate) fn contains(&self, value: i64, cells: &Cells) -> bool {
        (self.extent.low..=self.extent.high).contains(&value)
            && self.bits_from(value, cells) & 1 == 1
    }

    /// 0 only if it lacks a value, and else 1, for where a branch could not be predicted.
    #[inline(always)]
    pub(crate) fn may_contain(&self, value: i64, cells: &Cells) -> u64 {
        let Extent { low, high, word, .. } = self.extent;
        let bit = (value - self.base) as u64;
        // Past the first word the bounds alone must do.
        let word =
            select_unpredictable(bit < 64, word & cells.get(self.first_cell as usize), u64::MAX);
        u64::from((value - low) as u64 <= (high - low) as u64) & word >> (bit % 64)
    }

    /// The least value that is at least `from`.
    #[inline(always)]
    pub(crate) fn next(&self, from: i64, cells: &Cells) -> Option<i64> {
        let mut value = self.extent.low.max(from);
        while value <= self.extent.high {
            match self.bits_from(value, cells) {
                0 => value += 64 - (value - self.base) % 64,
                word => return Some(value + i64::from(word.trailing_zeros())),
            }
        }
        None
    }

    /// The greatest value that is at most `from`, which is within the bounds.
    pub(crate) fn previous(&self, from: i64, cells: &Cells) -> i64 {
        let mut value = from;
        loop {
            let place = (value - self.base) % 64;
            match (self.bits_from(value - place, cells) & span(0, place)).checked_ilog2() {
                Some(bit) => return value - place + i64::from(bit),
                None => value -= place + 1,
            }
        }
    }

    /// The values as the bits of a word, whose first stands for the lowest. They must all fit.
    #[inline(always)]
    pub(crate) fn word(&self, cells: &Cells) -> u64 {
        let Extent { low, high, word, .. } = self.extent;
        if self.is_small {
            return word >> (low - self.base);
        }
        let room = 64 - (low - self.base) % 64;
        let rest = if high - low < room { 0 } else { self.bits_from(low + room, cells) << room };
        (self.bits_from(low, cells) | rest) & span(0, high - low)
    }

    /// What is left from `low` to `high`, which are in order and within the bounds, unless nothing is.
    #[inline(always)]
    pub(crate) fn within(&self, low: i64, high: i64, cells: &Cells) -> Option<Extent> {
        let (first, last) = (low - self.base, high - self.base);
        if self.is_small {
            let word = self.extent.word & span(first, last);
            return match high - low {
                0 => (word != 0).then_some(Extent { low, high, size: 1, word }),
                _ => Extent::of_word(self.base, word),
            };
        }
        let mut left = Extent { low, high, size: (high - low + 1) as u64, word: u64::MAX };
        if self.has_holes() {
            (left.low, left.size) = (i64::MAX, 0);
            for cell in first >> 6..(last >> 6) + 1 {
                let bits = span((first - 64 * cell).max(0), (last - 64 * cell).min(63));
                let word = cells.get(self.first_cell as usize + cell as usize) & bits;
                if let Some(part) = Extent::of_word(self.base + 64 * cell, word) {
                    (left.low, left.high, left.size) =
                        (left.low.min(part.low), part.high, left.size + part.size);
                }
            }
        }
        (left.size > 0).then_some(left)
    }

    /// Takes an inner value out of the cells of a domain that has them.
    #[inline(always)]
    pub(crate) fn without_inner(&self, value: i64, cells: &mut Cells) -> Extent {
        cells.lower(self.first_cell as usize, (value - self.base) as usize);
        Extent { size: self.extent.size - 1, ..self.extent }
    }
}
