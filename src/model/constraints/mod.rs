//! One file for each kind of constraint. Fronts rewrite all others into these.

pub(super) mod all_different;
pub(super) mod arithmetic;
pub(super) mod circuit;
pub(super) mod clause;
pub(super) mod cumulative;
pub(super) mod element;
pub(super) mod equal;
pub(super) mod extremum;
pub(super) mod linear;
pub(super) mod loads;
pub(super) mod member;
pub(super) mod predicate;
pub(super) mod table;
