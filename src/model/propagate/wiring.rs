//! Which propagators watch each variable. All copies of a network share it.

use std::ops::Range;
use std::sync::Arc;

use super::differences::Differences;
use super::propagator::{Needs, Propagator};
use super::store::{Change, Store};
use crate::model::uses::{ByVariable, Use};

#[derive(Clone)]
pub(super) struct Wired {
    pub(super) propagator: Arc<dyn Propagator>,
    /// Its place among the model's constraints.
    pub(super) number: u32,
    pub(super) first_cell: usize,
    /// Its words among the network's events.
    pub(super) events: Range<u32>,
}

impl Wired {
    pub(super) fn events(&self) -> Range<usize> {
        self.events.start as usize..self.events.end as usize
    }
}

#[derive(Clone, Copy)]
pub(super) struct Watcher {
    pub(super) constraint: u32,
    pub(super) weakest: Change,
    pub(super) queue: u8,
    /// It sleeps for as long as this is one of several inner values, which the least number never is.
    pub(super) value: i64,
}

pub(super) struct Wiring {
    pub(super) propagators: Vec<Wired>,
    pub(super) watchers: ByVariable<Watcher>,
    /// The propagators that hear of each variable, with its bit among the network's events.
    pub(super) listeners: ByVariable<(u32, u32)>,
    /// The all-differents of each variable.
    pub(super) distinct: ByVariable<Use>,
    /// The same as pairs, where they are few and their domains are small.
    pub(super) differences: Option<Differences>,
    /// The work after which propagation is taken to creep. It is several times that of a leap.
    pub(super) patience: u64,
}

impl Wiring {
    pub(super) fn new(propagators: Vec<Wired>, store: &Store) -> Self {
        let (mut watchers, mut listeners, mut distinct) = (Vec::new(), Vec::new(), Vec::new());
        for (constraint, Wired { propagator, events, .. }) in (0..).zip(&propagators) {
            let Needs { wakes_on, is_costly, is_optional, hears, is_all_different, .. } =
                propagator.needs();
            let queue = u8::from(is_costly) + u8::from(is_optional);
            for (position, var) in (0..).zip(propagator.scope()) {
                if store.size(*var) == 1 {
                    continue;
                }
                listeners.extend(
                    hears.then_some((var.index, (constraint, 64 * events.start + position))),
                );
                let value = propagator.watched_value(position as usize);
                let value = value.map_or(i64::MIN, |value| value - var.offset);
                let watcher = |weakest| (var.index, Watcher { constraint, weakest, queue, value });
                watchers.extend(wakes_on.map(watcher));
                distinct
                    .extend(is_all_different.then_some((var.index, Use { constraint, position })));
            }
        }
        let distinct = ByVariable::new(store.len(), distinct);
        let scope = |number: u32| propagators[number as usize].propagator.scope();
        let differences = Differences::new(&distinct, &scope, store);
        let places: usize = propagators.iter().map(|it| it.propagator.scope().len()).sum();
        let (watchers, patience) =
            (ByVariable::new(store.len(), watchers), 20_000 + 400 * places as u64);
        let listeners = ByVariable::new(store.len(), listeners);
        Self { propagators, watchers, listeners, distinct, differences, patience }
    }
}
