//! Local search: the evaluator, its moves and the landscape.

pub(crate) mod advice;
pub(crate) mod arms;
mod best;
mod breakout;
mod cap;
mod chains;
pub(crate) mod crowds;
mod dependencies;
pub(crate) mod evaluator;
mod gauge;
mod greedy;
mod jumps;
mod keepers;
pub(crate) mod landscape;
mod ledger;
mod links;
mod probe;
mod proposer;
mod rows;
mod schedule;
mod timeline;
mod times;
mod tolls;
pub(crate) mod violation;
mod walk;
