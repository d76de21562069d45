//! Giving debits and credits opposite signs, where a ledger marks them and has no signs of its own.

use super::arithmetic::{Balance, Step};
use super::entries::Entry;
use super::flags::Flags;
use super::hints::Negative;
use super::table::Table;
use super::vocabulary::Side;
use super::words::lists;
use crate::formats::ReadError;
use crate::human::{listed, quoted};

/// What the signs are read from.
pub(super) struct Signs<'a> {
    pub(super) table: &'a Table<'a>,
    /// One column, or the debits and the credits.
    pub(super) amounts: &'a [usize],
    pub(super) labels: Option<usize>,
    pub(super) balance: Option<Balance>,
}

impl Signs<'_> {
    /// Without `negative`, the file must show which side is negative.
    pub(super) fn apply(
        &self,
        entries: &mut [Entry<'_>],
        negative: Option<&Negative>,
    ) -> Result<(), ReadError> {
        let told = match negative {
            Some(Negative::Nothing) => return Ok(()),
            Some(Negative::Flagged(values)) => return self.negate_flagged(entries, values),
            Some(Negative::Side(side)) => Some(*side),
            None => None,
        };
        let has_sides = |entries: &[Entry<'_>]| entries.iter().any(|it| it.written.side.is_some());
        let marks = if has_sides(entries) { None } else { self.read_flags(entries)? };
        if !has_sides(entries) {
            let cause =
                "--negative does not apply: no unsigned amounts are marked as debits and credits";
            return told.map_or(Ok(()), |_| Err(self.table.text.error(cause)));
        }
        let of_side = |side| {
            let written = entries.iter().map(|entry| entry.written);
            written.filter(move |it| it.side == side && !it.is_zero())
        };
        let has = |side| of_side(side).next().is_some();
        // A side whose amounts all have a minus is signed already.
        let is_signed =
            |&side: &Side| has(Some(side)) && of_side(Some(side)).all(|it| it.is_negative);
        let signed = [Side::Debit, Side::Credit].into_iter().find(is_signed);
        let side = match (told, [Some(Side::Debit), Some(Side::Credit), None].map(has)) {
            (Some(side), _) => side,
            _ if signed.is_some() => return Ok(()),
            (_, [true, true, _]) => self.shown_negative(entries, marks)?,
            // Among bare amounts, the marked ones are the exception.
            (_, [true, _, true]) => Side::Debit,
            (_, [_, true, true]) => Side::Credit,
            _ => return Ok(()),
        };
        for written in entries.iter_mut().map(|entry| &mut entry.written) {
            written.is_negative ^=
                (written.side == Some(side)) != (signed.is_some() && written.side == signed);
        }
        Ok(())
    }

    /// The side that lowers the balance, or that is marked as going out. A bank's debits are
    /// negative and a seller's credits are, so those words alone settle nothing.
    fn shown_negative(
        &self,
        entries: &[Entry<'_>],
        marks: Option<usize>,
    ) -> Result<Side, ReadError> {
        let by_balance = |step: &Step| {
            let line = self.table.body[step.row].line;
            let entry = &entries[entries.binary_search_by_key(&line, |it| it.record.line).ok()?];
            let is_debit =
                marks.map_or(step.amount < 0, |_| entry.written.side == Some(Side::Debit));
            Some(if is_debit == (step.change < 0) { Side::Debit } else { Side::Credit })
        };
        let goes_out = |it: &Entry<'_>| {
            lists("- − out af", &it.record.cell(marks?).to_lowercase()).then_some(Side::Debit)
        };
        let shown = self.balance.iter().flat_map(|it| &it.steps).find_map(by_balance);
        shown.or_else(|| entries.iter().find_map(goes_out)).ok_or_else(|| {
            let columns = marks.map_or(self.amounts.to_vec(), |marks| vec![marks]);
            self.table.text.error(format!(
                "debits and credits are told apart by column {}, and either may be negative; pass \
                 --negative debits, --negative credits or --negative none{}",
                listed(columns.iter().map(|&column| self.table.call(column)), "and"),
                if columns.len() > 1 { " (the debits are the first), or one --column" } else { "" }
            ))
        })
    }

    fn negate_flagged(
        &self,
        entries: &mut [Entry<'_>],
        wanted: &[String],
    ) -> Result<(), ReadError> {
        let all = Flags::all(self.table, entries, self.amounts[0], self.labels);
        let has_them = |flags: &&Flags<'_>| wanted.iter().all(|it| flags.place(it).is_some());
        let Some(flags) = all.iter().find(has_them) else {
            return Err(self.table.text.error(format!(
                "--negative: no column of marks has {}; give debits, credits, none or a mark",
                listed(wanted.iter().map(|value| quoted(value)), "and")
            )));
        };
        for entry in entries {
            let cell = entry.record.cell(flags.column);
            entry.written.is_negative |= wanted.iter().any(|it| it.eq_ignore_ascii_case(cell));
        }
        Ok(())
    }

    /// Takes the entries' sides from a column of marks if there is one, and returns that column.
    fn read_flags(&self, entries: &mut [Entry<'_>]) -> Result<Option<usize>, ReadError> {
        if entries.iter().any(|entry| entry.written.is_negative) {
            return Ok(None);
        }
        let (table, all) =
            (self.table, Flags::all(self.table, entries, self.amounts[0], self.labels));
        let two_way = self.balance.as_ref().filter(|balance| {
            balance.steps.windows(2).any(|pair| (pair[0].change < 0) != (pair[1].change < 0))
        });
        let by_words = all.iter().find_map(|flags| Some((flags, flags.by_words()?)));
        let by_balance = || all.iter().find_map(|it| Some((it, it.by_balance(table, two_way?)?)));
        if let Some((flags, sides)) = by_words.or_else(by_balance) {
            for entry in entries {
                let place = flags.place(entry.record.cell(flags.column));
                entry.written.side = place.map(|place| sides[place]);
            }
            return Ok(Some(flags.column));
        }
        // A balance that goes one way under all of a column's values shows that they are no signs.
        let is_open = |flags: &&Flags<'_>| {
            self.balance.as_ref().is_none_or(|balance| flags.by_balance(table, balance).is_none())
        };
        let suspect = all.iter().filter(is_open).find(|it| it.may_be_signs(table, self.amounts[0]));
        let cause = match (suspect, two_way) {
            (None, None) => return Ok(None),
            (Some(flags), None) => format!(
                "column {} holds {}, which may be the signs of the amounts; name the negative \
                 ones, as in --negative {}, or use --negative none",
                table.call(flags.column),
                listed(flags.values.iter().map(|value| quoted(value)), "and"),
                quoted(flags.values[0])
            ),
            (_, Some(balance)) => format!(
                "the amounts in column {} have no signs, yet the balance in column {} both \
                 rises and falls; name the marks of the negative ones with --negative, or use \
                 --negative none",
                table.call(self.amounts[0]),
                table.call(balance.column)
            ),
        };
        Err(table.text.error(cause))
    }
}
