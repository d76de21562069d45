//! Inequalities between two variables as a graph, whose shortest paths are bounds.
//!
//! Propagation goes round a cycle such as x < y < x once for each value, and along a chain once for
//! each link. Bellman and Ford's method, in depth-first order, reaches the same end in a few sweeps.

use std::collections::HashMap;

use num_integer::Integer;

use super::graph::finishing_order;
use crate::model::uses::ByVariable;
use crate::model::var::Var;

const MOST_SWEEPS: usize = 8;
/// The most terms of a sum whose pairs are all listed.
pub(crate) const MOST_TERMS: usize = 8;

/// A factor times the variable of an index.
pub(crate) type Term = (i64, u32);

/// The term `to` is at most the one that the edge leaves, plus `gap`.
#[derive(Clone, Copy)]
struct Edge {
    to: u32,
    gap: i128,
    cause: u32,
}

#[derive(Default)]
pub(crate) struct Precedences {
    /// What the next inequalities come from.
    pub(crate) cause: u32,
    numbers: HashMap<Term, u32>,
    terms: Vec<Term>,
    edges: Vec<(u32, Edge)>,
}

impl Precedences {
    /// a·x + b·y is at most `bound`. Neither factor is 0.
    pub(crate) fn add(&mut self, [(a, x), (b, y)]: [(i64, Var); 2], bound: i128) {
        let shift = i128::from(a) * i128::from(x.offset) + i128::from(b) * i128::from(y.offset);
        let divisor = a.gcd(&b);
        let gap = (bound - shift).div_euclid(divisor.into());
        let [x, y] = [(a / divisor, x.index), (b / divisor, y.index)];
        for (own, (factor, other)) in [(x, y), (y, x)] {
            let [from, to] = [(-factor, other), own].map(|term| self.number(term));
            self.edges.push((from, Edge { to, gap, cause: self.cause }));
        }
    }

    pub(crate) fn add_equal(&mut self, x: Var, y: Var) {
        [1, -1].into_iter().for_each(|sign| self.add([(sign, x), (-sign, y)], 0));
    }

    fn number(&mut self, term: Term) -> u32 {
        *self.numbers.entry(term).or_insert_with(|| {
            self.terms.push(term);
            self.terms.len() as u32 - 1
        })
    }

    /// Lowers each term's `ceiling` along the edges, and gives those that fell, each with its cause.
    /// The error is the cause of an edge on a cycle that would lower them for ever.
    pub(crate) fn lower(
        self,
        ceiling: &dyn Fn(Term) -> i128,
    ) -> Result<Vec<(Term, i128, u32)>, u32> {
        let edges = ByVariable::new(self.terms.len(), self.edges);
        let mut ceilings: Vec<i128> = self.terms.iter().map(|&term| ceiling(term)).collect();
        let mut parents: Vec<Option<(u32, u32)>> = vec![None; ceilings.len()];
        let mut order = finishing_order(&edges, ceilings.len(), |edge| edge.to);
        for _ in 0..MOST_SWEEPS {
            // Every other sweep goes backwards, for the edges that point against the order.
            order.reverse();
            let mut has_changed = false;
            for &from in &order {
                for &Edge { to, gap, cause } in edges.of(from) {
                    let reached = ceilings[from as usize] + gap;
                    if reached < ceilings[to as usize] {
                        (ceilings[to as usize], parents[to as usize]) =
                            (reached, Some((from, cause)));
                        has_changed = true;
                    }
                }
            }
            if !has_changed {
                break;
            }
        }
        cycle(&parents).map_or(Ok(()), Err)?;
        let lowered = self.terms.into_iter().zip(ceilings).zip(parents);
        Ok(lowered
            .filter_map(|((term, ceiling), parent)| Some((term, ceiling, parent?.1)))
            .collect())
    }
}

/// The cause of an edge on a cycle of parents, whose gaps must add up to less than 0.
fn cycle(parents: &[Option<(u32, u32)>]) -> Option<u32> {
    let mut walks = vec![None; parents.len()];
    (0..parents.len()).find_map(|first| {
        let mut node = first;
        while walks[node].is_none() {
            walks[node] = Some(first);
            node = parents[node]?.0 as usize;
        }
        Some(parents[node].filter(|_| walks[node] == Some(first))?.1)
    })
}
