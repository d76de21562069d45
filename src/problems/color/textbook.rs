//! The tree of the books: the next vertex gets colour 1, 2, …, k.

use std::ops::Range;
use std::sync::Arc;

use super::{Colour, Colouring, UNCOLOURED, wording};
use crate::magnitude::Magnitude;
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::search::story::Namer;
use crate::search::tree::{Node, Pruning, Tree};

#[derive(Clone)]
pub(crate) struct Textbook {
    graph: Arc<Adjacency>,
    k: Colour,
    pruning: Pruning,
    colours: Colouring,
    /// The first vertex with the colour of an earlier neighbour. Only an unpruned tree has one.
    first_clash: Option<usize>,
}

impl Textbook {
    pub(crate) fn new(graph: Arc<Adjacency>, k: Colour, pruning: Pruning) -> Self {
        Self { graph, k, pruning, colours: Vec::new(), first_clash: None }
    }
}

impl Tree for Textbook {
    type Choice = Colour;
    type Choices = Range<Colour>;
    type Solution = Colouring;

    fn root(&self) -> Node {
        if self.graph.order() == 0 { Node::Solution } else { Node::Open }
    }

    #[inline(always)]
    fn choices(&mut self) -> Range<Colour> {
        0..self.k
    }

    #[inline(always)]
    fn enter(&mut self, colour: Colour) -> Node {
        let vertex = self.colours.len();
        let neighbours = self.graph.neighbours(vertex as Vertex).iter();
        let mut earlier = neighbours.map_while(|&other| self.colours.get(other as usize));
        let clash = self.first_clash.or_else(|| earlier.any(|&c| c == colour).then_some(vertex));
        let is_leaf = vertex + 1 == self.graph.order();
        if clash.is_some() && (is_leaf || self.pruning == Pruning::EveryNode) {
            return Node::Pruned;
        }
        self.first_clash = clash;
        self.colours.push(colour);
        if is_leaf { Node::Solution } else { Node::Open }
    }

    #[inline(always)]
    fn leave(&mut self, _colour: Colour) {
        self.colours.pop();
        self.first_clash = self.first_clash.filter(|&vertex| vertex < self.colours.len());
    }

    fn solution(&self) -> Colouring {
        self.colours.clone()
    }

    fn label(&self, colour: Colour, name: Namer<'_>) -> String {
        format!("{}={}", wording::tag(name(self.colours.len() as u32)), colour + 1)
    }

    fn partial(&self) -> Option<Colouring> {
        let mut colours = self.solution();
        colours.resize(self.graph.order(), UNCOLOURED);
        Some(colours)
    }

    fn unpruned(&self) -> Option<Magnitude> {
        Some(Magnitude::of_levels(self.graph.vertices().map(|_| self.k as usize)))
    }

    fn describe(&self, colour: Colour, name: Namer<'_>) -> String {
        wording::painting(self.colours.len() as Vertex, colour, name)
    }

    fn objection(&self, colour: Colour, name: Namer<'_>) -> String {
        let vertex = self.first_clash.unwrap_or(self.colours.len());
        let own = self.colours.get(vertex).copied().unwrap_or(colour);
        let mut neighbours = self.graph.neighbours(vertex as Vertex).iter().copied();
        let Some(rival) = neighbours.find(|&it| self.colours.get(it as usize) == Some(&own)) else {
            return String::new();
        };
        match self.first_clash {
            None => wording::taken(own, rival, name),
            Some(_) => format!(
                "the neighbours {} and {} both have colour {}",
                name(rival),
                name(vertex as Vertex),
                own + 1
            ),
        }
    }

    fn attempt(&self, colour: Colour) -> Option<Colouring> {
        let mut colours = self.partial()?;
        colours[self.colours.len()] = colour;
        Some(colours)
    }
}
