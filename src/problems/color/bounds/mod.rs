//! Proofs that a graph needs some number of colours.

pub(super) mod classes;
pub(super) mod clique;
pub(super) mod matrix;
pub(super) mod mycielski;
