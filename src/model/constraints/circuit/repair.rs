//! A circuit under local search: the moves that leave it one.

use std::iter::successors;

use super::Successors;
use crate::model::local::advice::Advice;
use crate::model::local::violation::{Profile, Shape, Violation};
use crate::model::var::Var;

/// The most nodes that a move shifts, and that it reverses.
const LONGEST_STRETCH: usize = 8;
const LONGEST_REVERSAL: usize = 1024;

/// A circuit that holds.
struct Tour<'a> {
    scope: &'a [Var],
    values: &'a [i64],
    predecessors: &'a [i64],
}

impl Tour<'_> {
    fn next(&self, node: usize) -> usize {
        self.scope[node].of(self.values) as usize
    }

    fn previous(&self, node: usize) -> usize {
        self.predecessors[node] as usize
    }

    /// The node so many steps from `near`, or else the last before `barrier`.
    fn end(
        &self,
        near: usize,
        step: fn(&Self, usize) -> usize,
        steps: usize,
        barrier: usize,
    ) -> usize {
        let nodes =
            successors(Some(near), |&node| Some(step(self, node)).filter(|&it| it != barrier));
        nodes.take(1 + steps).last().unwrap_or(near)
    }

    /// Whether the way from one node to the other is no longer than the way back, unless both are over the `longest`.
    fn is_shorter_way(&self, from: usize, to: usize, longest: usize) -> Option<bool> {
        let walks = successors(Some((from, to)), |&(there, back)| {
            Some((self.next(there), self.next(back)))
        });
        let (there, _) = walks.take(longest).find(|&(there, back)| there == to || back == from)?;
        Some(there == to)
    }

    fn join(&self, arcs: &[(usize, usize)], advice: &mut Advice<'_>) {
        arcs.iter().for_each(|&(node, next)| advice.wish(self.scope[node], next as i64));
    }

    /// Turns round the arcs within a stretch.
    fn reverse(&self, mut node: usize, last: usize, advice: &mut Advice<'_>) {
        while node != last {
            advice.wish(self.scope[self.next(node)], node as i64);
            (node, *advice.work) = (self.next(node), *advice.work + 10);
        }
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
        let tour = Tour { scope: &self.scope, values: advice.values, predecessors: advice.tallies };
        let (to, longest) =
            (to as usize, 1 << advice.rng.below(1 + LONGEST_STRETCH.ilog2() as usize));
        let (after, before, more) = (tour.next(from), tour.previous(to), advice.rng.below(longest));
        *advice.work += 60 + 3 * more as u64;
        match advice.rng.below(6) {
            _ if from == to => {}
            // The stretch that begins at `to` comes after `from`.
            0 => {
                let last = tour.end(to, Tour::next, more, from);
                tour.join(&[(from, to), (last, after), (before, tour.next(last))], advice);
            }
            // The stretch that ends at `from` comes before `to`.
            1 => {
                let first = tour.end(from, Tour::previous, more, to);
                tour.join(&[(from, to), (before, first), (tour.previous(first), after)], advice);
            }
            // The stretch that ends at `to` comes after `from`, backwards.
            2 => {
                let first = tour.end(to, Tour::previous, more, after);
                tour.join(
                    &[(from, to), (first, after), (tour.previous(first), tour.next(to))],
                    advice,
                );
                tour.reverse(first, to, advice);
            }
            _ => {
                // A reversal takes time in its length, so a long one is seldom tried.
                let longest = LONGEST_REVERSAL >> advice.rng.below(7).max(advice.rng.below(7));
                let (from, to) = match tour.is_shorter_way(from, to, longest) {
                    Some(true) => (from, to),
                    Some(false) => (to, from),
                    None => return *advice.work += 4 * longest as u64,
                };
                tour.join(&[(from, to), (tour.next(from), tour.next(to))], advice);
                tour.reverse(tour.next(from), to, advice);
            }
        }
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
