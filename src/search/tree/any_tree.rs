//! A tree with its type erased, so that threads, shards and verbs are compiled once.
//!
//! Only the walk in the tree's own order and the probe hold a copy of a tree's code.

use std::ops::Deref;
use std::sync::Arc;

use super::cursor::{AnySolution, Cursor, Eraser, TreeCursor};
use super::explore::{Labels, Visitor, explore};
use super::probe::{Probe, Prober};
use super::shuffled::Shuffled;
use super::walk::Walk;
use super::walker::Walker;
use super::{Node, Tree};
use crate::magnitude::Magnitude;
use crate::rng;
use crate::search::{Search, Stats};

/// Any tree whose solutions convert to `S`.
pub(crate) struct AnyTree<S> {
    erased: ErasedTree,
    restore: fn(AnySolution) -> S,
}

/// Any tree, with the type of its solutions erased too.
#[derive(Clone)]
pub(crate) struct ErasedTree {
    engines: Arc<dyn Engines>,
    /// Whether it is known to hide no rare, heavy branch from probes.
    pub(crate) is_even: bool,
}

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
        Self::mapped(tree, |solution| solution)
    }

    /// The same tree with other solutions. It shares its code with every other mapping.
    pub(crate) fn mapped<T: Tree, M: Into<S> + Send + 'static>(
        tree: T,
        map: impl Fn(T::Solution) -> M + Send + Sync + 'static,
    ) -> Self {
        let erase: Eraser<T::Solution> = Arc::new(move |solution| Box::new(map(solution)));
        Self {
            erased: ErasedTree { engines: Arc::new(Typed { tree, erase }), is_even: false },
            restore: |solution| (*solution.downcast::<M>().expect("it is this tree's")).into(),
        }
    }

    /// Vouches for the error bars of its estimates. That takes a family of trees that no input can
    /// skew, and a test against its exact sizes.
    pub(crate) fn even(mut self) -> Self {
        self.erased.is_even = true;
        self
    }

    /// Gives one of this tree's solutions its type back.
    pub(crate) fn restore(&self, solution: AnySolution) -> S {
        (self.restore)(solution)
    }
}

impl<S> Clone for AnyTree<S> {
    fn clone(&self) -> Self {
        Self { erased: self.erased.clone(), restore: self.restore }
    }
}

impl<S> Deref for AnyTree<S> {
    type Target = ErasedTree;

    fn deref(&self) -> &ErasedTree {
        &self.erased
    }
}

impl<S> From<AnyTree<S>> for ErasedTree {
    fn from(tree: AnyTree<S>) -> Self {
        tree.erased
    }
}

impl ErasedTree {
    /// The work of checking the root, which no walk counts.
    pub(crate) fn root_stats(&self) -> Stats {
        Stats {
            checked: 1,
            nodes: u64::from(self.engines.root() != Node::Pruned),
            ..Stats::default()
        }
    }

    /// A walk of the whole tree.
    pub(crate) fn walker(&self, order: Order) -> Box<dyn Walker> {
        let mut walker = match order {
            Order::Natural => self.engines.walker(),
            Order::Shuffled(seed) => Box::new(Walk::new(
                Shuffled::new(self.cursor(), seed),
                Arc::new(|solution| solution),
            )),
        };
        walker.begin(&[]);
        walker
    }

    /// Visits nodes in preorder, and says whether it got to the end.
    pub(crate) fn explore(&self, order: Order, labels: Labels, visitor: &mut Visitor<'_>) -> bool {
        explore(&mut *self.walker(order), self.engines.root(), labels, visitor)
    }

    pub(super) fn cursor(&self) -> Box<dyn Cursor> {
        self.engines.cursor()
    }

    pub(crate) fn prober(&self) -> Box<dyn Prober> {
        self.engines.prober()
    }

    pub(crate) fn unpruned(&self) -> Option<Magnitude> {
        self.engines.unpruned()
    }
}

/// All that is compiled for each type of tree.
trait Engines: Send + Sync {
    fn root(&self) -> Node;
    fn walker(&self) -> Box<dyn Walker>;
    fn cursor(&self) -> Box<dyn Cursor>;
    fn prober(&self) -> Box<dyn Prober>;
    fn unpruned(&self) -> Option<Magnitude>;
}

struct Typed<T: Tree> {
    tree: T,
    erase: Eraser<T::Solution>,
}

impl<T: Tree> Typed<T> {
    /// A call, since a tree's `clone` may be long.
    #[inline(never)]
    fn copy(&self) -> T {
        self.tree.clone()
    }
}

impl<T: Tree> Engines for Typed<T> {
    fn root(&self) -> Node {
        self.tree.root()
    }

    fn walker(&self) -> Box<dyn Walker> {
        Box::new(Walk::new(self.copy(), self.erase.clone()))
    }

    fn cursor(&self) -> Box<dyn Cursor> {
        Box::new(TreeCursor::new(self.copy(), self.erase.clone()))
    }

    fn prober(&self) -> Box<dyn Prober> {
        Box::new(Probe::new(self.copy()))
    }

    fn unpruned(&self) -> Option<Magnitude> {
        self.tree.unpruned()
    }
}
