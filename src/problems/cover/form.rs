//! What the forms of the tree's state have in common.

use crate::search::tree::Node;

/// The item that a node branches on, and its number of children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Branch {
    pub(super) item: u32,
    pub(super) width: u32,
}

impl Branch {
    pub(super) const HOPELESS: Self = Self { item: 0, width: 0 };
    /// No item is left.
    pub(super) const COVERED: Self = Self { item: u32::MAX, width: u32::MAX };

    #[inline(always)]
    pub(super) fn node(self) -> Node {
        match self.width {
            0 => Node::Pruned,
            u32::MAX => Node::Solution,
            _ => Node::Open,
        }
    }
}

/// A position in the tree. Each form numbers a node's choices in a way of its own.
pub(super) trait Form: Clone + Send + Sync + 'static {
    type Choices: Iterator<Item = u32> + Send;

    /// Tests the present node.
    fn node(&self) -> Node;

    fn choices(&self) -> Self::Choices;

    /// The option that a choice takes. The last choice for an item that has enough takes none.
    fn option(&self, choice: u32) -> Option<u32>;

    /// Tests a child, and moves to it unless it is pruned.
    fn enter(&mut self, choice: u32) -> Node;

    fn leave(&mut self);

    /// A primary item that a choice would leave with too few options.
    fn starved(&self, choice: u32) -> Option<u32>;

    /// The options on the path.
    fn taken(&self) -> Vec<u32>;
}
