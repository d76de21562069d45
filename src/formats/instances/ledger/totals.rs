//! Telling the rows that sum up others from the items.

use super::amount::is_amount;
use super::entries::Entry;
use super::remarks::{Remarks, lines};
use super::table::Table;
use super::vocabulary::Summing;
use crate::formats::io::ReadError;
use crate::message::Setting;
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
    /// Either, for all that the file shows.
    Doubtful,
    Total,
}

/// Says for each entry whether it is an item. A word such as "Total" is not enough where it may be
/// a name: the row must also be emptier than the others, or equal their sum. Where a balance
/// `is_added` up from them, full rows are items.
pub(super) fn items(
    table: &Table<'_>,
    entries: &[Entry<'_>],
    amounts: &[Decimal],
    is_added: bool,
    skips_doubtful: Option<bool>,
    remarks: &mut Remarks,
) -> Result<Vec<bool>, ReadError> {
    let scale = amounts.iter().map(|amount| amount.scale).max().unwrap_or(0);
    let (mut section, mut whole) = (Running::default(), Running::default());
    let (mut totals, mut doubtful, mut is_item) = (Vec::new(), Vec::new(), Vec::new());
    let all: Vec<i128> = amounts.iter().map(|it| it.at_scale(scale).unwrap_or(i128::MAX)).collect();
    let is_sectioned = table.columns() > 1 && has_sections(&all);
    let has_one_sign = all.iter().all(|&it| it >= 0) || all.iter().all(|&it| it <= 0);
    for (place, (entry, &units)) in entries.iter().zip(&all).enumerate() {
        let record = entry.record;
        let summed = [whole, section]
            .iter()
            .find(|running| running.units == units)
            .map_or(0, |running| running.items);
        let is_sparse = record.filled().count() < table.filled;
        let is_last = place + 1 == entries.len();
        let is_apart = place > 0 && entries[place - 1].record.line + 1 < record.line;
        let words = || record.filled().filter(|cell| !is_amount(cell));
        // "Closing balance" is nobody's name, as "Total" is.
        let is_phrase = || words().all(|cell| cell.contains(' ') && Summing::of(cell).is_some());
        // A few round numbers add up to the next by chance, and so may a long run of both signs.
        let is_round = amounts[place].trimmed(0).scale == 0;
        let least = if table.columns() == 1 { 5 } else { 2 + usize::from(is_round) };
        let is_chance = !is_last && (units == 0 || (summed > 20 && !has_one_sign));
        let is_telling = !is_added && !is_chance && (is_apart || is_sectioned || summed >= least);
        let kind = match record.filled().filter_map(Summing::of).max() {
            Some(Summing::Surely) if is_sparse || summed > 0 || is_phrase() => Kind::Total,
            Some(Summing::Perhaps) if summed > usize::from(!is_sparse) => Kind::Total,
            Some(word) if word == Summing::Surely || is_sparse => Kind::Doubtful,
            None if summed > 1 && is_sparse && words().next().is_none() => Kind::Total,
            None if summed > 1 && (is_sparse || is_telling) => Kind::Doubtful,
            _ => Kind::Item,
        };
        let is_total = match (kind, skips_doubtful) {
            (Kind::Doubtful, Some(is_skipped)) => is_skipped,
            (Kind::Doubtful, None) => {
                doubtful.push(record.line);
                true
            }
            (kind, _) => matches!(kind, Kind::Total),
        };
        is_item.push(!is_total);
        if is_total {
            totals.push(record.line);
            section = Running::default();
            continue;
        }
        section.add(units);
        whole.add(units);
    }
    if !doubtful.is_empty() {
        let refusal = table.text.error(format!("{} may hold a total or an item", lines(&doubtful)));
        return Err(refusal.see(Setting::TOTALS.word("skip")).see(Setting::TOTALS.word("keep")));
    }
    remarks.skip(table.text, "the total on ", &totals, "");
    Ok(is_item)
}

/// Whether the amounts begin with two runs that each end in their sum.
fn has_sections(all: &[i128]) -> bool {
    let mut rest = all.iter();
    let mut ends_in_sum = || {
        let mut run = Running::default();
        rest.by_ref().take(50).any(|&units| {
            let is_sum = run.items > 1 && run.units == units;
            run.add(units);
            is_sum
        })
    };
    ends_in_sum() && ends_in_sum()
}
