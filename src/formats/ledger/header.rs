//! Finding the header below a ledger's titles and account details.

use super::amount::{is_amount, is_date, is_mistyped};
use super::cells::Record;
use super::hints::Hints;
use super::vocabulary::{Role, Summing, is_currency};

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

/// The header is the widest row that names an amount with a number below it. Failing that, the body
/// begins with the first wide row that has a number.
pub(super) fn body_start(rows: &[Record], hints: &Hints) -> Option<Start> {
    let sample = rows.iter().take(10 * LONGEST_PREAMBLE).filter(|record| record.has_amount());
    let usual = median(sample.map(|record| record.filled().count()));
    let is_wide = |record: &Record| 2 * record.filled().count() > usual;
    let is_header = |&(row, record): &(usize, &Record)| {
        let heads_amounts = |(column, name): (usize, &str)| {
            let mut below =
                rows[row + 1..].iter().take(LONGEST_PREAMBLE).map(|record| record.cell(column));
            let role = Role::of(name);
            let is_named = hints.names(name)
                || role == Role::Amount
                || (role >= Role::Part && !record.has_amount());
            let is_placed = column > 0 || is_wide(record);
            let is_figure = |cell: &str| is_amount(cell) || is_mistyped(cell);
            is_named
                && is_placed
                && below
                    .find(|cell| cell.contains(char::is_alphanumeric) && !is_currency(cell))
                    .is_some_and(is_figure)
        };
        !is_data(record) && record.cells.iter().enumerate().take(1000).any(heads_amounts)
    };
    let first = rows.iter().position(|record| is_wide(record) && record.has_amount());
    let named = rows.iter().enumerate().take(LONGEST_PREAMBLE).filter(is_header);
    let widest = named.min_by_key(|(_, record)| std::cmp::Reverse(record.filled().count()));
    if let Some((row, header)) = widest {
        // A row of full width above it is data, and this is then only a heading within the body.
        let is_below_data = first.is_some_and(|first| first < row)
            && (header.filled().count() < usual
                || Summing::of(header.cell(0)) == Some(Summing::Surely));
        let is_title = first.is_some_and(|first| {
            first > row + 1 && rows[first - 1].filled().count() > header.filled().count()
        });
        if !is_below_data && !is_title {
            return Some(Start { row: row + 1, has_header: true });
        }
    }
    let first = first?;
    // In any language, a row of words that is wider than the account details above it is a header.
    let is_titles = |&row: &usize| {
        let (titles, below) = (&rows[row], &rows[row + 1]);
        titles.filled().count() >= usual.max(3)
            && !titles.cells.as_slice().contains(char::is_numeric)
            && below.has_amount()
            && rows[..row].iter().all(|above| above.filled().count() < titles.filled().count())
    };
    if let Some(row) = (first..LONGEST_PREAMBLE.min(rows.len() - 1)).find(is_titles) {
        return Some(Start { row: row + 1, has_header: true });
    }
    // Rows that are dated like it are data too, though their amounts are missing or mistyped.
    let is_alike = |record: &&Record| {
        let mut pairs = record.cells.iter().zip(&rows[first].cells);
        is_wide(record)
            && record.cells.len() == rows[first].cells.len()
            && pairs.any(|(cell, below)| is_date(cell) && is_date(below))
    };
    let first = first - rows[..first].iter().rev().take_while(is_alike).count();
    let header =
        rows[..first].iter().rposition(|record| is_wide(record) || record.cell(0).is_empty());
    let header = header.filter(|&row| !rows[row].has_amount());
    Some(Start { row: header.map_or(first, |row| row + 1), has_header: header.is_some() })
}

/// A header may hold years, but no sums of money.
fn is_data(record: &Record) -> bool {
    let is_year = |cell: &str| cell.parse::<u16>().is_ok_and(|year| (1900..2200).contains(&year));
    record.filled().any(|cell| is_amount(cell) && !is_year(cell))
}
