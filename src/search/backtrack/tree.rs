//! A problem as a tree of choices.

use crate::search::estimate::Magnitude;

/// What the test of a node found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    /// No solution lies below it.
    Pruned,
    /// It is promising, and its children are to be tried.
    Open,
    /// It is a solution, and has no children.
    Solution,
}

/// A problem as a tree, and a position in that tree.
///
/// The engine moves the position with [`enter`](Self::enter) and [`leave`](Self::leave), and
/// clones the tree at its root for each thread. A node's choices, their order and their tests
/// must depend only on the path to that node, never on where the search has been before.
///
/// `examples/langford.rs` is a whole implementation.
pub trait Tree: Clone + Send + Sync + 'static {
    /// A step from a node to one of its children.
    type Choice: Copy + Send + Sync;
    /// The choices at one node. It owns its data, since the tree moves on while it waits.
    type Choices: Iterator<Item = Self::Choice> + Send;
    /// What a solution node stands for.
    type Solution: Send + 'static;

    /// Tests the root.
    fn root(&self) -> Node {
        Node::Open
    }

    /// The choices at the present node, which is open and has just been entered.
    fn choices(&mut self) -> Self::Choices;

    /// Tests a child, and moves to it unless it is [`Node::Pruned`].
    fn enter(&mut self, choice: Self::Choice) -> Node;

    /// Moves back from the child that `choice` led to.
    fn leave(&mut self, choice: Self::Choice);

    /// The solution at the present node.
    fn solution(&self) -> Self::Solution;

    // The rest serves the command alone, and is not part of the library's interface.

    /// A few characters that name a choice at the present node, for drawings of the tree.
    #[doc(hidden)]
    fn label(&self, _choice: Self::Choice) -> String {
        String::new()
    }

    /// The unfinished solution at the present node, for animations.
    #[doc(hidden)]
    fn partial(&self) -> Option<Self::Solution> {
        None
    }

    /// The sum of a count that the solution at the present node adds 1 to.
    #[doc(hidden)]
    #[inline(always)]
    fn class(&self) -> usize {
        0
    }

    /// The number of nodes without any pruning, where a formula gives it.
    #[doc(hidden)]
    fn unpruned(&self) -> Option<Magnitude> {
        None
    }
}
