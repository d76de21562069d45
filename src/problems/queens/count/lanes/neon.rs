//! [`Lanes`] on 64-bit Arm: eight lanes with NEON.

use std::arch::aarch64::*;

use super::ops::{Lanes, MAX_LANES, PACKINGS};

/// This module is compiled only for targets that have NEON, so there is nothing to detect.
#[derive(Clone, Copy)]
pub(super) struct Neon;

impl Lanes for Neon {
    const COUNT: usize = 8;
    type Vector = uint16x8_t;

    on_registers! {
        fn splat(value: u16) -> uint16x8_t = vdupq_n_u16(value);
        fn lowest_bit(v: uint16x8_t) -> uint16x8_t = vandq_u16(v, vsubq_u16(vdupq_n_u16(0), v));
        fn without(v: uint16x8_t, bits: uint16x8_t) -> uint16x8_t = vbicq_u16(v, bits);
        fn min(a: uint16x8_t, b: uint16x8_t) -> uint16x8_t = vminq_u16(a, b);
        fn multiply_low(a: uint16x8_t, b: uint16x8_t) -> uint16x8_t = vmulq_u16(a, b);
        fn multiply_high(a: uint16x8_t, b: uint16x8_t) -> uint16x8_t = {
            let lower_lanes = vshrn_n_u32::<16>(vmull_u16(vget_low_u16(a), vget_low_u16(b)));
            vshrn_high_n_u32::<16>(lower_lanes, vmull_high_u16(a, b))
        };
        fn nonzero(v: uint16x8_t) -> u32 = {
            let bits = vmovl_u8(vcreate_u8(0x8040_2010_0804_0201));
            vaddvq_u16(vandq_u16(vtstq_u16(v, v), bits)).into()
        };
    }

    #[inline(always)]
    fn load(self, from: &[u16; MAX_LANES]) -> uint16x8_t {
        // SAFETY: `from` has more than the 8 lanes read.
        unsafe { vld1q_u16(from.as_ptr()) }
    }

    #[inline(always)]
    fn store(self, vector: uint16x8_t, to: &mut [u16; MAX_LANES]) {
        // SAFETY: `to` has more than the 8 lanes written.
        unsafe { vst1q_u16(to.as_mut_ptr(), vector) }
    }

    #[inline(always)]
    fn pack(self, vector: uint16x8_t, keep: u32, to: &mut [u16; MAX_LANES]) {
        let packing = &PACKINGS[usize::from(keep as u8)];
        // SAFETY: a packing has the 16 bytes read.
        let packed = unsafe {
            vreinterpretq_u16_u8(vqtbl1q_u8(
                vreinterpretq_u8_u16(vector),
                vld1q_u8(packing.as_ptr()),
            ))
        };
        self.store(packed, to);
    }
}
