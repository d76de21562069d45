//! Counting work against the budget, and looking at the clock now and then.

use std::any::Any;
use std::fmt;
use std::time::Duration;

use super::aims::{Judge, Standing};
use super::story::Story;
use super::{Budget, Event, Level, Outcome, Report, Search, Stats, Step, Stop};
use crate::platform::Instant;

/// The time that should pass between two looks at the clock.
const HEARTBEAT: Duration = Duration::from_millis(1);
/// The most polls between two looks, which bounds the delay when polls suddenly get dearer.
const LONGEST_STRIDE: u64 = 1 << 12;

/// The account of a run's work, which says when it must stop.
///
/// One meter goes through every phase, so a budget is granted once and all work is reported.
pub struct Meter<'a> {
    pub(crate) search: &'a Search,
    pub(crate) stats: Stats,
    judge: Option<Judge<'a>>,
    stride: u64,
    countdown: u64,
    last_look: Instant,
}

impl fmt::Debug for Meter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Meter").field("stats", &self.stats).finish_non_exhaustive()
    }
}

impl<'a> Meter<'a> {
    pub(crate) fn new(search: &'a Search) -> Self {
        let (stats, last_look) = (Stats::default(), Instant::now());
        Self { search, stats, judge: None, stride: 4, countdown: 0, last_look }
    }

    /// Fails soon after the time limit or an interrupt. It is cheap enough for an inner loop.
    #[inline]
    pub fn poll(&mut self) -> Result<(), Stop> {
        self.stride()?;
        self.spend(1);
        Ok(())
    }

    /// Polls for a loop that counts for itself: it may do this many small pieces of work, at least
    /// one, and then tells [`spend`](Self::spend) how many it did.
    #[inline]
    pub(crate) fn stride(&mut self) -> Result<u64, Stop> {
        if self.countdown == 0 {
            self.look()?;
        }
        Ok(self.countdown)
    }

    #[inline]
    pub(crate) fn spend(&mut self, pieces: u64) {
        self.countdown = self.countdown.saturating_sub(pieces);
    }

    /// Looks at the clock, and adapts the stride to the pace of the work.
    #[cold]
    fn look(&mut self) -> Result<(), Stop> {
        let now = Instant::now();
        let beats = (now - self.last_look).as_nanos() / HEARTBEAT.as_nanos();
        self.stride = match beats {
            0 => (self.stride * 2).min(LONGEST_STRIDE),
            _ => (self.stride / (beats as u64 + 1)).max(1),
        };
        self.last_look = now;
        self.search.tell(Event::Work(&self.stats));
        self.search.proceed()?;
        self.countdown = self.stride;
        Ok(())
    }

    /// Pays for one repair step, before it is taken.
    #[inline]
    pub(crate) fn step(&mut self) -> Result<(), Stop> {
        if self.stats.steps >= self.search.budget.steps {
            return Err(Stop::Budget);
        }
        self.poll()?;
        self.stats.steps += 1;
        Ok(())
    }

    /// Pays for many steps before they are taken, unless the budget has too few.
    pub(crate) fn pay_steps(&mut self, steps: u64) -> Result<(), Stop> {
        if self.search.budget.steps - self.stats.steps.min(self.search.budget.steps) < steps {
            return Err(Stop::Budget);
        }
        self.stride()?;
        self.spend(steps.div_ceil(64));
        self.stats.steps += steps;
        Ok(())
    }

    /// The promising nodes that the budget still allows; at least one.
    #[inline]
    pub(crate) fn nodes_left(&self) -> Result<u64, Stop> {
        match self.search.budget.nodes.saturating_sub(self.stats.nodes) {
            0 => Err(Stop::Budget),
            left => Ok(left),
        }
    }

    /// Pays for nodes before they are visited, unless the budget has too few.
    pub(crate) fn pay_nodes(&mut self, nodes: u64) -> Result<(), Stop> {
        if self.nodes_left()? < nodes {
            return Err(Stop::Budget);
        }
        self.stats.checked += nodes;
        self.stats.nodes += nodes;
        Ok(())
    }

    /// Runs `work` on this account but at a pace of its own, since its polls may be far dearer.
    pub(crate) fn apart<R>(&mut self, work: impl FnOnce(&mut Meter<'_>) -> R) -> R {
        self.under(self.search, work)
    }

    /// Runs `work` on this account, out of the caller's sight.
    pub(crate) fn quietly<R>(&mut self, work: impl FnOnce(&mut Meter<'_>) -> R) -> R {
        self.under(&self.search.aside(), |meter| meter.judged(None, work))
    }

    /// Runs `work` on this account, with at most so much more of each kind of work.
    pub(crate) fn capped<R>(&mut self, more: Budget, work: impl FnOnce(&mut Meter<'_>) -> R) -> R {
        let (mut search, spent) = (self.search.clone(), self.stats);
        let Budget { steps, nodes, clauses } = &mut search.budget;
        *steps = spent.steps.saturating_add(more.steps).min(*steps);
        *nodes = spent.nodes.saturating_add(more.nodes).min(*nodes);
        *clauses = spent.clauses.saturating_add(more.clauses).min(*clauses);
        self.under(&search, work)
    }

    /// Runs `work` on this account, with `judge` to hear of its optimisations.
    pub(crate) fn judged<R>(
        &mut self,
        judge: Option<Judge<'_>>,
        work: impl FnOnce(&mut Meter<'_>) -> R,
    ) -> R {
        let mut own = Meter { stats: self.stats, judge, ..Meter::new(self.search) };
        let result = work(&mut own);
        self.stats = own.stats;
        result
    }

    /// The same where `relay` passes on to the present judge what that should hear.
    pub(crate) fn relayed<R>(
        &mut self,
        relay: impl Fn(Standing<'_>, &dyn Fn(Standing<'_>) -> Result<(), Stop>) -> Result<(), Stop>
        + Sync,
        work: impl FnOnce(&mut Meter<'_>) -> R,
    ) -> R {
        let Some(outer) = self.judge else { return work(self) };
        self.judged(Some(&|standing, stats| relay(standing, &|own| outer(own, stats))), work)
    }

    /// Tells the judge how an optimisation stands. It fails once that should end.
    pub(crate) fn review(&self, standing: Standing<'_>) -> Result<(), Stop> {
        self.judge.map_or(Ok(()), |judge| judge(standing, self.stats))
    }

    /// Runs `work` on this account, under other settings. Their budget counts the work so far too.
    pub(crate) fn under<R>(
        &mut self,
        search: &Search,
        work: impl FnOnce(&mut Meter<'_>) -> R,
    ) -> R {
        let mut own = Meter { stats: self.stats, judge: self.judge, ..Meter::new(search) };
        let result = work(&mut own);
        self.stats = own.stats;
        result
    }

    /// The run's settings with what is left of each budget, for an engine that keeps its own account.
    pub(crate) fn remaining(&self) -> Search {
        let less = |cap: u64, spent| if cap == u64::MAX { cap } else { cap.saturating_sub(spent) };
        let mut search = self.search.clone();
        let Budget { steps, nodes, clauses } = search.budget;
        search.budget = Budget {
            steps: less(steps, self.stats.steps),
            nodes: less(nodes, self.stats.nodes),
            clauses: less(clauses, self.stats.clauses),
        };
        search
    }

    /// Runs such an engine within what is left, and pays for its work.
    pub(crate) fn charge<T>(
        &mut self,
        run: impl FnOnce(&Search) -> Report<T>,
    ) -> Result<Option<T>, Stop> {
        let report = run(&self.remaining());
        self.stats += report.stats;
        match report.outcome {
            Outcome::Stopped(stop) => Err(stop),
            outcome => Ok(outcome.solution()),
        }
    }

    /// Shows the state to an observer that follows every step.
    pub(crate) fn show(
        &self,
        level: Level,
        story: Option<&Story>,
        snapshot: &dyn Fn() -> Option<Box<dyn Any>>,
    ) {
        self.search.tell(Event::Step(Step { stats: &self.stats, level, story, snapshot }));
    }

    /// Closes the account of a search that passed its stops up with `?`.
    pub(crate) fn report<S>(&self, result: Result<Option<S>, Stop>) -> Report<S> {
        Report::new(Outcome::of(result), self.stats)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    #[test]
    fn a_step_budget_is_spent_exactly() {
        let search = Search::new().max_steps(5);
        let mut meter = Meter::new(&search);
        while meter.step().is_ok() {}
        assert_eq!((meter.stats.steps, meter.step()), (5, Err(Stop::Budget)));
    }

    #[test]
    fn every_budget_is_granted_once() {
        let mut search = Search::new().max_steps(10).max_nodes(20);
        let work = Stats { steps: 4, nodes: 15, clauses: 1, ..Stats::default() };
        for (cap, left) in [(30, 28), (u64::MAX, u64::MAX)] {
            search.budget.clauses = cap;
            let mut meter = Meter::new(&search);
            for _ in 0..2 {
                assert_eq!(meter.charge(|_| Report::new(Outcome::Solved(()), work)), Ok(Some(())));
            }
            assert_eq!(meter.stats, work + work);
            assert_eq!(meter.remaining().budget, Budget { steps: 2, nodes: 0, clauses: left });
        }
    }

    #[test]
    fn an_interrupt_is_seen_within_one_stride() {
        let flag = Arc::new(AtomicBool::new(false));
        let search = Search::new().interrupt(flag.clone());
        let mut meter = Meter::new(&search);
        assert!((0..100_000).all(|_| meter.poll().is_ok()));
        flag.store(true, Ordering::Relaxed);
        assert!((0..=LONGEST_STRIDE).any(|_| meter.poll() == Err(Stop::Interrupted)));
    }

    #[test]
    fn a_passed_deadline_stops_the_first_poll() {
        let search = Search::new().at_most(Duration::ZERO);
        assert_eq!(Meter::new(&search).poll(), Err(Stop::Time));
    }
}
