//! Depth-first search with two branches a node, which can pause at any of them.

use super::branching::{Brancher, Cursor, Decision};
use super::network::Network;
use super::store::{Mark, Pruned, Store};
use crate::search::{Search, Stop};

/// What one move of a dive has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reached {
    Open,
    Failure,
    /// All variables are fixed. The next move leaves it.
    Solution,
    /// Nothing is left to try.
    End,
}

#[derive(Clone, Default)]
pub(crate) struct Dive {
    /// The decisions whose other branch is still to come.
    path: Vec<(Mark, Decision, Cursor)>,
    cursor: Cursor,
    is_spent: bool,
}

impl Dive {
    /// Goes to the next node. `demand` is imposed wherever it turns back, and may only tighten.
    pub(crate) fn advance(
        &mut self,
        network: &mut Network,
        brancher: &mut Brancher,
        demand: &dyn Fn(&mut Store) -> Pruned,
        search: &Search,
    ) -> Result<Reached, Stop> {
        let store = &mut network.store;
        let (pruned, decided) = if self.is_spent {
            let Some((mark, decision, cursor)) = self.path.pop() else { return Ok(Reached::End) };
            store.undo(mark);
            self.cursor = cursor;
            (decision.refute(store).and_then(|()| demand(store)), None)
        } else {
            let Some(decision) = brancher.decide(store, &mut self.cursor) else {
                self.is_spent = true;
                return Ok(Reached::Solution);
            };
            self.path.push((store.mark(), decision, self.cursor));
            (decision.take(store), Some(decision.var))
        };
        store.work += 50;
        self.is_spent = !network.settle(pruned, search)?;
        if self.is_spent {
            brancher.blame(decided, network);
        }
        Ok(if self.is_spent { Reached::Failure } else { Reached::Open })
    }

    /// Drops the other branches of all decisions so far, with the trail that leads back to them.
    pub(crate) fn forget(&mut self, store: &mut Store) {
        self.path.clear();
        store.forget();
    }

    /// Goes back to before its first open decision, and says whether anything is left to try.
    pub(crate) fn rewind(&mut self, store: &mut Store) -> bool {
        let is_left = !(self.is_spent && self.path.is_empty());
        self.path.drain(..).take(1).for_each(|(mark, ..)| store.undo(mark));
        (self.cursor, self.is_spent) = (Cursor::default(), false);
        is_left
    }

    /// The decisions whose other branch is still to come.
    pub(crate) fn depth(&self) -> usize {
        self.path.len()
    }

    pub(crate) fn last_decision(&self) -> Option<Decision> {
        Some(self.path.last()?.1)
    }

    /// The decision whose other branch the next move takes, if it turns back.
    pub(crate) fn refuted_next(&self) -> Option<Decision> {
        self.last_decision().filter(|_| self.is_spent)
    }
}
