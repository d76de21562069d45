//! Local search: start anywhere, then price some moves, choose one and apply it, until no
//! conflict is left.

mod annealing;
#[cfg(test)]
pub(crate) mod audit;
mod chooser;
mod engine;
mod grounds;
mod landscape;
mod policy;
mod pool;

pub use chooser::Chooser;
pub(crate) use engine::{Cut, Repair, plainly};
pub use landscape::Landscape;
pub(crate) use policy::{LeastConflicts, Policy, Tabu, TabuRules};
pub(crate) use pool::Pool;
