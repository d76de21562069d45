//! Pictures of solutions and of searches, as SVG.

pub(crate) mod board;
pub(crate) mod chart;
pub(crate) mod density;
pub(crate) mod graph;
pub(crate) mod grid;
mod layout;
pub(crate) mod outline;
mod picture;
pub(crate) mod pieces;
#[cfg(any(target_family = "wasm", test))]
pub(crate) mod probing;
mod queens;
pub(crate) mod scene;
mod search_tree;
pub(crate) mod svg;
pub(crate) mod table;
pub(crate) mod trace;
mod tree;

pub use picture::{Drawable, Traceable, svg};
pub(crate) use picture::{Painter, Paints};
pub use search_tree::{Extent, SearchTree, tree};
pub use trace::{Step, Trace, trace};

pub use crate::search::story::Prospects;
