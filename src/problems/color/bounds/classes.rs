//! What the size of colour classes proves.
//!
//! A class is an independent set, and some class has at least n/k vertices. If no independent set
//! has more, then every class has exactly that many, and a colouring is an exact cover by them.

use super::matrix::{CliqueSearch, Matrix};
use crate::problems::adjacency::Adjacency;
use crate::problems::color::proof::{Decision, Proof, searched};
use crate::problems::color::{Colour, Colouring, UNCOLOURED};
use crate::problems::cover::{Bounds, Cover, Entry, Meaning, Wording};
use crate::search::backtrack::Backtrack;
use crate::search::portfolio::{Effort, Reply, Turn};
use crate::search::story::Namer;
use crate::search::{Meter, Method, Stop};

/// The most vertices in all candidate classes together.
const MOST_ENTRIES: usize = 1 << 20;

pub(crate) struct Classes {
    matrix: Matrix,
    /// The size of the classes, if they can all be equal.
    share: Option<usize>,
    candidates: Cover,
    phase: Phase,
}

enum Phase {
    SeekingLarger(CliqueSearch),
    Collecting(CliqueSearch),
    Covering(Backtrack<Chosen>),
}

/// The numbers of some candidates, in a type that a watcher does not take for a colouring.
struct Chosen(Vec<u32>);

struct Candidates;

impl Meaning for Candidates {
    type Solution = Chosen;

    fn solution(&self, mut classes: Vec<u32>) -> Chosen {
        classes.sort_unstable();
        Chosen(classes)
    }
}

impl Wording for Candidates {
    fn label(&self, class: u32) -> String {
        (class + 1).to_string()
    }

    fn describe(&self, class: u32, _: Namer<'_>) -> String {
        format!("independent set {} as a colour class", class + 1)
    }

    fn shortage(&self, vertex: u32, name: Namer<'_>) -> String {
        format!("no set would be left for vertex {}", name(vertex))
    }
}

impl Classes {
    /// `k` is at least 1, and at most the number of vertices.
    pub(crate) fn new(graph: &Adjacency, k: Colour, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let matrix = Matrix::of_complement(graph, meter)?;
        let share = graph.order() / k as usize;
        Ok(Self {
            phase: Phase::SeekingLarger(matrix.cliques(share + 1)),
            matrix,
            share: graph.order().is_multiple_of(k as usize).then_some(share),
            candidates: Cover::new(vec![Bounds::ONCE; graph.order()], 0),
        })
    }

    pub(in crate::problems::color) fn turn(
        &mut self,
        effort: &mut Effort,
        meter: &mut Meter<'_>,
    ) -> Result<Reply<Decision>, Stop> {
        while effort.left() > 0 {
            match &mut self.phase {
                Phase::SeekingLarger(search) => match (search.next(effort, meter)?, self.share) {
                    (Turn::Paused, _) => {}
                    (Turn::Solved(_), _) => return Ok(Reply::Resign),
                    (Turn::NoSolution, None) => return Ok(Reply::Answer(Err(Proof::SmallClasses))),
                    (Turn::NoSolution, Some(share)) => {
                        self.phase = Phase::Collecting(self.matrix.cliques(share));
                    }
                },
                Phase::Collecting(search) => match search.next(effort, meter)? {
                    Turn::Paused => {}
                    _ if self.candidates.entries() > MOST_ENTRIES => return Ok(Reply::Resign),
                    Turn::Solved(class) => self.candidates.add(class.into_iter().map(Entry::plain)),
                    Turn::NoSolution => {
                        let tree = self.candidates.tree(Candidates, meter.search)?;
                        self.phase = Phase::Covering(Backtrack::natural(tree));
                    }
                },
                Phase::Covering(walk) => {
                    let cost = 300 + self.candidates.entries() as u64 / 50;
                    let turn = walk.spend(effort, cost, meter)?;
                    let turn = turn.map(|Chosen(classes)| self.colouring(&classes));
                    return Ok(searched(turn, Method::Backtrack));
                }
            }
        }
        Ok(Reply::Pause)
    }

    fn colouring(&self, classes: &[u32]) -> Colouring {
        let mut colouring = vec![UNCOLOURED; self.candidates.items()];
        for (colour, &class) in (0..).zip(classes) {
            for entry in self.candidates.option(class) {
                colouring[entry.item as usize] = colour;
            }
        }
        colouring
    }
}
