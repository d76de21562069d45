//! What a search tells whoever is watching: progress bars, traces and animations.

use std::any::Any;

use super::Stats;
use super::story::Story;

/// Receives the events of a search, from any thread. It never changes the result.
pub(crate) trait Observer: Send + Sync {
    fn notice(&self, event: Event<'_>);

    /// Whether to send an [`Event::Step`] for every step or node, which slows the search.
    fn follows_steps(&self) -> bool {
        false
    }

    /// Whether the next step should come with its [`Story`], which slows the search far more.
    fn wants_story(&self) -> bool {
        false
    }

    /// What a story calls the vertex, item, amount or variable of this number.
    fn name(&self, number: u32) -> String {
        (number + 1).to_string()
    }
}

/// What a search tells the function of [`Search::on_progress`](crate::Search::on_progress).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// A phase begins. Its name is for people, and may change.
    Phase(&'a str),
    /// The share of the phase that is done, from 0 to 1.
    Done(f64),
    /// The work so far.
    Work(&'a Stats),
    /// The best value and the bound of an optimisation, in a few words.
    Bounds(&'a str),
}

pub(super) struct Listener<F>(pub(super) F);

impl<F: Fn(Progress<'_>) + Send + Sync> Observer for Listener<F> {
    fn notice(&self, event: Event<'_>) {
        match event {
            Event::Phase(name) => self.0(Progress::Phase(name)),
            Event::Progress(share) => self.0(Progress::Done(share)),
            Event::Work(stats) => self.0(Progress::Work(stats)),
            Event::Bounds(words) => self.0(Progress::Bounds(words)),
            Event::Step(_) | Event::Improved(..) => {}
        }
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
    /// The value of a better solution, as the caller reads it, and the work until then.
    Improved(f64, &'a Stats),
    /// The state after a start, a repair step or a tree node.
    Step(Step<'a>),
}

/// The state of a search between two steps.
#[derive(Clone, Copy)]
pub(crate) struct Step<'a> {
    pub(crate) stats: &'a Stats,
    pub(crate) level: Level,
    pub(crate) story: Option<&'a Story>,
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
    /// The depth of a node that it has just pruned.
    Pruned(usize),
}
