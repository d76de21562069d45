//! Which methods take a seat in the portfolio, and what each does in its turn.

mod assumptions;
mod changes;
pub(crate) mod completion;
pub(super) mod formulas;
mod known;
mod learner;
mod neighbourhoods;
mod portfolio;
mod provers;
mod repairer;
mod searchers;
mod several;
mod start;
pub(crate) mod translation;
mod widening;
