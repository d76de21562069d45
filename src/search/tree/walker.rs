//! A walk with its tree's type erased, and what is done with one a node at a time.

use super::cursor::AnySolution;
use crate::search::story::{Kind, Namer, Node, Story};
use crate::search::{Level, Meter, Stats, Stop};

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

/// Only [`advance`](Self::advance) is fast. The single steps are there so that what is made of them is compiled once.
pub(crate) trait Walker: Send {
    /// Abandons the present walk, and begins one of the subtree at the end of `path`, a list
    /// of child positions from the root. The nodes on that path are not counted.
    fn begin(&mut self, path: &[u32]);

    /// Checks at most `fuel` nodes. With `classes` it tallies solutions there and walks on;
    /// without, it pauses on each.
    fn advance(&mut self, fuel: u64, stats: &mut Stats, classes: Option<&mut Vec<u64>>) -> Pause;

    /// The solution that it has paused on.
    fn solution(&self) -> AnySolution;

    fn depth(&self) -> usize;

    fn snapshot(&self) -> Option<AnySolution>;

    /// Whether its subtree is just one solution, which has not been reported.
    fn is_at_first_solution(&self) -> bool;

    /// Puts the next untried choice of the present node on offer, if there is one.
    fn offer(&mut self) -> bool;

    /// Checks the choice on offer, and goes there unless it is pruned.
    fn take(&mut self) -> Node;

    /// Lists the choices of the open node that it has just gone to.
    fn branch(&mut self);

    /// Goes up one level, unless it is at the top of its subtree.
    fn go_back(&mut self) -> bool;

    // As a tree's, of the choice on offer or of the present solution.
    fn label(&self, name: Namer<'_>) -> String;
    fn describe(&self, name: Namer<'_>) -> String;
    fn objection(&self, name: Namer<'_>) -> String;
    fn attempt(&self) -> Option<AnySolution>;
    fn class(&self) -> usize;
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

    /// Walks to the end of its subtree, and tallies the solutions in `classes`.
    pub(crate) fn finish(
        &mut self,
        meter: &mut Meter<'_>,
        classes: &mut Vec<u64>,
    ) -> Result<(), Stop> {
        while self.stretch(u64::MAX, meter, Some(classes))? != Pause::Finished {}
        Ok(())
    }

    /// Checks one node, and shows it.
    fn follow(
        &mut self,
        meter: &mut Meter<'_>,
        classes: Option<&mut Vec<u64>>,
    ) -> Result<Pause, Stop> {
        meter.nodes_left()?;
        let (search, before) = (meter.search, meter.stats);
        let (pause, story) = match search.wants_story() && !self.is_at_first_solution() {
            true => self.narrate(&mut meter.stats, classes, &|number| search.name(number)),
            false => (self.advance(1, &mut meter.stats, classes), None),
        };
        if meter.stats.checked > before.checked {
            meter.spend(1);
            let level = match meter.stats.nodes > before.nodes {
                true => Level::Depth(self.depth()),
                false => Level::Pruned(self.depth() + 1),
            };
            let is_pruned = story.as_ref().is_some_and(|it| it.kind == Kind::Checked(Node::Pruned));
            let state = || is_pruned.then(|| self.attempt()).flatten().or_else(|| self.snapshot());
            meter.show(level, story.as_ref(), &|| Some(state()?));
            search.proceed()?;
        }
        Ok(pause)
    }

    /// Checks one node, as `advance` would, and tells of it. It stays on a solution that it tallies.
    fn narrate(
        &mut self,
        stats: &mut Stats,
        classes: Option<&mut Vec<u64>>,
        name: Namer<'_>,
    ) -> (Pause, Option<Story>) {
        let mut backtracks = 0;
        while !self.offer() {
            if !self.go_back() {
                return (Pause::Finished, None);
            }
            backtracks += 1;
        }
        let (action, label, node) = (self.describe(name), self.label(name), self.take());
        let (mut reason, mut pause) = (String::new(), Pause::Tired);
        stats.checked += 1;
        stats.nodes += u64::from(node != Node::Pruned);
        match (node, classes) {
            (Node::Pruned, _) => reason = self.objection(name),
            (Node::Open, _) => self.branch(),
            (Node::Solution, Some(classes)) => tally(classes, self.class()),
            (Node::Solution, None) => pause = Pause::Solution,
        }
        (
            pause,
            Some(Story { backtracks, label, ..Story::new(Kind::Checked(node), action, reason) }),
        )
    }
}

#[inline(always)]
pub(super) fn tally(classes: &mut Vec<u64>, class: usize) {
    if classes.len() <= class {
        classes.resize(class + 1, 0);
    }
    classes[class] += 1;
}
