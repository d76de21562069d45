//! Depth-first search with two branches a node, for branch and bound. It can pause at any node.
//!
//! A [`Tree`](crate::Tree)'s nodes depend on their paths alone, so that it can be split and probed.
//! A dive's may depend on all that came before: on a bound that tightens, or on where it has failed.
//! The second branch takes its parent's place, so the path does not grow with the values refuted.

use crate::search::{Meter, Restarts, Stop};

/// What a dive moves through.
pub(crate) trait Branching {
    /// A decision, with the way back to the node that made it.
    type Fork: Copy;

    /// The decision at the present node, unless that is a solution. `parent` led there.
    fn fork(&mut self, parent: Option<Self::Fork>) -> Option<Self::Fork>;

    /// Takes the decision just made, or goes back to one and refutes it. Says whether that node is promising.
    fn branch(&mut self, fork: Self::Fork, is_taken: bool) -> Result<bool, Stop>;
}

/// What one move of a dive has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reached {
    Open,
    Failure,
    /// The next move leaves it.
    Solution,
    /// Nothing is left on the path. That is a proof only if the dive [is exhausted](Dive::is_exhausted).
    End,
}

pub(crate) struct Dive<F> {
    /// The decisions whose other branch is still to come.
    path: Vec<F>,
    /// The decision that led to the present node, and whether it was taken or refuted.
    pub(crate) last: Option<(F, bool)>,
    is_spent: bool,
    has_forgotten: bool,
    restarts: Restarts,
    attempt: u64,
    failures_left: u64,
}

impl<F: Copy> Dive<F> {
    /// `restarts` counts failures.
    pub(crate) fn new(restarts: Restarts) -> Self {
        let (path, failures_left) = (Vec::new(), restarts.cutoff(0));
        let (is_spent, has_forgotten) = (false, false);
        Self { path, last: None, is_spent, has_forgotten, restarts, attempt: 0, failures_left }
    }

    /// Goes to the next node.
    pub(crate) fn advance(
        &mut self,
        space: &mut impl Branching<Fork = F>,
    ) -> Result<Reached, Stop> {
        let is_taken = !self.is_spent;
        let fork =
            if is_taken { space.fork(self.last.map(|last| last.0)) } else { self.path.pop() };
        self.is_spent = true;
        let Some(fork) = fork else {
            if !is_taken && self.restarts != Restarts::Never {
                self.failures_left = 0;
            }
            return Ok(if is_taken { Reached::Solution } else { Reached::End });
        };
        if is_taken {
            self.path.push(fork);
        }
        (self.last, self.is_spent) = (Some((fork, is_taken)), !space.branch(fork, is_taken)?);
        self.failures_left = self.failures_left.saturating_sub(self.is_spent.into());
        Ok(if self.is_spent { Reached::Failure } else { Reached::Open })
    }

    /// The same, within the budget of nodes.
    pub(crate) fn step(
        &mut self,
        space: &mut impl Branching<Fork = F>,
        meter: &mut Meter<'_>,
    ) -> Result<Reached, Stop> {
        meter.nodes_left()?;
        let reached = self.advance(space)?;
        meter.stats.checked += u64::from(matches!(reached, Reached::Open | Reached::Failure));
        meter.stats.nodes += u64::from(reached == Reached::Open);
        Ok(reached)
    }

    /// The present node, which seemed promising, is not.
    pub(crate) fn fail(&mut self) {
        self.is_spent = true;
    }

    pub(crate) fn depth(&self) -> usize {
        self.path.len()
    }

    /// Drops the other branches of all decisions so far, since the way back to them takes too much memory.
    pub(crate) fn forget(&mut self) {
        self.path.clear();
        self.has_forgotten = true;
    }

    /// Whether this attempt has forgotten nothing.
    pub(crate) fn is_whole(&self) -> bool {
        !self.has_forgotten
    }

    /// Whether it has seen all that there is.
    pub(crate) fn is_exhausted(&self) -> bool {
        self.is_spent && self.path.is_empty() && self.is_whole()
    }

    /// Whether the schedule ends this attempt.
    pub(crate) fn is_due(&self) -> bool {
        self.failures_left == 0
    }

    /// Leaves the path, and gives its first decision to go back to. What was refuted above that stays so.
    pub(crate) fn rewind(&mut self) -> Option<F> {
        (self.last, self.is_spent, self.has_forgotten) = (None, false, false);
        self.path.drain(..).next()
    }

    /// Begins the next attempt after a [`rewind`](Self::rewind), and gives its number.
    pub(crate) fn restart(&mut self, meter: &mut Meter<'_>) -> u64 {
        self.attempt += 1;
        self.failures_left = self.restarts.cutoff(self.attempt);
        meter.stats.restarts += 1;
        self.attempt
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Search;

    /// The multiples of 7 in a range, which each decision halves.
    struct Sevens {
        range: (u32, u32),
        /// Only those above it are wanted.
        floor: u32,
    }

    impl Branching for Sevens {
        type Fork = (u32, u32);

        fn fork(&mut self, _: Option<(u32, u32)>) -> Option<(u32, u32)> {
            Some(self.range).filter(|(low, high)| low < high)
        }

        fn branch(&mut self, (low, high): (u32, u32), is_taken: bool) -> Result<bool, Stop> {
            let middle = low.midpoint(high);
            self.range = if is_taken { (low, middle) } else { (middle + 1, high) };
            let (low, high) = self.range;
            Ok(high > self.floor && (low < high || low.is_multiple_of(7)))
        }
    }

    /// The solutions, if each must be `gap` above the last, and the restarts that it took.
    fn climb(restarts: Restarts, gap: u32) -> (Vec<u32>, u64) {
        let (search, mut space) = (Search::new(), Sevens { range: (1, 60), floor: 0 });
        let (mut dive, mut meter, mut found) = (Dive::new(restarts), Meter::new(&search), vec![]);
        while !dive.is_exhausted() {
            if dive.is_due() {
                space.range = dive.rewind().expect("a decision is open");
                dive.restart(&mut meter);
            }
            if dive.step(&mut space, &mut meter) == Ok(Reached::Solution) {
                found.push(space.range.0);
                space.floor = space.range.0 + gap;
            }
        }
        (found, meter.stats.restarts)
    }

    #[test]
    fn a_bound_may_tighten_on_the_way() {
        assert_eq!(climb(Restarts::Never, 0), (vec![7, 14, 21, 28, 35, 42, 49, 56], 0));
        assert_eq!(climb(Restarts::Never, 20), (vec![7, 28, 49], 0));
    }

    #[test]
    fn restarts_lose_no_solution() {
        let (found, restarts) = climb(Restarts::Luby(2), 0);
        assert!(found == climb(Restarts::Never, 0).0 && restarts > 0);
    }

    #[test]
    fn an_attempt_that_has_forgotten_proves_nothing() {
        for (restarts, is_due) in [(Restarts::Never, false), (Restarts::Fixed(99), true)] {
            let (mut dive, mut space) = (Dive::new(restarts), Sevens { range: (1, 60), floor: 0 });
            assert_eq!(dive.advance(&mut space), Ok(Reached::Open));
            dive.forget();
            while dive.advance(&mut space) != Ok(Reached::End) {}
            assert_eq!((dive.is_exhausted(), dive.is_due()), (false, is_due));
        }
    }
}
