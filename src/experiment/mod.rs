//! Seeded experiments: a grid of commands times seeds, with statistics and a report.
//!
//! A [`Spec`] unfolds into the [`Cell`]s of a [`Design`]. A [`Folder`] keeps the design and a
//! journal of [`Row`]s, the [`runner`] fills the journal, and the [`report`] is made from those two
//! alone. Nothing here knows a verb or a problem: a run is whatever function the caller gives.

mod design;
mod folder;
mod journal;
mod manifest;
pub(crate) mod report;
pub(crate) mod runner;
mod spec;
pub(crate) mod stats;
mod template;

pub(crate) use design::{Caps, Cell, Design, Slot};
pub(crate) use folder::{Folder, FolderError};
pub(crate) use journal::Row;
pub(crate) use manifest::{Machine, Manifest};
pub(crate) use spec::Spec;
