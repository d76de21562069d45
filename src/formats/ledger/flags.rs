//! Columns with only a few values, which may be the signs of the amounts beside them.

use super::arithmetic::Balance;
use super::currency::is_currency;
use super::entries::Entry;
use super::table::Table;
use super::vocabulary::{self, Side, Summing};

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

    fn names_both_sides(&self) -> bool {
        let names = |side| self.values.iter().any(|value| Side::of_flag(value) == Some(side));
        names(Side::Debit) && names(Side::Credit)
    }

    /// The side of each value, if all are known: D and C, IN and OUT, or CR beside some amounts.
    pub(super) fn by_words(&self) -> Option<Vec<Side>> {
        let is_lone_suffix = self.is_suffix && matches!(self.values[..], [only] if only.len() == 2);
        (self.names_both_sides() || is_lone_suffix).then_some(())?;
        self.values.iter().map(|value| Side::of_flag(value)).collect()
    }

    /// The side of each value, if the balance always falls or always rises with it.
    pub(super) fn by_balance(&self, table: &Table<'_>, balance: &Balance) -> Option<Vec<Side>> {
        let mut sides = vec![None; self.values.len()];
        for step in &balance.steps {
            let side = if step.change < 0 { Side::Debit } else { Side::Credit };
            let seen = &mut sides[self.place(table.body[step.row].cell(self.column))?];
            (*seen.get_or_insert(side) == side).then_some(())?;
        }
        sides.into_iter().collect()
    }

    /// Whether these may be the signs of unsigned amounts, as two values are unless a name says
    /// what else they are.
    pub(super) fn may_be_signs(&self, table: &Table<'_>, amounts: usize) -> bool {
        let name = table.name(self.column);
        let is_word = |value: &&str| {
            !value.contains(char::is_numeric)
                && value.contains(char::is_alphabetic)
                && value.split(' ').count() <= 2
        };
        let are_all = |is: fn(&str) -> bool| self.values.iter().all(|value| is(value));
        let is_pair = self.values.len() == 2
            && self.values.iter().all(is_word)
            && !(are_all(is_currency) || are_all(vocabulary::is_answer));
        let is_open = match are_all(|value| value.chars().count() <= 2) {
            true => (self.is_repeated || !self.is_label) && vocabulary::label_rank(name) == 0,
            false => {
                self.is_repeated
                    && !self.is_label
                    && !vocabulary::is_known_as_no_sign(name, table.name(amounts))
            }
        };
        (self.is_suffix && self.values == ["-"])
            || (self.names_both_sides() && !self.is_label)
            || (is_pair && (is_open || name.contains('/')))
    }
}
