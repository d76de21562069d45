//! The moves of a row.

use super::advice::Advice;
use super::evaluator::Evaluator;
use super::gauge::{Gauge, Kind};
use super::violation::{Row, Shape, Violation};
use crate::model::uses::ByVariable;
use crate::model::var::Var;

/// The most terms that one move pushes.
const MOST_PUSHED: usize = 8;

/// An open variable in a row's sum.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub(super) factor: i64,
    pub(super) index: u32,
    /// The values at which the term is least and greatest.
    ends: [i64; 2],
}

impl Term {
    /// How far its variable can go in order to change the sum in the direction of `need`.
    #[inline(always)]
    pub(super) fn room(&self, need: i64, values: &[i64]) -> i64 {
        self.ends[usize::from(need > 0)] - values[self.index as usize]
    }

    /// The change of its variable that meets `need`, or comes nearest.
    #[inline(always)]
    pub(super) fn change(&self, need: i64, values: &[i64]) -> i64 {
        match self.room(need, values) {
            room @ -1..=1 => room,
            room => {
                let steps = need.unsigned_abs().div_ceil(self.factor.unsigned_abs());
                steps.min(room.unsigned_abs()) as i64 * room.signum()
            }
        }
    }
}

/// The terms of each row whose variables pass a test, without the one that the row defines.
pub(super) fn terms(
    evaluator: &Evaluator<'_>,
    is_listed: &dyn Fn(u32) -> bool,
) -> ByVariable<Term> {
    let mut terms = Vec::new();
    for (number, shape) in (0..).zip(&evaluator.shapes) {
        let Shape::Row(row) = shape else { continue };
        for (&factor, &Var { index, .. }) in row.factors.iter().zip(evaluator.scope(number)) {
            let (low, high) = evaluator.domains.bounds(Var::plain(index));
            if low < high && index != evaluator.gauge(number).output && is_listed(index) {
                let ends = if factor > 0 { [low, high] } else { [high, low] };
                terms.push((number, Term { factor, index, ends }));
            }
        }
    }
    ByVariable::new(evaluator.shapes.len(), terms)
}

/// Whether a row demands exactly one of some free variables of two values, or all but one.
pub(super) fn is_choice(gauge: &Gauge, terms: &[Term], evaluator: &Evaluator<'_>) -> bool {
    let is_flag = |term: &Term| {
        term.factor * (term.ends[1] - term.ends[0]) == 1 && evaluator.is_free(term.index)
    };
    let least = || terms.iter().map(|term| term.factor * term.ends[0]).sum::<i64>();
    gauge.kind == Kind::Row
        && gauge.output == 0
        && gauge.is_wanted
        && gauge.low == gauge.high
        && terms.iter().all(is_flag)
        && [1, terms.len() as i64 - 1].contains(&(gauge.low - least()))
}

/// A row as it stands, when it is asked for a move.
pub(super) struct Pusher<'a> {
    pub(super) constraint: &'a dyn Violation,
    pub(super) row: &'a Row,
    pub(super) terms: &'a [Term],
    pub(super) gauge: &'a Gauge,
}

impl Pusher<'_> {
    pub(super) fn mend(&self, advice: &mut Advice<'_>) {
        let control = self.row.control;
        let may_flip = advice.is_open(control.var) && self.gauge.output != control.var.index;
        if may_flip && advice.rng.below(2) == 0 {
            return advice.wish(control.var, control.value_for(!self.gauge.is_wanted));
        }
        let terms = if advice.rng.below(4) == 0 { MOST_PUSHED } else { 1 };
        self.decide(self.gauge.is_wanted, terms, advice);
    }

    /// Brings the variable that it defines to `target`, which has no offset.
    pub(super) fn steer(&self, target: i64, advice: &mut Advice<'_>) {
        let Gauge { factor, output, sum, low, is_wanted, .. } = *self.gauge;
        if factor == 0 {
            return self.decide(!is_wanted, MOST_PUSHED, advice);
        }
        let need = (low - sum).saturating_sub(factor * (target - advice.values[output as usize]));
        self.push(need, 1, advice);
    }

    /// Brings the sum into its range, or out of it.
    fn decide(&self, is_inside: bool, terms: usize, advice: &mut Advice<'_>) {
        let Gauge { sum, low, high, kind, .. } = *self.gauge;
        match (kind, is_inside, self.terms) {
            (_, _, []) => {}
            (Kind::Point, true, _) => advice.wish(self.constraint.scope()[0], self.row.low),
            (_, true, _) => _ = self.push(sum.clamp(low, high).saturating_sub(sum), terms, advice),
            (_, false, all) if low == high => {
                let term = advice.rng.pick(all);
                advice.vary(Var::plain(term.index));
            }
            (_, false, _) => {
                let mut ways = [low.checked_sub(1), high.checked_add(1)];
                ways.swap(0, advice.rng.below(2));
                let mut needs = ways.into_iter().flatten().map(|it| it.saturating_sub(sum));
                needs.any(|need| self.push(need, terms, advice));
            }
        }
    }

    /// Wishes that at most so many random terms change the sum by `need`, and says whether any can.
    fn push(&self, mut need: i64, terms: usize, advice: &mut Advice<'_>) -> bool {
        let first = advice.wishes.len();
        while need != 0 && advice.wishes.len() - first < terms {
            let can_move = |advice: &Advice<'_>, place: usize| {
                let term = &self.terms[place];
                term.room(need, advice.values) != 0
                    && !advice.holds.has(term.index)
                    && advice.wishes[first..].iter().all(|wish| wish.0 != term.index)
            };
            let Some(place) = advice.find(self.terms.len(), can_move) else { break };
            let (term, values) = (&self.terms[place], advice.values);
            let change = term.change(need, values);
            advice.wishes.push((term.index, values[term.index as usize] + change));
            let rest = need - term.factor * change;
            need = if (rest > 0) == (need > 0) { rest } else { 0 };
        }
        advice.wishes.len() > first
    }

    /// Moves the 1 of a [choice](is_choice): the term at a place flips, and another makes up for that.
    pub(super) fn keep(&self, place: usize, advice: &mut Advice<'_>) {
        let Term { factor, index, ends } = self.terms[place];
        let value = advice.values[index as usize];
        let flipped = ends[0] + ends[1] - value;
        advice.wishes.push((index, flipped));
        let need = self.gauge.low - self.gauge.sum - factor * (flipped - value);
        if need.signum() == -factor * (flipped - value) {
            self.push(need, 1, advice);
        }
    }
}
