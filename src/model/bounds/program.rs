//! The linear program of a formula. A row joins the simplex once it is violated, and leaves when long idle.

use std::sync::Arc;

use super::certificate::Multiple;
use super::factors::Sparse;
use super::rows::{Row, rows};
use super::simplex::{Simplex, Variable, retain};
use super::subtours::subtours;
use crate::model::learning::formula::{Compiled, Statement};
use crate::model::learning::solver::Solver;
use crate::model::learning::trail::Trail;
use crate::model::propagate::reasoning::{Bounds, Side};
use crate::rng::Rng;

const MOST_ROWS: usize = 50_000;
/// The rows that join at once, and a quarter more of those that there are.
const LEAST_JOINING: usize = 50;
/// Idle rows leave after so many looks for violated ones, at the root and below it.
const LOOKS_PER_PURGE: [u64; 2] = [4, 200];
/// Ties among the costs would let the simplex stall. Breaking them loses at most this much of the bound.
pub(super) const PERTURBATION: f64 = 0.02;

/// A row in the simplex.
struct Active {
    number: usize,
    /// Its largest factor, by which the simplex has it divided.
    scale: f64,
    /// The most that its terms and its bound add up to.
    size: f64,
    is_idle: bool,
}

pub(super) struct Program {
    pub(super) formula: Arc<Compiled>,
    pub(super) simplex: Simplex,
    pub(super) rows: Vec<Row>,
    is_active: Vec<bool>,
    active: Vec<Active>,
    /// The places of the circuits among the formula's statements.
    circuits: Vec<usize>,
    looks: u64,
}

impl Program {
    /// The trail is at the root.
    pub(super) fn new(formula: Arc<Compiled>, trail: &mut Trail, rng: &mut Rng) -> Self {
        let (rows, count) = (rows(&formula, trail), trail.variables() as usize);
        trail.work += rows.iter().map(|row| 200 + 40 * row.terms.len() as u64).sum::<u64>();
        let mut costs = vec![0.0; count];
        for &(weight, side) in &formula.objective.terms {
            costs[side.index() as usize] = (weight * side.sign()) as f64;
        }
        for (cost, side) in costs.iter_mut().zip((0..).map(Side::of)) {
            let width = 1 + trail.high(side) - trail.low(side);
            let part = (1000 + rng.below(1000)) as f64 / 1000.0;
            *cost += (PERTURBATION * part / count as f64 / width as f64).copysign(*cost);
        }
        let is_circuit =
            |&place: &usize| matches!(formula.statements[place], Statement::Circuit(_));
        let circuits = (0..formula.statements.len()).filter(is_circuit).collect();
        let (simplex, is_active) = (Simplex::new(costs), vec![false; rows.len()]);
        Self { formula, simplex, rows, is_active, active: Vec::new(), circuits, looks: 0 }
    }

    pub(super) fn columns(&self) -> &[Variable] {
        &self.simplex.variables[..self.formula.engine.trail.variables() as usize]
    }

    /// That of the simplex's present values, which no solution beats.
    pub(super) fn cost(&mut self) -> f64 {
        let objective = &self.formula.objective;
        self.simplex.work += 2 * objective.terms.len() as u64;
        let part = |&(weight, side): &(i64, Side)| {
            (weight * side.sign()) as f64 * self.simplex.variables[side.index() as usize].value
        };
        objective.constant as f64 + objective.terms.iter().map(part).sum::<f64>()
    }

    /// Takes the bounds of the trail. The cost's own would only hide what the rows say of it.
    pub(super) fn follow(&mut self, trail: &Trail) {
        let (first, cost) = (&self.formula.engine.trail, self.formula.objective.cost.side.index());
        for index in 0..first.variables() {
            let (bounds, side) = (if index == cost { first } else { trail }, Side::of(index));
            self.simplex.set_bounds(
                index as usize,
                bounds.low(side) as f64,
                bounds.high(side) as f64,
            );
        }
        self.simplex.work += 3 * u64::from(first.variables());
    }

    pub(super) fn duals(&self) -> Sparse {
        let duals = (0..).zip(self.simplex.slacks()).map(|(row, own)| (row, -own.reduced_cost));
        duals.filter(|&(_, dual)| dual != 0.0).collect()
    }

    /// The rows themselves, for multipliers of the simplex's.
    pub(super) fn multiples(&self, multipliers: &Sparse) -> impl Iterator<Item = Multiple<'_>> {
        multipliers.iter().map(|&(row, times)| {
            let Active { number, scale, size, .. } = self.active[row as usize];
            (&self.rows[number], times / scale, size)
        })
    }

    /// The rows whose slacks are not basic, with the multiplier that makes each itself.
    pub(super) fn tight_rows(&self) -> impl Iterator<Item = (&Row, (u32, f64))> {
        let tight =
            (0..).zip(&self.active).zip(self.simplex.slacks()).filter(|it| it.1.place.is_none());
        tight.map(|((row, own), _)| (&self.rows[own.number], (row, own.scale)))
    }

    /// Adds rows that wait until they are violated, and says whether there were any.
    pub(super) fn extend(&mut self, rows: Vec<Row>) -> bool {
        let count = self.rows.len();
        self.rows.extend(rows);
        self.is_active.resize(self.rows.len(), false);
        self.rows.len() > count
    }

    /// Gives the simplex the rows that are violated most, and says whether there were any.
    pub(super) fn separate(&mut self, solver: &Solver) -> bool {
        self.activate_violated(solver) || (self.find_subtours() && self.activate_violated(solver))
    }

    fn find_subtours(&mut self) -> bool {
        let mut rows = Vec::new();
        for &place in self.circuits.iter().filter(|_| self.rows.len() < MOST_ROWS) {
            if let Statement::Circuit(arcs) = &self.formula.statements[place] {
                rows.extend(subtours(arcs, self.columns(), &self.formula.engine.trail));
                self.simplex.work += 2000 + 3 * arcs.len().pow(2) as u64;
            }
        }
        self.simplex.work += rows.iter().map(|row| 50 * row.terms.len() as u64).sum::<u64>();
        self.extend(rows)
    }

    fn activate_violated(&mut self, solver: &Solver) -> bool {
        let mut violated = Vec::new();
        for (number, row) in self.rows.iter().enumerate().filter(|it| !self.is_active[it.0]) {
            let part =
                |&(index, x): &(u32, i64)| x as f64 * self.simplex.variables[index as usize].value;
            let excess = row.terms.iter().map(part).sum::<f64>() - row.bound as f64;
            self.simplex.work += 8 + 2 * row.terms.len() as u64;
            if excess > 1e-4 || (row.is_equation && excess < -1e-4) {
                let length: f64 = row.terms.iter().map(|&(_, x)| x as f64 * x as f64).sum();
                violated.push((excess * excess / length, number));
            }
        }
        violated.retain(|&(depth, _)| depth > 1e-11);
        self.purge(solver.has_branched());
        violated.sort_by(|a, b| b.0.total_cmp(&a.0));
        let count = self.active.len();
        violated.truncate((LEAST_JOINING + count / 4).min(MOST_ROWS - count));
        violated.iter().for_each(|&(_, number)| self.activate(number, &solver.engine.trail));
        !violated.is_empty()
    }

    fn activate(&mut self, number: usize, trail: &Trail) {
        let Row { terms, bound, is_equation } = &self.rows[number];
        let scale = terms.iter().map(|&(_, x)| x.abs()).max().unwrap_or(1) as f64;
        let size = self.rows[number].size(trail);
        let row = terms.iter().map(|&(index, x)| (index, x as f64 / scale)).collect();
        let high = *bound as f64 / scale;
        self.simplex.add_row(row, if *is_equation { high } else { -2.0 * size / scale }, high);
        self.is_active[number] = true;
        self.active.push(Active { number, scale, size, is_idle: false });
    }

    /// Drops the rows that have had slack at every look since the last time.
    fn purge(&mut self, is_in_tree: bool) {
        for (active, slack) in self.active.iter_mut().zip(self.simplex.slacks()) {
            active.is_idle &= slack.place.is_some() && slack.value < slack.high - 1e-6;
        }
        self.looks += 1;
        if self.looks >= LOOKS_PER_PURGE[usize::from(is_in_tree)] {
            let keeps: Vec<bool> = self.active.iter().map(|active| !active.is_idle).collect();
            for active in &mut self.active {
                self.is_active[active.number] = !std::mem::replace(&mut active.is_idle, true);
            }
            if keeps.contains(&false) {
                retain(&mut self.active, &keeps);
                self.simplex.retain_rows(&keeps);
            }
            self.looks = 0;
        }
    }
}
