//! A board of queens as the verbs see it: which method, tree or counter takes which variant.

mod constrained;
mod exhaustive;
mod queens;
mod restated;
mod solvable;

pub use queens::Queens;
