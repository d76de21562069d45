//! The constraints that a model takes by name.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::constraints::all_different::AllDifferent;
use super::constraints::circuit::Circuit;
use super::constraints::cumulative::{Cumulative, Task};
use super::constraints::definition::{Definition, Predicate};
use super::constraints::disjunctive::Disjunctive;
use super::constraints::loads::{BinPacking, Cardinality};
use super::constraints::table::Table;
use super::ranges::{Ranges, Span, saturated};
use super::rule::{Function, Linear, Rule, Test, Truth};
use super::{Condition, Expr, Literal, Model, Operation, Relation, Var};

impl Model {
    /// The sum of each factor times its variable stands in `relation` to `number`.
    pub fn linear(
        &mut self,
        terms: impl IntoIterator<Item = (i64, Var)>,
        relation: Relation,
        number: i64,
    ) {
        self.linear_iff(terms, relation, number, Literal::TRUE);
    }

    /// `condition` holds exactly when that [`linear`](Self::linear) constraint does.
    pub fn linear_iff(
        &mut self,
        terms: impl IntoIterator<Item = (i64, Var)>,
        relation: Relation,
        number: i64,
        condition: Literal,
    ) {
        self.test(
            Test::Linear(Linear::new(terms.into_iter().collect(), relation, number)),
            condition,
        );
    }

    /// A variable that equals the sum of each factor times its variable.
    pub fn sum(&mut self, terms: impl IntoIterator<Item = (i64, Var)>) -> Var {
        let mut terms: Vec<_> = terms.into_iter().collect();
        let spans = terms.iter().map(|&(factor, var)| Span::from(factor) * self.span(var));
        let sum = self.defined_var(spans.fold(0.into(), |sum, term| sum + term));
        terms.push((-1, sum));
        self.linear(terms, Relation::Equal, 0);
        sum
    }

    /// `condition` holds exactly when `var` is in one of the ranges.
    pub fn member_iff(
        &mut self,
        var: Var,
        ranges: impl IntoIterator<Item = RangeInclusive<i64>>,
        condition: Literal,
    ) {
        self.test(Test::Member(var, Ranges::union(ranges).into()), condition);
    }

    /// At least one of the literals holds.
    pub fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.clause_iff(literals, Literal::TRUE);
    }

    /// `condition` holds exactly when at least one of the literals does.
    pub fn clause_iff(&mut self, literals: impl IntoIterator<Item = Literal>, condition: Literal) {
        let literals = literals.into_iter().map(|literal| self.admit_literal(literal)).collect();
        self.test(Test::Any(literals), condition);
    }

    /// `result` is the entry of `array` at `index`, which counts from 0.
    pub fn element(&mut self, index: Var, array: impl IntoIterator<Item = Var>, result: Var) {
        self.admit(Rule::Function(Function::Element(array.into_iter().collect(), index), result));
    }

    /// `result` is the greatest of the variables.
    pub fn maximum(&mut self, vars: impl IntoIterator<Item = Var>, result: Var) {
        self.admit(Rule::Function(Function::Maximum(vars.into_iter().collect()), result));
    }

    /// `result` is the least of the variables.
    pub fn minimum(&mut self, vars: impl IntoIterator<Item = Var>, result: Var) {
        self.admit(Rule::Function(Function::Minimum(vars.into_iter().collect()), result));
    }

    /// `result` is the absolute value of `x`.
    pub fn abs(&mut self, x: Var, result: Var) {
        self.admit(Rule::Function(Function::Abs(x), result));
    }

    /// `result` is what `operation` makes of `x` and `y`.
    pub fn operation(&mut self, operation: Operation, x: Var, y: Var, result: Var) {
        self.admit(Rule::Function(Function::Operation(operation, [x, y]), result));
    }

    /// No two are equal.
    pub fn all_different(&mut self, operands: impl IntoIterator<Item = impl Into<Expr>>) {
        self.global(AllDifferent, operands);
    }

    /// Each node, from 0, has a successor, and they make one cycle through all nodes.
    pub fn circuit(&mut self, successors: impl IntoIterator<Item = impl Into<Expr>>) {
        self.global(Circuit, successors);
    }

    /// The operands together take one of the rows.
    pub fn table(
        &mut self,
        operands: impl IntoIterator<Item = impl Into<Expr>>,
        rows: impl IntoIterator<Item = impl AsRef<[i64]>>,
    ) {
        let (scope, rows) = (Vec::from_iter(operands), Vec::from_iter(rows));
        let rows = || rows.iter().map(AsRef::as_ref);
        match rows().find(|row| row.len() != scope.len()) {
            Some(row) => self.refuse(format!(
                "a table of {} columns has a row of {}",
                scope.len(),
                row.len()
            )),
            None if scope.is_empty() => self.add(rows().next().is_some()),
            None => self.global(Table(rows().flatten().copied().collect()), scope),
        }
    }

    /// Each listed value is taken by as many of the operands as its count says. Other values are free.
    pub fn cardinality<T: Into<Expr>>(
        &mut self,
        operands: impl IntoIterator<Item = T>,
        counts: impl IntoIterator<Item = (i64, T)>,
    ) {
        let (values, counts): (Vec<_>, Vec<_>) = counts.into_iter().unzip();
        self.global(Cardinality(values), operands.into_iter().chain(counts));
    }

    /// Each item has a bin, from 0, and a weight. Each bin's load is the weight of its items.
    pub fn bin_packing<T: Into<Expr>>(
        &mut self,
        items: impl IntoIterator<Item = (T, i64)>,
        loads: impl IntoIterator<Item = T>,
    ) {
        let (bins, weights): (Vec<_>, Vec<_>) = items.into_iter().unzip();
        self.global(BinPacking::new(weights), bins.into_iter().chain(loads));
    }

    /// The tasks that run at any one time demand at most `capacity` together.
    pub fn cumulative<T: Into<Expr>>(
        &mut self,
        tasks: impl IntoIterator<Item = Task<T>>,
        capacity: T,
    ) {
        let parts = tasks.into_iter().flat_map(|task| [task.start, task.duration, task.demand]);
        let scope: Vec<Expr> = parts.chain([capacity]).map(Into::into).collect();
        let sizes = scope.as_chunks().0.iter().flat_map(|[_, duration, demand]| [duration, demand]);
        if let Some(size) =
            sizes.filter_map(|size| size.as_var()?.constant()).find(|&size| size < 0)
        {
            self.refuse(format!("a task has the duration or demand {size}, which is negative"));
        }
        self.global(Cumulative, scope);
    }

    /// Each task has a start and a duration, and of any two, one ends before the other starts, or just as it does.
    pub fn no_overlap<T: Into<Expr>>(&mut self, tasks: impl IntoIterator<Item = (T, T)>) {
        let scope: Vec<Expr> = tasks.into_iter().flat_map(<[T; 2]>::from).map(Into::into).collect();
        let durations = scope.iter().skip(1).step_by(2);
        if let Some(size) =
            durations.filter_map(|it| it.as_var()?.constant()).find(|&size| size < 0)
        {
            self.refuse(format!("a task has the duration {size}, which is negative"));
        }
        self.global(Disjunctive, scope);
    }

    /// `test` accepts the values of the operands. It must always give the same word on the same values.
    ///
    /// It prunes only when all of them but one are known, so the other constraints are faster.
    pub fn satisfies(
        &mut self,
        operands: impl IntoIterator<Item = impl Into<Expr>>,
        test: impl Fn(&[i64]) -> bool + Send + Sync + 'static,
    ) {
        self.global(Predicate(test), operands);
    }

    fn global(
        &mut self,
        definition: impl Definition + 'static,
        scope: impl IntoIterator<Item = impl Into<Expr>>,
    ) {
        self.add(Condition::global(
            Arc::new(definition),
            scope.into_iter().map(Into::into).collect(),
        ));
    }

    fn test(&mut self, test: Test, condition: Literal) {
        let truth = match self.admit_literal(condition) {
            Literal::TRUE => Truth::Always,
            literal => Truth::Iff(literal),
        };
        self.admit(Rule::Test(test, truth));
    }

    fn defined_var(&mut self, span: Span) -> Var {
        let var = self.int_var(saturated(span.low)..=saturated(span.high));
        self.variables[var.index as usize].is_defined = true;
        var
    }

    fn admit_literal(&mut self, literal: Literal) -> Literal {
        let (low, high) = self.bounds(literal.var).into_inner();
        if low < 0 || high > 1 {
            self.refuse(format!("a condition takes the values 0 and 1, and not {low} to {high}"));
        }
        literal
    }
}
