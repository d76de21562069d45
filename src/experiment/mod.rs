//! Seeded experiments: a function of yours over a grid, many runs a cell, with statistics and a report.
//!
//! ```
//! use queenside::experiment::Experiment;
//! use queenside::{Queens, Search};
//!
//! # let folder = tempfile::tempdir()?;
//! let experiment = Experiment::new("Queens", 20).grid("n", [100, 1000]);
//! let results = experiment.run(&folder, &Search::new().seed(1), |trial, search| {
//!     Ok(queenside::solve(&Queens::new(trial.get("n")?), search)?.into())
//! })?;
//! assert_eq!(results.summary().column::<u32>("solved")?, [Some(20), Some(20)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// An `Experiment` or the command's `Spec` unfolds into the cells of a `Design`. A `Folder` keeps
// the design and a journal of `Row`s, the `runner` fills the journal, and the `report` is made from
// those two alone. Nothing here knows a verb or a problem.

mod analysis;
mod cell;
mod course;
mod design;
pub(crate) mod files;
mod folder;
mod function;
mod grid;
mod journal;
mod known;
mod manifest;
pub(crate) mod names;
mod reads;
mod record;
pub(crate) mod report;
mod results;
pub(crate) mod runner;
mod sights;
mod spec;
pub(crate) mod stats;
mod template;
#[cfg(test)]
mod tests;

pub(crate) use cell::{Caps, Cell, Slot};
pub(crate) use course::{Course, Find};
pub(crate) use design::Design;
pub(crate) use folder::Folder;
pub(crate) use journal::{Row, Touched, outputs, tidy};
pub(crate) use manifest::{Machine, Manifest};
pub(crate) use spec::Spec;

pub use function::{Experiment, Trial};
pub use record::Record;
pub use results::{Results, Table};
