//! How a turn ends.

use super::effort::Effort;
use crate::search::{Meter, Stop};

/// A method as its turns. Each works until it knows or its effort is spent, and ends as `R` says.
pub(crate) type Turns<R> = Box<dyn FnMut(&mut Effort, &mut Meter<'_>) -> Result<R, Stop> + Send>;

/// How an engine's turn at a yes-or-no question ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Turn<S> {
    Solved(S),
    NoSolution,
    /// The work of this turn is done, and the next turn goes on from here.
    Paused,
}

impl<S> Turn<S> {
    pub(crate) fn map<T>(self, convert: impl FnOnce(S) -> T) -> Turn<T> {
        match self {
            Self::Solved(solution) => Turn::Solved(convert(solution)),
            Self::NoSolution => Turn::NoSolution,
            Self::Paused => Turn::Paused,
        }
    }

    /// The reply of a contender that is just this engine.
    pub(crate) fn reply<A>(self, answer: impl FnOnce(Option<S>) -> A) -> Reply<A> {
        match self {
            Self::Solved(solution) => Reply::Answer(answer(Some(solution))),
            Self::NoSolution => Reply::Answer(answer(None)),
            Self::Paused => Reply::Pause,
        }
    }
}

/// How a contender's turn ended.
pub(crate) enum Reply<A> {
    Answer(A),
    Pause,
    /// It can tell nothing about this question.
    Resign,
}

impl<S> From<Turn<S>> for Reply<Option<S>> {
    fn from(turn: Turn<S>) -> Self {
        turn.reply(|solution| solution)
    }
}
