//! What every reader and writer stands on: bytes to text, limits, errors, tables, literals and
//! whole writes. It knows no problem.

pub(crate) mod codec;
pub(super) mod contents;
pub(super) mod error;
pub(crate) mod fields;
pub(crate) mod literal;
pub(crate) mod lock;
pub(crate) mod output;
pub(crate) mod printed;
pub(crate) mod process;
pub(crate) mod quantity;
pub(crate) mod sheet;
#[cfg(target_family = "wasm")]
pub(crate) mod shelf;
pub(crate) mod source;
pub(crate) mod table;
pub(crate) mod text;

pub(crate) use contents::Contents;
pub(crate) use error::ReadError;
pub(crate) use source::Source;
pub(crate) use text::{Line, Text};
