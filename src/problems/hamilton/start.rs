//! Mending a route: its steps stay but around the damage, in a region that doubles until the usual methods find a way.

use std::collections::VecDeque;
use std::sync::Arc;

use super::problem::Hamilton;
use super::{Question, Route, Shape};
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::problems::graph::Graph;
use crate::search::{Budget, Halt, Meter, Method, Outcome, Stop};
use crate::verbs::Answer;

/// The steps, nodes and clauses that a region gets for each of its vertices.
const WORK_EACH: u64 = 50;

pub(super) type Step = (Vertex, Vertex);

impl Hamilton {
    /// The steps of a start. A repeated visit is passed over, and only a whole circuit has the step that closes it.
    pub(super) fn steps_of(&self, start: &[Vertex]) -> Vec<Step> {
        let mut is_seen = vec![false; self.named.graph.order()];
        let is_new = |vertex: &Vertex| !std::mem::replace(&mut is_seen[*vertex as usize], true);
        let route = Vec::from_iter(start.iter().copied().filter(is_new));
        let shape = if route.len() == is_seen.len() { self.shape } else { Shape::Path };
        shape.steps(&route).collect()
    }

    /// Whether a reading of a start is likely the one that was meant.
    #[cfg(feature = "cli")]
    pub(crate) fn is_mostly_along_edges(&self, route: &[Vertex]) -> bool {
        let question = Question::of(&self.named, self.shape);
        let along = self.shape.steps(route).filter(|&(from, to)| question.leads(from, to));
        route.len() == self.named.graph.order() && 10 * along.count() >= 8 * route.len()
    }

    pub(super) fn mend(
        &self,
        start: &[Vertex],
        method: Method,
        meter: &mut Meter<'_>,
    ) -> Result<Answer<Route>, Halt> {
        let (question, order) = (Question::of(&self.named, self.shape), self.named.graph.order());
        let mut kept = self.steps_of(start);
        kept.retain(|&(from, to)| question.leads(from, to));
        let along = Adjacency::new(order, &kept);
        let unused = question.fixed.iter().filter(|&&(u, v)| !along.are_adjacent(u, v));
        let is_whole_path = self.shape == Shape::Path && kept.len() + 1 == order;
        let loose = along.vertices().filter(|&vertex| along.degree(vertex) < 2 && !is_whole_path);
        let mut waiting =
            VecDeque::from_iter(loose.chain(unused.flat_map(|&edge| <[_; 2]>::from(edge))));
        let (mut is_free, mut size, mut wanted) = (vec![false; order], 0, waiting.len());
        loop {
            while size < wanted
                && let Some(vertex) = waiting.pop_front()
            {
                if !std::mem::replace(&mut is_free[vertex as usize], true) {
                    size += 1;
                    // A new edge to a vertex is of use only if one of its own steps can give way.
                    for &near in question.graph.neighbours(vertex) {
                        let beside = along.neighbours(near).iter().copied();
                        waiting.extend(
                            [near].into_iter().chain(beside).filter(|&it| !is_free[it as usize]),
                        );
                    }
                }
            }
            if size == order || size < wanted {
                return self.solve_natively(method, meter);
            }
            let (region, work) = (self.within(&kept, &is_free), WORK_EACH * (size as u64 + 100));
            let budget = Budget { steps: work, nodes: work, clauses: work };
            match meter.capped(budget, |meter| region.solve_natively(method, meter)) {
                Ok(answer @ Answer { outcome: Outcome::Solved(_), .. }) => return Ok(answer),
                Ok(_) | Err(Halt::Stopped(Stop::Budget)) => meter.search.proceed()?,
                Err(halt) => return Err(halt),
            }
            if size == 0 {
                return self.solve_natively(method, meter);
            }
            wanted = 2 * size;
        }
    }

    /// The problem with only these steps, and the edges between free vertices.
    fn within(&self, kept: &[Step], is_free: &[bool]) -> Self {
        let Graph { graph, arcs, .. } = &self.named;
        let all = arcs.as_deref().map_or_else(|| graph.edges().collect(), <[_]>::to_vec);
        let free = all.into_iter().filter(|&(u, v)| is_free[u as usize] && is_free[v as usize]);
        let edges = Vec::from_iter(free.chain(kept.iter().copied()));
        let mut named =
            Graph { graph: Arc::new(Adjacency::new(graph.order(), &edges)), ..self.named.clone() };
        if arcs.is_some() {
            named = named.directed(edges);
        }
        Self { named, start: None, ..*self }
    }
}
