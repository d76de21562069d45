//! Successors make one cycle through all nodes.

mod chains;
mod repair;

use self::chains::Chains;
use super::definition::{Definition, Plain};
use super::flat::Flat;
use crate::model::constraint::Constraint;
use crate::model::learning::formula::{Encoded, Explained, Formula, Statement};
use crate::model::learning::rules::Tier;
use crate::model::propagate::propagator::{Call, Needs, Propagated, Propagator, Status};
use crate::model::propagate::reasoning::Atom;
use crate::model::propagate::store::{Change, Store, Wipeout};
use crate::model::var::Var;

/// Its scope is the successor of each node, from 0.
pub(crate) struct Circuit;

impl Definition for Circuit {
    fn name(&self) -> &'static str {
        "a circuit"
    }

    fn holds(&self, own: &[i64]) -> bool {
        let next = |&node: &usize| usize::try_from(*own.get(node)?).ok();
        let mut walk = std::iter::successors(Some(0), next).skip(1).take(own.len());
        walk.position(|node| node == 0) == own.len().checked_sub(1)
    }

    fn post(&self, Plain { scope, .. }: Plain, flat: &mut Flat) {
        flat.all_different(scope.clone());
        flat.post(Successors { scope });
    }

    fn indices(&self, arity: usize) -> (usize, usize) {
        (arity, arity)
    }
}

struct Successors {
    scope: Vec<Var>,
}

impl Constraint for Successors {
    fn name(&self) -> &'static str {
        Circuit.name()
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }
}

impl Propagator for Successors {
    fn needs(&self) -> Needs {
        Needs::costly(Change::Fixed)
    }

    /// No chain of fixed successors may close before it has all the nodes.
    fn propagate(&self, store: &mut Store, _call: &Call<'_>) -> Propagated {
        let n = self.scope.len();
        self.scope.iter().try_for_each(|&var| store.narrow(var, 0, n as i64 - 1))?;
        store.work += 12 * n as u64;
        let next: Vec<_> = self.scope.iter().map(|&var| store.fixed(var)).collect();
        let mut is_entered = vec![false; n];
        if next
            .iter()
            .flatten()
            .any(|&node| std::mem::replace(&mut is_entered[node as usize], true))
        {
            return Err(Wipeout);
        }
        let chain =
            |first: usize| std::iter::successors(Some(first), |&node| Some(next[node]? as usize));
        let mut on_chains = 0;
        for first in (0..n).filter(|&node| !is_entered[node]) {
            let (length, last) =
                chain(first).fold((0, first), |(length, _), node| (length + 1, node));
            on_chains += length;
            if length < n {
                store.remove(self.scope[last], first as i64)?;
            }
        }
        // The other nodes are on closed cycles.
        let is_whole = || on_chains == 0 && chain(0).take(n).skip(1).all(|node| node != 0);
        if on_chains == n || is_whole() { Ok(Status::Active) } else { Err(Wipeout) }
    }
}

impl Explained for Successors {
    fn encode(&self, formula: &mut Formula<'_>) -> Encoded {
        let n = self.scope.len();
        formula.make(n.saturating_mul(n))?;
        let mut arcs = |&var: &Var| (0..n as i64).map(|next| formula.equals(var, next)).collect();
        let arcs: Vec<Vec<Atom>> = self.scope.iter().map(&mut arcs).collect::<Encoded<_>>()?;
        let watched: Vec<_> =
            arcs.iter().flatten().map(|arc| arc.side).filter(|it| it.index() > 0).collect();
        formula.statements.push(Statement::Circuit(arcs.clone()));
        formula.rule(Chains { successors: self.scope.clone(), arcs }, Tier::Costly, &watched)
    }
}
