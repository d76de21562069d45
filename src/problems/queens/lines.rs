//! Which columns and diagonals hold a queen, in one bit each.

use std::ops::DerefMut;

use super::{Square, memory};
use crate::search::bits::Ones;
use crate::search::cpu::{prefetch, prefetch_far};
use crate::search::{Search, Stop};

/// The lines that one load tells of, wherever in a byte the first one is.
pub(super) const RUN: usize = 56;

/// A line is known by its number: the columns come first, then the rising and the falling diagonals.
#[derive(Default)]
pub(super) struct Lines<Bytes = Vec<u8>> {
    n: usize,
    bits: Bytes,
}

impl Lines {
    pub(super) fn new(n: usize, search: &Search) -> Result<Self, Stop> {
        Ok(Self { n, bits: memory::zeros(5 * n / 8 + size_of::<u64>(), search)? })
    }

    pub(super) fn free_columns(&self) -> impl Iterator<Item = u32> {
        (0..self.n).step_by(RUN).flat_map(|first| {
            let free = !self.run(first) & Ones::first(RUN.min(self.n - first)).0;
            Ones(free).map(move |offset| (first + offset) as u32)
        })
    }

    /// Takes every column but those that are `left`.
    pub(super) fn take_columns_but(&mut self, left: &[u32]) {
        self.bits[..self.n / 8].fill(u8::MAX);
        self.bits[self.n / 8] |= (1 << (self.n % 8)) - 1;
        left.iter().for_each(|&column| self.flip(column as usize));
    }

    /// The same lines for a hot loop, which can then keep their address in a register.
    #[inline(always)]
    pub(super) fn borrowed(&mut self) -> Lines<&mut [u8]> {
        Lines { n: self.n, bits: &mut self.bits }
    }
}

impl<Bytes: DerefMut<Target = [u8]>> Lines<Bytes> {
    #[inline(always)]
    pub(super) fn through(&self, square: Square) -> [usize; 3] {
        let (row, column) = (square.row as usize, square.column as usize);
        [column, self.n + row + column, 4 * self.n + row - column]
    }

    #[inline(always)]
    pub(super) fn diagonals(&self, square: Square) -> [usize; 2] {
        let [_, rising, falling] = self.through(square);
        [rising, falling]
    }

    #[inline(always)]
    pub(super) fn is_taken(&self, line: usize) -> bool {
        u32::from(self.bits[line / 8]) >> (line % 8) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn are_diagonals_free(&self, square: Square) -> bool {
        let [rising, falling] = self.diagonals(square);
        !(self.is_taken(rising) | self.is_taken(falling))
    }

    /// A bit for each square from this one down whose diagonals are free. Only the lowest [`RUN`] hold.
    #[inline(always)]
    pub(super) fn safe_below(&self, square: Square) -> u64 {
        let [rising, falling] = self.diagonals(square);
        !(self.run(rising) | self.run(falling))
    }

    #[inline(always)]
    fn run(&self, first: usize) -> u64 {
        let bytes = self.bits[first / 8..first / 8 + size_of::<u64>()].as_array().expect("a word");
        u64::from_le_bytes(*bytes) >> (first % 8)
    }

    /// Takes a free line, or frees a taken one.
    #[inline(always)]
    pub(super) fn flip(&mut self, line: usize) {
        self.bits[line / 8] ^= 1 << (line % 8);
    }

    /// Takes both diagonals through a square if both are free, and says whether it did.
    #[inline(always)]
    pub(super) fn claim_diagonals(&mut self, square: Square) -> bool {
        let are_free = self.are_diagonals_free(square);
        if are_free {
            self.diagonals(square).into_iter().for_each(|line| self.flip(line));
        }
        are_free
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, line: usize) {
        prefetch(&self.bits, line / 8);
    }

    #[inline(always)]
    pub(super) fn prefetch_diagonals(&self, square: Square) {
        for line in self.diagonals(square) {
            prefetch_far(&self.bits, line / 8);
        }
    }
}
