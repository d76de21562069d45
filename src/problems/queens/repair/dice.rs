//! Tables of random choices, so that one draw serves many lanes.

use std::array;

use super::lanes::{LANES, Lanes};
use crate::rng::Rng;

/// The even, or the odd, rows of a block.
const ROWS: usize = 2 * LANES;

pub(super) struct Dice {
    /// Orders of the rows, each with its inverse. In bytes, they leave the cache to the board.
    orders: [[[u8; ROWS]; 2]; 64],
    /// Single bits: where in its word a lane begins to look for an open square.
    starts: [u32; 256 + LANES],
}

/// A way to split the rows into two groups: an order, and bits to flip in each of its rows.
#[derive(Clone, Copy, Default)]
pub(super) struct Split(u32);

impl Split {
    #[inline(always)]
    pub(super) fn random(rng: &mut Rng) -> Self {
        Self(rng.bits() as u32)
    }

    #[inline(always)]
    fn flips<V: Lanes>(self) -> V {
        V::splat(self.0 / 64 % ROWS as u32)
    }
}

impl Dice {
    pub(super) fn new(rng: &mut Rng) -> Self {
        let mut orders = [[array::from_fn(|row| row as u8); 2]; 64];
        for [rows, lanes] in &mut orders {
            rng.shuffle(rows);
            rows.iter().zip(0..).for_each(|(&row, lane)| lanes[row as usize] = lane);
        }
        Self { orders, starts: array::from_fn(|_| 1 << rng.below(32)) }
    }

    /// The row that each lane has.
    #[inline(always)]
    pub(super) fn rows<V: Lanes>(&self, split: Split) -> [V; 2] {
        let [low, high] = widen::<V>(&self.orders[split.0 as usize % 64][0]);
        [low.xor(split.flips()), high.xor(split.flips())]
    }

    /// Puts what the lanes hold in the order of their rows.
    #[inline(always)]
    pub(super) fn by_row<V: Lanes>(&self, split: Split, by_lane: [V; 2]) -> [V; 2] {
        let lanes = widen::<V>(&self.orders[split.0 as usize % 64][1]);
        let upper = V::from_array(array::from_fn(|row| row as u32)).xor(split.flips());
        let lower = upper.xor(V::splat(LANES as u32));
        [upper.look_up(lanes).look_up(by_lane), lower.look_up(lanes).look_up(by_lane)]
    }

    /// A single bit for each lane.
    #[inline(always)]
    pub(super) fn starts<V: Lanes>(&self, draw: usize) -> V {
        V::load(&self.starts, draw % 256)
    }
}

#[inline(always)]
fn widen<V: Lanes>(bytes: &[u8; ROWS]) -> [V; 2] {
    let mut words = [0; ROWS];
    words.iter_mut().zip(bytes).for_each(|(word, &byte)| *word = byte.into());
    [V::load(&words, 0), V::load(&words, LANES)]
}
