//! Lists of amounts, as spreadsheets, banks and accounting programs save them.
//!
//! Reading goes from the separator to the header, the columns, the signs, the decimal mark and the
//! totals. At each step what is clear is taken, what is unclear is refused with the option that
//! settles it, and what is skipped is reported.

mod amount;
mod arithmetic;
mod cells;
mod columns;
mod entries;
mod figures;
mod flags;
mod header;
mod hints;
mod limits;
mod mark;
pub(crate) mod matched;
mod remarks;
mod rows;
mod separator;
mod signs;
mod table;
#[cfg(test)]
mod tests;
mod totals;
mod typed;
mod vocabulary;

use std::collections::BTreeSet;

pub(crate) use crate::problems::subset::problem::MOST_AMOUNTS;
pub(crate) use amount::Mark;
pub(crate) use hints::{Hints, Negative};
pub(crate) use remarks::Remarks;
pub(crate) use rows::{Ledger, Row};

use self::cells::Separator;
use self::entries::Entry;
use self::remarks::{Column, Layout};
use self::signs::Signs;
use self::table::Table;
use super::{ReadError, Text};
use crate::human::{grouped, listed, quoted};
use crate::problems::subset::Decimal;

/// So many decimals are usually the rounding errors of floating point.
const NOISY_SCALE: u32 = 10;

impl Ledger {
    pub(crate) fn read(text: &Text, hints: &Hints) -> Result<Self, ReadError> {
        limits::check_size(text)?;
        if text.content().trim_start().starts_with('<') && text.content().trim_end().ends_with('>')
        {
            return Err(text.error("it is a workbook or a page in XML or HTML; save it as CSV"));
        }
        if let Some(mut ledger) = Self::of_one_line(text, hints) {
            ledger.remarks.layout = Some(Layout { format: "text", columns: Vec::new() });
            return Ok(ledger);
        }
        let (table, mut remarks) = (Table::read(text, hints)?, Remarks::default());
        let (source, balance) = columns::amounts(&table, hints, &mut remarks)?;
        let mut entries = entries::read(&table, source, &mut remarks)?;
        let labels = entries::label_column(&table, source, &entries);
        let signs = Signs { table: &table, amounts: source.columns()[0], labels, balance };
        signs.apply(&mut entries, hints.negative.as_ref(), &mut remarks)?;
        let mark =
            hints.mark.map_or_else(|| mark::find(&table, &entries), |mark| Ok(Some(mark)))?;
        let value = |entry: &Entry<'_>| {
            mark::value_of(entry.cell, entry.written, mark)
                .map_err(|cause| table.error(entry.record, cause))
        };
        let amounts = entries.iter().map(value).collect::<Result<Vec<_>, _>>()?;
        warn_of_oddities(&table, &entries, &amounts, &mut remarks);

        let row = |(entry, &amount): (&Entry<'_>, &Decimal)| {
            let label = labels.map_or("", |column| entry.record.cell(column));
            Row { line: Some(entry.record.line), label: label.into(), amount }
        };
        let is_item = totals::items(&table, &entries, &amounts, &mut remarks);
        let items = entries
            .iter()
            .zip(&amounts)
            .zip(is_item)
            .filter_map(|(item, is_item)| is_item.then_some(item));
        let rows: Vec<Row> = items.map(row).collect();
        if rows.is_empty() || rows.len() > MOST_AMOUNTS {
            return Err(text.error(format!(
                "it must have from 1 to {} amounts, besides totals",
                grouped(MOST_AMOUNTS)
            )));
        }
        remarks.layout = Some(layout(&table, &source.columns()));
        Ok(Self { rows, mark, remarks })
    }
}

fn layout(table: &Table<'_>, columns: &[usize]) -> Layout {
    let column = |&column: &usize| match table.name(column) {
        "" => Column::Numbered(column + 1),
        name => Column::Named(name.to_owned()),
    };
    let format = if matches!(table.separator, Separator::Character(_)) { "csv" } else { "text" };
    Layout { format, columns: columns.iter().map(column).collect() }
}

/// Amounts that are read as written, but may not be what their owner thinks.
fn warn_of_oddities(
    table: &Table<'_>,
    entries: &[Entry<'_>],
    amounts: &[Decimal],
    remarks: &mut Remarks,
) {
    let mut first = |is_odd: &dyn Fn(&Entry<'_>, Decimal) -> bool, oddity: &str| {
        if let Some((entry, _)) =
            entries.iter().zip(amounts).find(|(entry, amount)| is_odd(entry, **amount))
        {
            remarks.warn(table.error(entry.record, format!("{} {oddity}", quoted(entry.cell))));
        }
    };
    first(
        &|entry, _| entry.cell.contains("E+"),
        "may have lost digits when it was saved; it is read as written",
    );
    let is_noisy = |cell: &str| ["000000", "999999"].iter().any(|run| cell.contains(run));
    first(
        &|entry, amount| amount.trimmed(0).scale >= NOISY_SCALE && is_noisy(entry.cell),
        "looks like a rounding error, and is read exactly; --tolerance allows for it",
    );
    let is_spaced =
        |entry: &Entry<'_>| entry.written.digits.contains(' ') && !entry.written.is_like_money();
    first(&|entry, _| is_spaced(entry) && table.columns() == 1, "is read as one number");

    let holds_currencies = |&column: &usize| {
        let is_code = |cell: &str| cell.len() > 1 && vocabulary::is_currency(cell);
        entries.iter().all(|entry| is_code(entry.record.cell(column)))
    };
    let column = (0..table.columns()).find(holds_currencies);
    let currencies = entries
        .iter()
        .filter_map(|entry| entry.written.currency.or_else(|| Some(entry.record.cell(column?))));
    let currencies: BTreeSet<&str> = currencies.collect();
    if currencies.len() > 1 {
        let currencies = listed(currencies.iter().take(8), "and");
        remarks.warn(
            table.text.error(format!("it mixes {currencies}, which are added as they stand")),
        );
    }
}
