//! The numbers of a column, as far as they tell what it holds.

use super::amount::{Mark, Written, has_cents, is_serial};
use super::table::Table;
use super::vocabulary::{Side, is_amount_title, is_code_title, is_number_title};

/// The arithmetic between columns is tried on so many rows.
pub(super) const SAMPLE: usize = 1000;
/// It is done with so many decimals, and on values below a bound that keeps their sums in range.
const SCALE: u32 = 8;
pub(super) const UNIT: i128 = 10i128.pow(SCALE);
const BOUND: u128 = 1 << 100;

/// Where a row's amount stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AmountColumns {
    One(usize),
    /// In one of two columns.
    Sides {
        debit: usize,
        credit: usize,
    },
}

impl AmountColumns {
    pub(super) fn columns(self) -> Vec<usize> {
        match self {
            Self::One(column) => vec![column],
            Self::Sides { debit, credit } => vec![debit, credit],
        }
    }
}

/// A column of numbers, or a column of debits with its credits.
pub(super) struct Figures {
    pub(super) source: AmountColumns,
    /// Whether it is headed "Amount".
    pub(super) is_titled: bool,
    /// Those of the first rows of the body.
    pub(super) values: Vec<Option<i128>>,
    /// For each row, whether it has a number other than zero.
    pub(super) is_set: Vec<bool>,
    /// Whether any has decimals, a currency or a minus, as dates and references do not.
    pub(super) has_money: bool,
    /// Whether they are whole, and count the rows or are dates.
    pub(super) is_serial: bool,
    /// Whether they are that, or are headed or written as references are.
    pub(super) is_code: bool,
}

impl Figures {
    /// The first `rows` of a column, if they are mostly numbers. One that is named as the amount is
    /// taken however bad its cells are, so that they are reported and no other is read in its place.
    pub(super) fn of(table: &Table<'_>, column: usize, rows: usize) -> Option<Self> {
        let (name, is_titled) = (table.name(column), is_amount_title(table.name(column)));
        let cells = || table.body.iter().take(rows).map(|record| record.cell(column));
        let (mut numbers, mut others, mut has_money) = (0, 0, false);
        let survey = |cell: &str| {
            let written = Written::parse(cell);
            if written.is_none() && !has_cents(cell) {
                others += usize::from(!cell.is_empty() && Written::dash(cell).is_none());
                return false;
            }
            numbers += 1;
            has_money |= written.is_none_or(|it| it.is_like_money() || it.is_negative);
            written.is_none_or(|it| !it.is_zero())
        };
        let is_set = cells().map(survey).collect();
        (is_titled || numbers >= others.max(1)).then_some(())?;
        let written: Vec<_> = cells().take(SAMPLE).map(Written::parse).collect();
        let mark = written.iter().find_map(|written| written.as_ref()?.evidence());
        let numbers = cells().zip(&written).filter_map(|(cell, written)| written.map(|_| cell));
        let is_fixed = name.is_empty()
            && table.header.is_some()
            && cells().all(|it| it == table.body[0].cell(column));
        let (numbers, is_plain) = (numbers.collect::<Vec<_>>(), !has_money && !is_titled);
        let is_serial = is_fixed || is_serial(&numbers);
        // References are of one length, and not all round.
        let is_even = numbers.windows(2).all(|pair| pair[0].len() == pair[1].len())
            && !numbers.iter().all(|it| it.ends_with('0'));
        let is_padded = numbers.iter().any(|it| it.len() > 1 && it.starts_with('0'));
        let is_code = is_number_title(name) || (is_even && (is_padded || is_code_title(name)));
        Some(Self {
            source: AmountColumns::One(column),
            is_titled,
            values: written.iter().map(|&written| value(written?, mark)).collect(),
            is_set,
            has_money,
            is_serial: is_serial && is_plain,
            is_code: (is_serial || is_code) && is_plain,
        })
    }

    /// Two columns as one, with the debits negative.
    pub(super) fn of_sides(debit: &Self, credit: &Self) -> Self {
        let net = |(debit, credit): (&Option<i128>, &Option<i128>)| {
            debit.or(*credit).map(|_| credit.unwrap_or(0).abs() - debit.unwrap_or(0).abs())
        };
        Self {
            source: AmountColumns::Sides { debit: debit.column(), credit: credit.column() },
            is_titled: false,
            values: debit.values.iter().zip(&credit.values).map(net).collect(),
            is_set: debit.is_set.iter().zip(&credit.is_set).map(|(a, b)| a | b).collect(),
            has_money: debit.has_money || credit.has_money,
            is_serial: false,
            is_code: false,
        }
    }

    /// Its column, or that of its debits.
    pub(super) fn column(&self) -> usize {
        let (AmountColumns::One(column) | AmountColumns::Sides { debit: column, .. }) = self.source;
        column
    }
}

/// Without a `mark` to go by, `1,250` and `1.250` are in the thousands, and `1.250e3` is not.
fn value(written: Written<'_>, mark: Option<Mark>) -> Option<i128> {
    let has_point = written.digits.contains('.');
    let likely = if has_point == (written.exponent == 0) { Mark::Comma } else { Mark::Point };
    let units = written.value(mark.unwrap_or(likely))?.trimmed(0).at_scale(SCALE)?;
    let units = (units.unsigned_abs() < BOUND).then_some(units)?;
    Some(if written.side == Some(Side::Debit) { -units } else { units })
}
