//! Words whose changes can be undone.

use std::ops::Range;

use super::trail::{Level, Trail};

#[derive(Clone, Default)]
pub(crate) struct Cells {
    words: Vec<u64>,
    pub(crate) trail: Trail<u64>,
}

impl Cells {
    /// Adds cells that hold `word`, and gives the place of the first.
    pub(crate) fn reserve(&mut self, count: usize, word: u64) -> usize {
        self.trail.add_places(count);
        self.words.resize(self.words.len() + count, word);
        self.words.len() - count
    }

    pub(crate) fn len(&self) -> usize {
        self.words.len()
    }

    #[inline(always)]
    pub(crate) fn get(&self, place: usize) -> u64 {
        self.words[place]
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, place: usize, word: u64) {
        self.trail.save(place, std::mem::replace(&mut self.words[place], word));
    }

    /// Puts a number in a cell, and gives the one that was there.
    #[inline(always)]
    pub(crate) fn replace(&mut self, place: usize, number: i64) -> i64 {
        let old = self.get(place) as i64;
        if old != number {
            self.set(place, number as u64);
        }
        old
    }

    /// A bit of the cells from `first` on.
    #[inline(always)]
    pub(crate) fn flag(&self, first: usize, bit: usize) -> bool {
        self.words[first + bit / 64] >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn raise(&mut self, first: usize, bit: usize) {
        self.set(first + bit / 64, self.words[first + bit / 64] | 1 << (bit % 64));
    }

    #[inline(always)]
    pub(crate) fn lower(&mut self, first: usize, bit: usize) {
        self.set(first + bit / 64, self.words[first + bit / 64] & !(1 << (bit % 64)));
    }

    /// Takes the bits up to the first that is not raised out of a range, and gives that one.
    #[inline(always)]
    pub(crate) fn next_unflagged(&self, first: usize, bits: &mut Range<usize>) -> Option<usize> {
        while bits.start < bits.end {
            match !self.words[first + bits.start / 64] >> (bits.start % 64) {
                0 => bits.start += 64 - bits.start % 64,
                word => return bits.nth(word.trailing_zeros() as usize),
            }
        }
        None
    }

    pub(crate) fn mark(&mut self) -> Level {
        self.trail.open()
    }

    #[inline]
    pub(crate) fn undo(&mut self, level: Level) {
        self.trail.undo(level, |place, word| self.words[place] = word);
    }
}
