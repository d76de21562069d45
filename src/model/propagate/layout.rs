//! The variables of a flat model, and what is asked of them.

use std::ops::Range;
use std::sync::Arc;

use super::branching::{Choice, Phase, Pick, Plan};
use super::reasoning::Signed;
use super::store::{Pruned, Store};
use super::view::View;
use crate::model::var::{Assignment, Var};
use crate::model::wording::OPEN;
use crate::search::optimiser::Sense;

/// All of a flat model but its constraints. Variable 0 is always 0.
#[derive(Default)]
pub(crate) struct Layout {
    pub(crate) bounds: Vec<(i64, i64)>,
    /// Whether a variable is known to follow from others, so that no search need choose it.
    pub(crate) is_defined: Vec<bool>,
    /// The variables that only the trees have a use for, and that the other engines leave at any value.
    pub(crate) helpers: Vec<Range<usize>>,
    pub(crate) objective: Option<(Var, Sense)>,
    /// The author's own order of search.
    pub(crate) phases: Vec<Phase>,
    /// For each variable a value to begin from, or [`OPEN`].
    pub(crate) start: Option<Vec<i64>>,
    /// The variables that tell solutions apart, unless all do.
    pub(crate) shown: Option<Arc<[u32]>>,
    pub(crate) projection: Projection,
}

impl Layout {
    pub(crate) fn vars(&self) -> impl Iterator<Item = Var> + use<> {
        (1..self.bounds.len() as u32).map(Var::plain)
    }

    pub(crate) fn goal(&self) -> Goal {
        let (var, sense) = self.objective.unwrap_or((Var::from(0), Sense::Minimise));
        Goal { var, sign: if sense == Sense::Minimise { 1 } else { -1 } }
    }

    /// Those values of the start that `store` has left.
    pub(crate) fn start_within(&self, store: &Store) -> Option<Arc<[i64]>> {
        let left = |(index, &value): (u32, &i64)| {
            let (var, (low, high)) = (Var::plain(index), store.bounds(Var::plain(index)));
            if (low..=high).contains(&value) && store.contains(var, value) { value } else { OPEN }
        };
        Some((0..).zip(self.start.as_ref()?).map(left).collect())
    }

    /// The open variables that a search chooses: the author's, or else those that nothing defines.
    pub(crate) fn decisions(&self, store: &Store) -> Vec<Var> {
        let mut is_listed = vec![false; self.bounds.len()];
        let objective = self.objective.map(|(var, _)| var.index);
        let mut is_new = |var: &Var| {
            store.size(*var) > 1
                && Some(var.index) != objective
                && !std::mem::replace(&mut is_listed[var.index as usize], true)
        };
        let own: Vec<_> = self
            .phases
            .iter()
            .flat_map(|phase| &phase.vars)
            .map(|var| Var::plain(var.index))
            .filter(&mut is_new)
            .collect();
        if own.is_empty() {
            self.vars().filter(|var| !self.is_defined[var.index as usize]).filter(is_new).collect()
        } else {
            own
        }
    }

    /// `first`, then the other variables that nothing defines, the objective from its best end, and the rest.
    pub(crate) fn plan(&self, mut first: Vec<Phase>, pick: Pick, store: &Store) -> Plan {
        let objective = self.goal();
        let open =
            self.vars().filter(|&var| store.size(var) > 1 && var.index != objective.var.index);
        let (defined, free) = open.partition(|var| self.is_defined[var.index as usize]);
        let best_first = if objective.sign > 0 { Choice::Split } else { Choice::ReverseSplit };
        let rest = [
            (free, pick, Choice::Min),
            (vec![objective.var], Pick::InputOrder, best_first),
            (defined, Pick::InputOrder, Choice::Min),
        ];
        first.extend(rest.map(|(vars, pick, choice)| Phase { vars, pick, choice }));
        first.into()
    }

    /// These variables by their weights, with the author's first choice of values.
    pub(crate) fn weighted_plan(&self, vars: Vec<Var>, store: &Store) -> Plan {
        let choice = self.phases.first().map_or(Choice::Min, |phase| phase.choice);
        self.plan(vec![Phase { vars, pick: Pick::Weighted, choice }], Pick::Weighted, store)
    }

    /// The author's order.
    pub(crate) fn own_plan(&self, store: &Store) -> Plan {
        self.plan(self.phases.clone(), Pick::FirstFail, store)
    }
}

/// The cost to minimise, which is `sign` times `var`. Without an objective it is the constant 0.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub(crate) var: Var,
    pub(crate) sign: i64,
}

impl Goal {
    pub(crate) fn view(self) -> View {
        View::times(self.sign, self.var)
    }

    pub(crate) fn signed(self) -> Signed {
        Signed::from(self.var).times(self.sign)
    }

    pub(crate) fn cost(self, values: &[i64]) -> i64 {
        self.view().of(values)
    }

    pub(crate) fn cap(self, store: &mut Store, cost: i64) -> Pruned {
        store.confine(self.view(), i64::MIN, cost)
    }
}

/// The way back from the values of a flat model to those of the user's.
#[derive(Clone, Default)]
pub(crate) struct Projection {
    pub(crate) views: Arc<[Var]>,
    pub(crate) shown: Option<Arc<[u32]>>,
}

impl Projection {
    pub(crate) fn assignment(&self, values: &[i64]) -> Assignment {
        let value =
            |view: &Var| if values[view.index as usize] == OPEN { OPEN } else { view.of(values) };
        Assignment { values: self.views.iter().map(value).collect(), shown: self.shown.clone() }
    }
}
