//! Exhaustive search: one depth-first engine for every [`Tree`].

#[cfg(test)]
pub(crate) mod audit;
mod list;
mod solve;

use std::ops::ControlFlow;

pub(crate) use list::{Listed, Sink};
pub(crate) use solve::Backtrack;

use super::count::{self, Count, TreeCounter};
use super::estimate::Pace;
use super::tree::{AnyTree, Tree};
use super::{Meter, Outcome, Report, Restarts, Search, Stats, Stop};

impl Search {
    /// The first solution of `tree`, or a proof that it has none.
    ///
    /// With [`shuffle`](Self::shuffle) the search restarts in a new order on its schedule.
    pub fn solve<T: Tree>(&self, tree: T) -> Report<T::Solution> {
        AnyTree::new(tree).solve(&self.started())
    }

    /// The number of solutions of `tree`.
    pub fn count<T: Tree>(&self, tree: T) -> Report<Count> {
        let search = &self.started();
        match TreeCounter::new(AnyTree::<T::Solution>::new(tree), "a tree", search) {
            Ok(counter) => count::whole(&counter, search),
            Err(stop) => Report::immediate(Outcome::Stopped(stop)),
        }
    }

    /// The solutions of `tree` in order, each found when it is asked for, on the calling thread.
    pub fn solutions<T: Tree>(&self, tree: T) -> Solutions<T::Solution> {
        let tree = AnyTree::new(tree);
        let walk = if self.shuffle {
            Backtrack::shuffled(tree, self.seed, Restarts::Never)
        } else {
            Backtrack::natural(tree)
        };
        Solutions { search: self.started(), walk, stats: Stats::default(), stop: None }
    }
}

impl<S> AnyTree<S> {
    /// The first solution, in the order and with the restarts that `search` asks for.
    pub(crate) fn solve(&self, search: &Search) -> Report<S> {
        if search.shuffle && search.restarts != Some(Restarts::Never) {
            let mut meter = Meter::new(search);
            let result = Backtrack::new(self.clone(), search).next(&mut meter);
            return meter.report(result);
        }
        let mut first = None;
        let listed = self.list_paced(search, &mut Pace::unknown(), &mut |solution| {
            first = Some(self.restore(solution));
            ControlFlow::Break(())
        });
        let outcome = match listed.outcome {
            Outcome::Stopped(stop) => Outcome::Stopped(stop),
            _ => Outcome::of(Ok(first)),
        };
        Report::new(outcome, listed.stats)
    }
}

/// The lazy iterator of [`Search::solutions`].
#[must_use]
pub struct Solutions<S> {
    search: Search,
    walk: Backtrack<S>,
    stats: Stats,
    stop: Option<Stop>,
}

impl<S> Solutions<S> {
    /// The work so far.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Why the iterator ended early, if a limit cut it short.
    pub fn stopped(&self) -> Option<Stop> {
        self.stop
    }
}

impl<S> Iterator for Solutions<S> {
    type Item = S;

    fn next(&mut self) -> Option<S> {
        let mut meter = Meter::new(&self.search);
        meter.stats = self.stats;
        let result = self.walk.next(&mut meter);
        (self.stats, self.stop) = (meter.stats, result.as_ref().err().copied());
        result.ok().flatten()
    }
}
