//! Queens boards, as we write them and as people type them.

mod digits;
mod entries;
pub(crate) mod npy;
mod typed;
mod write;

pub(crate) use entries::{Entries, Entry};
pub(crate) use typed::{Numbering, TypedBoard, read};
pub(crate) use write::write_columns;
