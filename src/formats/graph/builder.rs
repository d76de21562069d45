//! A graph as it is being read: the limits, and the warnings that all formats share.

use super::{Graph, MOST_EDGES, MOST_VERTICES, Names};
use crate::formats::{Line, ReadError};
use crate::human::{counted, grouped, listed, quoted};
use crate::problems::adjacency::{Adjacency, Vertex};

/// The most self-loops that a warning names.
const MOST_LOOPS_NAMED: usize = 5;

pub(super) struct Builder {
    file: String,
    pub(super) names: Names,
    /// As listed, with any repeats and loops.
    pub(super) edges: Vec<(Vertex, Vertex)>,
    pub(super) fixed: Vec<(Vertex, Vertex)>,
    /// The number of edges in the header, and the header's line.
    promise: Option<(u64, usize)>,
    first_loop_line: Option<usize>,
}

impl Builder {
    pub(super) fn new(file: &str, names: Names) -> Self {
        let (edges, fixed) = (Vec::new(), Vec::new());
        Self { file: file.to_owned(), names, edges, fixed, promise: None, first_loop_line: None }
    }

    /// Holds the edges against a header's count when they have been read.
    pub(super) fn promise(&mut self, typed: &str, line: Line<'_>) -> Result<(), ReadError> {
        self.promise = Some((stated_size(typed, line)?, line.number));
        Ok(())
    }

    /// The vertex that a word names, where the header has fixed the names.
    #[inline]
    pub(super) fn vertex(&self, word: &str, line: Line<'_>) -> Result<Vertex, ReadError> {
        self.names.find(word).ok_or_else(|| {
            let known = match self.names.order() as Vertex {
                0 => "the header says that there are none".to_owned(),
                order => format!("they are {} to {}", self.names.of(0), self.names.of(order - 1)),
            };
            line.error(format!("{} is not a vertex: {known}", quoted(word)))
        })
    }

    #[inline]
    pub(super) fn edge(&mut self, u: Vertex, v: Vertex, line: Line<'_>) -> Result<(), ReadError> {
        if self.edges.len() as u64 == MOST_EDGES {
            return Err(line.error(over_limit(MOST_EDGES, "edges")));
        }
        if u == v {
            self.first_loop_line.get_or_insert(line.number);
        }
        self.edges.push((u, v));
        Ok(())
    }

    /// Refuses the entries of a matrix that is neither symmetric nor triangular.
    pub(super) fn require_undirected(&mut self) -> Result<(), (Vertex, Vertex)> {
        let edges = &mut self.edges;
        if edges.iter().all(|(u, v)| u <= v) || edges.iter().all(|(u, v)| u >= v) {
            return Ok(());
        }
        edges.sort_unstable();
        let one_way = edges.iter().find(|&&(u, v)| edges.binary_search(&(v, u)).is_err());
        one_way.map_or(Ok(()), |&entry| Err(entry))
    }

    pub(super) fn directed(&self, (row, column): (Vertex, Vertex)) -> ReadError {
        let (row, column) = (self.names.of(row), self.names.of(column));
        ReadError::new(
            &self.file,
            format!(
                "the matrix is neither symmetric nor triangular, so it is a directed graph: \
                 row {row} has an entry in column {column}, but row {column} has none in column {row}"
            ),
        )
    }

    pub(super) fn finish(mut self, warnings: &mut Vec<ReadError>) -> Graph {
        warnings.extend(self.loop_warning());
        let listed_edges = self.edges.len();
        self.edges.extend(&self.fixed);
        let graph = Adjacency::new(self.names.order(), &self.edges);
        if let Some((promised, line)) = self.promise
            && ![listed_edges, graph.size()].contains(&(promised as usize))
        {
            let (promised, found) = (counted(promised, "edge"), grouped(listed_edges));
            let cause = format!("the header promises {promised}, but the file lists {found}");
            warnings.push(ReadError::new(&self.file, cause).at(line));
        }
        let mut fixed: Vec<_> = self.fixed.iter().map(|&(u, v)| (u.min(v), u.max(v))).collect();
        fixed.sort_unstable();
        fixed.dedup();
        Graph { graph: graph.into(), names: self.names.into(), fixed, arcs: None }
    }

    fn loop_warning(&self) -> Option<ReadError> {
        let line = self.first_loop_line?;
        let mut looped: Vec<Vertex> =
            self.edges.iter().filter(|(u, v)| u == v).map(|&(vertex, _)| vertex).collect();
        looped.sort_unstable();
        looped.dedup();
        let name = |&vertex: &Vertex| quoted(&self.names.of(vertex).to_string());
        let mut named: Vec<String> = looped.iter().take(MOST_LOOPS_NAMED).map(name).collect();
        if looped.len() > MOST_LOOPS_NAMED {
            named.push(format!("{} more", grouped(looped.len() - MOST_LOOPS_NAMED)));
        }
        let cause = match &named[..] {
            [one] => format!("the self-loop at vertex {one} is dropped"),
            many => format!("the self-loops at vertices {} are dropped", listed(many, "and")),
        };
        Some(ReadError::new(&self.file, cause).at(line))
    }
}

/// The number of vertices that a header states.
pub(super) fn stated_order(typed: &str, line: Line<'_>) -> Result<usize, ReadError> {
    Ok(stated(typed, "vertices", MOST_VERTICES, line)? as usize)
}

/// The number of edges that a header states.
pub(super) fn stated_size(typed: &str, line: Line<'_>) -> Result<u64, ReadError> {
    stated(typed, "edges", MOST_EDGES, line)
}

fn stated(typed: &str, things: &str, limit: u64, line: Line<'_>) -> Result<u64, ReadError> {
    if !super::fields::is_whole(typed) {
        return Err(line.error(format!("{} is not a number of {things}", quoted(typed))));
    }
    typed.parse().ok().filter(|&number| number <= limit).ok_or_else(|| {
        line.error(format!("the header states {}: {}", quoted(typed), over_limit(limit, things)))
    })
}

pub(super) fn over_limit(limit: u64, things: &str) -> String {
    format!("the input is over the limit of {} {things}", grouped(limit))
}

/// The warning for a line above the data that is no part of the format.
pub(super) fn skipped_title(line: Line<'_>) -> ReadError {
    line.error(format!("{} is skipped as a title", quoted(line.text)))
}

/// A file with more lines than this above its data is not in the format that it seemed to be.
pub(super) const MOST_TITLE_LINES: usize = 10;
