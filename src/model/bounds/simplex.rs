//! The dual simplex method, a pivot at a time, with bound flipping (Koberstein's thesis describes it).
//!
//! Each row has a slack that equals its sum. Every variable has two finite bounds, so any basis is dual feasible once
//! the others are at their cheaper ends, and its duals give a bound whenever it stops.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::factors::{Factors, Sparse, sparse};

/// How far a value may be out of its bounds, and the least entry that may be a pivot.
const TOLERANCE: f64 = 1e-7;
const LEAST_PIVOT: f64 = 1e-7;
/// The values are held against the rows after so many pivots.
const PIVOTS_PER_AUDIT: u64 = 100;

#[derive(Clone, Copy, Default)]
pub(super) struct Variable {
    pub(super) low: f64,
    pub(super) high: f64,
    pub(super) value: f64,
    /// For a slack, this is the dual of its row.
    pub(super) reduced_cost: f64,
    /// Its place in the basis.
    pub(super) place: Option<u32>,
}

pub(super) enum Pivoted {
    Onward,
    Optimal,
    /// The rows times these add up to more than their bounds allow.
    Infeasible(Sparse),
}

#[derive(Default)]
pub(super) struct Simplex {
    costs: Vec<f64>,
    /// The columns, and then the slacks.
    pub(super) variables: Vec<Variable>,
    rows: Vec<Sparse>,
    columns: Vec<Sparse>,
    basis: Vec<u32>,
    /// There are none after the rows have changed.
    factors: Option<Factors>,
    /// For each place, about the squared length of its line of the inverse (Forrest and Goldfarb).
    weights: Vec<f64>,
    /// By how much each row's sum exceeds its slack, until the basic variables make up for it.
    residuals: Vec<f64>,
    /// The entry of each variable in the pivot's row, within a pivot.
    entries: Vec<f64>,
    pub(super) pivots: u64,
    /// In about nanoseconds.
    pub(super) work: u64,
}

impl Simplex {
    /// It minimises the sum of costs times columns, which are fixed at 0 until they get bounds.
    pub(super) fn new(costs: Vec<f64>) -> Self {
        let variables =
            costs.iter().map(|&reduced_cost| Variable { reduced_cost, ..Variable::default() });
        let columns = vec![Vec::new(); costs.len()];
        Self { variables: variables.collect(), columns, costs, ..Self::default() }
    }

    pub(super) fn slacks(&self) -> &[Variable] {
        &self.variables[self.columns.len()..]
    }

    pub(super) fn has_rows(&self, column: usize) -> bool {
        !self.columns[column].is_empty()
    }

    /// The line of the inverse for a basic variable: the rows times it say what that is in terms of the others.
    pub(super) fn line(&mut self, place: u32) -> Sparse {
        self.factors.as_mut().map_or_else(Vec::new, |factors| factors.line(place, &mut self.work))
    }

    fn solve(&mut self, column: &[(u32, f64)]) -> Vec<f64> {
        self.factors.as_mut().map_or_else(Vec::new, |factors| factors.solve(column, &mut self.work))
    }

    fn column(&self, variable: u32) -> Sparse {
        let slack = || vec![(variable - self.columns.len() as u32, -1.0)];
        self.columns.get(variable as usize).map_or_else(slack, Clone::clone)
    }

    fn factorise(&mut self) {
        let columns = self.basis.iter().map(|&variable| self.column(variable)).collect();
        self.factors = Factors::new(columns, &mut self.work);
        if self.factors.is_none() {
            self.reset();
        }
    }

    /// Begins again from a basis of slacks.
    fn reset(&mut self) {
        let old = std::mem::replace(self, Self::new(self.costs.clone()));
        (self.work, self.pivots) = (old.work, old.pivots);
        let (columns, slacks) = old.variables.split_at(self.columns.len());
        columns
            .iter()
            .enumerate()
            .for_each(|(column, it)| self.set_bounds(column, it.low, it.high));
        old.rows.into_iter().zip(slacks).for_each(|(row, it)| self.add_row(row, it.low, it.high));
        self.factorise();
    }

    #[inline]
    pub(super) fn set_bounds(&mut self, column: usize, low: f64, high: f64) {
        let own = &mut self.variables[column];
        if (own.low, own.high) != (low, high) {
            (own.low, own.high) = (low, high);
            if own.place.is_none() {
                let end = if own.reduced_cost < 0.0 { high } else { low };
                self.shift(column, end);
            }
        }
    }

    /// Moves a variable that is not basic.
    fn shift(&mut self, variable: usize, value: f64) {
        let change = value - std::mem::replace(&mut self.variables[variable].value, value);
        match self.columns.get(variable) {
            _ if change == 0.0 => {}
            Some(column) => {
                self.work += 5 + 2 * column.len() as u64;
                column.iter().for_each(|&(row, x)| self.residuals[row as usize] += x * change);
            }
            None => self.residuals[variable - self.columns.len()] -= change,
        }
    }

    /// Lets the basic variables follow the others.
    fn absorb(&mut self) {
        if self.factors.is_none() {
            self.factorise();
        }
        self.work += self.residuals.len() as u64;
        let residuals = (0..).zip(self.residuals.iter_mut().map(std::mem::take));
        let residuals: Sparse = residuals.filter(|&(_, residual)| residual != 0.0).collect();
        if !residuals.is_empty() {
            for (place, change) in sparse(&self.solve(&residuals)) {
                self.variables[self.basis[place as usize] as usize].value -= change;
            }
        }
    }

    fn activity(&self, row: &Sparse) -> f64 {
        row.iter().map(|&(column, x)| x * self.variables[column as usize].value).sum()
    }

    pub(super) fn add_row(&mut self, row: Sparse, low: f64, high: f64) {
        (self.factors, self.work) = (None, self.work + 100 + 20 * row.len() as u64);
        self.weights.push(1.0);
        let (number, value) = (self.rows.len() as u32, self.activity(&row));
        row.iter().for_each(|&(column, x)| self.columns[column as usize].push((number, x)));
        self.basis.push(self.variables.len() as u32);
        self.variables.push(Variable { low, high, value, reduced_cost: 0.0, place: Some(number) });
        self.residuals.push(0.0);
        self.rows.push(row);
    }

    /// Drops rows, whose slacks must be basic.
    pub(super) fn retain_rows(&mut self, keeps: &[bool]) {
        let stays = [&vec![true; self.columns.len()], keeps].concat();
        let places: Vec<_> = self.basis.iter().map(|&variable| stays[variable as usize]).collect();
        self.work += (100 * keeps.len() + 10 * stays.len()) as u64;
        self.factors = None;
        retain(&mut self.weights, &places);
        retain(&mut self.variables, &stays);
        retain(&mut self.rows, keeps);
        let mut basic: Vec<(u32, u32)> =
            self.variables.iter().zip(0..).filter_map(|(it, own)| Some((it.place?, own))).collect();
        basic.sort_unstable();
        self.basis = basic.into_iter().map(|(_, variable)| variable).collect();
        for (place, &variable) in (0..).zip(&self.basis) {
            self.variables[variable as usize].place = Some(place);
        }
        retain(&mut self.residuals, keeps);
        self.columns.iter_mut().for_each(Vec::clear);
        for (number, row) in (0..).zip(&self.rows) {
            row.iter().for_each(|&(column, x)| self.columns[column as usize].push((number, x)));
        }
    }

    /// Corrects the values' drift. Where that does not help, the basis is given up.
    fn audit(&mut self) {
        for _ in 0..3 {
            let mut worst = 0.0;
            for (number, row) in self.rows.iter().enumerate() {
                let slack = self.variables[self.columns.len() + number].value;
                let residual = self.activity(row) - slack;
                let error = residual.abs() / (1.0 + slack.abs());
                self.residuals[number] = if error > TOLERANCE / 100.0 { residual } else { 0.0 };
                worst = if error <= worst { worst } else { error.min(f64::MAX) };
                self.work += 5 + 2 * row.len() as u64;
            }
            self.absorb();
            if worst < TOLERANCE {
                return;
            }
        }
        self.reset();
    }

    /// The place of the basic variable that is furthest out for its weight, and how far it is above its bounds.
    fn leaving(&mut self) -> Option<(u32, f64)> {
        self.work += 4 * self.basis.len() as u64;
        let (mut worst, mut leaving) = (0.0, None);
        for ((place, &variable), weight) in (0..).zip(&self.basis).zip(&self.weights) {
            let Variable { low, high, value, .. } = self.variables[variable as usize];
            let excess = value - value.max(low).min(high);
            if excess.abs() > TOLERANCE * (1.0 + 1e-3 * value.abs())
                && excess * excess > worst * weight
            {
                (worst, leaving) = (excess * excess / weight, Some((place, excess)));
            }
        }
        leaving
    }

    /// The rows times a line of the inverse, under the variables that are not basic.
    fn pivot_row(&mut self, line: &Sparse) -> Sparse {
        let (mut touched, columns) = (Vec::new(), self.columns.len() as u32);
        self.entries.resize(columns as usize, 0.0);
        for &(row, times) in line {
            self.work += 5 + 2 * self.rows[row as usize].len() as u64;
            for &(column, x) in &self.rows[row as usize] {
                let entry = &mut self.entries[column as usize];
                if *entry == 0.0 {
                    touched.push(column);
                }
                *entry += times * x;
            }
        }
        self.work += 12 * touched.len() as u64;
        let own = |column: u32| (column, std::mem::take(&mut self.entries[column as usize]));
        let all =
            touched.into_iter().map(own).chain(line.iter().map(|&(it, x)| (columns + it, -x)));
        all.filter(|&(it, x)| x != 0.0 && self.variables[it as usize].place.is_none()).collect()
    }

    /// The places in `row` of the variables to flip and last of the one to enter, unless even all leave an excess.
    fn ratio_test(&mut self, row: &Sparse, excess: f64) -> Option<Vec<usize>> {
        let ratio = |(place, &(variable, entry)): (usize, &(u32, f64))| {
            let Variable { low, high, value, reduced_cost, .. } = self.variables[variable as usize];
            let way = if value == low { 1.0 } else { -1.0 };
            let ratio = (way * reduced_cost / entry.abs()).max(0.0).abs();
            let helps = low < high && way * entry * excess.signum() > LEAST_PIVOT;
            // The bits of floats that are not negative are in their order.
            helps.then(|| (Reverse(ratio.to_bits()), entry.abs().to_bits(), place))
        };
        let mut breakpoints: BinaryHeap<_> = row.iter().enumerate().filter_map(ratio).collect();
        let (mut left, mut passed, mut largest) = (excess.abs(), Vec::new(), 0.0_f64);
        self.work += 6 * breakpoints.len() as u64;
        while left > TOLERANCE / 2.0 {
            let (.., place) = breakpoints.pop()?;
            let (variable, size) = (&self.variables[row[place].0 as usize], row[place].1.abs());
            (left, largest) = (left - size * (variable.high - variable.low), largest.max(size));
            passed.push(place);
            self.work += 40;
        }
        // A shorter step is better than a small pivot.
        while passed.pop_if(|place| row[*place].1.abs() < largest / 100.0).is_some() {}
        Some(passed)
    }

    fn reweigh(&mut self, place: u32, line: &Sparse, image: &Sparse, pivot: f64) {
        let (products, own) = (self.solve(line), line.iter().map(|(_, x)| x * x).sum::<f64>());
        self.work += (2 * self.basis.len() + 12 * image.len()) as u64;
        for &(other, x) in image {
            let (ratio, weight) = (x / pivot, &mut self.weights[other as usize]);
            *weight = (*weight + ratio * (ratio * own - 2.0 * products[other as usize])).max(1e-4);
        }
        self.weights[place as usize] = own / (pivot * pivot);
    }

    pub(super) fn pivot(&mut self) -> Pivoted {
        self.factors.take_if(|factors| factors.is_stale());
        self.absorb();
        let Some((place, excess)) = self.leaving() else { return Pivoted::Optimal };
        let line = self.line(place);
        let row = self.pivot_row(&line);
        let passed = self.ratio_test(&row, excess).unwrap_or_default();
        let Some((&last, flipped)) = passed.split_last() else {
            let ray = line.into_iter().map(|(row, x)| (row, -excess.signum() * x));
            return Pivoted::Infeasible(ray.collect());
        };
        for variable in flipped.iter().map(|&place| row[place].0 as usize) {
            let Variable { low, high, value, .. } = self.variables[variable];
            self.shift(variable, if value == low { high } else { low });
        }
        let ((entering, pivot), leaving) = (row[last], self.basis[place as usize] as usize);
        let step = self.variables[entering as usize].reduced_cost / pivot;
        row.iter().for_each(|&(it, x)| self.variables[it as usize].reduced_cost -= step * x);
        let image = sparse(&self.solve(&self.column(entering)));
        self.absorb();
        let Variable { low, high, value, .. } = self.variables[leaving];
        let end = if excess > 0.0 { high } else { low };
        let stride = (value - end) / pivot;
        for &(place, x) in &image {
            self.variables[self.basis[place as usize] as usize].value -= stride * x;
        }
        self.variables[leaving] =
            Variable { low, high, value: end, reduced_cost: -step, place: None };
        let own = &mut self.variables[entering as usize];
        (own.value, own.reduced_cost, own.place) = (own.value + stride, 0.0, Some(place));
        self.basis[place as usize] = entering;
        self.reweigh(place, &line, &image, pivot);
        if let Some(factors) = &mut self.factors {
            factors.update(place, image, pivot);
        }
        (self.pivots, self.work) = (self.pivots + 1, self.work + 400);
        if self.pivots.is_multiple_of(PIVOTS_PER_AUDIT) {
            self.audit();
        }
        Pivoted::Onward
    }
}

/// Keeps the items whose flag is set.
pub(super) fn retain<T>(items: &mut Vec<T>, keeps: &[bool]) {
    let mut keeps = keeps.iter();
    items.retain(|_| keeps.next() == Some(&true));
}
