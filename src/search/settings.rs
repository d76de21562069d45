//! The settings that every search shares.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::aims::Aims;
use super::observer::{Listener, Progress};
use super::{Budget, Event, Method, Observer, Restarts, Stop, parallel};
use crate::platform::Instant;

/// How a count may cut its work into units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Units {
    /// In the way that is fastest here.
    Any,
    /// In the same way on every machine, as a checkpoint needs.
    Portable,
    /// And into subtrees where there is a choice, since a saved part has begun so.
    Subtrees,
}

/// The seed, threads, limits and restarts of a search.
///
/// The same settings give the same answer and [`Stats`](super::Stats) on any machine and at any
/// thread count, unless the time limit or the interrupt flag cuts the run.
///
/// ```
/// use queenside::{Queens, Search};
///
/// let search = Search::new().seed(7).max_steps(10_000);
/// let one = queenside::solve(&Queens::new(500), &search.clone().threads(1));
/// assert_eq!(one, queenside::solve(&Queens::new(500), &search.threads(2)));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Search {
    pub(crate) seed: u64,
    /// What the caller of a verb asks for. Of the engines only local search reads it, for `Anneal`.
    pub(crate) method: Method,
    pub(crate) threads: usize,
    pub(crate) budget: Budget,
    /// `None` leaves the schedule to the method.
    pub(crate) restarts: Option<Restarts>,
    pub(crate) shuffle: bool,
    pub(crate) noise: f64,
    /// `None` leaves the tenure to the landscape, and the temperature to the schedule.
    pub(crate) tabu: Option<u64>,
    pub(crate) temperature: Option<f64>,
    pub(crate) units: Units,
    pub(crate) aims: Aims,
    /// The time of a search that has not started, and the end of one that has.
    pub(crate) time_limit: Option<Duration>,
    deadline: Option<Instant>,
    interrupts: Vec<Arc<AtomicBool>>,
    observer: Option<Arc<dyn Observer>>,
}

impl Search {
    /// Seed 0, all cores and no limits.
    pub fn new() -> Self {
        Self {
            seed: 0,
            method: Method::Auto,
            threads: parallel::cores(),
            budget: Budget::UNLIMITED,
            restarts: None,
            shuffle: false,
            noise: 0.0,
            tabu: None,
            temperature: None,
            units: Units::Any,
            aims: Aims::default(),
            time_limit: None,
            deadline: None,
            interrupts: Vec::new(),
            observer: None,
        }
    }

    /// Sets the seed of every random choice.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how the verbs search a [`Problem`](crate::Problem). The default is [`Method::Auto`].
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Uses at most this many threads, and at least one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: parallel::granted(threads), ..self }
    }

    /// Stops local search after this many repair steps.
    pub fn max_steps(mut self, steps: u64) -> Self {
        self.budget.steps = steps;
        self
    }

    /// Stops backtracking after this many promising nodes. It then runs on one thread.
    pub fn max_nodes(mut self, nodes: u64) -> Self {
        self.budget.nodes = nodes;
        self
    }

    /// Stops clause learning after this many clauses.
    pub fn max_clauses(mut self, clauses: u64) -> Self {
        self.budget.clauses = clauses;
        self
    }

    /// Stops each search with these settings once it has run for `limit`.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Stops the search soon after `flag` becomes true.
    pub fn interrupt(mut self, flag: Arc<AtomicBool>) -> Self {
        self.interrupts.push(flag);
        self
    }

    /// Sets the restart schedule of local search and of shuffled backtracking.
    ///
    /// The default is a Luby schedule.
    pub fn restarts(self, restarts: Restarts) -> Self {
        Self { restarts: Some(restarts), ..self }
    }

    /// Makes backtracking try each node's choices in an order drawn from the seed.
    pub fn shuffle(self, shuffle: bool) -> Self {
        Self { shuffle, ..self }
    }

    /// Makes each step of local search a random move with this probability.
    pub fn noise(self, probability: f64) -> Self {
        Self { noise: probability, ..self }
    }

    /// Forbids local search to [undo](crate::Landscape::undoing) a move for so many steps, at most 10,000.
    pub fn tabu(self, steps: u64) -> Self {
        Self { tabu: Some(steps), ..self }
    }

    /// Holds [`Method::Anneal`] at one temperature, in place of its schedule.
    pub fn temperature(self, temperature: f64) -> Self {
        Self { temperature: Some(temperature), ..self }
    }

    /// Ends an optimisation at the first solution that is at least as good as `value`.
    pub fn good_enough(mut self, value: f64) -> Self {
        self.aims.good_enough = Some(value);
        self
    }

    /// Ends an optimisation once its [gap](crate::Bounds::gap) is at most this fraction.
    pub fn gap(mut self, fraction: f64) -> Self {
        self.aims.gap = Some(fraction);
        self
    }

    /// Changes as few values of the problem's start as can be, and only then follows its objective.
    pub fn fewest_changes(mut self) -> Self {
        self.aims.fewest_changes = true;
        self
    }

    /// Changes at most so many values of the problem's start.
    pub fn max_changes(mut self, most: u64) -> Self {
        self.aims.max_changes = Some(most);
        self
    }

    /// Stops these settings' searches whenever those of `outer` are interrupted.
    #[cfg(feature = "cli")]
    pub(crate) fn within(mut self, outer: &Self) -> Self {
        self.interrupts.extend_from_slice(&outer.interrupts);
        self
    }

    /// Tells `listener` how the search goes, often and from any thread, so it should be quick.
    pub fn on_progress(self, listener: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        self.observed(Some(Arc::new(Listener(listener))))
    }

    /// Replaces the observer.
    pub(crate) fn observed(self, observer: Option<Arc<dyn Observer>>) -> Self {
        Self { observer, ..self }
    }

    /// These settings for a question that the library itself asks on the way.
    pub(crate) fn aside(&self) -> Self {
        Self { aims: Aims::default(), observer: None, ..self.clone() }
    }

    /// These settings with their clock running. Every public verb begins here.
    pub(crate) fn started(&self) -> Self {
        self.at_most(self.time_limit.unwrap_or(Duration::MAX))
    }

    /// These settings, started, with an end that is at most `limit` away.
    pub(crate) fn at_most(&self, limit: Duration) -> Self {
        let end = Instant::now().checked_add(limit.min(self.time_limit.unwrap_or(limit)));
        let deadline = end.into_iter().chain(self.deadline).min();
        Self { time_limit: None, deadline, ..self.clone() }
    }

    /// These settings, with only a share of the time that is left.
    pub(crate) fn with_share(&self, share: f64) -> Self {
        self.time_left().map_or_else(|| self.clone(), |left| self.at_most(left.mul_f64(share)))
    }

    /// The time until the limit, if there is one.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Settings for checking and writing an answer that is in hand: they allow `grace` more even
    /// if the search was cut.
    pub(crate) fn with_grace(&self, grace: Duration) -> Self {
        let mut lenient = Self { deadline: Instant::now().checked_add(grace), ..self.clone() };
        if self.proceed() == Err(Stop::Interrupted) {
            lenient.interrupts.clear();
        } else {
            lenient.deadline = self.deadline.and(self.deadline.max(lenient.deadline));
        }
        lenient
    }

    /// Fails once the time is up or an interrupt has come. It reads the clock, so hot loops
    /// go through a [`Meter`](super::Meter).
    pub(crate) fn proceed(&self) -> Result<(), Stop> {
        if self.interrupts.iter().any(|flag| flag.load(Ordering::Relaxed)) {
            Err(Stop::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    pub(crate) fn tell(&self, event: Event<'_>) {
        if let Some(observer) = &self.observer {
            observer.notice(event);
        }
    }

    pub(crate) fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    /// Whether the observer wants an [`Event::Step`] for every step.
    pub(crate) fn is_followed(&self) -> bool {
        self.observer.as_ref().is_some_and(|observer| observer.follows_steps())
    }

    /// Whether one thread must walk a tree, so that a budget ends where it always does, or the steps
    /// are seen in order.
    pub(crate) fn walks_alone(&self) -> bool {
        self.threads == 1 || self.budget.caps_nodes() || self.is_followed()
    }

    /// Whether a local search draws some moves whatever their price.
    pub(crate) fn moves_at_random(&self) -> bool {
        self.noise > 0.0 || self.method == Method::Anneal
    }

    /// Whether the observer wants the story of the next step.
    pub(crate) fn wants_story(&self) -> bool {
        self.observer.as_ref().is_some_and(|observer| observer.wants_story())
    }

    /// What the observer calls the thing of this number.
    pub(crate) fn name(&self, number: u32) -> String {
        self.observer.as_ref().map(|observer| observer.name(number)).unwrap_or_default()
    }
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("seed", &self.seed)
            .field("method", &self.method)
            .field("threads", &self.threads)
            .field("budget", &self.budget)
            .field("restarts", &self.restarts)
            .field("shuffle", &self.shuffle)
            .field("time_limit", &self.time_limit)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_limit_starts_with_each_search() {
        let limit = Duration::from_secs(1);
        let search = Search::new().threads(1).time_limit(limit);
        let earlier = search.started();
        std::thread::sleep(limit);
        assert_eq!(earlier.proceed(), Err(Stop::Time));
        assert_eq!(search.started().proceed(), Ok(()));
    }
}
