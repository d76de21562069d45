//! The reading of a constraint for clause learning.

use super::encoder::{Encoded, Encoder};
use crate::model::constraint::Constraint;
use crate::search::sat::Lit;

pub(crate) trait Clauses: Constraint {
    /// Adds clauses that values within the root's domains can satisfy exactly when the constraint holds.
    fn encode(&self, encoder: &mut Encoder) -> Encoded;

    /// For one whose clauses a lazy encoder has let wait: a clause that rules out `values`, if they break it.
    fn objection(&self, _encoder: &Encoder, _values: &[i64]) -> Option<Vec<Lit>> {
        None
    }
}
