//! Any tree, with each node's choices in a random order.

use super::cursor::{AnySolution, Cursor};
use super::{Namer, Node, Tree};
use crate::rng::{self, Rng};

/// The order at a node comes from the seed and the path to it, so threads and pauses cannot change it.
#[derive(Clone)]
pub(super) struct Shuffled {
    cursor: Box<dyn Cursor>,
    /// A hash of the seed and the path to the present node.
    key: u64,
    keys_above: Vec<u64>,
}

impl Shuffled {
    pub(super) fn new(cursor: Box<dyn Cursor>, seed: u64) -> Self {
        Self { cursor, key: seed, keys_above: Vec::new() }
    }
}

impl Tree for Shuffled {
    /// A choice's position in the unshuffled order.
    type Choice = usize;
    type Choices = std::vec::IntoIter<Self::Choice>;
    type Solution = AnySolution;

    fn root(&self) -> Node {
        self.cursor.root()
    }

    fn choices(&mut self) -> Self::Choices {
        let mut choices: Vec<_> = (0..self.cursor.branch()).collect();
        Rng::new(self.key).shuffle(&mut choices);
        choices.into_iter()
    }

    fn enter(&mut self, position: usize) -> Node {
        let node = self.cursor.enter(position);
        if node != Node::Pruned {
            self.keys_above.push(self.key);
            self.key = rng::mix(self.key, position as u64);
        }
        node
    }

    fn leave(&mut self, _position: usize) {
        self.key = self.keys_above.pop().unwrap_or(self.key);
        self.cursor.leave();
    }

    fn solution(&self) -> AnySolution {
        self.cursor.solution()
    }

    fn label(&self, position: usize, name: Namer<'_>) -> String {
        self.cursor.label(position, name)
    }

    fn partial(&self) -> Option<AnySolution> {
        self.cursor.partial()
    }

    fn class(&self) -> usize {
        self.cursor.class()
    }

    fn describe(&self, position: usize, name: Namer<'_>) -> String {
        self.cursor.describe(position, name)
    }

    fn objection(&self, position: usize, name: Namer<'_>) -> String {
        self.cursor.objection(position, name)
    }

    fn attempt(&self, position: usize) -> Option<AnySolution> {
        self.cursor.attempt(position)
    }
}
