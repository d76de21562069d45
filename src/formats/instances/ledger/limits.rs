//! How large a ledger may be.

use super::cells::{MOST_CELLS, Record, Separator, StrayQuote, records};
use super::header::LONGEST_PREAMBLE;
use crate::formats::io::{ReadError, Text};
use crate::problems::subset::problem::MOST_AMOUNTS;

const LARGEST_FILE: usize = 128 << 20;
const MOST_ROWS: usize = MOST_AMOUNTS + LONGEST_PREAMBLE;
const MOST_CELLS_IN_ALL: usize = 12_000_000;
const LONGEST_ROW: usize = 1 << 20;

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
    if text.content().lines().any(|line| line.len() > LONGEST_ROW) {
        return Err(past_limit(text, "1 MiB a row"));
    }
    let (mut rows, mut cells) = (Vec::new(), 0);
    for record in records(text.content(), separator) {
        let record = record.map_err(|StrayQuote(line)| {
            text.error("a quote opens a cell and never closes it").at(line)
        })?;
        cells += record.cells.len();
        let limits = [
            (rows.len() > MOST_ROWS, "a million rows"),
            (cells > MOST_CELLS_IN_ALL, "12 million cells"),
            (record.cells.len() == MOST_CELLS, "32,000 columns"),
            (record.cells.as_slice().len() > LONGEST_ROW, "1 MiB a row"),
        ];
        if let Some((_, limit)) = limits.into_iter().find(|&(is_past, _)| is_past) {
            return Err(past_limit(text, limit));
        }
        rows.push(record);
    }
    Ok(rows)
}
