//! Clauses: the encoder, which the built-in problems share.

mod cardinality;
pub(crate) mod encoder;
pub(crate) mod integers;
pub(crate) mod reading;
pub(crate) mod sums;
