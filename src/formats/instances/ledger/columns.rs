//! Which column holds the amounts. The arithmetic between the columns decides, and a title only
//! breaks a tie.

use super::arithmetic::{Balance, balance, may_sum};
use super::figures::{AmountColumns, Figures, SAMPLE};
use super::hints::Hints;
use super::table::Table;
use super::vocabulary::{Side, is_code_title, speaks_of_amounts};
use crate::formats::io::ReadError;
use crate::human::{listed, quoted};
use crate::message::Setting;

/// So many columns are compared, and shown in a message.
const MOST_SHOWN: usize = 30;

/// Where the amounts are, with their running balance if the table has one.
pub(super) fn amounts(
    table: &Table<'_>,
    hints: &Hints,
) -> Result<(AmountColumns, Option<Balance>), ReadError> {
    let wanted =
        hints.column.as_ref().map(|wanted| named(table, wanted, Setting::COLUMN)).transpose()?;
    if table.columns() == 1 {
        return Ok((AmountColumns::One(0), None));
    }
    let rows = if wanted.is_some() { SAMPLE } else { usize::MAX };
    let all: Vec<Figures> =
        (0..table.columns()).filter_map(|column| Figures::of(table, column, rows)).collect();
    if let Some(column) = wanted {
        let figures = all.iter().find(|figures| figures.column() == column);
        return Ok((AmountColumns::One(column), figures.and_then(|it| balances(it, &all).pop())));
    }
    let all = with_sides_joined(table, all);
    let only = only(table, &all)?;
    let balance = balances(only, &all).pop();
    let sides = balance.as_ref().and_then(|it| with_empty_side(table, only, it));
    Ok(match sides {
        Some(sides) => (sides.source, balances(&sides, &all).pop()),
        None => (only.source, balance),
    })
}

/// Amounts that lower the balance, with an empty neighbour: the other side, in a month without any.
fn with_empty_side(table: &Table<'_>, only: &Figures, balance: &Balance) -> Option<Figures> {
    let AmountColumns::One(column) = only.source else { return None };
    let is_falling = balance.steps.iter().all(|step| step.amount > 0 && step.change < 0);
    (is_falling && !only.is_titled).then_some(())?;
    let is_empty = |&it: &usize| {
        let mut cells = table.body.iter().map(|record| record.cell(it));
        it < table.columns() && cells.all(|cell| cell.chars().all(|it| "0.,-".contains(it)))
    };
    let other = [column + 1, column.wrapping_sub(1)].into_iter().find(is_empty)?;
    let empty = Figures {
        source: AmountColumns::One(other),
        values: vec![None; only.values.len()],
        is_set: only.is_set.clone(),
        ..*only
    };
    Some(match Side::of_column(table.name(column)) {
        Some(Side::Credit) => Figures::of_sides(&empty, only),
        _ => Figures::of_sides(only, &empty),
    })
}

/// The running balances of `amounts`. Columns that double from row to row are each other's.
fn balances(amounts: &Figures, all: &[Figures]) -> Vec<Balance> {
    let sure = |running, amounts| balance(running, amounts).filter(|it| it.is_sure);
    let compared = all.iter().take(MOST_SHOWN);
    compared.filter_map(|it| sure(it, amounts).filter(|_| sure(amounts, it).is_none())).collect()
}

/// Joins debits with their credits, which are neighbours that take turns.
fn with_sides_joined(table: &Table<'_>, mut all: Vec<Figures>) -> Vec<Figures> {
    let take_turns = |&b: &usize| {
        let (a, b) = (&all[b - 1], &all[b]);
        let rows = |set| a.is_set.iter().zip(&b.is_set).filter(|&pair| pair == set).count();
        let (left, right) = (rows((&true, &false)), rows((&false, &true)));
        let others = rows((&true, &true)) + rows((&false, &false)).saturating_sub(2);
        !a.is_code && !b.is_code && left.min(right) > 0 && left + right >= 2 * others
    };
    let Some(b) = (1..all.len()).find(take_turns) else { return all };
    let (left, right) = (&all[b - 1], &all[b]);
    let side = |it: &Figures| Side::of_column(table.name(it.column()));
    let is_turned = side(left) == Some(Side::Credit) || side(right) == Some(Side::Debit);
    all[b - 1] =
        if is_turned { Figures::of_sides(right, left) } else { Figures::of_sides(left, right) };
    all.remove(b);
    all
}

/// The one column that is left when balances, zeros and references are set aside.
fn only<'a>(table: &Table<'_>, all: &'a [Figures]) -> Result<&'a Figures, ReadError> {
    let with_balances = |it| balances(it, all).into_iter().map(move |sum| (it, sum.column));
    let moved: Vec<(&Figures, usize)> =
        all.iter().take(MOST_SHOWN).flat_map(with_balances).collect();
    let moves = |it: &Figures| moved.iter().any(|(mover, _)| mover.source == it.source);
    let mut left: Vec<&Figures> = all.iter().collect();
    narrow(&mut left, |it| moved.iter().all(|&(_, running)| running != it.column()));
    narrow(&mut left, |it| it.is_titled || it.is_set.contains(&true));
    narrow(&mut left, |it| moves(it) || it.has_money || (!it.is_serial && moved.is_empty()));
    // What only looks like references gives way to nothing but money.
    if left.iter().any(|it| moves(it) || it.has_money || it.is_titled) {
        narrow(&mut left, |it| moves(it) || !it.is_code);
    }
    left.dedup_by(|a, b| {
        table.body.iter().all(|record| record.cell(a.column()) == record.cell(b.column()))
    });
    // A title must have no rival, and nothing in the numbers against it.
    let is_chosen = |it: &Figures| {
        let is_rival = |other: &Figures| {
            speaks_of_amounts(table.name(other.column()))
                || (other.has_money && !it.has_money && !moves(it))
                || (moves(other) && !moves(it))
                || may_sum(it, other)
        };
        it.is_titled && left.iter().all(|other| other.source == it.source || !is_rival(other))
    };
    let cause = match left[..] {
        [] => "no column holds mostly numbers; name the amounts".to_owned(),
        [only] if !only.has_money && !moves(only) && is_code_title(table.name(only.column())) => {
            let column = shown(table, &left);
            format!("no column looks like amounts; if {column} is, name it")
        }
        [only] => return Ok(only),
        _ => match left.iter().find(|it| is_chosen(it)) {
            Some(titled) => return Ok(titled),
            None => {
                format!("the amounts may be column {}; choose one", shown(table, &left))
            }
        },
    };
    Err(table.text.error(cause).see(Setting::COLUMN))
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

/// The column that `setting` gives by name or number.
pub(super) fn named(table: &Table<'_>, wanted: &str, setting: Setting) -> Result<usize, ReadError> {
    let hints = Hints { column: Some(wanted.to_owned()), ..Hints::default() };
    let all = 0..table.columns();
    let named: Vec<usize> = all.clone().filter(|&column| hints.names(table.name(column))).collect();
    let cause = match (&named[..], hints.column_number()) {
        (&[column], _) => return Ok(column),
        ([], Some(number)) if (1..=all.end).contains(&number) => return Ok(number - 1),
        ([], _) => {
            let known = listed(all.take(MOST_SHOWN).map(|column| table.call(column)), "and");
            format!("it has no column {}, only {known}", quoted(wanted))
        }
        _ => format!("several columns are named {}; give its number", quoted(wanted)),
    };
    Err(table.text.error(cause).see(setting))
}
