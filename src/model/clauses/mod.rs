//! Plain clauses, for the built-in problems' own SAT methods.

mod cardinality;
pub(crate) mod encoder;
