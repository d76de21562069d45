//! A ledger's rows, parted into what stands above the header, the header and the body.

use super::amount::{is_amount, is_mistyped};
use super::cells::{MOST_CELLS, Record, Separator, records};
use super::hints::Hints;
use super::separator;
use super::vocabulary::{Role, Summing, is_currency};
use crate::formats::{ReadError, Text};
use crate::human::quoted;
use crate::problems::subset::problem::MOST_AMOUNTS;

const MOST_CELLS_IN_ALL: usize = 12_000_000;
/// The header is sought among this many rows.
const LONGEST_PREAMBLE: usize = 100;

pub(super) struct Table<'a> {
    pub(super) text: &'a Text,
    pub(super) separator: Separator,
    pub(super) preamble: Vec<Record<'a>>,
    pub(super) header: Option<Record<'a>>,
    pub(super) body: Vec<Record<'a>>,
    /// How many cells most rows of the body have, and how many of them are filled.
    pub(super) width: usize,
    pub(super) filled: usize,
}

fn median(values: impl Iterator<Item = usize>) -> usize {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}

impl<'a> Table<'a> {
    pub(super) fn read(text: &'a Text, hints: &Hints) -> Result<Self, ReadError> {
        let separator = separator::find(text, hints)?;
        let (mut rows, mut cells) = (Vec::new(), 0);
        for record in records(text.content(), separator) {
            cells += record.cells.len();
            if rows.len() > MOST_AMOUNTS + LONGEST_PREAMBLE
                || cells > MOST_CELLS_IN_ALL
                || record.cells.len() == MOST_CELLS
            {
                return Err(text.error(
                    "it is past the limit of a million rows, 32,000 columns or 12 million cells",
                ));
            }
            rows.push(record);
        }
        let start = body_start(&rows, hints).ok_or_else(|| text.error("it has no amounts"))?;
        let body = rows.split_off(start.row);
        let header = rows.pop_if(|_| start.has_header);
        let with_amounts = || body.iter().filter(|record| record.has_amount()).take(1000);
        let width = median(with_amounts().map(|record| record.cells.len()));
        let filled = median(with_amounts().map(|record| record.filled().count()));
        Ok(Self { text, separator, preamble: rows, header, body, width, filled })
    }

    pub(super) fn columns(&self) -> usize {
        self.header.as_ref().map_or(self.width, |header| header.cells.len())
    }

    pub(super) fn name(&self, column: usize) -> &'a str {
        self.header.as_ref().map_or("", |header| header.cell(column))
    }

    /// What messages call a column.
    pub(super) fn call(&self, column: usize) -> String {
        match self.name(column) {
            "" => (column + 1).to_string(),
            name => quoted(name),
        }
    }

    pub(super) fn error(&self, record: &Record<'_>, cause: impl std::fmt::Display) -> ReadError {
        self.text.error(cause).at(record.line)
    }

    /// Refuses a row whose cells may have slipped sideways, as at an unquoted `1,250.50`.
    pub(super) fn check_shape(&self, record: &Record<'_>) -> Result<(), ReadError> {
        let (cells, columns) = (record.cells.len(), self.columns());
        let has_surplus = record.cells.iter().skip(columns).any(|cell| !cell.is_empty());
        // Some programs end each row with a separator, and so every row has an empty cell too many.
        let is_long =
            has_surplus || (cells > columns.max(self.width) && self.may_have_slipped(record));
        let is_short = self.separator == Separator::Spaces && cells < columns;
        if !is_long && !is_short {
            return Ok(());
        }
        let advice = match self.separator {
            Separator::Character(separator) => {
                format!("put quotes around a cell that holds {separator:?}")
            }
            _ => "part the columns with tabs or semicolons".to_owned(),
        };
        Err(self
            .error(record, format!("it has {cells} cells, and the table has {columns}; {advice}")))
    }

    /// Whether two neighbouring cells might be the halves of one amount.
    fn may_have_slipped(&self, record: &Record<'_>) -> bool {
        self.separator == Separator::Character(',')
            && record.cells.windows(2).any(|pair| !pair[1].is_empty() && is_amount(&pair.join(",")))
    }

    /// Refuses a first amount that is mistyped, and so was taken for a header.
    pub(super) fn check_header(&self, column: usize) -> Result<(), ReadError> {
        let is_suspect = |record: &&Record<'_>| {
            is_mistyped(record.cell(column)) && !is_amount(record.cell(column))
        };
        let above = self.preamble.iter().filter(|_| self.columns() == 1);
        match above.chain(&self.header).find(is_suspect) {
            Some(record) => {
                Err(self.error(record, format!("{} is not a number", quoted(record.cell(column)))))
            }
            None => Ok(()),
        }
    }
}

struct Start {
    row: usize,
    has_header: bool,
}

/// The header is the widest row that names an amount with a number below it. Failing that, the body
/// begins with the first wide row that has a number.
fn body_start(rows: &[Record<'_>], hints: &Hints) -> Option<Start> {
    let sample = rows.iter().take(10 * LONGEST_PREAMBLE).filter(|record| record.has_amount());
    let usual = median(sample.map(|record| record.filled().count()));
    let is_wide = |record: &Record<'_>| 2 * record.filled().count() > usual;
    let is_header = |&(row, record): &(usize, &Record<'_>)| {
        let heads_amounts = |(column, name): (usize, &&str)| {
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
                && below.find(|cell| !cell.is_empty() && !is_currency(cell)).is_some_and(is_figure)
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
    let header =
        rows[..first].iter().rposition(|record| is_wide(record) || record.cell(0).is_empty());
    let header = header.filter(|&row| !rows[row].has_amount());
    Some(Start { row: header.map_or(first, |row| row + 1), has_header: header.is_some() })
}

/// A header may hold years, but no sums of money.
fn is_data(record: &Record<'_>) -> bool {
    let is_year = |cell: &str| cell.parse::<u16>().is_ok_and(|year| (1900..2200).contains(&year));
    record.filled().any(|cell| is_amount(cell) && !is_year(cell))
}
