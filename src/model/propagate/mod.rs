//! Domains, the trail, the queue of propagators, branching and the tree.

pub(crate) mod branching;
pub(crate) mod cells;
pub(crate) mod differences;
pub(crate) mod dive;
pub(crate) mod domain;
pub(crate) mod graph;
pub(crate) mod layout;
pub(crate) mod network;
pub(crate) mod precedences;
pub(crate) mod propagator;
pub(crate) mod reasoning;
pub(crate) mod store;
pub(crate) mod trail;
pub(crate) mod tree;
pub(crate) mod view;
mod wiring;
