//! Brélaz's DSATUR as a tree: colour next the vertex whose neighbours show the most colours.
//!
//! Unused colours are all alike, so a vertex may open only the first of them. The tree thus holds
//! each partition into classes once, and last levels may then give the classes their colours.

mod queue;

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use self::queue::Queue;
use super::bounds::clique;
use super::{Colour, Colouring, UNCOLOURED, wording};
use crate::human::counted;
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::search::bits::Ones;
use crate::search::story::Namer;
use crate::search::tree::{AnyTree, Node, Tree};
use crate::search::{Meter, Stop};

/// Of the vertices that tie in saturation, this many compete by their uncoloured neighbours.
const CONTESTANTS: usize = 32;

/// What the tree's solutions are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leaves {
    /// One colouring for each partition. Its [class](Tree::class) is the number of its colours.
    Partitions,
    Colourings,
}

#[derive(Clone, Copy)]
pub(crate) struct Choice {
    /// A vertex, or on the last levels a class.
    subject: u32,
    colour: Colour,
}

/// The free colours among the first 64, and then the rest, which are tested on entry.
pub(crate) struct Choices {
    subject: u32,
    first: Ones,
    rest: Range<Colour>,
}

impl Iterator for Choices {
    type Item = Choice;

    #[inline(always)]
    fn next(&mut self) -> Option<Choice> {
        let colour =
            self.first.next().map(|colour| colour as Colour).or_else(|| self.rest.next())?;
        Some(Choice { subject: self.subject, colour })
    }
}

#[derive(Clone, Copy)]
struct State {
    class: Colour,
    /// Its place in the order of falling degree.
    rank: u32,
    saturation: u32,
    uncoloured_neighbours: u32,
}

/// What to go back to when a vertex loses its class.
#[derive(Clone, Copy)]
struct Mark {
    trail: usize,
    classes: Colour,
}

#[derive(Clone)]
pub(crate) struct Dsatur {
    graph: Arc<Adjacency>,
    k: Colour,
    leaves: Leaves,
    /// These vertices come first, and have no choice.
    clique: Arc<[Vertex]>,
    by_rank: Arc<[Vertex]>,
    states: Vec<State>,
    /// For each vertex, `words` words with the classes of its neighbours.
    seen: Vec<u64>,
    words: usize,
    queue: Queue,
    /// The vertices whose saturation rose, in order.
    trail: Vec<Vertex>,
    marks: Vec<Mark>,
    classes: Colour,
    /// The colours of the first classes.
    names: Vec<Colour>,
}

impl Dsatur {
    /// The most vertices times colours of a tree that is built unasked. It keeps two bits for each.
    pub(crate) const MOST_PAIRS: u64 = 1_000_000_000;

    /// The tree that begins with a clique from a quick search.
    pub(crate) fn tree(
        graph: &Arc<Adjacency>,
        k: Colour,
        leaves: Leaves,
        meter: &mut Meter<'_>,
    ) -> Result<AnyTree<Colouring>, Stop> {
        Ok(AnyTree::new(Self::from_clique(graph.clone(), k, leaves, &clique::large(graph, meter)?)))
    }

    pub(super) fn from_clique(
        graph: Arc<Adjacency>,
        k: Colour,
        leaves: Leaves,
        clique: &[Vertex],
    ) -> Self {
        let mut by_rank: Vec<Vertex> = graph.vertices().collect();
        by_rank.sort_by_cached_key(|&vertex| Reverse(graph.degree(vertex)));
        let blank = State { class: UNCOLOURED, rank: 0, saturation: 0, uncoloured_neighbours: 0 };
        let mut states = vec![blank; graph.order()];
        for (rank, &vertex) in (0..).zip(&by_rank) {
            let uncoloured_neighbours = graph.degree(vertex) as u32;
            states[vertex as usize] = State { rank, uncoloured_neighbours, ..blank };
        }
        let most_classes = graph.order().min(k as usize);
        let highest_degree = by_rank.first().map_or(0, |&vertex| graph.degree(vertex));
        let words = most_classes.div_ceil(64).max(1);
        Self {
            k,
            leaves,
            clique: clique.into(),
            by_rank: by_rank.into(),
            states,
            seen: vec![0; graph.order() * words],
            words,
            queue: Queue::new(graph.order(), most_classes.min(highest_degree)),
            trail: Vec::new(),
            marks: Vec::new(),
            classes: 0,
            names: Vec::new(),
            graph,
        }
    }

    pub(super) fn suits(graph: &Adjacency, k: Colour) -> bool {
        graph.order() as u64 * u64::from(k) <= Self::MOST_PAIRS
    }

    /// The memory of one copy of the tree, with its path.
    pub(crate) fn bytes_needed(graph: &Adjacency, k: Colour) -> u64 {
        let order = graph.order() as u64;
        order * (100 + order.min(k.into()) / 4) + 4 * graph.size() as u64
    }

    /// The greedy colouring: the first way down, unless that is a dead end.
    pub(super) fn dive(mut self, meter: &mut Meter<'_>) -> Result<Option<Colouring>, Stop> {
        let mut node = self.root();
        while node == Node::Open {
            meter.poll()?;
            let mut children = self.choices().map(|choice| self.enter(choice));
            node = children.find(|&child| child != Node::Pruned).unwrap_or(Node::Pruned);
        }
        Ok((node == Node::Solution).then(|| self.solution()))
    }

    #[inline(always)]
    fn is_partitioned(&self) -> bool {
        self.marks.len() == self.states.len()
    }

    #[inline(always)]
    fn next_vertex(&self) -> Vertex {
        self.clique.get(self.marks.len()).copied().unwrap_or_else(|| {
            let tied = self.queue.front(CONTESTANTS).map(|rank| self.by_rank[rank]);
            tied.min_by_key(|&vertex| Reverse(self.states[vertex as usize].uncoloured_neighbours))
                .expect("an open node has an uncoloured vertex")
        })
    }

    /// Where `seen` says whether a neighbour of `vertex` is in `class`.
    #[inline(always)]
    fn bit(&self, vertex: Vertex, class: Colour) -> (usize, u64) {
        (vertex as usize * self.words + class as usize / 64, 1 << (class % 64))
    }

    /// Puts a vertex in a class, and says whether all its neighbours still have a choice.
    #[inline(always)]
    fn assign(&mut self, vertex: Vertex, class: Colour) -> bool {
        self.marks.push(Mark { trail: self.trail.len(), classes: self.classes });
        self.classes = self.classes.max(class + 1);
        let own = &mut self.states[vertex as usize];
        own.class = class;
        self.queue.remove(own.saturation, own.rank);
        let mut is_alive = true;
        for &neighbour in self.graph.neighbours(vertex) {
            let (word, bit) = self.bit(neighbour, class);
            let state = &mut self.states[neighbour as usize];
            state.uncoloured_neighbours -= 1;
            if (state.class == UNCOLOURED) & (self.seen[word] & bit == 0) {
                self.seen[word] |= bit;
                self.trail.push(neighbour);
                self.queue.remove(state.saturation, state.rank);
                state.saturation += 1;
                self.queue.insert(state.saturation, state.rank);
                is_alive &= state.saturation < self.k;
            }
        }
        is_alive
    }

    #[inline(always)]
    fn unassign(&mut self, vertex: Vertex, class: Colour) {
        let Some(mark) = self.marks.pop() else { return };
        self.classes = mark.classes;
        for &neighbour in &self.trail[mark.trail..] {
            let (word, bit) = self.bit(neighbour, class);
            self.seen[word] &= !bit;
            let state = &mut self.states[neighbour as usize];
            self.queue.remove(state.saturation, state.rank);
            state.saturation -= 1;
            self.queue.insert(state.saturation, state.rank);
        }
        self.trail.truncate(mark.trail);
        for &neighbour in self.graph.neighbours(vertex) {
            self.states[neighbour as usize].uncoloured_neighbours += 1;
        }
        let own = &mut self.states[vertex as usize];
        own.class = UNCOLOURED;
        self.queue.insert(own.saturation, own.rank);
    }

    #[inline(always)]
    fn present_node(&self) -> Node {
        let is_named =
            self.leaves == Leaves::Partitions || self.names.len() == self.classes as usize;
        if self.is_partitioned() && is_named { Node::Solution } else { Node::Open }
    }
}

impl Tree for Dsatur {
    type Choice = Choice;
    type Choices = Choices;
    type Solution = Colouring;

    fn root(&self) -> Node {
        match self.states.len() {
            0 => Node::Solution,
            _ if self.clique.len() > self.k as usize => Node::Pruned,
            _ => Node::Open,
        }
    }

    #[inline(always)]
    fn choices(&mut self) -> Choices {
        let (subject, offered, taken) = if self.is_partitioned() {
            let bits = self.names.iter().filter_map(|&name| 1u64.checked_shl(name));
            (self.names.len() as u32, self.k, bits.sum())
        } else {
            let vertex = self.next_vertex();
            (vertex, self.k.min(self.classes + 1), self.seen[self.bit(vertex, 0).0])
        };
        Choices {
            subject,
            first: Ones(Ones::first(offered as usize).0 & !taken),
            rest: 64..offered,
        }
    }

    #[inline(always)]
    fn enter(&mut self, Choice { subject, colour }: Choice) -> Node {
        if self.is_partitioned() {
            if colour >= 64 && self.names.contains(&colour) {
                return Node::Pruned;
            }
            self.names.push(colour);
            return self.present_node();
        }
        let (word, bit) = self.bit(subject, colour);
        if self.seen[word] & bit != 0 {
            return Node::Pruned;
        }
        if !self.assign(subject, colour) {
            self.unassign(subject, colour);
            return Node::Pruned;
        }
        self.present_node()
    }

    #[inline(always)]
    fn leave(&mut self, Choice { subject, colour }: Choice) {
        if self.names.pop().is_none() {
            self.unassign(subject, colour);
        }
    }

    fn solution(&self) -> Colouring {
        let colour = |class: Colour| self.names.get(class as usize).copied().unwrap_or(class);
        self.states.iter().map(|state| colour(state.class)).collect()
    }

    fn label(&self, Choice { subject, colour }: Choice, name: Namer<'_>) -> String {
        if self.is_partitioned() {
            format!("c{}={}", subject + 1, colour + 1)
        } else {
            format!("{}:c{}", wording::tag(name(subject)), colour + 1)
        }
    }

    fn partial(&self) -> Option<Colouring> {
        Some(self.solution())
    }

    #[inline(always)]
    fn class(&self) -> usize {
        if self.leaves == Leaves::Partitions { self.classes as usize } else { 0 }
    }

    fn describe(&self, Choice { subject, colour }: Choice, name: Namer<'_>) -> String {
        if self.is_partitioned() {
            return format!("colour {} for all of class {}", colour + 1, subject + 1);
        }
        let painting = wording::painting(subject, colour, name);
        if self.marks.len() < self.clique.len() {
            return painting + ", of the clique that comes first";
        }
        let seen = counted(self.states[subject as usize].saturation, "colour");
        format!("{painting}, which sees {seen}, as many as any uncoloured vertex")
    }

    fn objection(&self, Choice { subject, colour }: Choice, name: Namer<'_>) -> String {
        if self.is_partitioned() {
            return format!("another class has colour {}", colour + 1);
        }
        let mut neighbours = self.graph.neighbours(subject).iter().copied();
        if let Some(rival) = neighbours.clone().find(|&it| self.states[it as usize].class == colour)
        {
            return wording::taken(colour, rival, name);
        }
        let needs_it = |&neighbour: &Vertex| {
            let (state, (word, bit)) =
                (self.states[neighbour as usize], self.bit(neighbour, colour));
            state.class == UNCOLOURED
                && state.saturation + 1 == self.k
                && self.seen[word] & bit == 0
        };
        let stranded = neighbours.find(needs_it).map(name).unwrap_or_default();
        format!("its neighbour {stranded} would have no colour left")
    }
}
