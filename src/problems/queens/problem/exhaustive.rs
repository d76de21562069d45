//! Choosing the tree or the counter for a queens board.

use num_bigint::BigUint;

use super::Queens;
use crate::problems::queens::classes::{LeastBoards, Turn};
use crate::problems::queens::trees::{self, InOrder, Textbook};
use crate::problems::queens::variants::{Branching, Rules, Strict};
use crate::problems::queens::{Board, Square, count};
use crate::search::count::{Formula, OneUnit, TreeCounter};
use crate::search::tree::{AnyTree, Tree};
use crate::search::{Halt, Method, Search};
use crate::verbs::{Counting, Detail, tree_method};

impl Queens {
    /// The tree of `backtrack` or `textbook`. That of `auto` is in dictionary order on small boards.
    pub(super) fn tree_of(&self, method: Method, search: &Search) -> Result<AnyTree<Board>, Halt> {
        if self.is_constrained() {
            return self.constrained_tree(tree_method(method), search);
        }
        self.require_searchable("exhaustive search")?;
        let n = self.n;
        let branching = match method {
            Method::Textbook => Branching::Textbook(self.rungs),
            Method::Auto if n <= InOrder::LARGEST => Branching::InOrder,
            _ => Branching::Tightest,
        };
        // The least board of a class is no greater than its mirror image. The books prune less.
        let halved = self.fundamental && method != Method::Textbook;
        let allowed = |square: Square| !halved || square.row > 0 || 2 * square.column < n;
        Ok(match (self.rules, branching, self.fundamental) {
            (Rules::Plain, Branching::Textbook(rungs), false) => {
                AnyTree::new(Textbook::new(n, rungs)).even()
            }
            (Rules::Plain, Branching::Tightest, false) => trees::best(n).even(),
            (Rules::Plain, Branching::InOrder, _) => self.sifted(InOrder::within(n, allowed)),
            (Rules::Torus, Branching::InOrder, _) => {
                self.sifted(InOrder::within(n, allowed).on_a_torus())
            }
            _ => self.sifted(Strict::new(n, self.rules, branching, allowed)),
        })
    }

    fn sifted(&self, tree: impl Tree<Solution = Vec<u32>>) -> AnyTree<Board> {
        if self.fundamental { AnyTree::new(LeastBoards(tree)) } else { AnyTree::new(tree) }
    }

    pub(super) fn counter_of(&self, method: Method, search: &Search) -> Result<Counting<'_>, Halt> {
        if self.is_constrained() {
            return self.constrained_counter(method, search);
        }
        if method == Method::Auto
            && let Some(counting) = self.tuned_counter(search)?
        {
            return Ok(counting);
        }
        let method = tree_method(method);
        let mut counter = TreeCounter::new(self.tree_of(method, search)?, method.name(), search)?;
        if self.fundamental {
            let classes = [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map(|only| Formula::weighted(only, 1));
            counter = counter
                .with_formula(Formula::weighted([1; 3], 1))
                .with_breakdown(Turn::breakdown(classes));
        }
        Ok(Counting::new(method, counter))
    }

    /// What counts faster than a tree, if anything does.
    fn tuned_counter(&self, search: &Search) -> Result<Option<Counting<'_>>, Halt> {
        let (n, method) = (self.n, Method::Auto);
        let fits = (2..=count::LARGEST).contains(&n);
        Ok(match (self.rules, self.fundamental, self.obstacle()) {
            (Rules::Plain, false, _) => {
                count::plain(n).map(|counter| Counting::new(method, counter))
            }
            (Rules::Plain, true, _) if fits => {
                Some(Counting::new(method, count::fundamental(n, search)?))
            }
            (Rules::Torus, _, Some(obstacle)) => {
                let mut counting =
                    Counting::new(method, OneUnit::new("a proof of none", |_| Ok(BigUint::ZERO)));
                counting.details.push(Detail::Remark(obstacle.to_owned()));
                Some(counting)
            }
            (Rules::Torus, _, None) if fits => {
                Some(Counting::new(method, count::torus(n, search)?))
            }
            _ => None,
        })
    }
}
