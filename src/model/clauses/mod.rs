//! Clauses: the encoder, which the built-in problems share.

pub(crate) mod encoder;
pub(crate) mod reading;
pub(crate) mod sums;
