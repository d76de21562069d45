//! The amount of each row, with its label. Every row that has none is refused or reported.

use std::cmp::Reverse;

use super::amount::{Written, has_cents, is_amount, is_date};
use super::cells::Record;
use super::currency::{is_currency, within};
use super::figures::{AmountColumns, SAMPLE};
use super::remarks::Remarks;
use super::table::Table;
use super::vocabulary::{Side, Summing, label_rank};
use crate::formats::io::ReadError;
use crate::human::{listed, quoted};
use crate::message::Setting;

pub(super) struct Entry<'a> {
    pub(super) record: &'a Record,
    pub(super) column: usize,
    pub(super) cell: &'a str,
    pub(super) written: Written<'a>,
    /// The currency in the heading above it, or in its column's title.
    pub(super) headed: Option<&'a str>,
}

impl Entry<'_> {
    /// Whether its row has words, and none of them for a total.
    pub(super) fn is_labelled(&self) -> bool {
        self.record.filled().any(|cell| !is_amount(cell)) && !is_total(self.record)
    }
}

pub(super) fn is_total(record: &Record) -> bool {
    record.filled().any(|cell| Summing::of(cell) == Some(Summing::Surely))
}

pub(super) fn read<'a>(
    table: &'a Table<'a>,
    source: AmountColumns,
    remarks: &mut Remarks,
) -> Result<Vec<Entry<'a>>, ReadError> {
    let columns = source.columns();
    columns.iter().try_for_each(|&column| table.check_header(column))?;
    let has_figure = |record: &&Record| {
        columns
            .iter()
            .any(|&column| is_amount(record.cell(column)) || has_cents(record.cell(column)))
    };
    let above = table.preamble.iter().filter(has_figure);
    // Above a header, one full row may be an account's number, and two are a table.
    let mut items = above.clone().filter(|it| {
        !is_total(it) && (table.header.is_none() || it.filled().count() >= table.filled)
    });
    if let Some(record) = items.nth(table.header.is_some().into()) {
        let cause = "it may be an item or a title; move it into the table, or delete it";
        return Err(table.error(record, cause));
    }
    let above: Vec<usize> = above.map(|record| record.line).collect();
    remarks.skip(table.text, "", &above, ", above the table");
    let (mut entries, mut empty, mut totals) = (Vec::new(), Vec::new(), Vec::new());
    let titled: Vec<_> = (0..table.columns()).map(|column| within(table.name(column))).collect();
    // A heading below the first rows must not leave those without a currency.
    let has_sections = table.body.iter().any(|record| heading(record).is_some());
    let first = || table.preamble.iter().rev().find_map(heading).or(titled[columns[0]]);
    let mut section = has_sections.then(|| first().unwrap_or_default());
    for record in &table.body {
        if table.header.as_ref().is_some_and(|header| header.cells == record.cells) {
            continue;
        }
        // In a row of nothing but units and dashes, a dash is no zero.
        if record.filled().count() > 1 && !record.cells.as_slice().contains(char::is_alphanumeric) {
            empty.push(record.line);
            continue;
        }
        let found = entry(table, record, source);
        if !matches!(found, Ok(Some(_))) && is_total(record) {
            totals.push(record.line);
            continue;
        }
        let has_figures = || record.has_amount() || record.cell(0).split(' ').any(has_cents);
        if record.cells.len() != table.columns() && has_figures() {
            table
                .check_shape(record, matches!(found, Ok(None)) && record.filled().any(has_cents))?;
        }
        match found? {
            Some(entry) => {
                entries.push(Entry { headed: section.or(titled[entry.column]), ..entry })
            }
            None => {
                section = heading(record).or(section);
                empty.push(record.line);
            }
        }
    }
    remarks.skip(table.text, "the total on ", &totals, "");
    let name = listed(columns.iter().map(|&column| table.call(column)), "or");
    if entries.is_empty() {
        return Err(table.text.error(format!("it has no amounts in column {name}")));
    }
    remarks.skip(table.text, "", &empty, &format!(", with no amount in column {name}"));
    Ok(entries)
}

/// The currency of the rows below, if this is a heading such as "USD account".
fn heading(record: &Record) -> Option<&str> {
    let mut cells = record.filled();
    let only =
        cells.next().filter(|cell| cells.next().is_none() && !cell.contains(char::is_numeric));
    only.filter(|cell| Written::dash(cell).is_none()).and_then(within)
}

fn entry<'a>(
    table: &Table<'a>,
    record: &'a Record,
    source: AmountColumns,
) -> Result<Option<Entry<'a>>, ReadError> {
    let (debit, credit) = match source {
        AmountColumns::One(column) => return cell(table, record, column),
        AmountColumns::Sides { debit, credit } => {
            (cell(table, record, debit)?, cell(table, record, credit)?)
        }
    };
    let on = |side, entry: Entry<'a>| Entry {
        written: Written { side: Some(side), ..entry.written },
        ..entry
    };
    let is_zero = |entry: &Entry<'_>| entry.written.is_zero();
    match (debit, credit) {
        (Some(debit), credit) if credit.as_ref().is_none_or(is_zero) => {
            Ok(Some(on(Side::Debit, debit)))
        }
        (debit, credit) if debit.as_ref().is_none_or(is_zero) => {
            Ok(credit.map(|credit| on(Side::Credit, credit)))
        }
        _ => Err(table
            .error(record, "it has both a debit and a credit; choose one")
            .see(Setting::COLUMN)),
    }
}

fn cell<'a>(
    table: &Table<'a>,
    record: &'a Record,
    column: usize,
) -> Result<Option<Entry<'a>>, ReadError> {
    let cell = record.cell(column);
    if let Some(written) = Written::parse(cell).or_else(|| Written::dash(cell)) {
        return Ok(Some(Entry { record, column, cell, written, headed: None }));
    }
    let is_heading = table.filled > 1
        && record.filled().count() == 1
        && cell.contains(' ')
        && !cell.split(' ').any(has_cents);
    if cell.is_empty() || is_currency(cell) || is_heading {
        return Ok(None);
    }
    if table.columns() == 1 {
        return Err(table.error(record, format!("{} is not a number", quoted(cell))));
    }
    let (cell, column) = (quoted(cell), table.call(column));
    let cause =
        format!("{cell} in column {column} is not a number; mend it, or choose another column");
    Err(table.error(record, cause).see(Setting::COLUMN))
}

/// The column that best tells the rows apart: a reference, a name, or any text before any dates.
pub(super) fn label_column(
    table: &Table<'_>,
    source: AmountColumns,
    entries: &[Entry<'_>],
) -> Option<usize> {
    let (sample, taken) = (&entries[..entries.len().min(SAMPLE)], source.columns());
    let merit = |&column: &usize| {
        let cells = || sample.iter().map(|entry| entry.record.cell(column));
        let is_usual = |cells: usize| 2 * cells > sample.len();
        let is_filled = is_usual(cells().filter(|cell| !cell.is_empty()).count());
        let is_day = |cell: &str| is_date(cell) && cell.starts_with(char::is_numeric);
        let is_text =
            is_usual(cells().filter(|it| it.contains(char::is_alphabetic) && !is_day(it)).count());
        let rank = label_rank(table.name(column));
        let is_varied = cells().any(|cell| cell != sample[0].record.cell(column));
        (is_filled, is_varied && (is_text || rank > 0), rank, is_text, Reverse(column))
    };
    (0..table.columns()).filter(|column| !taken.contains(column)).max_by_key(merit)
}
