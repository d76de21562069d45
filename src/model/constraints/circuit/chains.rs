//! For clause learning: no chain of arcs may close before it has all the nodes.

use crate::model::propagate::reasoning::{Atom, Bounds, Reasoner};
use crate::model::propagate::store::Pruned;
use crate::model::var::Var;

pub(super) struct Chains {
    pub(super) successors: Vec<Var>,
    /// For each node, the flag of its arc to each.
    pub(super) arcs: Vec<Vec<Atom>>,
}

impl Reasoner for Chains {
    /// The all-different has run, so no node is entered twice.
    fn reason(&self, bounds: &mut impl Bounds) -> Pruned {
        let n = self.successors.len();
        bounds.spend(60 + 10 * n)?;
        let fixed =
            |&var: &Var| (bounds.low(var) == bounds.high(var)).then(|| bounds.low(var) as usize);
        let next: Vec<_> = self.successors.iter().map(fixed).collect();
        let (mut is_entered, mut is_seen) = (vec![false; n], vec![false; n]);
        next.iter().flatten().for_each(|&node| is_entered[node] = true);
        // After the open chains, only closed cycles are left.
        for first in (0..n).filter(|&node| !is_entered[node]).chain(0..n) {
            let walk = std::iter::successors(Some(first), |&node| next[node]);
            let chain: Vec<_> =
                walk.take_while(|&node| !std::mem::replace(&mut is_seen[node], true)).collect();
            if let Some(&last) = chain.last().filter(|_| chain.len() < n) {
                bounds.deduce(!self.arcs[last][first], |_, because| {
                    because.extend(chain.array_windows().map(|&[from, to]| self.arcs[from][to]));
                })?;
            }
        }
        Ok(())
    }
}
