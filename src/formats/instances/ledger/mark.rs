//! Settling a ledger's decimal mark.

use super::amount::{Mark, Written};
use super::entries::Entry;
use super::hints::unclear;
use super::table::Table;
use super::vocabulary::is_code_title;
use crate::formats::io::ReadError;
use crate::formats::io::table::Separator;
use crate::human::quoted;
use crate::message::{Message, Setting};
use crate::problems::subset::Decimal;

impl Mark {
    pub(crate) fn name(self) -> &'static str {
        if self == Self::Point { "point" } else { "comma" }
    }
}

pub(super) fn value_of(
    cell: &str,
    written: Written<'_>,
    mark: Option<Mark>,
) -> Result<Decimal, Message> {
    let mark = mark.unwrap_or(Mark::Point);
    written.value(mark).ok_or_else(|| match written.allows(mark) {
        true => format!("{} has too many digits; the limit is 128 bits", quoted(cell)).into(),
        false => {
            let cause = format!("{} is not a number with a decimal {}", quoted(cell), mark.name());
            Message::new(cause).see(Setting::DECIMAL)
        }
    })
}

/// The mark that the amounts show, or `None` if none of them needs one.
pub(super) fn find(table: &Table<'_>, entries: &[Entry<'_>]) -> Result<Option<Mark>, ReadError> {
    let first_with = |mark| entries.iter().find(|entry| entry.written.evidence() == Some(mark));
    match (first_with(Mark::Point), first_with(Mark::Comma)) {
        (Some(point), Some(comma)) => {
            let (earlier, later) =
                if point.record.line < comma.record.line { (point, comma) } else { (comma, point) };
            let cause = format!(
                "{} and {} on line {} have different decimal marks; write them alike",
                quoted(later.cell),
                quoted(earlier.cell),
                earlier.record.line
            );
            Err(table.error(later.record, cause))
        }
        (Some(_), None) => Ok(Some(Mark::Point)),
        (None, Some(_)) => Ok(Some(Mark::Comma)),
        (None, None) => match entries.iter().find(|entry| entry.written.is_unclear()) {
            None => Ok(None),
            Some(entry) => of_other_money(table)
                .or_else(|| by_convention(table, entry.written))
                .map(Some)
                .ok_or_else(|| table.error(entry.record, unclear(entry.cell))),
        },
    }
}

/// The mark of the other columns of numbers, if they agree.
fn of_other_money(table: &Table<'_>) -> Option<Mark> {
    let is_money =
        |&column: &usize| !table.name(column).is_empty() && !is_code_title(table.name(column));
    let columns: Vec<usize> = (0..table.columns()).filter(is_money).collect();
    let cells =
        table.body.iter().flat_map(|record| columns.iter().map(|&column| record.cell(column)));
    let mut marks = cells.filter_map(|cell| Written::parse(cell)?.evidence());
    marks.next().filter(|&first| marks.all(|mark| mark == first))
}

/// The comma of `$1,250`, or of `"1,250"` where commas part the cells, sets off thousands.
fn by_convention(table: &Table<'_>, written: Written<'_>) -> Option<Mark> {
    let is_english = match written.currency {
        Some(currency) => ["$", "£", "¥", "₹"].contains(&currency),
        None => table.separator == Separator::Mark(b','),
    };
    (is_english && written.digits.contains(',')).then_some(Mark::Point)
}
