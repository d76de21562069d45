//! The verbs that take a problem, one a file.

mod alternatives;
mod compare;
pub(crate) mod count;
pub(crate) mod estimate;
mod explain;
mod forecast;
mod list;
mod sample;
pub(crate) mod solve;
mod tree;
mod verify;

pub(crate) use self::compare::Compare;
pub(crate) use self::count::Count;
pub(crate) use self::estimate::Estimate;
pub(crate) use self::explain::Explain;
pub(crate) use self::list::List;
pub(crate) use self::sample::Sample;
pub(crate) use self::solve::Solve;
pub(crate) use self::tree::Tree;
pub(crate) use self::verify::Verify;
