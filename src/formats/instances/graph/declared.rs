//! Formats that declare each vertex by an id, and may give it a label.

use super::builder::{Builder, NO_LINE};
use super::{Names, naming};
use crate::formats::io::ReadError;
use crate::problems::adjacency::Vertex;

pub(super) struct Declared {
    pub(super) builder: Builder,
    /// For each vertex that only edges have named so far, the line of the first.
    awaited: Vec<Option<usize>>,
    pub(super) labels: Labels,
}

impl Declared {
    pub(super) fn new(file: &str) -> Self {
        Self { builder: Builder::named(file), awaited: Vec::new(), labels: Labels::default() }
    }

    pub(super) fn node(&mut self, id: &str, line: usize) -> Result<Vertex, ReadError> {
        let vertex = self.mention(id, line)?;
        self.awaited[vertex as usize].take().map(|_| vertex).ok_or_else(|| {
            self.builder
                .error(line, format!("two nodes have the id {}", self.builder.quote(vertex)))
        })
    }

    /// Its ends may be declared later.
    pub(super) fn edge(
        &mut self,
        ends: [&str; 2],
        is_arc: bool,
        line: usize,
    ) -> Result<(), ReadError> {
        let ends = (self.mention(ends[0], line)?, self.mention(ends[1], line)?);
        self.builder.join(ends, is_arc, line)
    }

    fn mention(&mut self, id: &str, line: usize) -> Result<Vertex, ReadError> {
        let vertex = self.builder.intern(id, line)?;
        self.awaited.resize(self.builder.names.order(), Some(line));
        Ok(vertex)
    }

    pub(super) fn finish(mut self) -> Result<Builder, ReadError> {
        if let Some((vertex, &Some(line))) = (0..).zip(&self.awaited).find(|(_, it)| it.is_some()) {
            let id = self.builder.quote(vertex);
            return Err(self
                .builder
                .error(line, format!("an edge ends at {id}, which is no node's id")));
        }
        self.labels.apply(&mut self.builder);
        Ok(self.builder)
    }
}

/// What the vertices are to be called, if that tells them all apart.
#[derive(Default)]
pub(super) struct Labels(Vec<(Vertex, Box<str>)>);

impl Labels {
    pub(super) fn add(&mut self, vertex: Vertex, label: &str) {
        if !label.trim().is_empty() {
            self.0.push((vertex, label.into()));
        }
    }

    pub(super) fn apply(mut self, builder: &mut Builder) {
        if self.0.is_empty() {
            return;
        }
        self.0.sort_by_key(|&(vertex, _)| vertex);
        self.0.dedup_by_key(|&mut (vertex, _)| vertex);
        let mut labelled = Builder::named("");
        let is_new =
            |(vertex, label): &(Vertex, Box<str>)| labelled.intern(label, NO_LINE) == Ok(*vertex);
        if self.0.len() == builder.names.order() && self.0.iter().all(is_new) {
            builder.names = labelled.names;
        } else {
            let cause = "the labels are not one for each vertex, so vertices go by their ids";
            builder.warn(NO_LINE, cause);
        }
    }
}

/// Whether the ids are a program's own, such as `n0` and `n1`, and say nothing to the user.
pub(super) fn are_serial(names: &Names) -> bool {
    let Names::Listed(interner) = names else { return true };
    let is_serial =
        |id: &str| id.split("::").all(|it| it.strip_prefix('n').and_then(naming::number).is_some());
    (0..interner.len() as Vertex).all(|vertex| is_serial(interner.name(vertex)))
}
