//! Which solvers are compared, and on which runs.

use super::layout::Layout;
use crate::experiment::stats::{Cost, Paired};

/// Up to this many solvers, each meets every other. Beyond, each meets the first that it can.
const MOST_IN_A_LEAGUE: usize = 4;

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
pub(super) fn all(layout: &Layout, costs: &[&[Cost]]) -> Vec<Comparison> {
    let is_measured = |cell: &usize| !costs[*cell].is_empty();
    let solvers = (0..layout.solvers.len())
        .filter(|&solver| layout.solvers[solver].cells.values().any(is_measured));
    let solvers: Vec<usize> = solvers.collect();
    let pairs =
        |[own, other]: [usize; 2]| costs[own].iter().copied().zip(costs[other].iter().copied());
    let compare = |solver: usize, against: usize| {
        let meeting = |(&instance, &own): (&usize, &usize)| {
            let cells = [own, *layout.solvers[against].cells.get(&instance)?];
            cells.iter().all(is_measured).then(|| Meeting {
                instance,
                cells,
                paired: Paired::of(&mut pairs(cells)),
            })
        };
        let meetings: Vec<_> = layout.solvers[solver].cells.iter().filter_map(meeting).collect();
        meetings.first()?;
        let overall = Paired::of(&mut meetings.iter().flat_map(|meeting| pairs(meeting.cells)));
        Some(Comparison { solver, against, overall, meetings })
    };
    let most = if solvers.len() <= MOST_IN_A_LEAGUE { usize::MAX } else { 1 };
    let mut all = Vec::new();
    for (place, &solver) in solvers.iter().enumerate() {
        all.extend(
            solvers[..place].iter().filter_map(|&against| compare(solver, against)).take(most),
        );
    }
    all
}
