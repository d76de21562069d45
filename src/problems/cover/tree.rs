//! The tree of Knuth's Algorithm X: branch on the first primary item with the fewest ways to go on.
//!
//! Its state has several forms, which give the same nodes and differ in speed.

use std::sync::Arc;

use super::Cover;
use super::census::{Recount, Running};
use super::compact::Compact;
use super::dense::Dense;
use super::form::Form;
use super::masks::Masks;
use super::sparse::Sparse;
use crate::search::story::Namer;
use crate::search::tree::{AnyTree, Node, Tree};
use crate::search::{Search, Stop};

/// What the options of a problem stand for.
pub(crate) trait Meaning: Wording {
    type Solution: Send + 'static;

    /// What some options make, which need not be a whole solution.
    fn solution(&self, options: Vec<u32>) -> Self::Solution;
}

/// What the options and items of a problem are called.
pub(crate) trait Wording: Send + Sync + 'static {
    /// A few characters that name an option.
    fn label(&self, option: u32) -> String;

    fn describe(&self, option: u32, name: Namer<'_>) -> String;

    /// Says that too few options are left for a primary item.
    fn shortage(&self, item: u32, name: Namer<'_>) -> String;
}

/// Options stand for themselves, and a solution lists them in rising order.
pub(crate) struct Numbers;

impl Meaning for Numbers {
    type Solution = Vec<u32>;

    fn solution(&self, mut options: Vec<u32>) -> Vec<u32> {
        options.sort_unstable();
        options
    }
}

impl Wording for Numbers {
    fn label(&self, option: u32) -> String {
        (option + 1).to_string()
    }

    fn describe(&self, option: u32, _: Namer<'_>) -> String {
        format!("option {}", option + 1)
    }

    fn shortage(&self, item: u32, name: Namer<'_>) -> String {
        format!("too few options would be left for the item {}", name(item))
    }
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
    let meaning = Arc::new(meaning);
    let tree = CoverTree { root: form.node(), form, wording: meaning.clone() };
    AnyTree::mapped(tree, move |options| meaning.solution(options))
}

/// It knows no meaning, so that each form is compiled once.
#[derive(Clone)]
struct CoverTree<F> {
    root: Node,
    form: F,
    wording: Arc<dyn Wording>,
}

impl<F: Form> Tree for CoverTree<F> {
    type Choice = u32;
    type Choices = F::Choices;
    type Solution = Vec<u32>;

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

    fn solution(&self) -> Vec<u32> {
        self.form.taken()
    }

    fn label(&self, choice: u32, _: Namer<'_>) -> String {
        self.form.option(choice).map_or("–".to_owned(), |option| self.wording.label(option))
    }

    fn partial(&self) -> Option<Vec<u32>> {
        Some(self.solution())
    }

    fn describe(&self, choice: u32, name: Namer<'_>) -> String {
        let option = self.form.option(choice).map(|option| self.wording.describe(option, name));
        let action =
            option.unwrap_or_else(|| "no further option for an item that has enough".into());
        match self.form.choices().count() {
            1 => action + ", which is forced",
            ways => format!("{action}, one of {ways} ways"),
        }
    }

    fn objection(&self, choice: u32, name: Namer<'_>) -> String {
        self.form.starved(choice).map(|item| self.wording.shortage(item, name)).unwrap_or_default()
    }

    fn attempt(&self, choice: u32) -> Option<Vec<u32>> {
        Some(self.form.taken().into_iter().chain(self.form.option(choice)).collect())
    }
}
