//! Sixteen lanes in an array, for any processor.

use std::array;

use super::ops::{LANES, Lanes};

#[derive(Clone, Copy)]
pub(super) struct Portable([u32; LANES]);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        Self(array::from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }
}

impl Lanes for Portable {
    #[inline(always)]
    fn from_array(lanes: [u32; LANES]) -> Self {
        Self(lanes)
    }

    #[inline(always)]
    fn to_array(self) -> [u32; LANES] {
        self.0
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_sub)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.zip(other, u32::max)
    }

    #[inline(always)]
    fn shl(self, counts: Self) -> Self {
        self.zip(counts, u32::unbounded_shl)
    }

    #[inline(always)]
    fn shr(self, counts: Self) -> Self {
        self.zip(counts, u32::unbounded_shr)
    }

    #[inline(always)]
    fn if_zero(self, then: Self, otherwise: Self) -> Self {
        Self(array::from_fn(
            |lane| if self.0[lane] == 0 { then.0[lane] } else { otherwise.0[lane] },
        ))
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        (0..LANES).map(|lane| u32::from(self.0[lane] == 0) << lane).sum()
    }

    #[inline(always)]
    fn look_up(self, table: [Self; 2]) -> Self {
        Self(self.0.map(|entry| table[entry as usize / LANES % 2].0[entry as usize % LANES]))
    }

    #[inline(always)]
    fn bit_index(self) -> Self {
        Self(self.0.map(|lane| lane.trailing_zeros() % 32))
    }
}
