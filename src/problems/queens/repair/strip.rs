//! The diagonals that cross a group of sixteen rows in a window, as vectors.

use super::diagonals::Layout;
use super::lanes::{LANES, Lanes};
use crate::search::cpu::prefetch;

/// Where the diagonals of one family begin, for a block of rows in window 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    /// The places of the word that holds the lowest diagonal, and of the next word.
    places: [u32; 2],
    /// The bits of the first word from that diagonal up: 32, or 31.
    room: u32,
}

impl Origin {
    #[inline(always)]
    pub(super) fn new(layout: Layout, family: u32, lowest: u32) -> Self {
        let places = [layout.place(family, lowest / 32), layout.place(family, lowest / 32 + 1)];
        Self { places, room: 32 - lowest % 32 }
    }

    #[inline(always)]
    fn places(self, window: u32) -> [usize; 2] {
        let offset = window as usize * LANES;
        [self.places[0] as usize + offset, self.places[1] as usize + offset]
    }

    /// The low words alone: about the diagonals of one row, which is good enough to count open squares.
    #[inline(always)]
    pub(super) fn glance<V: Lanes>(self, words: &[u32], window: u32) -> V {
        V::load(words, self.places(window)[0])
    }

    #[inline(always)]
    pub(super) fn prefetch(self, words: &[u32], window: u32) {
        let [low, high] = self.places(window);
        // A vector straddles two cache lines, and the window before it has fetched the first.
        prefetch(words, low + LANES - 1);
        prefetch(words, high + LANES - 1);
    }
}

/// The diagonals of one family in one window. Those of a lane are 32 bits that straddle two words.
pub(super) struct Strip<V> {
    places: [usize; 2],
    low: V,
    high: V,
    /// How far into the low word each lane's diagonals begin, from 0 to 32.
    shift: V,
    /// How many of them the low word holds.
    in_low: V,
}

impl<V: Lanes> Strip<V> {
    /// The strip whose lanes begin `above` the origin by some diagonals.
    #[inline(always)]
    pub(super) fn load(words: &[u32], origin: Origin, above: V, window: u32) -> Self {
        let (places, in_low) = (origin.places(window), V::splat(origin.room).sub(above));
        let (low, high) = (V::load(words, places[0]), V::load(words, places[1]));
        Self { places, low, high, shift: V::splat(32).sub(in_low), in_low }
    }

    /// The squares whose diagonal has a queen.
    #[inline(always)]
    pub(super) fn taken(&self) -> V {
        self.low.shr(self.shift).or(self.high.shl(self.in_low))
    }

    /// Writes the strip back with the diagonals of `squares` taken.
    #[inline(always)]
    pub(super) fn store_with(self, squares: V, words: &mut [u32]) {
        self.low.or(squares.shl(self.shift)).store(words, self.places[0]);
        self.high.or(squares.shr(self.in_low)).store(words, self.places[1]);
    }
}
