//! Colouring as the optimiser's questions: first greed, reductions and quick bounds, and then
//! searches that take turns, some at the bound and some just below the best colouring.

use std::sync::{Arc, Mutex};

use super::question::{Known, Questions};
use super::tactic::Tactic;
use super::task::{Finding, clique_bound, coloured, contender};
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::problems::color::bounds::{clique, mycielski};
use crate::problems::color::dsatur::{Dsatur, Leaves};
use crate::problems::color::greedy::{peeling_order, put_back};
use crate::problems::color::proof::Proof;
use crate::problems::color::reduce::Reduction;
use crate::problems::color::start::{align, mend, palette};
use crate::problems::color::subgraph::Subgraph;
use crate::problems::color::{Colour, Colouring, UNCOLOURED};
use crate::search::optimiser::{Aim, Optimiser, Sense, gap_in_words};
use crate::search::portfolio::Portfolio;
use crate::search::{Meter, Method, Stop, parallel};

/// Turns stop growing at about a second, so that no search waits long for the others' news.
const LONGEST_ROUND: u32 = 10;

/// A colouring in `k` colours, under the names that the start has for them.
pub(super) fn named(colouring: &[Colour], start: Option<&[Colour]>, k: Colour) -> Colouring {
    start.map_or_else(|| colouring.to_vec(), |start| align(colouring, start, k))
}

pub(super) struct Solver<'a> {
    pub(super) optimiser: Known,
    questions: Questions<'a>,
    start: Option<&'a [Colour]>,
}

impl<'a> Solver<'a> {
    /// `k` is the colours allowed, or `None` for the fewest.
    pub(super) fn new(graph: &'a Arc<Adjacency>, k: Option<Colour>) -> Self {
        let clique: Vec<Vertex> = graph.vertices().take(1).collect();
        let (bound, proof) = (clique.len() as Colour, Proof::Clique(clique.clone()));
        let optimiser = Optimiser::new(Sense::Minimise, bound, proof).with_target(k).with_caption(
            |best, bound| format!("{best} colours, bound {bound}, {}", gap_in_words(best, bound)),
        );
        let (clique, open) = (Mutex::new(clique), Mutex::default());
        Self {
            optimiser,
            questions: Questions { graph, reduction: None, clique, open },
            start: None,
        }
    }

    /// Makes the first incumbent from a start, in `k` colours or else in its own, as far as they do.
    pub(super) fn begin(
        &mut self,
        start: &'a [Colour],
        k: Option<Colour>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let k = k.unwrap_or_else(|| palette(start).len() as Colour);
        let mended = mend(self.questions.graph, start, k, meter)?;
        // Without gaps, however large its colours are.
        let palette = palette(&mended);
        let ranks = mended.iter().map(|colour| palette.partition_point(|it| it < colour) as Colour);
        self.start = Some(start);
        self.accept(coloured(ranks.collect(), Method::Repair), meter)
    }

    fn accept(&mut self, finding: Finding, meter: &Meter<'_>) -> Result<(), Stop> {
        self.optimiser.accept(finding, meter);
        self.review(meter)
    }

    fn review(&self, meter: &Meter<'_>) -> Result<(), Stop> {
        let (Some(&(_, method)), Some(best)) = (self.optimiser.incumbent(), self.optimiser.best())
        else {
            return Ok(());
        };
        self.optimiser.review(method, |(colouring, _)| named(colouring, self.start, best), meter)
    }

    /// Looks for a clique alone, and leaves the rest to the searches.
    pub(super) fn find_clique(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        if !self.optimiser.is_settled() {
            self.note_clique(clique::large(self.questions.graph, meter)?, meter);
        }
        Ok(())
    }

    /// Reduces the graph, and tries what takes a bounded time. `method` gets the credit.
    pub(super) fn prepare(&mut self, method: Method, meter: &mut Meter<'_>) -> Result<(), Stop> {
        if self.optimiser.is_settled() {
            return Ok(());
        }
        let graph = self.questions.graph;
        let blank = vec![UNCOLOURED; graph.order()];
        let (order, mut colouring) = (peeling_order(graph, meter)?, blank.clone());
        put_back(graph, &order, &mut colouring, meter)?;
        self.accept(coloured(colouring, method), meter)?;
        if !self.optimiser.is_settled() {
            self.note_clique(clique::greedy(graph, &order, meter)?, meter);
        }
        if self.optimiser.is_settled() {
            return Ok(());
        }
        let reduction = Reduction::new(graph).prune(self.optimiser.target(Aim::Bound), meter)?;
        let kernel = Subgraph::induced(graph, &reduction.kept, meter)?;
        self.note_clique(kernel.widen(&clique::large(&kernel.graph, meter)?), meter);
        let k = self.optimiser.best().map_or(0, |colours| colours - 1);
        if !self.optimiser.is_settled() && Dsatur::suits(&kernel.graph, k) {
            let clique = kernel.narrow(&parallel::lock(&self.questions.clique));
            let tree = Dsatur::from_clique(kernel.graph.clone(), k, Leaves::Partitions, &clique);
            if let Some(own) = tree.dive(meter)? {
                let mut colouring = blank;
                kernel.scatter(&own, &mut colouring);
                put_back(graph, &reduction.removed, &mut colouring, meter)?;
                self.accept(coloured(colouring, method), meter)?;
            }
        }
        if !self.optimiser.is_settled() {
            let needed = mycielski::bound(graph, meter)?;
            self.optimiser.accept(Finding::Bound(needed, Proof::Mycielski), meter);
        }
        self.questions.reduction = Some(reduction);
        Ok(())
    }

    fn note_clique(&mut self, clique: Vec<Vertex>, meter: &Meter<'_>) {
        let finding = clique_bound(clique);
        if let Finding::Bound(_, proof) = &finding {
            self.questions.note(proof);
        }
        self.optimiser.accept(finding, meter);
    }

    /// Lets a contender for each role take turns.
    pub(super) fn search(
        &mut self,
        roles: &[(Tactic, Aim)],
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let has_twin = |(tactic, aim)| aim != Aim::Bound && roles.contains(&(tactic, Aim::Bound));
        let contenders = roles.iter().map(|&role| contender(role, has_twin(role), &self.questions));
        let mut portfolio = Portfolio::new(contenders.collect());
        portfolio.longest_round = LONGEST_ROUND;
        self.review(meter)?;
        while portfolio.improve(&mut self.optimiser, meter)? {
            self.questions.note(self.optimiser.proof());
            self.review(meter)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::color::tests::{chromatic_number, graphs, is_proper};
    use crate::search::Search;
    use crate::search::tree::Pruning;

    // On small graphs greed would settle everything before any of these had a turn.
    #[test]
    fn each_tactic_alone_tells_only_the_truth() {
        let search = Search::new().threads(1).max_steps(500);
        let graphs = graphs(80, 4..11).into_iter().map(|graph| (chromatic_number(&graph), graph));
        let graphs: Vec<_> = graphs.collect();
        for (tactic, aim) in Tactic::roles(Method::Auto, Pruning::EveryNode) {
            let mut settled = 0;
            for (least, graph) in &graphs {
                for k in [*least - 1, *least] {
                    let mut solver = Solver::new(graph, Some(k));
                    let _ = solver.search(&[(tactic, aim)], &mut Meter::new(&search));
                    let optimiser = solver.optimiser;
                    assert!(optimiser.bound() <= *least, "{tactic:?}, {graph:?}");
                    assert!(
                        optimiser.incumbent().is_none_or(|(best, _)| is_proper(graph, k, best))
                    );
                    settled += usize::from(optimiser.is_settled());
                }
            }
            let may_resign = matches!(tactic, Tactic::Clique | Tactic::Classes);
            assert!(settled >= if may_resign { 70 } else { 150 }, "{tactic:?} settled {settled}");
        }
    }
}
