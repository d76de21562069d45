//! The best solution so far, which is brought up to date in the time of the moves since the last.

use super::evaluator::Evaluator;
use crate::search::repair::Pool;

pub(super) struct Best {
    /// Only those of the free variables count. There are none before the first solution.
    values: Vec<i64>,
    /// The free variables that may differ from it now.
    strayed: Pool,
}

impl Best {
    pub(super) fn new(vars: usize) -> Self {
        Self { values: Vec::new(), strayed: Pool::new(vars) }
    }

    pub(super) fn values(&self) -> Option<&[i64]> {
        Some(&self.values[..]).filter(|values| !values.is_empty())
    }

    pub(super) fn stray(&mut self, indices: impl Iterator<Item = u32>) {
        indices.for_each(|index| self.strayed.insert(index));
    }

    /// Takes a solution from elsewhere.
    pub(super) fn adopt(&mut self, values: &[i64], free: &[u32]) {
        values.clone_into(&mut self.values);
        self.stray(free.iter().copied());
    }

    /// Takes the present state.
    pub(super) fn record(&mut self, evaluator: &Evaluator<'_>) {
        self.values.resize(evaluator.values.len(), 0);
        while let Some(&index) = self.strayed.members().last() {
            self.values[index as usize] = evaluator.values[index as usize];
            self.strayed.remove(index);
        }
    }

    /// Makes and settles the move that leads there.
    pub(super) fn visit(&self, evaluator: &mut Evaluator<'_>) {
        for &index in self.strayed.members() {
            evaluator.set(index, self.values[index as usize]);
        }
        evaluator.settle();
    }
}
