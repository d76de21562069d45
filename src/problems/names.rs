//! The names of vertices, items and colours.

use std::fmt::{self, Display};
use std::hash::{BuildHasher, RandomState};

use hashbrown::HashTable;

use crate::problems::adjacency::Vertex;

/// The names of a graph's vertices. No name is empty or holds a line end.
#[derive(Clone, Debug)]
pub(crate) enum Names {
    /// Consecutive numbers, which take no memory.
    Numbered {
        first: u32,
        order: u32,
    },
    Listed(Box<Interner>),
}

impl Names {
    pub(crate) fn from_one(order: usize) -> Self {
        Self::Numbered { first: 1, order: order as u32 }
    }

    pub(crate) fn order(&self) -> usize {
        match self {
            Self::Numbered { order, .. } => *order as usize,
            Self::Listed(interner) => interner.len(),
        }
    }

    pub(crate) fn of(&self, vertex: Vertex) -> impl Display + '_ {
        fmt::from_fn(move |f| match self {
            Self::Numbered { first, .. } => (first + vertex).fmt(f),
            Self::Listed(interner) => interner.name(vertex).fmt(f),
        })
    }

    /// The vertex of this name.
    pub(crate) fn find(&self, name: &str) -> Option<Vertex> {
        match self {
            Self::Numbered { first, order } => {
                name.parse::<u32>().ok()?.checked_sub(*first).filter(|vertex| vertex < order)
            }
            Self::Listed(interner) => interner.find(name),
        }
    }
}

/// Distinct names end to end in one string, numbered as they first appear.
#[derive(Clone, Default)]
pub(crate) struct Interner {
    text: String,
    ends: Vec<u32>,
    index: HashTable<Vertex>,
    hasher: RandomState,
}

/// Without the index, whose order is random: equal problems print alike in every process.
impl fmt::Debug for Interner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Interner").field(&self.text).field(&self.ends).finish()
    }
}

impl Interner {
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn name(&self, vertex: Vertex) -> &str {
        slice(&self.text, &self.ends, vertex)
    }

    pub(crate) fn find(&self, name: &str) -> Option<Vertex> {
        self.index.find(self.hasher.hash_one(name), |&vertex| self.name(vertex) == name).copied()
    }

    /// The vertex of this name, which is added if it is new.
    pub(crate) fn intern(&mut self, name: &str) -> Vertex {
        if let Some(vertex) = self.find(name) {
            return vertex;
        }
        let Self { text, ends, index, hasher } = self;
        let vertex = ends.len() as Vertex;
        text.push_str(name);
        ends.push(text.len() as u32);
        let hash = |&vertex: &Vertex| hasher.hash_one(slice(text, ends, vertex));
        index.insert_unique(hash(&vertex), vertex, hash);
        vertex
    }
}

fn slice<'a>(text: &'a str, ends: &[u32], vertex: Vertex) -> &'a str {
    let start = vertex.checked_sub(1).map_or(0, |before| ends[before as usize]);
    &text[start as usize..ends[vertex as usize] as usize]
}
