//! A ledger's rows, parted into what stands above the header, the header and the body.

use super::amount::{is_amount, is_mistyped};
use super::cells::Record;
use super::header::{body_start, may_be_header, median};
use super::hints::Hints;
use super::limits::rows_within_limits;
use super::separator;
use crate::formats::io::table::Separator;
use crate::formats::io::table::header::doubt;
use crate::formats::io::{ReadError, Text};
use crate::human::{listed, quoted};
use crate::message::Message;

pub(super) struct Table<'a> {
    pub(super) text: &'a Text,
    pub(super) separator: Separator,
    pub(super) preamble: Vec<Record>,
    pub(super) header: Option<Record>,
    pub(super) body: Vec<Record>,
    /// How many cells most rows of the body have, and how many of them are filled.
    pub(super) width: usize,
    pub(super) filled: usize,
}

impl<'a> Table<'a> {
    pub(super) fn read(text: &'a Text, hints: &Hints) -> Result<Self, ReadError> {
        let separator = separator::find(text, hints)?;
        let mut rows = rows_within_limits(text, separator)?;
        let start = body_start(&rows, hints).ok_or_else(|| text.error("it has no amounts"))?;
        let body = rows.split_off(start.row);
        let header = rows.pop_if(|_| start.has_header);
        if header.is_none() && hints.header.is_none() && may_be_header(&body) {
            let cells = listed(body[0].filled().take(8).map(quoted), "and");
            let cause = doubt(format!("{cells} may be a header or an item"));
            return Err(text.error(cause).at(body[0].line));
        }
        let with_amounts = || body.iter().filter(|record| record.has_amount()).take(1000);
        let width = median(with_amounts().map(|record| record.cells.len()));
        let filled = median(with_amounts().map(|record| record.filled().count()));
        Ok(Self { text, separator, preamble: rows, header, body, width, filled })
    }

    pub(super) fn columns(&self) -> usize {
        self.header.as_ref().map_or(self.width, |header| header.cells.len())
    }

    pub(super) fn name(&self, column: usize) -> &str {
        self.header.as_ref().map_or("", |header| header.cell(column))
    }

    /// What messages call a column.
    pub(super) fn call(&self, column: usize) -> String {
        match self.name(column) {
            "" => (column + 1).to_string(),
            name => quoted(name),
        }
    }

    pub(super) fn error(&self, record: &Record, cause: impl Into<Message>) -> ReadError {
        self.text.error(cause).at(record.line)
    }

    /// Refuses a row whose cells may have slipped sideways, as at an unquoted `1,250.50`.
    pub(super) fn check_shape(&self, record: &Record, lacks_amount: bool) -> Result<(), ReadError> {
        let (cells, columns) = (record.cells.len(), self.columns());
        let has_surplus = record.cells.iter().skip(columns).any(|cell| !cell.is_empty());
        // Some programs end each row with a separator, and so every row has an empty cell too many.
        let is_long =
            has_surplus || (cells > columns.max(self.width) && self.may_have_slipped(record));
        let is_short = cells < columns && (lacks_amount || self.separator == Separator::Spaces);
        if !is_long && !is_short {
            return Ok(());
        }
        let advice = match self.separator {
            Separator::Mark(_) if is_short => "give it an empty cell for each gap".to_owned(),
            Separator::Mark(separator) => {
                format!("put quotes around a cell that holds {:?}", char::from(separator))
            }
            _ => "part the columns with tabs or semicolons".to_owned(),
        };
        Err(self
            .error(record, format!("it has {cells} cells, and the table has {columns}; {advice}")))
    }

    /// Whether two neighbouring cells might be the halves of one amount.
    fn may_have_slipped(&self, record: &Record) -> bool {
        let mut pairs = record.cells.iter().zip(record.cells.iter().skip(1));
        self.separator == Separator::Mark(b',')
            && pairs.any(|(left, right)| !right.is_empty() && is_amount(&format!("{left},{right}")))
    }

    /// Refuses a first amount that is mistyped, and so was taken for a header.
    pub(super) fn check_header(&self, column: usize) -> Result<(), ReadError> {
        let is_suspect =
            |record: &&Record| is_mistyped(record.cell(column)) && !is_amount(record.cell(column));
        let above = self.preamble.iter().filter(|_| self.columns() == 1);
        match above.chain(&self.header).find(is_suspect) {
            Some(record) => {
                Err(self.error(record, format!("{} is not a number", quoted(record.cell(column)))))
            }
            None => Ok(()),
        }
    }
}
