//! A graph as it is being read: its names, its directions, and the warnings that all formats share.

use super::limits::{over_limit, stated_size};
use super::{Direction, Graph, MOST_EDGES, MOST_VERTICES, Names, naming};
use crate::formats::io::error::first_few;
use crate::formats::io::{Line, ReadError};
use crate::human::{counted, grouped, quoted};
use crate::message::{Message, Setting};
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::problems::names::Interner;

/// The most self-loops that a warning names.
const MOST_LOOPS_NAMED: usize = 5;
/// For the number of a line, where the parser does not keep it.
pub(super) const NO_LINE: usize = 0;

/// What a file says of its edges' directions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sense {
    /// Nothing, though each edge has a first and a second end.
    Unstated,
    /// Each edge leads both ways, and the order of its ends means nothing.
    Symmetric,
    /// Arcs lead one way, and any other edges both ways.
    Directed,
}

pub(super) struct Builder {
    file: String,
    pub(super) names: Names,
    /// As listed, with any repeats and loops.
    pub(super) edges: Vec<(Vertex, Vertex)>,
    /// Which of the edges are arcs, up to the last that is.
    is_arc: Vec<bool>,
    pub(super) sense: Sense,
    pub(super) fixed: Vec<(Vertex, Vertex)>,
    /// The number of edges in the header, and the header's line.
    promise: Option<(u64, usize)>,
    /// Whether the count is DIMACS', which is only a comment on the lines that follow.
    pub(super) is_count_loose: bool,
    first_loop_line: Option<usize>,
    first_weight_line: Option<usize>,
    /// What was dropped or is doubtful. A reading that is given up takes its own with it.
    pub(super) warnings: Vec<ReadError>,
    /// Why the file does not settle the directions, which the caller then must.
    pub(super) unsettled: Option<ReadError>,
    /// Why a matrix is taken as directed.
    asymmetry: Option<ReadError>,
}

impl Builder {
    pub(super) fn new(file: &str, names: Names) -> Self {
        Self {
            file: file.to_owned(),
            names,
            edges: Vec::new(),
            is_arc: Vec::new(),
            sense: Sense::Unstated,
            fixed: Vec::new(),
            promise: None,
            is_count_loose: false,
            first_loop_line: None,
            first_weight_line: None,
            warnings: Vec::new(),
            unsettled: None,
            asymmetry: None,
        }
    }

    /// For vertices that [`intern`](Self::intern) adds.
    pub(super) fn named(file: &str) -> Self {
        Self::new(file, Names::Listed(Box::default()))
    }

    pub(super) fn error(&self, line: usize, cause: impl Into<Message>) -> ReadError {
        ReadError { line: (line != NO_LINE).then_some(line), ..ReadError::new(&self.file, cause) }
    }

    pub(super) fn warn(&mut self, line: usize, cause: &str) {
        self.warnings.push(self.error(line, cause));
    }

    /// Notes whether a line has a weight, for one warning in all.
    #[inline]
    pub(super) fn weigh(&mut self, has_weight: bool, line: usize) {
        self.first_weight_line = self.first_weight_line.or(has_weight.then_some(line));
    }

    pub(super) fn quote(&self, vertex: Vertex) -> String {
        quoted(&self.names.of(vertex).to_string())
    }

    /// Holds the edges against a header's count when they have been read.
    pub(super) fn promise(&mut self, typed: &str, line: Line<'_>) -> Result<(), ReadError> {
        self.promise = Some((stated_size(typed, line)?, line.number));
        Ok(())
    }

    /// The vertex that a word names, where the header has fixed the names.
    #[inline]
    pub(super) fn vertex(&self, word: &str, line: usize) -> Result<Vertex, ReadError> {
        self.names.find(word).ok_or_else(|| self.no_vertex(word, line))
    }

    #[cold]
    fn no_vertex(&self, word: &str, line: usize) -> ReadError {
        let known = match self.names.order() as Vertex {
            0 => "the header says that there are none".to_owned(),
            order => format!("they are {} to {}", self.names.of(0), self.names.of(order - 1)),
        };
        self.error(line, format!("{} is not a vertex: {known}", quoted(word)))
    }

    /// The vertex of this name, which is added if it is new.
    pub(super) fn intern(&mut self, name: &str, line: usize) -> Result<Vertex, ReadError> {
        let name = naming::one_line(name);
        match (naming::find(&self.names, &name), &mut self.names) {
            (Some(vertex), _) => Ok(vertex),
            _ if name.is_empty() => Err(self.error(line, "a vertex has no name")),
            (_, Names::Listed(interner)) if (interner.len() as u64) < MOST_VERTICES => {
                Ok(interner.intern(&naming::findable(&name)))
            }
            _ => Err(self.error(line, over_limit(MOST_VERTICES, "vertices"))),
        }
    }

    /// Refuses `more` edges if they would pass the limit.
    #[inline]
    pub(super) fn admit(&self, more: u64, line: usize) -> Result<(), ReadError> {
        if self.edges.len() as u64 + more > MOST_EDGES { Err(self.too_many(line)) } else { Ok(()) }
    }

    #[cold]
    pub(super) fn too_many(&self, line: usize) -> ReadError {
        self.error(line, over_limit(MOST_EDGES, "edges"))
    }

    #[inline]
    pub(super) fn edge(&mut self, u: Vertex, v: Vertex, line: usize) -> Result<(), ReadError> {
        self.admit(1, line)?;
        if u == v {
            self.first_loop_line.get_or_insert(line);
        }
        self.edges.push((u, v));
        Ok(())
    }

    /// Adds an edge, or an arc from `u` to `v`.
    #[inline]
    pub(super) fn join(
        &mut self,
        (u, v): (Vertex, Vertex),
        is_arc: bool,
        line: usize,
    ) -> Result<(), ReadError> {
        if is_arc {
            self.sense = Sense::Directed;
            self.is_arc.resize(self.edges.len(), false);
            self.is_arc.push(true);
        }
        self.edge(u, v, line)
    }

    /// Makes arcs of all the edges so far.
    pub(super) fn direct(&mut self) {
        (self.sense, self.is_arc) = (Sense::Directed, vec![true; self.edges.len()]);
    }

    /// An edge that is not listed from its other end too. This sorts them, so there must be no arcs.
    pub(super) fn one_sided(&mut self) -> Option<(Vertex, Vertex)> {
        self.edges.sort_unstable();
        self.edges.iter().copied().find(|&(u, v)| self.edges.binary_search(&(v, u)).is_err())
    }

    /// Takes the entries of a matrix for arcs, if it is neither symmetric nor triangular.
    pub(super) fn direct_if_asymmetric(&mut self, line_of_row: &dyn Fn(Vertex) -> usize) {
        if self.edges.iter().all(|(u, v)| u <= v) || self.edges.iter().all(|(u, v)| u >= v) {
            let cause =
                "the matrix is triangular, so it may be half of a symmetric one, or hold arcs";
            self.unsettled =
                self.edges.iter().any(|(u, v)| u != v).then(|| self.error(NO_LINE, cause));
            return;
        }
        let Some((u, v)) = self.one_sided() else { return };
        let (row, column) = (self.names.of(u), self.names.of(v));
        let cause = format!(
            "the matrix is neither symmetric nor triangular, so it is a directed graph: \
             row {row} has an entry in column {column}, but row {column} has none in column {row}"
        );
        drop((row, column));
        self.asymmetry = Some(self.error(line_of_row(u), cause));
        self.direct();
    }

    /// Puts the vertices in ascending order, if their names are all numbers.
    pub(super) fn sort_if_numbered(&mut self) {
        let Names::Listed(interner) = &self.names else { return };
        let numbers =
            (0..interner.len() as Vertex).map(|vertex| naming::number(interner.name(vertex)));
        let Some(numbers) = numbers.collect::<Option<Vec<u32>>>() else { return };
        let number = |vertex: Vertex| numbers[vertex as usize];
        self.edges.iter_mut().for_each(|edge| *edge = (number(edge.0), number(edge.1)));
        self.number_as(numbers);
    }

    /// Makes vertices of the numbers in `used`, in ascending order. The edges' ends are such numbers.
    pub(super) fn number_as(&mut self, mut used: Vec<u32>) {
        used.sort_unstable();
        used.dedup();
        let (first, order) = (used.first().copied().unwrap_or(0), used.len() as u32);
        let has_gaps = used.last().is_some_and(|last| last - first >= order);
        let vertex =
            |end| if has_gaps { used.partition_point(|&it| it < end) as u32 } else { end - first };
        self.names = Names::Numbered { first, order };
        // Too many are refused by `finish`.
        if u64::from(order) > MOST_VERTICES {
            return;
        }
        self.edges.iter_mut().for_each(|edge| *edge = (vertex(edge.0), vertex(edge.1)));
        if has_gaps {
            let mut interner = Box::<Interner>::default();
            for &number in &used {
                interner.intern(itoa::Buffer::new().format(number));
            }
            self.names = Names::Listed(interner);
        }
    }

    pub(super) fn finish(
        mut self,
        direction: Direction,
        warnings: &mut Vec<ReadError>,
    ) -> Result<Graph, ReadError> {
        if self.names.order() as u64 > MOST_VERTICES {
            return Err(self.error(NO_LINE, over_limit(MOST_VERTICES, "vertices")));
        }
        if let (Some(doubt), Direction::AsStated) = (self.unsettled.take(), direction) {
            let [undirected, directed] = [false, true].map(|it| Setting::DIRECTED.switched(it));
            return Err(doubt.see(undirected).see(directed));
        }
        let arcs = self.arcs(direction);
        if arcs.is_some() && !self.fixed.is_empty() {
            let cause = "it has FIXED_EDGES, which a directed graph cannot have";
            return Err(self.error(NO_LINE, cause));
        }
        warnings.append(&mut self.warnings);
        let ignored = "the weights are ignored: an edge is its two ends";
        warnings.extend(self.first_weight_line.map(|line| self.error(line, ignored)));
        warnings.extend(self.asymmetry.take().filter(|_| direction != Direction::Directed));
        warnings.extend(self.loop_warning());
        let listed_edges = self.edges.len();
        let graph = Adjacency::new(self.names.order(), &self.edges);
        if let Some((promised, line)) = self.promise
            && ![listed_edges, graph.size()].contains(&(promised as usize))
        {
            // Many benchmarks count each edge from both ends. A small file may be cut just in half.
            let is_doubled = promised == 2 * listed_edges as u64 && listed_edges >= 100;
            let is_whole = self.is_count_loose && (is_doubled || promised < listed_edges as u64);
            let cause = broken_promise(&counted(promised, "edge"), listed_edges);
            if !is_whole {
                return Err(self.error(line, format!("{cause}; {MEND_HEADER}")));
            }
            warnings.push(self.error(line, cause));
        }
        let mut fixed: Vec<_> = self.fixed.iter().map(|&(u, v)| (u.min(v), u.max(v))).collect();
        fixed.sort_unstable();
        fixed.dedup();
        let graph = Graph { graph: graph.into(), names: self.names.into(), fixed, arcs: None };
        Ok(match arcs {
            Some(arcs) => graph.directed(arcs),
            None => graph,
        })
    }

    /// The ways that the edges may be taken, if the graph is directed.
    fn arcs(&self, direction: Direction) -> Option<Vec<(Vertex, Vertex)>> {
        let mut arcs = match (direction, self.sense) {
            (Direction::Directed, Sense::Unstated) => return Some(self.edges.clone()),
            (Direction::Directed, _) | (Direction::AsStated, Sense::Directed) => self.edges.clone(),
            _ => return None,
        };
        let edges = self.edges.iter().enumerate();
        let two_way = edges.filter(|&(place, _)| self.is_arc.get(place) != Some(&true));
        arcs.extend(two_way.map(|(_, &(u, v))| (v, u)));
        Some(arcs)
    }

    fn loop_warning(&self) -> Option<ReadError> {
        let line = self.first_loop_line?;
        let mut looped: Vec<Vertex> =
            self.edges.iter().filter(|(u, v)| u == v).map(|&(vertex, _)| vertex).collect();
        looped.sort_unstable();
        looped.dedup();
        let named = first_few(looped.iter().map(|&vertex| self.quote(vertex)), MOST_LOOPS_NAMED);
        let cause = match looped.len() {
            1 => format!("the self-loop at vertex {named} is dropped"),
            _ => format!("the self-loops at vertices {named} are dropped"),
        };
        Some(self.error(line, cause))
    }
}

pub(super) fn broken_promise(promised: &str, found: usize) -> String {
    format!("the header promises {promised}, but the file lists {}", grouped(found))
}

pub(super) const MEND_HEADER: &str = "if the file is whole, correct the header";

/// The warning for a line above the data that is no part of the format.
pub(super) fn skipped_title(line: Line<'_>) -> ReadError {
    line.error(format!("{} is skipped as a title", quoted(line.text.trim())))
}
