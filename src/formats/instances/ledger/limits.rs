//! How large a ledger may be.

use super::cells::{MOST_CELLS, Record, records};
use super::header::LONGEST_PREAMBLE;
use crate::formats::io::table::Separator;
use crate::formats::io::{ReadError, Text};
use crate::problems::subset::problem::MOST_AMOUNTS;

const LARGEST_FILE: usize = 128 << 20;
const MOST_ROWS: usize = MOST_AMOUNTS + LONGEST_PREAMBLE;
const MOST_CELLS_IN_ALL: usize = 12_000_000;

fn past_limit(text: &Text, limit: &str) -> ReadError {
    text.error(format!("it is past the limit of {limit} for a ledger"))
}

pub(super) fn check_size(text: &Text) -> Result<(), ReadError> {
    if text.content().len() > LARGEST_FILE {
        return Err(past_limit(text, "128 MiB"));
    }
    Ok(())
}

pub(super) fn rows_within_limits(
    text: &Text,
    separator: Separator,
) -> Result<Vec<Record>, ReadError> {
    let (mut rows, mut cells) = (Vec::new(), 0);
    for record in records(text.name(), text.content(), separator) {
        let record = record?;
        cells += record.cells.len();
        let limits = [
            (rows.len() > MOST_ROWS, "a million rows"),
            (cells > MOST_CELLS_IN_ALL, "12 million cells"),
            (record.cells.len() == MOST_CELLS, "32,000 columns"),
        ];
        if let Some((_, limit)) = limits.into_iter().find(|&(is_past, _)| is_past) {
            return Err(past_limit(text, limit));
        }
        rows.push(record);
    }
    Ok(rows)
}
