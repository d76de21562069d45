//! The constraints that a variable's change is completed by, so that they go on holding.

use super::dependencies::Role;
use super::evaluator::Evaluator;
use super::rows::{Term, is_choice};
use super::violation::Shape;
use crate::model::uses::{ByVariable, Use};
use crate::model::var::Var;
use crate::rng::Rng;

/// In a row, a position is a place among its terms.
pub(super) struct Keepers {
    cycles: ByVariable<Use>,
    others: ByVariable<Use>,
}

impl Keepers {
    pub(super) fn new(evaluator: &Evaluator<'_>, terms: &ByVariable<Term>) -> Self {
        let (mut cycles, mut permutations, mut others) = (Vec::new(), Vec::new(), Vec::new());
        let is_undefined =
            |var: &Var| !matches!(evaluator.roles[var.index as usize], Role::Defined(_));
        for (constraint, shape) in (0..).zip(&evaluator.shapes) {
            let own = |(index, position)| (index, Use { constraint, position });
            let scope = evaluator.scope(constraint).iter().map(|var| var.index).zip(0..);
            let free = scope.filter(|&(index, _)| evaluator.is_free(index)).map(own);
            match shape {
                // Its moves are trusted to leave it whole, which a successor that follows others could undo.
                Shape::Cycle if evaluator.scope(constraint).iter().all(is_undefined) => {
                    cycles.extend(free)
                }
                Shape::Distinct { is_permutation: true } => permutations.extend(free),
                Shape::Distinct { .. } | Shape::Counts(_) => others.extend(free),
                Shape::Row(row) if evaluator.domains.size(row.control.var) == 1 => {
                    let terms = terms.of(constraint);
                    if is_choice(evaluator.gauge(constraint), terms, evaluator) {
                        others.extend(terms.iter().map(|term| term.index).zip(0..).map(own));
                    }
                }
                _ => {}
            }
        }
        // No single change keeps a permutation, so a looser keeper has no say beside one.
        let count = evaluator.values.len();
        let mut is_permuted = vec![false; count];
        permutations.iter().for_each(|&(index, _)| is_permuted[index as usize] = true);
        permutations.extend(others.into_iter().filter(|&(index, _)| !is_permuted[index as usize]));
        Self {
            cycles: ByVariable::new(count, cycles),
            others: ByVariable::new(count, permutations),
        }
    }

    /// A cycle that holds.
    pub(super) fn cycle(&self, index: u32, evaluator: &Evaluator<'_>) -> Option<Use> {
        self.cycles.of(index).iter().copied().find(|by| evaluator.gauge(by.constraint).units == 0)
    }

    pub(super) fn has_other(&self, index: u32) -> bool {
        !self.others.of(index).is_empty()
    }

    pub(super) fn other(&self, index: u32, rng: &mut Rng) -> Option<Use> {
        self.has_other(index).then(|| rng.pick(self.others.of(index)))
    }
}
