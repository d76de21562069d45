//! Local searches for k colours: over whole colourings with clashes, and over partial ones without.

mod partial;
mod population;
mod table;
mod tabucol;
mod weighted;

use std::cmp::Reverse;
use std::sync::Arc;

pub(super) use self::partial::PartialCol;
pub(super) use self::table::Table;
pub(super) use self::tabucol::TabuCol;
pub(super) use self::weighted::Weighted;
use super::{Colour, Colouring, UNCOLOURED, span};
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::rng::{self, Rng};
use crate::search::portfolio::{Turn, Turns};
use crate::search::repair::{Landscape, Policy, Repair};
use crate::search::{Restarts, Search};

/// A local search is charged after this many steps.
const STEPS_PER_BILL: u64 = 128;

/// A vertex takes a colour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    vertex: Vertex,
    colour: Colour,
}

/// A landscape of colourings.
pub(super) trait Recolouring:
    Landscape<Solution = Colouring> + Sized + Send + 'static
{
    type Policy: Policy<Self> + Default + Send;

    /// The first start keeps the colours of `hint`, in which no neighbours share one.
    fn new(graph: Arc<Adjacency>, k: Colour, hint: Colouring) -> Self;

    /// The schedule where the user names none.
    fn restarts(graph: &Adjacency) -> Restarts {
        Restarts::Luby(1000 * graph.order() as u64)
    }

    /// The effort since the last call.
    fn bill(&mut self) -> u64;
}

/// The turns of a search for `k` colours from `hint`. `purpose` names its stream of random numbers.
pub(super) fn repairing<L: Recolouring>(
    graph: Arc<Adjacency>,
    k: Colour,
    hint: &[Colour],
    purpose: &str,
    search: &Search,
) -> Turns<Turn<Colouring>> {
    let restarts = L::restarts(&graph);
    let seed = rng::derive(search.seed, purpose, k.into());
    let mut repair =
        Repair::new(L::new(graph, k, hint.to_vec()), L::Policy::default(), seed, restarts);
    Box::new(move |effort, meter| {
        let mut turn = Turn::Paused;
        while turn == Turn::Paused && effort.left() > 0 {
            turn = repair.turn(STEPS_PER_BILL, meter)?;
            effort.spend(repair.landscape.bill());
        }
        Ok(turn)
    })
}

/// The `k` largest classes of a whole colouring, with the other vertices uncoloured.
pub(super) fn largest_classes(colouring: &[Colour], k: Colour) -> Colouring {
    let mut sizes = vec![0; span(colouring) as usize];
    colouring.iter().for_each(|&colour| sizes[colour as usize] += 1);
    let mut classes: Vec<usize> = (0..sizes.len()).collect();
    classes.sort_by_cached_key(|&class| Reverse(sizes[class]));
    let mut colours = vec![UNCOLOURED; sizes.len()];
    (0..k).zip(classes).for_each(|(colour, class)| colours[class] = colour);
    colouring.iter().map(|&class| colours[class as usize]).collect()
}

/// The uncoloured vertices of `colouring`, in a random order.
fn gaps(colouring: &[Colour], rng: &mut Rng) -> Vec<Vertex> {
    let numbered = (0..).zip(colouring);
    let mut gaps: Vec<Vertex> =
        numbered.filter(|(_, c)| **c == UNCOLOURED).map(|(v, _)| v).collect();
    rng.shuffle(&mut gaps);
    gaps
}

/// The ban on undoing a move, while `unsettled` vertices could move (Galinier and Hao).
#[inline(always)]
fn tenure(unsettled: usize, rng: &mut Rng) -> u64 {
    (unsettled * 3 / 5 + rng.below(10)) as u64
}
