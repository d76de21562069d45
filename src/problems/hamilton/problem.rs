//! Circuits and paths as the verbs see them.

use std::collections::HashSet;
use std::sync::Arc;

use super::count::SweepCounter;
use super::textbook::Textbook;
use super::{Question, Reduced, Route, Shape, check, reduce, solve, tree, wording};
use crate::error::Error;
use crate::problems::adjacency::Vertex;
use crate::problems::graph::Graph;
use crate::problems::restated::Restated;
use crate::rng::Rng;
use crate::search::backtrack::Sink;
use crate::search::tree::{AnyTree, Pruning};
use crate::search::{Halt, Meter, Method, Search, Stop};
use crate::verbs::{
    Answer, Counting, Problem, Solvable, Uniformity, VerbKind, Verdict, memory, samples,
    tree_method,
};

/// Memory for each vertex and each edge, with the formula of `sat` and without.
const SAT_BYTES: u64 = 1000;
const OTHER_BYTES: u64 = 70;

/// A circuit that visits each vertex of a graph once.
///
/// A solution is the vertices in order, the first not repeated. A route and its reverse are one,
/// unless the graph is [directed](Graph::from_arcs).
#[derive(Clone, Debug)]
#[must_use]
pub struct Hamilton {
    pub(crate) named: Graph,
    pub(crate) shape: Shape,
    pub(crate) pruning: Pruning,
    pub(crate) start: Option<Arc<[Vertex]>>,
}

impl Hamilton {
    /// Asks for a circuit.
    pub fn new(graph: Graph) -> Self {
        Self { named: graph, shape: Shape::Circuit, pruning: Pruning::EveryNode, start: None }
    }

    /// Asks for a path instead, whose ends need not meet.
    pub fn path(self) -> Self {
        Self { shape: Shape::Path, ..self }
    }

    /// Makes [`solve`](crate::solve) begin from these vertices in order, which may be only some, or lack edges between
    /// them. Each step from one to the next that a solution does not take is a change.
    pub fn start(self, route: impl IntoIterator<Item = u32>) -> Self {
        Self { start: Some(route.into_iter().collect()), ..self }
    }

    pub(super) fn solve_natively(
        &self,
        method: Method,
        meter: &mut Meter<'_>,
    ) -> Result<Answer<Route>, Halt> {
        let search = meter.search;
        // The reductions are the root of `backtrack`'s tree, so under `auto` it gets their credit.
        let tree = match method {
            Method::Textbook => self.tree(method, search)?,
            _ => match self.reduced(method, search)? {
                Reduced::Impossible(obstacle) => {
                    let obstacle = wording::obstacle(obstacle, self.shape, &self.named);
                    return Ok(Answer::none(tree_method(method), obstacle));
                }
                Reduced::Only(route) => return Ok(Answer::solved(tree_method(method), route)),
                Reduced::Open(kernel) if method != Method::Backtrack => {
                    let verdict = solve::solve(&kernel, method, meter)?;
                    return Ok(Answer::of(verdict.method, Ok(verdict.solution)));
                }
                open => tree::best(open, &self.named.names, search)?,
            },
        };
        Ok(Answer::of(method, meter.charge(|search| tree.solve(search))))
    }

    fn reduced(&self, method: Method, search: &Search) -> Result<Reduced, Halt> {
        let parts = (self.named.graph.order() + self.named.size()) as u64;
        let each = if method == Method::Sat { SAT_BYTES } else { OTHER_BYTES };
        memory::require(parts * each, format_args!("{} by {method}", self.describe()))?;
        Ok(reduce(Question::of(&self.named, self.shape), search)?)
    }
}

impl Problem for Hamilton {
    type Solution = Vec<u32>;
}

impl Solvable<Route> for Hamilton {
    const NAME: &'static str = "hamilton";
    const METHODS: &'static [Method] =
        &[Method::Repair, Method::Backtrack, Method::Textbook, Method::Sat];

    fn describe(&self) -> String {
        format!("a {} in {}", self.shape.name(), self.named.describe())
    }

    fn validate(&self, _verb: VerbKind) -> Result<(), Error> {
        let mut start = self.start.as_deref().unwrap_or_default().iter();
        match start.find(|vertex| !self.named.vertices().contains(vertex)) {
            Some(stray) => Err(Error::refused(format!(
                "the start has the vertex {stray}, and so belongs to another graph"
            ))),
            None => Ok(()),
        }
    }

    fn solve(&self, method: Method, meter: &mut Meter<'_>) -> Result<Answer<Route>, Halt> {
        match meter.search.aims.limits_changes() {
            true => self.solve_restated(&[], 0, method, meter),
            false => self.mended(method, meter),
        }
    }

    fn has_start(&self) -> bool {
        self.start.is_some()
    }

    fn changes(&self, route: &Route) -> u64 {
        let taken = HashSet::<_>::from_iter(self.shape.steps(route));
        let is_taken = |&(u, v): &_| {
            taken.contains(&(u, v)) || (self.named.arcs.is_none() && taken.contains(&(v, u)))
        };
        self.steps_of(self.start.as_deref().unwrap_or_default())
            .iter()
            .filter(|step| !is_taken(step))
            .count() as u64
    }

    fn alternative(
        &self,
        earlier: &[&Route],
        apart: u64,
        method: Method,
        meter: &mut Meter<'_>,
    ) -> Result<Answer<Route>, Halt> {
        match earlier {
            [] => self.solve(method, meter),
            _ => self.solve_restated(
                &Vec::from_iter(earlier.iter().copied().cloned()),
                apart,
                method,
                meter,
            ),
        }
    }

    fn tree(&self, method: Method, search: &Search) -> Result<AnyTree<Route>, Halt> {
        Ok(match method {
            Method::Textbook => {
                AnyTree::new(Textbook::new(self.named.clone(), self.shape, self.pruning))
            }
            _ => tree::best(self.reduced(method, search)?, &self.named.names, search)?,
        })
    }

    fn counter(&self, method: Method, meter: &mut Meter<'_>) -> Result<Counting<'_>, Halt> {
        let search = meter.search;
        if method == Method::Auto
            && let Reduced::Open(kernel) = self.reduced(method, search)?
            && let Some(counter) = SweepCounter::new(&kernel, search)?
        {
            return Ok(Counting::new(Method::Backtrack, counter));
        }
        let method = tree_method(method);
        Counting::of_tree(self.tree(method, search)?, method, search)
    }

    fn sample(
        &self,
        count: u64,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, Route>,
    ) -> Result<Answer<Uniformity>, Halt> {
        let reduced = self.reduced(Method::Backtrack, meter.search)?;
        if let Reduced::Open(kernel) = &reduced
            && let Some(counter) = SweepCounter::new(kernel, meter.search)?
        {
            let order = self.named.graph.order();
            let draw =
                &mut |rngs: &mut [Rng], meter: &mut Meter<'_>| counter.draw(kernel, rngs, meter);
            match samples::batched(Method::Backtrack, count, order, meter, sink, draw) {
                // Sweeps refuse before their first sample, and the tree may yet be small enough.
                Err(Halt::Failed(Error::Refused(_))) => {}
                answer => return answer,
            }
        }
        samples::by_rank(&tree::best(reduced, &self.named.names, meter.search)?, count, meter, sink)
    }

    fn check(&self, route: &Route, _search: &Search) -> Result<Verdict, Stop> {
        if let Some(stray) = route.iter().find(|vertex| !self.named.vertices().contains(vertex)) {
            return Ok(Err(format!("there is no vertex {stray}")));
        }
        let verdict = check::check(Question::of(&self.named, self.shape), route);
        Ok(verdict.map_err(|violation| wording::violation(violation, self.shape, &self.named)))
    }
}
