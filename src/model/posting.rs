//! The constraints that a flat model takes, besides the linear ones. Scopes are laid out as in [`Global`](super::rule::Global).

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
use super::{Flat, LARGEST, Literal, Operation, Relation, Var, rule};

impl Flat {
    /// `condition` holds exactly when `var` is in one of the ranges, which ascend with gaps between them.
    pub(crate) fn member_iff(
        &mut self,
        var: Var,
        ranges: impl IntoIterator<Item = RangeInclusive<i64>>,
        condition: Literal,
    ) {
        let within = |range: RangeInclusive<i64>| {
            ((-LARGEST).max(*range.start()), LARGEST.min(*range.end()))
        };
        let ranges = ranges.into_iter().map(within).filter(|(low, high)| low <= high).collect();
        let (var, control) = (self.admit(var), self.simplest(condition));
        self.post(Member { scope: [var, control.var], ranges, control });
    }

    /// At least one of the literals holds.
    pub(crate) fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.clause_iff(literals, Literal::TRUE);
    }

    /// `condition` holds exactly when at least one of the literals does.
    pub(crate) fn clause_iff(
        &mut self,
        literals: impl IntoIterator<Item = Literal>,
        condition: Literal,
    ) {
        let literals: Vec<_> = literals.into_iter().map(|literal| self.simplest(literal)).collect();
        let control = self.simplest(condition);
        let scope = literals.iter().chain([&control]).map(|literal| literal.var).collect();
        self.post(Clause { scope, literals, control });
    }

    pub(super) fn element(&mut self, index: Var, array: &[Var], result: Var) {
        let scope = self.admit_all(&[array, &[index, result]].concat());
        self.post(Element { scope });
    }

    pub(super) fn table(&mut self, vars: &[Var], cells: &[i64]) {
        let scope = self.admit_all(vars);
        let fits = |row: &&[i64]| {
            row.iter().zip(&scope).all(|(cell, &var)| self.bounds(var).contains(cell))
        };
        let rows = cells.chunks(scope.len()).filter(fits).map(<[i64]>::to_vec).collect();
        self.post(Table::new(scope, rows));
    }

    /// `result` is the greatest of the variables, or with a `sign` of −1 the least.
    pub(super) fn extremum(&mut self, vars: &[Var], sign: i64, result: Var) {
        let scope = self.admit_all(&[vars, &[result]].concat());
        self.post(Extremum { scope, sign });
    }

    pub(super) fn operation(&mut self, operation: Operation, scope: [Var; 3]) {
        let scope = scope.map(|var| self.admit(var));
        self.post(Arithmetic { scope, operation });
    }

    pub(super) fn all_different(&mut self, vars: &[Var]) {
        let scope = self.admit_all(vars);
        let least = scope.iter().map(|&var| *self.bounds(var).start()).min().unwrap_or(0);
        let greatest = scope.iter().map(|&var| *self.bounds(var).end()).max().unwrap_or(0);
        self.post(AllDifferent { scope, least, span: greatest - least + 1 });
    }

    pub(super) fn cardinality(&mut self, scope: &[Var], values: &[i64]) {
        let (vars, counts) = scope.split_at(scope.len() - values.len());
        let mut counts: Vec<_> = values.iter().copied().zip(counts.iter().copied()).collect();
        counts.sort_by_cached_key(|&(value, _)| value);
        counts.dedup_by(|next, last| {
            if next.0 == last.0 {
                self.linear([(1, next.1), (-1, last.1)], Relation::Equal, 0);
            }
            next.0 == last.0
        });
        self.loads(vars.iter().map(|&var| (var, 1)).collect(), counts);
    }

    pub(super) fn bin_packing(&mut self, scope: &[Var], weights: &[i64]) {
        let (bins, loads) = scope.split_at(weights.len());
        bins.iter().for_each(|&bin| self.restrict(bin, 0..=loads.len() as i64 - 1));
        let items = bins.iter().copied().zip(weights.iter().copied());
        self.loads(items.collect(), (0..).zip(loads.iter().copied()).collect());
    }

    pub(super) fn circuit(&mut self, successors: &[Var]) {
        let scope = self.admit_all(successors);
        self.all_different(&scope);
        self.post(Circuit { scope });
    }

    pub(super) fn cumulative(&mut self, scope: &[Var]) {
        let (scope, mut total) = (self.admit_all(scope), 0);
        let (tasks, capacity) = scope.as_chunks();
        for &[_, duration, demand] in tasks {
            [duration, demand].into_iter().for_each(|var| self.restrict(var, 0..=LARGEST));
            total += i128::from(*self.bounds(demand).end()).max(0);
        }
        self.restrict(capacity[0], 0..=LARGEST);
        if self.admit_number(total) {
            self.post(Cumulative { scope });
        }
    }

    pub(super) fn satisfies(&mut self, vars: &[Var], test: rule::Predicate) {
        let scope = self.admit_all(vars);
        self.post(Predicate { scope, test });
    }

    fn restrict(&mut self, var: Var, values: RangeInclusive<i64>) {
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
        let items = self.admit_all(&items);
        // That the loads add up is implied, but no single bin could tell.
        let is_listed = |&item: &Var| {
            let (low, high) = self.bounds(item).into_inner();
            let [first, past] =
                [low, high + 1].map(|end| values.partition_point(|&value| value < end));
            (past - first) as i64 == high - low + 1
        };
        let relation = if items.iter().all(is_listed) { Relation::Equal } else { Relation::AtMost };
        self.linear(loads.iter().map(|&load| (1, load)), relation, weights.iter().sum());
        let scope = self.admit_all(&[items, loads].concat());
        self.post(Loads { scope, weights, values });
    }
}
