//! A global constraint in comparisons, for where it is part of a condition and so need not hold.

use super::{Condition, Expr};
use crate::model::Var;
use crate::model::constraints::all_different::AllDifferent;
use crate::model::constraints::circuit::Circuit;
use crate::model::constraints::cumulative::Cumulative;
use crate::model::constraints::definition::{Definition, Predicate};
use crate::model::constraints::diffn::{Diffn, separations};
use crate::model::constraints::disjunctive::Disjunctive;
use crate::model::constraints::disjunctive::optional::OptionalTasks;
use crate::model::constraints::inverse::Inverse;
use crate::model::constraints::loads::{BinPacking, Cardinality};
use crate::model::constraints::regular::Regular;
use crate::model::constraints::table::Table;

/// The most comparisons or entries of one decomposition.
const LARGEST: usize = 500_000;

/// A constraint that an expression may have.
pub(super) trait Global: Definition {
    /// A condition without globals that holds just where it does. Without one, only its definition is asked.
    fn decompose(&self, _scope: &[Var]) -> Option<Condition> {
        None
    }
}

fn fits(rows: usize, columns: usize) -> Option<()> {
    (rows.saturating_mul(columns) <= LARGEST).then_some(())
}

fn each_pair<T: Copy>(items: &[T], holds: impl Fn(T, T) -> Condition) -> Option<Condition> {
    fits(items.len(), items.len() / 2)?;
    let pairs = (0..items.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
    Some(Condition::all(pairs.map(|(earlier, later)| holds(items[earlier], items[later]))))
}

fn none_negative(sizes: impl IntoIterator<Item = Var>) -> Condition {
    Condition::all(sizes.into_iter().map(|size| size.at_least(0)))
}

fn precedes([start, size, next]: [Var; 3]) -> Condition {
    (start + size).at_most(next)
}

/// Each listed value's load is the weight of the items that take it.
fn loaded(
    items: &[Var],
    weight: impl Fn(usize) -> i64,
    loads: impl Iterator<Item = (i64, Var)>,
) -> Condition {
    let load = |value| {
        Expr::weighted_sum((0..items.len()).map(|it| (weight(it), items[it].equals(value))))
    };
    Condition::all(loads.map(|(value, own)| load(value).equals(own)))
}

impl<F> Global for Predicate<F> where Self: Definition {}

impl Global for AllDifferent {
    fn decompose(&self, scope: &[Var]) -> Option<Condition> {
        each_pair(scope, Var::differs_from)
    }
}

impl Global for Circuit {
    /// The walk from node 0 comes back at its last step, and no sooner.
    fn decompose(&self, scope: &[Var]) -> Option<Condition> {
        fits(scope.len(), scope.len())?;
        let mut node = Expr::from(0);
        Some(Condition::all((1..=scope.len()).map(|step| {
            node = Expr::element(scope.iter().copied(), node.clone());
            if step < scope.len() { node.clone().greater_than(0) } else { node.clone().equals(0) }
        })))
    }
}

impl Global for Table {
    fn decompose(&self, scope: &[Var]) -> Option<Condition> {
        fits(self.0.len(), 1)?;
        let taken = |row: &[i64]| {
            Condition::all(scope.iter().zip(row).map(|(var, &cell)| var.among([cell..=cell])))
        };
        Some(Condition::any(self.0.chunks(scope.len()).map(taken)))
    }
}

impl Global for Cardinality {
    fn decompose(&self, scope: &[Var]) -> Option<Condition> {
        let (items, counts) = scope.split_at(scope.len() - self.0.len());
        fits(items.len(), counts.len())?;
        Some(loaded(items, |_| 1, self.0.iter().copied().zip(counts.iter().copied())))
    }
}

impl Global for BinPacking {
    fn decompose(&self, scope: &[Var]) -> Option<Condition> {
        let (bins, loads) = scope.split_at(self.weights.len());
        fits(bins.len(), loads.len())?;
        let are_bins =
            Condition::all(bins.iter().map(|bin| bin.among([0..=loads.len() as i64 - 1])));
        Some(are_bins & loaded(bins, |item| self.weights[item], (0..).zip(loads.iter().copied())))
    }
}

impl Global for Cumulative {
    /// The load is highest at some task's start.
    fn decompose(&self, scope: &[Var]) -> Option<Condition> {
        let (tasks, &[capacity]) = scope.as_chunks::<3>() else { return None };
        fits(tasks.len(), 2 * tasks.len())?;
        let load = |time: Var| -> Expr {
            let runs = |&[start, duration, _]: &[Var; 3]| {
                start.at_most(time) & !precedes([start, duration, time])
            };
            tasks.iter().map(|task| task[2] * runs(task)).sum()
        };
        let sizes = tasks.iter().flat_map(|task| [task[1], task[2]]).chain([capacity]);
        Some(
            none_negative(sizes)
                & Condition::all(tasks.iter().map(|task| load(task[0]).at_most(capacity))),
        )
    }
}

impl Global for Disjunctive {
    fn decompose(&self, scope: &[Var]) -> Option<Condition> {
        let tasks =
            scope.as_chunks().0.iter().flat_map(|&[start, duration]| [start, duration, 1.into()]);
        OptionalTasks.decompose(&Vec::from_iter(tasks))
    }
}

impl Global for OptionalTasks {
    fn decompose(&self, scope: &[Var]) -> Option<Condition> {
        let tasks: &[[Var; 3]] = scope.as_chunks().0;
        let are_apart = each_pair(tasks, |[a, length, p], [b, size, q]| {
            Condition::any([
                p.equals(0),
                q.equals(0),
                precedes([a, length, b]),
                precedes([b, size, a]),
            ])
        });
        Some(none_negative(tasks.iter().map(|task| task[1])) & are_apart?)
    }
}

impl Global for Diffn {
    fn decompose(&self, scope: &[Var]) -> Option<Condition> {
        each_pair(scope.as_chunks().0, |a, b| Condition::any(separations(a, b).map(precedes)))
    }
}

impl Global for Inverse {
    fn decompose(&self, scope: &[Var]) -> Option<Condition> {
        let (there, back) = scope.split_at(scope.len() / 2);
        fits(there.len(), back.len())?;
        let undone =
            |(place, &var): (i64, &Var)| Expr::element(back.iter().copied(), var).equals(place);
        Some(Condition::all((0..).zip(there).map(undone)))
    }
}

impl Global for Regular {
    /// One more state stands for rejection, and is never left.
    fn decompose(&self, scope: &[Var]) -> Option<Condition> {
        let (dead, symbols) = (self.moves.len(), self.moves[0].len());
        fits(scope.len(), (dead + 1) * symbols)?;
        let moves = self.moves.iter().flatten().map(|next| next.unwrap_or(dead));
        let moves = Vec::from_iter(moves.chain(vec![dead; symbols]).map(|next| next as i64));
        let step = |state: Expr, &symbol: &Var| {
            Expr::element(moves.iter().copied(), state * symbols as i64 + symbol)
        };
        let accepting = (0..)
            .zip(&self.accepts)
            .filter(|(_, accepts)| **accepts)
            .map(|(state, _)| state..=state);
        let are_symbols =
            Condition::all(scope.iter().map(|symbol| symbol.among([0..=symbols as i64 - 1])));
        Some(are_symbols & scope.iter().fold((self.start as i64).into(), step).among(accepting))
    }
}
