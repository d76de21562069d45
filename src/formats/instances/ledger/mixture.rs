//! Keeping amounts in different currencies apart.

use std::collections::BTreeSet;

use super::arithmetic::Balance;
use super::columns;
use super::currency::{canonical, is_common, is_currency, within};
use super::entries::{Entry, is_total};
use super::hints::one_currency;
use super::table::Table;
use super::words::{mentions, words};
use crate::formats::io::ReadError;
use crate::human::{listed, quoted};
use crate::message::{Message, Setting};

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
        let is_telling = |it: &str| it.len() > 2 || !it.bytes().all(|it| it.is_ascii_uppercase());
        let (known, others): (Vec<_>, Vec<_>) = filled.partition(|cell| is_currency(cell));
        // So is a rare code among other words, as the airport MAD is.
        let is_sure = |it: &&str| is_telling(it) && (others.is_empty() || is_common(it));
        if is_titled || (known.iter().any(is_sure) && known.len() >= others.len()) {
            return Some(Self::Column(column));
        }
        cells.clone().all(|cell| within(cell).is_some()).then_some(Self::Label(column))
    }

    fn column(self) -> Option<usize> {
        match self {
            Self::Amount { .. } => None,
            Self::Column(column) | Self::Label(column) => Some(column),
        }
    }

    fn said(self, entries: &[Entry<'_>]) -> Said {
        let all: BTreeSet<&str> = entries.iter().filter_map(|entry| self.read(entry)).collect();
        (self, all.into_iter().map(canonical).collect())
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

/// A place with all that it says, in one spelling.
type Said = (Place, BTreeSet<String>);

/// The places that may name the currency of the amounts, and all columns of currencies.
fn places(
    table: &Table<'_>,
    entries: &[Entry<'_>],
    amounts: &[usize],
    balance: Option<&Balance>,
) -> (Vec<Said>, Vec<usize>) {
    let written: BTreeSet<&str> = entries.iter().filter_map(|it| it.written.currency).collect();
    let is_code = |it: &str| it.len() == 3 && it.is_ascii() && !it.ends_with('.');
    let is_bare_apart = written.iter().any(|it| is_code(it)) || refusal(written).is_some();
    let own = Place::Amount { is_bare_apart };
    let columns = (0..table.columns()).filter(|column| !amounts.contains(column));
    let columns = columns.filter_map(|column| Place::of(table, entries, column));
    let mut all: Vec<Said> = [own].into_iter().chain(columns).map(|it| it.said(entries)).collect();
    let known = all.iter().filter_map(|it| it.0.column()).collect();
    // Other columns speak of other sums, such as a price abroad, if the amounts have a code of
    // their own, or if one column never changes and a balance adds them all up. That says nothing
    // of the oldest row, so a neighbour still counts.
    let is_added = balance.is_some_and(|it| it.is_exact) && all.iter().any(|it| it.1.len() == 1);
    let is_near = |column: usize| amounts.iter().any(|it| it.abs_diff(column) == 1);
    if all[0].1.iter().all(|it| is_code(it)) && entries.iter().all(|it| own.read(it).is_some()) {
        all.truncate(1);
    } else if is_added {
        all.retain(|(place, said)| place.column().is_none_or(is_near) || said.len() == 1);
    }
    all.retain(|(_, said)| !said.is_empty());
    (all, known)
}

/// Keeps the entries in the `wanted` currency: `any`, or its spellings with commas between,
/// perhaps after `COLUMN=`. Returns the columns of currencies, or `None` if nothing names one.
pub(super) fn keep_one(
    table: &Table<'_>,
    entries: &mut Vec<Entry<'_>>,
    amounts: &[usize],
    balance: Option<&Balance>,
    wanted: Option<&str>,
) -> Result<Option<Vec<usize>>, ReadError> {
    let (mut all, mut known) = places(table, entries, amounts, balance);
    let refused = |all: &[Said]| table.text.error(readings(table, all));
    let wanted = match wanted {
        None if all.iter().any(|it| it.1.len() > 1) => return Err(refused(&all)),
        None if all.is_empty() => return Ok(None),
        None | Some("any") => return Ok(Some(known)),
        Some(wanted) => wanted,
    };
    let (name, list) = wanted.rsplit_once('=').unwrap_or(("", wanted));
    let spellings: Vec<String> = list.split(',').map(|it| canonical(it.trim())).collect();
    let has_it = |said: &Said| spellings.iter().any(|it| said.1.contains(it));
    let every = (0..table.columns()).map(|column| Place::Column(column).said(entries));
    if !name.is_empty() {
        let column = columns::named(table, name, Setting::CURRENCY)?;
        let place = Place::of(table, entries, column).unwrap_or(Place::Column(column));
        all.retain(|it| it.0.column().is_none() && it.1.len() > 1);
        all.push(place.said(entries));
    } else if all.is_empty() && !list.is_empty() {
        // Its name may be in any language.
        all.extend(every.filter(has_it));
    }
    if !all.iter().any(has_it) {
        return Err(table
            .text
            .error(format!("no amount is in {}", quoted(wanted)))
            .see(Setting::CURRENCY));
    }
    // Each place is a reading, and all must keep the same rows. A lone `$` says nothing.
    all.retain(|it| it.0.column().is_some() || it.1.len() > 1 || has_it(it));
    let kept = |(place, said): &Said| -> Vec<bool> {
        let is_all = said.iter().all(|it| spellings.contains(it));
        let is_wanted = |it: &str| spellings.contains(&canonical(it));
        entries.iter().map(|it| is_all || place.read(it).is_some_and(is_wanted)).collect()
    };
    let first = kept(&all[0]);
    if all[1..].iter().any(|it| kept(it) != first) {
        return Err(refused(&all));
    }
    let mut is_kept = first.into_iter();
    entries.retain(|_| is_kept.next() == Some(true));
    known.extend(all.iter().filter_map(|it| it.0.column()));
    Ok(Some(known))
}

/// What each place says, and how to choose.
fn readings(table: &Table<'_>, all: &[Said]) -> Message {
    let shown = |(place, said): &Said| {
        let values = listed(said.iter().take(8).map(|it| quoted(it)), "and");
        place.column().map_or(values.clone(), |it| format!("{values} by column {}", table.call(it)))
    };
    let column = all.iter().find_map(|it| Some((it.0.column()?, it.1.last()?)));
    let example = column.filter(|_| all.len() > 1).map(|(at, value)| format!("{}={value}", at + 1));
    let found = all.iter().flat_map(|it| &it.1).find(|it| !it.is_empty());
    let example = example.unwrap_or_else(|| found.map(ToString::to_string).unwrap_or_default());
    let readings = all.iter().take(8).map(shown).collect::<Vec<_>>().join(", or ");
    one_currency(format!("the amounts may be in different currencies: {readings}"), &example)
}

/// Why amounts in these currencies cannot be added, if they cannot.
pub(super) fn refusal<'a>(currencies: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let all: BTreeSet<String> = currencies.into_iter().map(canonical).collect();
    let shown = listed(all.iter().take(8).map(|it| quoted(it)), "and");
    (all.len() > 1).then(|| format!("the amounts are in different currencies, {shown}"))
}
