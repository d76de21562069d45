//! Metropolis's chain on permutations: two rows swap their columns, and each attacking pair makes a
//! board e^β times less likely.

use crate::rng::Rng;
use crate::search::{Meter, Stop, cpu};

/// A larger rise than this is never taken. It would need a diagonal with a dozen queens.
const RISES: usize = 32;
/// At β = ln n + this, about two readings in three have no conflict.
const SAMPLING_BETA: f64 = 1.0;
/// The sweeps between two readings, in which each queen moves some dozens of times.
const SWEEPS_PER_READING: u32 = 2000;

pub(super) struct Chain {
    columns: Vec<u32>,
    /// The queens on each rising diagonal, and on each falling one.
    rising: Vec<u8>,
    falling: Vec<u8>,
    pub(super) attacks: u64,
    /// For each rise, its chance in 2^32.
    chances: [u64; RISES],
}

impl Chain {
    /// A uniformly random permutation, which is the chain's law at β = 0.
    pub(super) fn new(n: u32, rng: &mut Rng) -> Self {
        let mut columns: Vec<u32> = (0..n).collect();
        rng.shuffle(&mut columns);
        let n = columns.len();
        // With a power of two for their length, a mask stands in for the check of each index.
        let [mut rising, mut falling] = [(); 2].map(|()| vec![0u8; (2 * n).next_power_of_two()]);
        let mut attacks = 0;
        for (row, column) in columns.iter().map(|&column| column as usize).enumerate() {
            for queens in [&mut rising[row + column], &mut falling[n + column - row]] {
                attacks += u64::from(*queens);
                *queens += 1;
            }
        }
        Self { columns, rising, falling, attacks, chances: [1 << 32; RISES] }
    }

    pub(super) fn set_beta(&mut self, beta: f64) {
        let (factor, mut chance) = (libm::exp(-beta), (1u64 << 32) as f64);
        for slot in &mut self.chances {
            (*slot, chance) = (chance as u64, chance * factor);
        }
    }

    /// In a sweep each row tries the one that is a random distance further on, round the board.
    pub(super) fn sweep(
        &mut self,
        sweeps: u32,
        rng: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let n = self.columns.len();
        meter.pay_steps(n as u64 * u64::from(sweeps))?;
        let mut own = rng.clone();
        cpu::tuned!(|| {
            for _ in 0..if n > 1 { sweeps } else { 0 } {
                self.pair_all(1 + own.below(n - 1), &mut own);
            }
        });
        *rng = own;
        Ok(())
    }

    #[inline(always)]
    fn pair_all(&mut self, distance: usize, rng: &mut Rng) {
        let (columns, mask) = (&mut self.columns[..], self.rising.len() - 1);
        let (n, rising, falling) =
            (columns.len(), &mut self.rising[..=mask], &mut self.falling[..=mask]);
        for i in 0..n {
            let j = if i + distance < n { i + distance } else { i + distance - n };
            let (a, b) = (columns[i] as usize, columns[j] as usize);
            let lines =
                |row: usize, column: usize| ((row + column) & mask, (n + column - row) & mask);
            let queens =
                |(up, down): (usize, usize)| i32::from(rising[up]) + i32::from(falling[down]);
            let (old, new) = ([lines(i, a), lines(j, b)], [lines(i, b), lines(j, a)]);
            // Two queens on one diagonal are on one again after the swap. Their attack is counted
            // twice among the old ones, and not at all among the new.
            let mutual = 2 * i32::from((old[0].0 == old[1].0) | (old[0].1 == old[1].1));
            let rise =
                queens(new[0]) + queens(new[1]) + 4 + mutual - queens(old[0]) - queens(old[1]);
            if rng.bits() >> 32 < self.chances[rise.clamp(0, RISES as i32 - 1) as usize] {
                for ((up, down), (new_up, new_down)) in old.into_iter().zip(new) {
                    rising[up] -= 1;
                    falling[down] -= 1;
                    rising[new_up] += 1;
                    falling[new_down] += 1;
                }
                columns.swap(i, j);
                self.attacks = self.attacks.wrapping_add_signed(rise.into());
            }
        }
    }
}

/// Cools, and then looks at fixed times until it sees a solution. The first solution that the chain
/// meets would be biased towards those with many neighbours.
pub(super) fn sample(n: u32, rng: &mut Rng, meter: &mut Meter<'_>) -> Result<Vec<u32>, Stop> {
    const STAGES: u32 = 20;
    let (mut chain, beta) = (Chain::new(n, rng), libm::log(n.into()) + SAMPLING_BETA);
    for stage in 1..=STAGES {
        chain.set_beta(beta * (f64::from(stage) / f64::from(STAGES)).sqrt());
        chain.sweep(SWEEPS_PER_READING / 2 / STAGES, rng, meter)?;
    }
    loop {
        chain.sweep(SWEEPS_PER_READING, rng, meter)?;
        if chain.attacks == 0 {
            return Ok(chain.columns);
        }
    }
}
