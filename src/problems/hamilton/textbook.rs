//! The tree of the books: from the first vertex, the next one is 2, 3, …, n.
//!
//! It holds each undirected circuit both ways. Both leaves are promising, and one is the solution.
//! The tree of a path has an empty root, and offers every vertex at every level.

use std::ops::Range;

use super::{Question, Route, Shape};
use crate::magnitude::Magnitude;
use crate::problems::adjacency::Vertex;
use crate::problems::graph::Graph;
use crate::search::story::Namer;
use crate::search::tree::{Node, Pruning, Tree};

#[derive(Clone)]
pub(crate) struct Textbook {
    named: Graph,
    shape: Shape,
    pruning: Pruning,
    route: Route,
    visits: Vec<u32>,
    /// The length of the route when it first broke a rule. Only an unpruned tree goes on from there.
    broken_at: Option<usize>,
}

impl Textbook {
    pub(crate) fn new(named: Graph, shape: Shape, pruning: Pruning) -> Self {
        let route = if shape == Shape::Circuit { vec![0] } else { Vec::new() };
        let visits = named.vertices().map(|vertex| route.contains(&vertex).into()).collect();
        Self { named, shape, pruning, route, visits, broken_at: None }
    }

    #[inline]
    fn question(&self) -> Question<'_> {
        Question::of(&self.named, self.shape)
    }

    fn children(&self) -> Range<Vertex> {
        Vertex::from(self.shape == Shape::Circuit)..self.named.graph.order() as Vertex
    }

    #[inline]
    fn fits(&self, next: Vertex, is_leaf: bool) -> bool {
        self.visits[next as usize] == 0
            && self.route.last().is_none_or(|&last| self.question().leads(last, next))
            && (!is_leaf || self.shape == Shape::Path || self.question().leads(next, 0))
    }

    /// Whether a whole route runs in the direction that is reported, and along every fixed edge.
    fn is_solution(&self) -> bool {
        let Question { fixed, arcs, .. } = self.question();
        let is_fixed =
            |&(u, v): &(Vertex, Vertex)| fixed.binary_search(&(u.min(v), u.max(v))).is_ok();
        (arcs.is_some() || self.route.get(self.children().start as usize) <= self.route.last())
            && (fixed.is_empty()
                || self.shape.steps(&self.route).filter(is_fixed).count() == fixed.len())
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
        if self.route.len() == self.named.graph.order() { 0..0 } else { self.children() }
    }

    #[inline]
    fn enter(&mut self, next: Vertex) -> Node {
        let is_leaf = self.route.len() + 1 == self.named.graph.order();
        if self.broken_at.is_some() || !self.fits(next, is_leaf) {
            if is_leaf || self.pruning == Pruning::EveryNode {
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

    fn label(&self, next: Vertex, _: Namer<'_>) -> String {
        self.named.names.of(next).to_string()
    }

    fn partial(&self) -> Option<Route> {
        Some(self.solution())
    }

    fn unpruned(&self) -> Option<Magnitude> {
        let levels = if self.root() == Node::Open { self.children().len() } else { 0 };
        Some(Magnitude::of_levels(std::iter::repeat_n(levels, levels)))
    }

    fn describe(&self, next: Vertex, name: Namer<'_>) -> String {
        let Some(&last) = self.route.last() else { return format!("begin at {}", name(next)) };
        let step = format!("from {} to {}", name(last), name(next));
        let mut after = self.clone();
        if after.enter(next) != Node::Open || after.route.len() < self.named.graph.order() {
            step
        } else if self.named.fixed.is_empty() {
            step + ", which ends a route that counts in its other direction"
        } else {
            step + ", which ends a route that misses a fixed edge or counts in its other direction"
        }
    }

    fn objection(&self, next: Vertex, name: Namer<'_>) -> String {
        let (before, next) = self
            .broken_at
            .map_or((&self.route[..], next), |length| (&self.route[..length], self.route[length]));
        let link = if self.named.arcs.is_some() { "arc" } else { "edge" };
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
