//! A model as the engines take it: bounded variables, and constraints with their readings.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::constraint::Constraint;
use super::ranges::Ranges;
use super::wording::OPEN;
use super::{Assignment, LARGEST, Literal, Phase, Var};
use crate::search::Halt;
use crate::search::optimiser::Sense;

pub(crate) struct Flat {
    pub(super) bounds: Vec<(i64, i64)>,
    /// Whether a variable is known to follow from others, so that no search need choose it.
    pub(super) is_defined: Vec<bool>,
    pub(super) constraints: Vec<Arc<dyn Constraint>>,
    pub(super) objective: Option<(Var, Sense)>,
    /// The author's own order of search.
    pub(super) phases: Vec<Phase>,
    /// The variables that tell solutions apart, unless all do.
    pub(super) shown: Option<Arc<[u32]>>,
    pub(super) projection: Projection,
    /// The rows of the tables that only strengthen equations.
    pub(super) helping_rows: usize,
    mistake: Option<String>,
}

/// The way back from the values of a flat model to those of the user's.
#[derive(Clone, Default)]
pub(super) struct Projection {
    views: Arc<[Var]>,
    shown: Option<Arc<[u32]>>,
}

impl Projection {
    pub(super) fn assignment(&self, values: &[i64]) -> Assignment {
        let value =
            |view: &Var| if values[view.index as usize] == OPEN { OPEN } else { view.of(values) };
        Assignment { values: self.views.iter().map(value).collect(), shown: self.shown.clone() }
    }
}

impl Flat {
    pub(crate) fn new() -> Self {
        Self {
            bounds: vec![(0, 0)],
            is_defined: vec![false],
            constraints: Vec::new(),
            objective: None,
            phases: Vec::new(),
            shown: None,
            projection: Projection::default(),
            helping_rows: 0,
            mistake: None,
        }
    }

    /// A new variable. Its values are within the limit, and there is at least one.
    pub(crate) fn int_var(&mut self, values: RangeInclusive<i64>) -> Var {
        self.bounds.push(values.into_inner());
        self.is_defined.push(false);
        Var::plain(self.bounds.len() as u32 - 1)
    }

    pub(super) fn var_in(&mut self, domain: &Ranges) -> Var {
        let (low, high) = domain.bounds().unwrap_or_default();
        let var = self.int_var(low as i64..=high as i64);
        if domain.ranges().len() > 1 {
            self.member_iff(var, domain.ranges(), Literal::TRUE);
        }
        var
    }

    pub(crate) fn bool_var(&mut self) -> Var {
        self.int_var(0..=1)
    }

    pub(super) fn bounds(&self, var: Var) -> RangeInclusive<i64> {
        let (low, high) = self.bounds[var.index as usize];
        low.saturating_add(var.offset)..=high.saturating_add(var.offset)
    }

    pub(super) fn define(&mut self, var: Var) {
        self.is_defined[var.index as usize] = true;
    }

    /// The user's variables are these views, and solutions that agree on those `shown` are one.
    pub(super) fn show(&mut self, views: Arc<[Var]>, shown: Option<Arc<[u32]>>) {
        self.admit_all(&views);
        let mut is_listed = vec![false; self.bounds.len()];
        self.shown = shown.as_ref().map(|shown| {
            let own = shown.iter().map(|&index| views[index as usize].index);
            own.filter(|&index| !std::mem::replace(&mut is_listed[index as usize], true)).collect()
        });
        self.projection = Projection { views, shown };
    }

    /// The model, unless it has passed a limit.
    pub(super) fn admitted(mut self) -> Result<Self, Halt> {
        self.mistake.take().map_or(Ok(self), |mistake| Err(Halt::refused(mistake)))
    }

    pub(super) fn vars(&self) -> impl Iterator<Item = Var> + use<> {
        (1..self.bounds.len() as u32).map(Var::plain)
    }

    pub(super) fn refuse(&mut self, mistake: impl Display) {
        self.mistake.get_or_insert_with(|| mistake.to_string());
    }

    pub(super) fn admit_number(&mut self, number: i128) -> bool {
        past_the_limit(number).map(|mistake| self.refuse(mistake)).is_none()
    }

    /// The variable, or after a mistake a harmless constant.
    pub(super) fn admit(&mut self, var: Var) -> Var {
        let (low, high) = self.bounds[var.index as usize];
        let is_fit = [low, high]
            .into_iter()
            .all(|end| self.admit_number(i128::from(end) + i128::from(var.offset)));
        if is_fit { var } else { Var::from(0) }
    }

    pub(super) fn admit_all(&mut self, vars: &[Var]) -> Vec<Var> {
        vars.iter().map(|&var| self.admit(var)).collect()
    }

    /// A literal whose variable is fixed becomes a constant.
    pub(super) fn simplest(&self, literal: Literal) -> Literal {
        let (low, high) = self.bounds(literal.var).into_inner();
        if low == high { Literal::constant(low == literal.value) } else { literal }
    }

    pub(super) fn post(&mut self, constraint: impl Constraint + 'static) {
        self.constraints.push(Arc::new(constraint));
    }
}

/// The message for a number that no model can hold.
pub(super) fn past_the_limit(number: i128) -> Option<String> {
    (number.abs() > LARGEST.into())
        .then(|| format!("the value {number} is past the limit of a model, which is ±10^15"))
}
