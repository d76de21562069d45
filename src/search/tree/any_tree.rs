//! A tree with its type erased, so that threads, shards and verbs are compiled once.

use std::sync::Arc;

use super::explore::{Labels, Visitor, explore};
use super::probe::{Probe, Prober};
use super::shuffled::Shuffled;
use super::walk::{Walk, Walker};
use super::{Node, Tree};
use crate::rng;
use crate::search::{Magnitude, Search, Stats};

/// Any tree whose solutions convert to `S`. The loops over its nodes stay monomorphised.
pub(crate) struct AnyTree<S>(Arc<dyn Erased<S>>);

/// The order of each node's choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Natural,
    Shuffled(u64),
}

impl Order {
    /// The order that `search` asks for, in its attempt number `attempt`.
    pub(crate) fn of(search: &Search, attempt: u64) -> Self {
        if search.shuffle { Self::shuffled(search.seed, attempt) } else { Self::Natural }
    }

    pub(crate) fn shuffled(seed: u64, attempt: u64) -> Self {
        Self::Shuffled(rng::derive(seed, "shuffle", attempt))
    }
}

impl<S> AnyTree<S> {
    pub(crate) fn new(tree: impl Tree<Solution: Into<S>>) -> Self {
        Self(Arc::new(tree))
    }

    /// The work of checking the root, which no walk counts.
    pub(crate) fn root_stats(&self) -> Stats {
        Stats {
            checked: 1,
            nodes: u64::from(self.0.root_node() != Node::Pruned),
            ..Stats::default()
        }
    }

    /// A walk of the whole tree.
    pub(crate) fn walker(&self, order: Order) -> Box<dyn Walker<S>> {
        let mut walker = self.0.walker(order);
        walker.begin(&[]);
        walker
    }

    /// Visits nodes in preorder, and says whether it got to the end.
    pub(crate) fn explore(&self, order: Order, labels: Labels, visitor: &mut Visitor<'_>) -> bool {
        self.0.explore(order, labels, visitor)
    }

    pub(crate) fn prober(&self) -> Box<dyn Prober> {
        self.0.prober()
    }

    pub(crate) fn unpruned(&self) -> Option<Magnitude> {
        self.0.unpruned_size()
    }
}

impl<S> Clone for AnyTree<S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

trait Erased<S>: Send + Sync {
    fn root_node(&self) -> Node;
    fn walker(&self, order: Order) -> Box<dyn Walker<S>>;
    fn explore(&self, order: Order, labels: Labels, visitor: &mut Visitor<'_>) -> bool;
    fn prober(&self) -> Box<dyn Prober>;
    fn unpruned_size(&self) -> Option<Magnitude>;
}

impl<S, T: Tree<Solution: Into<S>>> Erased<S> for T {
    fn root_node(&self) -> Node {
        self.root()
    }

    fn walker(&self, order: Order) -> Box<dyn Walker<S>> {
        match order {
            Order::Natural => Box::new(Walk::new(self.clone())),
            Order::Shuffled(seed) => Box::new(Walk::new(Shuffled::new(self.clone(), seed))),
        }
    }

    fn explore(&self, order: Order, labels: Labels, visitor: &mut Visitor<'_>) -> bool {
        match order {
            Order::Natural => explore(self.clone(), labels, visitor),
            Order::Shuffled(seed) => explore(Shuffled::new(self.clone(), seed), labels, visitor),
        }
    }

    fn prober(&self) -> Box<dyn Prober> {
        Box::new(Probe::new(self.clone()))
    }

    fn unpruned_size(&self) -> Option<Magnitude> {
        self.unpruned()
    }
}
