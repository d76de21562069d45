//! The files that the command reads, from Rust. [`Input`] is the way in.

mod input;
pub(crate) mod instances;
pub(crate) mod io;
pub(crate) mod solutions;
pub(crate) mod stored;

pub use input::{Amounts, Input};
pub use instances::flatzinc::FlatZinc;
pub use instances::minizinc::MiniZinc;
pub use io::contents::Parsed;
