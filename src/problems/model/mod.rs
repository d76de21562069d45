//! A problem of your own: integer variables, constraints, and perhaps an objective.
//!
//! ```
//! use queenside::Search;
//! use queenside::model::{Model, Relation};
//!
//! let mut model = Model::new();
//! let [x, y, z] = [(); 3].map(|()| model.int_var(1..=9));
//! model.all_different([x, y, z]);
//! model.linear([(1, x), (2, y), (3, z)], Relation::AtMost, 20);
//! let total = model.sum([(1, x), (1, y), (1, z)]);
//! model.maximize(total);
//!
//! let answer = queenside::solve(&model, &Search::new())?;
//! assert_eq!(answer.solution().map(|best| best.value(total)), Some(14));
//! # Ok::<(), queenside::Error>(())
//! ```
//!
//! Values lie within ±10^15, and a linear constraint's terms add up to less than 2^62. Building never
//! fails: the first mistake is kept, and every verb gives it as its error.

mod branching;
mod cells;
mod completion;
mod constraint;
mod constraints;
mod definitions;
mod differences;
mod dive;
mod domain;
mod encoder;
mod engine;
mod evaluator;
mod landscape;
mod learner;
mod neighbourhoods;
mod network;
mod posting;
mod problem;
mod relations;
mod repairer;
mod searchers;
mod several;
mod solve;
mod store;
mod sums;
#[cfg(test)]
mod tests;
mod translation;
mod tree;
mod uses;
mod var;
pub(crate) mod wording;

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::sync::Arc;

pub(crate) use branching::{Choice, Phase, Pick};
pub(crate) use completion::least_refuted;
use constraint::Constraint;
pub use constraints::arithmetic::Operation;
pub use constraints::cumulative::Task;
pub use relations::Relation;
pub(crate) use translation::Translation;
pub use var::{Assignment, Literal, Var};

use crate::human::counted;
use crate::search::optimiser::Sense;

/// The largest value, and the negative of the smallest.
pub(crate) const LARGEST: i64 = 1_000_000_000_000_000;

pub(crate) type Listener = Arc<dyn Fn(&Assignment) + Send + Sync>;

/// Variables, constraints on them, and perhaps one of them to minimise or maximise.
///
/// With an objective, [`solve`](crate::solve) gives the best solution, and the other verbs see only
/// the optimal ones.
#[derive(Clone)]
pub struct Model {
    bounds: Vec<(i64, i64)>,
    /// Whether a variable is known to follow from others, so that no search need choose it.
    is_defined: Vec<bool>,
    constraints: Vec<Arc<dyn Constraint>>,
    /// Each names the constraints from this one on.
    labels: Vec<(usize, Arc<str>)>,
    mistake: Option<String>,
    shown: Option<Arc<[u32]>>,
    /// The rows of the tables that only strengthen equations.
    helping_rows: usize,
    pub(crate) objective: Option<(Var, Sense)>,
    /// The author's own order of search.
    pub(crate) phases: Vec<Phase>,
    /// It hears of each better solution, once that has been checked.
    pub(crate) on_improvement: Option<Listener>,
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
            counted(self.bounds.len() - 1, "variable"),
            counted(self.constraints.len(), "constraint")
        )
    }
}

impl Model {
    /// A model without variables.
    pub fn new() -> Self {
        Self {
            bounds: vec![(0, 0)],
            is_defined: vec![false],
            constraints: Vec::new(),
            labels: Vec::new(),
            mistake: None,
            shown: None,
            helping_rows: 0,
            objective: None,
            phases: Vec::new(),
            on_improvement: None,
        }
    }

    /// A new variable with these values. If there are none, the model has no solution.
    pub fn int_var(&mut self, values: RangeInclusive<i64>) -> Var {
        let (low, high) = values.into_inner();
        if low > high {
            self.clause([]);
        }
        let is_fit = low <= high && self.admit_number(low.into()) && self.admit_number(high.into());
        self.bounds.push(if is_fit { (low, high) } else { (0, 0) });
        self.is_defined.push(false);
        Var::plain(self.bounds.len() as u32 - 1)
    }

    /// A new variable with the values of several ranges.
    pub fn var_in(&mut self, ranges: impl IntoIterator<Item = RangeInclusive<i64>>) -> Var {
        let ranges: Vec<_> = ranges.into_iter().filter(|range| !range.is_empty()).collect();
        let low = ranges.iter().map(|range| *range.start()).min().unwrap_or(1);
        let var = self.int_var(low..=ranges.iter().map(|range| *range.end()).max().unwrap_or(0));
        if ranges.len() > 1 {
            self.member_iff(var, ranges, Literal::TRUE);
        }
        var
    }

    /// A new variable of 0 and 1. [`Literal::from`] makes it a condition.
    pub fn bool_var(&mut self) -> Var {
        self.int_var(0..=1)
    }

    /// The least and the greatest value that a variable was given.
    pub fn bounds(&self, var: Var) -> RangeInclusive<i64> {
        let (low, high) = self.bounds.get(var.index as usize).copied().unwrap_or_default();
        low.saturating_add(var.offset)..=high.saturating_add(var.offset)
    }

    /// Asks for the least value of `var`, in place of any earlier objective.
    pub fn minimize(&mut self, var: Var) {
        self.objective = Some((self.admit(var), Sense::Minimise));
    }

    /// Asks for the greatest value of `var`, in place of any earlier objective.
    pub fn maximize(&mut self, var: Var) {
        self.objective = Some((self.admit(var), Sense::Maximise));
    }

    /// Names the constraints that are added from now on, for the message when one does not hold.
    pub fn label(&mut self, label: &str) {
        let first = self.constraints.len();
        self.labels.pop_if(|(unused, _)| *unused == first);
        self.labels.push((first, label.into()));
    }

    /// Notes that a variable follows from others. It guides the search, and changes no solution.
    pub(crate) fn define(&mut self, var: Var) {
        let index = self.admit(var).index as usize;
        self.is_defined[index] = true;
    }

    /// Solutions that agree on these variables are one.
    pub(crate) fn show(&mut self, vars: impl IntoIterator<Item = Var>) {
        let mut is_listed = vec![false; self.bounds.len()];
        let indices = self.admit_all(vars).into_iter().map(|var| var.index);
        self.shown = Some(
            indices
                .filter(|&index| !std::mem::replace(&mut is_listed[index as usize], true))
                .collect(),
        );
    }

    fn assignment(&self, values: Vec<i64>) -> Assignment {
        Assignment { values, shown: self.shown.clone() }
    }

    fn vars(&self) -> impl Iterator<Item = Var> + use<> {
        (1..self.bounds.len() as u32).map(Var::plain)
    }

    fn refuse(&mut self, mistake: impl Display) {
        self.mistake.get_or_insert_with(|| mistake.to_string());
    }

    fn admit_number(&mut self, number: i128) -> bool {
        let is_fit = number.abs() <= LARGEST.into();
        if !is_fit {
            self.refuse(format_args!(
                "the value {number} is past the limit of a model, which is ±10^15"
            ));
        }
        is_fit
    }

    /// The variable, or after a mistake a harmless constant.
    fn admit(&mut self, var: Var) -> Var {
        let Some(&(low, high)) = self.bounds.get(var.index as usize) else {
            self.refuse("a variable belongs to another model");
            return Var::from(0);
        };
        let is_fit = [low, high]
            .into_iter()
            .all(|end| self.admit_number(i128::from(end) + i128::from(var.offset)));
        if is_fit { var } else { Var::from(0) }
    }

    fn admit_all(&mut self, vars: impl IntoIterator<Item = Var>) -> Vec<Var> {
        vars.into_iter().map(|var| self.admit(var)).collect()
    }

    fn admit_literal(&mut self, literal: Literal) -> Literal {
        let var = self.admit(literal.var);
        match self.bounds(var).into_inner() {
            (low @ 0..=1, high) if low == high => {
                if low == literal.value {
                    Literal::TRUE
                } else {
                    !Literal::TRUE
                }
            }
            (0, 1) => Literal { var, ..literal },
            (low, high) => {
                self.refuse(format_args!(
                    "a condition takes the values 0 and 1, and not {low} to {high}"
                ));
                Literal::TRUE
            }
        }
    }

    fn post(&mut self, constraint: impl Constraint + 'static) {
        self.constraints.push(Arc::new(constraint));
    }
}
