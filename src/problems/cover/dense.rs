//! The tree's state as a bit set of the options that are still possible.
//!
//! Taking an option masks out its rivals into a fresh copy, so going back undoes nothing. Blocks
//! that become empty are left out of the copy, so deep nodes cost less than shallow ones.

use std::ops::Range;
use std::sync::Arc;

use super::census::Census;
use super::form::{Branch, Form};
use super::masks::{BLOCK, Bits, Block, Masks};
use crate::search::tree::Node;

/// One node of the path.
#[derive(Clone, Copy)]
struct Level {
    /// Where its blocks begin in `live`.
    start: usize,
    branch: Branch,
}

#[derive(Clone)]
pub(super) struct Dense<C> {
    masks: Arc<Masks>,
    /// The possible options of each node of the path.
    live: Vec<Block>,
    level: Level,
    /// The nodes above the present one, each with the option that was taken there.
    above: Vec<(Level, u32)>,
    census: C,
}

impl<C: Census> Dense<C> {
    pub(super) fn new(masks: Masks) -> Self {
        let live = masks.all_options();
        let census = C::new(&masks, &live);
        let level = Level { start: 0, branch: census.tightest(&masks, &live) };
        Self { masks: Arc::new(masks), live, level, above: Vec::new(), census }
    }

    /// The option of this rank among the possible ones of the branching item.
    #[inline(always)]
    fn select(&self, mut rank: u32) -> u32 {
        let mask = self.masks.holders(self.level.branch.item as usize);
        for block in &self.live[self.level.start..] {
            let [a, b, c, d] = block.bits.shared(&mask[block.index]);
            let before = [0, a, a + b, a + b + c];
            if rank < before[3] + d {
                let word = before[1..].iter().filter(|&&count| count <= rank).count();
                let mut bits = block.bits.0[word] & mask[block.index].0[word];
                (before[word]..rank).for_each(|_| bits &= bits - 1);
                return (block.index * BLOCK + word * 64) as u32 + bits.trailing_zeros();
            }
            rank -= before[3] + d;
        }
        unreachable!("a rank is below its node's width")
    }
}

impl<C: Census> Form for Dense<C> {
    /// Ranks in the list of the branching item's options.
    type Choices = Range<u32>;

    fn node(&self) -> Node {
        self.level.branch.node()
    }

    #[inline(always)]
    fn choices(&self) -> Range<u32> {
        0..self.level.branch.width
    }

    fn option(&self, rank: u32) -> Option<u32> {
        Some(self.select(rank))
    }

    #[inline(always)]
    fn enter(&mut self, rank: u32) -> Node {
        let option = self.select(rank);
        let (masks, start) = (&*self.masks, self.live.len());
        let rivals = masks.rivals.get(option);
        self.census.descend();
        for place in self.level.start..start {
            let block = self.live[place];
            let kept = block.without(masks, rivals);
            let lost = block.bits.zip(kept, |before, kept| before ^ kept);
            self.census.lose(masks, Block { bits: lost, ..block });
            // Whether a block is empty is too hard to predict for a branch.
            self.live.push(Block { bits: kept, ..block });
            self.live.truncate(self.live.len() - usize::from(kept == Bits::default()));
        }
        self.census.close(masks.covered.get(option));
        let branch = self.census.tightest(masks, &self.live[start..]);
        if branch.width == 0 {
            self.live.truncate(start);
            self.census.ascend();
        } else {
            self.above.push((self.level, option));
            self.level = Level { start, branch };
        }
        branch.node()
    }

    #[inline(always)]
    fn leave(&mut self) {
        if let Some((level, _)) = self.above.pop() {
            self.live.truncate(self.level.start);
            self.census.ascend();
            self.level = level;
        }
    }

    fn taken(&self) -> Vec<u32> {
        self.above.iter().map(|&(_, option)| option).collect()
    }

    fn starved(&self, rank: u32) -> Option<u32> {
        let taken = [self.taken(), vec![self.select(rank)]].concat();
        self.masks.starved(&taken, &self.live[self.level.start..])
    }
}
