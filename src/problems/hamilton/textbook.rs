//! The tree of the books: from the first vertex, the next one is 2, 3, …, n.
//!
//! It holds each undirected circuit both ways. Both leaves are promising, and one is the solution.
//! The tree of a path has an empty root, and offers every vertex at every level.

use std::ops::Range;
use std::sync::Arc;

use super::{Namer, Question, Route, Shape};
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::search::Magnitude;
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
}
