//! Sums that are at most a number where a condition holds. They say why only when a conflict asks.

use std::collections::VecDeque;
use std::ops::Range;

use super::trail::{Cause, Event, Reason, Trail};
use crate::model::propagate::reasoning::{Atom, Bounds, Side};
use crate::model::propagate::store::Pruned;

/// A longer sum waits for the others.
const LONGEST_CHEAP: usize = 8;

#[derive(Clone, Copy)]
struct Term {
    /// It is positive.
    factor: i64,
    /// The most that the term can rise. The terms of a sum descend by this.
    reach: i64,
    side: Side,
}

#[derive(Clone)]
struct Sum {
    terms: Range<u32>,
    bound: i64,
}

/// What every event of a sum looks at.
#[derive(Clone, Copy)]
struct Gauge {
    /// The bound less the least sum, by the events that have been heard of.
    slack: i64,
    /// The reach of its first term.
    widest: i64,
    condition: Atom,
    is_long: bool,
    is_queued: bool,
}

#[derive(Clone, Default)]
pub(super) struct Sums {
    terms: Vec<Term>,
    sums: Vec<Sum>,
    gauges: Vec<Gauge>,
    /// For each side, its sums with its factor there. That of a condition is 0.
    uses: Vec<Vec<(u32, i64)>>,
    queues: [VecDeque<u32>; 2],
    /// The level of each of the last sums, which nothing watches and which go with that level.
    passing: Vec<u32>,
}

impl Sums {
    pub(super) fn add_variable(&mut self) {
        self.uses.extend([Vec::new(), Vec::new()]);
    }

    /// Each variable has one term, and the terms cannot add up to 2^62. Every event must have been heard of.
    fn push(&mut self, condition: Atom, terms: &[(i64, Side)], bound: i64, trail: &Trail) -> u32 {
        let first = self.terms.len();
        self.terms.extend(terms.iter().map(|&(factor, side)| {
            let reach = factor * (-trail.root_floor(-side) - trail.root_floor(side));
            Term { factor, reach, side }
        }));
        self.terms[first..].sort_by_key(|term| -term.reach);
        let least: i64 = terms.iter().map(|&(factor, side)| factor * trail.floor(side)).sum();
        let (widest, is_long) =
            (self.terms.get(first).map_or(0, |term| term.reach), terms.len() > LONGEST_CHEAP);
        self.sums.push(Sum { terms: first as u32..self.terms.len() as u32, bound });
        self.gauges.push(Gauge {
            slack: bound - least,
            widest,
            condition,
            is_long,
            is_queued: false,
        });
        self.sums.len() as u32 - 1
    }

    /// Adds one for good, at the root.
    pub(super) fn add(
        &mut self,
        condition: Atom,
        terms: &[(i64, Side)],
        bound: i64,
        trail: &mut Trail,
    ) {
        let number = self.push(condition, terms, bound, trail);
        let guard = (!trail.holds(condition)).then_some((0, condition.side));
        for &(factor, side) in terms.iter().chain(&guard) {
            self.uses[side.place()].push((number, factor));
            trail.watch(side);
        }
        self.gauges[number as usize].is_queued = true;
        self.queues[0].push_back(number);
    }

    /// Propagates a sum once, and keeps it as long as it may have to say why.
    pub(super) fn apply(&mut self, terms: &[(i64, Side)], bound: i64, trail: &mut Trail) -> Pruned {
        let (number, events) = (self.push(Atom::TRUE, terms, bound, trail), trail.events.len());
        trail.work += 25 * terms.len() as u64;
        let pruned = self.run(number, trail);
        if trail.level() == 0 || (pruned.is_ok() && trail.events.len() == events) {
            // What is found at the root is a fact.
            trail.events[events..].iter_mut().for_each(|event| event.reason = Reason::Decision);
            self.pop();
        } else {
            self.passing.push(trail.level());
        }
        pruned
    }

    fn pop(&mut self) {
        self.gauges.pop();
        self.terms.truncate(self.sums.pop().map_or(0, |sum| sum.terms.start as usize));
    }

    #[inline(always)]
    fn terms(&self, number: u32) -> &[Term] {
        let Range { start, end } = self.sums[number as usize].terms;
        &self.terms[start as usize..end as usize]
    }

    pub(super) fn length(&self, number: u32) -> usize {
        self.sums[number as usize].terms.len()
    }

    #[inline(always)]
    pub(super) fn hear(&mut self, event: &Event, trail: &Trail) -> usize {
        let uses = &self.uses[event.side.place()];
        for &(number, factor) in uses {
            let gauge = &mut self.gauges[number as usize];
            gauge.slack -= factor * (event.new - event.old);
            if gauge.slack < gauge.widest
                && !gauge.is_queued
                && match gauge.slack {
                    ..0 => !trail.holds(!gauge.condition),
                    _ => trail.holds(gauge.condition),
                }
            {
                gauge.is_queued = true;
                self.queues[usize::from(gauge.is_long)].push_back(number);
            }
        }
        uses.len()
    }

    /// Takes back the events that it has heard of after `level`.
    pub(super) fn undo(&mut self, events: &[Event], level: u32) {
        for event in events.iter().filter(|event| event.is_watched) {
            for &(number, factor) in &self.uses[event.side.place()] {
                self.gauges[number as usize].slack += factor * (event.new - event.old);
            }
        }
        for number in self.queues.iter_mut().flat_map(|queue| queue.drain(..)) {
            self.gauges[number as usize].is_queued = false;
        }
        while self.passing.pop_if(|own| *own > level).is_some() {
            self.pop();
        }
    }

    /// Propagates the next sum that waits, if one does. Every event must have been heard of.
    #[inline(always)]
    pub(super) fn run_next(&mut self, trail: &mut Trail) -> Option<Pruned> {
        let number = self.queues[0].pop_front().or_else(|| self.queues[1].pop_front())?;
        self.gauges[number as usize].is_queued = false;
        Some(self.run(number, trail))
    }

    #[inline(always)]
    fn run(&self, number: u32, trail: &mut Trail) -> Pruned {
        let Gauge { slack, condition, .. } = self.gauges[number as usize];
        trail.work += 15;
        if slack < 0 {
            return trail.raise(!condition, Reason::Excess(number));
        }
        if !trail.holds(condition) {
            return Ok(());
        }
        for &Term { factor, side, .. } in
            self.terms(number).iter().take_while(|it| it.reach > slack)
        {
            let low = trail.floor(side);
            trail.work += 2;
            if factor * (trail.high(side) - low) > slack {
                let room = if factor == 1 { slack } else { slack / factor };
                trail.raise(Atom { side: -side, bound: -low - room }, Reason::Term(number))?;
            }
        }
        Ok(())
    }

    /// Why a sum made `atom` hold at the event `time`, or without one why it was too large. Whatever it has to spare
    /// goes to leaving out the smallest rises, and then to weakening the others.
    pub(super) fn explain(
        &self,
        number: u32,
        atom: Option<Atom>,
        time: u32,
        trail: &Trail,
        causes: &mut Vec<Cause>,
    ) {
        let (terms, first) = (self.terms(number), causes.len());
        let (denied, mut spare) = (atom.map(|atom| !atom), -1 - self.sums[number as usize].bound);
        let is_other = |term: &&Term| denied.is_none_or(|denied| denied.side != term.side);
        for term in terms {
            spare += term.factor
                * match denied.filter(|_| !is_other(&term)) {
                    Some(denied) => denied.bound,
                    None => causes.push_mut(trail.before(term.side, time)).1,
                };
        }
        debug_assert!(spare >= 0);
        let others = || terms.iter().filter(is_other).rev();
        for (term, cause) in others().zip(causes[first..].iter_mut().rev()) {
            let rise = term.factor * (cause.1 - trail.root_floor(term.side));
            if rise <= spare {
                (spare, cause.0) = (spare - rise, 0);
            }
        }
        for (term, cause) in others().zip(causes[first..].iter_mut().rev()) {
            if cause.0 != 0 && term.factor <= spare {
                *cause =
                    trail.cause(Atom { side: term.side, bound: cause.1 - spare / term.factor });
                spare %= term.factor;
            }
        }
        causes.extend(atom.map(|_| trail.cause(self.gauges[number as usize].condition)));
    }

    /// The atoms under which sums raise a side above itself, if the last event comes of such a cycle. Propagation
    /// would go round it once for each value.
    pub(super) fn cycle(&self, trail: &Trail) -> Option<Vec<Atom>> {
        let (mut time, mut atoms) = (trail.events.len() as u32 - 1, Vec::new());
        let mut visits = std::collections::HashMap::new();
        loop {
            let Event { side, reason, .. } = trail.events[time as usize];
            if let Some(first) = visits.insert(side, atoms.len()) {
                return Some(atoms.split_off(first));
            }
            let Reason::Term(number) = reason else { return None };
            let own = self.terms(number).iter().find(|term| term.side == -side)?;
            let others = || self.terms(number).iter().filter(|term| term.side != -side);
            let alike = others().filter(|term| term.factor == own.factor);
            let (source, link) = alike.map(|it| (trail.before(it.side, time).0, it.side)).max()?;
            let rest = others().map(|term| term.side).filter(|&side| side != link);
            atoms.extend(rest.map(|side| Atom { side, bound: trail.before(side, time).1 }));
            atoms.push(self.gauges[number as usize].condition);
            time = source;
        }
    }
}
