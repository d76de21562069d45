//! [`Lanes`] for any CPU: one lane, in an ordinary register.

use super::ops::{Lanes, MAX_LANES};

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Lanes for Portable {
    const COUNT: usize = 1;
    type Vector = u16;

    fn splat(self, value: u16) -> u16 {
        value
    }

    fn load(self, from: &[u16; MAX_LANES]) -> u16 {
        from[0]
    }

    fn store(self, lane: u16, to: &mut [u16; MAX_LANES]) {
        to[0] = lane;
    }

    fn lowest_bit(self, lane: u16) -> u16 {
        lane & lane.wrapping_neg()
    }

    fn without(self, lane: u16, bits: u16) -> u16 {
        lane & !bits
    }

    fn min(self, a: u16, b: u16) -> u16 {
        a.min(b)
    }

    fn multiply_low(self, a: u16, b: u16) -> u16 {
        a.wrapping_mul(b)
    }

    fn multiply_high(self, a: u16, b: u16) -> u16 {
        ((u32::from(a) * u32::from(b)) >> 16) as u16
    }

    fn nonzero(self, lane: u16) -> u32 {
        u32::from(lane != 0)
    }

    fn pack(self, lane: u16, _keep: u32, to: &mut [u16; MAX_LANES]) {
        to[0] = lane;
    }
}
