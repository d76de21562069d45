//! A list to draw from, which may hold numbers that no longer belong in it.
//!
//! Whoever draws such a number strikes it and draws again. That is as uniform as an exact set, and
//! a number that ceases to belong costs nothing until then. The random bits of the next draws are
//! known already, so that a search can prefetch what it will probably need.

use crate::rng::Rng;
use crate::search::cpu::prefetch;

/// The draws whose bits are known.
const FORESEEN: usize = 16;

#[derive(Default)]
pub(super) struct Roll {
    numbers: Vec<u32>,
    /// A bit for each number, so that none is listed twice.
    listed: Vec<u64>,
    coming: [u32; FORESEEN],
    draws: usize,
}

impl Roll {
    pub(super) fn new(bound: usize, rng: &mut Rng) -> Self {
        let (listed, coming) = (vec![0; bound.div_ceil(64)], [(); _].map(|()| rng.bits() as u32));
        Self { numbers: Vec::new(), listed, coming, draws: 0 }
    }

    #[inline(always)]
    pub(super) fn numbers(&self) -> &[u32] {
        &self.numbers
    }

    #[inline(always)]
    pub(super) fn add(&mut self, number: u32) {
        let (word, bit) = (&mut self.listed[number as usize / 64], 1 << (number % 64));
        if *word & bit == 0 {
            *word |= bit;
            self.numbers.push(number);
        }
    }

    /// Takes out the number at `place`, and puts the last one there.
    #[inline(always)]
    pub(super) fn strike(&mut self, place: usize) {
        let number = self.numbers.swap_remove(place);
        self.listed[number as usize / 64] &= !(1 << (number % 64));
    }

    #[inline(always)]
    pub(super) fn swap(&mut self, a: usize, b: usize) {
        self.numbers.swap(a, b);
    }

    /// A uniformly random place. The roll must not be empty.
    #[inline(always)]
    pub(super) fn draw(&mut self, rng: &mut Rng) -> usize {
        loop {
            let place = self.place(0);
            self.coming[self.draws % FORESEEN] = rng.bits() as u32;
            self.draws += 1;
            prefetch(&self.numbers, self.place(FORESEEN - 1));
            if place < self.numbers.len() {
                return place;
            }
        }
    }

    /// The number that a later draw will probably give. It is only good for hints.
    #[inline(always)]
    pub(super) fn foresee(&self, later: usize) -> Option<u32> {
        self.numbers.get(self.place(later)).copied()
    }

    /// A place below a power of two, so that it seldom changes with the length.
    #[inline(always)]
    fn place(&self, later: usize) -> usize {
        let bits = self.coming[(self.draws + later) % FORESEEN];
        bits as usize & (self.numbers.len().next_power_of_two() - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_listed_number_is_drawn_equally_often() {
        let mut rng = Rng::new(1);
        let mut roll = Roll::new(100, &mut rng);
        [70, 3, 64, 3, 9, 99, 70, 5].into_iter().for_each(|number| roll.add(number));
        roll.strike(1);
        roll.strike(0);
        roll.add(3);
        let mut times = [0; 100];
        for _ in 0..5000 {
            let place = roll.draw(&mut rng);
            times[roll.numbers()[place] as usize] += 1;
        }
        assert_eq!(roll.numbers().len(), 5);
        assert!([3, 5, 9, 64, 99].iter().all(|&number| (900..1100).contains(&times[number])));
    }
}
