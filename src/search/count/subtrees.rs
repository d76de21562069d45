//! Counting a tree's solutions, with its subtrees as the units.

use std::time::Duration;

use super::{Counter, Formula, Sums, Worker};
use crate::magnitude::Magnitude;
use crate::platform::Instant;
use crate::search::estimate::Pace;
use crate::search::tree::{ErasedTree, Order, Split};
use crate::search::{Meter, Search, Stats, Stop, Units};

/// How the name of a scheme begins whose units are a tree's.
pub(crate) const SUBTREES: &str = "subtrees of";

/// Stored shards and checkpoints depend on this number, and on how [`Split`] cuts.
const PORTABLE_UNITS: usize = 1 << 14;
const UNITS_PER_THREAD: usize = 256;
/// How long splitting for threads may take. That cut changes no result, so the clock may decide it.
const SPLITTING_TIME: Duration = Duration::from_millis(200);
/// A tree that is walked within this time is not worth splitting for threads.
const TRIAL_TIME: Duration = Duration::from_millis(2);

/// A [`Counter`] for any tree. A solution adds 1 to the sum of its [class](crate::Tree::class).
pub(crate) struct TreeCounter {
    tree: ErasedTree,
    name: String,
    order: Order,
    split: Split,
    fingerprint: u64,
    formula: Formula,
    breakdown: Vec<(String, Formula)>,
}

impl TreeCounter {
    /// `name` tells this tree from the problem's others in stored files, so a change to the tree's
    /// shape needs a new name.
    pub(crate) fn new(
        tree: impl Into<ErasedTree>,
        name: &str,
        search: &Search,
    ) -> Result<Self, Stop> {
        Self::cut(tree.into(), name, search)
    }

    fn cut(tree: ErasedTree, name: &str, search: &Search) -> Result<Self, Stop> {
        let order = Order::of(search, 0);
        let quiet = search.clone().observed(None);
        let (split, fingerprint) = if search.units != Units::Any {
            let (split, finished) = Split::new(&tree, order, PORTABLE_UNITS, &quiet);
            finished?;
            let fingerprint = split.fingerprint(&tree, order);
            (split, fingerprint)
        } else if search.walks_alone() || tree.trial(TRIAL_TIME, search).finished {
            (Split::whole(&tree), 0)
        } else {
            let units = search.threads * UNITS_PER_THREAD;
            (Split::new(&tree, order, units, &quiet.at_most(SPLITTING_TIME)).0, 0)
        };
        Ok(Self { name: name.to_owned(), fingerprint, ..Self::of_split(tree, order, split) })
    }

    fn of_split(tree: ErasedTree, order: Order, split: Split) -> Self {
        let (name, formula) = (String::new(), Formula::first_sum());
        Self { tree, name, order, split, fingerprint: 0, formula, breakdown: Vec::new() }
    }

    #[cfg(test)]
    pub(crate) fn with_units(tree: impl Into<ErasedTree>, units: usize) -> Self {
        let tree = tree.into();
        let (split, _) = Split::new(&tree, Order::Natural, units, &Search::new());
        Self::of_split(tree, Order::Natural, split)
    }

    /// Sets how the sums of the classes make the answer. By default it is the sum of class 0.
    pub(crate) fn with_formula(self, formula: Formula) -> Self {
        Self { formula, ..self }
    }

    /// Sets the further figures that the sums of the classes give.
    pub(crate) fn with_breakdown(self, breakdown: Vec<(String, Formula)>) -> Self {
        Self { breakdown, ..self }
    }
}

impl Counter for TreeCounter {
    fn scheme(&self) -> String {
        match self.order {
            Order::Natural => format!("{SUBTREES} {}", self.name),
            Order::Shuffled(key) => format!("{SUBTREES} {}, shuffled by {key:016x}", self.name),
        }
    }

    fn units(&self) -> u64 {
        self.split.units.len() as u64
    }

    fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    fn worker(&self) -> Worker<'_> {
        let mut walker = self.tree.walker(self.order);
        let mut classes = Vec::new();
        Box::new(move |number, meter, sums: &mut Sums| {
            let unit = &self.split.units[number as usize];
            meter.stats += unit.lead;
            if number + 1 == self.units() {
                meter.stats += self.split.tail;
            }
            walker.begin(&unit.path);
            let walked = walker.finish(meter, &mut classes);
            for (class, solutions) in classes.drain(..).enumerate() {
                sums.add(class, solutions);
            }
            walked
        })
    }

    fn formula(&self) -> Formula {
        self.formula.clone()
    }

    fn breakdown(&self) -> Vec<(String, Formula)> {
        self.breakdown.clone()
    }

    fn pace(&self) -> Option<Pace<'_>> {
        Some(Pace::of(&self.tree))
    }

    fn core_seconds(&self, search: &Search) -> Option<Magnitude> {
        let size = self.tree.rough_size(search)?;
        Some(size * self.tree.trial(10 * TRIAL_TIME, search).seconds_per_check)
    }
}

/// What a short real walk showed.
pub(crate) struct Trial {
    pub(crate) seconds_per_check: f64,
    /// Whether it walked the whole tree.
    pub(crate) finished: bool,
}

impl ErasedTree {
    /// Counts for `duration`, on one thread, to learn the engine's speed on this tree.
    pub(crate) fn trial(&self, duration: Duration, search: &Search) -> Trial {
        let mut walker = self.walker(Order::of(search, 0));
        let brief = Search::new().at_most(duration);
        let mut meter = Meter::new(&brief);
        let began = Instant::now();
        let finished = walker.finish(&mut meter, &mut Vec::new()).is_ok();
        let Stats { checked, .. } = meter.stats;
        Trial { seconds_per_check: began.elapsed().as_secs_f64() / (checked + 1) as f64, finished }
    }
}
