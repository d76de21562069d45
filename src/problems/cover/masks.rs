//! A problem as bit sets of options, for the compact form and the dense one.

use std::array;
use std::collections::HashMap;

use super::lists::Lists;
use super::{Bounds, Cover};
use crate::search::bits::Ones;

/// Beyond these sizes a node costs more on masks than in the sparse form.
pub(super) const MOST_PRIMARIES: usize = 1 << 11;
const MOST_OPTIONS: usize = 1 << 17;
/// The masks take 32 MB at most.
const MOST_MASK_BLOCKS: usize = 1 << 20;
pub(super) const BLOCK: usize = 256;

/// A set of `BLOCK` options: one AVX2 register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Bits(pub(super) [u64; 4]);

impl Bits {
    #[inline(always)]
    pub(super) fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(array::from_fn(|word| combine(self.0[word], other.0[word])))
    }

    /// How many options each word shares with `other`.
    #[inline(always)]
    pub(super) fn shared(&self, other: &Self) -> [u32; 4] {
        array::from_fn(|word| (self.0[word] & other.0[word]).count_ones())
    }

    #[inline(always)]
    pub(super) fn members(self) -> Members {
        let join = |low: u64, high: u64| u128::from(high) << 64 | u128::from(low);
        Members(join(self.0[0], self.0[1]), join(self.0[2], self.0[3]))
    }

    fn flip(&mut self, option: usize) {
        self.0[option % BLOCK / 64] ^= 1 << (option % 64);
    }
}

/// The options of a set, lowest first. Two halves stay in registers, where four words would not.
pub(super) struct Members(u128, u128);

impl Iterator for Members {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        let Self(low, high) = *self;
        let option = if low != 0 { low.trailing_zeros() } else { 128 + high.trailing_zeros() };
        *self = Self(low & low.wrapping_sub(1), high & high.wrapping_sub((low == 0).into()));
        (low | high != 0).then_some(option)
    }
}

/// Some of the options from `index * BLOCK` on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub(super) bits: Bits,
    pub(super) index: usize,
}

impl Block {
    /// Its options that are in none of the masks that begin at `starts`.
    #[inline(always)]
    pub(super) fn without(self, masks: &Masks, starts: &[u32]) -> Bits {
        let mut kept = self.bits;
        for &start in starts {
            kept = kept.zip(masks.bits[start as usize + self.index], |kept, mask| kept & !mask);
        }
        kept
    }
}

/// A problem as sets of options.
pub(super) struct Masks {
    pub(super) primaries: usize,
    pub(super) options: usize,
    blocks: usize,
    /// For each item the options that have it, and then for each pair of an item and a colour the
    /// options that have the item otherwise.
    bits: Vec<Bits>,
    /// For each option, where the masks of its rivals begin in `bits`.
    pub(super) rivals: Lists<u32>,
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
            && cover.items.saturating_mul(blocks) <= MOST_MASK_BLOCKS;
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
            if entries.len().saturating_mul(blocks).saturating_add(bits.len()) > MOST_MASK_BLOCKS {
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

    pub(super) fn all_options(&self) -> Vec<Block> {
        let word = |place: usize| Ones::first(self.options.saturating_sub(64 * place)).0;
        let block = |index| Block { bits: Bits(array::from_fn(|w| word(4 * index + w))), index };
        (0..self.blocks).map(block).collect()
    }

    /// A primary item that is neither `taken` nor in any option of `live` that suits the last taken.
    pub(super) fn starved(&self, taken: &[u32], live: &[Block]) -> Option<u32> {
        let rivals = self.rivals.get(*taken.last()?);
        let mut is_open = vec![true; self.primaries];
        taken
            .iter()
            .flat_map(|&option| self.covered.get(option))
            .for_each(|&item| is_open[item as usize] = false);
        let lacks = |item, block: &Block| {
            block.without(self, rivals).shared(&self.holders(item)[block.index]) == [0; 4]
        };
        let is_starved =
            |&item: &usize| is_open[item] && live.iter().all(|block| lacks(item, block));
        (0..self.primaries).find(is_starved).map(|item| item as u32)
    }
}
