//! Local search: start anywhere, then price some moves, choose one and apply it, until no
//! conflict is left.

#[cfg(test)]
pub(crate) mod audit;
mod chooser;
mod policy;
mod pool;

pub use chooser::Chooser;
pub(crate) use policy::{LeastConflicts, Policy, Tabu, TabuRules};
pub(crate) use pool::Pool;

use super::portfolio::Turn;
use super::{Level, Meter, Report, Restarts, Search, Stop, cpu};
use crate::rng::Rng;

/// The schedule for a landscape that names none of its own.
const DEFAULT_RESTARTS: Restarts = Restarts::Luby(1000);

/// A problem as a state with conflicts, and moves that change it.
///
/// Here 1 to 8 get signs that make them add up to 0. `examples/magic_square.rs` is a larger example.
///
/// ```
/// use queenside::{Chooser, Landscape, Meter, Rng, Search, Stop};
///
/// struct Signs(Vec<i64>);
///
/// impl Landscape for Signs {
///     /// The position of the number whose sign flips.
///     type Move = usize;
///     type Solution = Vec<i64>;
///
///     fn start(&mut self, rng: &mut Rng, _meter: &mut Meter<'_>) -> Result<(), Stop> {
///         self.0 = (1..=8).map(|number| [number, -number][rng.below(2)]).collect();
///         Ok(())
///     }
///
///     fn conflicts(&self) -> u64 {
///         self.0.iter().sum::<i64>().unsigned_abs()
///     }
///
///     fn candidates(&mut self, chooser: &mut Chooser<'_, usize>) {
///         let sum: i64 = self.0.iter().sum();
///         for (position, number) in self.0.iter().enumerate() {
///             chooser.offer(position, (sum - 2 * number).abs() - sum.abs());
///         }
///     }
///
///     fn apply(&mut self, position: usize) {
///         self.0[position] *= -1;
///     }
///
///     fn solution(&self) -> Vec<i64> {
///         self.0.clone()
///     }
/// }
///
/// let signed = Search::new().max_steps(100_000).repair(Signs(Vec::new())).solution().unwrap();
/// assert_eq!(signed.iter().sum::<i64>(), 0);
/// ```
pub trait Landscape {
    /// A small change to the state.
    type Move: Copy;
    /// What a state without conflicts stands for.
    type Solution: 'static;

    /// Builds a fresh state, at the beginning and at each restart.
    ///
    /// A start that takes long should call [`Meter::poll`] as it goes.
    fn start(&mut self, rng: &mut Rng, meter: &mut Meter<'_>) -> Result<(), Stop>;

    /// How far the state is from a solution, which has 0.
    fn conflicts(&self) -> u64;

    /// Offers some moves, each priced by the change in conflicts that it would make.
    fn candidates(&mut self, chooser: &mut Chooser<'_, Self::Move>);

    /// Makes a move that the last call of `candidates` offered.
    fn apply(&mut self, chosen: Self::Move);

    /// The present state.
    fn solution(&self) -> Self::Solution;
}

impl Search {
    /// Repairs `landscape` by always taking a cheapest move on offer, with ties broken at random.
    ///
    /// Local search cannot prove that there is no solution, so give it a limit where there may be none.
    pub fn repair<L: Landscape>(&self, landscape: L) -> Report<L::Solution> {
        let restarts = self.restarts.unwrap_or(DEFAULT_RESTARTS);
        Repair::new(landscape, LeastConflicts, self.seed, restarts).finish(&self.started())
    }
}

/// A local search with restarts, which can pause after any step and go on.
pub(crate) struct Repair<L, P> {
    pub(crate) landscape: L,
    policy: P,
    rng: Rng,
    restarts: Restarts,
    attempts: u64,
    /// The steps that the present attempt may still take.
    steps_left: u64,
}

impl<L: Landscape, P: Policy<L>> Repair<L, P> {
    pub(crate) fn new(landscape: L, policy: P, seed: u64, restarts: Restarts) -> Self {
        let rng = Rng::stream(seed, "repair", 0);
        Self { landscape, policy, rng, restarts, attempts: 0, steps_left: 0 }
    }

    /// Searches until there is a solution or a limit.
    pub(crate) fn finish(mut self, search: &Search) -> Report<L::Solution> {
        let mut meter = Meter::new(search);
        let result = self.run(u64::MAX, &mut meter).map(|_| Some(self.landscape.solution()));
        meter.report(result)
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
        meter.apart(|meter| self.landscape.start(&mut self.rng, meter))?;
        self.policy.reset(&self.landscape);
        self.steps_left = self.restarts.cutoff(self.attempts);
        self.attempts += 1;
        if meter.search.is_followed() {
            self.show(meter);
        }
        Ok(())
    }

    fn descend(&mut self, steps: u64, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let followed = meter.search.is_followed();
        cpu::tuned(
            #[inline(always)]
            || {
                for _ in 0..steps {
                    if self.landscape.conflicts() == 0 {
                        break;
                    }
                    meter.step()?;
                    self.step();
                    if followed {
                        self.show(meter);
                    }
                }
                Ok(())
            },
        )
    }

    #[inline(always)]
    fn step(&mut self) {
        let mut chooser = Chooser::new(&mut self.rng, self.policy.bans(&self.landscape));
        self.landscape.candidates(&mut chooser);
        if let Some((chosen, _)) = chooser.chosen() {
            self.policy.record(&self.landscape, chosen, &mut self.rng);
            self.landscape.apply(chosen);
        }
    }

    fn show(&self, meter: &Meter<'_>) {
        let level = Level::Conflicts(self.landscape.conflicts());
        meter.show(level, &|| Some(Box::new(self.landscape.solution())));
    }
}
