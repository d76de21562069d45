//! FlatZinc's built-in constraints and those of our own library, as rules.

use std::sync::Arc;

use super::expression::{Annotations, Expression, Variable};
use crate::human::quoted;
use crate::model::Relation::{AtMost, Equal, NotEqual};
use crate::model::constraints::all_different::AllDifferent;
use crate::model::constraints::circuit::Circuit;
use crate::model::constraints::cumulative::Cumulative;
use crate::model::constraints::diffn::Diffn;
use crate::model::constraints::disjunctive::Disjunctive;
use crate::model::constraints::inverse::Inverse;
use crate::model::constraints::loads::{BinPacking, Cardinality};
use crate::model::constraints::regular::Regular;
use crate::model::constraints::table::Table;
use crate::model::rule::{Function, Linear, Rule, Test, Truth, Vars};
use crate::model::{Literal, Operation, Relation, Var};

/// The rule that a constraint item states.
pub(super) fn rule(
    name: &str,
    arguments: &[Expression<'_>],
    annotations: &Annotations<'_>,
    variables: &[Variable<'_>],
) -> Result<Rule, String> {
    let mut call = Call { arguments, taken: 0, annotations, variables };
    match call.rule(name) {
        Ok(Some(rule)) if call.taken == arguments.len() => Ok(rule),
        Ok(Some(_)) => Err(format!("{name} takes {} arguments", call.taken)),
        Ok(None) if name.contains("float") => Err(format!(
            "the constraint {} is on floats; only integers and Booleans are supported",
            quoted(name)
        )),
        Ok(None) => Err(format!(
            "the constraint {} is unknown; compile the model for this solver",
            quoted(name)
        )),
        Err(wanted) => Err(format!("argument {} of {name} should be {wanted}", call.taken)),
    }
}

/// The error is what the last argument that was taken should be.
type Taken<T> = Result<T, &'static str>;

struct Call<'c, 'a> {
    arguments: &'c [Expression<'a>],
    taken: usize,
    annotations: &'c Annotations<'a>,
    variables: &'c [Variable<'a>],
}

impl<'c, 'a> Call<'c, 'a> {
    fn rule(&mut self, name: &str) -> Taken<Option<Rule>> {
        let base = name.strip_suffix("_reif").or(name.strip_suffix("_imp")).unwrap_or(name);
        let Some(test) = self.test(base)? else { return self.other(name) };
        // These have their truth as a last argument, without saying so in their name.
        let has_result = matches!(
            name,
            "bool_and" | "bool_or" | "bool_xor" | "array_bool_and" | "array_bool_or"
        );
        let is_reified = base != name || (has_result && self.taken < self.arguments.len());
        let truth = match is_reified.then(|| self.literal()).transpose()? {
            None | Some(Literal::TRUE) => Truth::Always,
            Some(truth) if name.ends_with("_imp") => Truth::If(truth),
            Some(truth) => Truth::Iff(truth),
        };
        Ok(Some(Rule::Test(test, truth)))
    }

    fn test(&mut self, name: &str) -> Taken<Option<Test>> {
        let signed =
            |vars: Vars, value| Vec::from_iter(vars.iter().map(|&var| Literal { var, value }));
        Ok(Some(match name {
            "int_eq" | "bool_eq" | "bool2int" => self.comparison(Equal, 0)?,
            "int_ne" | "bool_ne" | "bool_not" | "bool_xor" => self.comparison(NotEqual, 0)?,
            "int_le" => self.comparison(AtMost, 0)?,
            "int_lt" => self.comparison(AtMost, -1)?,
            "int_lin_eq" | "bool_lin_eq" => self.weighted_sum(Equal)?,
            "int_lin_ne" | "bool_lin_ne" => self.weighted_sum(NotEqual)?,
            "int_lin_le" | "bool_lin_le" => self.weighted_sum(AtMost)?,
            "int_plus" => {
                let terms = vec![(1, self.term()?), (1, self.term()?), (-1, self.term()?)];
                self.linear(terms, Equal, 0)
            }
            "set_in" => match (self.term()?, self.next()) {
                (term, Some(Expression::Set(set))) => Test::Member(term, set.clone()),
                _ => return Err("a fixed set of integers"),
            },
            "bool_le" => Test::Any(vec![!self.literal()?, self.literal()?]),
            "bool_lt" => Test::All(vec![!self.literal()?, self.literal()?]),
            "bool_or" => Test::Any(vec![self.literal()?, self.literal()?]),
            "bool_and" => Test::All(vec![self.literal()?, self.literal()?]),
            "array_bool_or" => Test::Any(signed(self.booleans()?, 1)),
            "array_bool_and" => Test::All(signed(self.booleans()?, 1)),
            "array_bool_xor" => Test::Odd(self.booleans()?),
            "bool_clause" => {
                Test::Any([signed(self.booleans()?, 1), signed(self.booleans()?, 0)].concat())
            }
            _ => return Ok(None),
        }))
    }

    /// The functions and the global constraints.
    fn other(&mut self, name: &str) -> Taken<Option<Rule>> {
        Ok(Some(match name {
            "array_int_element"
            | "array_bool_element"
            | "array_var_int_element"
            | "array_var_bool_element" => {
                let index = self.term()? - 1;
                Rule::Function(Function::Element(self.terms()?, index), self.term()?)
            }
            "int_max" => {
                Rule::Function(Function::Maximum([self.term()?, self.term()?].into()), self.term()?)
            }
            "int_min" => {
                Rule::Function(Function::Minimum([self.term()?, self.term()?].into()), self.term()?)
            }
            "array_int_maximum" | "array_int_minimum" => {
                let extremum =
                    if name == "array_int_maximum" { Function::Maximum } else { Function::Minimum };
                let result = self.term()?;
                Rule::Function(extremum(self.filled()?), result)
            }
            "int_abs" => Rule::Function(Function::Abs(self.term()?), self.term()?),
            "int_times" => self.operation(Operation::Times)?,
            "int_div" => self.operation(Operation::Divide)?,
            "int_mod" => self.operation(Operation::Remainder)?,
            "int_pow" | "int_pow_fixed" => self.operation(Operation::Power)?,
            "fzn_all_different_int" | "all_different_int" => {
                Rule::Global(Arc::new(AllDifferent), self.terms()?)
            }
            "queenside_table" => match (self.filled()?, self.integers()?) {
                (vars, cells) if cells.len() % vars.len() == 0 => {
                    Rule::Global(Arc::new(Table(cells)), vars)
                }
                _ => return Err("whole rows"),
            },
            "queenside_cardinality" => {
                let (vars, values) = (self.terms()?, self.integers()?);
                let scope = [vars, self.as_many(values.len())?].concat();
                Rule::Global(Arc::new(Cardinality(values)), scope.into())
            }
            "queenside_bin_packing" => {
                let (loads, weights) = (self.terms()?, self.integers()?);
                let (bins, first) = (self.as_many(weights.len())?, self.integer()?);
                let scope = bins.iter().map(|&bin| bin - first).chain(loads.iter().copied());
                Rule::Global(Arc::new(BinPacking::new(weights)), scope.collect())
            }
            "queenside_circuit" => {
                let (successors, first) = (self.filled()?, self.integer()?);
                Rule::Global(
                    Arc::new(Circuit),
                    successors.iter().map(|&next| next - first).collect(),
                )
            }
            "queenside_disjunctive" => {
                let starts = self.terms()?;
                let durations = self.as_many(starts.len())?;
                let tasks = starts
                    .iter()
                    .zip(durations.iter())
                    .flat_map(|(&start, &duration)| [start, duration]);
                Rule::Global(Arc::new(Disjunctive), tasks.collect())
            }
            "queenside_inverse" => {
                let (there, first) = (self.terms()?, self.integer()?);
                let (back, other) = (self.as_many(there.len())?, self.integer()?);
                let scope =
                    there.iter().map(|&it| it - first).chain(back.iter().map(|&it| it - other));
                Rule::Global(Arc::new(Inverse), scope.collect())
            }
            "queenside_diffn" => {
                let xs = self.terms()?;
                let rest =
                    [self.as_many(xs.len())?, self.as_many(xs.len())?, self.as_many(xs.len())?];
                let boxes =
                    (0..xs.len()).flat_map(|it| [xs[it], rest[0][it], rest[1][it], rest[2][it]]);
                Rule::Global(Arc::new(Diffn), boxes.collect())
            }
            "queenside_regular" => self.regular()?,
            "queenside_cumulative" => {
                let starts = self.terms()?;
                let (durations, demands) =
                    (self.as_many(starts.len())?, self.as_many(starts.len())?);
                let tasks = (0..starts.len())
                    .flat_map(|task| [starts[task], durations[task], demands[task]]);
                Rule::Global(Arc::new(Cumulative), tasks.chain([self.term()?]).collect())
            }
            _ => return Ok(None),
        }))
    }

    /// A word, its first symbol, whether each state accepts, the first state, and the moves, in which 0 rejects.
    fn regular(&mut self) -> Taken<Rule> {
        let (word, first) = (self.terms()?, self.integer()?);
        let accepts: Vec<bool> = self.integers()?.into_iter().map(|it| it != 0).collect();
        let state =
            |number: i64| (1..=accepts.len() as i64).contains(&number).then(|| number as usize - 1);
        let (start, moves) = (state(self.integer()?).ok_or("a state")?, self.integers()?);
        let is_whole = !moves.is_empty() && moves.len() % accepts.len() == 0;
        if !is_whole || moves.iter().any(|&next| next != 0 && state(next).is_none()) {
            return Err("a row of states for each state");
        }
        let rows = moves.chunks(moves.len() / accepts.len());
        let moves = rows.map(|row| row.iter().map(|&next| state(next)).collect()).collect();
        let word = word.iter().map(|&symbol| symbol - first).collect();
        Ok(Rule::Global(Arc::new(Regular { moves, start, accepts }), word))
    }

    fn comparison(&mut self, relation: Relation, difference: i64) -> Taken<Test> {
        let terms = vec![(1, self.term()?), (-1, self.term()?)];
        Ok(self.linear(terms, relation, difference))
    }

    fn weighted_sum(&mut self, relation: Relation) -> Taken<Test> {
        let weights = self.integers()?;
        let (vars, total) = (self.as_many(weights.len())?, self.term()?);
        let mut terms: Vec<_> = weights.into_iter().zip(vars.iter().copied()).collect();
        terms.extend(total.constant().is_none().then_some((-1, total)));
        Ok(self.linear(terms, relation, total.constant().unwrap_or(0)))
    }

    fn linear(&self, terms: Vec<(i64, Var)>, relation: Relation, rhs: i64) -> Test {
        let defines = self.annotations.get("defines_var").and_then(|vars| vars.first()?.term());
        let on_domains =
            self.annotations.has("domain") || self.annotations.has("domain_propagation");
        Test::Linear(Linear { terms, relation, rhs, defines, on_domains })
    }

    fn operation(&mut self, operation: Operation) -> Taken<Rule> {
        Ok(Rule::Function(
            Function::Operation(operation, [self.term()?, self.term()?]),
            self.term()?,
        ))
    }

    fn next(&mut self) -> Option<&'c Expression<'a>> {
        self.taken += 1;
        self.arguments.get(self.taken - 1)
    }

    fn term(&mut self) -> Taken<Var> {
        self.next().and_then(Expression::term).ok_or("an integer or a variable")
    }

    fn integer(&mut self) -> Taken<i64> {
        self.term().ok().and_then(Var::constant).ok_or("an integer")
    }

    fn literal(&mut self) -> Taken<Literal> {
        self.term().ok().filter(|term| self.is_boolean(term)).map(Literal::from).ok_or("a Boolean")
    }

    fn terms(&mut self) -> Taken<Vars> {
        match self.next() {
            Some(Expression::Terms(terms)) => Ok(terms.clone()),
            _ => Err("an array of integers or variables"),
        }
    }

    fn filled(&mut self) -> Taken<Vars> {
        Some(self.terms()?).filter(|terms| !terms.is_empty()).ok_or("an array that is not empty")
    }

    fn as_many(&mut self, length: usize) -> Taken<Vars> {
        Some(self.terms()?).filter(|terms| terms.len() == length).ok_or("as long as the one before")
    }

    fn integers(&mut self) -> Taken<Vec<i64>> {
        let integers =
            self.terms().ok().and_then(|terms| terms.iter().map(|term| term.constant()).collect());
        integers.ok_or("an array of integers")
    }

    fn booleans(&mut self) -> Taken<Vars> {
        let terms = self.terms().ok();
        terms
            .filter(|terms| terms.iter().all(|term| self.is_boolean(term)))
            .ok_or("an array of Booleans")
    }

    fn is_boolean(&self, term: &Var) -> bool {
        self.variables[term.index as usize].is_bool || matches!(term.constant(), Some(0 | 1))
    }
}
