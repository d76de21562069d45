//! The verbs that take no problem.

mod completions;
mod experiment;
pub(crate) mod manual;
mod merge;

pub(crate) use self::completions::Completions;
pub(crate) use self::experiment::Experiment;
pub(crate) use self::merge::Merge;
