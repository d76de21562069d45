//! The arithmetic between a ledger's columns, which shows what they hold in any language.

use std::collections::BTreeSet;

use super::figures::Figures;
use super::vocabulary::Role;

/// Only so many columns of numbers are compared.
const MOST_COMPARED: usize = 24;

/// A column that is the running sum of another.
pub(super) struct Balance {
    pub(super) column: usize,
    /// The changes that the other column explains.
    pub(super) steps: Vec<Step>,
}

pub(super) struct Step {
    /// In the table's body.
    pub(super) row: usize,
    pub(super) amount: i128,
    /// The amount, with the sign that it has for the balance.
    pub(super) change: i128,
}

/// The running balances of `amounts` among `all`.
pub(super) fn balances(amounts: &Figures, all: &[Figures]) -> Vec<Balance> {
    let compared = all.iter().take(MOST_COMPARED);
    // Columns that double from row to row are each the running sum of the other.
    let others = compared.filter(|other| other.source != amounts.source);
    others
        .filter_map(|it| balance(it, amounts).filter(|_| balance(amounts, it).is_none()))
        .collect()
}

/// `running` as the balance of `amounts`, if they explain most of its changes. The oldest row may
/// be first or last, and some banks give a balance only at the end of each day.
fn balance(running: &Figures, amounts: &Figures) -> Option<Balance> {
    (running.role != Role::Amount && !amounts.is_serial).then_some(())?;
    let known: Vec<(usize, i128)> =
        (0..).zip(&running.values).filter_map(|(row, &value)| Some((row, value?))).collect();
    let steps = |is_oldest_first: bool| {
        let step = |pair: &[(usize, i128)]| {
            let ((above, upper), (below, lower)) = (pair[0], pair[1]);
            let (row, rows, change) = match is_oldest_first {
                true => (below, above + 1..below + 1, lower - upper),
                false => (above, above..below, upper - lower),
            };
            Step { row, amount: amounts.values[rows].iter().flatten().sum(), change }
        };
        let steps = known.windows(2).map(step).filter(|step| step.amount != 0 || step.change != 0);
        let (fitting, others): (Vec<_>, Vec<_>) =
            steps.partition(|step| step.amount.abs() == step.change.abs());
        (fitting.len() > others.len()).then_some(fitting)
    };
    let steps = [false, true].into_iter().filter_map(steps).max_by_key(Vec::len)?;
    // One step, however often it is repeated, fits by chance among small numbers and multiples.
    let is_varied = steps.iter().any(|step| step.amount.abs() != steps[0].amount.abs());
    let is_telling = is_varied || (running.has_money && running.role <= Role::Unknown);
    is_telling.then(|| Balance { column: running.column(), steps })
}

/// The columns of every three of which two add up to the third, as gross, fee and net do.
pub(super) fn sums(all: &[Figures]) -> BTreeSet<usize> {
    let money = all.iter().filter(|figures| figures.role != Role::Code && !figures.is_serial);
    let money: Vec<&Figures> = money.take(MOST_COMPARED).collect();
    let mut columns = BTreeSet::new();
    for (place, &a) in money.iter().enumerate() {
        for &b in &money[..place] {
            let others = money.iter().filter(|c| c.source != a.source && c.source != b.source);
            for c in others.filter(|c| c.has_money && add_up(a, b, c)) {
                columns.extend([a, b, c].map(Figures::column));
            }
        }
    }
    columns
}

fn add_up(a: &Figures, b: &Figures, sum: &Figures) -> bool {
    let rows = a.values.iter().zip(&b.values).zip(&sum.values);
    let rows = rows.filter_map(|((&a, &b), &sum)| Some([a?, b?, sum?]));
    let misses = rows.clone().filter(|[a, b, sum]| a + b != *sum).count();
    rows.filter(|&[a, b, sum]| a != 0 && b != 0 && a + b == sum).count() > 3 * misses
}
