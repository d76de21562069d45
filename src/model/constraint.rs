//! What all readings of a constraint share.

use super::var::Var;

/// A constraint as the engines take it. Each engine has a trait of its own on top of this one.
pub(crate) trait Constraint: Send + Sync {
    /// Such as "a table".
    fn name(&self) -> &'static str;

    /// Its variables, of which some may be constants, or the same. A position is a place among them.
    fn scope(&self) -> &[Var];
}
