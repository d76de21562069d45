//! Random solutions.

use std::time::Duration;

use super::Answer;
use crate::error::Halt;
use crate::human::roughly;
use crate::search::backtrack::Sink;
use crate::search::estimate::Probes;
use crate::search::tree::AnyTree;
use crate::search::{Budget, Magnitude, Meter, Method, Search};

/// A tree with more nodes would take many minutes to count.
pub(crate) const MOST_NODES: f64 = 1e10;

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
    if !tree.trial(Duration::from_millis(2), meter.search).finished
        && let Some(size) = excessive_size(tree, meter.search)
    {
        return Err(Halt::refused(format!(
            "a uniform sample takes a count of all solutions, and their tree has about {} nodes; \
             `solve --seed N` gives varied solutions, though not uniform ones",
            roughly(size)
        )));
    }
    let found = tree.sample(count, meter, sink);
    Ok(Answer::of(Method::Backtrack, found.map(|found| found.then_some(Uniformity::Exact))))
}

/// The estimated nodes of a tree that has too many. No clock cuts the probes short, or the slowest
/// trees would pass for small ones.
fn excessive_size<S>(tree: &AnyTree<S>, search: &Search) -> Option<Magnitude> {
    let mut search = search.clone().observed(None);
    search.budget = Budget::UNLIMITED;
    // One path settles a vast tree: by Markov's inequality it is hardly ever a million times too high.
    let stages = [(Probes::new(1), 1e6), (Probes::new(8).width(32), 1.0)];
    stages.into_iter().find_map(|(probes, margin)| {
        let size = tree.estimate(&search, probes).solution()?.checked.mean;
        (size.to_f64() > margin * MOST_NODES).then_some(size)
    })
}
