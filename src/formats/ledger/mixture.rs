//! Keeping amounts in different currencies apart.

use std::collections::BTreeSet;

use super::currency::{canonical, is_currency, within};
use super::entries::{Entry, is_total};
use super::table::Table;
use super::words::{mentions, words};
use crate::formats::ReadError;
use crate::human::{listed, quoted};

const TITLES: &str = "currency ccy cur curr wahrung devise divisa moneda moeda valuta waluta";

/// Where the rows say what currency they are in.
#[derive(Clone, Copy)]
enum Place {
    /// With the amount, in its column's title, or in a heading above. Beside one sign alone, a bare
    /// amount is only typed in haste.
    Amount {
        is_bare_apart: bool,
    },
    Column(usize),
    /// Among the other words of a column.
    Label(usize),
}

impl Place {
    fn of(table: &Table<'_>, entries: &[Entry<'_>], column: usize) -> Option<Self> {
        let cells = entries.iter().filter(|it| it.is_labelled()).map(|it| it.record.cell(column));
        let filled = cells.clone().filter(|cell| !cell.is_empty());
        // "Valuta" also heads dates.
        let is_titled = mentions(&words(table.name(column)), TITLES)
            && filled.clone().all(|cell| cell.len() == 3 || !cell.contains(char::is_numeric));
        // One or two capitals, such as FT, are more often something else.
        let is_known = |cell: &&str| {
            is_currency(cell) && (cell.len() > 2 || !cell.bytes().all(|it| it.is_ascii_uppercase()))
        };
        let known = filled.clone().filter(is_known).count();
        if is_titled || (known > 0 && 2 * known >= filled.count()) {
            return Some(Self::Column(column));
        }
        cells.clone().all(|cell| within(cell).is_some()).then_some(Self::Label(column))
    }

    /// An empty cell in a column of currencies is one more, since it often means the home currency.
    fn read<'a>(self, entry: &Entry<'a>) -> Option<&'a str> {
        match self {
            Self::Amount { is_bare_apart } => {
                let is_apart = is_bare_apart && !entry.written.is_zero() && !is_total(entry.record);
                entry.written.currency.or(entry.headed).or(is_apart.then_some(""))
            }
            Self::Column(column) => {
                Some(entry.record.cell(column)).filter(|it| !it.is_empty() || entry.is_labelled())
            }
            Self::Label(column) => within(entry.record.cell(column)),
        }
    }
}

/// Keeps the entries in the `wanted` currency, which has commas between its spellings.
pub(super) fn keep_one(
    table: &Table<'_>,
    entries: &mut Vec<Entry<'_>>,
    amounts: &[usize],
    wanted: Option<&str>,
) -> Result<(), ReadError> {
    let columns = (0..table.columns()).filter(|column| !amounts.contains(column));
    let columns = columns.filter_map(|column| Place::of(table, entries, column));
    let written: BTreeSet<&str> = entries.iter().filter_map(|it| it.written.currency).collect();
    let is_code = |it: &&str| it.len() == 3 && it.is_ascii() && !it.ends_with('.');
    let is_bare_apart = written.iter().any(is_code) || refusal(written).is_some();
    let places: Vec<Place> = columns.chain([Place::Amount { is_bare_apart }]).collect();
    let spellings: Vec<String> =
        wanted.iter().flat_map(|it| it.split(',')).map(|it| canonical(it.trim())).collect();
    let mut is_found = false;
    for place in places {
        let all: BTreeSet<&str> = entries.iter().filter_map(|entry| place.read(entry)).collect();
        let is_wanted = |currency: &&str| spellings.contains(&canonical(currency));
        if all.iter().any(is_wanted) {
            is_found = true;
            if !all.iter().all(is_wanted) {
                entries.retain(|entry| place.read(entry).as_ref().is_some_and(is_wanted));
            }
        } else if let Some(cause) = refusal(all) {
            return Err(table.text.error(format!(
                "{cause}; choose one with --currency, or list several there if they are the same"
            )));
        }
    }
    match wanted.filter(|_| !is_found) {
        Some(wanted) => {
            Err(table.text.error(format!("--currency: no row is in {}", quoted(wanted))))
        }
        None => Ok(()),
    }
}

/// Why amounts in these currencies cannot be added, if they cannot.
pub(super) fn refusal<'a>(currencies: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let all: BTreeSet<String> = currencies.into_iter().map(canonical).collect();
    let shown = listed(all.iter().take(8).map(|it| quoted(it)), "and");
    (all.len() > 1).then(|| format!("the amounts are in different currencies, {shown}"))
}
