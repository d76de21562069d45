//! The arithmetic between a ledger's columns, which shows what they hold in any language.

use super::figures::Figures;

/// A column that changes by the amounts in another, in some rows at least.
pub(super) struct Balance {
    pub(super) column: usize,
    /// The changes that the other column explains.
    pub(super) steps: Vec<Step>,
    /// How many it does not.
    pub(super) misses: usize,
}

pub(super) struct Step {
    /// In the table's body.
    pub(super) row: usize,
    pub(super) amount: i128,
    /// The amount, with the sign that it has for the balance.
    pub(super) change: i128,
}

impl Balance {
    /// Whether chance cannot explain it. One step, however often repeated, fits among multiples.
    pub(super) fn is_sure(&self) -> bool {
        self.steps.len() > self.misses
            && self.steps.iter().any(|step| step.amount.abs() != self.steps[0].amount.abs())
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
        Balance { column: running.column(), steps, misses: others.len() }
    };
    let best = [false, true].map(steps).into_iter().max_by_key(|it| it.steps.len());
    best.filter(|it| 8 * it.steps.len() > it.misses)
}
