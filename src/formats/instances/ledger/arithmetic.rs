//! The arithmetic between a ledger's columns, which shows what they hold in any language.

use super::figures::{Figures, UNIT};

/// A column that changes by the amounts in another, in some rows at least.
pub(super) struct Balance {
    pub(super) column: usize,
    /// The changes that the other column explains.
    pub(super) steps: Vec<Step>,
    /// Whether they are most of them, and too telling for chance.
    pub(super) is_sure: bool,
    /// Whether they are all of them.
    pub(super) is_exact: bool,
}

pub(super) struct Step {
    /// In the table's body.
    pub(super) row: usize,
    pub(super) amount: i128,
    /// The amount, with the sign that it has for the balance.
    pub(super) change: i128,
}

impl Step {
    /// Whether the balance moves against the amount's sign.
    pub(super) fn is_against(&self) -> bool {
        self.amount != self.change
    }
}

/// `running` as the balance of `amounts`, if they explain a fair share of its changes. The oldest
/// row may be first or last, and some banks give a balance only at the end of each day.
pub(super) fn balance(running: &Figures, amounts: &Figures) -> Option<Balance> {
    (running.source != amounts.source).then_some(())?;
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
        let (steps, others): (Vec<_>, Vec<_>) =
            steps.partition(|step| step.amount.abs() == step.change.abs());
        (steps, others.len())
    };
    let (steps, misses) = [false, true].map(steps).into_iter().max_by_key(|it| it.0.len())?;
    let first = steps.first()?.amount.abs();
    // One step, however often it is repeated, fits by chance among round numbers and multiples.
    let mut values = amounts.values.iter().flatten();
    let is_telling = steps.iter().any(|step| step.amount.abs() != first)
        || values.any(|&value| value < 0 || (first % UNIT != 0 && value != first));
    let is_sure = is_telling && steps.len() > misses;
    (8 * steps.len() > misses).then(|| Balance {
        column: running.column(),
        steps,
        is_sure,
        is_exact: misses == 0,
    })
}

/// Whether `running` may be the sum of `amounts` so far, in a table from which rows were removed.
pub(super) fn may_sum(running: &Figures, amounts: &Figures) -> bool {
    let rows = running.values.iter().zip(&amounts.values).filter_map(|(&sum, &it)| sum.zip(it));
    let rows: Vec<(i128, i128)> = rows.collect();
    balance(running, amounts).is_some()
        || (rows.first().is_some_and(|(sum, amount)| sum == amount)
            && rows.windows(2).all(|pair| pair[1].1 > 0 && pair[1].0 - pair[0].0 >= pair[1].1))
}
