//! [`Lanes`] in WebAssembly: eight lanes.

use std::arch::wasm32::*;

use super::Kernel;
use super::ops::{Lanes, MAX_LANES, PACKINGS};

#[target_feature(enable = "simd128")]
pub(super) fn run(kernel: impl Kernel) {
    kernel.run(Simd128);
}

/// A runtime without these instructions refuses the whole module, so there is nothing to detect.
#[derive(Clone, Copy)]
struct Simd128;

impl Lanes for Simd128 {
    const COUNT: usize = 8;
    type Vector = v128;

    #[inline(always)]
    fn splat(self, value: u16) -> v128 {
        u16x8_splat(value)
    }

    #[inline(always)]
    fn load(self, from: &[u16; MAX_LANES]) -> v128 {
        // SAFETY: `from` has more than the 8 lanes read, which need no alignment.
        unsafe { v128_load(from.as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, vector: v128, to: &mut [u16; MAX_LANES]) {
        // SAFETY: `to` has more than the 8 lanes written, which need no alignment.
        unsafe { v128_store(to.as_mut_ptr().cast(), vector) }
    }

    #[inline(always)]
    fn lowest_bit(self, vector: v128) -> v128 {
        v128_and(vector, i16x8_neg(vector))
    }

    #[inline(always)]
    fn without(self, vector: v128, bits: v128) -> v128 {
        v128_andnot(vector, bits)
    }

    #[inline(always)]
    fn min(self, a: v128, b: v128) -> v128 {
        u16x8_min(a, b)
    }

    #[inline(always)]
    fn multiply_low(self, a: v128, b: v128) -> v128 {
        u16x8_mul(a, b)
    }

    #[inline(always)]
    fn multiply_high(self, a: v128, b: v128) -> v128 {
        let (low, high) = (u32x4_extmul_low_u16x8(a, b), u32x4_extmul_high_u16x8(a, b));
        u16x8_shuffle::<1, 3, 5, 7, 9, 11, 13, 15>(low, high)
    }

    #[inline(always)]
    fn nonzero(self, vector: v128) -> u32 {
        u16x8_bitmask(u16x8_ne(vector, u16x8_splat(0))).into()
    }

    #[inline(always)]
    fn pack(self, vector: v128, keep: u32, to: &mut [u16; MAX_LANES]) {
        // SAFETY: a packing has the 16 bytes read, which need no alignment.
        let packing = unsafe { v128_load(PACKINGS[usize::from(keep as u8)].as_ptr().cast()) };
        self.store(u8x16_swizzle(vector, packing), to);
    }
}
