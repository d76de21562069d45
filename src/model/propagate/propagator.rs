//! The reading of a constraint for a tree: which values it rules out.

use super::precedences::Precedences;
use super::reasoning::{Reasoner, Unexplained};
use super::store::{Change, Store, Wipeout};
use crate::model::constraint::Constraint;
use crate::model::var::Var;
use crate::search::Search;
use crate::search::bits::Ones;

/// Going through a longer scope is costly.
pub(crate) const LONGEST_CHEAP: usize = 16;

pub(crate) trait Propagator: Constraint {
    fn needs(&self) -> Needs;

    /// Removes values that are in no solution, and fails if its variables are fixed and violate it.
    /// It is called again after its own changes.
    fn propagate(&self, store: &mut Store, call: &Call<'_>) -> Propagated;

    /// A value of the variable at this position. Only its loss, or the variable being fixed, could let it prune.
    fn watched_value(&self, _position: usize) -> Option<i64> {
        None
    }

    /// Adds the inequalities between two variables that its propagation now enforces on their bounds.
    fn precedences(&self, _store: &Store, _precedences: &mut Precedences) {}
}

/// What a propagator asks of the network.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs {
    /// The weakest change of a variable that could let it prune.
    pub(crate) wakes_on: Option<Change>,
    /// Whether it should wait until the cheap ones are done.
    pub(crate) is_costly: bool,
    /// Whether others imply it, so that it waits for them all, and is skipped where it has long been in vain.
    pub(crate) is_optional: bool,
    /// The cells of the store that it keeps its state in. They begin at 0.
    pub(crate) cells: usize,
    /// Whether it reads the [`events`](Call::events) of a call.
    pub(crate) hears: bool,
    /// Whether its variables all differ, so that the value of one that is fixed can leave the others at once.
    pub(crate) is_all_different: bool,
}

impl Needs {
    pub(crate) fn cheap(change: Change) -> Self {
        Self { wakes_on: Some(change), ..Self::default() }
    }

    pub(crate) fn costly(change: Change) -> Self {
        Self { is_costly: true, ..Self::cheap(change) }
    }

    pub(crate) fn optional(change: Change) -> Self {
        Self { is_optional: true, ..Self::costly(change) }
    }
}

/// What a propagator gets beside the store.
pub(crate) struct Call<'a> {
    pub(crate) first_cell: usize,
    /// One that can take long must [`heed`](Store::heed) it.
    pub(crate) search: &'a Search,
    pub(super) events: &'a [u64],
}

impl Call<'_> {
    /// In order, the positions whose change would wake it since its last call, and perhaps more. At first it is all.
    #[inline(always)]
    pub(crate) fn events(&self) -> impl Iterator<Item = usize> {
        let words = self.events.iter().enumerate();
        words.flat_map(|(place, &word)| Ones(word).map(move |bit| 64 * place + bit))
    }
}

/// What is left of a constraint after it has pruned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Active,
    /// It holds for all values that are left.
    Entailed,
}

pub(crate) type Propagated = Result<Status, Wipeout>;

impl Status {
    #[inline(always)]
    pub(crate) fn entailed_if(is_entailed: bool) -> Propagated {
        Ok(if is_entailed { Self::Entailed } else { Self::Active })
    }
}

/// A reasoner as an optional propagator.
pub(crate) struct Reasoning<R> {
    name: &'static str,
    scope: Vec<Var>,
    reasoner: R,
}

impl<R> Reasoning<R> {
    pub(crate) fn new(name: &'static str, scope: &[Var], reasoner: R) -> Self {
        Self { name, scope: scope.into(), reasoner }
    }
}

impl<R: Reasoner> Constraint for Reasoning<R> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }
}

impl<R: Reasoner> Propagator for Reasoning<R> {
    fn needs(&self) -> Needs {
        Needs::optional(Change::Bounds)
    }

    fn propagate(&self, store: &mut Store, call: &Call<'_>) -> Propagated {
        self.reasoner.reason(&mut Unexplained(store, call.search)).map(|()| Status::Active)
    }
}
