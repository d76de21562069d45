//! Branch and bound for both goals.
//!
//! At each node the rules name some spots of which every solution below must use one. The first
//! child takes the first of them, the second child bans the first and takes the second, and so on.
//! So each solution appears once, and the better the bounds, the shorter the list.

mod cliques;
mod dominate;
mod peace;
mod rules;
mod symmetry;

use std::ops::Range;
use std::sync::Arc;

use self::dominate::Dominate;
use self::peace::Peace;
use self::rules::Rules;
use self::symmetry::Orbits;
use super::squares::{Attacks, Squares, with_words};
use super::{Goal, Placement, Puzzle, Spot, refutation};
use crate::human::counted;
use crate::search::count::Formula;
use crate::search::story::Namer;
use crate::search::tree::{AnyTree, Node, Tree};
use crate::search::{Search, Stop, cpu};

/// The tree of all solutions, for a board of at most [`MOST_TREE_SQUARES`](super::MOST_TREE_SQUARES).
pub(crate) fn tree(puzzle: &Puzzle, search: &Search) -> Result<AnyTree<Placement>, Stop> {
    build(puzzle, None, search)
}

/// A smaller tree that holds an image of every solution under the board's symmetries, and the
/// formula that turns its classes into the number of all solutions, if that can be weighed exactly.
pub(crate) fn symmetric_tree(
    puzzle: &Puzzle,
    search: &Search,
) -> Result<(AnyTree<Placement>, Option<Formula>), Stop> {
    let orbits = Orbits::new(puzzle);
    let formula = orbits.formula();
    Ok((build(puzzle, Some(orbits), search)?, formula))
}

fn build(
    puzzle: &Puzzle,
    orbits: Option<Orbits>,
    search: &Search,
) -> Result<AnyTree<Placement>, Stop> {
    with_words!(puzzle.board, W => {
        let attacks = Attacks::<W>::new(puzzle, search)?;
        Ok(match puzzle.goal {
            Goal::Peace => AnyTree::new(Placing::new(puzzle, Peace::new(puzzle, attacks), orbits)),
            Goal::Dominate => {
                AnyTree::new(Placing::new(puzzle, Dominate::new(puzzle, attacks), orbits))
            }
        })
    })
}

#[derive(Clone)]
struct Placing<R, const W: usize> {
    puzzle: Arc<Puzzle>,
    orbits: Option<Arc<Orbits>>,
    rules: R,
    root: Node,
    left: Vec<u32>,
    placed: Vec<Spot>,
    /// The open squares of each kind, for each node on the path.
    open: Vec<Squares<W>>,
    /// The branches of each node on the path, and where each node's begin.
    branches: Vec<Spot>,
    starts: Vec<usize>,
}

impl<R: Rules<W>, const W: usize> Placing<R, W> {
    fn new(puzzle: &Puzzle, rules: R, orbits: Option<Orbits>) -> Self {
        let mut tree = Self {
            puzzle: Arc::new(puzzle.clone()),
            orbits: orbits.map(Arc::new),
            rules,
            root: Node::Pruned,
            left: puzzle.army.iter().map(|troop| troop.count).collect(),
            placed: Vec::new(),
            open: vec![(0..puzzle.board.squares()).collect(); puzzle.army.len()],
            branches: Vec::new(),
            starts: Vec::new(),
        };
        if refutation(puzzle).is_none() {
            tree.root = tree.judge();
        }
        if let Some(orbits) = &tree.orbits {
            orbits.keep_one_of_each(&mut tree.branches);
        }
        tree
    }

    #[inline(always)]
    fn place(&mut self, choice: usize) {
        let (spot, earlier) = (self.branches[choice], &self.branches[self.start()..choice]);
        let kinds = self.left.len();
        let own = (self.placed.len() + 1) * kinds;
        if self.open.len() == own {
            self.open.resize(own + kinds, Squares::NONE);
        }
        let (above, open) = self.open[own - kinds..own + kinds].split_at_mut(kinds);
        for (own, above) in open.iter_mut().zip(above) {
            *own = *above;
            own.remove(spot.square);
        }
        match &self.orbits {
            Some(orbits) if self.placed.is_empty() => orbits.ban(earlier, open),
            _ => earlier.iter().for_each(|banned| open[banned.kind()].remove(banned.square)),
        }
        self.rules.place(spot, open);
        self.left[spot.kind()] -= 1;
        self.placed.push(spot);
    }

    #[inline(always)]
    fn descend(&mut self, choice: usize) -> Node {
        self.place(choice);
        let node = self.judge();
        if node == Node::Pruned {
            self.leave(choice);
        }
        node
    }

    /// Tests the node just reached, and lists its branches.
    #[inline(always)]
    fn judge(&mut self) -> Node {
        let start = self.branches.len();
        self.starts.push(start);
        let Some(kind) = self.left.iter().position(|&left| left > 0) else {
            return if self.rules.is_met() { Node::Solution } else { Node::Pruned };
        };
        let open = &mut self.open[self.placed.len() * self.left.len()..][..self.left.len()];
        if (kind..open.len()).all(|kind| open[kind].len() >= self.left[kind]) {
            self.rules.branch(kind, &self.left, open, &mut self.branches);
        }
        if self.branches.len() > start { Node::Open } else { Node::Pruned }
    }

    #[inline(always)]
    fn start(&self) -> usize {
        self.starts[self.placed.len()]
    }
}

impl<R: Rules<W>, const W: usize> Tree for Placing<R, W> {
    /// A position in `branches`.
    type Choice = usize;
    type Choices = Range<usize>;
    type Solution = Placement;

    fn root(&self) -> Node {
        self.root
    }

    #[inline(always)]
    fn choices(&mut self) -> Range<usize> {
        self.start()..self.branches.len()
    }

    // A node is dear enough to be a call of its own, which keeps the engine's many copies small.
    #[inline(never)]
    fn enter(&mut self, choice: usize) -> Node {
        cpu::tuned!(|| self.descend(choice))
    }

    fn leave(&mut self, choice: usize) {
        let spot = self.branches[choice];
        self.branches.truncate(self.start());
        self.starts.pop();
        self.placed.pop();
        self.left[spot.kind()] += 1;
        self.rules.lift(spot);
    }

    fn solution(&self) -> Placement {
        self.puzzle.placement(self.placed.iter().copied())
    }

    fn label(&self, choice: usize, _: Namer<'_>) -> String {
        let spot = self.branches[choice];
        format!(
            "{}{}",
            self.puzzle.army[spot.kind()].piece.letter,
            self.puzzle.board.name(spot.square)
        )
    }

    fn partial(&self) -> Option<Placement> {
        Some(self.solution())
    }

    fn class(&self) -> usize {
        self.orbits.as_ref().map_or(0, |orbits| orbits.class(&self.placed))
    }

    fn describe(&self, choice: usize, _: Namer<'_>) -> String {
        format!("the {}", self.puzzle.name(self.branches[choice]))
    }

    fn objection(&self, choice: usize, _: Namer<'_>) -> String {
        let mut after = self.clone();
        after.place(choice);
        let open = &after.open[after.placed.len() * after.left.len()..];
        match (0..after.left.len()).find(|&kind| open[kind].len() < after.left[kind]) {
            Some(kind) => format!(
                "{} would be left for {}",
                counted(open[kind].len(), "open square"),
                counted(after.left[kind], self.puzzle.army[kind].piece.name)
            ),
            None => after.rules.objection(after.left.iter().sum()),
        }
    }

    fn attempt(&self, choice: usize) -> Option<Placement> {
        Some(self.puzzle.placement(self.placed.iter().copied().chain([self.branches[choice]])))
    }
}
