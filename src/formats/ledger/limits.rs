//! How large a ledger may be. The limits are checked first where that is quicker than reading.

use super::cells::{MOST_CELLS, Record, Separator, StrayQuote, records};
use super::header::LONGEST_PREAMBLE;
use crate::formats::{ReadError, Text};
use crate::problems::subset::problem::MOST_AMOUNTS;

const LARGEST_FILE: usize = 128 << 20;
const MOST_ROWS: usize = MOST_AMOUNTS + LONGEST_PREAMBLE;
const MOST_CELLS_IN_ALL: usize = 12_000_000;
/// Empty lines, and those within a cell, are no rows.
const MOST_LINES: usize = 4 * MOST_AMOUNTS;
const LONGEST_ROW: usize = 1 << 20;

fn past_limit(text: &Text, limit: &str) -> ReadError {
    text.error(format!("it is past the limit of {limit} for a ledger"))
}

fn count(text: &Text, wanted: u8) -> usize {
    // Sums of one byte are vectorised best.
    let within = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(byte == wanted)).sum::<u8>();
    text.content().as_bytes().chunks(128).map(|chunk| usize::from(within(chunk))).sum()
}

pub(super) fn check_size(text: &Text) -> Result<(), ReadError> {
    let content = text.content();
    if content.len() > LARGEST_FILE {
        return Err(past_limit(text, "128 MiB"));
    }
    let lines = count(text, b'\n');
    // Without quotes, every line with a digit is a row.
    let rows = || content.lines().filter(|line| line.contains(char::is_numeric)).count();
    if lines > MOST_LINES || (lines > MOST_ROWS && !content.contains('"') && rows() > MOST_ROWS) {
        return Err(past_limit(text, "a million rows"));
    }
    Ok(())
}

pub(super) fn rows_within_limits(
    text: &Text,
    separator: Separator,
) -> Result<Vec<Record>, ReadError> {
    if let Separator::Character(delimiter) = separator
        && count(text, delimiter) + count(text, b'\n') > MOST_CELLS_IN_ALL
    {
        return Err(past_limit(text, "12 million cells"));
    }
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
