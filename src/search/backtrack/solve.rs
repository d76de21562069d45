//! The search for one solution, with restarts when the order is shuffled.

use crate::search::portfolio::{Effort, Turn};
use crate::search::tree::{AnyTree, Order, Pause, Walker};
use crate::search::{Meter, Restarts, Search, Stop};

/// The schedule of shuffled backtracking where the caller names none.
const DEFAULT_RESTARTS: Restarts = Restarts::Luby(1000);
/// A tree is charged after this many promising nodes.
const NODES_PER_BILL: u64 = 32;

/// Backtracking that can pause after any node and go on.
///
/// An attempt that finishes its tree proves that there is no solution, whatever the schedule.
pub(crate) struct Backtrack<S> {
    tree: AnyTree<S>,
    /// The seed of the orders, or `None` for the tree's own order.
    shuffle: Option<u64>,
    restarts: Restarts,
    walker: Option<Box<dyn Walker>>,
    attempts: u64,
    /// The promising nodes that the present attempt may still visit.
    nodes_left: u64,
}

impl<S> Backtrack<S> {
    /// In the order and with the restarts that `search` asks for.
    pub(crate) fn new(tree: AnyTree<S>, search: &Search) -> Self {
        if search.shuffle {
            Self::shuffled(tree, search.seed, search.restarts.unwrap_or(DEFAULT_RESTARTS))
        } else {
            Self::natural(tree)
        }
    }

    /// One walk in the tree's own order.
    pub(crate) fn natural(tree: AnyTree<S>) -> Self {
        Self {
            tree,
            shuffle: None,
            restarts: Restarts::Never,
            walker: None,
            attempts: 0,
            nodes_left: 0,
        }
    }

    /// Walks in a new random order after each restart.
    pub(crate) fn shuffled(tree: AnyTree<S>, seed: u64, restarts: Restarts) -> Self {
        Self { shuffle: Some(seed), restarts, ..Self::natural(tree) }
    }

    /// One turn of about `nodes` promising nodes. After a solution, the next turn looks for another.
    pub(crate) fn turn(&mut self, mut nodes: u64, meter: &mut Meter<'_>) -> Result<Turn<S>, Stop> {
        while nodes > 0 {
            let Some(walker) = self.walker.as_mut().filter(|_| self.nodes_left > 0) else {
                self.restart(meter)?;
                continue;
            };
            let before = meter.stats.nodes;
            let pause = walker.stretch(nodes.min(self.nodes_left), meter, None)?;
            let visited = meter.stats.nodes - before;
            nodes -= visited;
            self.nodes_left -= visited;
            match pause {
                Pause::Solution => return Ok(Turn::Solved(self.tree.restore(walker.solution()))),
                Pause::Finished => return Ok(Turn::NoSolution),
                Pause::Tired => {}
            }
        }
        Ok(Turn::Paused)
    }

    /// One turn of as much as is left of `effort`, at `cost` for each node checked.
    pub(crate) fn spend(
        &mut self,
        effort: &mut Effort,
        cost: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Turn<S>, Stop> {
        let mut turn = Turn::Paused;
        while matches!(turn, Turn::Paused) && effort.left() > 0 {
            let before = meter.stats.checked;
            turn = self.turn(NODES_PER_BILL, meter)?;
            effort.spend(cost * (meter.stats.checked - before));
        }
        Ok(turn)
    }

    /// The next solution, however long it takes.
    pub(crate) fn next(&mut self, meter: &mut Meter<'_>) -> Result<Option<S>, Stop> {
        loop {
            match self.turn(u64::MAX, meter)? {
                Turn::Solved(solution) => return Ok(Some(solution)),
                Turn::NoSolution => return Ok(None),
                Turn::Paused => {}
            }
        }
    }

    fn restart(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        meter.nodes_left()?;
        meter.search.proceed()?;
        let order =
            self.shuffle.map_or(Order::Natural, |seed| Order::shuffled(seed, self.attempts));
        let root = self.tree.root_stats();
        meter.stats += root;
        meter.stats.restarts += u64::from(self.attempts > 0);
        self.walker = Some(self.tree.walker(order));
        self.nodes_left = self.restarts.cutoff(self.attempts);
        self.attempts += 1;
        Ok(())
    }
}
