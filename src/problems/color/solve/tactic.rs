//! The searches that take turns, and how the effort is shared between them.

use super::question::{Known, Part};
use crate::problems::color::bounds::classes::Classes;
use crate::problems::color::bounds::clique;
use crate::problems::color::bounds::matrix::{LARGEST_MATRIX, Matrix};
use crate::problems::color::dsatur::{Dsatur, Leaves};
use crate::problems::color::encoding;
use crate::problems::color::local::{PartialCol, Table, TabuCol, Weighted, repairing};
use crate::problems::color::proof::{Decision, Proof, searched};
use crate::problems::color::textbook::Textbook;
use crate::search::backtrack::Backtrack;
use crate::search::optimiser::Aim;
use crate::search::portfolio::{Reply, Turn, Turns};
use crate::search::tree::{AnyTree, Pruning};
use crate::search::{Meter, Method, Stop};

/// This many clauses take a few hundred megabytes.
pub(crate) const MOST_CLAUSES: u64 = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tactic {
    TabuCol,
    PartialCol,
    Weighted,
    Sat,
    Dsatur,
    Textbook(Pruning),
    /// Looks for a clique of more than k vertices.
    Clique,
    Classes,
}

impl Tactic {
    /// The contenders of a method, in the order in which they play.
    pub(super) fn roles(method: Method, pruning: Pruning) -> Vec<(Self, Aim)> {
        let from_both_ends = |tactic| vec![(tactic, Aim::Bound), (tactic, Aim::Incumbent)];
        // A planted colouring can be far easier to find than one with a few more colours.
        let mut local = vec![(Self::TabuCol, Aim::Incumbent), (Self::Weighted, Aim::Incumbent)];
        local.extend(from_both_ends(Self::PartialCol));
        match method {
            Method::Repair => local,
            Method::Sat => from_both_ends(Self::Sat),
            Method::Backtrack => from_both_ends(Self::Dsatur),
            Method::Textbook => from_both_ends(Self::Textbook(pruning)),
            _ => {
                // DSATUR comes first, since it settles a small graph in microseconds.
                let provers = [Self::Sat, Self::Clique, Self::Classes].map(|it| (it, Aim::Bound));
                [&[(Self::Dsatur, Aim::Bound)], &local[..], &provers].concat()
            }
        }
    }

    pub(super) fn method(self) -> Method {
        match self {
            Self::TabuCol | Self::PartialCol | Self::Weighted => Method::Repair,
            Self::Sat => Method::Sat,
            Self::Textbook(_) => Method::Textbook,
            Self::Dsatur | Self::Clique | Self::Classes => Method::Backtrack,
        }
    }

    /// Its effort in the shortest round. The wider the gap between the best colouring and the
    /// bound, the less likely a search at the bound is to close it.
    pub(super) fn share(self, aim: Aim, known: &Known) -> u64 {
        let (bound, gap) = (known.bound(), known.target(Aim::Incumbent) - known.target(Aim::Bound));
        let taper = 1 + (12 * u64::from(gap) / u64::from(bound.max(1))).min(9);
        1000 * match self {
            Self::TabuCol | Self::Textbook(_) => 500,
            Self::PartialCol if aim == Aim::Bound => 300 / taper,
            Self::PartialCol => 50 + 100 / taper,
            Self::Weighted => 20 + 400 / taper,
            Self::Sat => 400 / taper,
            Self::Dsatur => 80 / taper,
            Self::Clique => 100 / taper,
            Self::Classes => 40 + 200 / taper,
        }
    }

    /// The effort of building its engine, unless that would take too much memory.
    pub(super) fn entry_fee(self, part: &Part) -> Option<u64> {
        let graph = &*part.subgraph.graph;
        let fits = match self {
            Self::Sat => {
                let size = encoding::size(graph, part.k, &part.clique);
                return (size <= MOST_CLAUSES).then_some(50 * size);
            }
            Self::TabuCol | Self::PartialCol => Table::suits(graph, part.k),
            Self::Dsatur => Dsatur::suits(graph, part.k),
            Self::Weighted | Self::Textbook(_) => true,
            Self::Clique | Self::Classes => graph.order() <= LARGEST_MATRIX,
        };
        fits.then_some(1000 + 20 * graph.order() as u64 + 4 * graph.size() as u64)
    }

    /// Its search of one part.
    pub(super) fn engine(
        self,
        part: &Part,
        meter: &mut Meter<'_>,
    ) -> Result<Turns<Reply<Decision>>, Stop> {
        let (graph, k, search) = (part.subgraph.graph.clone(), part.k, meter.search);
        let degree = (2 * graph.size() / graph.order()) as u64;
        let walking = |tree, cost| -> Turns<_> {
            let mut walk = Backtrack::new(tree, search);
            Box::new(move |effort, meter| walk.spend(effort, cost, meter))
        };
        let mut turn = match self {
            Self::TabuCol => repairing::<TabuCol>(graph, k, &part.hint, "tabucol", search),
            Self::PartialCol => repairing::<PartialCol>(graph, k, &part.hint, "partialcol", search),
            Self::Weighted => repairing::<Weighted>(graph, k, &part.hint, "weighted", search),
            Self::Sat => encoding::learning(&graph, k, &part.clique, search)?,
            Self::Dsatur => {
                let tree = Dsatur::from_clique(graph, k, Leaves::Partitions, &part.clique);
                walking(AnyTree::new(tree), 200 + 8 * degree)
            }
            Self::Textbook(pruning) => {
                walking(AnyTree::new(Textbook::new(graph, k, pruning)), 10 + degree / 4)
            }
            Self::Clique => {
                let mut search = Matrix::of(&graph, meter)?.cliques(k as usize + 1);
                return Ok(Box::new(move |effort, meter| {
                    Ok(match search.next(effort, meter)? {
                        Turn::Solved(found) => {
                            Reply::Answer(Err(Proof::Clique(clique::grown(&graph, found))))
                        }
                        Turn::NoSolution => Reply::Resign,
                        Turn::Paused => Reply::Pause,
                    })
                }));
            }
            Self::Classes => {
                let mut classes = Classes::new(&graph, k, meter)?;
                return Ok(Box::new(move |effort, meter| classes.turn(effort, meter)));
            }
        };
        Ok(Box::new(move |effort, meter| Ok(searched(turn(effort, meter)?, self.method()))))
    }
}
