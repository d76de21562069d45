//! The tree's state for a problem whose options fit one block, and its primary items one word.
//!
//! A step is then a single mask, and a node's choices are a bit set of the options themselves.

use std::array;
use std::sync::Arc;

use super::form::Form;
use super::masks::{BLOCK, Bits, Masks, Members};
use crate::search::bits::Ones;
use crate::search::tree::Node;

const ITEMS: usize = u64::BITS as usize;

struct Tables {
    /// For each option, those that may go with it.
    allies: [Bits; BLOCK],
    /// The primary items of each option.
    covered: [u64; BLOCK],
    holders: [Bits; ITEMS],
}

/// One node of the path.
#[derive(Clone, Copy)]
struct Level {
    live: Bits,
    open: u64,
    /// The option that led here, and the item to branch on.
    option: u32,
    item: u32,
}

#[derive(Clone)]
pub(super) struct Compact {
    tables: Arc<Tables>,
    levels: Vec<Level>,
    depth: usize,
}

impl Tables {
    /// Tests a node, and picks its item.
    #[inline(always)]
    fn judge(&self, level: &mut Level) -> Node {
        let mut least = u32::MAX;
        for item in Ones(level.open) {
            let options: u32 = level.live.shared(&self.holders[item % ITEMS]).iter().sum();
            least = least.min(options * ITEMS as u32 + item as u32);
        }
        level.item = least % ITEMS as u32;
        match least {
            u32::MAX => Node::Solution,
            _ if least < ITEMS as u32 => Node::Pruned,
            _ => Node::Open,
        }
    }
}

impl Compact {
    pub(super) fn holds(masks: &Masks) -> bool {
        masks.options <= BLOCK && masks.primaries <= ITEMS
    }

    pub(super) fn new(masks: &Masks) -> Self {
        let all = masks.all_options()[0];
        let option = |option: usize| (option < masks.options).then_some(option as u32);
        let allies = |option| all.without(masks, masks.rivals.get(option));
        let covered = |option| masks.covered.get(option).iter().map(|item| 1 << item).sum();
        let holders = |item| (item < masks.primaries).then(|| masks.holders(item)[0]);
        let tables = Tables {
            allies: array::from_fn(|place| option(place).map(allies).unwrap_or_default()),
            covered: array::from_fn(|place| option(place).map_or(0, covered)),
            holders: array::from_fn(|item| holders(item).unwrap_or_default()),
        };
        let mut root =
            Level { live: all.bits, open: Ones::first(masks.primaries).0, option: 0, item: 0 };
        tables.judge(&mut root);
        Self { tables: Arc::new(tables), levels: vec![root; masks.primaries + 1], depth: 0 }
    }
}

impl Form for Compact {
    type Choices = Members;

    fn node(&self) -> Node {
        self.tables.judge(&mut { self.levels[self.depth] })
    }

    #[inline(always)]
    fn choices(&self) -> Members {
        let Level { live, item, .. } = &self.levels[self.depth];
        live.zip(self.tables.holders[*item as usize % ITEMS], |live, held| live & held).members()
    }

    fn option(&self, option: u32) -> Option<u32> {
        Some(option)
    }

    #[inline(always)]
    fn enter(&mut self, option: u32) -> Node {
        let (above, place) = (&self.levels[self.depth], option as usize % BLOCK);
        let live = above.live.zip(self.tables.allies[place], |live, allies| live & allies);
        let mut level =
            Level { live, open: above.open ^ self.tables.covered[place], option, item: 0 };
        let node = self.tables.judge(&mut level);
        if node != Node::Pruned {
            self.depth += 1;
            self.levels[self.depth] = level;
        }
        node
    }

    #[inline(always)]
    fn leave(&mut self) {
        self.depth -= 1;
    }

    fn taken(&self) -> Vec<u32> {
        self.levels[1..=self.depth].iter().map(|level| level.option).collect()
    }

    fn starved(&self, option: u32) -> Option<u32> {
        let (Level { live, open, .. }, tables) = (self.levels[self.depth], &self.tables);
        let live = live.zip(tables.allies[option as usize], |live, allies| live & allies);
        let mut items = Ones(open ^ tables.covered[option as usize]);
        items.find(|&item| live.shared(&tables.holders[item]) == [0; 4]).map(|item| item as u32)
    }
}
