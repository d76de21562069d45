//! The depth-first loop, with an explicit stack, which can pause at any node and go on.

use std::mem;

use super::cursor::{self, AnySolution, Eraser};
use super::walker::{Pause, Walker, tally};
use super::{Namer, Node, Tree};
use crate::search::{Stats, cpu};

/// Where a walk stands.
enum Position<T: Tree> {
    /// On an open node, with these children left to try.
    Open(T::Choices),
    /// On a solution that has not been reported.
    Solution,
    /// On a node that needs nothing more.
    Spent,
}

/// A depth-first walk of one subtree.
///
/// The tree stands at the end of `prefix` followed by the choices in `stack`.
pub(super) struct Walk<T: Tree> {
    tree: T,
    erase: Eraser<T::Solution>,
    prefix: Vec<T::Choice>,
    /// For each node above the present one: its untried choices, and the one being explored.
    stack: Vec<(T::Choices, T::Choice)>,
    position: Position<T>,
    /// The choice that a walk by single steps is at.
    offered: Option<T::Choice>,
}

impl<T: Tree> Walk<T> {
    pub(super) fn new(tree: T, erase: Eraser<T::Solution>) -> Self {
        Self {
            tree,
            erase,
            prefix: Vec::new(),
            stack: Vec::new(),
            position: Position::Spent,
            offered: None,
        }
    }

    fn offered(&self) -> T::Choice {
        self.offered.expect("a choice is on offer")
    }

    /// The untried choices of the nearest open node, after leaving a spent one.
    #[inline(always)]
    fn retreat(&mut self) -> Option<T::Choices> {
        let (untried, choice) = self.stack.pop()?;
        self.tree.leave(choice);
        Some(untried)
    }

    #[inline(always)]
    fn descend(
        &mut self,
        mut untried: T::Choices,
        fuel: u64,
        stats: &mut Stats,
        mut classes: Option<&mut Vec<u64>>,
    ) -> Pause {
        let (mut checked, mut nodes) = (0, 0);
        let pause = loop {
            if checked == fuel {
                self.position = Position::Open(untried);
                break Pause::Tired;
            }
            let Some(choice) = untried.next() else {
                match self.retreat() {
                    Some(above) => untried = above,
                    None => break Pause::Finished,
                }
                continue;
            };
            checked += 1;
            match self.tree.enter(choice) {
                Node::Pruned => continue,
                Node::Open => {
                    let below = self.tree.choices();
                    self.stack.push((mem::replace(&mut untried, below), choice));
                }
                Node::Solution => match &mut classes {
                    Some(classes) => {
                        tally(classes, self.tree.class());
                        self.tree.leave(choice);
                    }
                    None => {
                        nodes += 1;
                        self.stack.push((untried, choice));
                        break Pause::Solution;
                    }
                },
            }
            nodes += 1;
        };
        stats.checked += checked;
        stats.nodes += nodes;
        pause
    }
}

impl<T: Tree> Walker for Walk<T> {
    fn begin(&mut self, path: &[u32]) {
        while self.go_back() {}
        while let Some(choice) = self.prefix.pop() {
            cursor::leave(&mut self.tree, choice);
        }
        let mut node = self.tree.root();
        for &position in path {
            self.branch();
            if let Position::Open(choices) = &mut self.position {
                self.offered = choices.nth(position as usize);
            }
            let choice = self.offered();
            node = cursor::enter(&mut self.tree, choice);
            self.prefix.push(choice);
        }
        match node {
            Node::Open => self.branch(),
            Node::Solution => self.position = Position::Solution,
            Node::Pruned => self.position = Position::Spent,
        }
    }

    fn advance(
        &mut self,
        fuel: u64,
        stats: &mut Stats,
        mut classes: Option<&mut Vec<u64>>,
    ) -> Pause {
        if matches!(self.position, Position::Spent) {
            self.go_back();
        }
        let untried = match (mem::replace(&mut self.position, Position::Spent), &mut classes) {
            (Position::Open(untried), _) => untried,
            (Position::Spent, _) => return Pause::Finished,
            (Position::Solution, None) => return Pause::Solution,
            (Position::Solution, Some(classes)) => {
                tally(classes, self.class());
                return Pause::Finished;
            }
        };
        cpu::tuned!(|| self.descend(untried, fuel, stats, classes))
    }

    fn is_at_first_solution(&self) -> bool {
        matches!(self.position, Position::Solution)
    }

    fn offer(&mut self) -> bool {
        let Position::Open(untried) = &mut self.position else { return false };
        self.offered = untried.next();
        self.offered.is_some()
    }

    fn take(&mut self) -> Node {
        let choice = self.offered();
        let node = cursor::enter(&mut self.tree, choice);
        if node != Node::Pruned
            && let Position::Open(untried) = mem::replace(&mut self.position, Position::Spent)
        {
            self.stack.push((untried, choice));
        }
        node
    }

    #[inline(never)]
    fn branch(&mut self) {
        self.position = Position::Open(self.tree.choices());
    }

    #[inline(never)]
    fn go_back(&mut self) -> bool {
        let Some((untried, choice)) = self.stack.pop() else { return false };
        cursor::leave(&mut self.tree, choice);
        self.position = Position::Open(untried);
        true
    }

    fn label(&self, name: Namer<'_>) -> String {
        self.tree.label(self.offered(), name)
    }

    fn describe(&self, name: Namer<'_>) -> String {
        self.tree.describe(self.offered(), name)
    }

    fn objection(&self, name: Namer<'_>) -> String {
        self.tree.objection(self.offered(), name)
    }

    fn attempt(&self) -> Option<AnySolution> {
        Some((self.erase)(self.tree.attempt(self.offered())?))
    }

    fn class(&self) -> usize {
        self.tree.class()
    }

    fn solution(&self) -> AnySolution {
        (self.erase)(self.tree.solution())
    }

    fn depth(&self) -> usize {
        self.prefix.len() + self.stack.len()
    }

    fn snapshot(&self) -> Option<AnySolution> {
        Some((self.erase)(self.tree.partial()?))
    }
}
