//! Counting: numbered units, a tally for each, and a last step that turns their sum into the answer.
//!
//! Threads, progress, shards and checkpoints see only this, whatever does the counting.

mod counter;
mod number;
mod run;
mod subtrees;
mod tally;
mod worklist;

pub(crate) use counter::{Counter, OneUnit, Worker};
pub use number::Count;
#[cfg(any(feature = "cli", test))]
pub(crate) use run::run;
#[cfg(test)]
pub(crate) use run::run_all;
pub(crate) use run::whole;
pub(crate) use subtrees::TreeCounter;
pub(crate) use tally::{Formula, Sums, Tally, Term};
pub(crate) use worklist::{Shard, Worklist};
#[cfg(feature = "cli")]
pub(crate) use {run::Counted, subtrees::SUBTREES};
