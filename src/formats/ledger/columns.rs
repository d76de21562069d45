//! Which column holds the amounts.

use super::amount::{Written, has_cents};
use super::hints::Hints;
use super::remarks::Remarks;
use super::table::Table;
use super::vocabulary::{Role, Side, label_rank};
use crate::formats::ReadError;
use crate::human::{listed, quoted};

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

/// What a column holds.
struct Profile {
    column: usize,
    role: Role,
    numbers: usize,
    others: usize,
    has_money: bool,
    has_positives: bool,
    /// Whether its numbers could be references or dates: whole, and of one length or consecutive.
    is_serial: bool,
}

impl Profile {
    fn of(table: &Table<'_>, column: usize) -> Self {
        let role = Role::of(table.name(column));
        let mut profile = Self {
            column,
            role,
            numbers: 0,
            others: 0,
            has_money: false,
            has_positives: false,
            is_serial: true,
        };
        // A column of references or dates is hardly ever chosen, so its first rows will do.
        let rows = table.body.iter().take(if role == Role::Code { 1000 } else { usize::MAX });
        let mut previous: Option<&str> = None;
        for cell in rows.map(|record| record.cell(column)).filter(|cell| !cell.is_empty()) {
            let written = Written::parse(cell);
            if written.is_none() && !has_cents(cell) {
                profile.others += usize::from(Written::dash(cell).is_none());
                continue;
            }
            profile.numbers += 1;
            profile.has_money |= written.is_none_or(|written| written.is_like_money());
            profile.has_positives |=
                written.is_none_or(|written| !written.is_negative && !written.is_zero());
            profile.is_serial &= is_serial(previous.replace(cell), cell);
        }
        // "Invoice" may head the sums of the invoices.
        if role == Role::Code && profile.has_money && label_rank(table.name(column)) > 0 {
            profile.role = Role::Unknown;
        }
        profile
    }

    /// A column that is named as the amount stays a candidate however bad its cells are, so that
    /// they are reported and no other column is read in its place.
    fn is_candidate(&self) -> bool {
        match self.role {
            Role::Amount => true,
            Role::Whole | Role::Part => self.numbers > 0,
            _ => self.numbers > 0 && self.numbers >= self.others,
        }
    }
}

fn is_serial(previous: Option<&str>, cell: &str) -> bool {
    let Ok(number) = cell.parse::<u64>() else { return false };
    previous.is_none_or(|previous| {
        (previous.len() == cell.len() && cell.len() >= 4)
            || previous.parse().ok() == number.checked_sub(1)
    })
}

/// Finds the amounts by the columns' names, and among equals by their content.
pub(super) fn amounts(
    table: &Table<'_>,
    hints: &Hints,
    remarks: &mut Remarks,
) -> Result<AmountColumns, ReadError> {
    if let Some(wanted) = &hints.column {
        return chosen(table, wanted, hints).map(AmountColumns::One);
    }
    if table.columns() == 1 {
        return Ok(AmountColumns::One(0));
    }
    let profiles = (0..table.columns()).map(|column| Profile::of(table, column));
    let candidates: Vec<Profile> = profiles.filter(Profile::is_candidate).collect();
    let top = candidates.iter().map(|profile| profile.role).max();
    let mut best: Vec<&Profile> =
        candidates.iter().filter(|profile| Some(profile.role) == top).collect();
    if top == Some(Role::Unknown) {
        narrow(&mut best, |profile| profile.has_money);
        narrow(&mut best, |profile| !profile.is_serial);
    }
    let agree = |a: &Profile, b: &Profile| {
        table.body.iter().all(|record| record.cell(a.column) == record.cell(b.column))
    };
    best.dedup_by(|a, b| agree(a, b));
    let call = |profiles: &[&Profile], joint| {
        listed(profiles.iter().map(|profile| table.call(profile.column)), joint)
    };
    let side = |side| {
        best.iter().find(|profile| Side::of_column(table.name(profile.column)) == Some(side))
    };
    let cause = match (&best[..], side(Side::Debit).zip(side(Side::Credit))) {
        ([], _) => "no column holds mostly numbers; name the amounts with --column".to_owned(),
        _ if top == Some(Role::Code) => {
            format!(
                "no column looks like amounts; if {} is, name it with --column",
                call(&best, "or")
            )
        }
        ([only], _) => {
            let is_rival = |other: &&Profile| other.role >= Role::Whole && !agree(other, only);
            let rivals: Vec<&Profile> = candidates.iter().filter(is_rival).collect();
            if !rivals.is_empty() {
                let (only, rivals) = (table.call(only.column), call(&rivals, "or"));
                remarks.warn(
                    table.text.error(format!("the amounts are {only}; for {rivals}, use --column")),
                );
            }
            return Ok(AmountColumns::One(only.column));
        }
        ([_, _], Some((debit, credit)))
            if hints.negative.is_some() || debit.has_positives != credit.has_positives =>
        {
            return Ok(AmountColumns::Sides { debit: debit.column, credit: credit.column });
        }
        ([_, _], Some(_)) => format!(
            "the amounts are in {}; choose one with --column, or read both with --negative debits or --negative credits",
            call(&best, "and")
        ),
        _ => {
            format!("the amounts may be in column {}; choose one with --column", call(&best, "or"))
        }
    };
    Err(table.text.error(cause))
}

/// Keeps those that pass, if any do.
fn narrow(profiles: &mut Vec<&Profile>, passes: impl Fn(&&Profile) -> bool) {
    if profiles.iter().any(&passes) {
        profiles.retain(passes);
    }
}

fn chosen(table: &Table<'_>, wanted: &str, hints: &Hints) -> Result<usize, ReadError> {
    let all = 0..table.columns();
    let named: Vec<usize> = all.clone().filter(|&column| hints.names(table.name(column))).collect();
    let cause = match (&named[..], hints.column_number()) {
        (&[column], _) => return Ok(column),
        ([], Some(number)) if (1..=all.end).contains(&number) => return Ok(number - 1),
        ([], _) => {
            let known = listed(all.take(30).map(|column| table.call(column)), "and");
            format!("--column: it has no column {}, only {known}", quoted(wanted))
        }
        _ => format!("several columns are named {}; give --column a number", quoted(wanted)),
    };
    Err(table.text.error(cause))
}
