//! Random solutions.

use std::time::Duration;

use super::Answer;
use crate::error::Halt;
use crate::human::roughly;
use crate::search::backtrack::Sink;
use crate::search::tree::AnyTree;
use crate::search::{Meter, Method};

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
        && let Some(size) = tree.rough_size(meter.search).filter(|size| size.to_f64() > MOST_NODES)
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
