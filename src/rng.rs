//! One seed, many independent streams.
//!
//! Bounded draws and shuffles are written here and pinned by test vectors, because a seed must
//! give the same answer in every build, and a dependency's may change in a minor release.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

/// The random generator of every search: xoshiro256++ (Blackman and Vigna).
///
/// ```
/// let mut rng = queenside::Rng::new(7);
/// let mut cards = [1, 2, 3, 4];
/// rng.shuffle(&mut cards);
/// assert!(rng.below(6) < 6);
/// ```
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// The generator for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// The stream of one run, probe or unit. A stream never belongs to a thread.
    pub(crate) fn stream(seed: u64, purpose: &str, index: u64) -> Self {
        Self::new(derive(seed, purpose, index))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to 1, without 1.
    #[inline]
    pub(crate) fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A uniform draw from `0..bound`.
    ///
    /// # Panics
    /// If `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.below_u64(bound as u64) as usize
    }

    /// A uniform draw from `0..bound`, by Lemire's multiply-and-reject method.
    #[inline]
    pub(crate) fn below_u64(&mut self, bound: u64) -> u64 {
        assert!(bound > 0, "cannot draw from an empty range");
        loop {
            let product = u128::from(self.bits()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// A uniformly chosen item of a slice that is not empty.
    #[inline]
    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// A seed that is independent of `seed` and of the result for any other purpose or index.
pub(crate) fn derive(seed: u64, purpose: &str, index: u64) -> u64 {
    let named = purpose.bytes().map(u64::from).fold(seed, mix);
    mix(named, index)
}

/// Folds `part` into `key`, with SplitMix64's finaliser.
#[inline]
pub(crate) fn mix(key: u64, part: u64) -> u64 {
    fn scramble(mut z: u64) -> u64 {
        z = z.wrapping_add(0x9e37_79b9_7f4a_7c15);
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }
    scramble(scramble(key) ^ part)
}

/// Cuts random bits down to a seed below 10^15, which spreadsheets and JavaScript keep whole.
pub(crate) fn short_seed(bits: u64) -> u64 {
    bits % 1_000_000_000_000_000
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashMap;

    // The pinned values come from a separate implementation of the published algorithms.
    #[test]
    fn raw_output_is_pinned() {
        let mut rng = Rng::new(0);
        assert_eq!([rng.bits(), rng.bits()], [5987356902031041503, 7051070477665621255]);
        assert_eq!(Rng::stream(1, "probe", 2).bits(), 3911727662443772740);
    }

    #[test]
    fn draws_and_shuffles_are_pinned() {
        let mut rng = Rng::new(42);
        assert_eq!([10, 1000, 1, 7].map(|n| rng.below(n)), [8, 318, 0, 4]);
        let mut items = [0, 1, 2, 3, 4, 5, 6, 7];
        rng.shuffle(&mut items);
        assert_eq!(items, [7, 1, 2, 5, 3, 0, 4, 6]);
    }

    #[test]
    fn every_order_is_equally_likely() {
        let mut seen = HashMap::new();
        for index in 0..24_000 {
            let mut items = [0, 1, 2, 3];
            Rng::stream(5, "test", index).shuffle(&mut items);
            *seen.entry(items).or_insert(0) += 1;
        }
        assert_eq!(seen.len(), 24);
        assert!(seen.values().all(|times| (860..1140).contains(times)));
    }
}
