//! The searches that take turns, and how the effort is shared between them.

use super::question::Part;
use super::{Finding, Proof, Request};
use crate::problems::color::bounds::classes::Classes;
use crate::problems::color::bounds::clique::{self, LARGEST_MATRIX, Matrix};
use crate::problems::color::dsatur::{Dsatur, Leaves};
use crate::problems::color::effort::Effort;
use crate::problems::color::encoding::Encoding;
use crate::problems::color::local::{self, PartialCol, Recolouring, TabuCol};
use crate::problems::color::textbook::{Pruning, Textbook};
use crate::problems::color::{Colour, Colouring};
use crate::problems::graph::Graph;
use crate::rng;
use crate::search::backtrack::{AnyTree, Backtrack};
use crate::search::portfolio::Turn;
use crate::search::repair::{Repair, Tabu};
use crate::search::{Meter, Method, Search, Stop};

/// The largest table of a local search, and the most clauses. Either takes a few hundred megabytes.
pub(crate) const MOST_CELLS: u64 = 25_000_000;
pub(crate) const MOST_CLAUSES: u64 = 10_000_000;
/// The most vertices times colours for DSATUR, which keeps two bits for each.
const MOST_SATURATION_BITS: u64 = 1 << 30;

/// A search of one part, which pauses when its effort is spent.
pub(super) type Engine =
    Box<dyn FnMut(&mut Effort, &mut Meter<'_>) -> Result<Finding, Stop> + Send>;

/// Which number of colours a search tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// The proved bound, which it may reach or raise.
    Bound,
    /// One fewer than the best colouring has.
    Best,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tactic {
    TabuCol,
    PartialCol,
    Sat,
    Dsatur,
    Textbook(Pruning),
    /// Looks for a clique of more than k vertices.
    Clique,
    Classes,
}

impl Tactic {
    /// The players of a method, in the order in which they play.
    pub(super) fn team(request: Request) -> Vec<(Self, Aim)> {
        let from_both_ends = |tactic| vec![(tactic, Aim::Bound), (tactic, Aim::Best)];
        let local = vec![(Self::TabuCol, Aim::Best), (Self::PartialCol, Aim::Best)];
        match request.method {
            Method::Repair => local,
            Method::Sat => from_both_ends(Self::Sat),
            Method::Backtrack => from_both_ends(Self::Dsatur),
            Method::Textbook => from_both_ends(Self::Textbook(request.pruning)),
            _ => {
                let provers = [Self::Sat, Self::Dsatur, Self::Clique, Self::Classes];
                [local, provers.map(|tactic| (tactic, Aim::Bound)).to_vec()].concat()
            }
        }
    }

    pub(super) fn method(self) -> Method {
        match self {
            Self::TabuCol | Self::PartialCol => Method::Repair,
            Self::Sat => Method::Sat,
            Self::Textbook(_) => Method::Textbook,
            Self::Dsatur | Self::Clique | Self::Classes => Method::Backtrack,
        }
    }

    /// Its effort in the shortest round. The wider the `gap` between the two aims, the less likely
    /// an exhaustive search is to close it.
    pub(super) fn share(self, gap: Colour) -> u64 {
        let tapered = |share: u64| share / u64::from(1 + gap.min(7));
        1000 * match self {
            Self::TabuCol => 500,
            Self::PartialCol => 120,
            Self::Sat => tapered(300),
            Self::Textbook(_) => 500,
            Self::Dsatur => tapered(80),
            Self::Clique | Self::Classes => 60,
        }
    }

    /// Whether its memory stays within the limits.
    pub(super) fn fits(self, graph: &Graph, k: Colour) -> bool {
        match self {
            Self::TabuCol | Self::PartialCol => local::cells(graph, k) <= MOST_CELLS,
            Self::Sat => Encoding::size(graph, k) <= MOST_CLAUSES,
            Self::Dsatur => graph.order() as u64 * u64::from(k) <= MOST_SATURATION_BITS,
            Self::Textbook(_) => true,
            Self::Clique | Self::Classes => graph.order() <= LARGEST_MATRIX,
        }
    }

    /// The effort of building its engine.
    pub(super) fn entry_fee(self, graph: &Graph, k: Colour) -> u64 {
        match self {
            Self::Sat => 50 * Encoding::size(graph, k),
            _ => 1000 + 20 * graph.order() as u64 + 4 * graph.size() as u64,
        }
    }

    pub(super) fn engine(self, part: &Part, meter: &mut Meter<'_>) -> Result<Engine, Stop> {
        let (graph, k) = (part.subgraph.graph.clone(), part.k);
        let degree = (2 * graph.size() / graph.order()) as u64;
        Ok(match self {
            Self::TabuCol => repairing::<TabuCol>(part, "tabucol", meter.search),
            Self::PartialCol => repairing::<PartialCol>(part, "partialcol", meter.search),
            Self::Sat => {
                let mut encoding = Encoding::new(&graph, k, &part.clique, meter)?;
                Box::new(move |effort, meter| {
                    Ok(Finding::of(encoding.turn(effort, meter)?, Method::Sat))
                })
            }
            Self::Dsatur => {
                let tree = Dsatur::from_clique(graph, k, Leaves::Partitions, &part.clique);
                self.walking(AnyTree::new(tree), 100 + 4 * degree, meter.search)
            }
            Self::Textbook(pruning) => {
                let tree = Textbook::new(graph, k, pruning);
                self.walking(AnyTree::new(tree), 10 + degree / 4, meter.search)
            }
            Self::Clique => {
                let mut search = Matrix::of(&graph, meter)?.cliques(k as usize + 1);
                Box::new(move |effort, meter| {
                    Ok(match search.next(effort, meter)? {
                        Turn::Solved(found) => {
                            Finding::Refuted(Proof::Clique(clique::grown(&graph, found)))
                        }
                        Turn::NoSolution => Finding::Resigned,
                        Turn::Paused => Finding::Paused,
                    })
                })
            }
            Self::Classes => {
                let mut classes = Classes::new(&graph, k, meter)?;
                Box::new(move |effort, meter| classes.turn(effort, meter))
            }
        })
    }

    fn walking(self, tree: AnyTree<Colouring>, cost: u64, search: &Search) -> Engine {
        let mut walk = Backtrack::new(tree, search);
        Box::new(move |effort, meter| {
            Ok(Finding::of(effort.walk(&mut walk, cost, meter)?, self.method()))
        })
    }
}

fn repairing<L: Recolouring>(part: &Part, purpose: &str, search: &Search) -> Engine {
    let graph = &part.subgraph.graph;
    let restarts = search.restarts.unwrap_or_else(|| L::restarts(graph));
    let landscape = L::new(graph.clone(), part.k, part.hint.clone());
    let seed = rng::derive(search.seed, purpose, part.k.into());
    let mut repair = Repair::new(landscape, Tabu::default(), seed, restarts);
    Box::new(move |effort, meter| {
        Ok(Finding::of(local::turn(&mut repair, effort, meter)?, Method::Repair))
    })
}
