//! The loop of local search, with its restarts.

use std::marker::PhantomData;

use super::annealing::Annealing;
use super::grounds::{self, Rule};
use super::policy::{LeastConflicts, Policy, TabuList};
use super::{Chooser, Landscape};
use crate::rng::Rng;
use crate::search::portfolio::Turn;
use crate::search::story::Story;
use crate::search::{Level, Meter, Method, Restarts, Search, Stop, cpu};

/// The schedule for a landscape that names none of its own.
const DEFAULT_RESTARTS: Restarts = Restarts::Luby(1000);

/// Repairs a landscape that has no policy and no schedule of its own.
pub(crate) fn plainly<L: Landscape>(
    landscape: L,
    meter: &mut Meter<'_>,
) -> Result<L::Solution, Cut<L::Solution>> {
    Repair::new(landscape, LeastConflicts, meter.search.seed, DEFAULT_RESTARTS).conclude(meter)
}

/// A local search that a limit ended.
pub(crate) struct Cut<S> {
    pub(crate) stop: Stop,
    /// Where it stood, unless it was in a start.
    pub(crate) state: Option<S>,
}

/// A local search with restarts, which can pause after any step and go on.
pub(crate) struct Repair<L, P> {
    pub(crate) landscape: L,
    policy: PhantomData<P>,
    tabu: TabuList,
    noise: f64,
    annealing: Option<Annealing>,
    /// Whether the last start was finished.
    has_state: bool,
    rng: Rng,
    /// The schedule that suits the landscape. The settings may name another.
    usual: Restarts,
    attempts: u64,
    /// The steps that the present attempt may still take.
    steps_left: u64,
}

impl<L: Landscape, P: Policy<L>> Repair<L, P> {
    pub(crate) fn new(landscape: L, _policy: P, seed: u64, usual: Restarts) -> Self {
        let rng = Rng::stream(seed, "repair", 0);
        Self {
            landscape,
            policy: PhantomData,
            tabu: TabuList::default(),
            noise: 0.0,
            annealing: None,
            has_state: false,
            rng,
            usual,
            attempts: 0,
            steps_left: 0,
        }
    }

    /// Searches until there is a solution or a limit.
    pub(crate) fn conclude(
        mut self,
        meter: &mut Meter<'_>,
    ) -> Result<L::Solution, Cut<L::Solution>> {
        match self.run(u64::MAX, meter) {
            Ok(_) => Ok(self.landscape.into_solution()),
            Err(stop) => {
                Err(Cut { stop, state: self.has_state.then(|| self.landscape.into_solution()) })
            }
        }
    }

    /// One turn of at most `steps` steps in a portfolio.
    pub(crate) fn turn(
        &mut self,
        steps: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Turn<L::Solution>, Stop> {
        let solved = self.run(steps, meter)?;
        Ok(if solved { Turn::Solved(self.landscape.solution()) } else { Turn::Paused })
    }

    /// Takes at most `steps` steps, and says whether the landscape is now solved.
    #[inline(never)]
    pub(crate) fn run(&mut self, mut steps: u64, meter: &mut Meter<'_>) -> Result<bool, Stop> {
        while self.attempts == 0 || self.landscape.conflicts() > 0 {
            if self.attempts > 0 && steps == 0 {
                return Ok(false);
            }
            if self.steps_left == 0 {
                self.restart(meter)?;
                continue;
            }
            let before = meter.stats.steps;
            let result = self.descend(steps.min(self.steps_left), meter);
            let taken = meter.stats.steps - before;
            steps -= taken;
            self.steps_left -= taken;
            meter.stats.conflicts = Some(self.landscape.conflicts());
            result?;
        }
        Ok(true)
    }

    fn restart(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        if self.attempts > 0 {
            if meter.stats.steps >= meter.search.budget.steps {
                return Err(Stop::Budget);
            }
            meter.search.proceed()?;
            meter.stats.restarts += 1;
        }
        (self.has_state, meter.stats.conflicts) = (false, None);
        meter.apart(|meter| self.landscape.start(&mut self.rng, meter))?;
        (self.has_state, meter.stats.conflicts) = (true, Some(self.landscape.conflicts()));
        meter.stats.conflicts_at_start.get_or_insert(self.landscape.conflicts());

        let search = meter.search;
        let anneals = search.method == Method::Anneal;
        let tenure = search.tabu.or(anneals.then_some(0));
        self.tabu = TabuList::new(P::places(&self.landscape, tenure), tenure);
        (self.noise, self.annealing) = (
            search.noise,
            anneals.then(|| Annealing::new(search.temperature, self.usual.cutoff(0))),
        );
        // Annealing reheats in place of a restart.
        let restarts =
            search.restarts.unwrap_or(if anneals { Restarts::Never } else { self.usual });
        self.steps_left = restarts.cutoff(self.attempts);
        self.attempts += 1;
        if meter.search.is_followed() {
            let last_attempt = self.attempts.checked_sub(2).map(|last| restarts.cutoff(last));
            let story = meter.search.wants_story().then(|| grounds::of_start(last_attempt));
            self.show(story.as_ref(), meter);
        }
        Ok(())
    }

    fn descend(&mut self, steps: u64, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let (followed, mut story) = (meter.search.is_followed(), None);
        cpu::tuned!(|| {
            for _ in 0..steps {
                if self.landscape.conflicts() == 0 {
                    break;
                }
                meter.step()?;
                let listener = (followed && meter.search.wants_story()).then_some(meter.search);
                self.step(listener, &mut story);
                if followed {
                    self.show(story.take().as_ref(), meter);
                }
            }
            Ok(())
        })
    }

    /// Takes one step, and tells its story if the observer of `listener` wants it.
    #[inline(always)]
    fn step(&mut self, listener: Option<&Search>, story: &mut Option<Story>) {
        let is_noisy = self.noise > 0.0 && self.rng.fraction() < self.noise;
        let bans = self.tabu.bans(self.landscape.conflicts());
        let mut chooser =
            Chooser::new(&mut self.rng, bans).taking_any(is_noisy || self.annealing.is_some());
        self.landscape.candidates(&mut chooser);
        let (ties, offer) = (chooser.ties(), chooser.chosen());
        let taken = offer.filter(|&(_, price)| {
            is_noisy
                || self.annealing.as_mut().is_none_or(|rule| {
                    rule.accepts(price, self.landscape.conflicts(), &mut self.rng)
                })
        });
        if let Some(search) = listener {
            let rule = match &self.annealing {
                _ if is_noisy => Rule::Noise,
                Some(rule) => Rule::Annealing {
                    temperature: rule.temperature(),
                    is_accepted: taken.is_some(),
                },
                None => Rule::Cheapest { ties },
            };
            *story = Some(self.narrate(offer, rule, search));
        }
        if let Some((chosen, _)) = taken {
            P::record(&self.landscape, chosen, &mut self.tabu, &mut self.rng);
            self.landscape.apply(chosen);
        }
    }

    #[cold]
    fn narrate(&self, offer: Option<(L::Move, i64)>, rule: Rule, search: &Search) -> Story {
        let (name, has_tabu) = (&|number| search.name(number), self.tabu.is_in_use());
        match offer {
            Some((chosen, price)) => Story {
                prospects: self.landscape.prospects(chosen),
                ..grounds::of_move(self.landscape.describe(chosen, name), price, rule, has_tabu)
            },
            None => grounds::of_impasse(self.landscape.impasse(name), has_tabu),
        }
    }

    fn show(&self, story: Option<&Story>, meter: &Meter<'_>) {
        let level = Level::Conflicts(self.landscape.conflicts());
        meter.show(level, story, &|| Some(Box::new(self.landscape.solution())));
    }
}
