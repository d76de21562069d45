//! Random solutions.

use std::fmt::Display;

use super::Answer;
use crate::error::Error;
use crate::human::roughly;
use crate::magnitude::Magnitude;
use crate::message::{Message, Setting};
use crate::rng::Rng;
use crate::search::backtrack::Sink;
use crate::search::estimate::Probes;
use crate::search::ranks::Batch;
use crate::search::sampling::RankedTree;
use crate::search::tree::{AnyTree, ErasedTree};
use crate::search::{Budget, Event, Halt, Meter, Method, Search};

/// A tree with more nodes would take many minutes to count.
const MOST_NODES: f64 = 1e10;
/// The most samples in a batch, and the most words that they may take together.
const BATCH: usize = 1 << 14;
const BATCH_WORDS: usize = 1 << 24;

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
    batched(Method::Backtrack, count, 1, meter, sink, &mut |rngs, meter| {
        Ok(ranked.draw(rngs, meter)?)
    })
}

/// Draws a batch of exactly uniform samples.
type Drawer<'a, S> = dyn FnMut(&mut [Rng], &mut Meter<'_>) -> Result<Batch<S>, Halt> + 'a;

/// Gives `sink` `count` samples of about `words` words each, as the answer of `method`.
///
/// They are drawn a batch at a time, so that `draw` need hold only one of its tables at once.
pub(crate) fn batched<S>(
    method: Method,
    count: u64,
    words: usize,
    meter: &mut Meter<'_>,
    sink: &mut Sink<'_, S>,
    draw: &mut Drawer<'_, S>,
) -> Result<Answer<Uniformity>, Halt> {
    let (seed, size) = (meter.search.seed, (BATCH_WORDS / words.max(1)).clamp(1, BATCH));
    for first in (0..count.max(1)).step_by(size) {
        meter.search.proceed()?;
        let stream = |sample| Rng::stream(seed, "sample", sample);
        let mut rngs: Vec<Rng> = (first..count).take(size).map(stream).collect();
        let Some(batch) = draw(&mut rngs, meter)? else { return Ok(Answer::of(method, Ok(None))) };
        if batch.into_iter().try_for_each(&mut *sink).is_break() {
            break;
        }
    }
    Ok(Answer::of(method, Ok(Some(Uniformity::Exact))))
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
