//! Random solutions.

use std::fmt::Display;

use super::Answer;
use crate::error::Error;
use crate::human::roughly;
use crate::magnitude::Magnitude;
use crate::message::{Message, Setting};
use crate::search::backtrack::Sink;
use crate::search::estimate::Probes;
use crate::search::sampling::RankedTree;
use crate::search::tree::{AnyTree, ErasedTree};
use crate::search::{Budget, Event, Halt, Meter, Method, Search, ranks};

/// A tree with more nodes would take many minutes to count.
const MOST_NODES: f64 = 1e10;

/// How evenly samples are spread over all solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Uniformity {
    /// Every solution is as likely as any other.
    Exact,
    /// They come from a Markov chain that tends to that.
    Approximate,
}

/// What [`sample`](crate::sample) drew.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Samples<S> {
    /// They are independent of one another, so one may come twice.
    pub solutions: Vec<S>,
    /// Whether they are exactly uniform.
    pub uniform: Uniformity,
}

/// Samples a tree by rank, unless it is plainly too large to count.
pub(crate) fn by_rank<S>(
    tree: &AnyTree<S>,
    count: u64,
    meter: &mut Meter<'_>,
    sink: &mut Sink<'_, S>,
) -> Result<Answer<Uniformity>, Halt> {
    if let Some(size) = excessive_size(tree, meter.search) {
        return Err(too_large(format_args!("their tree has about {} nodes", roughly(size))).into());
    }
    meter.search.tell(Event::Phase("counting"));
    let ranked = RankedTree::new(tree, None, meter)?;
    meter.search.tell(Event::Phase("sampling"));
    let sink = &mut |solution| sink(tree.restore(solution));
    let found =
        ranks::batched(count, 1, meter, sink, &mut |rngs, meter| Ok(ranked.draw(rngs, meter)?))?;
    Ok(Answer::of(Method::Backtrack, Ok(found.then_some(Uniformity::Exact))))
}

/// The refusal to sample what cannot be counted.
pub(crate) fn too_large(cause: impl Display) -> Error {
    let words = format!(
        "a uniform sample takes a count of all solutions, and {cause}; \
         `solve` with several seeds gives varied solutions, though not uniform ones"
    );
    Message::new(words).see(Setting::SEED).into()
}

/// The estimated nodes of a tree that has too many. No clock cuts the probes short, or the slowest
/// trees would pass for small ones.
pub(crate) fn excessive_size(tree: &ErasedTree, search: &Search) -> Option<Magnitude> {
    let mut search = search.clone().observed(None);
    search.budget = Budget::UNLIMITED;
    // One path settles a vast tree: by Markov's inequality it is hardly ever a million times too high.
    let stages = [(Probes::new(1), 1e6), (Probes::new(8).width(32), 1.0)];
    stages.into_iter().find_map(|(probes, margin)| {
        let size = tree.estimate(&search, probes).solution()?.checked.mean;
        (size.to_f64() > margin * MOST_NODES).then_some(size)
    })
}
