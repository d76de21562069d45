//! Moving about a tree by calls, for the paths that are too cold to hold a copy of its code.

use std::any::Any;
use std::sync::Arc;

use super::{Namer, Node, Tree};
use crate::search::cpu;

/// A solution with its type erased.
pub(crate) type AnySolution = Box<dyn Any + Send>;

/// Erases the solutions of one tree.
pub(super) type Eraser<S> = Arc<dyn Fn(S) -> AnySolution + Send + Sync>;

/// [`Tree::enter`], compiled once for all that call it here.
#[inline(never)]
pub(super) fn enter<T: Tree>(tree: &mut T, choice: T::Choice) -> Node {
    cpu::tuned!(|| tree.enter(choice))
}

/// [`Tree::leave`], likewise.
#[inline(never)]
pub(super) fn leave<T: Tree>(tree: &mut T, choice: T::Choice) {
    tree.leave(choice);
}

/// A position in a tree whose type is erased. A child is known by its place among its siblings.
pub(super) trait Cursor: Send + Sync {
    fn root(&self) -> Node;

    /// Lists the choices of the node just entered, and says how many there are.
    fn branch(&mut self) -> usize;

    fn enter(&mut self, child: usize) -> Node;

    fn leave(&mut self);

    fn label(&self, child: usize, name: Namer<'_>) -> String;
    fn describe(&self, child: usize, name: Namer<'_>) -> String;
    fn objection(&self, child: usize, name: Namer<'_>) -> String;
    fn attempt(&self, child: usize) -> Option<AnySolution>;

    fn solution(&self) -> AnySolution;

    fn partial(&self) -> Option<AnySolution>;

    fn class(&self) -> usize;

    fn boxed_clone(&self) -> Box<dyn Cursor>;
}

impl Clone for Box<dyn Cursor> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

pub(super) struct TreeCursor<T: Tree> {
    tree: T,
    erase: Eraser<T::Solution>,
    /// The choices of each node on the path. Those of the present one begin at `start`.
    choices: Vec<T::Choice>,
    start: usize,
    /// For each node above: its `start`, and the place in `choices` of the one that was taken.
    above: Vec<(usize, usize)>,
}

impl<T: Tree> TreeCursor<T> {
    pub(super) fn new(tree: T, erase: Eraser<T::Solution>) -> Self {
        Self { tree, erase, choices: Vec::new(), start: 0, above: Vec::new() }
    }
}

impl<T: Tree> Cursor for TreeCursor<T> {
    fn root(&self) -> Node {
        self.tree.root()
    }

    fn branch(&mut self) -> usize {
        self.choices.truncate(self.start);
        self.choices.extend(self.tree.choices());
        self.choices.len() - self.start
    }

    fn enter(&mut self, child: usize) -> Node {
        let place = self.start + child;
        let node = enter(&mut self.tree, self.choices[place]);
        if node != Node::Pruned {
            self.above.push((self.start, place));
            self.start = self.choices.len();
        }
        node
    }

    fn leave(&mut self) {
        let (start, place) = self.above.pop().expect("only a node that was entered is left");
        self.choices.truncate(self.start);
        self.start = start;
        leave(&mut self.tree, self.choices[place]);
    }

    fn label(&self, child: usize, name: Namer<'_>) -> String {
        self.tree.label(self.choices[self.start + child], name)
    }

    fn describe(&self, child: usize, name: Namer<'_>) -> String {
        self.tree.describe(self.choices[self.start + child], name)
    }

    fn objection(&self, child: usize, name: Namer<'_>) -> String {
        self.tree.objection(self.choices[self.start + child], name)
    }

    fn attempt(&self, child: usize) -> Option<AnySolution> {
        Some((self.erase)(self.tree.attempt(self.choices[self.start + child])?))
    }

    fn solution(&self) -> AnySolution {
        (self.erase)(self.tree.solution())
    }

    fn partial(&self) -> Option<AnySolution> {
        Some((self.erase)(self.tree.partial()?))
    }

    fn class(&self) -> usize {
        self.tree.class()
    }

    fn boxed_clone(&self) -> Box<dyn Cursor> {
        Box::new(Self {
            tree: self.tree.clone(),
            erase: self.erase.clone(),
            choices: self.choices.clone(),
            start: self.start,
            above: self.above.clone(),
        })
    }
}
