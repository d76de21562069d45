//! [`Lanes`] on x86-64: 16 lanes with AVX2, and 32 with AVX-512.

use std::arch::x86_64::*;

use super::ops::{Lanes, MAX_LANES, PACKINGS};
use crate::search::cpu::{Avx2, Vbmi2};

impl Lanes for Avx2 {
    const COUNT: usize = 16;
    type Vector = __m256i;

    on_registers! {
        fn splat(value: u16) -> __m256i = _mm256_set1_epi16(value as i16);
        fn lowest_bit(v: __m256i) -> __m256i = _mm256_and_si256(v, _mm256_sub_epi16(_mm256_setzero_si256(), v));
        fn without(v: __m256i, bits: __m256i) -> __m256i = _mm256_andnot_si256(bits, v);
        fn min(a: __m256i, b: __m256i) -> __m256i = _mm256_min_epu16(a, b);
        fn multiply_low(a: __m256i, b: __m256i) -> __m256i = _mm256_mullo_epi16(a, b);
        fn multiply_high(a: __m256i, b: __m256i) -> __m256i = _mm256_mulhi_epu16(a, b);
        fn nonzero(v: __m256i) -> u32 = {
            let zero = _mm256_cmpeq_epi16(v, _mm256_setzero_si256());
            let bytes = _mm_packs_epi16(_mm256_castsi256_si128(zero), _mm256_extracti128_si256::<1>(zero));
            _mm_movemask_epi8(bytes) as u32 ^ 0xffff
        };
    }

    #[inline(always)]
    fn load(self, from: &[u16; MAX_LANES]) -> __m256i {
        // SAFETY: `self` proves AVX2, and `from` has more than the 16 lanes read.
        unsafe { _mm256_loadu_si256(from.as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, vector: __m256i, to: &mut [u16; MAX_LANES]) {
        // SAFETY: `self` proves AVX2, and `to` has more than the 16 lanes written.
        unsafe { _mm256_storeu_si256(to.as_mut_ptr().cast(), vector) }
    }

    /// A shuffle cannot cross the middle of a register, so each half is packed by itself and the
    /// upper one is stored where the lower one ends.
    #[inline(always)]
    fn pack(self, vector: __m256i, keep: u32, to: &mut [u16; MAX_LANES]) {
        let [low, high] = [keep as u8, (keep >> 8) as u8];
        let packing = |keep: u8| PACKINGS[usize::from(keep)].as_ptr().cast();
        let to = to.as_mut_ptr();
        // SAFETY: `self` proves AVX2. Each packing has the 16 bytes read, and the stores end at
        // most 8 + 8 lanes into `to`.
        unsafe {
            let shuffle = _mm256_loadu2_m128i(packing(high), packing(low));
            let packed = _mm256_shuffle_epi8(vector, shuffle);
            _mm256_storeu2_m128i(to.add(low.count_ones() as usize).cast(), to.cast(), packed);
        }
    }
}

impl Lanes for Vbmi2 {
    const COUNT: usize = 32;
    type Vector = __m512i;

    on_registers! {
        fn splat(value: u16) -> __m512i = _mm512_set1_epi16(value as i16);
        fn lowest_bit(v: __m512i) -> __m512i = _mm512_and_si512(v, _mm512_sub_epi16(_mm512_setzero_si512(), v));
        fn without(v: __m512i, bits: __m512i) -> __m512i = _mm512_andnot_si512(bits, v);
        fn min(a: __m512i, b: __m512i) -> __m512i = _mm512_min_epu16(a, b);
        fn multiply_low(a: __m512i, b: __m512i) -> __m512i = _mm512_mullo_epi16(a, b);
        fn multiply_high(a: __m512i, b: __m512i) -> __m512i = _mm512_mulhi_epu16(a, b);
        fn nonzero(v: __m512i) -> u32 = _mm512_test_epi16_mask(v, v);
    }

    #[inline(always)]
    fn load(self, from: &[u16; MAX_LANES]) -> __m512i {
        // SAFETY: `self` proves AVX-512, and `from` has the 32 lanes read.
        unsafe { _mm512_loadu_si512(from.as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, vector: __m512i, to: &mut [u16; MAX_LANES]) {
        // SAFETY: `self` proves AVX-512, and `to` has the 32 lanes written.
        unsafe { _mm512_storeu_si512(to.as_mut_ptr().cast(), vector) }
    }

    /// Packs in a register: packing straight to memory is very slow on some CPUs.
    #[inline(always)]
    fn pack(self, vector: __m512i, keep: u32, to: &mut [u16; MAX_LANES]) {
        // SAFETY: `self` proves that the CPU has this instruction, and it touches no memory.
        self.store(unsafe { _mm512_maskz_compress_epi16(keep, vector) }, to);
    }
}
