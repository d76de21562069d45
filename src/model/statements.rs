//! The constraints that a model takes by name.

use std::ops::RangeInclusive;

use super::constraints::cumulative::Task;
use super::origin::Origin;
use super::ranges::{Ranges, Span, saturated};
use super::rule::{Function, Linear, Rule, Test, Truth};
use super::{Condition, Expr, Literal, Model, Operation, Relation, Var};

impl Model {
    /// The sum of each factor times its variable stands in `relation` to `number`.
    #[track_caller]
    pub fn linear(
        &mut self,
        terms: impl IntoIterator<Item = (i64, Var)>,
        relation: Relation,
        number: i64,
    ) {
        self.linear_iff(terms, relation, number, Literal::TRUE);
    }

    /// `condition` holds exactly when that [`linear`](Self::linear) constraint does.
    #[track_caller]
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
    #[track_caller]
    pub fn sum(&mut self, terms: impl IntoIterator<Item = (i64, Var)>) -> Var {
        let mut terms: Vec<_> = terms.into_iter().collect();
        let spans = terms.iter().map(|&(factor, var)| Span::from(factor) * self.span(var));
        let sum = self.defined_var(spans.fold(0.into(), |sum, term| sum + term));
        terms.push((-1, sum));
        let number = self.statements.len();
        self.linear(terms, Relation::Equal, 0);
        // It holds whatever the terms are, so no explanation names it.
        if let Some(own) = self.statements.get_mut(number) {
            own.origin = Origin::Given;
        }
        sum
    }

    /// `condition` holds exactly when `var` is in one of the ranges.
    #[track_caller]
    pub fn member_iff(
        &mut self,
        var: Var,
        ranges: impl IntoIterator<Item = RangeInclusive<i64>>,
        condition: Literal,
    ) {
        self.test(Test::Member(var, Ranges::union(ranges).into()), condition);
    }

    /// At least one of the literals holds.
    #[track_caller]
    pub fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.clause_iff(literals, Literal::TRUE);
    }

    /// `condition` holds exactly when at least one of the literals does.
    #[track_caller]
    pub fn clause_iff(&mut self, literals: impl IntoIterator<Item = Literal>, condition: Literal) {
        let literals = literals.into_iter().map(|literal| self.admit_literal(literal)).collect();
        self.test(Test::Any(literals), condition);
    }

    /// `result` is the entry of `array` at `index`, which counts from 0.
    #[track_caller]
    pub fn element(&mut self, index: Var, array: impl IntoIterator<Item = Var>, result: Var) {
        self.admit(Rule::Function(Function::Element(array.into_iter().collect(), index), result));
    }

    /// `result` is the greatest of the variables.
    #[track_caller]
    pub fn maximum(&mut self, vars: impl IntoIterator<Item = Var>, result: Var) {
        self.admit(Rule::Function(Function::Maximum(vars.into_iter().collect()), result));
    }

    /// `result` is the least of the variables.
    #[track_caller]
    pub fn minimum(&mut self, vars: impl IntoIterator<Item = Var>, result: Var) {
        self.admit(Rule::Function(Function::Minimum(vars.into_iter().collect()), result));
    }

    /// `result` is the absolute value of `x`.
    #[track_caller]
    pub fn abs(&mut self, x: Var, result: Var) {
        self.admit(Rule::Function(Function::Abs(x), result));
    }

    /// `result` is what `operation` makes of `x` and `y`.
    #[track_caller]
    pub fn operation(&mut self, operation: Operation, x: Var, y: Var, result: Var) {
        self.admit(Rule::Function(Function::Operation(operation, [x, y]), result));
    }

    /// Demands [`Condition::all_different`].
    #[track_caller]
    pub fn all_different(&mut self, operands: impl IntoIterator<Item = impl Into<Expr>>) {
        self.add(Condition::all_different(operands));
    }

    /// Demands [`Condition::circuit`].
    #[track_caller]
    pub fn circuit(&mut self, successors: impl IntoIterator<Item = impl Into<Expr>>) {
        self.add(Condition::circuit(successors));
    }

    /// Demands [`Condition::table`].
    #[track_caller]
    pub fn table(
        &mut self,
        operands: impl IntoIterator<Item = impl Into<Expr>>,
        rows: impl IntoIterator<Item = impl AsRef<[i64]>>,
    ) {
        self.add(Condition::table(operands, rows));
    }

    /// Demands [`Condition::cardinality`].
    #[track_caller]
    pub fn cardinality<T: Into<Expr>>(
        &mut self,
        operands: impl IntoIterator<Item = T>,
        counts: impl IntoIterator<Item = (i64, T)>,
    ) {
        self.add(Condition::cardinality(operands, counts));
    }

    /// Demands [`Condition::bin_packing`].
    #[track_caller]
    pub fn bin_packing<T: Into<Expr>>(
        &mut self,
        items: impl IntoIterator<Item = (T, i64)>,
        loads: impl IntoIterator<Item = T>,
    ) {
        self.add(Condition::bin_packing(items, loads));
    }

    /// Demands [`Condition::cumulative`].
    #[track_caller]
    pub fn cumulative<T: Into<Expr>>(
        &mut self,
        tasks: impl IntoIterator<Item = Task<T>>,
        capacity: T,
    ) {
        self.add(Condition::cumulative(tasks, capacity));
    }

    /// Demands [`Condition::no_overlap`].
    #[track_caller]
    pub fn no_overlap<T: Into<Expr>>(&mut self, tasks: impl IntoIterator<Item = (T, T)>) {
        self.add(Condition::no_overlap(tasks));
    }

    /// Demands [`Condition::diffn`].
    #[track_caller]
    pub fn diffn(&mut self, rectangles: impl IntoIterator<Item = [impl Into<Expr>; 4]>) {
        self.add(Condition::diffn(rectangles));
    }

    /// Demands [`Condition::inverse`].
    #[track_caller]
    pub fn inverse<T: Into<Expr>>(
        &mut self,
        there: impl IntoIterator<Item = T>,
        back: impl IntoIterator<Item = T>,
    ) {
        self.add(Condition::inverse(there, back));
    }

    /// Demands [`Condition::regular`].
    #[track_caller]
    pub fn regular(
        &mut self,
        word: impl IntoIterator<Item = impl Into<Expr>>,
        moves: impl IntoIterator<Item = (usize, i64, usize)>,
        start: usize,
        accepting: impl IntoIterator<Item = usize>,
    ) {
        self.add(Condition::regular(word, moves, start, accepting));
    }

    /// Demands [`Condition::satisfies`].
    #[track_caller]
    pub fn satisfies(
        &mut self,
        operands: impl IntoIterator<Item = impl Into<Expr>>,
        test: impl Fn(&[i64]) -> bool + Send + Sync + 'static,
    ) {
        self.add(Condition::satisfies(operands, test));
    }

    #[track_caller]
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
