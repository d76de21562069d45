//! A graph as its owner knows it, with the names of its vertices.

use std::sync::Arc;

use super::adjacency::{Adjacency, Vertex};
use super::names::{Interner, Names};
use crate::error::Error;
use crate::human::{counted, grouped, quoted};

/// The most vertices and the most listed edges in one input, over all its graphs.
pub(crate) const MOST_VERTICES: u64 = 10_000_000;
pub(crate) const MOST_EDGES: u64 = 20_000_000;

/// A simple graph, whose vertices are numbered from 0. A clone is cheap.
///
/// It has at most 10 million vertices and 20 million edges.
#[derive(Clone, Debug)]
pub struct Graph {
    pub(crate) graph: Arc<Adjacency>,
    pub(crate) names: Arc<Names>,
    /// The edges that a circuit must use: each once, lower end first, in ascending order.
    pub(crate) fixed: Vec<(Vertex, Vertex)>,
    /// If it is directed, the ways that its edges may be taken: each once, in ascending order.
    pub(crate) arcs: Option<Arc<[(Vertex, Vertex)]>>,
}

impl Graph {
    /// The graph on the vertices below `vertices`. Repeated edges are merged, and loops refused.
    pub fn from_edges(
        vertices: u32,
        edges: impl IntoIterator<Item = (u32, u32)>,
    ) -> Result<Self, Error> {
        let edges: Vec<_> = edges.into_iter().take(MOST_EDGES as usize + 1).collect();
        Self::new(Names::Numbered { first: 0, order: vertices }, &edges)
    }

    /// The same with one-way edges, as (from, to). Circuits and paths obey them, and colouring does not.
    pub fn from_arcs(
        vertices: u32,
        arcs: impl IntoIterator<Item = (u32, u32)>,
    ) -> Result<Self, Error> {
        let arcs: Vec<_> = arcs.into_iter().take(MOST_EDGES as usize + 1).collect();
        Ok(Self::new(Names::Numbered { first: 0, order: vertices }, &arcs)?.directed(arcs))
    }

    /// Gives its edges directions. `arcs` has each edge one way or both, and may have repeats and loops.
    pub(crate) fn directed(self, mut arcs: Vec<(Vertex, Vertex)>) -> Self {
        arcs.retain(|(from, to)| from != to);
        arcs.sort_unstable();
        arcs.dedup();
        Self { arcs: Some(arcs.into()), ..self }
    }

    /// The graph of edges between names. The vertices are numbered as they first appear.
    pub fn from_names<N: AsRef<str>>(
        edges: impl IntoIterator<Item = (N, N)>,
    ) -> Result<Self, Error> {
        let mut interner = Interner::default();
        let numbered = |(u, v): (N, N)| (interner.intern(u.as_ref()), interner.intern(v.as_ref()));
        let edges: Vec<_> = edges.into_iter().take(MOST_EDGES as usize + 1).map(numbered).collect();
        Self::new(Names::Listed(interner.into()), &edges)
    }

    /// Vertices with distinct names, and edges or else arcs between their numbers. Messages and pictures use the names.
    pub fn with_names(
        names: impl IntoIterator<Item: AsRef<str>>,
        edges: &[(u32, u32)],
        is_directed: bool,
    ) -> Result<Self, Error> {
        let mut interner = Interner::default();
        for (vertex, name) in (0..).zip(names) {
            if interner.intern(name.as_ref()) != vertex {
                return Err(Error::refused(format!(
                    "two vertices are called {}",
                    quoted(name.as_ref())
                )));
            }
        }
        let graph = Self::new(Names::Listed(interner.into()), edges)?;
        Ok(if is_directed { graph.directed(edges.to_vec()) } else { graph })
    }

    fn new(names: Names, edges: &[(Vertex, Vertex)]) -> Result<Self, Error> {
        let order = names.order();
        let refusal = match edges.iter().find(|&&(u, v)| u == v || u.max(v) as usize >= order) {
            _ if order as u64 > MOST_VERTICES => {
                format!("the limit is {} vertices", grouped(MOST_VERTICES))
            }
            _ if edges.len() as u64 > MOST_EDGES => {
                format!("the limit is {} edges", grouped(MOST_EDGES))
            }
            Some(&(u, v)) if u.max(v) as usize >= order => {
                format!(
                    "the edge ({u}, {v}) leaves a graph of {}, counted from 0",
                    counted(order, "vertex")
                )
            }
            Some(&(u, _)) => format!("vertex {} has a self-loop", quoted(&names.of(u).to_string())),
            None => {
                let graph = Adjacency::new(order, edges).into();
                return Ok(Self { graph, names: names.into(), fixed: Vec::new(), arcs: None });
            }
        };
        Err(Error::refused(refusal))
    }

    /// The numbers of the vertices.
    pub fn vertices(&self) -> std::ops::Range<u32> {
        self.graph.vertices()
    }

    /// Each edge once, with its lower end first, in ascending order.
    pub fn edges(&self) -> impl Iterator<Item = (u32, u32)> + '_ {
        self.graph.edges()
    }

    /// What the caller or the file calls a vertex, if there is one of that number.
    pub fn name(&self, vertex: u32) -> Option<String> {
        self.vertices().contains(&vertex).then(|| self.names.of(vertex).to_string())
    }

    /// A vertex's name for a message.
    pub(crate) fn quote(&self, vertex: Vertex) -> String {
        quoted(&self.names.of(vertex).to_string())
    }

    /// The number of edges, or of arcs if it is directed.
    pub(crate) fn size(&self) -> usize {
        self.arcs.as_ref().map_or(self.graph.size(), |arcs| arcs.len())
    }

    /// Such as "10 vertices and 15 edges".
    pub(crate) fn describe(&self) -> String {
        format!(
            "{} and {}",
            counted(self.graph.order(), "vertex"),
            counted(self.size(), if self.arcs.is_some() { "arc" } else { "edge" })
        )
    }
}
