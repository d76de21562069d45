//! The tree of the books: from the first vertex, the next one is 2, 3, …, n.
//!
//! It holds each undirected circuit both ways. Both leaves are promising, and one is the solution.
//! The tree of a path has an empty root, and offers every vertex at every level.

use std::ops::Range;
use std::sync::Arc;

use super::{Namer, Question, Route, Shape};
use crate::magnitude::Magnitude;
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::search::story;
use crate::search::tree::{Node, Tree};

#[derive(Clone)]
pub(crate) struct Textbook {
    graph: Arc<Adjacency>,
    fixed: Arc<[(Vertex, Vertex)]>,
    arcs: Option<Arc<[(Vertex, Vertex)]>>,
    shape: Shape,
    /// Expand every node, and judge only the leaves.
    no_prune: bool,
    namer: Namer,
    route: Route,
    visits: Vec<u32>,
    /// The length of the route when it first broke a rule. Only an unpruned tree goes on from there.
    broken_at: Option<usize>,
}

impl Textbook {
    pub(crate) fn new(question: Question<'_>, no_prune: bool, namer: Namer) -> Self {
        let Question { graph, fixed, arcs, shape } = question;
        let route = if shape == Shape::Circuit { vec![0] } else { Vec::new() };
        let visits = graph.vertices().map(|vertex| route.contains(&vertex).into()).collect();
        let graph = Arc::new(graph.clone());
        Self {
            graph,
            fixed: fixed.into(),
            arcs: arcs.map(Arc::from),
            shape,
            no_prune,
            namer,
            route,
            visits,
            broken_at: None,
        }
    }

    #[inline]
    fn question(&self) -> Question<'_> {
        Question {
            graph: &self.graph,
            fixed: &self.fixed,
            arcs: self.arcs.as_deref(),
            shape: self.shape,
        }
    }

    fn children(&self) -> Range<Vertex> {
        Vertex::from(self.shape == Shape::Circuit)..self.graph.order() as Vertex
    }

    #[inline]
    fn fits(&self, next: Vertex, is_leaf: bool) -> bool {
        self.visits[next as usize] == 0
            && self.route.last().is_none_or(|&last| self.question().leads(last, next))
            && (!is_leaf || self.shape == Shape::Path || self.question().leads(next, 0))
    }

    /// Whether a whole route runs in the direction that is reported, and along every fixed edge.
    fn is_solution(&self) -> bool {
        let is_fixed =
            |&(u, v): &(Vertex, Vertex)| self.fixed.binary_search(&(u.min(v), u.max(v))).is_ok();
        (self.arcs.is_some() || self.route.get(self.children().start as usize) <= self.route.last())
            && (self.fixed.is_empty()
                || self.shape.steps(&self.route).filter(is_fixed).count() == self.fixed.len())
    }
}

impl Tree for Textbook {
    type Choice = Vertex;
    type Choices = Range<Vertex>;
    type Solution = Route;

    fn root(&self) -> Node {
        if self.question().has_too_few_vertices() { Node::Pruned } else { Node::Open }
    }

    #[inline]
    fn choices(&mut self) -> Range<Vertex> {
        if self.route.len() == self.graph.order() { 0..0 } else { self.children() }
    }

    #[inline]
    fn enter(&mut self, next: Vertex) -> Node {
        let is_leaf = self.route.len() + 1 == self.graph.order();
        if self.broken_at.is_some() || !self.fits(next, is_leaf) {
            if is_leaf || !self.no_prune {
                return Node::Pruned;
            }
            self.broken_at.get_or_insert(self.route.len());
        }
        self.route.push(next);
        self.visits[next as usize] += 1;
        if is_leaf && self.is_solution() { Node::Solution } else { Node::Open }
    }

    #[inline]
    fn leave(&mut self, last: Vertex) {
        self.route.pop();
        self.visits[last as usize] -= 1;
        self.broken_at.take_if(|&mut length| length == self.route.len());
    }

    fn solution(&self) -> Route {
        self.route.clone()
    }

    fn label(&self, next: Vertex) -> String {
        (self.namer)(next)
    }

    fn partial(&self) -> Option<Route> {
        Some(self.solution())
    }

    fn unpruned(&self) -> Option<Magnitude> {
        let levels = if self.root() == Node::Open { self.children().len() } else { 0 };
        Some(Magnitude::of_levels(std::iter::repeat_n(levels, levels)))
    }

    fn describe(&self, next: Vertex, name: story::Namer<'_>) -> String {
        let Some(&last) = self.route.last() else { return format!("begin at {}", name(next)) };
        let step = format!("from {} to {}", name(last), name(next));
        let mut after = self.clone();
        match after.enter(next) {
            Node::Open if after.route.len() == self.graph.order() && self.fixed.is_empty() => {
                step + ", which ends a route that counts in its other direction"
            }
            Node::Open if after.route.len() == self.graph.order() => {
                step + ", which ends a route that misses a fixed edge or counts in its other direction"
            }
            _ => step,
        }
    }

    fn objection(&self, next: Vertex, name: story::Namer<'_>) -> String {
        let (before, next) = self
            .broken_at
            .map_or((&self.route[..], next), |length| (&self.route[..length], self.route[length]));
        let link = if self.arcs.is_some() { "arc" } else { "edge" };
        match before.last() {
            _ if before.contains(&next) => format!("{} is on the route already", name(next)),
            Some(&last) if !self.question().leads(last, next) => {
                format!("no {link} leads from {} to {}", name(last), name(next))
            }
            _ => format!("no {link} leads from {} back to {}", name(next), name(0)),
        }
    }

    fn attempt(&self, next: Vertex) -> Option<Route> {
        Some([&self.route[..], &[next]].concat())
    }
}
