//! The least of many keys that change a few at a time.

use std::ops::Range;

const GROUP: usize = 128;
/// Up to this many keys are quicker to scan than to keep track of.
const MOST_SCANNED: usize = 1024;

/// A tournament of groups of keys. A change only marks its group, so a node pays for the groups
/// that it touched and never for all keys.
#[derive(Clone)]
pub(super) struct Minima {
    keys: usize,
    is_stale: Vec<bool>,
    stale: Vec<u32>,
    /// In a binary heap's layout, where the leaves hold each group's least key and its number.
    winners: Vec<(i32, u32)>,
}

impl Minima {
    pub(super) fn new(keys: usize) -> Self {
        let groups = if keys > MOST_SCANNED { keys.div_ceil(GROUP) } else { 0 };
        Self {
            keys,
            is_stale: vec![true; groups],
            stale: (0..groups as u32).collect(),
            winners: vec![(i32::MAX, 0); 2 * groups],
        }
    }

    /// Notes that some keys have changed. Indices past the last key are harmless.
    #[inline(always)]
    pub(super) fn touch(&mut self, indices: impl IntoIterator<Item = u32>) {
        if self.is_stale.is_empty() {
            return;
        }
        for group in indices.into_iter().map(|index| index / GROUP as u32) {
            if let Some(is_stale @ false) = self.is_stale.get_mut(group as usize) {
                *is_stale = true;
                self.stale.push(group);
            }
        }
    }

    /// The least key, or `i32::MAX` if there are none, and the first index that has it.
    #[inline(always)]
    pub(super) fn least<K: Iterator<Item = i32>>(
        &mut self,
        keys: impl Fn(Range<usize>) -> K,
    ) -> (i32, usize) {
        let span = |group: u32| GROUP * group as usize..self.keys.min(GROUP * (group as usize + 1));
        while let Some(group) = self.stale.pop() {
            self.is_stale[group as usize] = false;
            let mut place = self.is_stale.len() + group as usize;
            self.winners[place] = (least(keys(span(group))), group);
            while place > 1 {
                place /= 2;
                self.winners[place] = self.winners[2 * place].min(self.winners[2 * place + 1]);
            }
        }
        let (least, span) = match self.winners.get(1) {
            Some(&(least, group)) => (least, span(group)),
            None => (least(keys(0..self.keys)), 0..self.keys),
        };
        (least, span.start + keys(span).position(|key| key == least).unwrap_or(0))
    }
}

#[inline(always)]
fn least(keys: impl Iterator<Item = i32>) -> i32 {
    let mut least = i32::MAX;
    for key in keys {
        least = least.min(key);
    }
    least
}
