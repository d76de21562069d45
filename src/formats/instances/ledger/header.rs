//! Finding the header below a ledger's titles and account details.

use super::amount::{has_cents, is_amount, is_date};
use super::cells::Record;
use super::hints::Hints;
use super::vocabulary::is_amount_title;
use crate::formats::io::table::header::{is_frame, is_indexed_frame};

/// The header is sought among this many rows.
pub(super) const LONGEST_PREAMBLE: usize = 100;

pub(super) fn median(values: impl Iterator<Item = usize>) -> usize {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}

pub(super) struct Start {
    pub(super) row: usize,
    pub(super) has_header: bool,
}

/// The header is a row that names the amounts, or else the widest row of words with only narrower
/// rows above it, such as an account's details. Without one, the body begins with the first wide row.
pub(super) fn body_start(rows: &[Record], hints: &Hints) -> Option<Start> {
    let width = |record: &Record| record.filled().count();
    let sample = rows.iter().take(10 * LONGEST_PREAMBLE).filter(|record| record.has_amount());
    let usual = median(sample.map(width));
    let is_wide = |record: &Record| 2 * width(record) > usual;
    // A dated row is data too, though its amount is missing or mistyped.
    let is_row =
        |it: &Record| is_data(it) || (usual > 1 && width(it) >= usual && it.filled().any(is_date));
    let first = rows.iter().position(|it| is_wide(it) && (it.has_amount() || is_row(it)))?;
    let is_named = |it: &Record| it.filled().any(|name| hints.names(name) || is_amount_title(name));
    let merit = |row: usize| {
        let (record, is_named) = (&rows[row], is_named(&rows[row]));
        let above = || rows[..row].iter();
        let is_header = if row < first {
            is_wide(record) || record.cell(0).is_empty() || is_named
        } else if is_named {
            !is_data(record) && width(record) >= usual.max(2) && usual > 1
        } else {
            let is_narrower = |it: &Record| width(it) < width(record).min(usual.max(3));
            !is_row(record)
                && !record.has_amount()
                && width(record) >= usual.max(3)
                && above().all(is_narrower)
        };
        // Just below its like, it is a first row whose amount is mistyped.
        let is_second = above().next_back().is_some_and(|above| {
            above.line + 1 == record.line
                && width(above) == width(record)
                && usual > 1
                && !is_row(above)
        });
        let is_repeated = above().any(|it| it.cells == record.cells);
        (is_header && !is_repeated && (is_named || !is_second))
            .then(|| (is_named && is_wide(record), width(record)))
    };
    let last = if hints.header == Some(false) { 0 } else { LONGEST_PREAMBLE.min(rows.len() - 1) };
    let has_index = last > 0 && is_indexed_frame(rows[0].cells.iter());
    let header = (0..last).filter_map(|row| Some((merit(row)?, row))).max().map(|(_, row)| row);
    let told = (hints.header == Some(true) && first + 1 < rows.len()).then_some(first);
    let header = has_index.then_some(0).or(header).or(told);
    Some(Start { row: header.map_or(first, |row| row + 1), has_header: header.is_some() })
}

/// Whether a first row that reads as an item may as well be headings, such as `Name,2025`.
pub(super) fn may_be_header(body: &[Record]) -> bool {
    let [first, below @ ..] = body else { return false };
    let have_cents = || below.iter().all(|row| row.filled().any(has_cents));
    let is_headed = !is_data(first) && first.has_amount() && !first.filled().any(is_date);
    !below.is_empty()
        && match first.cells.len() {
            1 => is_headed && have_cents(),
            _ => is_headed || is_frame(&first.cells),
        }
}

/// A header may hold years, but no sums of money.
fn is_data(record: &Record) -> bool {
    let is_year = |cell: &str| cell.parse::<u16>().is_ok_and(|year| (1900..2200).contains(&year));
    record.filled().any(|cell| is_amount(cell) && !is_year(cell))
}
