//! Clause learning over the bounds of integer variables: lazy clause generation (Ohrimenko, Stuckey and Codish).
//!
//! A constraint becomes clauses, sums and rules that explain themselves. A bound gets a literal only when a clause
//! names it, so the width of a domain costs nothing.

mod analysis;
mod clauses;
pub(crate) mod cores;
mod domains;
pub(crate) mod engine;
pub(crate) mod formula;
pub(crate) mod hull;
mod literals;
pub(crate) mod objective;
mod order;
mod plan;
pub(crate) mod rules;
pub(crate) mod solver;
mod sums;
pub(crate) mod trail;
