//! A network as a dive sees it: each node takes or refutes a decision, and propagates.

use super::branching::{Brancher, Cursor, Decision};
use super::network::Network;
use super::store::{Mark, Pruned, Store};
use crate::search::backtrack::Branching;
use crate::search::{Search, Stop};

#[derive(Clone, Copy)]
pub(crate) struct Fork {
    pub(crate) mark: Mark,
    pub(crate) decision: Decision,
    cursor: Cursor,
}

pub(crate) struct Branches<'a> {
    pub(crate) network: &'a mut Network,
    pub(crate) brancher: &'a mut Brancher,
    /// It is imposed wherever the dive turns back, and may only tighten.
    pub(crate) demand: &'a dyn Fn(&mut Store) -> Pruned,
    pub(crate) search: &'a Search,
}

impl Branching for Branches<'_> {
    type Fork = Fork;

    fn fork(&mut self, parent: Option<Fork>) -> Option<Fork> {
        let mut cursor = parent.map(|parent| parent.cursor).unwrap_or_default();
        let decision = self.brancher.decide(&mut self.network.store, &mut cursor)?;
        Some(Fork { mark: self.network.store.mark(), decision, cursor })
    }

    fn branch(&mut self, Fork { mark, decision, .. }: Fork, is_taken: bool) -> Result<bool, Stop> {
        let store = &mut self.network.store;
        let pruned = if is_taken {
            decision.take(store)
        } else {
            store.undo(mark);
            decision.refute(store).and_then(|()| (self.demand)(store))
        };
        store.work += 50;
        let is_open = self.network.settle(pruned, self.search)?;
        if !is_open {
            self.brancher.blame(is_taken.then_some(decision.var), self.network);
        }
        Ok(is_open)
    }
}
