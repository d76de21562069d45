//! A model as the engines take it: bounded variables, and constraints with their readings.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::model::learning::formula::Explained;
use crate::model::limits::past_the_limit;
use crate::model::local::landscape::{Course, ModelLandscape};
use crate::model::local::violation::Violation;
use crate::model::propagate::layout::{Layout, Projection};
use crate::model::propagate::network::Network;
use crate::model::propagate::propagator::Propagator;
use crate::model::propagate::tree::ModelTree;
use crate::model::var::{Literal, Var};
use crate::search::{Halt, Search, Stop};

/// A constraint's reading for each engine.
pub(crate) struct Readings {
    pub(crate) propagator: Arc<dyn Propagator>,
    /// Local search has no use for a constraint that others imply.
    pub(crate) violation: Option<Arc<dyn Violation>>,
    /// Clause learning has none for one that only gives a tree something to branch on.
    pub(crate) explained: Option<Arc<dyn Explained>>,
}

impl<C: Propagator + Violation + Explained + 'static> From<C> for Readings {
    fn from(constraint: C) -> Self {
        let own = Arc::new(constraint);
        Self { propagator: own.clone(), violation: Some(own.clone()), explained: Some(own) }
    }
}

pub(crate) struct Flat {
    pub(crate) layout: Layout,
    constraints: Vec<Readings>,
    /// Stronger propagators for some of them. The units of stored counts rest on the weaker ones alone.
    stronger: Vec<Arc<dyn Propagator>>,
    /// The rows of the tables that only strengthen equations.
    pub(super) helping_rows: usize,
    /// A constraint that takes long to post stops at its limits.
    pub(crate) search: Option<Search>,
    mistake: Option<Halt>,
}

impl Flat {
    pub(crate) fn new() -> Self {
        let layout = Layout { bounds: vec![(0, 0)], is_defined: vec![false], ..Layout::default() };
        Self {
            layout,
            constraints: Vec::new(),
            stronger: Vec::new(),
            helping_rows: 0,
            search: None,
            mistake: None,
        }
    }

    /// A new variable. Its values are within the limit, and there is at least one.
    pub(crate) fn int_var(&mut self, values: RangeInclusive<i64>) -> Var {
        self.layout.bounds.push(values.into_inner());
        self.layout.is_defined.push(false);
        Var::plain(self.layout.bounds.len() as u32 - 1)
    }

    pub(crate) fn bool_var(&mut self) -> Var {
        self.int_var(0..=1)
    }

    pub(super) fn bounds(&self, var: Var) -> RangeInclusive<i64> {
        let (low, high) = self.layout.bounds[var.index as usize];
        low.saturating_add(var.offset)..=high.saturating_add(var.offset)
    }

    pub(crate) fn define(&mut self, var: Var) {
        self.layout.is_defined[var.index as usize] = true;
    }

    /// The user's variables are these views, and solutions that agree on those `shown` are one.
    pub(crate) fn show(&mut self, views: Arc<[Var]>, shown: Option<Arc<[u32]>>) {
        self.admit_all(&views);
        let mut is_listed = vec![false; self.layout.bounds.len()];
        self.layout.shown = shown.as_ref().map(|shown| {
            let own = shown.iter().map(|&index| views[index as usize].index);
            own.filter(|&index| !std::mem::replace(&mut is_listed[index as usize], true)).collect()
        });
        self.layout.projection = Projection { views, shown };
    }

    /// The model, unless it has passed a limit.
    pub(crate) fn admitted(mut self) -> Result<Self, Halt> {
        self.mistake.take().map_or(Ok(self), Err)
    }

    pub(super) fn refuse(&mut self, mistake: impl Display) {
        self.mistake.get_or_insert_with(|| Halt::refused(mistake.to_string()));
    }

    /// Whether it is still worth posting.
    pub(super) fn may_go_on(&mut self) -> bool {
        if let Some(Err(stop)) = self.search.as_ref().map(Search::proceed) {
            self.mistake.get_or_insert(stop.into());
        }
        self.mistake.is_none()
    }

    pub(super) fn admit_number(&mut self, number: i128) -> bool {
        past_the_limit(number).map(|mistake| self.refuse(mistake)).is_none()
    }

    /// The variable, or after a mistake a harmless constant.
    pub(crate) fn admit(&mut self, var: Var) -> Var {
        let (low, high) = self.layout.bounds[var.index as usize];
        let is_fit = [low, high]
            .into_iter()
            .all(|end| self.admit_number(i128::from(end) + i128::from(var.offset)));
        if is_fit { var } else { Var::from(0) }
    }

    pub(crate) fn admit_all(&mut self, vars: &[Var]) -> Vec<Var> {
        vars.iter().map(|&var| self.admit(var)).collect()
    }

    /// A literal whose variable is fixed becomes a constant.
    pub(super) fn simplest(&self, literal: Literal) -> Literal {
        let (low, high) = self.bounds(literal.var).into_inner();
        if low == high { Literal::constant(low == literal.value) } else { literal }
    }

    pub(super) fn post(&mut self, constraint: impl Into<Readings>) {
        self.constraints.push(constraint.into());
    }

    /// Posts constraints that follow from others. Local search leaves them out, and so does not keep up the variables
    /// that they define.
    pub(super) fn imply(&mut self, post: impl FnOnce(&mut Self)) {
        let first = self.constraints.len();
        post(self);
        self.constraints[first..].iter_mut().for_each(|it| it.violation = None);
    }

    /// The same for constraints that clause learning leaves out too, with the variables that they bring.
    pub(super) fn for_trees(&mut self, post: impl FnOnce(&mut Self)) {
        let (first, first_var) = (self.constraints.len(), self.layout.bounds.len());
        self.imply(post);
        self.constraints[first..].iter_mut().for_each(|it| it.explained = None);
        self.layout.helpers.push(first_var..self.layout.bounds.len());
    }

    pub(super) fn strengthen(&mut self, propagator: impl Propagator + 'static) {
        self.stronger.push(Arc::new(propagator));
    }

    /// The root of every search for one solution, or `None` if propagation alone refutes the model.
    pub(crate) fn root(&self, search: &Search) -> Result<Option<Network>, Stop> {
        self.network(&self.stronger, search)
    }

    fn network(
        &self,
        more: &[Arc<dyn Propagator>],
        search: &Search,
    ) -> Result<Option<Network>, Stop> {
        let own = self.constraints.iter().map(|it| &it.propagator);
        Network::root(&self.layout.bounds, own.chain(more).cloned().collect(), search)
    }

    /// The constraints that the domains of its root do not entail.
    pub(crate) fn active<'a>(&'a self, root: &'a Network) -> impl Iterator<Item = &'a Readings> {
        root.active().filter_map(|number| self.constraints.get(number))
    }

    pub(crate) fn tree(&self, search: &Search) -> Result<ModelTree, Stop> {
        ModelTree::new(&self.layout, self.network(&[], search)?, search)
    }

    pub(crate) fn landscape<'a>(
        &'a self,
        root: &'a Network,
        course: Course,
        search: &Search,
    ) -> ModelLandscape<'a> {
        let violations = self.active(root).filter_map(|it| it.violation.clone()).collect();
        ModelLandscape::new(&self.layout, violations, root, course, search)
    }
}
