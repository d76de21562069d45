//! A problem of your own: integer variables, constraints, and perhaps an objective.
//!
//! ```
//! use queenside::Search;
//! use queenside::model::Model;
//!
//! let mut model = Model::new();
//! let [x, y, z] = [(); 3].map(|()| model.int_var(1..=9));
//! model.all_different([x, y, z]);
//! model.add((x + 2 * y + 3 * z).at_most(20));
//! model.maximize(x + y + z);
//!
//! let answer = queenside::solve(&model, &Search::new())?;
//! assert_eq!(answer.solution().and_then(|best| best.evaluate(x + y + z)), Some(14));
//! # Ok::<(), queenside::Error>(())
//! ```
//!
//! Values lie within ±10^15, and a linear constraint's terms add up to less than 2^62. Building never
//! fails: a mistake is the error of the verb.

mod bounds;
mod checker;
pub(crate) mod clauses;
pub(crate) mod conflict;
mod constraint;
pub(crate) mod constraints;
mod expr;
mod learning;
mod limits;
mod local;
mod operation;
pub(crate) mod origin;
mod preferences;
mod presolve;
mod problem;
mod propagate;
pub(crate) mod ranges;
pub(crate) mod rule;
mod solve;
mod start;
mod statements;
#[cfg(test)]
mod tests;
mod uses;
mod var;
pub(crate) mod wording;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::panic::Location;
use std::sync::Arc;

pub(crate) use clauses::encoder::Encoder;
pub use constraints::cumulative::Task;
pub(crate) use constraints::flat::Flat;
pub use expr::{Condition, Expr};
pub(crate) use limits::LARGEST;
use limits::past_the_limit;
pub use operation::{Operation, Relation};
use origin::{Label, Origin, Parts};
use preferences::Preference;
pub(crate) use propagate::branching::{Choice, Phase, Pick};
use ranges::{Ranges, Span, saturated};
use rule::{Rule, Variable};
pub(crate) use solve::completion::least_refuted;
pub(crate) use solve::translation::Translation;
pub use var::{Assignment, Literal, Var};

use crate::human::counted;
use crate::search::optimiser::Sense;

/// Variables, constraints on them, and perhaps an expression to minimise or maximise.
///
/// With an objective, [`solve`](crate::solve) gives the best solution, and the other verbs see only
/// the optimal ones. It keeps what it was told and no more, since each verb works out the rest anew.
#[derive(Clone)]
pub struct Model {
    /// Variable 0 is always 0.
    variables: Vec<Variable>,
    statements: Vec<Statement>,
    preferences: Vec<Preference>,
    /// That of the next constraint, while a label names it.
    label: Option<Origin>,
    mistake: Option<String>,
    /// Those of the variables that came without bounds, by index.
    pub(crate) names: Vec<(u32, String)>,
    /// The variables that tell solutions apart, unless all do.
    pub(crate) shown: Option<Arc<[u32]>>,
    /// For the value of an optional output, by index, the flag that says whether it occurs.
    pub(crate) occurrences: BTreeMap<u32, Var>,
    /// Without the cost of the preferences, which [`goal`](Self::goal) adds.
    pub(crate) objective: Option<(Expr, Sense)>,
    /// The author's own order of search.
    pub(crate) phases: Vec<Phase>,
    /// The values to begin from.
    pub(crate) start: Option<Arc<[(Var, i64)]>>,
}

#[derive(Clone)]
struct Statement {
    body: Body,
    origin: Origin,
}

#[derive(Clone)]
enum Body {
    Rule(Rule),
    Condition(Condition),
}

impl Default for Model {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "a model of {} and {}",
            counted(self.variables.len() - 1, "variable"),
            counted(self.statements.len(), "constraint")
        )
    }
}

impl Model {
    /// A model without variables.
    pub fn new() -> Self {
        Self::of(vec![Variable { domain: Ranges::range(0, 0), is_defined: true }])
    }

    /// The first variable is the constant 0. The others need no bounds.
    pub(crate) fn of(variables: Vec<Variable>) -> Self {
        Self {
            variables,
            statements: Vec::new(),
            preferences: Vec::new(),
            label: None,
            mistake: None,
            names: Vec::new(),
            shown: None,
            occurrences: BTreeMap::new(),
            objective: None,
            phases: Vec::new(),
            start: None,
        }
    }

    /// A new variable with these values. If there are none, the model has no solution.
    pub fn int_var(&mut self, values: RangeInclusive<i64>) -> Var {
        self.var_in([values])
    }

    /// So many new variables with these values.
    pub fn int_vars(&mut self, count: usize, values: RangeInclusive<i64>) -> Vec<Var> {
        (0..count).map(|_| self.int_var(values.clone())).collect()
    }

    /// A new variable with the values of several ranges.
    pub fn var_in(&mut self, ranges: impl IntoIterator<Item = RangeInclusive<i64>>) -> Var {
        let domain = Ranges::union(ranges);
        let ends = <[i128; 2]>::from(domain.bounds().unwrap_or_default());
        ends.into_iter().filter_map(past_the_limit).for_each(|mistake| self.refuse(mistake));
        self.variables.push(Variable { domain, is_defined: false });
        Var::plain(self.variables.len() as u32 - 1)
    }

    /// A new variable of 0 and 1. [`Literal::from`] makes it a condition.
    pub fn bool_var(&mut self) -> Var {
        self.int_var(0..=1)
    }

    /// The least and the greatest value that a variable was given.
    pub(crate) fn bounds(&self, var: Var) -> RangeInclusive<i64> {
        saturated(self.span(var).low)..=saturated(self.span(var).high)
    }

    /// Demands a condition.
    #[track_caller]
    pub fn add(&mut self, condition: impl Into<Condition>) {
        let (condition, origin) = (condition.into(), self.origin());
        if self.accepts(condition.as_expr()) {
            self.statements.push(Statement { body: Body::Condition(condition), origin });
        }
    }

    /// Asks for the least value, in place of any earlier objective. In a solution it is defined.
    pub fn minimize(&mut self, objective: impl Into<Expr>) {
        self.optimize(objective.into(), Sense::Minimise);
    }

    /// Asks for the greatest value, in place of any earlier objective. In a solution it is defined.
    pub fn maximize(&mut self, objective: impl Into<Expr>) {
        self.optimize(objective.into(), Sense::Maximise);
    }

    /// Names the constraints and preferences that are added from now on, for messages, [`explain`](crate::explain) and
    /// [`Answer::broken`](crate::Answer::broken). After an empty label, each has its number and its source line again.
    #[track_caller]
    pub fn label(&mut self, label: &str) {
        self.label_at(label, &origin::place_of(Location::caller()), &[]);
    }

    /// The same for those of a source that is not Rust, at a `place` such as "rota.py:12". With a `shape` they are the
    /// entries of an array, row by row, and messages add their indices.
    pub fn label_at(&mut self, label: &str, place: &str, shape: &[usize]) {
        let own =
            Label { name: label.into(), place: place.into(), parts: Parts::Entries(shape.into()) };
        self.label = (!label.is_empty()).then(|| Origin::Labelled(own.into(), 0));
    }

    /// That of a constraint which the caller adds now.
    #[track_caller]
    fn origin(&mut self) -> Origin {
        let origin = self.label.clone().unwrap_or(Origin::Line(Location::caller()));
        if let Some(Origin::Labelled(_, entry)) = &mut self.label {
            *entry += 1;
        }
        origin
    }

    fn optimize(&mut self, objective: Expr, sense: Sense) {
        self.objective = self.accepts(&objective).then_some((objective, sense));
    }

    /// The rule's variables are this model's, and its literals are of 0 and 1.
    pub(crate) fn state(&mut self, rule: Rule, origin: Origin) {
        self.statements.push(Statement { body: Body::Rule(rule), origin });
    }

    fn span(&self, var: Var) -> Span {
        let is_own = (var.index as usize) < self.variables.len();
        if is_own { rule::span(&self.variables, var) } else { 0.into() }
    }

    fn refuse(&mut self, mistake: String) {
        self.mistake.get_or_insert(mistake);
    }

    fn owns(&mut self, index: u32) -> bool {
        let is_own = (index as usize) < self.variables.len();
        if !is_own {
            self.refuse("a variable belongs to another model".into());
        }
        is_own
    }

    fn accepts(&mut self, expression: &Expr) -> bool {
        expression.mistake().into_iter().for_each(|mistake| self.refuse(mistake.to_owned()));
        self.owns(expression.newest())
    }

    #[track_caller]
    fn admit(&mut self, rule: Rule) {
        let (mut newest, mut mistake) = (0, None);
        rule.for_each_var(&mut |var| {
            newest = var.index.max(newest);
            mistake = mistake.take().or_else(|| past_the_limit(var.offset.into()));
        });
        mistake.into_iter().for_each(|mistake| self.refuse(mistake));
        let origin = self.origin();
        if self.owns(newest) {
            self.state(rule, origin);
        }
    }
}
