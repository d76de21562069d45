//! Graph colouring: a colour for each vertex, different at the two ends of every edge.

mod bounds;
mod count;
mod dsatur;
mod encoding;
mod greedy;
mod local;
pub(crate) mod problem;
mod proof;
mod reduce;
mod restated;
mod solve;
mod start;
mod subgraph;
#[cfg(test)]
mod tests;
mod textbook;
mod wording;

use super::adjacency::{Adjacency, Vertex};
use crate::rng::Rng;
use crate::search::{Search, Stop};

/// A colour's number, from 0, or a number of colours.
pub(crate) type Colour = u32;
/// The colour of each vertex.
pub(crate) type Colouring = Vec<Colour>;

/// The colour of a vertex that has none yet.
pub(crate) const UNCOLOURED: Colour = Colour::MAX;

/// The checker looks at the clock after this many vertices.
const CHECKS_PER_LOOK: Vertex = 1024;

/// Why a colouring is not a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Violation {
    Uncoloured(Vertex),
    /// Its colour is not among the first k.
    OutOfRange(Vertex),
    Clash(Vertex, Vertex),
}

/// The first violation in a colouring of every vertex with the colours below `k`.
pub(crate) fn first_violation(
    graph: &Adjacency,
    k: Colour,
    colouring: &[Colour],
    search: &Search,
) -> Result<Option<Violation>, Stop> {
    for vertex in graph.vertices() {
        if (vertex + 1).is_multiple_of(CHECKS_PER_LOOK) {
            search.proceed()?;
        }
        let colour = colouring.get(vertex as usize).copied().unwrap_or(UNCOLOURED);
        let mut earlier = graph.neighbours(vertex).iter().take_while(|&&other| other < vertex);
        if colour == UNCOLOURED {
            return Ok(Some(Violation::Uncoloured(vertex)));
        } else if colour >= k {
            return Ok(Some(Violation::OutOfRange(vertex)));
        } else if let Some(&other) = earlier.find(|&&other| colouring[other as usize] == colour) {
            return Ok(Some(Violation::Clash(other, vertex)));
        }
    }
    Ok(None)
}

/// Renumbers the colours in the order of their first use, and says how many there are.
fn renumber(colouring: &mut [Colour]) -> Colour {
    let mut numbers = vec![UNCOLOURED; span(colouring) as usize];
    let mut used = 0;
    for colour in colouring {
        let number = &mut numbers[*colour as usize];
        if *number == UNCOLOURED {
            (*number, used) = (used, used + 1);
        }
        *colour = *number;
    }
    used
}

/// One more than the highest colour of a whole colouring.
fn span(colouring: &[Colour]) -> Colour {
    colouring.iter().max().map_or(0, |highest| highest + 1)
}

/// Any of the `k` colours that is not `taken`, each as likely as another. There must be one.
fn free_colour(k: Colour, taken: &[Colour], rng: &mut Rng) -> Colour {
    loop {
        let colour = rng.below(k as usize) as Colour;
        if !taken.contains(&colour) {
            return colour;
        }
    }
}
