//! Which methods take a seat in the portfolio, and what each does in its turn.

pub(crate) mod completion;
mod known;
pub(crate) mod learner;
pub(crate) mod neighbourhoods;
pub(crate) mod portfolio;
pub(crate) mod repairer;
pub(crate) mod searchers;
pub(crate) mod several;
pub(crate) mod translation;
pub(crate) mod widening;
