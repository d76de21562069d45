//! A full assignment with the weighted violation of every constraint, kept up to date move by move.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::Arc;

use super::dependencies::{Dependencies, Role};
use super::violation::{Profile, Violation};
use crate::model::propagate::layout::Layout;
use crate::model::propagate::store::Store;
use crate::model::uses::Use;
use crate::model::var::Var;
use crate::rng::Rng;

/// One grain of violation is so many units, and no penalty or weight passes these.
const UNITS_PER_GRAIN: f64 = 4.0;
const MOST_UNITS: f64 = 1e7;
const HEAVIEST: i64 = 1 << 16;
const NONE: u32 = u32::MAX;

/// What one constraint adds to the penalty.
struct Penalty {
    tallies: Range<usize>,
    units_per_violation: f64,
    pricing: u64,
    weight: i64,
    /// Its violation in units, which is 0 only if it holds.
    units: i64,
    /// Its place among the definitions, and among the violated.
    rank: u32,
    slot: u32,
    is_stale: bool,
}

impl Penalty {
    #[inline(always)]
    fn units_of(&self, violation: u64) -> i64 {
        let units = 1 + (violation as f64 * self.units_per_violation).min(MOST_UNITS) as i64;
        if violation == 0 { 0 } else { units }
    }
}

pub(crate) struct Evaluator<'a> {
    pub(crate) domains: &'a Store,
    pub(crate) constraints: Vec<Arc<dyn Violation>>,
    pub(crate) dependencies: Dependencies,
    pub(crate) values: Vec<i64>,
    pub(crate) violated: Vec<u32>,
    pub(crate) penalty: i64,
    /// The work done, in about nanoseconds.
    pub(crate) work: u64,
    penalties: Vec<Penalty>,
    tallies: Vec<i64>,
    /// The changes since the last commit: variables with their old values, and constraints with their new units.
    changed: Vec<(u32, i64)>,
    stale: Vec<(u32, i64)>,
    waiting: BinaryHeap<Reverse<u32>>,
}

impl<'a> Evaluator<'a> {
    pub(crate) fn new(
        model: &Layout,
        constraints: Vec<Arc<dyn Violation>>,
        domains: &'a Store,
    ) -> Self {
        let (mut penalties, mut shapes, mut end) = (Vec::new(), Vec::new(), 0);
        for Profile { tallies, grain, pricing, shape } in constraints.iter().map(|it| it.profile())
        {
            end += tallies;
            shapes.push(shape);
            penalties.push(Penalty {
                tallies: end - tallies..end,
                units_per_violation: UNITS_PER_GRAIN / grain.max(1) as f64,
                pricing,
                weight: 1,
                units: 0,
                rank: NONE,
                slot: NONE,
                is_stale: false,
            });
        }
        let dependencies = Dependencies::new(model, &constraints, shapes, domains);
        (0..)
            .zip(&dependencies.order)
            .for_each(|(rank, &number)| penalties[number as usize].rank = rank);
        let (violated, changed, stale, waiting) = Default::default();
        Self {
            domains,
            constraints,
            dependencies,
            values: domains.lows().collect(),
            violated,
            penalty: 0,
            work: 0,
            penalties,
            tallies: vec![0; end],
            changed,
            stale,
            waiting,
        }
    }

    /// Works everything out anew from the values of the variables that nothing defines.
    pub(crate) fn reopen(&mut self) {
        self.tallies.fill(0);
        self.violated.clear();
        self.penalty = 0;
        for (number, constraint) in self.constraints.iter().enumerate() {
            let own = &mut self.penalties[number];
            (own.weight, own.units, own.slot) = (1, 0, NONE);
            for (position, var) in constraint.scope().iter().enumerate() {
                constraint.tally(
                    &mut self.tallies[own.tallies.clone()],
                    position,
                    var.of(&self.values),
                    1,
                );
            }
            self.work += 10 * constraint.scope().len() as u64;
        }
        (0..self.constraints.len() as u32).for_each(|number| self.touch(number));
        self.price();
        self.commit();
    }

    /// Puts a constraint with the same scope and tallies in another's place.
    pub(crate) fn replace(&mut self, number: u32, constraint: Arc<dyn Violation>) {
        self.constraints[number as usize] = constraint;
        self.touch(number);
        self.price();
        self.commit();
    }

    /// Measures one constraint's violation in the grains of another.
    pub(crate) fn measure_as(&mut self, number: u32, other: u32) {
        self.penalties[number as usize].units_per_violation =
            self.penalties[other as usize].units_per_violation;
    }

    pub(crate) fn raise_weight(&mut self, number: u32) {
        let own = &mut self.penalties[number as usize];
        if own.weight < HEAVIEST {
            own.weight += 1;
            self.penalty += own.units;
        }
    }

    /// Lets old weights fade.
    pub(crate) fn smooth(&mut self) {
        self.penalties.iter_mut().for_each(|own| own.weight = 1 + (own.weight - 1) * 3 / 4);
        self.penalty = self.penalties.iter().map(|own| own.weight * own.units).sum();
        self.work += 3 * self.penalties.len() as u64;
    }

    pub(crate) fn culprit(&self, number: u32, rng: &mut Rng) -> usize {
        self.constraints[number as usize].culprit(
            &self.values,
            &self.tallies[self.penalties[number as usize].tallies.clone()],
            rng,
        )
    }

    /// The value of its variable, within the domain, that would best suit an output.
    #[inline]
    pub(crate) fn suited(&self, Use { constraint: number, position }: Use) -> i64 {
        let constraint = &self.constraints[number as usize];
        let var = constraint.scope()[position as usize];
        let value = constraint.derive(
            position as usize,
            &self.values,
            &self.tallies[self.penalties[number as usize].tallies.clone()],
        );
        self.domains.next(var, value).unwrap_or(self.domains.high(var)) - var.offset
    }

    #[inline]
    pub(crate) fn set(&mut self, index: u32, value: i64) {
        let old = self.values[index as usize];
        if old != value {
            self.changed.push((index, old));
            self.shift(index, value);
            for place in 0..self.dependencies.uses.of(index).len() {
                self.touch(self.dependencies.uses.of(index)[place].constraint);
            }
        }
    }

    /// Follows up what was [`set`](Self::set), and gives the change of the penalty.
    pub(crate) fn price(&mut self) -> i64 {
        while let Some(Reverse(rank)) = self.waiting.pop() {
            let number = self.dependencies.order[rank as usize];
            for position in self.dependencies.shapes[number as usize].outputs() {
                let Var { index, .. } = self.constraints[number as usize].scope()[position];
                if let Role::Defined(by) = self.dependencies.roles[index as usize]
                    && (by.constraint, by.position as usize) == (number, position)
                {
                    self.set(index, self.suited(by));
                }
                self.work += 4;
            }
            self.work += 30;
        }
        let mut price = 0;
        for (number, units) in &mut self.stale {
            let (own, constraint) =
                (&self.penalties[*number as usize], &self.constraints[*number as usize]);
            let violation = constraint.violation(&self.values, &self.tallies[own.tallies.clone()]);
            *units = own.units_of(violation);
            price += own.weight * (*units - own.units);
            self.work += own.pricing;
        }
        price
    }

    pub(crate) fn roll_back(&mut self) {
        while let Some((index, old)) = self.changed.pop() {
            self.shift(index, old);
        }
        self.stale
            .drain(..)
            .for_each(|(number, _)| self.penalties[number as usize].is_stale = false);
    }

    pub(crate) fn commit(&mut self) {
        self.changed.clear();
        for (number, units) in self.stale.drain(..) {
            let own = &mut self.penalties[number as usize];
            self.penalty += own.weight * (units - own.units);
            (own.units, own.is_stale) = (units, false);
            if units > 0 && own.slot == NONE {
                own.slot = self.violated.len() as u32;
                self.violated.push(number);
            } else if units == 0 && own.slot != NONE {
                let slot = std::mem::replace(&mut own.slot, NONE);
                self.violated.swap_remove(slot as usize);
                self.violated
                    .get(slot as usize)
                    .into_iter()
                    .for_each(|&moved| self.penalties[moved as usize].slot = slot);
            }
        }
    }

    #[inline]
    fn shift(&mut self, index: u32, new: i64) {
        let old = std::mem::replace(&mut self.values[index as usize], new);
        for &Use { constraint: number, position } in self.dependencies.uses.of(index) {
            let (constraint, tallies) = (
                &self.constraints[number as usize],
                self.penalties[number as usize].tallies.clone(),
            );
            if !tallies.is_empty() {
                let offset = constraint.scope()[position as usize].offset;
                constraint.shift(
                    &mut self.tallies[tallies],
                    position as usize,
                    old + offset,
                    new + offset,
                );
            }
            self.work += 10;
        }
    }

    #[inline]
    fn touch(&mut self, number: u32) {
        let own = &mut self.penalties[number as usize];
        if !std::mem::replace(&mut own.is_stale, true) {
            self.stale.push((number, 0));
            self.waiting.extend((own.rank != NONE).then_some(Reverse(own.rank)));
        }
    }
}

#[cfg(test)]
impl Evaluator<'_> {
    /// Holds all that is kept up to date move by move against a recount from the values alone.
    pub(crate) fn audit(&self) -> Result<(), String> {
        let (mut penalty, mut violated) = (0, 0);
        for ((number, constraint), own) in (0..).zip(&self.constraints).zip(&self.penalties) {
            let mut tallies = vec![0; own.tallies.len()];
            for (position, var) in constraint.scope().iter().enumerate() {
                constraint.tally(&mut tallies, position, var.of(&self.values), 1);
            }
            let units = own.units_of(constraint.violation(&self.values, &tallies));
            let is_listed = self.violated.get(own.slot as usize) == Some(&number);
            if tallies != self.tallies[own.tallies.clone()]
                || units != own.units
                || is_listed != (units > 0)
            {
                return Err(format!("constraint {number}, {}, is out of date", constraint.name()));
            }
            (penalty, violated) = (penalty + own.weight * units, violated + usize::from(is_listed));
        }
        for (index, (role, &value)) in self.dependencies.roles.iter().zip(&self.values).enumerate()
        {
            let follows = !matches!(*role, Role::Defined(by) if self.suited(by) != value);
            if !follows || !self.domains.contains(Var::plain(index as u32), value) {
                return Err(format!("variable {index} cannot be {value}"));
            }
        }
        let is_right = (penalty, violated) == (self.penalty, self.violated.len());
        is_right
            .then_some(())
            .ok_or_else(|| format!("the penalty is {penalty}, not {}", self.penalty))
    }
}
