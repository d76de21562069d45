//! A full assignment with the weighted violation of every constraint, kept up to date move by move.
//!
//! A move is [`set`](Evaluator::set) and then [`settle`](Evaluator::settle)d, which works out the defined
//! variables level by level. Moves nest, until they are rolled back or committed.

use std::ops::Range;
use std::sync::Arc;

use super::advice::{Advice, Holds, Wish};
use super::dependencies::{Role, dependencies};
use super::gauge::{Gauge, Kind};
use super::ledger::Ledger;
use super::links::{Link, Links};
use super::violation::{Profile, Shape, Violation};
use crate::model::propagate::layout::{Goal, Layout};
use crate::model::propagate::store::Store;
use crate::model::var::Var;
use crate::rng::Rng;
use crate::search::repair::Pool;

const HEAVIEST: u32 = 1 << 16;

/// A state to go back to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    changed: usize,
    repriced: usize,
    pub(super) penalty: i64,
    pub(super) cost: i64,
    pub(super) toll: f64,
}

/// Where a constraint's tallies are, and the work of calling it.
struct Call {
    tallies: Range<usize>,
    tallying: u64,
    pricing: u64,
}

pub(crate) struct Evaluator<'a> {
    pub(super) domains: &'a Store,
    pub(super) goal: Goal,
    pub(super) constraints: Vec<Arc<dyn Violation>>,
    pub(super) shapes: Vec<Shape>,
    pub(super) roles: Vec<Role>,
    pub(super) links: Links,
    pub(super) values: Vec<i64>,
    pub(super) ledger: Ledger,
    /// As of the last commit.
    pub(super) violated: Pool,
    pub(super) holds: Holds,
    /// What each unit of a variable is taken to cost, beyond what it does, and their change since the last commit.
    pub(super) tolls: Vec<f64>,
    pub(super) toll: f64,
    /// The work done, in about nanoseconds.
    pub(crate) work: u64,
    calls: Vec<Call>,
    tallies: Vec<i64>,
    /// The variables that have changed since the last commit, with their old values.
    changed: Vec<Wish>,
}

impl<'a> Evaluator<'a> {
    /// It must be [`reopen`](Self::reopen)ed before its first move.
    pub(super) fn new(
        model: &Layout,
        constraints: Vec<Arc<dyn Violation>>,
        domains: &'a Store,
    ) -> Self {
        let (mut gauges, mut shapes, mut calls, mut end) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for constraint in &constraints {
            let profile = constraint.profile();
            gauges.push(Gauge::new(&profile, constraint.scope(), domains));
            let Profile { tallies, tallying, pricing, .. } = profile;
            calls.push(Call { tallies: end..end + tallies, tallying, pricing });
            end += tallies;
            shapes.push(profile.shape);
        }
        let (roles, levels) = dependencies(model, &constraints, &shapes, domains);
        gauges.iter_mut().zip(levels).for_each(|(gauge, level)| gauge.level = level);
        for (index, role) in (0..).zip(&roles) {
            if let Role::Defined(by) = role {
                let gauge = &mut gauges[by.constraint as usize];
                gauge.output = index;
                if let Shape::Row(row) = &shapes[by.constraint as usize] {
                    gauge.factor = *row.factors.get(by.position as usize).unwrap_or(&0);
                }
            }
        }
        Self {
            domains,
            goal: model.goal(),
            links: Links::new(&constraints, &shapes, &gauges, domains),
            violated: Pool::new(constraints.len()),
            constraints,
            shapes,
            roles,
            values: domains.lows().collect(),
            ledger: Ledger::new(gauges),
            holds: Holds { now: 0, until: vec![0; domains.len()] },
            tolls: vec![0.0; domains.len()],
            toll: 0.0,
            work: 0,
            calls,
            tallies: vec![0; end],
            changed: Vec::new(),
        }
    }

    /// Goes to these values of the free variables, and works out the rest anew. The weights stay.
    pub(super) fn reopen(&mut self, values: &[i64]) {
        for (index, &new) in (0..).zip(values) {
            let old = std::mem::replace(&mut self.values[index as usize], new);
            if old != new {
                self.ledger.shift_rows(&self.links, index, old, new, |_, _| ());
            }
        }
        self.tallies.fill(0);
        for (number, constraint) in self.constraints.iter().enumerate() {
            let (scope, gauge) = (constraint.scope(), &mut self.ledger.gauges[number]);
            let tallies = &mut self.tallies[self.calls[number].tallies.clone()];
            if !tallies.is_empty() {
                let tally = |(position, var): (usize, &Var)| {
                    constraint.tally(tallies, position, None, var.of(values))
                };
                scope.iter().enumerate().for_each(tally);
            }
            if gauge.kind == Kind::Selection {
                gauge.sum = scope[gauge.high as usize].of(values);
            }
            self.ledger.enqueue(number as u32);
            self.work += 10 + 4 * scope.len() as u64;
        }
        self.settle();
        self.commit();
    }

    pub(super) fn gauge(&self, number: u32) -> &Gauge {
        &self.ledger.gauges[number as usize]
    }

    pub(super) fn scope(&self, number: u32) -> &[Var] {
        self.constraints[number as usize].scope()
    }

    pub(super) fn is_free(&self, index: u32) -> bool {
        matches!(self.roles[index as usize], Role::Free)
    }

    pub(super) fn tallies(&self, number: u32) -> &[i64] {
        &self.tallies[self.calls[number as usize].tallies.clone()]
    }

    pub(super) fn cost(&self) -> i64 {
        self.goal.cost(&self.values)
    }

    /// What a constraint needs in order to make wishes, but for its tallies.
    pub(super) fn advice<'b>(
        &'b self,
        rng: &'b mut Rng,
        work: &'b mut u64,
        wishes: &'b mut Vec<Wish>,
    ) -> Advice<'b> {
        let (values, domains) = (&self.values[..], self.domains);
        Advice { values, tallies: &[], domains, rng, work, holds: &self.holds, wishes }
    }

    pub(super) fn raise_weight(&mut self, number: u32) {
        let own = &mut self.ledger.gauges[number as usize];
        if own.weight < HEAVIEST {
            own.weight += 1;
            self.ledger.penalty += i64::from(own.units);
        }
    }

    /// Lets every weight keep this share of what it has gained.
    pub(super) fn fade(&mut self, share: f64) {
        let Ledger { gauges, penalty, .. } = &mut self.ledger;
        gauges
            .iter_mut()
            .for_each(|own| own.weight = 1 + (f64::from(own.weight - 1) * share) as u32);
        let weighed = |&it: &u32| {
            i64::from(gauges[it as usize].weight) * i64::from(gauges[it as usize].units)
        };
        *penalty = self.violated.members().iter().map(weighed).sum();
        self.work += 3 * gauges.len() as u64;
    }

    /// The value of its domain that is `value`, or else the next above it, or else the greatest.
    #[inline(always)]
    pub(super) fn admitted(&self, index: u32, value: i64) -> i64 {
        let domain = self.domains.domain(index);
        let value = value.max(domain.extent.low).min(domain.extent.high);
        if domain.has_holes() {
            domain.next(value, &self.domains.cells).unwrap_or(value)
        } else {
            value
        }
    }

    /// The same, but past a hole in the direction from its present value.
    #[inline(always)]
    pub(super) fn towards(&self, index: u32, value: i64) -> i64 {
        let domain = self.domains.domain(index);
        match domain.has_holes() && value < self.values[index as usize] {
            true => domain.previous(value.max(domain.extent.low), &self.domains.cells),
            false => self.admitted(index, value),
        }
    }

    /// Changes a variable to a value of its domain.
    #[inline]
    pub(super) fn set(&mut self, index: u32, new: i64) {
        let old = std::mem::replace(&mut self.values[index as usize], new);
        if old != new {
            self.changed.push((index, old));
            self.toll += self.tolls[index as usize] * (new - old) as f64;
            self.work += self.ledger.shift_rows(&self.links, index, old, new, Ledger::review);
            self.shift_calls(index, old, new, Ledger::enqueue);
        }
    }

    #[inline(always)]
    fn shift_calls(&mut self, index: u32, old: i64, new: i64, heard: impl Fn(&mut Ledger, u32)) {
        for &Link { constraint, position, number: offset } in self.links.calls(index) {
            let gauge = &mut self.ledger.gauges[constraint as usize];
            if gauge.kind == Kind::Selection {
                self.work += 2;
                match i64::from(position) {
                    own if own == gauge.high => gauge.sum = new + offset,
                    own if own < gauge.high && own != gauge.sum => continue,
                    _ => {}
                }
            } else if let tallies @ [_, ..] =
                &mut self.tallies[self.calls[constraint as usize].tallies.clone()]
            {
                let own = &self.constraints[constraint as usize];
                own.tally(tallies, position as usize, Some(old + offset), new + offset);
                self.work += self.calls[constraint as usize].tallying;
            }
            heard(&mut self.ledger, constraint);
        }
    }

    /// Follows up what was [`set`](Self::set). The constraint `kept`, if any, is known to hold as it did.
    pub(super) fn settle_keeping(&mut self, kept: Option<u32>) {
        while let Some(number) = self.ledger.dequeue() {
            let gauge = self.gauge(number);
            let violation = if gauge.is_row() {
                if gauge.output != 0 {
                    self.set(gauge.output, self.output_of_row(gauge));
                }
                self.work += 10;
                self.gauge(number).violation()
            } else if Some(number) == kept {
                0
            } else {
                self.call(number)
            };
            self.ledger.release(number, violation);
        }
    }

    pub(super) fn settle(&mut self) {
        self.settle_keeping(None);
    }

    #[inline(always)]
    fn output_of_row(&self, row: &Gauge) -> i64 {
        let value = self.values[row.output as usize];
        match row.factor {
            0 if row.violation() == 0 => value,
            0 => {
                let (low, high) = self.domains.bounds(Var::plain(row.output));
                low + high - value
            }
            1 => self.admitted(row.output, value + (row.low - row.sum)),
            -1 => self.admitted(row.output, value - (row.low - row.sum)),
            factor => self.admitted(row.output, value + (row.low - row.sum).div_euclid(factor)),
        }
    }

    /// Sets the variables that a constraint defines, and gives its violation.
    fn call(&mut self, number: u32) -> u64 {
        let own = number as usize;
        self.work += 15 + self.calls[own].pricing;
        if self.gauge(number).output != 0 {
            let outputs = self.shapes[own].outputs(self.scope(number).len());
            let is_single = outputs.len() == 1;
            self.work += 6 * outputs.len() as u64;
            for position in outputs {
                let var = self.scope(number)[position];
                if is_single
                    || matches!(self.roles[var.index as usize], Role::Defined(by) if by.constraint == number)
                {
                    let derived =
                        self.constraints[own].derive(position, &self.values, self.tallies(number));
                    let exact = derived.map(|value| value.saturating_sub(var.offset));
                    let value = self.admitted(var.index, exact.unwrap_or(0));
                    self.set(var.index, value);
                    if is_single && exact == Some(value) {
                        return 0;
                    }
                }
            }
        }
        self.constraints[own].violation(&self.values, self.tallies(number))
    }

    pub(super) fn mark(&self) -> Mark {
        let Ledger { repriced, penalty, .. } = &self.ledger;
        Mark {
            changed: self.changed.len(),
            repriced: repriced.len(),
            penalty: *penalty,
            cost: self.cost(),
            toll: self.toll,
        }
    }

    /// The free variables that have changed since a mark, with their present values. One may come twice.
    pub(super) fn changes(&self, since: Mark) -> impl Iterator<Item = Wish> {
        let changed =
            self.changed[since.changed..].iter().filter(|(index, _)| self.is_free(*index));
        changed.map(|&(index, _)| (index, self.values[index as usize]))
    }

    /// Holds the variables that have changed since a mark, and are free, for so many steps.
    pub(super) fn hold(&mut self, since: Mark, steps: u64) {
        for &(index, _) in &self.changed[since.changed..] {
            if matches!(self.roles[index as usize], Role::Free) {
                self.holds.add(index, steps);
            }
        }
    }

    /// The constraints whose units have changed since a mark, with what they had before each change.
    pub(super) fn repriced(&self, since: Mark) -> &[(u32, u32)] {
        &self.ledger.repriced[since.repriced..]
    }

    /// Undoes settled moves.
    pub(super) fn roll_back(&mut self, mark: Mark) {
        while self.changed.len() > mark.changed
            && let Some((index, old)) = self.changed.pop()
        {
            let new = std::mem::replace(&mut self.values[index as usize], old);
            self.work += self.ledger.shift_rows(&self.links, index, new, old, |_, _| ()) / 2;
            self.shift_calls(index, new, old, |_, _| ());
        }
        let Ledger { gauges, repriced, penalty, .. } = &mut self.ledger;
        repriced
            .drain(mark.repriced..)
            .rev()
            .for_each(|(it, units)| gauges[it as usize].units = units);
        (*penalty, self.toll) = (mark.penalty, mark.toll);
    }

    pub(super) fn commit(&mut self) {
        self.changed.clear();
        self.toll = 0.0;
        for (number, _) in self.ledger.repriced.drain(..) {
            self.violated.set(number, self.ledger.gauges[number as usize].units > 0);
        }
    }

    /// Holds the state against a recount, which asks each constraint and shares no sum.
    #[cfg(test)]
    pub(crate) fn audit(&self) -> Result<(), String> {
        let mut penalty = 0;
        for (number, constraint) in (0..).zip(&self.constraints) {
            let mut tallies = vec![0; self.tallies(number).len()];
            for (position, var) in constraint.scope().iter().enumerate() {
                constraint.tally(&mut tallies, position, None, var.of(&self.values));
            }
            let own = self.gauge(number);
            let units = own.units_of(constraint.violation(&self.values, &tallies));
            if units != own.units || self.violated.contains(number) != (units > 0) {
                return Err(format!("constraint {number}, {}, is out of date", constraint.name()));
            }
            penalty += i64::from(own.weight) * i64::from(units);
        }
        let mut values = (0..).map(Var::plain).zip(&self.values);
        match values.find(|&(var, &value)| !self.domains.contains(var, value)) {
            Some((var, value)) => Err(format!("variable {} cannot be {value}", var.index)),
            None if penalty != self.ledger.penalty => Err(format!("the penalty is {penalty}")),
            None => Ok(()),
        }
    }
}
