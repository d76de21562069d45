//! The problems: for each a model, a checker, trees, landscapes and tuned kernels. No I/O.

pub(crate) mod color;
pub(crate) mod cover;
pub(crate) mod graph;
pub(crate) mod grid;
pub(crate) mod hamilton;
pub(crate) mod keypad;
pub(crate) mod pieces;
pub mod queens;
pub(crate) mod subset;
