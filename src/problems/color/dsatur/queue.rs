//! The uncoloured vertices by saturation.

use crate::search::bits::Ones;

/// One set of ranks for each level. Each has a summary of its filled words, so that its first
/// members are found quickly among millions, and in an order that does not depend on history.
#[derive(Clone)]
pub(super) struct Queue {
    levels: Vec<Level>,
}

#[derive(Clone)]
struct Level {
    members: u32,
    words: Vec<u64>,
    filled: Vec<u64>,
}

impl Queue {
    /// Puts every rank below `ranks` on level 0.
    pub(super) fn new(ranks: usize, highest_level: usize) -> Self {
        let empty = |_| Level {
            members: 0,
            words: vec![0; ranks.div_ceil(64)],
            filled: vec![0; ranks.div_ceil(64 * 64)],
        };
        let mut queue = Self { levels: (0..=highest_level).map(empty).collect() };
        (0..ranks as u32).for_each(|rank| queue.insert(0, rank));
        queue
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, level: u32, rank: u32) {
        let (level, word) = (&mut self.levels[level as usize], rank as usize / 64);
        level.members += 1;
        level.words[word] |= 1 << (rank % 64);
        level.filled[word / 64] |= 1 << (word % 64);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, level: u32, rank: u32) {
        let (level, word) = (&mut self.levels[level as usize], rank as usize / 64);
        level.members -= 1;
        level.words[word] &= !(1 << (rank % 64));
        level.filled[word / 64] &= !(u64::from(level.words[word] == 0) << (word % 64));
    }

    /// The lowest ranks, at most `count`, of the highest level that has any.
    #[inline(always)]
    pub(super) fn front(&self, count: usize) -> impl Iterator<Item = usize> {
        let highest = self.levels.iter().rfind(|level| level.members > 0);
        let level = highest.unwrap_or(&self.levels[0]);
        let ranks = |word: usize| Ones(level.words[word]).map(move |bit| 64 * word + bit);
        Ones::across(&level.filled).flat_map(ranks).take(count.min(level.members as usize))
    }
}
