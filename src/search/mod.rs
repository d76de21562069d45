//! The engines, and what they share: settings, budgets, outcomes and threads.
//!
//! No engine knows a problem. A problem describes itself as a [`Tree`](tree::Tree) to walk, a
//! [`Landscape`](repair::Landscape) to repair or a [`Counter`](count::Counter) of numbered units.

pub(crate) mod aims;
pub(crate) mod backtrack;
pub(crate) mod bits;
mod budget;
pub(crate) mod count;
pub(crate) mod cpu;
pub(crate) mod estimate;
pub(crate) mod lemmas;
mod meter;
mod method;
mod observer;
pub(crate) mod optimiser;
pub(crate) mod ordered;
mod outcome;
pub(crate) mod parallel;
pub(crate) mod portfolio;
pub(crate) mod ranks;
pub(crate) mod repair;
mod restarts;
pub(crate) mod sampling;
pub(crate) mod sat;
mod settings;
#[cfg(feature = "experiment")]
mod status;
pub(crate) mod story;
pub(crate) mod tree;

pub(crate) use budget::Budget;
pub use meter::Meter;
pub use method::Method;
pub use observer::Progress;
pub(crate) use observer::{Event, Level, Observer, Step};
pub(crate) use outcome::{Halt, Report};
pub use outcome::{Outcome, Stats, Stop};
pub use restarts::Restarts;

pub use settings::Search;
pub(crate) use settings::Units;
#[cfg(feature = "experiment")]
pub(crate) use status::Status;
