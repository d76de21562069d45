//! The numbers of a column, as far as they tell what it holds.

use super::amount::{Mark, Written, has_cents};
use super::table::Table;
use super::vocabulary::{Role, Side, label_rank};

/// The arithmetic between columns is tried on so many rows.
pub(super) const SAMPLE: usize = 1000;
/// It is done with so many decimals, and on values below a bound that keeps their sums in range.
const SCALE: u32 = 8;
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
    pub(super) role: Role,
    /// Those of the first rows of the body.
    pub(super) values: Vec<Option<i128>>,
    /// For each row, whether it has a number other than zero.
    pub(super) is_set: Vec<bool>,
    /// Whether any has decimals, a currency or a minus, as dates and references do not.
    pub(super) has_money: bool,
    /// Whether it has no positive numbers, or as two columns, whether just one has none.
    pub(super) is_signed: bool,
    /// Whether they run as references and dates do.
    pub(super) is_serial: bool,
}

impl Figures {
    /// The first `rows` of a column, if they are mostly numbers. One that is named as the amount is
    /// taken however bad its cells are, so that they are reported and no other is read in its place.
    pub(super) fn of(table: &Table<'_>, column: usize, rows: usize) -> Option<Self> {
        let mut role = Role::of(table.name(column));
        // A column of references or dates is hardly ever chosen, so its first rows will do.
        let rows = if role == Role::Code { SAMPLE } else { rows };
        let cells = || table.body.iter().take(rows).map(|record| record.cell(column));
        let (mut numbers, mut others, mut has_money, mut is_signed) = (0, 0, false, true);
        let survey = |cell: &str| {
            let written = Written::parse(cell);
            if written.is_none() && !has_cents(cell) {
                others += usize::from(!cell.is_empty() && Written::dash(cell).is_none());
                return false;
            }
            numbers += 1;
            has_money |= written.is_none_or(|it| it.is_like_money() || it.is_negative);
            is_signed &= written.is_some_and(|it| it.is_negative || it.is_zero());
            written.is_none_or(|it| !it.is_zero())
        };
        let is_set = cells().map(survey).collect();
        // "Invoice" may head the sums of the invoices.
        if role == Role::Code && has_money && label_rank(table.name(column)) > 0 {
            role = Role::Unknown;
        }
        let needed = if role >= Role::Part { 1 } else { others.max(1) };
        (role == Role::Amount || numbers >= needed).then_some(())?;
        let written: Vec<_> = cells().take(SAMPLE).map(Written::parse).collect();
        let mark = written.iter().find_map(|written| written.as_ref()?.evidence());
        let numbers = cells().zip(&written).filter_map(|(cell, written)| written.map(|_| cell));
        Some(Self {
            source: AmountColumns::One(column),
            role,
            values: written.iter().map(|&written| value(written?, mark)).collect(),
            is_set,
            has_money,
            is_signed,
            is_serial: is_serial(&numbers.collect::<Vec<_>>()),
        })
    }

    /// Two columns as one, with the debits negative.
    pub(super) fn of_sides(debit: &Self, credit: &Self) -> Self {
        let net = |(debit, credit): (&Option<i128>, &Option<i128>)| {
            debit.or(*credit).map(|_| credit.unwrap_or(0).abs() - debit.unwrap_or(0).abs())
        };
        Self {
            source: AmountColumns::Sides { debit: debit.column(), credit: credit.column() },
            role: debit.role.max(credit.role),
            values: debit.values.iter().zip(&credit.values).map(net).collect(),
            is_set: debit.is_set.iter().zip(&credit.is_set).map(|(a, b)| a | b).collect(),
            has_money: debit.has_money || credit.has_money,
            is_signed: debit.is_signed != credit.is_signed,
            is_serial: false,
        }
    }

    /// Its column, or that of its debits.
    pub(super) fn column(&self) -> usize {
        let (AmountColumns::One(column) | AmountColumns::Sides { debit: column, .. }) = self.source;
        column
    }

    /// Whether it might be the day of the month, at the head of each row.
    pub(super) fn is_like_days(&self) -> bool {
        let days = || self.values.iter().flatten();
        self.column() == 0
            && !self.has_money
            && days().all(|&day| day <= 31 * 10i128.pow(SCALE))
            && (days().is_sorted() || days().rev().is_sorted())
    }

    /// Whether it may be the balance of `whole` with rows left out: its cents never change, and
    /// `whole` is too large for days or quantities.
    pub(super) fn may_sum(&self, whole: &Self) -> bool {
        let unit = 10i128.pow(SCALE);
        let mut cents = self.values.iter().flatten().map(|value| value.rem_euclid(unit));
        cents.next().is_some_and(|first| first != 0 && cents.all(|cents| cents == first))
            && whole.values.iter().flatten().any(|&value| value > 31 * unit)
    }

    /// Whether it is much smaller or much emptier than `other`, as a fee is beside its payment.
    pub(super) fn is_minor_to(&self, other: &Self) -> bool {
        let shared = self.values.iter().zip(&other.values).filter_map(|(&a, &b)| a.zip(b));
        let (own, others) =
            shared.fold((0, 0), |sums, (a, b)| (sums.0 + a.abs(), sums.1 + b.abs()));
        let set = |of: &Self| of.is_set.iter().take(SAMPLE).filter(|&&is_set| is_set).count();
        2 * own < others || 2 * set(self) <= set(other)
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

/// Whether numbers count the rows, follow the calendar, or are codes of one length.
fn is_serial(cells: &[&str]) -> bool {
    let is_ordered = |numbers: &[u64]| numbers.is_sorted() || numbers.iter().rev().is_sorted();
    let day_of_year = |cell: &&str| {
        let (day, month) =
            cell.trim_end_matches('.').split_once('.').filter(|_| cell.len() >= 5)?;
        let (day, month): (u64, u64) = (day.parse().ok()?, month.parse().ok()?);
        ((1..=31).contains(&day) && (1..=12).contains(&month)).then(|| 31 * month + day)
    };
    if let Some(days) = cells.iter().map(day_of_year).collect::<Option<Vec<_>>>() {
        return days.len() > 1 && is_ordered(&days) && days[0].abs_diff(days[days.len() - 1]) < 93;
    }
    let Ok(numbers) = cells.iter().map(|cell| cell.parse()).collect::<Result<Vec<u64>, _>>() else {
        return false;
    };
    let (least, most) = numbers.iter().fold((u64::MAX, 0), |(a, b), &n| (a.min(n), b.max(n)));
    let length = cells[0].len();
    let is_code = length >= 4
        && cells.iter().all(|cell| cell.len() == length)
        && numbers.iter().any(|number| number % 10 != 0)
        && (length >= 7 || cells.len() >= 10 || most - least <= least / 10);
    is_code
        || numbers.windows(2).all(|pair| pair[1].checked_sub(1) == Some(pair[0]))
        || cells.iter().any(|cell| (2..=4).contains(&cell.len()) && cell.starts_with('0'))
}
