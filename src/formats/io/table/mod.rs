//! Tables: their separator, their rows of cells, and what any header may be.
//!
//! What the cells must hold is each reader's own matter, and it brings that as evidence.

pub(crate) mod header;
mod quotes;
mod rows;
mod separator;
mod tokens;

pub(crate) use rows::{Cells, LONGEST_ROW, Row, Rows, split, too_long};
pub(crate) use separator::{Separator, Tally};
pub(crate) use tokens::Tokens;
