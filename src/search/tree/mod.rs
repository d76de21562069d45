//! A problem as a tree, and the loops over its nodes that every exhaustive engine shares.

mod any_tree;
mod cursor;
#[cfg(any(target_family = "wasm", test))]
pub(crate) mod descent;
mod explore;
mod node;
mod probe;
mod shuffled;
mod split;
mod walk;
mod walker;

pub(crate) use any_tree::{AnyTree, ErasedTree, Order};
pub(super) use cursor::AnySolution;
#[cfg(feature = "draw")]
pub(crate) use explore::Visit;
pub(crate) use explore::{Labels, Onward};
pub(crate) use node::Pruning;
pub use node::Tree;
pub(crate) use probe::Sizes;
pub(super) use split::Split;
pub(super) use walker::{Pause, Walker};

use super::story::Namer;
pub use super::story::Node;
