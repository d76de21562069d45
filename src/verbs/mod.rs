//! What a problem is, and the verbs over any problem.
//!
//! A problem implements [`Solvable`] with its own type of solution. The verbs see it as an
//! [`AnyProblem`], so that they are compiled once, and they check every solution that they give.

pub(crate) mod alternatives;
mod answer;
mod any_problem;
pub(crate) mod checked;
pub(crate) mod compare;
mod forecast;
mod improvement;
pub(crate) mod memory;
mod own;
pub(crate) mod samples;
mod solutions;
mod solvable;
mod space;
mod steering;
pub(crate) mod tuning;
mod verb_kind;

pub(crate) use answer::Detail;
pub use answer::{Answer, Bounds, Reason};
pub(crate) use any_problem::{AnyProblem, AnySolution, Fingerprint, Rivals};
pub(crate) use forecast::Forecast;
pub use improvement::Improvement;
pub use own::repair;
pub use samples::{Samples, Uniformity};
pub use solutions::{Solutions, solutions};
pub use solvable::Problem;
pub(crate) use solvable::{Counting, Reference, Solvable, Verdict, tree_method};
pub(crate) use space::Space;
pub(crate) use verb_kind::VerbKind;
