//! New variables and the rules that define them. What bounds decide gets none, and what is asked for twice gets one.

use std::collections::HashMap;
use std::sync::Arc;

use num_integer::Integer;

use super::form::Form;
use crate::model::constraints::definition::Reified;
use crate::model::limits::{LARGEST, LARGEST_SUM};
use crate::model::ranges::{OPEN, Ranges, Span};
use crate::model::rule::{Function, Global, Linear, Rule, Test, Truth, Variable};
use crate::model::{Literal, Relation, Var, rule};
use crate::search::Halt;

#[derive(PartialEq, Eq, Hash)]
enum Definition {
    Sum(Vec<(i64, Var)>, i64),
    Function(Function),
    Test(Test),
}

/// A `truth` says that a condition is known to have it in every solution, so that it is demanded.
pub(super) struct Builder<'a> {
    variables: &'a mut Vec<Variable>,
    rules: &'a mut Vec<Rule>,
    shared: HashMap<Definition, Var>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(variables: &'a mut Vec<Variable>, rules: &'a mut Vec<Rule>) -> Self {
        Self { variables, rules, shared: HashMap::new() }
    }

    pub(super) fn span(&self, var: Var) -> Span {
        rule::span(self.variables, var)
    }

    fn span_of(&self, form: &Form) -> Span {
        let terms = form.terms.iter().map(|&(factor, var)| Span::from(factor) * self.span(var));
        terms.fold(form.constant.into(), |sum, term| sum + term)
    }

    /// Whether its values are too large for a variable, though not for a sum.
    pub(super) fn fits_only_as_sum(&self, form: &Form) -> bool {
        (i128::from(LARGEST) + 1..LARGEST_SUM).contains(&self.span_of(form).abs().high)
    }

    pub(super) fn push(&mut self, rule: Rule) {
        self.rules.push(rule);
    }

    fn define(&mut self, definition: Definition, span: Span) -> Var {
        *self.shared.entry(definition).or_insert_with_key(|definition| {
            let var = Var::plain(self.variables.len() as u32);
            // A condition is worth branching on, as the order of two tasks is.
            let is_defined = !matches!(definition, Definition::Test(_));
            self.variables.push(Variable { domain: span.into(), is_defined });
            self.rules.push(match definition {
                Definition::Function(function) => Rule::Function(function.clone(), var),
                Definition::Test(test) => Rule::Test(test.clone(), Truth::Iff(var.into())),
                Definition::Sum(terms, constant) => {
                    let terms = terms.iter().copied().chain([(-1, var)]).collect();
                    Rule::Test(
                        Test::Linear(Linear::new(terms, Relation::Equal, -constant)),
                        Truth::Always,
                    )
                }
            });
            var
        })
    }

    pub(super) fn var(&mut self, form: Form) -> Var {
        match form.terms[..] {
            [] => Var::from(form.constant),
            [(1, var)] => var + form.constant,
            _ => {
                let span = self.span_of(&form);
                self.define(Definition::Sum(form.terms, form.constant), span)
            }
        }
    }

    pub(super) fn function(&mut self, function: Function) -> Var {
        let span = function.span(&|var| self.span(var));
        self.define(Definition::Function(function), span)
    }

    /// Whether a global constraint holds, by its definition alone.
    pub(super) fn truth_of(&mut self, global: Global, scope: &[Var]) -> Literal {
        let truth = Var::plain(self.variables.len() as u32);
        self.variables.push(Variable { domain: Ranges::range(0, 1), is_defined: false });
        self.push(Rule::Global(Arc::new(Reified(global)), [scope, &[truth]].concat().into()));
        truth.into()
    }

    pub(super) fn demand(&mut self, literal: Literal) {
        self.restrict(literal.var, &Span::from(literal.value).into());
    }

    /// A constant outside the set empties the domain of variable 0, and so leaves no solution.
    fn restrict(&mut self, var: Var, set: &Ranges) {
        self.variables[var.index as usize].domain.intersect(set, var.offset.into());
    }

    fn settle(&mut self, literal: Literal, truth: Option<bool>) -> Literal {
        let Some(truth) = truth else { return literal };
        self.demand(if truth { literal } else { !literal });
        Literal::constant(truth)
    }

    fn reify(&mut self, test: Test, truth: Option<bool>) -> Literal {
        let Some(truth) = truth else {
            return self.define(Definition::Test(test), Span::new(0, 1)).into();
        };
        self.push(Rule::Test(test, if truth { Truth::Always } else { Truth::Iff(!Literal::TRUE) }));
        Literal::constant(truth)
    }

    /// Whether the form stands in `relation` to 0.
    pub(super) fn compare(
        &mut self,
        form: Form,
        relation: Relation,
        truth: Option<bool>,
    ) -> Result<Literal, Halt> {
        let opposite = truth.map(|truth| !truth);
        let (span, is_equation) = (self.span_of(&form), relation == Relation::Equal);
        match (relation, &form.terms[..]) {
            (Relation::NotEqual, _) => {
                return Ok(!self.compare(form, Relation::Equal, opposite)?);
            }
            (Relation::AtLeast, _) => {
                let below = Form::sum([(1, form), (1, Var::from(1).into())])?;
                return Ok(!self.compare(below, Relation::AtMost, opposite)?);
            }
            _ if span.low > 0 || (span.high < 0 && is_equation) => {
                return Ok(self.settle(!Literal::TRUE, truth));
            }
            _ if span.high <= 0 && (span.low == 0 || !is_equation) => {
                return Ok(self.settle(Literal::TRUE, truth));
            }
            (_, &[(factor, var)]) => {
                let (end, rest) = (-form.constant).div_mod_floor(&factor.abs());
                let values = match is_equation {
                    true if rest != 0 => return Ok(self.settle(!Literal::TRUE, truth)),
                    true => Span::from(end),
                    false => Span::new(-OPEN, end.into()),
                };
                if let Some(literal) =
                    self.within(var, if factor > 0 { values } else { -values }, truth)
                {
                    return Ok(literal);
                }
            }
            _ => {}
        }
        Ok(self.reify(Test::Linear(Linear::new(form.terms, relation, -form.constant)), truth))
    }

    /// Whether a variable has one of some values, where that takes no rule.
    fn within(&mut self, var: Var, values: Span, truth: Option<bool>) -> Option<Literal> {
        let own = self.span(var);
        if own.low.abs().max(own.high.abs()) > i128::from(LARGEST) {
            return None;
        }
        if own.high - own.low == 1 {
            let is_high = Literal::from(var - own.low as i64);
            let literal = match [own.low, own.high].map(|value| values.has(value)) {
                [false, true] => is_high,
                [true, false] => !is_high,
                [both, _] => Literal::constant(both),
            };
            return Some(self.settle(literal, truth));
        }
        let left = match truth? {
            true => values,
            false if values.has(own.low) => Span::new(values.high + 1, OPEN),
            false if values.has(own.high) => Span::new(-OPEN, values.low - 1),
            false => return None,
        };
        self.restrict(var, &left.into());
        truth.map(Literal::constant)
    }

    pub(super) fn among(&mut self, form: Form, set: &Arc<Ranges>, truth: Option<bool>) -> Literal {
        let var = self.var(form);
        if truth == Some(true) {
            self.restrict(var, set);
            return Literal::TRUE;
        }
        self.reify(Test::Member(var, set.clone()), truth)
    }

    pub(super) fn any(&mut self, mut literals: Vec<Literal>, truth: Option<bool>) -> Literal {
        literals.retain(|&literal| literal != !Literal::TRUE);
        match literals[..] {
            _ if literals.contains(&Literal::TRUE) => self.settle(Literal::TRUE, truth),
            [] => self.settle(!Literal::TRUE, truth),
            [only] => self.settle(only, truth),
            _ => self.reify(Test::Any(literals), truth),
        }
    }

    pub(super) fn all(&mut self, mut literals: Vec<Literal>, truth: Option<bool>) -> Literal {
        literals.iter_mut().for_each(|literal| *literal = !*literal);
        !self.any(literals, truth.map(|truth| !truth))
    }
}
