//! Two ways for the dense form to find the open item with the fewest options.

use super::Cover;
use super::form::Branch;
use super::masks::{BLOCK, Bits, Block, MOST_PRIMARIES, Masks};
use crate::search::bits::Ones;

/// A key is an item's number of options above its own number, so the least key names the branch.
const ITEM_BITS: u32 = MOST_PRIMARIES.ilog2();
const CLOSED: u32 = u32::MAX;

/// The open primary items at each node of the path.
pub(super) trait Census: Clone + Send + Sync + 'static {
    fn new(masks: &Masks, live: &[Block]) -> Self;

    /// Begins a child of the present node.
    fn descend(&mut self);

    /// Notes options that are no longer possible.
    fn lose(&mut self, masks: &Masks, options: Block);

    /// Notes items that are now covered, after all losses.
    fn close(&mut self, items: &[u32]);

    fn tightest(&self, masks: &Masks, live: &[Block]) -> Branch;

    fn ascend(&mut self);
}

#[inline(always)]
fn key(masks: &Masks, live: &[Block], item: usize) -> u32 {
    let (holders, mut sums) = (masks.holders(item), Bits::default());
    for block in live {
        let counts =
            block.bits.zip(holders[block.index], |live, held| (live & held).count_ones().into());
        sums = sums.zip(counts, |sum, count| sum + count);
    }
    (sums.0.iter().sum::<u64>() as u32) << ITEM_BITS | item as u32
}

#[inline(always)]
fn branch(key: u32) -> Branch {
    match key {
        CLOSED => Branch::COVERED,
        _ => Branch { item: key % (1 << ITEM_BITS), width: key >> ITEM_BITS },
    }
}

/// Counts every open item's options afresh. It wins where an option covers much of the problem.
#[derive(Clone)]
pub(super) struct Recount {
    open: u128,
    above: Vec<u128>,
}

impl Recount {
    /// The most options in a typical solution for which recounting is the faster way.
    const DEEPEST: usize = 20;

    pub(super) fn suits(cover: &Cover) -> bool {
        let (primaries, options) = (cover.bounds.len(), cover.options().len());
        let covers = cover.options().flatten().filter(|entry| cover.is_primary(entry.item)).count();
        primaries <= u128::BITS as usize && primaries * options <= Self::DEEPEST * covers
    }
}

impl Census for Recount {
    fn new(masks: &Masks, _live: &[Block]) -> Self {
        Self { open: (0..masks.primaries).map(|item| 1 << item).sum(), above: Vec::new() }
    }

    #[inline(always)]
    fn descend(&mut self) {
        self.above.push(self.open);
    }

    #[inline(always)]
    fn lose(&mut self, _masks: &Masks, _options: Block) {}

    #[inline(always)]
    fn close(&mut self, items: &[u32]) {
        self.open = items.iter().fold(self.open, |open, &item| open ^ (1 << item));
    }

    #[inline(always)]
    fn tightest(&self, masks: &Masks, live: &[Block]) -> Branch {
        let mut least = CLOSED;
        for (first, word) in [(0, self.open as u64), (64, (self.open >> 64) as u64)] {
            for item in Ones(word) {
                least = least.min(key(masks, live, first + item));
                if least >> ITEM_BITS == 0 {
                    return Branch::HOPELESS;
                }
            }
        }
        branch(least)
    }

    #[inline(always)]
    fn ascend(&mut self) {
        self.open = self.above.pop().unwrap_or(self.open);
    }
}

/// Keeps a running key for every item. It wins where an option touches few of many items.
#[derive(Clone)]
pub(super) struct Running {
    /// The keys of each node of the path, padded to whole vectors.
    keys: Vec<u32>,
    stride: usize,
}

impl Running {
    const LANES: usize = 32;

    #[inline(always)]
    fn start(&self) -> usize {
        self.keys.len() - self.stride
    }
}

impl Census for Running {
    fn new(masks: &Masks, live: &[Block]) -> Self {
        let mut keys: Vec<u32> = (0..masks.primaries).map(|item| key(masks, live, item)).collect();
        keys.resize(masks.primaries.next_multiple_of(Self::LANES), CLOSED);
        Self { stride: keys.len(), keys }
    }

    #[inline(always)]
    fn descend(&mut self) {
        self.keys.extend_from_within(self.start()..);
    }

    #[inline(always)]
    fn lose(&mut self, masks: &Masks, options: Block) {
        let start = self.start();
        let keys = &mut self.keys[start..];
        for member in options.bits.members() {
            for &item in masks.covered.get((options.index * BLOCK) as u32 + member) {
                keys[item as usize] -= 1 << ITEM_BITS;
            }
        }
    }

    #[inline(always)]
    fn close(&mut self, items: &[u32]) {
        let start = self.start();
        items.iter().for_each(|&item| self.keys[start + item as usize] = CLOSED);
    }

    #[inline(always)]
    fn tightest(&self, _masks: &Masks, _live: &[Block]) -> Branch {
        let mut least = CLOSED;
        for &key in &self.keys[self.start()..] {
            least = least.min(key);
        }
        branch(least)
    }

    #[inline(always)]
    fn ascend(&mut self) {
        self.keys.truncate(self.start());
    }
}
