//! The tree's state as a bit set of the options that are still possible.
//!
//! Taking an option masks out its rivals into a fresh copy, so going back undoes nothing. Blocks
//! that become empty are left out of the copy, so deep nodes cost less than shallow ones.

use std::array;
use std::collections::HashMap;
use std::sync::Arc;

use super::census::Census;
use super::lists::Lists;
use super::tree::{Branch, Form};
use super::{Bounds, Cover};
use crate::search::backtrack::Node;
use crate::search::bits::Ones;

/// Beyond these sizes a node costs more here than in the sparse form.
pub(super) const MOST_PRIMARIES: usize = 1 << 11;
const MOST_OPTIONS: usize = 1 << 17;
/// The masks take 32 MB at most.
const MOST_MASK_BLOCKS: usize = 1 << 20;
const BLOCK: usize = 256;

/// A set of `BLOCK` options: one AVX2 register.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Bits([u64; 4]);

impl Bits {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(array::from_fn(|word| combine(self.0[word], other.0[word])))
    }

    fn flip(&mut self, option: usize) {
        self.0[option % BLOCK / 64] ^= 1 << (option % 64);
    }
}

/// Some of the options from `index * BLOCK` on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    words: [u64; 4],
    index: usize,
}

impl Block {
    /// How many of its options each word shares with a mask.
    #[inline(always)]
    pub(super) fn shared(&self, mask: &[Bits]) -> [u32; 4] {
        let bits = &mask[self.index];
        array::from_fn(|word| (self.words[word] & bits.0[word]).count_ones())
    }

    #[inline(always)]
    pub(super) fn for_each(&self, mut visit: impl FnMut(u32)) {
        for (word, &bits) in self.words.iter().enumerate() {
            for bit in Ones(bits) {
                visit((self.index * BLOCK + word * 64 + bit) as u32);
            }
        }
    }
}

/// A problem as sets of options.
pub(super) struct Masks {
    pub(super) primaries: usize,
    options: usize,
    blocks: usize,
    /// For each item the options that have it, and then for each pair of an item and a colour the
    /// options that have the item otherwise.
    bits: Vec<Bits>,
    /// For each option, where the masks of its rivals begin in `bits`.
    rivals: Lists<u32>,
    /// The primary items of each option.
    pub(super) covered: Lists<u32>,
}

impl Masks {
    /// The masks, unless the problem is too large for them or has multiplicities.
    pub(super) fn new(cover: &Cover) -> Option<Self> {
        let (primaries, options) = (cover.bounds.len(), cover.options().len());
        let blocks = options.div_ceil(BLOCK).max(1);
        let is_small = primaries <= MOST_PRIMARIES
            && options <= MOST_OPTIONS
            && cover.items * blocks <= MOST_MASK_BLOCKS;
        if !is_small || cover.bounds.iter().any(|&bounds| bounds != Bounds::ONCE) {
            return None;
        }
        let mut bits = vec![Bits::default(); cover.items * blocks];
        let mut covered = Lists::new();
        for (option, entries) in cover.options().enumerate() {
            let items = entries.iter().map(|entry| entry.item);
            for item in items.clone() {
                bits[item as usize * blocks + option / BLOCK].flip(option);
            }
            covered.push(items.filter(|&item| cover.is_primary(item)));
        }
        let (mut rivals, mut coloured) = (Lists::new(), HashMap::new());
        for (option, entries) in cover.options().enumerate() {
            if bits.len() + entries.len() * blocks > MOST_MASK_BLOCKS {
                return None;
            }
            rivals.push(entries.iter().map(|&entry| {
                let mut start = entry.item as usize * blocks;
                if entry.colour.is_some() {
                    start = *coloured.entry(entry).or_insert_with(|| {
                        bits.extend_from_within(start..start + blocks);
                        bits.len() - blocks
                    });
                    bits[start + option / BLOCK].flip(option);
                }
                start as u32
            }));
        }
        Some(Self { primaries, options, blocks, bits, rivals, covered })
    }

    /// The options that have `item`.
    #[inline(always)]
    pub(super) fn holders(&self, item: usize) -> &[Bits] {
        &self.bits[item * self.blocks..]
    }

    fn all_options(&self) -> Vec<Block> {
        let word = |place: usize| Ones::first(self.options.saturating_sub(64 * place)).0;
        let block = |index| Block { words: array::from_fn(|w| word(4 * index + w)), index };
        (0..self.blocks).map(block).collect()
    }
}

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
            let [a, b, c, d] = block.shared(mask);
            let before = [0, a, a + b, a + b + c];
            if rank < before[3] + d {
                let word = before[1..].iter().filter(|&&count| count <= rank).count();
                let mut bits = block.words[word] & mask[block.index].0[word];
                (before[word]..rank).for_each(|_| bits &= bits - 1);
                return (block.index * BLOCK + word * 64) as u32 + bits.trailing_zeros();
            }
            rank -= before[3] + d;
        }
        unreachable!("a rank is below its node's width")
    }
}

impl<C: Census> Form for Dense<C> {
    #[inline(always)]
    fn branch(&self) -> Branch {
        self.level.branch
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
            let Block { words, index } = self.live[place];
            let mut kept = Bits(words);
            for &rival in rivals {
                kept = kept.zip(masks.bits[rival as usize + index], |kept, rival| kept & !rival);
            }
            let lost = Bits(words).zip(kept, |before, kept| before ^ kept);
            self.census.lose(masks, Block { words: lost.0, index });
            // Whether a block is empty is too hard to predict for a branch.
            self.live.push(Block { words: kept.0, index });
            self.live.truncate(self.live.len() - usize::from(kept.0 == [0; 4]));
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
}
