//! The verbs that take no problem.

mod completions;
mod experiment;
mod fzn;
pub(crate) mod manual;
mod merge;
pub(super) mod minizinc;

pub(crate) use self::completions::Completions;
pub(crate) use self::experiment::Experiment;
pub(crate) use self::fzn::Fzn;
pub(crate) use self::merge::Merge;
pub(crate) use self::minizinc::MiniZinc;
