//! All cliques of one size, by branch and bound on bit sets.

use std::sync::Arc;

use crate::problems::adjacency::{Adjacency, Vertex};
use crate::problems::color::greedy::peeling_order;
use crate::search::backtrack::Backtrack;
use crate::search::bits::Ones;
use crate::search::portfolio::{Effort, Turn};
use crate::search::story::Namer;
use crate::search::tree::{AnyTree, Node, Tree};
use crate::search::{Meter, Stop};

/// The most vertices of a graph that is turned into a matrix, which then has 8 MB.
pub(crate) const LARGEST_MATRIX: usize = 8192;

/// An adjacency matrix, with the vertices that are likeliest to be in a clique first.
#[derive(Clone)]
pub(crate) struct Matrix {
    vertices: Arc<[Vertex]>,
    words: usize,
    rows: Arc<[u64]>,
    is_complement: bool,
}

impl Matrix {
    pub(crate) fn of(graph: &Adjacency, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let mut vertices = peeling_order(graph, meter)?;
        vertices.reverse();
        Self::in_order(graph, vertices, false, meter)
    }

    /// The matrix whose cliques are the independent sets of `graph`.
    pub(crate) fn of_complement(graph: &Adjacency, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let mut vertices: Vec<Vertex> = graph.vertices().collect();
        vertices.sort_by_cached_key(|&vertex| graph.degree(vertex));
        Self::in_order(graph, vertices, true, meter)
    }

    fn in_order(
        graph: &Adjacency,
        vertices: Vec<Vertex>,
        is_complement: bool,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let words = graph.order().div_ceil(64).max(1);
        let mut places = vec![0; graph.order()];
        vertices.iter().enumerate().for_each(|(place, &vertex)| places[vertex as usize] = place);
        let mut rows = vec![if is_complement { u64::MAX } else { 0 }; graph.order() * words];
        for (row, &vertex) in rows.chunks_mut(words).zip(&vertices) {
            meter.poll()?;
            for &other in graph.neighbours(vertex).iter().chain(is_complement.then_some(&vertex)) {
                let place = places[other as usize];
                row[place / 64] ^= 1 << (place % 64);
            }
        }
        Ok(Self { vertices: vertices.into(), words, rows: rows.into(), is_complement })
    }

    /// A search for the cliques of exactly `size` vertices, which is at least 1.
    pub(crate) fn cliques(&self, size: usize) -> CliqueSearch {
        let words = self.words;
        let mut tree = Cliques {
            matrix: self.clone(),
            size,
            members: Vec::new(),
            candidates: vec![0; size * words],
            pivots: vec![0; size * words],
            class: vec![0; words],
        };
        (0..self.vertices.len()).for_each(|place| tree.candidates[place / 64] |= 1 << (place % 64));
        tree.find_pivots();
        let cost = 50 + (size * (8 + 2 * words)) as u64;
        CliqueSearch { walk: Backtrack::natural(AnyTree::new(tree)), cost }
    }

    #[inline(always)]
    fn row(&self, place: usize) -> &[u64] {
        &self.rows[place * self.words..][..self.words]
    }
}

pub(crate) struct CliqueSearch {
    walk: Backtrack<Vec<Vertex>>,
    /// The effort of one node.
    cost: u64,
}

impl CliqueSearch {
    pub(crate) fn next(
        &mut self,
        effort: &mut Effort,
        meter: &mut Meter<'_>,
    ) -> Result<Turn<Vec<Vertex>>, Stop> {
        self.walk.spend(effort, self.cost, meter)
    }
}

/// The tree of the cliques of one size, pruned by colouring (Tomita; San Segundo).
#[derive(Clone)]
struct Cliques {
    matrix: Matrix,
    size: usize,
    members: Vec<usize>,
    /// For each depth, the vertices that could still join.
    candidates: Vec<u64>,
    /// For each depth, candidates of which every completion has at least one.
    pivots: Vec<u64>,
    class: Vec<u64>,
}

impl Cliques {
    /// Takes from the candidates one independent set fewer than the members that are missing. A
    /// clique has at most one vertex of each, so it needs one of the rest. Says whether any is left.
    #[inline(always)]
    fn find_pivots(&mut self) -> bool {
        let (depth, words) = (self.members.len(), self.matrix.words);
        let rest = &mut self.pivots[depth * words..][..words];
        rest.copy_from_slice(&self.candidates[depth * words..][..words]);
        for _ in depth + 1..self.size {
            if rest.iter().all(|&word| word == 0) {
                return false;
            }
            self.class.copy_from_slice(rest);
            for word in 0..words {
                let mut open = self.class[word];
                while let Some(bit) = Ones(open).next() {
                    let row = self.matrix.row(64 * word + bit);
                    rest[word] &= !(1 << bit);
                    open &= (open - 1) & !row[word];
                    self.class.iter_mut().zip(row).for_each(|(open, row)| *open &= !row);
                }
            }
        }
        rest.iter().any(|&word| word != 0)
    }
}

impl Tree for Cliques {
    type Choice = usize;
    type Choices = std::iter::Rev<std::vec::IntoIter<usize>>;
    type Solution = Vec<Vertex>;

    fn choices(&mut self) -> Self::Choices {
        let words = self.matrix.words;
        let pivots = Ones::across(&self.pivots[self.members.len() * words..][..words]);
        pivots.collect::<Vec<_>>().into_iter().rev()
    }

    #[inline(always)]
    fn enter(&mut self, pivot: usize) -> Node {
        let above = self.members.len() * self.matrix.words;
        self.members.push(pivot);
        if self.members.len() == self.size {
            return Node::Solution;
        }
        for (word, row) in self.matrix.row(pivot).iter().enumerate() {
            // The cliques with a later pivot belong to that pivot's branch.
            let later = !Ones::first(pivot.saturating_sub(64 * word)).0;
            self.candidates[above + self.matrix.words + word] =
                self.candidates[above + word] & row & !(self.pivots[above + word] & later);
        }
        if self.find_pivots() {
            return Node::Open;
        }
        self.members.pop();
        Node::Pruned
    }

    #[inline(always)]
    fn leave(&mut self, _pivot: usize) {
        self.members.pop();
    }

    fn solution(&self) -> Vec<Vertex> {
        self.members.iter().map(|&place| self.matrix.vertices[place]).collect()
    }

    fn describe(&self, pivot: usize, name: Namer<'_>) -> String {
        let set = if self.matrix.is_complement { "an independent set" } else { "a clique" };
        format!("vertex {} for {set} of {}", name(self.matrix.vertices[pivot]), self.size)
    }

    fn objection(&self, _pivot: usize, _: Namer<'_>) -> String {
        "a greedy bound shows that the untried vertices cannot complete it".into()
    }
}
