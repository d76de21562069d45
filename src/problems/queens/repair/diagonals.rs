//! Which diagonals hold a queen, in one bit each.
//!
//! Light and dark squares never share a diagonal, so each colour numbers its own, and has a bit set
//! for the rising family and one for the falling. A set keeps its even words in one plane and its
//! odd words in another, so that one vector load fetches every other word.

use std::ops::DerefMut;

use super::super::memory;
use super::lanes::LANES;
use crate::search::cpu::prefetch_far;
use crate::search::{Search, Stop};

/// The most squares that [`Diagonals::free_among`] tests at once.
pub(super) const SQUARES: usize = 64;

/// Where the diagonals of a board lie in memory. Every number fits 32 bits, even on the largest board.
#[derive(Clone, Copy, Default)]
pub(super) struct Layout {
    /// The number of the falling diagonal through the first square: a multiple of 32.
    centre: u32,
    /// The words in a plane.
    plane: u32,
    /// The place of the first dark word.
    dark: u32,
}

impl Layout {
    pub(super) fn new(n: u32) -> Self {
        let words = n.div_ceil(64);
        // A vector of the last columns may reach past the edge of the board.
        let plane = words + LANES as u32 + 1;
        Self { centre: 32 * words, plane, dark: 4 * plane }
    }

    /// The rising and the falling diagonal through a square, among those of its colour.
    #[inline(always)]
    pub(super) fn through(self, row: u32, column: u32) -> [u32; 2] {
        let rising = row / 2 + column / 2 + (row & column & 1);
        [rising, self.centre + column / 2 - row / 2 - (row & !column & 1)]
    }

    /// The place, among the words of one colour, of a word of the rising (0) or falling (1) set.
    #[inline(always)]
    pub(super) fn place(self, family: u32, word: u32) -> u32 {
        (2 * family + word % 2) * self.plane + word / 2
    }

    /// The place and the bit of each diagonal through a square.
    #[inline(always)]
    fn bits(self, row: u32, column: u32) -> [(u32, u32); 2] {
        let [rising, falling] = self.through(row, column);
        let colour = (row ^ column) % 2 * self.dark;
        let bit = |family, line: u32| (colour + self.place(family, line / 32), 1 << (line % 32));
        [bit(0, rising), bit(1, falling)]
    }
}

/// Thirty-two diagonals of one family, within the two words that they straddle.
struct Span {
    places: [usize; 2],
    bits: u64,
    shift: u32,
}

impl Span {
    #[inline(always)]
    fn taken(&self) -> u32 {
        (self.bits >> self.shift) as u32
    }

    #[inline(always)]
    fn store_with(self, taken: u32, words: &mut [u32]) {
        let bits = self.bits | u64::from(taken) << self.shift;
        (words[self.places[0]], words[self.places[1]]) = (bits as u32, (bits >> 32) as u32);
    }
}

/// The diagonals of a whole board or, with borrowed words, of one colour.
#[derive(Default)]
pub(super) struct Diagonals<Words = Vec<u32>> {
    pub(super) layout: Layout,
    pub(super) words: Words,
}

impl Diagonals {
    pub(super) fn new(n: u32, search: &Search) -> Result<Self, Stop> {
        let layout = Layout::new(n);
        Ok(Self { layout, words: memory::zeros(2 * layout.dark as usize, search)? })
    }

    /// The light diagonals and the dark ones. Each must be asked only about squares of its colour.
    pub(super) fn colours(&mut self) -> [Diagonals<&mut [u32]>; 2] {
        let (light, dark) = self.words.split_at_mut(self.layout.dark as usize);
        [light, dark].map(|words| Diagonals { layout: Layout { dark: 0, ..self.layout }, words })
    }
}

impl<Words: DerefMut<Target = [u32]>> Diagonals<Words> {
    #[inline(always)]
    pub(super) fn are_free(&self, row: u32, column: u32) -> bool {
        self.are_clear(self.layout.bits(row, column))
    }

    /// A bit for each square whose diagonals are free. No branch depends on them, so cache misses overlap.
    #[inline(always)]
    pub(super) fn free_among(&self, rows: &[u32], columns: &[u32]) -> u64 {
        let count = rows.len().min(columns.len()).min(SQUARES);
        // Apart from the loads, and in four arrays, this arithmetic vectorises.
        let [mut rising, mut falling, mut rising_bit, mut falling_bit] = [[0; SQUARES]; 4];
        for i in 0..count {
            [(rising[i], rising_bit[i]), (falling[i], falling_bit[i])] =
                self.layout.bits(rows[i], columns[i]);
        }
        let free =
            |i: usize| self.are_clear([(rising[i], rising_bit[i]), (falling[i], falling_bit[i])]);
        (0..count).rev().fold(0, |mask, i| 2 * mask + u64::from(free(i)))
    }

    /// Takes the diagonals of the square that `choose` picks, if any, and returns its bit. It gets a
    /// bit for each free one among 32: this square, and those 2, 4… rows below.
    #[inline(always)]
    pub(super) fn claim_below(
        &mut self,
        row: u32,
        column: u32,
        choose: impl FnOnce(u32) -> u32,
    ) -> u32 {
        let [rising, falling] = self.layout.through(row, column);
        // The falling diagonals are numbered from the last row up.
        let (rising, falling) = (self.span(0, rising), self.span(1, falling - 31));
        let chosen = choose(!(rising.taken() | falling.taken().reverse_bits()));
        rising.store_with(chosen, &mut self.words);
        falling.store_with((1u32 << 31).unbounded_shr(chosen.trailing_zeros()), &mut self.words);
        chosen
    }

    #[inline(always)]
    fn span(&self, family: u32, lowest: u32) -> Span {
        let places = [0, 1].map(|word| self.layout.place(family, lowest / 32 + word) as usize);
        let bits = u64::from(self.words[places[0]]) | u64::from(self.words[places[1]]) << 32;
        Span { places, bits, shift: lowest % 32 }
    }

    /// Hints at a call of [`claim_below`](Self::claim_below) for this block of rows or the next.
    #[inline(always)]
    pub(super) fn prefetch_below(&self, row: u32, column: u32) {
        let [rising, falling] = self.layout.through(row, column);
        for (family, word) in [(0, rising / 64 * 2), (1, falling / 64 * 2)] {
            prefetch_far(&self.words, self.layout.place(family, word) as usize);
            prefetch_far(&self.words, self.layout.place(family, word + 1) as usize);
        }
    }

    /// Takes both diagonals through a square if both are free, and says whether it did.
    #[inline(always)]
    pub(super) fn claim(&mut self, row: u32, column: u32) -> bool {
        let bits = self.layout.bits(row, column);
        let free = self.are_clear(bits);
        if free {
            bits.into_iter().for_each(|(place, bit)| self.words[place as usize] |= bit);
        }
        free
    }

    /// Gives back the diagonals that were claimed for a square.
    #[inline(always)]
    pub(super) fn release(&mut self, row: u32, column: u32) {
        for (place, bit) in self.layout.bits(row, column) {
            self.words[place as usize] &= !bit;
        }
    }

    #[inline(always)]
    fn are_clear(&self, [(rising, rising_bit), (falling, falling_bit)]: [(u32, u32); 2]) -> bool {
        (self.words[rising as usize] & rising_bit) | (self.words[falling as usize] & falling_bit)
            == 0
    }
}
