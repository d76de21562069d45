//! Sixteen lanes in four of WebAssembly's vectors.

use std::arch::wasm32::*;
use std::mem::transmute;

use super::ops::{Kernel, LANES, Lanes};

#[target_feature(enable = "simd128")]
pub(super) fn run(kernel: impl Kernel) {
    kernel.run::<Vector>();
}

#[derive(Clone, Copy)]
struct Vector([v128; 4]);

/// Evaluates intrinsics for each quarter. A build for size would not unroll a loop.
macro_rules! each {
    (|$part:ident| $intrinsics:expr) => {
        each!($part, $intrinsics, 0 1 2 3)
    };
    ($part:ident, $intrinsics:expr, $($index:literal)*) => {
        Vector([$({
            let $part = $index;
            $intrinsics
        }),*])
    };
}

/// Two to the power of each lane, or 0 for 32. WebAssembly shifts all lanes alike, so these are multiplied in.
#[inline(always)]
fn powers(exponents: v128) -> v128 {
    let spread = i8x16_swizzle(exponents, u32x4(0, 0x0404_0404, 0x0808_0808, 0x0c0c_0c0c));
    let within_byte = u8x16_sub(spread, u32x4_splat(0x1810_0800));
    i8x16_swizzle(u64x2(0x8040_2010_0804_0201, 0), within_byte)
}

#[inline(always)]
fn is_zero(lanes: v128) -> v128 {
    u32x4_eq(lanes, u32x4_splat(0))
}

impl Lanes for Vector {
    #[inline(always)]
    fn from_array(lanes: [u32; LANES]) -> Self {
        // SAFETY: both types are 64 bytes, and any bytes are valid in either.
        Self(unsafe { transmute::<[u32; LANES], [v128; 4]>(lanes) })
    }

    #[inline(always)]
    fn to_array(self) -> [u32; LANES] {
        // SAFETY: both types are 64 bytes, and any bytes are valid in either.
        unsafe { transmute::<[v128; 4], [u32; LANES]>(self.0) }
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        each!(|_part| u32x4_splat(value))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        each!(|part| v128_or(self.0[part], other.0[part]))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        each!(|part| v128_xor(self.0[part], other.0[part]))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        each!(|part| v128_andnot(self.0[part], other.0[part]))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        each!(|part| u32x4_sub(self.0[part], other.0[part]))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        each!(|part| u32x4_max(self.0[part], other.0[part]))
    }

    #[inline(always)]
    fn shl(self, counts: Self) -> Self {
        each!(|part| u32x4_mul(self.0[part], powers(counts.0[part])))
    }

    #[inline(always)]
    fn shr(self, counts: Self) -> Self {
        // It is the high word of a shift to the left by the rest.
        let rest = Self::splat(32).sub(counts);
        let high_words = each!(|part| {
            let (lanes, factors) = (self.0[part], powers(rest.0[part]));
            u32x4_shuffle::<1, 3, 5, 7>(
                u64x2_extmul_low_u32x4(lanes, factors),
                u64x2_extmul_high_u32x4(lanes, factors),
            )
        });
        counts.if_zero(self, high_words)
    }

    #[inline(always)]
    fn if_zero(self, then: Self, otherwise: Self) -> Self {
        each!(|part| v128_bitselect(then.0[part], otherwise.0[part], is_zero(self.0[part])))
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        let [a, b, c, d] = each!(|part| is_zero(self.0[part])).0;
        i8x16_bitmask(i8x16_narrow_i16x8(i16x8_narrow_i32x4(a, b), i16x8_narrow_i32x4(c, d))).into()
    }

    #[inline(always)]
    fn look_up(self, table: [Self; 2]) -> Self {
        let first_bytes = each!(|part| u32x4_mul(self.0[part], u32x4_splat(0x0404_0404)));
        let (mut bytes, mut found) = (first_bytes.or(Self::splat(0x0302_0100)), Self::splat(0));
        for index in 0..8 {
            // A swizzle gives 0 for a byte that is not among these sixteen.
            let entries = table[index / 4].0[index % 4];
            found = found.or(each!(|part| i8x16_swizzle(entries, bytes.0[part])));
            bytes = each!(|part| u8x16_sub(bytes.0[part], u8x16_splat(16)));
        }
        found
    }

    #[inline(always)]
    fn bit_index(self) -> Self {
        // A power of two converts to a float exactly, with 127 more than its position as the exponent.
        let exponents = each!(|part| u32x4_shr(f32x4_convert_i32x4(self.0[part]), 23));
        exponents.sub(Self::splat(127)).without(Self::splat(!31))
    }
}
