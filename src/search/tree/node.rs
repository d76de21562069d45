//! A problem as a tree of choices.

use crate::magnitude::Magnitude;
use crate::search::story::{Namer, Node};

/// When a textbook tree tests a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pruning {
    EveryNode,
    LeavesOnly,
}

impl Pruning {
    #[cfg(feature = "cli")]
    pub(crate) fn unless(no_prune: bool) -> Self {
        if no_prune { Self::LeavesOnly } else { Self::EveryNode }
    }
}

/// A problem as a tree, and a position in that tree. Every tree is a [`Problem`](crate::Problem).
///
/// The engine moves the position with [`enter`](Self::enter) and [`leave`](Self::leave), and
/// clones the tree at its root for each thread. A node's choices, their order and their tests
/// must depend only on the path to that node, never on where the search has been before.
///
/// Here are the rows of ten lamps in which no two neighbours are lit. `examples/langford.rs` is a
/// larger example.
///
/// ```
/// use queenside::{Node, Probes, Search, Tree};
///
/// #[derive(Clone, Default)]
/// struct Lamps(Vec<bool>);
///
/// impl Tree for Lamps {
///     type Choice = bool;
///     type Choices = std::array::IntoIter<bool, 2>;
///     type Solution = Vec<bool>;
///
///     fn choices(&mut self) -> Self::Choices {
///         [true, false].into_iter()
///     }
///
///     fn enter(&mut self, lit: bool) -> Node {
///         if lit && self.0.last() == Some(&true) {
///             return Node::Pruned;
///         }
///         self.0.push(lit);
///         if self.0.len() == 10 { Node::Solution } else { Node::Open }
///     }
///
///     fn leave(&mut self, _lit: bool) {
///         self.0.pop();
///     }
///
///     fn solution(&self) -> Vec<bool> {
///         self.0.clone()
///     }
/// }
///
/// let (lamps, search) = (Lamps::default(), Search::new());
/// assert_eq!(queenside::solve(&lamps, &search)?.solution(), Some([true, false].repeat(5)));
/// assert_eq!(queenside::count(&lamps, &search)?.solution(), Some(144.into()));
/// assert_eq!(queenside::solutions(&lamps, &search)?.last(), Some(Ok(vec![false; 10])));
///
/// let estimate = queenside::estimate(&lamps, &search, Probes::new(1000))?.solution().unwrap();
/// assert!((130.0..160.0).contains(&estimate.solutions.unwrap().mean.to_f64()));
/// # Ok::<(), queenside::Error>(())
/// ```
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
    fn label(&self, _choice: Self::Choice, _name: Namer<'_>) -> String {
        String::new()
    }

    /// A choice at the present node in words, for animations.
    #[doc(hidden)]
    fn describe(&self, choice: Self::Choice, name: Namer<'_>) -> String {
        self.label(choice, name)
    }

    /// Why [`enter`](Self::enter) has just pruned `choice`.
    #[doc(hidden)]
    fn objection(&self, _choice: Self::Choice, _name: Namer<'_>) -> String {
        String::new()
    }

    /// The unfinished solution that such a choice would have made.
    #[doc(hidden)]
    fn attempt(&self, _choice: Self::Choice) -> Option<Self::Solution> {
        None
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
