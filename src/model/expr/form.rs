//! A weighted sum of variables, plus a constant.

use crate::model::{Literal, Var};
use crate::search::Halt;

#[derive(Clone, Default)]
pub(super) struct Form {
    /// Their variables have no offsets.
    pub(super) terms: Vec<(i64, Var)>,
    pub(super) constant: i64,
}

/// The least number has no negative, and stands for an offset that has saturated, as the greatest does.
fn fitting(number: Option<i64>) -> Result<i64, Halt> {
    number.filter(|&number| i64::MIN < number && number < i64::MAX).ok_or_else(|| {
        Halt::refused("a factor or a constant of an expression passes the limit of 64 bits")
    })
}

impl Form {
    pub(super) fn times(a: i64, b: i64) -> Result<i64, Halt> {
        fitting(a.checked_mul(b))
    }

    pub(super) fn sum(parts: [(i64, Self); 2]) -> Result<Self, Halt> {
        let mut sum = Self::default();
        parts.iter().try_for_each(|(factor, part)| sum.add(*factor, part))?;
        sum.merged()
    }

    pub(super) fn len(&self) -> usize {
        self.terms.len()
    }

    pub(super) fn add(&mut self, scale: i64, other: &Self) -> Result<(), Halt> {
        self.constant = fitting(self.constant.checked_add(Self::times(scale, other.constant)?))?;
        for &(factor, var) in &other.terms {
            self.terms.push((Self::times(scale, factor)?, var));
        }
        Ok(())
    }

    /// Each variable once, in order, and none whose factor is 0.
    pub(super) fn merged(mut self) -> Result<Self, Halt> {
        self.terms.sort_by_cached_key(|&(_, var)| var.index as usize);
        let mut terms = Vec::with_capacity(self.terms.len());
        for same in self.terms.chunk_by(|a, b| a.1 == b.1) {
            let factor =
                fitting(same.iter().try_fold(0, |sum: i64, term| sum.checked_add(term.0)))?;
            terms.extend((factor != 0).then_some((factor, same[0].1)));
        }
        Ok(Self { terms, ..self })
    }

    /// The literal that it was made from.
    pub(super) fn literal(&self) -> Literal {
        match self.terms[..] {
            [(1, var)] => Literal::from(var + self.constant),
            [(_, var)] => !Literal::from(var + (1 - self.constant)),
            _ => Literal::constant(self.constant == 1),
        }
    }
}

impl From<Var> for Form {
    fn from(var: Var) -> Self {
        let terms = Vec::from_iter((var.index != 0).then_some((1, Var::plain(var.index))));
        Self { terms, constant: var.offset }
    }
}

impl From<Literal> for Form {
    fn from(literal: Literal) -> Self {
        let mut form = Self::from(literal.var);
        if literal.value == 0 {
            form.terms.iter_mut().for_each(|(factor, _)| *factor = -1);
            form.constant = 1 - form.constant;
        }
        form
    }
}
