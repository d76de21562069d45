//! Multipliers for all the rows at once, by primal-dual gradient steps (Chambolle and Pock; Applegate and others).
//!
//! On a large program they come near the optimum long before the simplex reaches it. Each variable is scaled to run
//! from 0 to 1, and each row to a largest factor of 1.

use super::rows::Row;
use crate::model::learning::objective::Objective;
use crate::model::learning::trail::Trail;
use crate::model::propagate::reasoning::{Bounds, Side};
use crate::model::uses::ByVariable;

/// The steps of the first epoch. Each later one has a quarter more, and begins at the mean of the one before.
const FIRST_EPOCH: u32 = 24;

/// A variable or a multiplier.
#[derive(Clone, Copy, Default)]
struct Coordinate {
    /// A variable's cost, or a row's bound.
    datum: f64,
    /// The sum of its factors' sizes, by which its steps are divided.
    weight: f64,
    first: f64,
    total: f64,
}

pub(super) struct Gradient {
    rows: ByVariable<(u32, f64)>,
    /// For each row, what it was divided by, and the least that its multiplier can be.
    scales: Vec<(f64, f64)>,
    /// Of the variables, and of the rows.
    coordinates: [Vec<Coordinate>; 2],
    values: [Vec<f64>; 2],
    /// The rows' steps are so many times their plain size, and the variables' as many times smaller.
    balance: f64,
    /// The cost where every variable is at its least.
    base: f64,
    /// The steps of this epoch so far, and in all.
    epoch: (u32, u32),
    last_bound: f64,
    pub(super) is_gaining: bool,
    /// The work of a step.
    pub(super) pace: u64,
}

impl Gradient {
    pub(super) fn new(rows: &[Row], objective: &Objective, trail: &Trail) -> Self {
        let low = |index: u32| trail.low(Side::of(index)) as f64;
        let width = |index: u32| trail.high(Side::of(index)) as f64 - low(index);
        let mut columns = vec![Coordinate::default(); trail.variables() as usize];
        let mut base = objective.constant as f64;
        for &(weight, side) in &objective.terms {
            base += (weight * side.sign()) as f64 * low(side.index());
            columns[side.index() as usize].datum =
                (weight * side.sign()) as f64 * width(side.index());
        }
        let (mut entries, mut scales, mut lines) = (Vec::new(), Vec::new(), Vec::new());
        for (number, row) in (0..).zip(rows) {
            let terms = row.terms.iter().map(|&(index, x)| (index, x as f64 * width(index)));
            let scale = terms.clone().fold(1.0, |largest, (_, x)| x.abs().max(largest));
            let least: f64 = row.terms.iter().map(|&(index, x)| x as f64 * low(index)).sum();
            let mut line =
                Coordinate { datum: (row.bound as f64 - least) / scale, ..Coordinate::default() };
            for (index, x) in terms.filter(|&(_, x)| x != 0.0) {
                entries.push((number, (index, x / scale)));
                columns[index as usize].weight += x.abs() / scale;
                line.weight += x.abs() / scale;
            }
            scales.push((scale, if row.is_equation { f64::MIN } else { 0.0 }));
            lines.push(line);
        }
        let pace = (3 * entries.len() + 6 * (columns.len() + lines.len())) as u64;
        let coordinates = [columns, lines];
        let [costs, bounds] = coordinates.each_ref().map(|all| {
            all.iter().map(|it| it.datum * it.datum / it.weight.max(1.0)).sum::<f64>().sqrt()
        });
        let values = coordinates.each_ref().map(|all| vec![0.0; all.len()]);
        let (rows, balance) =
            (ByVariable::new(rows.len(), entries), (1.0 + costs) / (1.0 + bounds));
        Self {
            rows,
            scales,
            coordinates,
            values,
            balance,
            base,
            epoch: (0, FIRST_EPOCH),
            last_bound: f64::MIN,
            is_gaining: true,
            pace,
        }
    }

    /// What each variable costs, with the rows priced by their multipliers.
    fn slopes(&self) -> Vec<f64> {
        let mut slopes: Vec<f64> = self.coordinates[0].iter().map(|column| column.datum).collect();
        for (row, y) in (0..).zip(&self.values[1]).filter(|&(_, &y)| y != 0.0) {
            self.rows.of(row).iter().for_each(|&(index, x)| slopes[index as usize] += y * x);
        }
        slopes
    }

    /// One step. At the end of an epoch it gives a multiplier for each row, and the bound that those would prove.
    pub(super) fn step(&mut self) -> Option<(Vec<f64>, f64)> {
        let mut ahead = self.slopes();
        let ([xs, ys], [columns, lines]) = (&mut self.values, &mut self.coordinates);
        // From each slope comes the next value, and the one as far again beyond it.
        for ((x, column), ahead) in xs.iter_mut().zip(columns).zip(&mut ahead) {
            let next = (*x - *ahead / (self.balance * column.weight.max(1e-9))).clamp(0.0, 1.0);
            (*ahead, *x, column.total) = (2.0 * next - *x, next, column.total + next);
        }
        for (((row, y), line), &(_, least)) in (0..).zip(ys).zip(lines).zip(&self.scales) {
            let sum: f64 =
                self.rows.of(row).iter().map(|&(index, x)| x * ahead[index as usize]).sum();
            *y = (*y + self.balance * (sum - line.datum) / line.weight.max(1.0)).max(least);
            line.total += *y;
        }
        self.epoch.0 += 1;
        (self.epoch.0 == self.epoch.1).then(|| self.restart())
    }

    /// Goes to the mean of the epoch, and balances the steps by how far each side has come.
    fn restart(&mut self) -> (Vec<f64>, f64) {
        let mut distances = [0.0; 2];
        for ((values, all), distance) in
            self.values.iter_mut().zip(&mut self.coordinates).zip(&mut distances)
        {
            for (value, own) in values.iter_mut().zip(all) {
                *value = std::mem::take(&mut own.total) / f64::from(self.epoch.0);
                let change = *value - std::mem::replace(&mut own.first, *value);
                *distance += own.weight * change * change;
            }
        }
        if distances.iter().all(|&distance| distance > 1e-18) {
            self.balance = (self.balance * (distances[1] / distances[0]).sqrt()).sqrt();
        }
        self.epoch = (0, self.epoch.1.saturating_add(self.epoch.1 / 4));
        let (ys, savings) =
            (self.values[1].iter(), self.slopes().into_iter().map(|it| it.min(0.0)));
        let prices: f64 =
            ys.clone().zip(&self.coordinates[1]).map(|(y, line)| y * line.datum).sum();
        let multipliers = ys.zip(&self.scales).map(|(y, (scale, _))| y / scale).collect();
        let bound = self.base + savings.sum::<f64>() - prices;
        self.is_gaining =
            bound - std::mem::replace(&mut self.last_bound, bound) > bound.abs() / 500.0;
        (multipliers, bound)
    }
}
