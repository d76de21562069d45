//! From the rules of a draft to the constraints of a flat model.

use super::{Draft, Guess};
use crate::model::constraints::definition::Plain;
use crate::model::constraints::flat::Flat;
use crate::model::ranges::Ranges;
use crate::model::rule::{Function, Linear, Rule, Test, Truth};
use crate::model::wording::OPEN;
use crate::model::{Literal, Model, Operation, Phase, Relation, Var};
use crate::search::{Halt, Meter};

impl Draft {
    /// The part of `model`, whose draft this is, that lies within the guess.
    pub(in crate::model) fn flatten(
        &self,
        model: &Model,
        guess: &Guess,
        meter: &mut Meter<'_>,
    ) -> Result<Flat, Halt> {
        let mut flat = Flat::new();
        flat.search = Some(meter.search.clone());
        let within = self.variables.iter().zip(&guess.0).map(|(variable, &(low, high))| {
            let mut domain = variable.domain.clone();
            domain.intersect(&Ranges::range(low.into(), high.into()), 0);
            domain.bounds().and(Some((domain, variable.is_defined)))
        });
        let Some(variables) = within.collect::<Option<Vec<_>>>() else {
            flat.clause([]);
            return Ok(flat);
        };
        for (domain, is_defined) in variables.into_iter().skip(1) {
            let var = flat.var_in(&domain);
            if is_defined {
                flat.define(var);
            }
        }
        for rule in &self.rules {
            meter.poll()?;
            post(rule, &mut flat);
        }
        let seen = |phase: &Phase| {
            let vars = phase.vars.iter().map(|var| var.seen_through(&self.views)).collect();
            Phase { vars, ..*phase }
        };
        flat.layout.phases = model.phases.iter().map(seen).collect();
        flat.layout.objective = self.objective.map(|(var, sense)| (flat.admit(var), sense));
        flat.layout.start = model.start.as_deref().map(|start| {
            let mut values = vec![OPEN; flat.layout.bounds.len()];
            for (var, value) in
                start.iter().map(|&(var, value)| (var.seen_through(&self.views), value))
            {
                values[var.index as usize] = value.saturating_sub(var.offset);
            }
            values
        });
        flat.show(self.views.clone(), model.shown.clone());
        flat.admitted()
    }
}

fn post(rule: &Rule, flat: &mut Flat) {
    match *rule {
        Rule::Test(ref test, Truth::Always) => require(test, flat),
        Rule::Test(ref test, Truth::Iff(truth)) => reify(test, truth, flat),
        Rule::Test(ref test, Truth::If(premise)) => {
            let truth = flat.bool_var().into();
            reify(test, truth, flat);
            flat.clause([!premise, truth]);
        }
        Rule::Function(ref function, result) => match *function {
            Function::Element(ref array, index) => flat.element(index, array, result),
            Function::Maximum(ref vars) => flat.extremum(vars, 1, result),
            Function::Minimum(ref vars) => flat.extremum(vars, -1, result),
            Function::Abs(x) => flat.operation(Operation::Distance, [x, Var::from(0), result]),
            Function::Operation(operation, [x, y]) => flat.operation(operation, [x, y, result]),
        },
        Rule::Global(ref global, ref scope) => {
            let plain = Plain { definition: global.clone(), scope: flat.admit_all(scope) };
            global.post(plain, flat);
        }
    }
}

fn require(test: &Test, flat: &mut Flat) {
    match *test {
        Test::Linear(Linear { ref terms, relation, rhs, defines, on_domains }) => {
            let is_equation = relation == Relation::Equal;
            if let Some(defined) = defines.filter(|_| is_equation) {
                flat.define(defined);
            }
            if is_equation && on_domains {
                flat.equation_on_domains(terms.clone(), rhs);
            } else {
                flat.linear(terms.clone(), relation, rhs);
            }
        }
        Test::All(ref literals) => literals.iter().for_each(|&literal| flat.clause([literal])),
        _ => reify(test, Literal::TRUE, flat),
    }
}

fn reify(test: &Test, truth: Literal, flat: &mut Flat) {
    match test {
        Test::Linear(Linear { terms, relation, rhs, .. }) => {
            flat.linear_iff(terms.clone(), *relation, *rhs, truth);
        }
        Test::Member(var, set) => flat.member_iff(*var, set.ranges(), truth),
        Test::Any(literals) => flat.clause_iff(literals.iter().copied(), truth),
        Test::All(literals) => flat.clause_iff(literals.iter().map(|&literal| !literal), !truth),
        Test::Odd(vars) => {
            let parity = vars.iter().copied().reduce(|so_far, next| {
                let parity = flat.bool_var();
                flat.linear_iff(
                    vec![(1, so_far), (-1, next)],
                    Relation::NotEqual,
                    0,
                    parity.into(),
                );
                parity
            });
            flat.clause_iff(parity.map(Literal::from), truth);
        }
    }
}
