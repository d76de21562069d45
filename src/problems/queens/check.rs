//! The checker of a stored board. It shares no state with any search.

use super::Violation;
use super::occupancy::check_stream;
use crate::search::{Search, Stop};

/// Checks a board, and names the first violation, unless a limit comes first.
pub(crate) fn check(columns: &[u32], search: &Search) -> Result<Result<(), Violation>, Stop> {
    check_stream(columns.len() as u32, |row| columns[row as usize], search)
}
