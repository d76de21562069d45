//! Bounds that the engines can hold, for variables that have none such.

use super::{Draft, LARGEST};
use crate::model::limits::LARGEST_SUM;
use crate::model::ranges::{OPEN, Span, saturated};
use crate::model::rule::{Linear, Rule, Test};
use crate::model::{Var, rule};

/// How far a side without a bound reaches, past 0 or past the other bound.
#[derive(Clone, Copy)]
pub(in crate::model) struct Reach {
    free: i128,
    /// That of the objective, and of a variable that follows from others.
    defined: i128,
}

impl Reach {
    /// The units of stored counts rest on this one.
    pub(in crate::model) const SHORT: Self =
        Self { free: i32::MAX as i128, defined: i32::MAX as i128 };
    pub(in crate::model) const FAIR: Self = Self { defined: LARGEST, ..Self::SHORT };
    pub(in crate::model) const FULL: Self = Self { free: LARGEST, defined: LARGEST };
}

/// The least and the greatest value of each variable of a draft. Solutions may lie outside.
#[derive(PartialEq, Eq)]
pub(in crate::model) struct Guess(pub(super) Vec<(i64, i64)>);

impl Draft {
    pub(in crate::model) fn guess(&self, reach: Reach) -> Guess {
        let (rooms, objective) = (self.rooms(), self.objective.map(|(var, _)| var.index as usize));
        let ends = self.variables.iter().enumerate().map(|(index, variable)| {
            let (low, high) = variable.domain.bounds().unwrap_or_default();
            if !self.is_loose[index] {
                return (low as i64, high as i64);
            }
            let is_defined = variable.is_defined || objective == Some(index);
            let (reach, room) = (if is_defined { reach.defined } else { reach.free }, rooms[index]);
            let upper = |own: i128, other: i128| {
                saturated(
                    if own > OPEN / 2 { other.max(0) + reach } else { own }.clamp(-room, room),
                )
            };
            (-upper(-low, -high), upper(high, low))
        });
        let mut guess = Guess(ends.collect());
        for rule in if self.is_loose.contains(&true) { &self.rules[..] } else { &[] } {
            if let Rule::Test(Test::Linear(linear), _) = rule {
                self.fit(linear, &mut guess);
            }
        }
        guess
    }

    /// Where a sum would pass its limit, the bounds that follow for its defined variables may be cut too.
    pub(super) fn loosen_large_sums(&mut self) {
        for rule in &self.rules {
            let Rule::Test(Test::Linear(Linear { terms, .. }), _) = rule else { continue };
            let firm = terms.iter().filter(|(_, var)| !self.is_loose[var.index as usize]);
            let sizes = firm.map(|&(factor, var)| {
                (Span::from(factor) * rule::span(&self.variables, var)).abs().high
            });
            if sizes.sum::<i128>() >= LARGEST_SUM {
                for index in
                    terms.iter().map(|(_, var)| var.index as usize).filter(|&index| index > 0)
                {
                    self.is_loose[index] |= self.variables[index].is_defined;
                }
            }
        }
    }

    /// How far from 0 each variable may go, for it to keep within the model's limit wherever it is used.
    fn rooms(&self) -> Vec<i128> {
        let mut rooms = vec![LARGEST; self.variables.len()];
        let mut hold = |var: Var, limit: i128| {
            let room = &mut rooms[var.index as usize];
            *room = (limit - i128::from(var.offset).abs()).clamp(0, *room);
        };
        if self.is_loose.contains(&true) {
            let objective = self.objective.map(|(var, _)| var);
            self.views.iter().copied().chain(objective).for_each(|var| hold(var, LARGEST));
            for rule in &self.rules {
                let limit = match rule {
                    Rule::Global(global, scope) if global.adds_up() => {
                        LARGEST / scope.len().max(1) as i128
                    }
                    _ => LARGEST,
                };
                rule.for_each_var(&mut |var| hold(var, limit));
            }
        }
        rooms
    }

    /// Where a sum could pass its limit, its loose terms share what the others leave.
    fn fit(&self, linear: &Linear, guess: &mut Guess) {
        let reach = |terms: &[(i64, Var)]| {
            terms.iter().fold(0, |sum: i128, &(factor, var)| {
                let (low, high) = guess.0[var.index as usize];
                let size = i128::from(low.abs().max(high.abs())) + i128::from(var.offset).abs();
                sum.saturating_add(size.saturating_mul(i128::from(factor).abs()))
            })
        };
        let (loose, firm): (Vec<_>, Vec<_>) = linear
            .terms
            .iter()
            .partition(|&&(factor, var)| factor != 0 && self.is_loose[var.index as usize]);
        let spare = (LARGEST_SUM - 2 - i128::from(linear.rhs).abs()).saturating_sub(reach(&firm));
        if reach(&loose) > spare {
            for &(factor, var) in &loose {
                let share = spare.max(0) / loose.len() as i128 / i128::from(factor).abs();
                let room = saturated((share - i128::from(var.offset).abs()).max(0));
                let (low, high) = &mut guess.0[var.index as usize];
                [low, high].into_iter().for_each(|end| *end = (*end).clamp(-room, room));
            }
        }
    }

    /// Whether a variable has values below the guess, and above it.
    pub(super) fn overhangs(&self, guess: &Guess, index: usize) -> [bool; 2] {
        let (from, to) = guess.0[index];
        let ends = self.variables[index].domain.bounds();
        ends.map_or([false; 2], |(low, high)| [low < from.into(), high > to.into()])
    }

    /// The first variable whose values the guess cuts, unless the bounds show that no solution is outside it.
    pub(in crate::model) fn first_cut(&self, guess: &Guess) -> Option<u32> {
        let cut =
            (0..self.variables.len()).find(|&index| self.overhangs(guess, index).contains(&true));
        Some(cut.filter(|_| !self.is_refuted())? as u32)
    }
}
