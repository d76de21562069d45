//! The global constraints as conditions. Each is fastest where it must simply hold.

use super::{Condition, Expr};
use crate::human::counted;
use crate::model::constraints::all_different::AllDifferent;
use crate::model::constraints::circuit::Circuit;
use crate::model::constraints::cumulative::{Cumulative, Task};
use crate::model::constraints::definition::Predicate;
use crate::model::constraints::diffn::Diffn;
use crate::model::constraints::disjunctive::Disjunctive;
use crate::model::constraints::disjunctive::optional::OptionalTasks;
use crate::model::constraints::inverse::Inverse;
use crate::model::constraints::loads::{BinPacking, Cardinality};
use crate::model::constraints::regular::Regular;
use crate::model::constraints::table::Table;

/// The first of some sizes that is a negative constant.
fn negative<'a>(sizes: impl IntoIterator<Item = &'a Expr>) -> Option<i64> {
    sizes.into_iter().filter_map(|size| size.as_var()?.constant()).find(|&size| size < 0)
}

impl<T: Into<Expr>> Task<T> {
    /// The task, made optional: it demands nothing unless `condition` holds.
    pub fn present(self, condition: impl Into<Condition>) -> Task<Expr> {
        let (start, duration, demand) =
            (self.start.into(), self.duration.into(), self.demand.into());
        let demand = if negative([&demand]).is_some() { demand } else { demand * condition.into() };
        Task { start, duration, demand }
    }
}

impl Condition {
    /// No two are equal.
    pub fn all_different(operands: impl IntoIterator<Item = impl Into<Expr>>) -> Self {
        Self::global(AllDifferent, operands)
    }

    /// Each node, from 0, has a successor, and they make one cycle through all nodes.
    pub fn circuit(successors: impl IntoIterator<Item = impl Into<Expr>>) -> Self {
        Self::global(Circuit, successors)
    }

    /// The operands together take one of the rows.
    pub fn table(
        operands: impl IntoIterator<Item = impl Into<Expr>>,
        rows: impl IntoIterator<Item = impl AsRef<[i64]>>,
    ) -> Self {
        let (scope, rows) = (Vec::from_iter(operands), Vec::from_iter(rows));
        let rows = || rows.iter().map(AsRef::as_ref);
        match rows().find(|row| row.len() != scope.len()) {
            Some(row) => Self::mistaken(format!(
                "a table of {} columns has a row of {}",
                scope.len(),
                row.len()
            )),
            None if scope.is_empty() => rows().next().is_some().into(),
            None => Self::global(Table(rows().flatten().copied().collect()), scope),
        }
    }

    /// Each listed value is taken by as many of the operands as its count says. Other values are free.
    pub fn cardinality<T: Into<Expr>>(
        operands: impl IntoIterator<Item = T>,
        counts: impl IntoIterator<Item = (i64, T)>,
    ) -> Self {
        let (values, counts): (Vec<_>, Vec<_>) = counts.into_iter().unzip();
        Self::global(Cardinality(values), operands.into_iter().chain(counts))
    }

    /// Each item has a bin, from 0, and a weight. Each bin's load is the weight of its items.
    pub fn bin_packing<T: Into<Expr>>(
        items: impl IntoIterator<Item = (T, i64)>,
        loads: impl IntoIterator<Item = T>,
    ) -> Self {
        let (bins, weights): (Vec<_>, Vec<_>) = items.into_iter().unzip();
        Self::global(BinPacking::new(weights), bins.into_iter().chain(loads))
    }

    /// The tasks that run at any one time demand at most `capacity` together. [`Task::present`] makes one optional.
    pub fn cumulative<T: Into<Expr>>(
        tasks: impl IntoIterator<Item = Task<T>>,
        capacity: T,
    ) -> Self {
        let parts = tasks.into_iter().flat_map(|task| [task.start, task.duration, task.demand]);
        let scope: Vec<Expr> = parts.chain([capacity]).map(Into::into).collect();
        match negative(
            scope.as_chunks().0.iter().flat_map(|[_, duration, demand]| [duration, demand]),
        ) {
            Some(size) => Self::mistaken(format!(
                "a task has the duration or demand {size}, which is negative"
            )),
            None => Self::global(Cumulative, scope),
        }
    }

    /// Each task has a start and a duration, and of any two, one ends before the other starts, or just as it does.
    pub fn no_overlap<T: Into<Expr>>(tasks: impl IntoIterator<Item = (T, T)>) -> Self {
        let scope: Vec<Expr> = tasks.into_iter().flat_map(<[T; 2]>::from).map(Into::into).collect();
        Self::lasting(&scope, 2).unwrap_or_else(|| Self::global(Disjunctive, scope))
    }

    /// The same for those of the tasks that are present, as each one's condition says.
    pub fn no_overlap_if<T: Into<Expr>>(
        tasks: impl IntoIterator<Item = (T, T, impl Into<Self>)>,
    ) -> Self {
        let parts = tasks.into_iter().flat_map(|it| [it.0.into(), it.1.into(), it.2.into().into()]);
        let scope: Vec<Expr> = parts.collect();
        Self::lasting(&scope, 3).unwrap_or_else(|| Self::global(OptionalTasks, scope))
    }

    /// The mistake of a negative duration, among tasks of so many parts.
    fn lasting(scope: &[Expr], parts: usize) -> Option<Self> {
        let size = negative(scope.iter().skip(1).step_by(parts))?;
        Some(Self::mistaken(format!("a task has the duration {size}, which is negative")))
    }

    /// Each rectangle is x, y, a width and a height. Of any two, one ends along some axis before the other begins.
    pub fn diffn(rectangles: impl IntoIterator<Item = [impl Into<Expr>; 4]>) -> Self {
        Self::global(Diffn, rectangles.into_iter().flatten())
    }

    /// `there[i]` is `j` exactly when `back[j]` is `i`, both from 0.
    pub fn inverse<T: Into<Expr>>(
        there: impl IntoIterator<Item = T>,
        back: impl IntoIterator<Item = T>,
    ) -> Self {
        let (there, back) = (Vec::from_iter(there), Vec::from_iter(back));
        if there.len() != back.len() {
            let length = counted(there.len(), "value");
            return Self::mistaken(format!("the inverse of {length} cannot have {}", back.len()));
        }
        Self::global(Inverse, there.into_iter().chain(back))
    }

    /// An automaton accepts the word. Each move is a state, a symbol and the next state, and any other rejects.
    pub fn regular(
        word: impl IntoIterator<Item = impl Into<Expr>>,
        moves: impl IntoIterator<Item = (usize, i64, usize)>,
        start: usize,
        accepting: impl IntoIterator<Item = usize>,
    ) -> Self {
        match Regular::of(&Vec::from_iter(moves), start, &Vec::from_iter(accepting)) {
            Ok((regular, least)) => {
                Self::global(regular, word.into_iter().map(|symbol| symbol.into() - least))
            }
            Err(mistake) => Self::mistaken(mistake),
        }
    }

    /// `test` accepts the values of the operands. It must always give the same word on the same values.
    ///
    /// It prunes only when all of them but one are known, so the other constraints are faster.
    pub fn satisfies(
        operands: impl IntoIterator<Item = impl Into<Expr>>,
        test: impl Fn(&[i64]) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self::global(Predicate(test), operands)
    }
}
