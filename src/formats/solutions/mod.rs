//! The files that state a solution: what the command writes, checks and starts from.

pub(crate) mod answer;
pub(crate) mod board;
pub(crate) mod colouring;
pub(crate) mod numbers;
pub(crate) mod placement;
pub(crate) mod route;
