//! The linear relaxation. Floats only suggest how to add up its rows, and integers then do so.

mod branching;
mod certificate;
mod cuts;
mod factors;
mod gradient;
mod program;
pub(crate) mod relaxation;
mod rows;
mod simplex;
mod subtours;
