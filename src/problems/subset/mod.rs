//! Subset sum: which amounts add up to a target.
//!
//! Every option comes down to a [`Goal`], a window of sums and a range of sizes, and every method
//! answers that one question. Objectives are a series of goals.

mod auto;
mod decimal;
mod dynamic;
mod goal;
mod landscape;
mod meet;
mod objective;
mod plan;
pub(crate) mod problem;
mod reduced;
mod solver;
#[cfg(test)]
mod tests;
mod textbook;
mod tree;
mod wording;

pub(crate) use decimal::Decimal;
pub(crate) use goal::{Amounts, Goal, Subset, Violation, check};
pub(crate) use objective::Request;
