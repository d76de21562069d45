//! Why a model has no solution: constraints that cannot hold together, of which none can be left out.

pub(crate) mod explanation;
pub(crate) mod shrink;
mod trial;
