//! The depth-first loop, with an explicit stack, which can pause at any node and go on.

use std::cell::Cell;
use std::mem;

use super::cursor::{self, AnySolution, Eraser};
use super::{Namer, Node, Tree};
use crate::search::story::{Kind, Story};
use crate::search::{Level, Meter, Stats, Stop, cpu};

/// Why a walk paused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pause {
    /// It stands on a solution.
    Solution,
    /// It has checked as many nodes as it was allowed to.
    Tired,
    /// It has seen its whole subtree.
    Finished,
}

/// The check of one node, and where it was pruned the state that it would have had.
pub(crate) struct Told {
    story: Story,
    attempt: Option<AnySolution>,
}

/// A walk with its tree's type erased. Each call does a whole stretch of work.
pub(crate) trait Walker: Send {
    /// Abandons the present walk, and begins one of the subtree at the end of `path`, a list
    /// of child positions from the root. The nodes on that path are not counted.
    fn begin(&mut self, path: &[u32]);

    /// Checks at most `fuel` nodes. With `classes` it tallies solutions there and walks on;
    /// without, it pauses on each.
    fn advance(&mut self, fuel: u64, stats: &mut Stats, classes: Option<&mut Vec<u64>>) -> Pause;

    /// Checks one node, as `advance` would, and tells of it. It stays on a solution that it tallies.
    fn narrate(
        &mut self,
        stats: &mut Stats,
        classes: Option<&mut Vec<u64>>,
        name: Namer<'_>,
    ) -> (Pause, Option<Told>);

    /// The solution that it has paused on.
    fn solution(&self) -> AnySolution;

    fn depth(&self) -> usize;

    fn snapshot(&self) -> Option<AnySolution>;
}

impl dyn Walker {
    /// Walks one stretch, of at most `nodes` promising nodes, within the meter's limits.
    pub(crate) fn stretch(
        &mut self,
        nodes: u64,
        meter: &mut Meter<'_>,
        classes: Option<&mut Vec<u64>>,
    ) -> Result<Pause, Stop> {
        if meter.search.is_followed() {
            return self.follow(meter, classes);
        }
        // Every promising node is also checked, so this fuel cannot overdraw either allowance.
        let fuel = meter.stride()?.min(nodes).min(meter.nodes_left()?);
        let before = meter.stats.checked;
        let pause = self.advance(fuel, &mut meter.stats, classes);
        meter.spend(meter.stats.checked - before);
        Ok(pause)
    }

    /// Checks one node, and shows it.
    fn follow(
        &mut self,
        meter: &mut Meter<'_>,
        classes: Option<&mut Vec<u64>>,
    ) -> Result<Pause, Stop> {
        meter.nodes_left()?;
        let (search, before) = (meter.search, meter.stats);
        let (pause, told) = match search.wants_story() {
            true => self.narrate(&mut meter.stats, classes, &|number| search.name(number)),
            false => (self.advance(1, &mut meter.stats, classes), None),
        };
        if meter.stats.checked > before.checked {
            meter.spend(1);
            let level = match meter.stats.nodes > before.nodes {
                true => Level::Depth(self.depth()),
                false => Level::Pruned(self.depth() + 1),
            };
            let (story, attempt) = told.map(|told| (told.story, told.attempt)).unzip();
            let attempt = Cell::new(attempt.flatten());
            meter
                .show(level, story.as_ref(), &|| Some(attempt.take().or_else(|| self.snapshot())?));
            search.proceed()?;
        }
        Ok(pause)
    }
}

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
}

impl<T: Tree> Walk<T> {
    pub(super) fn new(tree: T, erase: Eraser<T::Solution>) -> Self {
        Self { tree, erase, prefix: Vec::new(), stack: Vec::new(), position: Position::Spent }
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

#[inline(always)]
fn tally(classes: &mut Vec<u64>, class: usize) {
    if classes.len() <= class {
        classes.resize(class + 1, 0);
    }
    classes[class] += 1;
}

impl<T: Tree> Walker for Walk<T> {
    fn begin(&mut self, path: &[u32]) {
        while let Some((_, choice)) = self.stack.pop() {
            cursor::leave(&mut self.tree, choice);
        }
        while let Some(choice) = self.prefix.pop() {
            cursor::leave(&mut self.tree, choice);
        }
        let mut node = self.tree.root();
        for &position in path {
            let choice = self
                .tree
                .choices()
                .nth(position as usize)
                .expect("a node's choices depend only on its path");
            node = cursor::enter(&mut self.tree, choice);
            self.prefix.push(choice);
        }
        self.position = match node {
            Node::Open => Position::Open(self.tree.choices()),
            Node::Solution => Position::Solution,
            Node::Pruned => Position::Spent,
        };
    }

    fn advance(&mut self, fuel: u64, stats: &mut Stats, classes: Option<&mut Vec<u64>>) -> Pause {
        let untried = match (mem::replace(&mut self.position, Position::Spent), classes.is_some()) {
            (Position::Open(untried), _) => Some(untried),
            (Position::Spent, _) => self.stack.pop().map(|(untried, choice)| {
                cursor::leave(&mut self.tree, choice);
                untried
            }),
            (Position::Solution, false) => return Pause::Solution,
            (Position::Solution, true) => {
                classes.into_iter().for_each(|classes| tally(classes, self.tree.class()));
                return Pause::Finished;
            }
        };
        let Some(untried) = untried else { return Pause::Finished };
        cpu::tuned(
            #[inline(always)]
            || self.descend(untried, fuel, stats, classes),
        )
    }

    fn narrate(
        &mut self,
        stats: &mut Stats,
        classes: Option<&mut Vec<u64>>,
        name: Namer<'_>,
    ) -> (Pause, Option<Told>) {
        if matches!(self.position, Position::Solution) {
            return (self.advance(1, stats, classes), None);
        }
        let depth = self.stack.len();
        let (untried, choice) = loop {
            if let Position::Open(mut untried) = mem::replace(&mut self.position, Position::Spent)
                && let Some(choice) = untried.next()
            {
                break (untried, choice);
            }
            let Some((above, taken)) = self.stack.pop() else { return (Pause::Finished, None) };
            cursor::leave(&mut self.tree, taken);
            self.position = Position::Open(above);
        };
        let (backtracks, action) = (depth - self.stack.len(), self.tree.describe(choice, name));
        let node = cursor::enter(&mut self.tree, choice);
        let story = Story { kind: Kind::Checked(node), action, reason: String::new(), backtracks };
        let (mut told, mut pause) = (Told { story, attempt: None }, Pause::Tired);
        stats.checked += 1;
        if node == Node::Pruned {
            told.story.reason = self.tree.objection(choice, name);
            told.attempt = self.tree.attempt(choice).map(&*self.erase);
            self.position = Position::Open(untried);
        } else {
            stats.nodes += 1;
            self.stack.push((untried, choice));
            match (node, classes) {
                (Node::Open, _) => self.position = Position::Open(self.tree.choices()),
                (_, Some(classes)) => tally(classes, self.tree.class()),
                (_, None) => pause = Pause::Solution,
            }
        }
        (pause, Some(told))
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
