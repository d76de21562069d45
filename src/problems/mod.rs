//! The problems: for each a model, a checker, trees, landscapes and tuned kernels. No I/O.

#[cfg(feature = "cli")]
pub(crate) mod color;
#[cfg(feature = "cli")]
pub(crate) mod cover;
#[cfg(feature = "cli")]
pub(crate) mod graph;
#[cfg(feature = "cli")]
pub(crate) mod grid;
#[cfg(feature = "cli")]
pub(crate) mod hamilton;
#[cfg(feature = "cli")]
pub(crate) mod keypad;
#[cfg(feature = "cli")]
pub(crate) mod pieces;
pub mod queens;
#[cfg(feature = "cli")]
pub(crate) mod subset;
