//! Pictures of solutions, as SVG.

pub(crate) mod board;
pub(crate) mod chart;
pub(crate) mod density;
pub(crate) mod graph;
pub(crate) mod grid;
mod layout;
pub(crate) mod outline;
mod picture;
pub(crate) mod pieces;
pub(crate) mod queens;
pub(crate) mod svg;
pub(crate) mod table;
pub(crate) mod tree;

pub use picture::{Drawable, svg};
pub(crate) use picture::{Painter, Paints};
