//! Which solvers are compared, and on which runs.

use super::layout::Layout;
use crate::experiment::Design;
use crate::experiment::stats::{Cost, Paired};

/// A solver meets each earlier one that shares an instance or, of more than these, only the first.
const MOST_RIVALS: usize = 3;

/// One solver against an earlier one, in one measure.
pub(super) struct Comparison {
    pub(super) solver: usize,
    pub(super) against: usize,
    /// Over all the instances that they share.
    pub(super) overall: Paired,
    pub(super) meetings: Vec<Meeting>,
}

/// Two solvers on one instance of the grid.
pub(super) struct Meeting {
    pub(super) instance: usize,
    /// The solver's cell, and then the other's.
    pub(super) cells: [usize; 2],
    pub(super) paired: Paired,
}

/// `costs` has the runs of each cell in order, and none where the measure does not apply.
/// A program that only finds a solution does not meet a search that goes on to a proof.
pub(super) fn all(design: &Design, layout: &Layout, costs: &[&[Cost]]) -> Vec<Comparison> {
    let is_measured = |cell: &usize| !costs[*cell].is_empty();
    let solvers = (0..layout.solvers.len())
        .filter(|&solver| layout.solvers[solver].cells.values().any(is_measured));
    let solvers: Vec<usize> = solvers.collect();
    let pairs =
        |[own, other]: [usize; 2]| costs[own].iter().copied().zip(costs[other].iter().copied());
    let shared = |solver: usize, against: usize| {
        layout.solvers[solver].cells.iter().filter_map(move |(&instance, &own)| {
            let cells = [own, *layout.solvers[against].cells.get(&instance)?];
            let is_fair =
                design.cells[cells[0]].is_heuristic == design.cells[cells[1]].is_heuristic;
            (is_fair && cells.iter().all(is_measured)).then_some((instance, cells))
        })
    };
    let compare = |solver: usize, against: usize| {
        let meeting =
            |(instance, cells)| Meeting { instance, cells, paired: Paired::of(&mut pairs(cells)) };
        let overall = Paired::of(&mut shared(solver, against).flat_map(|(_, cells)| pairs(cells)));
        Comparison {
            solver,
            against,
            overall,
            meetings: shared(solver, against).map(meeting).collect(),
        }
    };
    let mut all = Vec::new();
    for (place, &solver) in solvers.iter().enumerate() {
        let rivals =
            solvers[..place].iter().filter(|&&against| shared(solver, against).next().is_some());
        let most = if rivals.clone().nth(MOST_RIVALS).is_some() { 1 } else { MOST_RIVALS };
        all.extend(rivals.take(most).map(|&against| compare(solver, against)));
    }
    all
}
