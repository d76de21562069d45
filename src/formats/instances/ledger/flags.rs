//! Columns with only a few values, which may be the signs of the amounts beside them.

use super::arithmetic::Balance;
use super::entries::Entry;
use super::table::Table;
use super::vocabulary;
use super::vocabulary::{Side, Summing};
use crate::human::{listed, quoted};

const MOST_VALUES: usize = 8;

pub(super) struct Flags<'a> {
    pub(super) column: usize,
    /// Without the empty one.
    pub(super) values: Vec<&'a str>,
    /// Whether it stands next to the amounts, and is empty in some rows that are no totals.
    is_suffix: bool,
    /// Whether it is the text that tells the rows apart.
    is_label: bool,
    is_repeated: bool,
}

impl<'a> Flags<'a> {
    /// All such columns: those with the fewest values first, and then the nearest to the amounts.
    pub(super) fn all(
        table: &Table<'_>,
        entries: &[Entry<'a>],
        amounts: usize,
        labels: Option<usize>,
    ) -> Vec<Self> {
        let of = |column: usize| {
            let mut values: Vec<&str> = Vec::new();
            for cell in entries.iter().map(|entry| entry.record.cell(column)) {
                if !cell.is_empty() && !values.iter().any(|seen| seen.eq_ignore_ascii_case(cell)) {
                    (values.len() < MOST_VALUES).then(|| values.push(cell))?;
                }
            }
            values.retain(|value| Summing::of(value) != Some(Summing::Surely));
            let is_blank = |it: &Entry<'_>| it.record.cell(column).is_empty() && it.is_labelled();
            let is_suffix = column.abs_diff(amounts) == 1 && entries.iter().any(is_blank);
            let (is_label, is_repeated) = (labels == Some(column), entries.len() > values.len());
            (!values.is_empty()).then_some(Self {
                column,
                values,
                is_suffix,
                is_label,
                is_repeated,
            })
        };
        let columns = (0..table.columns()).filter(|&column| column != amounts);
        let mut all: Vec<Self> = columns.filter_map(of).collect();
        all.sort_by_key(|flags| (flags.values.len(), flags.column.abs_diff(amounts)));
        all
    }

    /// The place of a cell among the values.
    pub(super) fn place(&self, cell: &str) -> Option<usize> {
        self.values.iter().position(|value| value.eq_ignore_ascii_case(cell))
    }

    pub(super) fn names_both_sides(&self) -> bool {
        let names = |side| self.values.iter().any(|value| Side::of_flag(value) == Some(side));
        names(Side::Debit) && names(Side::Credit)
    }

    /// The side of each value, if all are known: D and C, IN and OUT, or CR beside some amounts.
    pub(super) fn by_words(&self) -> Option<Vec<Side>> {
        let is_lone_suffix = self.is_suffix && matches!(self.values[..], [only] if only.len() == 2);
        (self.names_both_sides() || is_lone_suffix).then_some(())?;
        self.values.iter().map(|value| Side::of_flag(value)).collect()
    }

    /// The side of each value, if the balance always moves with its amounts or always against them.
    pub(super) fn by_balance(&self, table: &Table<'_>, balance: &Balance) -> Option<Vec<Side>> {
        let mut sides = vec![None; self.values.len()];
        for step in &balance.steps {
            let side = if step.is_against() { Side::Debit } else { Side::Credit };
            let seen = &mut sides[self.place(table.body[step.row].cell(self.column))?];
            (*seen.get_or_insert(side) == side).then_some(())?;
        }
        sides.into_iter().collect()
    }

    /// Whether it holds several words, and no title says what they are. Without a title, words that
    /// never repeat are names.
    fn is_unexplained(&self, table: &Table<'_>, amounts: usize) -> bool {
        let name = table.name(self.column);
        let is_word = |it: &&str| !it.contains(char::is_numeric) && it.split(' ').count() <= 2;
        self.values.len() > 1
            && self.values.iter().all(is_word)
            && self.values.iter().any(|value| value.contains(char::is_alphabetic))
            && !self.values.iter().all(|value| vocabulary::is_answer(value))
            && (self.is_repeated || self.is_terse() || !name.is_empty())
            && match self.is_terse() && (!self.is_label || name.len() <= 3) {
                true => vocabulary::label_rank(name) == 0,
                false => !vocabulary::is_known_as_no_sign(name, table.name(amounts)),
            }
    }

    fn is_terse(&self) -> bool {
        self.values.iter().all(|value| value.len() <= 2)
    }

    /// Whether these may be the signs of the amounts. Among signed amounts only a pair may, and
    /// only if the signs do not follow it.
    pub(super) fn may_be_signs(&self, table: &Table<'_>, entries: &[Entry<'_>]) -> bool {
        let Some(first) = entries.first() else { return false };
        let has = |value: &str, is_negative: bool| {
            let mut rows = entries.iter().filter(|it| it.written.is_negative == is_negative);
            rows.any(|it| !it.written.is_zero() && it.record.cell(self.column) == value)
        };
        let is_signed = entries.iter().any(|it| it.written.is_negative);
        if is_signed && !self.values.iter().any(|it| has(it, true) && has(it, false)) {
            return false;
        }
        let is_pair = self.values.len() == 2;
        let is_open = match is_pair && self.is_terse() {
            true => self.is_repeated || !self.is_label,
            false => !self.is_label && (self.is_repeated || self.values.len() <= 3),
        };
        let is_slashed = table.name(self.column).contains('/') && self.values.len() <= 3;
        (self.is_suffix && self.values == ["-"])
            || (self.names_both_sides() && !self.is_label)
            || ((is_pair || !is_signed)
                && (is_open || is_slashed)
                && self.is_unexplained(table, first.column))
    }

    /// Whether these may be currencies in a language that we do not know. A unit stands beside its number.
    pub(super) fn may_be_currencies(&self, table: &Table<'_>, amounts: &[usize]) -> bool {
        amounts.iter().any(|it| it.abs_diff(self.column) == 1)
            && (!self.is_label || (self.is_repeated && self.column > amounts[0]))
            && !self.names_both_sides()
            && self.is_unexplained(table, amounts[0])
    }

    /// What messages say of it.
    pub(super) fn shown(&self, table: &Table<'_>) -> String {
        let values = listed(self.values.iter().map(|value| quoted(value)), "and");
        format!("column {} holds {values}", table.call(self.column))
    }
}
