//! Exact draws from a counter's tables, whose counts may have any size.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::ordered::{Worker, metered};
use super::{Meter, Stop};
use crate::rng::Rng;

/// A sample for each stream of a batch, or `None` if there is no solution.
pub(crate) type Batch<S> = Option<Vec<S>>;
/// Gives the solution of a unit that has some rank within it.
type Finder<'a, S> = dyn Fn(u64, BigUint, &mut Rng, &mut Meter<'_>) -> Result<S, Stop> + Sync + 'a;

/// A uniform draw from `0..bound`, which must not be empty.
pub(crate) fn below(bound: &BigUint, rng: &mut Rng) -> BigUint {
    assert!(bound.bits() > 0, "cannot draw from an empty range");
    let digits = bound.bits().div_ceil(32);
    loop {
        let draw = BigUint::new((0..digits).map(|_| rng.bits() as u32).collect());
        let draw = draw >> (32 * digits - bound.bits());
        if draw < *bound {
            return draw;
        }
    }
}

/// One of the choices, each as likely as its weight says. Some weight must be above 0.
pub(crate) fn choose<T>(choices: impl Iterator<Item = (T, BigUint)>, rng: &mut Rng) -> T {
    let choices: Vec<_> = choices.collect();
    let mut rank = below(&choices.iter().map(|(_, weight)| weight).sum(), rng);
    let chosen = choices.into_iter().find(|(_, weight)| falls_in(&mut rank, weight));
    chosen.expect("the rank is below the sum of the weights").0
}

/// Whether `rank` is among the next `ways`. If not, it becomes a rank among those that follow.
pub(crate) fn falls_in(rank: &mut BigUint, ways: &BigUint) -> bool {
    let is_within = *rank < *ways;
    if !is_within {
        *rank -= ways;
    }
    is_within
}

/// The solutions of some units, ranked in their order: the rank of each unit's first, and last their number.
pub(super) struct Ranks(Vec<BigUint>);

impl Ranks {
    /// Counts each unit, on threads.
    pub(super) fn count<'a>(
        units: u64,
        counter: &(dyn Fn() -> Worker<'a, BigUint> + Sync),
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut firsts = vec![BigUint::ZERO];
        metered(units, meter, counter, &mut |solutions| {
            firsts.push(solutions + &firsts[firsts.len() - 1]);
            ControlFlow::Continue(())
        })?;
        Ok(Self(firsts))
    }

    fn total(&self) -> &BigUint {
        &self.0[self.0.len() - 1]
    }

    pub(super) fn is_empty(&self) -> bool {
        *self.total() == BigUint::ZERO
    }

    /// A uniform solution, as its unit and its rank within that.
    pub(super) fn draw(&self, rng: &mut Rng) -> (usize, BigUint) {
        let rank = below(self.total(), rng);
        let unit = self.0.partition_point(|first| *first <= rank) - 1;
        (unit, rank - &self.0[unit])
    }
}

/// Counts each unit, and then has `find` revisit one for each sample, both on threads.
pub(crate) fn by_units<'a, S: Send + 'static>(
    units: u64,
    counter: &(dyn Fn() -> Worker<'a, BigUint> + Sync),
    find: &Finder<'_, S>,
    rngs: &mut [Rng],
    meter: &mut Meter<'_>,
) -> Result<Batch<S>, Stop> {
    let ranks = &Ranks::count(units, counter, meter)?;
    if ranks.is_empty() {
        return Ok(None);
    }
    let seeds: &Vec<u64> = &rngs.iter_mut().map(Rng::bits).collect();
    let visit = || {
        Box::new(move |sample: u64, meter: &mut Meter<'_>| {
            let rng = &mut Rng::new(seeds[sample as usize]);
            let (unit, rank) = ranks.draw(rng);
            find(unit as u64, rank, rng, meter)
        }) as _
    };
    let mut found = Vec::new();
    metered(seeds.len() as u64, meter, &visit, &mut |solution: S| {
        found.push(solution);
        ControlFlow::Continue(())
    })?;
    Ok(Some(found))
}

/// Pearson's χ² test that `drawn` comes evenly from `all`, and from nothing else.
#[cfg(test)]
#[track_caller]
pub(crate) fn assert_uniform<S: Eq + std::hash::Hash>(all: &[S], drawn: &[S]) {
    let mut times: std::collections::HashMap<_, _> = all.iter().map(|it| (it, 0.0)).collect();
    drawn.iter().for_each(|it| *times.get_mut(it).expect("a solution") += 1.0);
    let (mean, freedom) = (drawn.len() as f64 / all.len() as f64, all.len() as f64 - 1.0);
    let chi: f64 = times.values().map(|times| (times - mean) * (times - mean) / mean).sum();
    assert!(mean >= 5.0, "too few samples");
    assert!(chi < freedom + 4.0 * (2.0 * freedom).sqrt() + 10.0, "{chi} for {freedom} degrees");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ends_of_a_large_sample_rank_are_uniform() {
        let mut rng = Rng::new(1);
        for bits in [0, 29, 32, 61, 200] {
            let bound = BigUint::from(5u8) << bits;
            let ranks: Vec<_> = (0..2000).map(|_| below(&bound, &mut rng)).collect();
            let all = [0u8, 1, 2, 3, 4].map(BigUint::from);
            assert_uniform(&all, &ranks.iter().map(|rank| rank >> bits).collect::<Vec<_>>());
            assert_uniform(&all, &ranks.iter().map(|rank| rank % 5u8).collect::<Vec<_>>());
        }
    }
}
