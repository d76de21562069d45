//! The tree of Knuth's Algorithm X: branch on the first primary item with the fewest ways to go on.
//!
//! Its state has several forms, which give the same nodes and differ in speed.

use std::sync::Arc;

use super::Cover;
use super::census::{Recount, Running};
use super::compact::Compact;
use super::dense::Dense;
use super::masks::Masks;
use super::sparse::Sparse;
use crate::search::tree::{AnyTree, Node, Tree};
use crate::search::{Search, Stop};

/// What the options of a problem stand for.
pub(crate) trait Meaning: Send + Sync + 'static {
    type Solution: Send + 'static;

    /// What some options make, which need not be a whole solution.
    fn solution(&self, options: Vec<u32>) -> Self::Solution;

    /// A few characters that name an option.
    fn label(&self, option: u32) -> String;
}

/// Options stand for themselves, and a solution lists them in rising order.
pub(crate) struct Numbers;

impl Meaning for Numbers {
    type Solution = Vec<u32>;

    fn solution(&self, mut options: Vec<u32>) -> Vec<u32> {
        options.sort_unstable();
        options
    }

    fn label(&self, option: u32) -> String {
        (option + 1).to_string()
    }
}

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

    /// The options on the path.
    fn taken(&self) -> Vec<u32>;
}

impl Cover {
    /// About the memory of a large problem's tree, of which each thread has its own position.
    pub(crate) fn bytes_needed(&self, threads: usize) -> u64 {
        let position = 12 * (self.entries() + self.items) as u64;
        position * (threads as u64 + 2)
    }

    /// The tree, in the form that suits this problem.
    pub(crate) fn tree<M: Meaning, S: From<M::Solution>>(
        &self,
        meaning: M,
        search: &Search,
    ) -> Result<AnyTree<S>, Stop> {
        Ok(match Masks::new(self) {
            Some(masks) if Compact::holds(&masks) => plant(Compact::new(&masks), meaning),
            Some(masks) if Recount::suits(self) => plant(Dense::<Recount>::new(masks), meaning),
            Some(masks) => plant(Dense::<Running>::new(masks), meaning),
            None => plant(Sparse::new(self, search)?, meaning),
        })
    }
}

pub(super) fn plant<M: Meaning, S: From<M::Solution>>(form: impl Form, meaning: M) -> AnyTree<S> {
    AnyTree::new(CoverTree { root: form.node(), form, meaning: Arc::new(meaning) })
}

struct CoverTree<F, M> {
    root: Node,
    form: F,
    meaning: Arc<M>,
}

impl<F: Clone, M> Clone for CoverTree<F, M> {
    fn clone(&self) -> Self {
        Self { root: self.root, form: self.form.clone(), meaning: self.meaning.clone() }
    }
}

impl<F: Form, M: Meaning> Tree for CoverTree<F, M> {
    type Choice = u32;
    type Choices = F::Choices;
    type Solution = M::Solution;

    fn root(&self) -> Node {
        self.root
    }

    #[inline(always)]
    fn choices(&mut self) -> F::Choices {
        self.form.choices()
    }

    #[inline(always)]
    fn enter(&mut self, choice: u32) -> Node {
        self.form.enter(choice)
    }

    #[inline(always)]
    fn leave(&mut self, _choice: u32) {
        self.form.leave();
    }

    fn solution(&self) -> M::Solution {
        self.meaning.solution(self.form.taken())
    }

    fn label(&self, choice: u32) -> String {
        self.form.option(choice).map_or("–".to_owned(), |option| self.meaning.label(option))
    }

    fn partial(&self) -> Option<M::Solution> {
        Some(self.solution())
    }
}
