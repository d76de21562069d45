//! A graph from lists of neighbours, with what tells such lists from other tables.

use crate::formats::instances::graph::builder::Builder;
use crate::formats::io::ReadError;
use crate::problems::adjacency::Vertex;

pub(super) struct Lists {
    pub(super) builder: Builder,
    /// Which vertices have a list, up to the last that does.
    is_head: Vec<bool>,
    head: Vertex,
    pub(super) has_repeated_head: bool,
}

impl Lists {
    pub(super) fn new(file: &str) -> Self {
        Self {
            builder: Builder::named(file),
            is_head: Vec::new(),
            head: 0,
            has_repeated_head: false,
        }
    }

    /// Begins the list of a vertex.
    pub(super) fn head(&mut self, name: &str, line: usize) -> Result<(), ReadError> {
        self.head = self.builder.intern(name, line)?;
        self.is_head.resize(self.builder.names.order(), false);
        self.has_repeated_head |= std::mem::replace(&mut self.is_head[self.head as usize], true);
        Ok(())
    }

    pub(super) fn neighbour(&mut self, name: &str, line: usize) -> Result<(), ReadError> {
        let neighbour = self.builder.intern(name, line)?;
        self.builder.edge(self.head, neighbour, line)
    }

    /// Whether each vertex has just one list, as when a program wrote them.
    pub(super) fn is_closed(&self) -> bool {
        let heads = self.is_head.iter().filter(|&&is_head| is_head).count();
        heads == self.builder.names.order() && !self.has_repeated_head
    }

    /// Whether some neighbour has a list too. In one of students and their exams, none does.
    pub(super) fn is_linked(&self) -> bool {
        self.builder
            .edges
            .iter()
            .any(|&(u, v)| u != v && self.is_head.get(v as usize) == Some(&true))
    }

    pub(super) fn finish(mut self) -> Builder {
        self.builder.sort_if_numbered();
        self.builder
    }
}
