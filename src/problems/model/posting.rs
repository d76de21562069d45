//! The constraints that a model takes, besides the linear ones.

use std::ops::RangeInclusive;

use super::constraints::all_different::AllDifferent;
use super::constraints::arithmetic::Arithmetic;
use super::constraints::circuit::Circuit;
use super::constraints::clause::Clause;
use super::constraints::cumulative::Cumulative;
use super::constraints::element::Element;
use super::constraints::extremum::Extremum;
use super::constraints::loads::Loads;
use super::constraints::member::Member;
use super::constraints::predicate::Predicate;
use super::constraints::table::Table;
use super::{LARGEST, Literal, Model, Operation, Relation, Task, Var};

impl Model {
    /// `condition` holds exactly when `var` is in one of the ranges.
    pub fn member_iff(
        &mut self,
        var: Var,
        ranges: impl IntoIterator<Item = RangeInclusive<i64>>,
        condition: Literal,
    ) {
        let within = |range: RangeInclusive<i64>| {
            (-LARGEST.min(range.start().saturating_neg()), LARGEST.min(*range.end()))
        };
        let mut ranges: Vec<(i64, i64)> =
            ranges.into_iter().map(within).filter(|(low, high)| low <= high).collect();
        ranges.sort_unstable();
        ranges.dedup_by(|next, last| {
            let touches = next.0 <= last.1 + 1;
            last.1 = if touches { last.1.max(next.1) } else { last.1 };
            touches
        });
        let (var, control) = (self.admit(var), self.admit_literal(condition));
        self.post(Member { scope: [var, control.var], ranges, control });
    }

    /// At least one of the literals holds.
    pub fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.clause_iff(literals, Literal::TRUE);
    }

    /// `condition` holds exactly when at least one of the literals does.
    pub fn clause_iff(&mut self, literals: impl IntoIterator<Item = Literal>, condition: Literal) {
        let literals: Vec<_> =
            literals.into_iter().map(|literal| self.admit_literal(literal)).collect();
        let control = self.admit_literal(condition);
        let scope = literals.iter().chain([&control]).map(|literal| literal.var).collect();
        self.post(Clause { scope, literals, control });
    }

    /// `result` is the entry of `array` at `index`, which counts from 0.
    pub fn element(&mut self, index: Var, array: impl IntoIterator<Item = Var>, result: Var) {
        let scope = self.admit_all(array.into_iter().chain([index, result]));
        self.post(Element { scope });
    }

    /// The variables together take one of the rows.
    pub fn table(
        &mut self,
        vars: impl IntoIterator<Item = Var>,
        rows: impl IntoIterator<Item = impl AsRef<[i64]>>,
    ) {
        let scope = self.admit_all(vars);
        let mut rows: Vec<_> = rows.into_iter().map(|row| row.as_ref().to_vec()).collect();
        if let Some(row) = rows.iter().find(|row| row.len() != scope.len()) {
            return self.refuse(format_args!(
                "a table of {} columns has a row of {}",
                scope.len(),
                row.len()
            ));
        }
        rows.retain(|row| {
            row.iter().zip(&scope).all(|(cell, &var)| self.bounds(var).contains(cell))
        });
        self.post(Table::new(scope, rows));
    }

    /// `result` is the greatest of the variables.
    pub fn maximum(&mut self, vars: impl IntoIterator<Item = Var>, result: Var) {
        let scope = self.admit_all(vars.into_iter().chain([result]));
        self.post(Extremum { scope, sign: 1 });
    }

    /// `result` is the least of the variables.
    pub fn minimum(&mut self, vars: impl IntoIterator<Item = Var>, result: Var) {
        let scope = self.admit_all(vars.into_iter().chain([result]));
        self.post(Extremum { scope, sign: -1 });
    }

    /// `result` is the absolute value of `x`.
    pub fn abs(&mut self, x: Var, result: Var) {
        self.operation(Operation::Distance, x, Var::from(0), result);
    }

    /// `result` is what `operation` makes of `x` and `y`.
    pub fn operation(&mut self, operation: Operation, x: Var, y: Var, result: Var) {
        let scope = [x, y, result].map(|var| self.admit(var));
        self.post(Arithmetic { scope, operation });
    }

    /// A variable that equals what `operation` makes of `x` and `y`.
    pub fn apply(&mut self, operation: Operation, x: Var, y: Var) -> Var {
        let [x_bounds, y_bounds] = [x, y].map(|var| {
            let var = self.admit(var);
            self.bounds(var).into_inner()
        });
        let (low, high) = operation.range(x_bounds, y_bounds);
        let result = self.int_var(low..=high);
        self.define(result);
        self.operation(operation, x, y, result);
        result
    }

    /// No two of the variables are equal.
    pub fn all_different(&mut self, vars: impl IntoIterator<Item = Var>) {
        let scope = self.admit_all(vars);
        let least = scope.iter().map(|&var| *self.bounds(var).start()).min().unwrap_or(0);
        let greatest = scope.iter().map(|&var| *self.bounds(var).end()).max().unwrap_or(0);
        self.post(AllDifferent { scope, least, span: greatest - least + 1 });
    }

    /// Each listed value is taken by as many of the variables as its count says. Other values are free.
    pub fn cardinality(
        &mut self,
        vars: impl IntoIterator<Item = Var>,
        counts: impl IntoIterator<Item = (i64, Var)>,
    ) {
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_cached_key(|&(value, _)| value);
        counts.dedup_by(|next, last| {
            if next.0 == last.0 {
                self.linear([(1, next.1), (-1, last.1)], Relation::Equal, 0);
            }
            next.0 == last.0
        });
        self.loads(vars.into_iter().map(|var| (var, 1)).collect(), counts);
    }

    /// Each item is a variable that names its bin, from 0, and a weight. Each bin's load is the weight of its items.
    pub fn bin_packing(
        &mut self,
        items: impl IntoIterator<Item = (Var, i64)>,
        loads: impl IntoIterator<Item = Var>,
    ) {
        let (items, bins): (Vec<_>, Vec<_>) =
            (items.into_iter().collect(), (0..).zip(loads).collect());
        items.iter().for_each(|&(bin, _)| self.restrict(bin, 0..=bins.len() as i64 - 1));
        self.loads(items, bins);
    }

    /// Each node, from 0, has a successor, and they make one cycle through all nodes.
    pub fn circuit(&mut self, successors: impl IntoIterator<Item = Var>) {
        let scope = self.admit_all(successors);
        self.all_different(scope.clone());
        self.post(Circuit { scope });
    }

    /// The tasks that run at any one time demand at most `capacity` together.
    pub fn cumulative(&mut self, tasks: impl IntoIterator<Item = Task>, capacity: Var) {
        let parts = tasks.into_iter().flat_map(|task| [task.start, task.duration, task.demand]);
        let scope = self.admit_all(parts.chain([capacity]));
        let mut total = 0;
        for &[_, duration, demand] in scope.as_chunks().0 {
            [duration, demand].into_iter().for_each(|var| self.restrict(var, 0..=LARGEST));
            total += i128::from(*self.bounds(demand).end()).max(0);
        }
        self.restrict(capacity, 0..=LARGEST);
        if self.admit_number(total) {
            self.post(Cumulative { scope });
        }
    }

    /// `test` accepts the values of the variables. It must always give the same word on the same values.
    ///
    /// It prunes only when all of them but one are known, so the other constraints are faster.
    pub fn satisfies(
        &mut self,
        vars: impl IntoIterator<Item = Var>,
        test: impl Fn(&[i64]) -> bool + Send + Sync + 'static,
    ) {
        let scope = self.admit_all(vars);
        self.post(Predicate { scope, test: Box::new(test) });
    }

    pub(super) fn restrict(&mut self, var: Var, values: RangeInclusive<i64>) {
        let own = self.bounds(var);
        if own.start() < values.start() || own.end() > values.end() {
            self.member_iff(var, [values], Literal::TRUE);
        }
    }

    /// `bins` are in ascending order of their values, each once.
    fn loads(&mut self, items: Vec<(Var, i64)>, bins: Vec<(i64, Var)>) {
        let ((items, weights), (values, loads)): ((Vec<_>, Vec<i64>), (Vec<_>, Vec<_>)) =
            (items.into_iter().unzip(), bins.into_iter().unzip());
        if let Some(weight) = weights.iter().find(|&&weight| weight < 0) {
            return self.refuse(format_args!(
                "an item of a bin packing weighs {weight}, which is negative"
            ));
        }
        if !self.admit_number(weights.iter().copied().map(i128::from).sum()) {
            return;
        }
        // That the loads add up is implied, but no single bin could tell.
        let is_listed = |&item: &Var| {
            let (low, high) = self.bounds(item).into_inner();
            let [first, past] =
                [low, high + 1].map(|end| values.partition_point(|&value| value < end));
            (past - first) as i64 == high - low + 1
        };
        let relation = if items.iter().all(is_listed) { Relation::Equal } else { Relation::AtMost };
        self.linear(loads.iter().map(|&load| (1, load)), relation, weights.iter().sum());
        let scope = self.admit_all(items.into_iter().chain(loads));
        self.post(Loads { scope, weights, values });
    }
}
