//! What a search tells whoever is watching: progress bars, traces and animations.

use std::any::Any;

use super::Stats;

/// Receives the events of a search, from any thread. It never changes the result.
pub(crate) trait Observer: Send + Sync {
    fn notice(&self, event: Event<'_>);

    /// Whether to send an [`Event::Step`] for every step or node, which slows the search.
    fn follows_steps(&self) -> bool {
        false
    }
}

/// Something that happened in a search.
#[derive(Clone, Copy)]
pub(crate) enum Event<'a> {
    /// A phase begins, such as "placing" or "checking".
    Phase(&'static str),
    /// The share of the phase that is done, from 0 to 1.
    Progress(f64),
    /// The work so far.
    Work(&'a Stats),
    /// An optimisation has a better incumbent or a tighter bound: both, in a few words.
    Bounds(&'a str),
    /// The state after a start, a repair step or a tree node.
    Step(Step<'a>),
}

/// The state of a search between two steps.
#[derive(Clone, Copy)]
pub(crate) struct Step<'a> {
    pub(crate) stats: &'a Stats,
    pub(crate) level: Level,
    /// Copies out the unfinished solution, where the problem can show one.
    pub(crate) snapshot: &'a dyn Fn() -> Option<Box<dyn Any>>,
}

/// How far a search is from a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    /// What repair has left to remove.
    Conflicts(u64),
    /// The choices that backtracking has made.
    Depth(usize),
}
