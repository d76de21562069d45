//! Clauses: the encoder, which the built-in problems share.

mod cardinality;
pub(crate) mod encoder;
mod integers;
pub(crate) mod ladder;
pub(crate) mod reading;
pub(crate) mod sums;
