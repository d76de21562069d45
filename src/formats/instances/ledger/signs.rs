//! Giving debits and credits opposite signs, where a ledger marks them and has no signs of its own.

use super::arithmetic::{Balance, Step};
use super::entries::Entry;
use super::flags::Flags;
use super::hints::{Negative, one_currency};
use super::table::Table;
use super::vocabulary::Side;
use super::words::lists;
use crate::formats::io::ReadError;
use crate::human::{listed, quoted};
use crate::message::{Message, Setting};

/// What the signs are read from.
pub(super) struct Signs<'a> {
    pub(super) table: &'a Table<'a>,
    /// One column, or the debits and the credits.
    pub(super) amounts: &'a [usize],
    pub(super) labels: Option<usize>,
    pub(super) balance: Option<&'a Balance>,
    /// The columns of currencies, or `None` if nothing names one.
    pub(super) currencies: Option<Vec<usize>>,
}

impl Signs<'_> {
    /// Without `negative`, the file must show which side is negative.
    pub(super) fn apply(
        &self,
        entries: &mut [Entry<'_>],
        negative: Option<&Negative>,
    ) -> Result<(), ReadError> {
        let mut all = Flags::all(self.table, entries, self.amounts[0], self.labels);
        all.retain(|it| self.currencies.iter().flatten().all(|&column| column != it.column));
        let marks = match negative {
            Some(Negative::Nothing) => return Ok(()),
            Some(Negative::Flagged(values)) => Some(self.negate_flagged(&all, entries, values)?),
            Some(Negative::Side(side)) => self.negate_side(&all, entries, Some(*side))?,
            None => self.negate_side(&all, entries, None)?,
        };
        let is_open = self.currencies.is_none() && !self.balance.is_some_and(|it| it.is_exact);
        all.retain(|it| is_open && Some(it.column) != marks);
        match all.iter().find(|it| it.may_be_currencies(self.table, self.amounts)) {
            None => Ok(()),
            Some(flags) => {
                let cause =
                    format!("{}, which may be different currencies", flags.shown(self.table));
                Err(self.table.text.error(one_currency(cause, flags.values[0])))
            }
        }
    }

    /// Returns the column of marks, if there is one.
    fn negate_side(
        &self,
        all: &[Flags<'_>],
        entries: &mut [Entry<'_>],
        told: Option<Side>,
    ) -> Result<Option<usize>, ReadError> {
        let has_sides = |entries: &[Entry<'_>]| entries.iter().any(|it| it.written.side.is_some());
        let marks = if has_sides(entries) { None } else { self.read_flags(all, entries)? };
        if !has_sides(entries) {
            let cause = "no side can be negative: no amounts are marked as debits and credits";
            return told
                .map_or(Ok(None), |_| Err(self.table.text.error(cause).see(Setting::NEGATIVE)));
        }
        let of_side = |side| {
            let written = entries.iter().map(|entry| entry.written);
            written.filter(move |it| it.side == side && !it.is_zero())
        };
        let has = |side| of_side(side).next().is_some();
        // A side whose amounts all have a minus is signed already, unless the balance denies it.
        let is_denied = marks.is_some() && self.two_way().is_some();
        let is_signed = |&side: &Side| {
            !is_denied && has(Some(side)) && of_side(Some(side)).all(|it| it.is_negative)
        };
        let signed = [Side::Debit, Side::Credit].into_iter().find(is_signed);
        let is_borne_out = |it: &Balance| {
            it.steps.iter().all(|it| !it.is_against()) && self.lowering(entries, marks).len() > 1
        };
        let side = match (told, [Some(Side::Debit), Some(Side::Credit), None].map(has)) {
            (Some(side), _) => side,
            _ if signed.is_some() => return Ok(marks),
            _ if marks.is_some() && self.balance.is_some_and(is_borne_out) => return Ok(marks),
            (_, [true, true, _]) => self.shown_negative(entries, marks)?,
            // Among bare amounts, the marked ones are the exception.
            (_, [true, _, true]) => Side::Debit,
            (_, [_, true, true]) => Side::Credit,
            // Only its title tells a lone side from amounts beside an empty column of notes.
            _ if self.amounts.len() > 1 && self.balance.is_some() => {
                let is_side = |&it: &usize| Side::of_column(self.table.name(it)).is_some();
                let side = self.shown_negative(entries, marks)?;
                self.amounts.iter().any(is_side).then_some(side).ok_or_else(|| self.open(marks))?
            }
            _ => return Ok(marks),
        };
        for written in entries.iter_mut().map(|entry| &mut entry.written) {
            written.is_negative ^=
                (written.side == Some(side)) != (signed.is_some() && written.side == signed);
        }
        Ok(marks)
    }

    /// The balance, if it moves with some amounts and against others.
    fn two_way(&self) -> Option<&Balance> {
        let turns = |pair: &[Step]| pair[0].is_against() != pair[1].is_against();
        self.balance.filter(|balance| balance.steps.windows(2).any(turns))
    }

    /// The sides that the balance's steps show to lower it.
    fn lowering(&self, entries: &[Entry<'_>], marks: Option<usize>) -> Vec<Side> {
        let shown = |step: &Step| {
            let line = self.table.body[step.row].line;
            let entry = &entries[entries.binary_search_by_key(&line, |it| it.record.line).ok()?];
            // Without a column of marks, the arithmetic took all debits as negative already.
            let is_debit = match marks {
                Some(_) => (entry.written.side? == Side::Debit) == step.is_against(),
                None => (!entry.written.is_negative).then_some(!step.is_against())?,
            };
            Some(if is_debit { Side::Debit } else { Side::Credit })
        };
        let mut sides: Vec<Side> =
            self.balance.iter().flat_map(|it| &it.steps).filter_map(shown).collect();
        sides.dedup();
        sides
    }

    /// The side that lowers the balance, or that is marked as going out. A bank's debits are
    /// negative and a seller's credits are, so those words alone settle nothing.
    fn shown_negative(
        &self,
        entries: &[Entry<'_>],
        marks: Option<usize>,
    ) -> Result<Side, ReadError> {
        let goes_out = |it: &Entry<'_>| {
            marks.is_some_and(|marks| lists("- − out af", &it.record.cell(marks).to_lowercase()))
        };
        let is_unsigned = entries.iter().all(|it| !it.written.is_negative);
        match self.lowering(entries, marks)[..] {
            [side] => Ok(side),
            [] if is_unsigned && entries.iter().any(goes_out) => Ok(Side::Debit),
            _ => Err(self.open(marks)),
        }
    }

    fn open(&self, marks: Option<usize>) -> ReadError {
        let columns = marks.map_or(self.amounts.to_vec(), |marks| vec![marks]);
        let is_pair = columns.len() > 1;
        let refusal = self.table.text.error(format!(
            "debits and credits are told apart by column {}, and either may be negative{}; say which are",
            listed(columns.iter().map(|&column| self.table.call(column)), "and"),
            if is_pair { " (the debits are the first)" } else { "" }
        ));
        let sides = ["debits", "credits", "none"].map(|side| Setting::NEGATIVE.word(side));
        sides.into_iter().chain(is_pair.then_some(Setting::COLUMN)).fold(refusal, ReadError::see)
    }

    fn negate_flagged(
        &self,
        all: &[Flags<'_>],
        entries: &mut [Entry<'_>],
        wanted: &[String],
    ) -> Result<usize, ReadError> {
        let has_them = |flags: &&Flags<'_>| wanted.iter().all(|it| flags.place(it).is_some());
        let Some(flags) = all.iter().find(has_them) else {
            return Err(self
                .table
                .text
                .error(format!(
                    "no column of marks has {}; give debits, credits, none or a mark",
                    listed(wanted.iter().map(|value| quoted(value)), "and")
                ))
                .see(Setting::NEGATIVE));
        };
        let is_named = |entry: &Entry<'_>| {
            wanted.iter().any(|it| it.eq_ignore_ascii_case(entry.record.cell(flags.column)))
        };
        // Among unsigned amounts, one with a minus is a reversal.
        let is_unsigned = entries
            .iter()
            .any(|it| is_named(it) && !it.written.is_negative && !it.written.is_zero());
        for entry in entries {
            entry.written.is_negative ^= is_unsigned && is_named(entry);
        }
        Ok(flags.column)
    }

    /// Takes the entries' sides from a column of marks if there is one, and returns that column.
    fn read_flags(
        &self,
        all: &[Flags<'_>],
        entries: &mut [Entry<'_>],
    ) -> Result<Option<usize>, ReadError> {
        let (table, two_way) = (self.table, self.two_way());
        let by_words = all.iter().find_map(|flags| Some((flags, flags.by_words()?)));
        let by_balance = || all.iter().find_map(|it| Some((it, it.by_balance(table, two_way?)?)));
        if let Some((flags, sides)) = by_words.or_else(by_balance) {
            for entry in entries {
                let place = flags.place(entry.record.cell(flags.column));
                entry.written.side = place.map(|place| sides[place]);
            }
            return Ok(Some(flags.column));
        }
        // A balance that follows signed amounts, or goes one way under all of a column's values,
        // shows that they are no signs.
        let is_signed = entries.iter().any(|entry| entry.written.is_negative);
        let is_open = |flags: &&Flags<'_>| {
            self.balance.is_none_or(|it| !is_signed && flags.by_balance(table, it).is_none())
        };
        let suspect = all.iter().filter(is_open).find(|it| it.may_be_signs(table, entries));
        let cause = match (suspect, two_way) {
            (None, None) => return Ok(None),
            (Some(flags), None) => Message::new(format!(
                "{}, which may be the signs or the currencies of the amounts; name the negative \
                 ones, or one currency, or say that none is negative",
                flags.shown(table)
            ))
            .see(Setting::NEGATIVE.word(flags.values[0]))
            .see(Setting::CURRENCY.word(flags.values[0])),
            (_, Some(balance)) => Message::new(format!(
                "the balance in column {} both rises and falls by amounts of one sign in column {}; \
                 name the marks of the negative ones, or say that there are none",
                table.call(balance.column),
                table.call(self.amounts[0])
            ))
            .see(Setting::NEGATIVE),
        };
        Err(table.text.error(cause).see(Setting::NEGATIVE.word("none")))
    }
}
