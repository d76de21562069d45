//! Successors make one cycle through all nodes.

use super::definition::{Definition, Plain};
use super::flat::Flat;
use crate::model::clauses::encoder::{Encoded, Encoder};
use crate::model::clauses::reading::Clauses;
use crate::model::constraint::Constraint;
use crate::model::local::advice::Advice;
use crate::model::local::violation::{Profile, Shape, Violation};
use crate::model::propagate::propagator::{Call, Needs, Propagated, Propagator, Status};
use crate::model::propagate::store::{Change, Store, Wipeout};
use crate::model::var::Var;

/// The most nodes that a move shifts, and that it reverses.
const LONGEST_STRETCH: usize = 8;
const LONGEST_REVERSAL: usize = 1000;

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

impl Violation for Successors {
    /// Each node's tally is the sum of its predecessors, of which a circuit has one.
    fn profile(&self) -> Profile {
        let n = self.scope.len();
        Profile { tallies: n, pricing: 30 + 3 * n as u64, ..Shape::Cycle.into() }
    }

    fn tally(&self, tallies: &mut [i64], position: usize, old: Option<i64>, new: i64) {
        old.into_iter().for_each(|old| tallies[old as usize] -= position as i64);
        tallies[new as usize] += position as i64;
    }

    /// Joins two nodes by a reversal (2-opt), or by moving a stretch that has one of them at an end (or-opt).
    fn keep(&self, from: usize, to: i64, advice: &mut Advice<'_>) {
        let (to, longest) =
            (to as usize, 1 << advice.rng.below(LONGEST_STRETCH.ilog2() as usize + 1));
        let (values, tallies) = (advice.values, advice.tallies);
        let next = |node: usize| self.scope[node].of(values) as usize;
        let previous = |node: usize| tallies[node] as usize;
        // The far end of a stretch of random length that leaves out a node.
        let mut end = |near: usize, step: &dyn Fn(usize) -> usize, other: usize| {
            let nodes = std::iter::successors(Some(near), |&node| {
                Some(step(node)).filter(|&it| it != other)
            });
            nodes.take(1 + advice.rng.below(longest)).last().unwrap_or(near)
        };
        let (after, before) = (next(from), previous(to));
        let ends = [end(to, &next, from), end(from, &previous, to), end(to, &previous, after)];
        let (arcs, reversed) = match advice.rng.below(6) {
            _ if from == to => return,
            0 => ([(from, to), (ends[0], after), (before, next(ends[0]))], (to, to)),
            1 => ([(from, to), (before, ends[1]), (previous(ends[1]), after)], (to, to)),
            2 => ([(from, to), (ends[2], after), (previous(ends[2]), next(to))], (ends[2], to)),
            _ => {
                // Either side may be reversed, so it takes the shorter.
                let mut sides = std::iter::successors(Some((after, next(to))), |&(a, b)| {
                    Some((next(a), next(b)))
                });
                let found =
                    sides.by_ref().take(LONGEST_REVERSAL).find(|&(a, b)| a == to || b == from);
                match found {
                    Some((a, _)) if a == to => {
                        ([(from, to), (after, next(to)), (from, to)], (after, to))
                    }
                    Some(_) => ([(to, from), (next(to), after), (to, from)], (next(to), from)),
                    None => return,
                }
            }
        };
        arcs.into_iter().for_each(|(node, new)| advice.wish(self.scope[node], new as i64));
        let (mut node, last) = reversed;
        while node != last {
            advice.wish(self.scope[next(node)], node as i64);
            (node, *advice.work) = (next(node), *advice.work + 10);
        }
        *advice.work += 60 + 3 * longest as u64;
    }

    /// The walks that it takes to visit all nodes, less one if a single one closes.
    fn violation(&self, values: &[i64], _tallies: &[i64]) -> u64 {
        let (mut is_seen, mut walks, mut node) = (vec![false; self.scope.len()], 0, 0);
        for first in 0..self.scope.len() {
            if !is_seen[first] {
                (walks, node) = (walks + 1, first);
                while is_seen.get_mut(node).is_some_and(|is_seen| !std::mem::replace(is_seen, true))
                {
                    node = self.scope[node].of(values) as usize;
                }
            }
        }
        walks - u64::from(walks == 1 && node == 0)
    }
}

impl Clauses for Successors {
    /// Each node but the first comes later than the one before it (Miller, Tucker and Zemlin).
    fn encode(&self, encoder: &mut Encoder) -> Encoded {
        let n = self.scope.len();
        let arcs: usize = self.scope.iter().map(|&var| encoder.values(var).len()).sum();
        encoder.expect(arcs * n)?;
        let places: Vec<_> = (0..n)
            .map(|_| encoder.ladder((1..n.max(2) as i64).collect()))
            .collect::<Result<_, _>>()?;
        for (node, &var) in self.scope.iter().enumerate().skip(1) {
            for next in encoder.values(var).into_iter().filter(|&next| next > 0) {
                let is_taken = encoder.equals(var, next)?;
                for (&place, &rung) in places[node].values.iter().zip(&places[node].rungs) {
                    encoder.clause([
                        !is_taken,
                        !rung,
                        places[next as usize].at_least(place + 1),
                    ])?;
                }
            }
        }
        Ok(())
    }
}
