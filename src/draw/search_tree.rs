//! The verb `tree`: a search tree that is small enough to look at, node by node.

use std::fmt;
use std::time::Duration;

use super::outline::Outline;
use crate::error::Error;
use crate::human::{grouped, roughly};
use crate::message::{Message, Setting};
use crate::platform::Instant;
use crate::search::tree::{ErasedTree, Labels, Node, Onward, Order};
use crate::search::{Halt, Meter, Method, Search, Stop};
use crate::verbs::checked::metered;
use crate::verbs::{Answer, AnyProblem, Problem, Space, VerbKind};

const MOST_NODES: u64 = 200_000;
/// A tree whose nodes are so dear that it takes longer than this is refused if it looks too large.
const QUICK_LOOK: Duration = Duration::from_millis(200);

/// How much of a tree is shown. The default is all of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    /// Only this many levels below the root.
    pub depth: Option<u64>,
    /// Only as far as the first solution, where `solve` ends.
    pub first: bool,
}

/// The nodes that a walk has checked. It prints as an indented list.
pub struct SearchTree {
    pub(crate) outline: Outline,
    pub(crate) title: String,
    /// The limit that ended the walk, if one did.
    pub stop: Option<Stop>,
}

/// The search tree of a problem, with its pruned nodes and its solutions. It has at most 200,000 nodes.
///
/// It is the textbook's where there is one, unless the search names another method.
///
/// ```
/// use queenside::draw::{self, Extent};
/// use queenside::{Node, Queens, Search};
///
/// let tree = draw::tree(&Queens::new(4), &Search::new(), Extent::default())?.solution().unwrap();
/// assert_eq!(tree.nodes().count(), 61);
/// assert_eq!(tree.nodes().filter(|(_, _, node)| *node == Node::Solution).count(), 2);
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn tree(
    problem: &impl Problem,
    search: &Search,
    extent: Extent,
) -> Result<Answer<SearchTree>, Error> {
    problem.admit(VerbKind::Tree, search.method)?;
    metered(search.method, &search.started(), |meter| {
        let (method, tree) = SearchTree::of(problem, search.method, extent, meter)?;
        Ok(Answer::solved(method, tree))
    })
}

impl SearchTree {
    pub(crate) fn of(
        problem: &dyn AnyProblem,
        method: Method,
        extent: Extent,
        meter: &mut Meter<'_>,
    ) -> Result<(Method, Self), Halt> {
        let (method, tree) = Space::of(problem, meter)?.shown_tree(method, meter.search)?;
        let (outline, stop) = explore(&tree, extent, meter)?;
        let title = format!("the {method} tree of {}", problem.description());
        Ok((method, Self { outline, title, stop }))
    }

    /// Each node in the order of the walk: its child positions from the root, counted from 1, the
    /// name of its choice, and what its test found.
    pub fn nodes(&self) -> impl Iterator<Item = (Vec<u32>, &str, Node)> {
        let nodes = self.outline.nodes.iter().enumerate();
        nodes.map(|(index, shown)| (self.outline.path(index), &*shown.label, shown.node))
    }

    /// Its picture, folded to fit a slide.
    pub fn svg(&self) -> String {
        super::tree::picture(&self.outline, &self.title)
    }

    /// The same for Graphviz, whole.
    pub fn dot(&self) -> String {
        self.outline.dot()
    }
}

impl fmt::Display for SearchTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |index| console::strip_ansi_codes(&self.outline.line(index)).into_owned();
        (0..self.outline.nodes.len()).try_for_each(|index| writeln!(f, "{}", line(index)))
    }
}

fn explore(
    tree: &ErasedTree,
    extent: Extent,
    meter: &mut Meter<'_>,
) -> Result<(Outline, Option<Stop>), Error> {
    let search = meter.search;
    let is_whole = extent == Extent::default() && !search.budget.caps_nodes();
    let mut hope = is_whole.then(|| Instant::now() + QUICK_LOOK);
    let (mut outline, mut stop, mut too_large) = (Outline::default(), None, false);
    tree.explore(Order::of(search, 0), Labels::With, &mut |visit| {
        let (node, depth) = (visit.node, visit.path.len() as u64);
        let is_slow = hope.take_if(|until| Instant::now() > *until).is_some();
        let looks_large =
            || tree.rough_size(search).is_none_or(|size| size.to_f64() > 10.0 * MOST_NODES as f64);
        too_large = outline.nodes.len() as u64 == MOST_NODES || (is_slow && looks_large());
        stop = meter.poll().and(meter.nodes_left()).err().filter(|_| depth > 0);
        if too_large || stop.is_some() {
            return Onward::Quit;
        }
        meter.stats.checked += 1;
        meter.stats.nodes += u64::from(node != Node::Pruned);
        outline.add(visit);
        match node {
            Node::Solution if extent.first => Onward::Quit,
            _ if Some(depth) == extent.depth => Onward::Skip,
            _ => Onward::Descend,
        }
    });
    if !too_large {
        return Ok((outline, stop));
    }
    let size = tree.rough_size(search).filter(|size| size.to_f64() > MOST_NODES as f64);
    let size = size.map_or("too many".to_owned(), |size| format!("about {}", roughly(size)));
    let limit = grouped(MOST_NODES);
    let words = format!(
        "the whole tree has {size} nodes, and the limit here is {limit}; use estimate, or cut it"
    );
    Err(Message::new(words).see(Setting::DEPTH).see(Setting::FIRST).see(Setting::MAX_NODES).into())
}
