//! The domains with the constraints that watch them, and propagation to a fixed point.

use std::collections::VecDeque;
use std::sync::Arc;

use super::differences::{Differences, spread};
use super::precedences::Precedences;
use super::store::{Change, Pruned, Store, Wipeout};
use crate::model::constraint::{Constraint, Status};
use crate::model::uses::{ByVariable, Use};
use crate::model::{Flat, LARGEST, Var};
use crate::search::{Search, Stop};

#[derive(Clone)]
struct Propagator {
    constraint: Arc<dyn Constraint>,
    first_cell: usize,
    is_costly: bool,
}

#[derive(Clone, Copy)]
struct Watcher {
    constraint: u32,
    weakest: Change,
    /// It sleeps for as long as this is one of several inner values.
    value: Option<i64>,
}

/// What all copies of a network share.
struct Wiring {
    propagators: Vec<Propagator>,
    watchers: ByVariable<Watcher>,
    /// The all-differents of each variable.
    distinct: ByVariable<Use>,
    /// The same as pairs, where they are few and their domains are small.
    differences: Option<Differences>,
    /// The work after which propagation is taken to creep. It is several times that of a leap.
    patience: u64,
}

impl Wiring {
    fn new(propagators: Vec<Propagator>, store: &Store) -> Self {
        let (mut watchers, mut distinct) = (Vec::new(), Vec::new());
        for (number, Propagator { constraint, .. }) in (0..).zip(&propagators) {
            let (wakes_on, is_all_different) =
                (constraint.wakes_on(), constraint.is_all_different());
            for (position, var) in
                (0..).zip(constraint.scope()).filter(|&(_, &var)| store.size(var) > 1)
            {
                let value =
                    constraint.watched_value(position as usize).map(|value| value - var.offset);
                watchers
                    .extend(wakes_on.map(|weakest| {
                        (var.index, Watcher { constraint: number, weakest, value })
                    }));
                distinct.extend(
                    is_all_different.then_some((var.index, Use { constraint: number, position })),
                );
            }
        }
        let distinct = ByVariable::new(store.len(), distinct);
        let scope = |number: u32| propagators[number as usize].constraint.scope();
        let differences = Differences::new(&distinct, &scope, store);
        let places: usize = propagators.iter().map(|it| it.constraint.scope().len()).sum();
        Self {
            patience: 20_000 + 400 * places as u64,
            watchers: ByVariable::new(store.len(), watchers),
            distinct,
            differences,
            propagators,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Network {
    pub(crate) store: Store,
    wiring: Arc<Wiring>,
    /// The cheap propagators, and the costly ones.
    queues: [VecDeque<u32>; 2],
    is_queued: Vec<bool>,
    /// The first cell of the flags of entailed constraints.
    entailed: usize,
    /// The constraint that caused the last failure, if one did.
    failed: Option<u32>,
}

impl Network {
    /// The root of every search, or `None` if propagation alone refutes the model.
    pub(crate) fn root(model: &Flat, search: &Search) -> Result<Option<Self>, Stop> {
        let mut store = Store::new(&model.bounds);
        let propagator = |constraint: &Arc<dyn Constraint>| Propagator {
            constraint: constraint.clone(),
            first_cell: store.cells.reserve(constraint.cells(), 0),
            is_costly: constraint.is_costly(),
        };
        let propagators = model.constraints.iter().map(propagator).collect();
        let mut network = Self::new(store, propagators);
        let mut pruned = Ok(());
        for constraint in
            model.constraints.iter().filter(|constraint| constraint.is_all_different())
        {
            for (position, _) in constraint
                .scope()
                .iter()
                .enumerate()
                .filter(|&(_, &var)| model.bounds(var).size_hint().0 == 1)
            {
                search.proceed()?;
                pruned =
                    pruned.and_then(|()| spread(constraint.scope(), position, &mut network.store));
            }
        }
        network.queues[0].extend(0..model.constraints.len() as u32);
        network.is_queued.fill(true);
        if !network.settle(pruned, search)? {
            return Ok(None);
        }
        let Self { mut store, wiring, entailed, .. } = network;
        let active = wiring
            .propagators
            .iter()
            .enumerate()
            .filter(|&(number, _)| !store.cells.flag(entailed, number));
        let active = active.map(|(_, propagator)| propagator.clone()).collect();
        store.forget_work();
        Ok(Some(Self::new(store, active)))
    }

    fn new(mut store: Store, propagators: Vec<Propagator>) -> Self {
        let (entailed, is_queued) = (
            store.cells.reserve(propagators.len().div_ceil(64), 0),
            vec![false; propagators.len()],
        );
        let wiring = Arc::new(Wiring::new(propagators, &store));
        Self { store, wiring, queues: Default::default(), is_queued, entailed, failed: None }
    }

    /// The constraints that the root's domains do not entail.
    pub(crate) fn constraints(&self) -> impl ExactSizeIterator<Item = &Arc<dyn Constraint>> {
        self.wiring.propagators.iter().map(|propagator| &propagator.constraint)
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
        self.wiring.propagators[number as usize].constraint.scope()
    }

    /// The constraint that caused the last failure, if one did.
    pub(crate) fn culprit(&self) -> Option<&dyn Constraint> {
        Some(&*self.wiring.propagators[self.failed? as usize].constraint)
    }

    /// The scope of the constraint that caused the last failure.
    pub(crate) fn conflict(&self) -> &[Var] {
        self.failed
            .map_or(&[], |number| self.wiring.propagators[number as usize].constraint.scope())
    }

    /// Propagates after a change that had the result `pruned`, and says whether no domain is empty.
    pub(crate) fn settle(&mut self, mut pruned: Pruned, search: &Search) -> Result<bool, Stop> {
        self.failed = None;
        let (began, mut patience) = (self.store.work, self.wiring.patience);
        while pruned.is_ok() && self.store.heed(search).is_ok() {
            pruned = match self.store.take_news() {
                Some((index, change)) => self.wake(index, change),
                None if self.store.work - began > patience => {
                    patience *= 2;
                    self.leap()
                }
                None => match self.queues[0].pop_front().or_else(|| self.queues[1].pop_front()) {
                    Some(number) => self.run(number, search),
                    None => return Ok(true),
                },
            };
        }
        self.queues
            .iter_mut()
            .flat_map(|queue| queue.drain(..))
            .for_each(|number| self.is_queued[number as usize] = false);
        self.store.stop.take().map_or(Ok(false), Err)
    }

    /// Takes at once the bounds that propagation would creep to, so it changes no fixed point.
    #[cold]
    fn leap(&mut self) -> Pruned {
        let mut precedences = Precedences::default();
        for (number, Propagator { constraint, .. }) in (0..).zip(&self.wiring.propagators) {
            precedences.cause = number;
            constraint.precedences(&self.store, &mut precedences);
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
        for &Watcher { constraint: number, weakest, value } in watchers {
            let place = number as usize;
            if change >= weakest
                && !store.cells.flag(self.entailed, place)
                && !self.is_queued[place]
                && !value.is_some_and(is_inner)
            {
                self.is_queued[place] = true;
                self.queues[usize::from(wiring.propagators[place].is_costly)].push_back(number);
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
                wiring.propagators[constraint as usize].constraint.scope(),
                position as usize,
                store,
            )?;
        }
        Ok(())
    }

    #[inline]
    fn run(&mut self, number: u32, search: &Search) -> Pruned {
        let Propagator { constraint, first_cell, .. } = &self.wiring.propagators[number as usize];
        (self.is_queued[number as usize], self.failed) = (false, Some(number));
        self.store.work += 30;
        if constraint.propagate(&mut self.store, *first_cell, search)? == Status::Entailed {
            self.store.cells.raise(self.entailed, number as usize);
        }
        Ok(())
    }
}
