//! From the rules of a file to a model.

use super::aliases::Aliases;
use super::domain::saturated;
use super::rule::{Linear, Rule, Term, Test, Truth};
use crate::problems::model::{Literal, Model, Relation, Task, Var};

/// The model's variable for each of the file's.
pub(super) struct Views(Vec<Var>);

impl Views {
    /// Makes a variable for each root that is not fixed.
    pub(super) fn new(aliases: Aliases, model: &mut Model) -> Self {
        let mut views = Vec::with_capacity(aliases.domains.len());
        for (var, domain) in aliases.domains.iter().enumerate() {
            let (root, offset) = aliases.resolve(Term { var, offset: 0 });
            views.push(match domain.bounds() {
                _ if root != var => views[root] + saturated(offset),
                Some((low, high)) if low == high => Var::from(saturated(low)),
                Some(_) => model.var_in(domain.ranges()),
                None => {
                    model.clause([]);
                    Var::from(0)
                }
            });
            if root == var && aliases.is_defined[var] {
                model.define(views[var]);
            }
        }
        Self(views)
    }

    pub(super) fn var(&self, term: Term) -> Var {
        self.0[term.var] + term.offset
    }

    pub(super) fn vars(&self, terms: &[Term]) -> Vec<Var> {
        terms.iter().map(|&term| self.var(term)).collect()
    }

    pub(super) fn post(&self, rule: Rule, model: &mut Model) {
        let (var, vars) = (|term| self.var(term), |terms: &[Term]| self.vars(terms));
        let from = |first: i64, terms: &[Term]| vars(terms).into_iter().map(move |var| var - first);
        match rule {
            Rule::Test(test, Truth::Always) => self.require(test, model),
            Rule::Test(test, Truth::Iff(truth)) => self.reify(test, var(truth).into(), model),
            Rule::Test(test, Truth::If(premise)) => {
                let truth = model.bool_var().into();
                self.reify(test, truth, model);
                model.clause([!Literal::from(var(premise)), truth]);
            }
            Rule::Element { index, array, result } => {
                model.element(var(index) - 1, vars(&array), var(result))
            }
            Rule::Maximum(terms, result) => model.maximum(vars(&terms), var(result)),
            Rule::Minimum(terms, result) => model.minimum(vars(&terms), var(result)),
            Rule::Abs(x, result) => model.abs(var(x), var(result)),
            Rule::Operation(operation, [x, y, result]) => {
                model.operation(operation, var(x), var(y), var(result))
            }
            Rule::AllDifferent(terms) => model.all_different(vars(&terms)),
            Rule::Table { vars: terms, rows } => {
                model.table(vars(&terms), rows.chunks(terms.len()))
            }
            Rule::Cardinality { vars: terms, values, counts } => {
                model.cardinality(vars(&terms), values.into_iter().zip(vars(&counts)));
            }
            Rule::BinPacking { loads, bins, weights, first } => {
                model.bin_packing(from(first, &bins).zip(weights), vars(&loads));
            }
            Rule::Circuit { successors, first } => model.circuit(from(first, &successors)),
            Rule::Cumulative { starts, durations, demands, capacity } => {
                let task = |task: usize| Task {
                    start: var(starts[task]),
                    duration: var(durations[task]),
                    demand: var(demands[task]),
                };
                model.cumulative((0..starts.len()).map(task), var(capacity));
            }
        }
    }

    fn require(&self, test: Test, model: &mut Model) {
        match test {
            Test::Linear(Linear { terms, relation, rhs, defines, on_domains }) => {
                let is_equation = relation == Relation::Equal;
                if let Some(defined) = defines.filter(|_| is_equation) {
                    model.define(self.var(defined));
                }
                if is_equation && on_domains {
                    model.equation_on_domains(self.weighted(&terms), rhs);
                } else {
                    model.linear(self.weighted(&terms), relation, rhs);
                }
            }
            Test::Any(literals) => model.clause(self.literals(&literals, true)),
            Test::All(literals) => {
                self.literals(&literals, true)
                    .into_iter()
                    .for_each(|literal| model.clause([literal]));
            }
            other => self.reify(other, Literal::TRUE, model),
        }
    }

    fn reify(&self, test: Test, truth: Literal, model: &mut Model) {
        match test {
            Test::Linear(Linear { terms, relation, rhs, .. }) => {
                model.linear_iff(self.weighted(&terms), relation, rhs, truth);
            }
            Test::Member(term, set) => model.member_iff(self.var(term), set.ranges(), truth),
            Test::Any(literals) => model.clause_iff(self.literals(&literals, true), truth),
            Test::All(literals) => model.clause_iff(self.literals(&literals, false), !truth),
            Test::Odd(terms) => {
                let parity = self.vars(&terms).into_iter().reduce(|so_far, next| {
                    let parity = model.bool_var();
                    model.linear_iff(
                        vec![(1, so_far), (-1, next)],
                        Relation::NotEqual,
                        0,
                        parity.into(),
                    );
                    parity
                });
                model.clause_iff(Vec::from_iter(parity.map(Literal::from)), truth);
            }
        }
    }

    fn weighted(&self, terms: &[(i64, Term)]) -> Vec<(i64, Var)> {
        terms.iter().map(|&(weight, term)| (weight, self.var(term))).collect()
    }

    /// The literals, or with `sign` false their negations.
    fn literals(&self, literals: &[(Term, bool)], sign: bool) -> Vec<Literal> {
        let literal = |&(term, truth): &(Term, bool)| {
            let literal = Literal::from(self.var(term));
            if truth == sign { literal } else { !literal }
        };
        literals.iter().map(literal).collect()
    }
}
