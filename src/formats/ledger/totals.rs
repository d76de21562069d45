//! Telling the rows that sum up others from the items.

use super::amount::is_amount;
use super::cells::Record;
use super::entries::Entry;
use super::remarks::{Remarks, lines};
use super::table::Table;
use super::vocabulary::Summing;
use crate::problems::subset::Decimal;

/// The items since some row.
#[derive(Clone, Copy, Default)]
struct Running {
    units: i128,
    items: usize,
}

impl Running {
    fn add(&mut self, units: i128) {
        *self = Self { units: self.units.wrapping_add(units), items: self.items + 1 };
    }
}

enum Kind {
    Item,
    /// An item, though it has the look of a total.
    Doubtful,
    Total,
}

/// Whether the line above is a rule, or just the word "Total".
fn is_ruled_off(table: &Table<'_>, record: &Record) -> bool {
    let above = table.text.lines().take(record.line - 1).last().map_or("", |line| line.text.trim());
    above.starts_with("--")
        || above.starts_with("==")
        || (Summing::of(above) == Some(Summing::Surely) && !above.contains(char::is_numeric))
}

/// Says for each entry whether it is an item. A word such as "Total" is not enough where it may be
/// a name: the row must also be emptier than the others, or equal their sum.
pub(super) fn items(
    table: &Table<'_>,
    entries: &[Entry<'_>],
    amounts: &[Decimal],
    remarks: &mut Remarks,
) -> Vec<bool> {
    let scale = amounts.iter().map(|amount| amount.scale).max().unwrap_or(0);
    let (mut section, mut whole) = (Running::default(), Running::default());
    let (mut totals, mut doubtful, mut is_item) = (Vec::new(), Vec::new(), Vec::new());
    for (place, (entry, amount)) in entries.iter().zip(amounts).enumerate() {
        let (record, units) = (entry.record, amount.at_scale(scale).unwrap_or(i128::MAX));
        let summed = [whole, section]
            .iter()
            .find(|running| running.units == units)
            .map_or(0, |running| running.items);
        let is_sparse = record.filled().count() < table.filled;
        let is_last = place + 1 == entries.len();
        let is_apart = place > 0 && entries[place - 1].record.line + 1 < record.line;
        let leads = || record.filled().next().and_then(Summing::of).is_some();
        let words = || record.filled().filter(|cell| !is_amount(cell)).count();
        let kind = match record.filled().filter_map(Summing::of).max() {
            Some(Summing::Surely) if is_sparse || summed > 0 || (leads() && words() == 1) => {
                Kind::Total
            }
            Some(Summing::Perhaps) if summed > usize::from(!is_sparse) => Kind::Total,
            Some(word) if word == Summing::Surely || is_sparse || (leads() && is_last) => {
                Kind::Doubtful
            }
            None if summed > 1
                && words() == 0
                && (is_sparse || (is_last && is_ruled_off(table, record))) =>
            {
                Kind::Total
            }
            None if summed > 1 && is_last && (is_apart || is_sparse || summed > 4) => {
                Kind::Doubtful
            }
            _ => Kind::Item,
        };
        is_item.push(!matches!(kind, Kind::Total));
        match kind {
            Kind::Total => {
                totals.push(record.line);
                section = Running::default();
                continue;
            }
            Kind::Doubtful => doubtful.push(record.line),
            Kind::Item => {}
        }
        section.add(units);
        whole.add(units);
    }
    if !totals.is_empty() {
        remarks.warn(table.text.error(format!("skipped the total on {}", lines(&totals))));
    }
    if !doubtful.is_empty() {
        remarks.warn(table.text.error(format!(
            "kept {} among the amounts; delete any that is a total",
            lines(&doubtful)
        )));
    }
    is_item
}
