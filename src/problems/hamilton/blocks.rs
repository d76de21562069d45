//! Cut vertices, by Hopcroft and Tarjan's depth-first search, without recursion.

use crate::problems::adjacency::Vertex;

/// What a search from one vertex found.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Survey {
    pub(super) reached: usize,
    /// A vertex without which the reached ones fall apart.
    pub(super) cut: Option<Vertex>,
    /// The blocks that hang on a single cut vertex. It is exact if the search began at a cut vertex.
    pub(super) dead_ends: usize,
}

#[derive(Clone, Copy)]
struct Frame {
    vertex: Vertex,
    /// Where its neighbours go on.
    cursor: usize,
    /// The earliest arrival that its subtree has an edge to.
    low: u64,
}

/// Scratch space that is kept between searches.
#[derive(Clone)]
pub(super) struct Blocks {
    /// The clock never goes back, so earlier searches need no clearing.
    arrivals: Vec<u64>,
    clock: u64,
    began: u64,
    stack: Vec<Frame>,
}

impl Blocks {
    pub(super) fn new(order: usize) -> Self {
        Self { arrivals: vec![0; order], clock: 0, began: 0, stack: Vec::new() }
    }

    /// Whether the last search came to `vertex`.
    pub(super) fn has_reached(&self, vertex: Vertex) -> bool {
        self.arrivals[vertex as usize] > self.began
    }

    /// `next` gives a vertex's neighbour at or after a cursor, which begins at 0, and moves the cursor on.
    pub(super) fn survey(
        &mut self,
        root: Vertex,
        mut next: impl FnMut(Vertex, &mut usize) -> Option<Vertex>,
    ) -> Survey {
        self.began = self.clock;
        let (mut survey, mut last_block, mut root_has_child) = (Survey::default(), 0, false);
        let mut frame = self.arrive(root);
        loop {
            match next(frame.vertex, &mut frame.cursor) {
                Some(seen) if self.has_reached(seen) => {
                    frame.low = frame.low.min(self.arrivals[seen as usize]);
                }
                Some(new) => {
                    self.stack.push(frame);
                    frame = self.arrive(new);
                }
                None => {
                    let Some(parent) = self.stack.pop() else { break };
                    if frame.low >= self.arrivals[parent.vertex as usize] {
                        let arrival = self.arrivals[frame.vertex as usize];
                        survey.dead_ends += usize::from(last_block < arrival);
                        last_block = last_block.max(arrival);
                        if parent.vertex != root || std::mem::replace(&mut root_has_child, true) {
                            survey.cut.get_or_insert(parent.vertex);
                        }
                    }
                    frame = Frame { low: parent.low.min(frame.low), ..parent };
                }
            }
        }
        Survey { reached: (self.clock - self.began) as usize, ..survey }
    }

    fn arrive(&mut self, vertex: Vertex) -> Frame {
        self.clock += 1;
        self.arrivals[vertex as usize] = self.clock;
        Frame { vertex, cursor: 0, low: self.clock }
    }
}
