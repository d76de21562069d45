//! Rectangles do not overlap.

use super::definition::{Definition, Plain};
use super::disjunctive::MOST_PAIRED;
use super::flat::Flat;
use crate::model::constraint::Constraint;
use crate::model::learning::formula::{Encoded, Explained, Formula};
use crate::model::learning::rules::Tier;
use crate::model::local::advice::Advice;
use crate::model::local::violation::{Profile, Violation};
use crate::model::propagate::propagator::{Call, Needs, Propagated, Propagator, Status};
use crate::model::propagate::reasoning::{Atom, Bounds, Reasoner, Signed, Unexplained};
use crate::model::propagate::store::{Change, Pruned, Store};
use crate::model::var::Var;

/// Past these sizes, the rectangles are not also taken as tasks along each axis.
const LARGEST_PROJECTED: i64 = 1 << 30;

/// Its scope is x, y, the width and the height of each. Of any two, one ends along some axis where the other has not
/// begun, so even one without area may not lie inside another.
pub(crate) struct Diffn;

/// The ways for two to be apart: in each, a start plus a size is at most the other's start.
pub(crate) fn separations<T: Copy>(
    [x, y, width, height]: [T; 4],
    [p, q, across, up]: [T; 4],
) -> [[T; 3]; 4] {
    [[x, width, p], [p, across, x], [y, height, q], [q, up, y]]
}

impl Definition for Diffn {
    fn name(&self) -> &'static str {
        "a diffn"
    }

    fn holds(&self, own: &[i64]) -> bool {
        let boxes: &[[i64; 4]] = own.as_chunks().0;
        let precedes = |a: &[i64; 4], b: &[i64; 4]| {
            (0..2).any(|axis| a[axis].saturating_add(a[axis + 2]) <= b[axis])
        };
        (0..boxes.len()).all(|place| {
            boxes[..place]
                .iter()
                .all(|it| precedes(it, &boxes[place]) || precedes(&boxes[place], it))
        })
    }

    fn post(&self, Plain { scope, .. }: Plain, flat: &mut Flat) {
        let packing = Packing { scope };
        if packing.boxes().len() <= MOST_PAIRED {
            flat.for_trees(|flat| packing.pairs().for_each(|ways| flat.order(&ways, &[])));
        }
        (0..2).for_each(|axis| packing.project(axis, flat));
        flat.post(packing);
    }

    fn adds_up(&self) -> bool {
        true
    }
}

#[derive(Clone)]
struct Packing {
    scope: Vec<Var>,
}

impl Packing {
    fn boxes(&self) -> &[[Var; 4]] {
        self.scope.as_chunks().0
    }

    fn pairs(&self) -> impl Iterator<Item = [[Var; 3]; 4]> {
        let boxes = self.boxes();
        (0..boxes.len())
            .flat_map(move |own| (0..own).map(move |it| separations(boxes[own], boxes[it])))
    }

    /// The rectangles that a line across an axis meets fit in the room along the other.
    fn project(&self, axis: usize, flat: &mut Flat) {
        let ends = |place: usize| self.boxes().iter().map(move |it| it[place]);
        let (low, high) = (|var| *flat.bounds(var).start(), |var| *flat.bounds(var).end());
        let tops = ends(1 - axis).zip(ends(3 - axis)).map(|(start, size)| high(start) + high(size));
        let room =
            tops.max().zip(ends(1 - axis).map(low).min()).map_or(0, |(top, floor)| top - floor);
        let is_plain = |size: Var| low(size) >= 0 && high(size) <= LARGEST_PROJECTED;
        if ends(2).chain(ends(3)).all(is_plain) && room < ends(3 - axis).map(high).sum() {
            let tasks = self.boxes().iter().flat_map(|it| [it[axis], it[axis + 2], it[3 - axis]]);
            flat.imply(|flat| flat.cumulative(tasks.chain([room.into()]).collect()));
        }
    }
}

impl Constraint for Packing {
    fn name(&self) -> &'static str {
        Diffn.name()
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }
}

/// Two that have one way left to be apart take it.
impl Reasoner for Packing {
    fn reason(&self, bounds: &mut impl Bounds) -> Pruned {
        for ways in self.pairs() {
            bounds.spend(12)?;
            let ways =
                ways.map(|[start, size, next]| [start.into(), size.into(), -Signed::from(next)]);
            let least = |way: &[Signed; 3]| way.iter().map(|&term| bounds.low(term)).sum::<i64>();
            let mut open = (0..4).filter(|&way| least(&ways[way]) <= 0);
            let (only, None) = (open.next().unwrap_or(0), open.next()) else { continue };
            let slack = -least(&ways[only]);
            for (place, term) in ways[only].into_iter().enumerate() {
                bounds.deduce(term.at_most(bounds.low(term) + slack), |bounds, because| {
                    let others = ways
                        .as_flattened()
                        .iter()
                        .enumerate()
                        .filter(|it| it.0 != 3 * only + place);
                    because.extend(others.map(|(_, &term)| bounds.lower_end(term)));
                })?;
            }
        }
        Ok(())
    }
}

impl Propagator for Packing {
    /// The literals of its pairs say it all, where it has them.
    fn needs(&self) -> Needs {
        let is_alone = self.boxes().len() > MOST_PAIRED;
        Needs { wakes_on: is_alone.then_some(Change::Bounds), ..Needs::costly(Change::Bounds) }
    }

    fn propagate(&self, store: &mut Store, call: &Call<'_>) -> Propagated {
        self.reason(&mut Unexplained(store, call.search)).map(|()| Status::Active)
    }
}

impl Explained for Packing {
    fn encode(&self, formula: &mut Formula<'_>) -> Encoded {
        if self.boxes().len() > MOST_PAIRED {
            formula.make(self.boxes().len().saturating_pow(2) / 16)?;
            return formula.rule_on(self.clone(), Tier::Costly, &self.scope);
        }
        for ways in self.pairs() {
            let flags = ways.map(|[start, size, next]| formula.precedence(start, size, next));
            formula.clause(flags.into_iter().collect::<Encoded<Vec<Atom>>>()?)?;
        }
        Ok(())
    }
}

/// How far one of two rectangles would have to move to clear the other. It is capped, so that sums cannot overflow.
fn depth(a: [i64; 4], b: [i64; 4]) -> i64 {
    let depths = separations(a, b).map(|[start, size, next]| start + size - next);
    depths.into_iter().fold(LARGEST_PROJECTED, i64::min).max(0)
}

impl Violation for Packing {
    /// The tallies are the value of each position, then each rectangle's depths in the others, and then their total.
    fn profile(&self) -> Profile {
        let sizes =
            self.boxes().iter().flat_map(|it| &it[2..]).map(|it| it.constant().unwrap_or(1));
        let total: i64 = sizes.map(|size| size.clamp(0, LARGEST_PROJECTED)).sum();
        Profile {
            tallies: self.scope.len() + self.boxes().len() + 1,
            grain: total as u64 / self.scope.len().max(1) as u64,
            tallying: 10 + 5 * self.boxes().len() as u64,
            ..Profile::default()
        }
    }

    /// A rectangle that has had no values yet is a point at 0, and counts as such.
    fn tally(&self, tallies: &mut [i64], position: usize, _old: Option<i64>, new: i64) {
        let (placed, depths) = tallies.split_at_mut(self.scope.len());
        let (boxes, own) = (placed.as_chunks_mut::<4>().0, position / 4);
        let old = boxes[own];
        boxes[own][position % 4] = new;
        for other in (0..boxes.len()).filter(|&other| other != own) {
            let change = depth(boxes[own], boxes[other]) - depth(old, boxes[other]);
            [own, other, boxes.len()].into_iter().for_each(|place| depths[place] += change);
        }
    }

    fn violation(&self, _values: &[i64], tallies: &[i64]) -> u64 {
        tallies[tallies.len() - 1] as u64
    }

    /// One that overlaps another goes just beside it, or shrinks to end there.
    fn mend(&self, advice: &mut Advice<'_>) {
        let (boxes, first) = (self.boxes(), self.scope.len());
        let placed = |advice: &Advice<'_>, own: usize| boxes[own].map(|var| advice.value(var));
        let Some(own) = advice.find(boxes.len(), |advice, own| advice.tallies[first + own] > 0)
        else {
            return;
        };
        let meets = |advice: &Advice<'_>, it| {
            it != own && depth(placed(advice, own), placed(advice, it)) > 0
        };
        let Some(other) = advice.find(boxes.len(), meets) else { return };
        let [start, size, next] = advice.rng.pick(&separations(boxes[own], boxes[other]));
        let excess = advice.value(start) + advice.value(size) - advice.value(next);
        match advice.rng.below(3) {
            0 if advice.is_open(size) => advice.wish(size, advice.value(size) - excess),
            1 => advice.wish(start, advice.value(start) - excess),
            _ => advice.wish(next, advice.value(next) + excess),
        }
    }
}
