//! The domains with the constraints that watch them, and propagation to a fixed point.

use std::collections::VecDeque;
use std::sync::Arc;

use super::differences::spread;
use super::precedences::Precedences;
use super::propagator::{Call, Needs, Propagator, Status};
use super::reasoning::Backoff;
use super::store::{Change, Pruned, Store, Wipeout};
use super::wiring::{Watcher, Wired, Wiring};
use crate::model::constraint::Constraint;
use crate::model::limits::LARGEST;
use crate::model::uses::Use;
use crate::model::var::Var;
use crate::search::portfolio::Effort;
use crate::search::{Budget, Search, Stop};

/// Under a budget, propagation at the root may creep for so long.
const LONGEST_ROOT: u64 = 3000 * Effort::MILLISECOND;

#[derive(Clone)]
pub(crate) struct Network {
    pub(crate) store: Store,
    wiring: Arc<Wiring>,
    /// The cheap propagators, the costly ones, and the optional ones.
    queues: [VecDeque<u32>; 3],
    backoffs: Vec<Backoff>,
    is_queued: Vec<bool>,
    /// A bit for each position of a queued propagator that has changed, if it hears of that.
    events: Vec<u64>,
    /// The first cell of the flags of entailed constraints.
    entailed: usize,
    /// The constraint that caused the last failure, if one did.
    failed: Option<u32>,
    /// Propagation pauses after so much work, as if it had not failed, and must then be [resumed](Self::resume).
    pub(crate) slice: u64,
    /// While it is paused, the work at which it next leaps, and that from one leap to the next.
    paused: Option<(u64, u64)>,
}

impl Network {
    /// The root of every search, or `None` if propagation alone refutes the model.
    pub(crate) fn root(
        bounds: &[(i64, i64)],
        propagators: Vec<Arc<dyn Propagator>>,
        search: &Search,
    ) -> Result<Option<Self>, Stop> {
        let (mut store, mut events, mut wired, mut spreading) =
            (Store::new(bounds), Vec::new(), Vec::new(), Vec::new());
        for (number, propagator) in (0..).zip(propagators) {
            let Needs { cells, hears, is_all_different, .. } = propagator.needs();
            let (scope, first) = (propagator.scope(), events.len() as u32);
            if hears {
                events.extend(scope.chunks(64).map(|chunk| u64::MAX >> (64 - chunk.len())));
            }
            if is_all_different {
                let fixed = (0..scope.len()).filter(|&position| store.size(scope[position]) == 1);
                spreading.extend(fixed.map(|position| (wired.len(), position)));
            }
            let (first_cell, events) = (store.cells.reserve(cells, 0), first..events.len() as u32);
            wired.push(Wired { propagator, number, first_cell, events });
        }
        let (mut network, mut pruned) = (Self::new(store, wired, events), Ok(()));
        for (number, position) in spreading {
            search.proceed()?;
            let scope = network.wiring.propagators[number].propagator.scope();
            pruned = pruned.and_then(|()| spread(scope, position, &mut network.store));
        }
        for (number, wired) in (0..).zip(&network.wiring.propagators) {
            network.queues[2 * usize::from(wired.propagator.needs().is_optional)].push_back(number);
        }
        network.is_queued.fill(true);
        // No counter sees this work, and a budget must still end the run.
        if search.budget != Budget::UNLIMITED {
            network.slice = LONGEST_ROOT + 100 * network.wiring.patience;
        }
        if !network.settle(pruned, search)? {
            return Ok(None);
        } else if network.is_paused() {
            return Err(Stop::Budget);
        }
        let Self { mut store, wiring, entailed, events, .. } = network;
        let is_active = |wired: &&Wired| !store.cells.flag(entailed, wired.number as usize);
        let active = wiring.propagators.iter().filter(is_active).cloned().collect();
        store.forget_work();
        Ok(Some(Self::new(store, active, events)))
    }

    fn new(mut store: Store, propagators: Vec<Wired>, events: Vec<u64>) -> Self {
        let entailed = store.cells.reserve(propagators.len().div_ceil(64), 0);
        let is_queued = vec![false; propagators.len()];
        let wiring = Arc::new(Wiring::new(propagators, &store));
        Self {
            store,
            wiring,
            queues: Default::default(),
            backoffs: vec![Backoff::default(); is_queued.len()],
            is_queued,
            events,
            entailed,
            failed: None,
            slice: u64::MAX,
            paused: None,
        }
    }

    /// The numbers of the constraints that the root's domains do not entail.
    pub(crate) fn active(&self) -> impl Iterator<Item = usize> {
        self.wiring.propagators.iter().map(|wired| wired.number as usize)
    }

    pub(crate) fn degree(&self, var: Var) -> usize {
        self.wiring.watchers.of(var.index).len() + self.wiring.distinct.of(var.index).len()
    }

    /// The scope of the `nth` constraint on a variable.
    pub(crate) fn neighbours(&self, var: Var, nth: usize) -> &[Var] {
        let watchers = self.wiring.watchers.of(var.index);
        let number = watchers.get(nth).map_or_else(
            || self.wiring.distinct.of(var.index)[nth - watchers.len()].constraint,
            |watcher| watcher.constraint,
        );
        self.wiring.propagators[number as usize].propagator.scope()
    }

    /// The constraint that caused the last failure, if one did.
    pub(crate) fn culprit(&self) -> Option<&dyn Constraint> {
        Some(&*self.wiring.propagators[self.failed? as usize].propagator)
    }

    /// The scope of the constraint that caused the last failure.
    pub(crate) fn conflict(&self) -> &[Var] {
        self.failed
            .map_or(&[], |number| self.wiring.propagators[number as usize].propagator.scope())
    }

    /// Propagates after a change that had the result `pruned`, and says whether no domain is empty.
    pub(crate) fn settle(&mut self, pruned: Pruned, search: &Search) -> Result<bool, Stop> {
        self.paused = None;
        self.resume(pruned, search)
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.paused.is_some()
    }

    /// The same, after a pause if there was one.
    pub(crate) fn resume(&mut self, mut pruned: Pruned, search: &Search) -> Result<bool, Stop> {
        self.failed = None;
        let (work, patience) = (self.store.work, self.wiring.patience);
        let (mut leap, mut patience) = self.paused.take().unwrap_or((work + patience, patience));
        let pause = work.saturating_add(self.slice);
        while pruned.is_ok() && self.store.heed(search).is_ok() {
            pruned = match self.store.take_news() {
                Some((index, change)) => self.wake(index, change),
                None if self.store.work > leap.min(pause) => {
                    if self.store.work > pause {
                        self.paused = Some((leap, patience));
                        return Ok(true);
                    }
                    (leap, patience) = (leap + patience, 2 * patience);
                    self.leap()
                }
                None => match self.queues[0].pop_front().or_else(|| self.queues[1].pop_front()) {
                    Some(number) => self.run(number, search),
                    None if self.queues[2].is_empty() => return Ok(true),
                    None => self.run_optional(search),
                },
            };
        }
        let has_events = !self.events.is_empty();
        self.queues.iter_mut().flat_map(|queue| queue.drain(..)).for_each(|number| {
            self.is_queued[number as usize] = false;
            if has_events {
                self.events[self.wiring.propagators[number as usize].events()].fill(0);
            }
        });
        self.store.stop.take().map_or(Ok(false), Err)
    }

    /// Takes at once the bounds that propagation would creep to, so it changes no fixed point.
    #[cold]
    fn leap(&mut self) -> Pruned {
        let mut precedences = Precedences::default();
        for (number, Wired { propagator, .. }) in (0..).zip(&self.wiring.propagators) {
            precedences.cause = number;
            propagator.precedences(&self.store, &mut precedences);
        }
        self.store.work += self.wiring.patience / 4;
        let lowered = precedences.lower(&|(factor, index)| {
            let (low, high) = self.store.bounds(Var::plain(index));
            i128::from(factor) * i128::from(if factor > 0 { high } else { low })
        });
        self.failed = lowered.as_ref().err().copied();
        for ((factor, index), ceiling, cause) in lowered.map_err(|_| Wipeout)? {
            let end = ceiling.div_euclid(factor.abs().into()).max((-LARGEST - 1).into()) as i64;
            self.failed = Some(cause);
            match factor > 0 {
                true => self.store.at_most(Var::plain(index), end)?,
                false => self.store.at_least(Var::plain(index), -end)?,
            }
        }
        Ok(())
    }

    #[inline]
    fn wake(&mut self, index: u32, change: Change) -> Pruned {
        let (wiring, store) = (&*self.wiring, &mut self.store);
        let watchers = wiring.watchers.of(index);
        store.work += 3 * watchers.len() as u64;
        let var = Var::plain(index);
        // A domain without bits can lose a value only once that is at one of its ends.
        let (low, high) = store.bounds(var);
        let is_inner = |value| low < value && value < high && store.contains(var, value);
        for &Watcher { constraint: number, weakest, queue, value } in watchers {
            let place = number as usize;
            if change >= weakest
                && !self.is_queued[place]
                && !store.cells.flag(self.entailed, place)
                && !is_inner(value)
            {
                self.is_queued[place] = true;
                self.queues[usize::from(queue)].push_back(number);
            }
        }
        if !self.events.is_empty() {
            for &(number, event) in wiring.listeners.of(index) {
                self.events[event as usize / 64] |=
                    u64::from(self.is_queued[number as usize]) << (event % 64);
            }
        }
        if change != Change::Fixed {
            return Ok(());
        }
        if let Some(differences) = &wiring.differences {
            return differences.spread(index, store, &mut self.failed);
        }
        for &Use { constraint, position } in wiring.distinct.of(index) {
            self.failed = Some(constraint);
            spread(
                wiring.propagators[constraint as usize].propagator.scope(),
                position as usize,
                store,
            )?;
        }
        Ok(())
    }

    #[inline(never)]
    fn run_optional(&mut self, search: &Search) -> Pruned {
        let Some(number) = self.queues[2].pop_front() else { return Ok(()) };
        self.is_queued[number as usize] = false;
        if !self.backoffs[number as usize].is_due() {
            return Ok(());
        }
        let pruned = self.run(number, search);
        self.backoffs[number as usize].report(pruned.is_err() || self.store.has_news());
        pruned
    }

    #[inline(always)]
    fn run(&mut self, number: u32, search: &Search) -> Pruned {
        let wired = &self.wiring.propagators[number as usize];
        (self.is_queued[number as usize], self.failed) = (false, Some(number));
        self.store.work += 30;
        let mut call = Call { first_cell: wired.first_cell, search, events: &[] };
        let status = if wired.events.is_empty() {
            wired.propagator.propagate(&mut self.store, &call)
        } else {
            let events = &mut self.events[wired.events()];
            call.events = events;
            let status = wired.propagator.propagate(&mut self.store, &call);
            events.fill(0);
            status
        };
        if status? == Status::Entailed {
            self.store.cells.raise(self.entailed, number as usize);
        }
        Ok(())
    }
}
