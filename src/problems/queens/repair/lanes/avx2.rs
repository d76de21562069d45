//! Sixteen lanes in two AVX2 registers.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::ops::{Kernel, LANES, Lanes};
use crate::search::cpu::{self, Avx2};

pub(super) fn run(cpu: Avx2, kernel: impl Kernel) {
    cpu::avx2!(cpu, || kernel.run::<Vector>());
}

/// Private, so that only [`run`] can hand it to a kernel.
#[derive(Clone, Copy)]
struct Vector([__m256i; 2]);

/// Evaluates AVX2 intrinsics for each half. A closure would not be compiled for AVX2.
macro_rules! each {
    (|$half:ident| $intrinsics:expr) => {{
        let mut halves = Vector::splat(0).0;
        for $half in 0..2 {
            // SAFETY: a `Vector` exists only under `run`, and none of the intrinsics touches memory.
            halves[$half] = unsafe { $intrinsics };
        }
        Vector(halves)
    }};
}

impl Vector {
    /// The entry of a table of eight that each lane's three low bits name.
    #[inline(always)]
    fn pick(self, table: __m256i) -> Self {
        each!(|half| _mm256_permutevar8x32_epi32(table, self.0[half]))
    }

    /// All ones in the lanes that are 0.
    #[inline(always)]
    fn is_zero(self) -> Self {
        each!(|half| _mm256_cmpeq_epi32(self.0[half], _mm256_setzero_si256()))
    }
}

impl Lanes for Vector {
    #[inline(always)]
    fn from_array(lanes: [u32; LANES]) -> Self {
        // SAFETY: both types are 64 bytes, and any bytes are valid in either.
        Self(unsafe { transmute::<[u32; LANES], [__m256i; 2]>(lanes) })
    }

    #[inline(always)]
    fn to_array(self) -> [u32; LANES] {
        // SAFETY: both types are 64 bytes, and any bytes are valid in either.
        unsafe { transmute::<[__m256i; 2], [u32; LANES]>(self.0) }
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        each!(|half| _mm256_or_si256(self.0[half], other.0[half]))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        each!(|half| _mm256_xor_si256(self.0[half], other.0[half]))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        each!(|half| _mm256_andnot_si256(other.0[half], self.0[half]))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        each!(|half| _mm256_sub_epi32(self.0[half], other.0[half]))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        each!(|half| _mm256_max_epu32(self.0[half], other.0[half]))
    }

    #[inline(always)]
    fn shl(self, counts: Self) -> Self {
        each!(|half| _mm256_sllv_epi32(self.0[half], counts.0[half]))
    }

    #[inline(always)]
    fn shr(self, counts: Self) -> Self {
        each!(|half| _mm256_srlv_epi32(self.0[half], counts.0[half]))
    }

    #[inline(always)]
    fn if_zero(self, then: Self, otherwise: Self) -> Self {
        let zero = self.is_zero();
        each!(|half| _mm256_blendv_epi8(otherwise.0[half], then.0[half], zero.0[half]))
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        let [low, high] = self.is_zero().0;
        // SAFETY: a `Vector` exists only under `run`.
        unsafe {
            (_mm256_movemask_ps(_mm256_castsi256_ps(low))
                | _mm256_movemask_ps(_mm256_castsi256_ps(high)) << 8) as u32
        }
    }

    #[inline(always)]
    fn look_up(self, [Self([a, b]), Self([c, d])]: [Self; 2]) -> Self {
        let [has_8, has_16] = [self.without(Self::splat(!8)), self.without(Self::splat(!16))];
        let low = has_8.if_zero(self.pick(a), self.pick(b));
        has_16.if_zero(low, has_8.if_zero(self.pick(c), self.pick(d)))
    }

    #[inline(always)]
    fn bit_index(self) -> Self {
        // A power of two converts to a float exactly, with 127 more than its position as the exponent.
        let floats = each!(|half| _mm256_castps_si256(_mm256_cvtepi32_ps(self.0[half])));
        floats.shr(Self::splat(23)).sub(Self::splat(127)).without(Self::splat(!31))
    }
}
