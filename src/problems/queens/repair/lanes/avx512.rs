//! Sixteen lanes in one AVX-512 register.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::ops::{Kernel, LANES, Lanes};
use crate::search::cpu::{self, Avx512};

pub(super) fn run(cpu: Avx512, kernel: impl Kernel) {
    cpu::avx512!(cpu, || kernel.run::<Vector>());
}

/// Private, so that only [`run`] can hand it to a kernel.
#[derive(Clone, Copy)]
struct Vector(__m512i);

/// Evaluates intrinsics of AVX-512.
macro_rules! vector {
    ($intrinsics:expr) => {
        // SAFETY: a `Vector` exists only under `run`, and none of the intrinsics touches memory.
        unsafe { $intrinsics }
    };
}

impl Lanes for Vector {
    #[inline(always)]
    fn from_array(lanes: [u32; LANES]) -> Self {
        // SAFETY: both types are 64 bytes, and any bytes are valid in either.
        Self(unsafe { transmute::<[u32; LANES], __m512i>(lanes) })
    }

    #[inline(always)]
    fn to_array(self) -> [u32; LANES] {
        // SAFETY: both types are 64 bytes, and any bytes are valid in either.
        unsafe { transmute::<__m512i, [u32; LANES]>(self.0) }
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(vector!(_mm512_or_si512(self.0, other.0)))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(vector!(_mm512_xor_si512(self.0, other.0)))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(vector!(_mm512_andnot_si512(other.0, self.0)))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(vector!(_mm512_sub_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(vector!(_mm512_max_epu32(self.0, other.0)))
    }

    #[inline(always)]
    fn shl(self, counts: Self) -> Self {
        Self(vector!(_mm512_sllv_epi32(self.0, counts.0)))
    }

    #[inline(always)]
    fn shr(self, counts: Self) -> Self {
        Self(vector!(_mm512_srlv_epi32(self.0, counts.0)))
    }

    #[inline(always)]
    fn if_zero(self, then: Self, otherwise: Self) -> Self {
        Self(vector!(_mm512_mask_blend_epi32(self.zeros() as u16, otherwise.0, then.0)))
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        vector!(_mm512_testn_epi32_mask(self.0, self.0)).into()
    }

    #[inline(always)]
    fn look_up(self, [low, high]: [Self; 2]) -> Self {
        Self(vector!(_mm512_permutex2var_epi32(low.0, self.0, high.0)))
    }

    #[inline(always)]
    fn bit_index(self) -> Self {
        Self::splat(31).without(Self(vector!(_mm512_lzcnt_epi32(self.0))))
    }
}
