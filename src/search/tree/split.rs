//! Cutting a tree into subtrees, in the order that one walk would meet them.

use super::explore::{Labels, Onward, Visit};
use super::{ErasedTree, Node, Order};
use crate::rng;
use crate::search::{Meter, Search, Stats, Stop};

/// A cut may have this many times the units that were asked for.
const MOST_UNITS: usize = 16;
/// A cut may check this many nodes for each unit that was asked for.
const MOST_CHECKS: u64 = 128;
/// Paths are stored, so a cut's units times its depth must stay below this.
const MOST_PATH_ENTRIES: usize = 1 << 23;

/// A fingerprint walks into at most this many units, for this many checks each.
const SAMPLED_UNITS: usize = 64;
const SAMPLED_CHECKS: u64 = 64;

/// One subtree.
pub(crate) struct Unit {
    pub(crate) path: Box<[u32]>,
    /// The nodes above the cut that one walk checks after the unit before, down to this one's root.
    pub(crate) lead: Stats,
}

/// A tree cut at one depth. The stats of the leads, the subtrees and the tail add up to those of one walk.
pub(crate) struct Split {
    pub(crate) units: Vec<Unit>,
    /// The nodes above the cut that come after the last unit.
    pub(crate) tail: Stats,
    /// How many units are more than a single solution.
    open: usize,
}

impl Split {
    /// The whole tree as one unit.
    pub(crate) fn whole(tree: &ErasedTree) -> Self {
        Self {
            units: vec![Unit { path: Box::default(), lead: tree.root_stats() }],
            tail: Stats::default(),
            open: 1,
        }
    }

    /// The shallowest cut found with at least `wanted` units, or else the deepest that is cheap to make.
    ///
    /// The result depends on nothing but the tree, the order and `wanted`, unless `search` stops it:
    /// then it is the best cut so far, with the reason.
    pub(crate) fn new(
        tree: &ErasedTree,
        order: Order,
        wanted: usize,
        search: &Search,
    ) -> (Self, Result<(), Stop>) {
        let mut meter = Meter::new(search);
        let (mut best, mut depth) = (Self::whole(tree), 0);
        let (mut leap, mut overshot) = (1, false);
        while best.units.len() < wanted && best.open > 0 && leap > 0 {
            match Self::at_depth(tree, order, depth + leap, wanted, &mut meter) {
                Ok(Some(cut)) if !cut.units.is_empty() => {
                    depth += leap;
                    // Chains of forced choices would make it quadratic to deepen level by level.
                    let slow = cut.units.len() * 4 < best.units.len() * 5;
                    leap = if slow && !overshot { leap * 2 } else { leap.div_ceil(2) };
                    best = cut;
                }
                Ok(_) => (leap, overshot) = (leap / 2, true),
                Err(stop) => return (best, Err(stop)),
            }
        }
        (best, Ok(()))
    }

    /// A hash of the cut, and of how some of its subtrees begin: two branchings may look the same
    /// above the cut, where little is pruned. Stored shards and checkpoints depend on it.
    pub(crate) fn fingerprint(&self, tree: &ErasedTree, order: Order) -> u64 {
        let mut hash = 0;
        for Unit { path, lead } in &self.units {
            let positions = path.iter().map(|&position| position.into());
            hash = positions.chain([lead.checked, lead.nodes]).fold(hash, rng::mix);
        }
        let mut walker = tree.walker(order);
        for unit in self.units.iter().step_by(self.units.len().div_ceil(SAMPLED_UNITS)) {
            let (mut stats, mut classes) = (Stats::default(), Vec::new());
            walker.begin(&unit.path);
            walker.advance(SAMPLED_CHECKS, &mut stats, Some(&mut classes));
            hash = classes.into_iter().chain([stats.checked, stats.nodes]).fold(hash, rng::mix);
        }
        hash
    }

    /// The cut at `depth`, unless it is too large.
    fn at_depth(
        tree: &ErasedTree,
        order: Order,
        depth: usize,
        wanted: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Stop> {
        let most_units = (wanted * MOST_UNITS).min(MOST_PATH_ENTRIES / depth);
        let mut checks_left = wanted as u64 * MOST_CHECKS;
        let mut cut = Self { units: Vec::new(), tail: Stats::default(), open: 0 };
        let mut polled = Ok(());
        let finished = tree.explore(order, Labels::Without, &mut |Visit { path, node, .. }| {
            polled = meter.poll();
            if polled.is_err() || checks_left == 0 || cut.units.len() > most_units {
                return Onward::Quit;
            }
            checks_left -= 1;
            cut.tail.checked += 1;
            cut.tail.nodes += u64::from(node != Node::Pruned);
            if node == Node::Pruned || (node == Node::Open && path.len() < depth) {
                return Onward::Descend;
            }
            cut.open += usize::from(node == Node::Open);
            cut.units.push(Unit { path: path.into(), lead: std::mem::take(&mut cut.tail) });
            Onward::Skip
        });
        polled.map(|()| finished.then_some(cut))
    }
}
