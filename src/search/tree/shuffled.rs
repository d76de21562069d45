//! Any tree, with each node's choices in a random order.

use super::{Node, Tree};
use crate::rng::{self, Rng};
use crate::search::Magnitude;

/// The order at a node comes from the seed and the path to it, so threads and pauses cannot change it.
#[derive(Clone)]
pub(super) struct Shuffled<T> {
    tree: T,
    /// A hash of the seed and the path to the present node.
    key: u64,
    keys_above: Vec<u64>,
}

impl<T> Shuffled<T> {
    pub(super) fn new(tree: T, seed: u64) -> Self {
        Self { tree, key: seed, keys_above: Vec::new() }
    }
}

impl<T: Tree> Tree for Shuffled<T> {
    /// A choice with its position in the unshuffled order.
    type Choice = (usize, T::Choice);
    type Choices = std::vec::IntoIter<Self::Choice>;
    type Solution = T::Solution;

    fn root(&self) -> Node {
        self.tree.root()
    }

    fn choices(&mut self) -> Self::Choices {
        let mut choices: Vec<_> = self.tree.choices().enumerate().collect();
        Rng::new(self.key).shuffle(&mut choices);
        choices.into_iter()
    }

    fn enter(&mut self, (position, choice): Self::Choice) -> Node {
        let node = self.tree.enter(choice);
        if node != Node::Pruned {
            self.keys_above.push(self.key);
            self.key = rng::mix(self.key, position as u64);
        }
        node
    }

    fn leave(&mut self, (_, choice): Self::Choice) {
        self.key = self.keys_above.pop().unwrap_or(self.key);
        self.tree.leave(choice);
    }

    fn solution(&self) -> T::Solution {
        self.tree.solution()
    }

    fn label(&self, (_, choice): Self::Choice) -> String {
        self.tree.label(choice)
    }

    fn partial(&self) -> Option<T::Solution> {
        self.tree.partial()
    }

    fn class(&self) -> usize {
        self.tree.class()
    }

    fn unpruned(&self) -> Option<Magnitude> {
        self.tree.unpruned()
    }
}
