//! Which sums can be completed, 64 at a time, and from which item on.

use super::{Layout, Reduced, Shift};
use crate::search::bits::Ones;
use crate::search::{Meter, Stop, cpu};

/// The words that are shifted at a time, which stay in the nearest cache.
const PIECE: usize = 512;

/// Answers for every item at once, in two bytes a sum: what the last k items can complete, more can too.
pub(in crate::problems::subset) struct Table {
    layout: Layout,
    items: usize,
    /// One more than the number of last items that a cell needs, or 0 if none will do. A number
    /// that does not fit is understated, which only prunes less.
    needs: Vec<u16>,
}

impl Table {
    pub(in crate::problems::subset) fn new(
        reduced: &Reduced,
        layout: Layout,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut needs = vec![0; layout.cells];
        let mut bits = vec![0u64; layout.cells / 64 + 3];
        for cell in layout.complete(reduced) {
            meter.poll()?;
            bits[cell / 64] |= 1 << (cell % 64);
            needs[cell] = 1;
        }
        let mut fresh = [0; PIECE + 1];
        for (place, need) in (0..reduced.len()).rev().zip(2usize..) {
            let need = u16::try_from(need).unwrap_or(u16::MAX);
            for shift in layout.shifts(reduced, place, 64 * PIECE) {
                meter.poll()?;
                let words = cpu::tuned!(|| spread(&mut bits, shift, &mut fresh));
                for (word, &ones) in (shift.to / 64..).zip(&fresh[..words]) {
                    Ones(ones).for_each(|bit| needs[64 * word + bit] = need);
                }
            }
        }
        Ok(Self { layout, items: reduced.len(), needs })
    }

    /// The last place from which the items can complete `taken` items that add up to `sum`.
    #[inline(always)]
    pub(in crate::problems::subset) fn last_start(&self, taken: usize, sum: i128) -> Option<usize> {
        let need = self.needs[self.layout.cell(taken, sum)?].checked_sub(1)?;
        Some(self.items - usize::from(need))
    }
}

/// Does a shift, and leaves the bits that it set in `fresh`. Says how many words of that to read.
#[inline(always)]
fn spread(bits: &mut [u64], Shift { to, from, length }: Shift, fresh: &mut [u64]) -> usize {
    let (last, source) = (to + length - 1, from - to % 64);
    let words = last / 64 - to / 64 + 1;
    let (fresh, offset) = (&mut fresh[..words], source % 64);
    let (lower, upper) = (&bits[source / 64..], &bits[source / 64 + 1..]);
    for ((fresh, lower), upper) in fresh.iter_mut().zip(lower).zip(upper) {
        *fresh = lower >> offset | upper << 1 << (63 - offset);
    }
    fresh[0] &= u64::MAX << (to % 64);
    fresh[words - 1] &= u64::MAX >> (63 - last % 64);
    let mut any = 0;
    for (fresh, word) in fresh.iter_mut().zip(&mut bits[to / 64..]) {
        *fresh &= !*word;
        *word |= *fresh;
        any |= *fresh;
    }
    if any == 0 { 0 } else { words }
}
