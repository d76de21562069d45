//! Which column holds the amounts: by the arithmetic between the columns, their names and their looks.

use std::collections::BTreeSet;

use super::arithmetic::{self, Balance};
use super::figures::{AmountColumns, Figures, SAMPLE};
use super::hints::{Hints, Negative};
use super::remarks::Remarks;
use super::table::Table;
use super::vocabulary::{Role, Side};
use crate::formats::ReadError;
use crate::human::{listed, quoted};

/// A message shows so many columns.
const MOST_SHOWN: usize = 30;

/// Where the amounts are, with their running balance if the table has one.
pub(super) fn amounts(
    table: &Table<'_>,
    hints: &Hints,
    remarks: &mut Remarks,
) -> Result<(AmountColumns, Option<Balance>), ReadError> {
    let wanted = hints.column.as_ref().map(|wanted| chosen(table, wanted, hints)).transpose()?;
    if table.columns() == 1 {
        return Ok((AmountColumns::One(0), None));
    }
    let rows = if wanted.is_some() { SAMPLE } else { usize::MAX };
    let all: Vec<Figures> =
        (0..table.columns()).filter_map(|column| Figures::of(table, column, rows)).collect();
    if let Some(column) = wanted {
        let figures = all.iter().find(|figures| figures.column() == column);
        let balance = figures.and_then(|figures| arithmetic::balances(figures, &all).pop());
        return Ok((AmountColumns::One(column), balance));
    }
    let mut all = with_sides_joined(table, all);
    let mut balances = weigh(&mut all);
    let only = best(table, &all, remarks)?;
    let balance = balances.iter().position(|(column, _)| *column == only.column());
    let balance = balance.map(|place| balances.swap_remove(place).1);
    Ok((oriented(table, only, balance.as_ref(), hints)?, balance))
}

/// Joins debits with their credits: two columns that are so named, or neighbours that take turns.
fn with_sides_joined(table: &Table<'_>, mut all: Vec<Figures>) -> Vec<Figures> {
    let side = |figures: &Figures| {
        Side::of_column(table.name(figures.column())).filter(|_| figures.role == Role::Part)
    };
    let only = |wanted| {
        let mut places = (0..all.len()).filter(|&place| side(&all[place]) == Some(wanted));
        places.next().filter(|_| places.next().is_none())
    };
    let take_turns = |&(a, b): &(usize, usize)| {
        let (a, b) = (&all[a], &all[b]);
        let rows = |set| a.is_set.iter().zip(&b.is_set).filter(|&pair| pair == set).count();
        let (left, right) = (rows((&true, &false)), rows((&false, &true)));
        let others = rows((&true, &true)) + rows((&false, &false)).saturating_sub(2);
        a.role.min(b.role) >= Role::Unknown && left.min(right) > 0 && left + right >= 2 * others
    };
    let pair = only(Side::Debit).zip(only(Side::Credit));
    let Some((a, b)) = pair.or_else(|| (1..all.len()).map(|b| (b - 1, b)).find(take_turns)) else {
        return all;
    };
    let (left, right) = (&all[a], &all[b]);
    let is_turned = match (side(left), side(right)) {
        (None, None) => right.is_signed && !left.is_signed,
        (left, right) => left == Some(Side::Credit) || right == Some(Side::Debit),
    };
    all[a] =
        if is_turned { Figures::of_sides(right, left) } else { Figures::of_sides(left, right) };
    all.remove(b);
    all
}

/// Drops the columns that cannot be the amounts, and lets arithmetic correct what the names of the
/// rest suggest. Returns each running balance with the column that it sums.
fn weigh(all: &mut Vec<Figures>) -> Vec<(usize, Balance)> {
    let is_zero = |figures: &Figures| !figures.is_set.contains(&true);
    if all.iter().any(|it| !is_zero(it) && (it.has_money || it.role >= Role::Part)) {
        all.retain(|figures| figures.role == Role::Amount || !is_zero(figures));
    }
    let with_balances = |amounts: &Figures| {
        let column = amounts.column();
        arithmetic::balances(amounts, all).into_iter().map(move |balance| (column, balance))
    };
    let balances: Vec<_> = all.iter().take(MOST_SHOWN).flat_map(with_balances).collect();
    all.retain(|figures| balances.iter().all(|(_, balance)| balance.column != figures.column()));

    // What moves a balance or is part of a sum is money, whatever it is called.
    let moves_balance = |it: &Figures| balances.iter().any(|(column, _)| *column == it.column());
    let sums = arithmetic::sums(all);
    let is_bound = |figures: &Figures| moves_balance(figures) || sums.contains(&figures.column());
    let bound: Vec<&Figures> = all.iter().filter(|figures| is_bound(figures)).collect();
    let minor = all.iter().filter(|figures| {
        let is_kept = figures.role == Role::Amount || moves_balance(figures);
        !is_kept && bound.iter().any(|other| figures.is_minor_to(other))
    });
    let minor: BTreeSet<usize> = minor.map(Figures::column).collect();
    all.retain(|figures| is_bound(figures) || !minor.contains(&figures.column()));
    for figures in all {
        if is_bound(figures) && !minor.contains(&figures.column()) {
            figures.role = figures.role.max(Role::Part);
        } else if figures.role == Role::Whole && !balances.is_empty() {
            figures.role = Role::Part;
        }
    }
    balances
}

/// The one of the highest role, and among those without a known name, the one most like money.
fn best<'a>(
    table: &Table<'_>,
    all: &'a [Figures],
    remarks: &mut Remarks,
) -> Result<&'a Figures, ReadError> {
    let top = all.iter().map(|figures| figures.role).max();
    let mut best: Vec<&Figures> = all.iter().filter(|it| Some(it.role) == top).collect();
    if top == Some(Role::Unknown) {
        // Whole amounts may look like codes by chance, which must not leave the days to win.
        let is_rest_serial = best[1..].iter().all(|figures| figures.is_serial);
        narrow(&mut best, |figures| {
            !(figures.is_serial || (is_rest_serial && figures.is_like_days()))
        });
        let money = best.iter().copied().find(|figures| figures.has_money);
        narrow(&mut best, |it| it.has_money || money.is_some_and(|money| money.may_sum(it)));
    }
    let agree = |a: &Figures, b: &Figures| {
        table.body.iter().all(|record| record.cell(a.column()) == record.cell(b.column()))
    };
    best.dedup_by(|a, b| agree(a, b));
    let cause = match best[..] {
        [] => "no column holds mostly numbers; name the amounts with --column".to_owned(),
        _ if top == Some(Role::Code) => format!(
            "no column looks like amounts; if {} is, name it with --column",
            shown(table, &best)
        ),
        [only] => {
            let is_rival = |other: &&Figures| {
                let is_equal = other.role == only.role && !other.is_serial;
                (other.role >= Role::Whole || is_equal) && !agree(other, only)
            };
            let rivals: Vec<&Figures> = all.iter().filter(is_rival).collect();
            if !rivals.is_empty() {
                let (only, rivals) = (shown(table, &best), shown(table, &rivals));
                let doubt = format!("the amounts are column {only}; for {rivals}, use --column");
                remarks.warn(table.text.error(doubt));
            }
            return Ok(only);
        }
        _ => format!("the amounts may be column {}; choose one with --column", shown(table, &best)),
    };
    Err(table.text.error(cause))
}

/// Keeps those that pass, if any do.
fn narrow(all: &mut Vec<&Figures>, passes: impl Fn(&&Figures) -> bool) {
    if all.iter().any(&passes) {
        all.retain(passes);
    }
}

/// Columns with a value of each: "'Gross' (50.00) or 'Net' (48.25)".
fn shown(table: &Table<'_>, all: &[&Figures]) -> String {
    let with_value = |column: usize| {
        let mut cells = table.body.iter().map(|record| record.cell(column));
        let value = cells.find(|cell| cell.contains(|c| matches!(c, '1'..='9'))).unwrap_or("0");
        format!("{} ({})", table.call(column), quoted(value).trim_matches('\''))
    };
    let columns = all.iter().flat_map(|figures| figures.source.columns());
    listed(columns.take(MOST_SHOWN).map(with_value), "or")
}

/// Two columns are read as one only if their signs, the balance or the user say which is negative.
fn oriented(
    table: &Table<'_>,
    figures: &Figures,
    balance: Option<&Balance>,
    hints: &Hints,
) -> Result<AmountColumns, ReadError> {
    let AmountColumns::Sides { debit, credit } = figures.source else { return Ok(figures.source) };
    let is_named = [debit, credit].iter().any(|&it| Side::of_column(table.name(it)).is_some());
    let is_told = matches!(hints.negative, Some(Negative::Side(_) | Negative::Nothing));
    match balance.map(|balance| &balance.steps) {
        Some(steps) if !is_named && !figures.is_signed => {
            let is_turned =
                2 * steps.iter().filter(|it| it.amount != it.change).count() > steps.len();
            let (debit, credit) = if is_turned { (credit, debit) } else { (debit, credit) };
            Ok(AmountColumns::Sides { debit, credit })
        }
        None if !figures.is_signed && !is_told => Err(table.text.error(format!(
            "the amounts are in column {}; choose one with --column, or read both with \
             --negative debits (the first) or --negative credits (the second)",
            shown(table, &[figures])
        ))),
        _ => Ok(figures.source),
    }
}

fn chosen(table: &Table<'_>, wanted: &str, hints: &Hints) -> Result<usize, ReadError> {
    let all = 0..table.columns();
    let named: Vec<usize> = all.clone().filter(|&column| hints.names(table.name(column))).collect();
    let cause = match (&named[..], hints.column_number()) {
        (&[column], _) => return Ok(column),
        ([], Some(number)) if (1..=all.end).contains(&number) => return Ok(number - 1),
        ([], _) => {
            let known = listed(all.take(MOST_SHOWN).map(|column| table.call(column)), "and");
            format!("--column: it has no column {}, only {known}", quoted(wanted))
        }
        _ => format!("several columns are named {}; give --column a number", quoted(wanted)),
    };
    Err(table.text.error(cause))
}
