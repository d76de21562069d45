//! The number of boards by annealed importance sampling (Neal).
//!
//! A run starts from a random permutation with the weight n!, and cools. Whenever β rises by δ, its
//! weight falls by e^(δ × attacks). With 0 for a run that ends in conflict, the mean weight is an
//! unbiased estimate of Q(n), however fast the runs cool. Haste only widens the spread.

use std::ops::ControlFlow;

use super::tempered::Chain;
use crate::magnitude::Magnitude;
use crate::platform::Instant;
use crate::rng::Rng;
use crate::search::estimate::{Estimate, Moments};
use crate::search::ordered::metered;
use crate::search::{Budget, Meter, Stop, parallel};

pub(crate) const LARGEST_COUNTED: u32 = 20_000;
/// The sweeps of a run for each row. They keep the variance of the weights' logarithms near 1.
const SWEEPS_PER_ROW: u64 = 40;
/// β = −`EASING` × ln(1 − t) spends the time where the attacks vary most, and ends at ln n + `FROST`.
const EASING: f64 = 3.5;
const FROST: f64 = 6.0;
/// β rises after about this many steps. Longer stages skew the weights of small boards.
const STEPS_PER_STAGE: u32 = 64;
/// A shortage of steps shortens the runs before it leaves fewer than this.
const FEWEST_RUNS: u64 = 32;
/// The work where no limit says how much.
const DEFAULT_STEPS: u64 = 2_000_000_000;
const MOST_DEFAULT_RUNS: u64 = 10_000;
/// Short runs are handed to the threads in batches of about this many steps.
const STEPS_PER_BATCH: u64 = 1 << 21;

/// Makes `runs` runs, or else as many as the budget or the time allows.
pub(crate) fn count(n: u32, runs: Option<u64>, meter: &mut Meter<'_>) -> Result<Estimate, Stop> {
    let (seed, sweeps) = (meter.search.seed, STEPS_PER_STAGE.div_ceil(n));
    let stage = u64::from(n) * u64::from(sweeps);
    let full = (SWEEPS_PER_ROW * u64::from(n) + 200) / u64::from(sweeps) + 1;
    let granted = granted_steps(n, meter)?;
    let steps = granted.unwrap_or(if runs.is_some() { u64::MAX } else { DEFAULT_STEPS });
    let stages = (steps / runs.unwrap_or(FEWEST_RUNS) / stage).clamp(1, full);
    let runs = runs
        .unwrap_or((steps / stage / stages).min(granted.map_or(MOST_DEFAULT_RUNS, |_| u64::MAX)))
        .max(1);

    let batch = (STEPS_PER_BATCH / stage / stages).max(1);
    let permutations: f64 = (1..=n).map(|k| libm::log(k.into())).sum();
    let hand = || {
        Box::new(|unit: u64, meter: &mut Meter<'_>| {
            let (numbers, mut weights) =
                (unit * batch..runs.min((unit + 1) * batch), Moments::default());
            for number in numbers.clone() {
                let loss = run(n, stages, sweeps, &mut Rng::stream(seed, "anneal", number), meter)?;
                weights.absorb(Moments::of(
                    loss.map_or(Magnitude::ZERO, |loss| Magnitude::exp(permutations - loss)),
                ));
            }
            Ok((numbers.end, weights))
        }) as _
    };
    let (mut finished, mut all) = (0, Moments::default());
    // The runs are cut to the budget, so it need not hold them to one thread.
    let mut search = meter.search.clone();
    search.budget = if runs.saturating_mul(stages * stage) <= steps {
        Budget::UNLIMITED
    } else {
        search.budget
    };
    let end = meter.under(&search, |meter| {
        metered(runs.div_ceil(batch), meter, &hand, &mut |(end, weights)| {
            finished = end;
            all.absorb(weights);
            ControlFlow::Continue(())
        })
    });
    end.or_else(|stop| if finished > 0 { Ok(()) } else { Err(stop) })
        .map(|()| Estimate::of_runs(finished, all))
}

/// The steps of the budget, or else those that should fit in the time limit, if there is either.
fn granted_steps(n: u32, meter: &Meter<'_>) -> Result<Option<u64>, Stop> {
    const TRIAL_STEPS: u32 = 1 << 20;
    let search = meter.search;
    if search.budget.steps != u64::MAX || search.time_left().is_none() {
        return Ok(Some(search.budget.steps).filter(|&steps| steps != u64::MAX));
    }
    let (began, mut trial) = (Instant::now(), Meter::new(search));
    run(n, 32, (TRIAL_STEPS / 32).div_ceil(n), &mut Rng::new(0), &mut trial)?;
    let rate = (trial.stats.steps * search.threads.min(parallel::cores()) as u64) as f64
        / began.elapsed().as_secs_f64();
    Ok(search.time_left().map(|left| (rate * left.as_secs_f64()) as u64))
}

/// The logarithm of what a run's weight has lost, unless it ends in conflict.
fn run(
    n: u32,
    stages: u64,
    sweeps: u32,
    rng: &mut Rng,
    meter: &mut Meter<'_>,
) -> Result<Option<f64>, Stop> {
    let end = 1.0 - libm::exp(-(libm::log(n.into()) + FROST) / EASING);
    let (mut chain, mut beta, mut loss) = (Chain::new(n, rng), 0.0, 0.0);
    for stage in 1..=stages {
        let next = -EASING * libm::log(1.0 - end * stage as f64 / stages as f64);
        loss += (next - beta) * chain.attacks as f64;
        beta = next;
        chain.set_beta(beta);
        chain.sweep(sweeps, rng, meter)?;
    }
    Ok((chain.attacks == 0).then_some(loss))
}
