//! Queens boards, as we write them and as people type them.

mod entries;
mod typed;
mod write;

pub(crate) use entries::{Entries, Entry};
pub(crate) use typed::{Numbering, TypedBoard, read};
pub(crate) use write::write_columns;
