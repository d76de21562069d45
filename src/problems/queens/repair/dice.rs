//! Tables of random choices, so that one draw serves many lanes.

use std::array;

use super::lanes::{LANES, Lanes};
use crate::rng::Rng;

/// The even, or the odd, rows of a block.
const ROWS: usize = 2 * LANES;

pub(super) struct Dice {
    /// Orders of the rows, each with its inverse.
    orders: [[[u32; ROWS]; 2]; 64],
    /// Single bits: where in its word a lane begins to look for an open square.
    starts: [u32; 256 + LANES],
}

/// A way to split the rows into two groups.
pub(super) struct Split<V> {
    /// The row that each lane has.
    pub(super) rows: [V; 2],
    /// The lane, of all 32, that each row has.
    pub(super) lanes: [V; 2],
}

impl Dice {
    pub(super) fn new(rng: &mut Rng) -> Self {
        let mut orders = [[array::from_fn(|row| row as u32); 2]; 64];
        for [rows, lanes] in &mut orders {
            rng.shuffle(rows);
            rows.iter().zip(0..).for_each(|(&row, lane)| lanes[row as usize] = lane);
        }
        Self { orders, starts: array::from_fn(|_| 1 << rng.below(32)) }
    }

    #[inline(always)]
    pub(super) fn split<V: Lanes>(&self, rng: &mut Rng) -> Split<V> {
        let draw = rng.bits() as usize;
        let ([rows, lanes], scramble) =
            (&self.orders[draw % 64], V::splat((draw / 64 % ROWS) as u32));
        let lanes = [V::load(lanes, 0), V::load(lanes, LANES)];
        let upper = V::from_array(array::from_fn(|row| row as u32)).xor(scramble);
        Split {
            rows: [V::load(rows, 0).xor(scramble), V::load(rows, LANES).xor(scramble)],
            lanes: [upper.look_up(lanes), upper.xor(V::splat(LANES as u32)).look_up(lanes)],
        }
    }

    /// A single bit for each lane.
    #[inline(always)]
    pub(super) fn starts<V: Lanes>(&self, draw: usize) -> V {
        V::load(&self.starts, draw % 256)
    }
}
