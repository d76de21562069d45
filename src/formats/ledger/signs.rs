//! Giving debits and credits opposite signs, where a ledger marks them and has no signs of its own.

use super::arithmetic::Balance;
use super::entries::Entry;
use super::flags::{Flags, Suspicion};
use super::hints::Negative;
use super::remarks::Remarks;
use super::table::Table;
use super::vocabulary::Side;
use crate::formats::ReadError;
use crate::human::{listed, quoted};

/// What the signs are read from.
pub(super) struct Signs<'a> {
    pub(super) table: &'a Table<'a>,
    /// The columns of the amounts and of the labels.
    pub(super) amounts: usize,
    pub(super) labels: Option<usize>,
    pub(super) balance: Option<Balance>,
}

impl Signs<'_> {
    /// Unless `negative` says otherwise, a suffix is read as a ledger means it, with credits
    /// negative, and a column as a bank does, with debits negative.
    pub(super) fn apply(
        &self,
        entries: &mut [Entry<'_>],
        negative: Option<&Negative>,
        remarks: &mut Remarks,
    ) -> Result<(), ReadError> {
        let told = match negative {
            Some(Negative::Nothing) => return Ok(()),
            Some(Negative::Flagged(values)) => return self.negate_flagged(entries, values),
            Some(Negative::Side(side)) => Some(*side),
            None => None,
        };
        let (usual, what) = if entries.iter().any(|entry| entry.written.side.is_some()) {
            let is_credit = |entry: &Entry<'_>| entry.written.side == Some(Side::Credit);
            let has_suffix = entries.iter().any(|it| is_credit(it) && it.column == self.amounts);
            let side = if has_suffix { Side::Credit } else { Side::Debit };
            (side, side.name().to_owned())
        } else if let Some(found) = self.read_flags(entries, told, remarks)? {
            found
        } else {
            let cause =
                "--negative does not apply: no unsigned amounts are marked as debits and credits";
            return told.map_or(Ok(()), |_| Err(self.table.text.error(cause)));
        };
        // A side whose amounts all have a minus is signed already.
        let is_signed = |side| {
            let written = entries.iter().map(|entry| entry.written);
            let mut of_side =
                written.filter(|it| it.side == Some(side) && !it.is_zero()).peekable();
            of_side.peek().is_some() && of_side.all(|written| written.is_negative)
        };
        let signed = [Side::Debit, Side::Credit].into_iter().find(|&side| is_signed(side));
        let is_one_sided = entries.iter().all(|it| it.written.side == entries[0].written.side);
        if told.is_none() && (signed.is_some() || is_one_sided) {
            return Ok(());
        }
        let side = told.unwrap_or(usual);
        for written in entries.iter_mut().map(|entry| &mut entry.written) {
            written.is_negative ^=
                (written.side == Some(side)) != (signed.is_some() && written.side == signed);
        }
        if told.is_none() {
            let other = if side == Side::Debit { Side::Credit } else { Side::Debit };
            remarks.warn(self.table.text.error(format!(
                "{what} are read as negative; for the opposite, use --negative {}",
                other.name()
            )));
        }
        Ok(())
    }

    fn negate_flagged(
        &self,
        entries: &mut [Entry<'_>],
        wanted: &[String],
    ) -> Result<(), ReadError> {
        let all = Flags::all(self.table, entries, self.amounts, self.labels);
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

    /// Takes the entries' sides from a column. Returns the one that is usually negative, and what
    /// a message calls its rows.
    fn read_flags(
        &self,
        entries: &mut [Entry<'_>],
        told: Option<Side>,
        remarks: &mut Remarks,
    ) -> Result<Option<(Side, String)>, ReadError> {
        if entries.iter().any(|entry| entry.written.is_negative) {
            return Ok(None);
        }
        let (table, all) = (self.table, Flags::all(self.table, entries, self.amounts, self.labels));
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
            let usual = if let [only] = sides[..] { only } else { Side::Debit };
            let values = flags.values.iter().zip(&sides).filter(|(_, side)| **side == usual);
            let values = listed(values.map(|(value, _)| quoted(value)), "or");
            let what =
                format!("{} ({values} in column {})", usual.name(), table.call(flags.column));
            return Ok(Some((usual, what)));
        }
        // A balance that goes one way under all of a column's values shows that they are no signs.
        let is_open = |flags: &&Flags<'_>| {
            self.balance.as_ref().is_none_or(|balance| flags.by_balance(table, balance).is_none())
        };
        let suspects = all.iter().rev().filter(is_open);
        let suspects = suspects.filter_map(|it| Some((it.suspicion(table, self.amounts)?, it)));
        match (suspects.max_by_key(|(suspicion, _)| *suspicion), two_way) {
            (None, None) => {}
            (Some((suspicion, flags)), None) => {
                let doubt = table.text.error(format!(
                    "column {} holds {}, which may be the signs of the amounts; name the negative \
                     ones, as in --negative {}, or use --negative none",
                    table.call(flags.column),
                    listed(flags.values.iter().map(|value| quoted(value)), "and"),
                    quoted(flags.values[0])
                ));
                if suspicion == Suspicion::Strong || told.is_some() {
                    return Err(doubt);
                }
                remarks.warn(doubt);
            }
            (_, Some(balance)) => {
                return Err(table.text.error(format!(
                    "the amounts in column {} have no signs, yet the balance in column {} both \
                     rises and falls; name the marks of the negative ones with --negative, or use \
                     --negative none",
                    table.call(self.amounts),
                    table.call(balance.column)
                )));
            }
        }
        Ok(None)
    }
}
