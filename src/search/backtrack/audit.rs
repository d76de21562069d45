//! Tests that any tree can take.

use std::fmt::Debug;
use std::ops::ControlFlow;

use super::Backtrack;
use super::list::Listed;
use crate::rng::Rng;
use crate::search::count::TreeCounter;
use crate::search::portfolio::Turn;
use crate::search::tree::AnyTree;
use crate::search::{Meter, Outcome, Search, Stats, count};

fn listing<S: Send>(tree: &AnyTree<S>, search: &Search) -> (Vec<S>, Stats) {
    let mut solutions = Vec::new();
    let report = tree.list(search, &mut |solution| {
        solutions.push(solution);
        ControlFlow::Continue(())
    });
    assert_eq!(report.outcome, Outcome::Solved(Listed::All));
    (solutions, report.stats)
}

/// Returns the solutions of a small tree, for the caller to hold against brute force.
///
/// On the way it demands the same solutions and work from a walk that is paused at random, a
/// shuffled walk, and a count split into units, which fails if choices depend on more than the path.
pub(crate) fn audited_solutions<S: Send + PartialEq + Debug>(tree: &AnyTree<S>) -> Vec<S> {
    let search = Search::new().threads(1);
    let (solutions, stats) = listing(tree, &search);

    let mut rng = Rng::new(stats.checked);
    let mut meter = Meter::new(&search);
    let mut paused = Backtrack::natural(tree.clone());
    let mut again = Vec::new();
    loop {
        match paused.turn(1 + rng.below_u64(7), &mut meter).unwrap() {
            Turn::Solved(solution) => again.push(solution),
            Turn::NoSolution => break,
            Turn::Paused => {}
        }
    }
    assert_eq!((&again, meter.stats), (&solutions, stats), "paused and resumed");

    let (shuffled, shuffled_stats) = listing(tree, &search.clone().shuffle(true));
    assert_eq!((shuffled.len(), shuffled_stats), (solutions.len(), stats), "shuffled");

    for units in [3, 50] {
        let counted = count::run_all(&TreeCounter::with_units(tree.clone(), units), &search);
        assert_eq!(counted.tally().sums.total(), solutions.len().into(), "split in {units}");
        assert_eq!(counted.tally().stats, stats, "split in {units}");
    }
    solutions
}
