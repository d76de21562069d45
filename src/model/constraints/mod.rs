//! A file for each kind or family of constraints, with its readings, and the flat model that they are posted to.

pub(crate) mod all_different;
mod arithmetic;
pub(crate) mod circuit;
mod clause;
mod comparison;
pub(crate) mod cumulative;
pub(crate) mod definition;
pub(crate) mod diffn;
pub(crate) mod disjunctive;
mod element;
mod equal;
mod extremum;
pub(crate) mod flat;
pub(crate) mod inverse;
mod linear;
pub(crate) mod loads;
mod member;
pub(crate) mod regular;
pub(crate) mod table;
