//! A model as a tree whose nodes depend on their paths alone, for counts, lists and estimates.

use std::sync::Arc;

use super::branching::{Brancher, Pick};
use super::dive::Branches;
use super::layout::{Layout, Projection};
use super::network::Network;
use super::store::Mark;
use crate::model::{Assignment, Var, wording};
use crate::rng::Rng;
use crate::search::backtrack::{Dive, Reached};
use crate::search::story::Namer;
use crate::search::tree::{Node, Tree};
use crate::search::{Restarts, Search, Stop};

/// A variable with more values is halved.
const MOST_CHILDREN: u64 = 256;

/// A variable, by its index, is within these bounds.
#[derive(Clone, Copy)]
pub(crate) struct Narrowing(u32, i64, i64);

#[derive(Clone)]
pub(crate) struct ModelTree {
    /// There is none if the root is refuted.
    state: Option<(Network, Brancher)>,
    /// The network at the root, from which the path is walked again where the way back is forgotten.
    origin: Option<Arc<Network>>,
    root: Node,
    /// The variables that tell solutions apart. The others need only have some values that fit.
    branched: Arc<[u32]>,
    projection: Projection,
    /// For each node on the path, its choice, the way back, and how many of `branched` were known to be fixed.
    path: Vec<(Narrowing, Mark, usize)>,
    /// So many of those ways back are forgotten.
    forgotten: usize,
    fixed: usize,
    completion: Vec<i64>,
    search: Search,
    /// A test was cut short. From then on the tree is one endless branch, on which the engine meets the same stop.
    is_stopped: bool,
}

impl ModelTree {
    pub(crate) fn new(
        model: &Layout,
        root: Option<Network>,
        search: &Search,
    ) -> Result<Self, Stop> {
        let state = root.map(|network| {
            let plan = model.plan(Vec::new(), Pick::FirstFail, &network.store);
            let brancher = Brancher::new(plan, &network, Rng::new(0));
            (network, brancher)
        });
        let branched = model.shown.clone().unwrap_or_else(|| {
            let (defined, free): (Vec<_>, Vec<_>) = model
                .vars()
                .map(|var| var.index)
                .partition(|&index| model.is_defined[index as usize]);
            free.into_iter().chain(defined).collect()
        });
        let (projection, search) = (model.projection.clone(), search.clone().observed(None));
        let mut tree = Self {
            origin: state.as_ref().map(|(network, _)| network.clone().into()),
            state,
            root: Node::Pruned,
            branched,
            projection,
            path: Vec::new(),
            forgotten: 0,
            fixed: 0,
            completion: Vec::new(),
            search,
            is_stopped: false,
        };
        tree.root = tree.classify()?;
        Ok(tree)
    }

    /// Takes a choice, and says whether propagation leaves every variable a value.
    fn narrow(
        &mut self,
        choice @ Narrowing(index, low, high): Narrowing,
        fixed: usize,
    ) -> Result<bool, Stop> {
        let Some((network, _)) = &mut self.state else { return Ok(false) };
        if network.store.is_laden() {
            network.store.forget();
            self.forgotten = self.path.len();
        }
        self.path.push((choice, network.store.mark(), fixed));
        let pruned = network.store.narrow(Var::plain(index), low, high);
        network.settle(pruned, &self.search)
    }

    #[cold]
    fn retrace(&mut self) {
        if let Some(((network, _), origin)) = self.state.as_mut().zip(self.origin.as_deref()) {
            (*network, self.forgotten) = (origin.clone(), 0);
        }
        let mut path = std::mem::take(&mut self.path).into_iter();
        self.is_stopped |= path.any(|(choice, _, fixed)| self.narrow(choice, fixed).is_err());
    }

    /// What the present node is, given that propagation has not failed.
    fn classify(&mut self) -> Result<Node, Stop> {
        let Some((network, brancher)) = &mut self.state else { return Ok(Node::Pruned) };
        self.fixed += self.branched[self.fixed..]
            .iter()
            .take_while(|&&index| network.store.size(Var::plain(index)) == 1)
            .count();
        if self.fixed < self.branched.len() {
            return Ok(Node::Open);
        }
        let (mut dive, mark) = (Dive::new(Restarts::Never), network.store.mark());
        let mut branches =
            Branches { network, brancher, demand: &|_| Ok(()), search: &self.search };
        let node = loop {
            match dive.advance(&mut branches)? {
                Reached::Solution => break Node::Solution,
                Reached::End => break Node::Pruned,
                Reached::Open | Reached::Failure => {}
            }
        };
        self.completion.clear();
        self.completion.extend(network.store.lows());
        network.store.undo(mark);
        Ok(node)
    }
}

impl Tree for ModelTree {
    type Choice = Narrowing;
    type Choices = std::vec::IntoIter<Narrowing>;
    type Solution = Assignment;

    fn root(&self) -> Node {
        self.root
    }

    /// The values of the first variable with the fewest.
    fn choices(&mut self) -> Self::Choices {
        let Some((Network { store, .. }, _)) = self.state.as_ref().filter(|_| !self.is_stopped)
        else {
            return vec![Narrowing(0, 0, 0)].into_iter();
        };
        let open = self.branched[self.fixed..]
            .iter()
            .map(|&index| Var::plain(index))
            .filter(|&var| store.size(var) > 1);
        let var =
            open.min_by_key(|&var| store.size(var)).expect("an open node has an open variable");
        let (low, high) = store.bounds(var);
        let middle = low + (high - low) / 2;
        let choices = match store.size(var) {
            ..=MOST_CHILDREN => {
                store.values(var).map(|value| Narrowing(var.index, value, value)).collect()
            }
            _ => vec![Narrowing(var.index, low, middle), Narrowing(var.index, middle + 1, high)],
        };
        choices.into_iter()
    }

    fn enter(&mut self, choice: Narrowing) -> Node {
        if self.is_stopped {
            return Node::Open;
        }
        let node = self
            .narrow(choice, self.fixed)
            .and_then(|is_open| if is_open { self.classify() } else { Ok(Node::Pruned) });
        self.is_stopped = node.is_err();
        if node == Ok(Node::Pruned) {
            self.leave(choice);
        }
        node.unwrap_or(Node::Open)
    }

    fn leave(&mut self, _choice: Narrowing) {
        if let (Some((network, _)), Some((_, mark, fixed))) = (&mut self.state, self.path.pop()) {
            self.fixed = fixed;
            if self.path.len() < self.forgotten { self.retrace() } else { network.store.undo(mark) }
        }
    }

    fn solution(&self) -> Assignment {
        self.projection.assignment(&self.completion)
    }

    fn label(&self, Narrowing(index, low, high): Narrowing, _: Namer<'_>) -> String {
        if low == high { format!("x{index}={low}") } else { format!("x{index}={low}..{high}") }
    }

    fn describe(&self, Narrowing(index, low, high): Narrowing, name: Namer<'_>) -> String {
        wording::narrowing(Var::plain(index), (low, high), true, name)
    }

    fn objection(&self, Narrowing(index, low, high): Narrowing, name: Namer<'_>) -> String {
        let Some((mut network, _)) = self.state.clone() else { return String::new() };
        let pruned = network.store.narrow(Var::plain(index), low, high);
        match (network.settle(pruned, &self.search), network.culprit()) {
            (Ok(true), _) => "no values of the variables that are not shown complete it".into(),
            (Ok(false), Some(failed)) => wording::wipeout(failed, name),
            _ => String::new(),
        }
    }

    fn partial(&self) -> Option<Assignment> {
        let (network, _) = self.state.as_ref()?;
        Some(self.projection.assignment(&network.store.partial()))
    }
}
