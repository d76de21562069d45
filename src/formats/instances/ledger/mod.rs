//! Lists of amounts, as spreadsheets, banks and accounting programs save them.
//!
//! Reading goes from the separator to the header, the columns, the currency, the signs, the decimal
//! mark and the totals. At each step what is clear is taken, what is unclear is refused with the
//! option that settles it, and what is skipped is reported.

mod amount;
mod arithmetic;
mod cells;
mod columns;
mod currency;
mod entries;
mod figures;
mod flags;
mod header;
mod hints;
mod limits;
mod mark;
pub(crate) mod matched;
mod mixture;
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
mod words;

pub(crate) use crate::problems::subset::problem::MOST_AMOUNTS;
pub(crate) use amount::Mark;
pub(crate) use hints::{Hints, Negative};
pub(crate) use remarks::Remarks;
pub(crate) use rows::{Ledger, Row};

use self::entries::Entry;
use self::remarks::{Column, Layout};
use self::signs::Signs;
use self::table::Table;
use crate::formats::io::table::Separator;
use crate::formats::io::text::is_markup;
use crate::formats::io::{ReadError, Text};
use crate::human::{grouped, quoted};
use crate::message::{Message, Setting, Value};
use crate::problems::subset::Decimal;

impl Ledger {
    pub(crate) fn read(text: &Text, hints: &Hints) -> Result<Self, ReadError> {
        limits::check_size(text)?;
        if is_markup(text.content()) {
            return Err(text.error("it is a workbook or a page in XML or HTML; save it as CSV"));
        }
        if let Some(mut ledger) = Self::of_one_line(text, hints).transpose()? {
            ledger.remarks.layout = Some(Layout { format: "text", columns: Vec::new() });
            return Ok(ledger);
        }
        let (table, mut remarks) = (Table::read(text, hints)?, Remarks::default());
        let (source, balance) = columns::amounts(&table, hints)?;
        let mut entries = entries::read(&table, source, &mut remarks)?;
        let (columns, balance) = (source.columns(), balance.as_ref());
        let wanted = hints.currency.as_deref();
        let currencies = mixture::keep_one(&table, &mut entries, &columns, balance, wanted)?;
        let labels = entries::label_column(&table, source, &entries);
        let signs = Signs { table: &table, amounts: &columns, labels, balance, currencies };
        signs.apply(&mut entries, hints.negative.as_ref())?;
        check_spaces(&table, &entries, hints)?;
        let mark =
            hints.mark.map_or_else(|| mark::find(&table, &entries), |mark| Ok(Some(mark)))?;
        let value = |entry: &Entry<'_>| {
            mark::value_of(entry.cell, entry.written, mark)
                .and_then(|amount| settled(entry, amount, hints.round))
                .map_err(|cause| table.error(entry.record, cause))
        };
        let amounts = entries.iter().map(value).collect::<Result<Vec<_>, _>>()?;

        let row = |(entry, &amount): (&Entry<'_>, &Decimal)| {
            let label = labels.map_or("", |column| entry.record.cell(column));
            Row { line: Some(entry.record.line), label: label.into(), amount }
        };
        let is_added = balance.is_some_and(|it| it.is_exact);
        let is_item =
            totals::items(&table, &entries, &amounts, is_added, hints.skips_totals, &mut remarks)?;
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
        remarks.layout = Some(layout(&table, &columns));
        Ok(Self { rows, mark, remarks })
    }
}

fn layout(table: &Table<'_>, columns: &[usize]) -> Layout {
    let column = |&column: &usize| match table.name(column) {
        "" => Column::Numbered(column + 1),
        name => Column::Named(name.to_owned()),
    };
    let format = if matches!(table.separator, Separator::Mark(_)) { "csv" } else { "text" };
    Layout { format, columns: columns.iter().map(column).collect() }
}

/// Refuses lines such as `1 250`, which may be a row's number and its amount.
fn check_spaces(table: &Table<'_>, entries: &[Entry<'_>], hints: &Hints) -> Result<(), ReadError> {
    let is_spaced =
        |it: &Entry<'_>| it.written.digits.contains(' ') && it.written.currency.is_none();
    let is_open = table.columns() == 1 && hints.mark.is_none();
    let is_whole = |it: &&Entry<'_>| is_spaced(it) && !it.written.is_like_money();
    let first = entries.first().filter(|_| entries.len() > 1 && entries.iter().all(is_spaced));
    let doubtful = first.or_else(|| entries.iter().find(is_whole)).filter(|_| is_open);
    doubtful.map_or(Ok(()), |it| Err(table.error(it.record, hints::two_columns_or_one(it.cell))))
}

/// The amount with at most `round` decimals. Without, one that floating point has spoilt is refused.
fn settled(entry: &Entry<'_>, amount: Decimal, round: Option<u32>) -> Result<Decimal, Message> {
    if let Some(scale) = round {
        let Some(surplus @ 1..) = amount.scale.checked_sub(scale) else { return Ok(amount) };
        let unit = 10i128.pow(surplus);
        let units = amount.units / unit + amount.units % unit / (unit / 2);
        return Ok(Decimal { units, scale });
    }
    let is_noisy = amount.scale >= 10 && {
        let Decimal { units, scale } = amount.trimmed(0);
        let digits = units.to_string();
        scale >= 10
            && digits.len() > 12
            && ["000000", "999999"].iter().any(|it| digits.contains(it))
    };
    let (cause, decimals) = if is_noisy {
        ("looks like a rounding error; say how many decimals count", 2)
    } else if entry.written.exponent > 10 && entry.cell.contains("E+") && amount.units % 10 == 0 {
        ("may have lost digits in a spreadsheet; save it in full, or take it as it is", 0)
    } else {
        return Ok(amount);
    };
    let message = Message::new(format!("{} {cause}", quoted(entry.cell)));
    Err(message.see(Setting::ROUND.to(Value::Number(decimals))))
}
