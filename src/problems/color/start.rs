//! From a colouring that may have gaps and clashes to a proper one that keeps most of it.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::greedy::put_back;
use super::local::{Table, TabuCol, repairing};
use super::{Colour, Colouring, UNCOLOURED, span};
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::search::portfolio::{Effort, Turn};
use crate::search::{Meter, Stop};

/// The effort of local search on a start, and how much more for each edge.
const MENDING: u64 = 200 * Effort::MILLISECOND;
const EACH: u64 = 100;

/// A proper colouring near `start`. It has more than `k` colours only if a short search could not do without.
pub(super) fn mend(
    graph: &Arc<Adjacency>,
    start: &[Colour],
    k: Colour,
    meter: &mut Meter<'_>,
) -> Result<Colouring, Stop> {
    let mut kept = vec![UNCOLOURED; graph.order()];
    for (vertex, &colour) in (0..).zip(start).filter(|&(_, &colour)| colour < k) {
        if is_free(graph, &kept, vertex, colour) {
            kept[vertex as usize] = colour;
        }
    }
    let gaps =
        Vec::from_iter(graph.vertices().filter(|&vertex| kept[vertex as usize] == UNCOLOURED));
    let mut greedy = kept.clone();
    put_back(graph, &gaps, &mut greedy, meter)?;
    if span(&greedy) <= k || k < 2 || !Table::suits(graph, k) {
        return Ok(greedy);
    }
    let mut turn = repairing::<TabuCol>(graph.clone(), k, &kept, "start", meter.search);
    let mut mended = match turn(&mut Effort::new(MENDING + EACH * graph.size() as u64), meter) {
        Ok(Turn::Solved(mended)) => mended,
        // The next search meets the same limit.
        _ => return Ok(greedy),
    };
    // The search moves vertices that it need not have.
    for (vertex, &colour) in (0..).zip(start) {
        if colour < k && is_free(graph, &mended, vertex, colour) {
            mended[vertex as usize] = colour;
        }
    }
    Ok(mended)
}

fn is_free(graph: &Adjacency, colouring: &[Colour], vertex: Vertex, colour: Colour) -> bool {
    graph.neighbours(vertex).iter().all(|&other| colouring[other as usize] != colour)
}

/// The same classes in the colours below `k`, named so that many vertices have the colour of `start`.
pub(super) fn align(colouring: &[Colour], start: &[Colour], k: Colour) -> Colouring {
    let mut overlaps = HashMap::new();
    for (&new, &old) in colouring.iter().zip(start).filter(|&(_, &old)| old < k) {
        *overlaps.entry((new, old)).or_insert(0) += 1;
    }
    let mut overlaps = Vec::from_iter(overlaps);
    overlaps.sort_unstable_by_key(|&(pair, size): &(_, u32)| (Reverse(size), pair));
    let (mut names, mut taken) = (HashMap::new(), HashSet::new());
    for ((new, old), _) in overlaps {
        if !names.contains_key(&new) && taken.insert(old) {
            names.insert(new, old);
        }
    }
    let mut spare = (0..).filter(|colour| !taken.contains(colour));
    colouring
        .iter()
        .map(|&new| *names.entry(new).or_insert_with(|| spare.next().unwrap_or(new)))
        .collect()
}

/// The colours that it has, in order.
pub(super) fn palette(colouring: &[Colour]) -> Vec<Colour> {
    let mut palette = Vec::from_iter(colouring.iter().copied().filter(|&it| it != UNCOLOURED));
    palette.sort_unstable();
    palette.dedup();
    palette
}
