//! The reading of a constraint for clause learning.

use super::encoder::{Encoded, Encoder};
use crate::model::constraint::Constraint;

pub(crate) trait Clauses: Constraint {
    /// Adds clauses that values within the root's domains can satisfy exactly when the constraint holds.
    fn encode(&self, encoder: &mut Encoder) -> Encoded;
}
