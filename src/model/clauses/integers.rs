//! Integer variables as clauses.
//!
//! A variable is a ladder. It gets the literals for being equal to each value only if a constraint asks.

use super::encoder::{Encoded, Encoder, Unencoded};
use super::ladder::Ladder;
use crate::model::propagate::store::Store;
use crate::model::var::{Literal, Var};
use crate::search::sat::Lit;

impl Encoder {
    /// Gives each domain of `store` its ladder.
    pub(crate) fn domains(&mut self, store: &Store) -> Encoded {
        let vars = || (0..store.len() as u32).map(Var::plain);
        if vars().fold(0u64, |sum, var| sum.saturating_add(store.size(var))) > self.room / 2 {
            return Err(Unencoded::TooLarge);
        }
        self.equalities = vec![Vec::new(); store.len()];
        for var in vars() {
            let ladder = self.ladder(store.values(var).collect())?;
            self.ladders.push(ladder);
        }
        Ok(())
    }

    /// The value of each in the solver's last model.
    pub(crate) fn solution(&self) -> impl Iterator<Item = i64> {
        self.ladders.iter().map(|ladder| {
            ladder.values[ladder.rungs.partition_point(|&rung| self.sat.holds(rung)) - 1]
        })
    }

    /// A new number with these values.
    pub(crate) fn ladder(&mut self, values: Vec<i64>) -> Encoded<Ladder> {
        let mut rungs = vec![self.truth];
        for below in 0..values.len() - 1 {
            let rung = self.sat.variable();
            self.clause([!rung, rungs[below]])?;
            rungs.push(rung);
        }
        rungs.push(!self.truth);
        Ok(Ladder { values, rungs })
    }

    pub(crate) fn values(&self, var: Var) -> Vec<i64> {
        self.ladders[var.index as usize].values.iter().map(|value| value + var.offset).collect()
    }

    pub(crate) fn term(&self, factor: i64, var: Var) -> Ladder {
        self.ladders[var.index as usize].scaled(factor, factor * var.offset)
    }

    pub(crate) fn at_least(&self, var: Var, value: i64) -> Lit {
        self.ladders[var.index as usize].at_least(value - var.offset)
    }

    /// Together they say that `var` has `value`.
    pub(crate) fn fixing(&self, var: Var, value: i64) -> [Lit; 2] {
        [self.at_least(var, value), !self.at_least(var, value + 1)]
    }

    pub(crate) fn literal(&self, literal: Literal) -> Lit {
        let is_one = self.at_least(literal.var, 1);
        if literal.value == 1 { is_one } else { !is_one }
    }

    pub(crate) fn equals(&mut self, var: Var, value: i64) -> Encoded<Lit> {
        let index = var.index as usize;
        let Ladder { values, rungs } = &self.ladders[index];
        let Ok(place) = values.binary_search(&(value - var.offset)) else { return Ok(!self.truth) };
        let (here, above, size) = (rungs[place], rungs[place + 1], values.len());
        if place == 0 || place + 1 == size {
            return Ok(if place == 0 { !above } else { here });
        }
        self.equalities[index].resize(size, self.truth);
        if self.equalities[index][place] == self.truth {
            let equals = self.sat.variable();
            self.clause([!equals, here])?;
            self.clause([!equals, !above])?;
            self.clause([equals, !here, above])?;
            self.equalities[index][place] = equals;
        }
        Ok(self.equalities[index][place])
    }

    /// Where `condition` holds, `x` is at most `y`.
    pub(crate) fn ordered_if(&mut self, condition: Lit, x: Var, y: Var) -> Encoded {
        self.values(x).into_iter().try_for_each(|value| {
            self.clause([!condition, !self.at_least(x, value), self.at_least(y, value)])
        })
    }

    /// Where `condition` holds, `x` is `y`.
    pub(crate) fn equal_if(&mut self, condition: Lit, x: Var, y: Var) -> Encoded {
        /// Up to this size the holes of one are passed on to the other too.
        const MOST_VALUES: usize = 40;
        let [xs, ys] = [x, y].map(|var| self.values(var));
        if let ([value], other) | (other, [value]) = (&xs[..], &ys[..]) {
            let equals = self.equals(if other.as_ptr() == xs.as_ptr() { x } else { y }, *value)?;
            return self.clause([!condition, equals]);
        }
        for (own, other, values) in [(x, y, xs), (y, x, ys)] {
            self.ordered_if(condition, own, other)?;
            for &value in if (3..=MOST_VALUES).contains(&values.len()) { &values[..] } else { &[] }
            {
                let (own, other) = (self.equals(own, value)?, self.equals(other, value)?);
                self.clause([!condition, !own, other])?;
            }
        }
        Ok(())
    }

    /// A number that is `weight` where `literal` holds, and else 0.
    pub(crate) fn weighted(&self, literal: Lit, weight: i64) -> Ladder {
        match weight {
            _ if literal == self.truth => {
                Ladder { values: vec![weight], rungs: vec![literal, !literal] }
            }
            _ if weight == 0 || literal == !self.truth => {
                Ladder { values: vec![0], rungs: vec![self.truth, !self.truth] }
            }
            _ => Ladder { values: vec![0, 1], rungs: vec![self.truth, literal, !self.truth] }
                .scaled(weight, 0),
        }
    }
}
