//! How many ways there are to complete each sum.
//!
//! A count is spread over planes, one for each digit in base 2^48. An item at most doubles a
//! digit, so the planes can take several items each, on threads and in vectors, before any carry.

use std::ops::Range;

use num_bigint::BigUint;

use super::{Layout, Reduced, Shift};
use crate::search::{Event, Meter, Stop, cpu, parallel};

pub(super) const DIGIT_BITS: usize = 48;
const ITEMS_PER_CARRY: usize = 63 - DIGIT_BITS;
/// The cells that are added at a time, which stay in the nearest cache.
pub(super) const PIECE: usize = 1024;

/// A bound on the planes, from the fact that n items have at most (3n / k)^k subsets of up to k.
pub(in crate::problems::subset) fn most_planes(reduced: &Reduced) -> usize {
    let (n, k) = (reduced.len(), reduced.goal.most.max(1));
    n.min(k * ((3 * n / k).max(1).ilog2() as usize + 1)) / DIGIT_BITS + 1
}

pub(in crate::problems::subset) fn count(
    reduced: &Reduced,
    layout: &Layout,
    meter: &mut Meter<'_>,
) -> Result<BigUint, Stop> {
    let planes = fill(reduced, layout, meter)?;
    Ok(ways(&planes, layout.cell(0, 0)) - u8::from(counts_empty_set(reduced)))
}

/// Whether the table takes the empty set for a solution.
pub(super) fn counts_empty_set(reduced: &Reduced) -> bool {
    !reduced.size_matters && reduced.goal.low <= 0 && reduced.goal.high >= 0
}

/// The number in a cell, or 0 outside the table.
pub(super) fn ways(planes: &[Vec<u64>], cell: Option<usize>) -> BigUint {
    let Some(cell) = cell else { return BigUint::ZERO };
    planes.iter().rfold(BigUint::ZERO, |ways, plane| (ways << DIGIT_BITS) + plane[cell])
}

/// The planes once all items are in, with every digit below the base.
pub(super) fn fill(
    reduced: &Reduced,
    layout: &Layout,
    meter: &mut Meter<'_>,
) -> Result<Vec<Vec<u64>>, Stop> {
    // Each sum that an item updates is a node, and half a table would tell nothing.
    meter.pay_nodes(layout.updates)?;
    let search = meter.search;
    let mut planes = vec![vec![0u64; layout.cells]];
    for cell in layout.complete(reduced) {
        meter.poll()?;
        planes[0][cell] = 1;
    }
    let quiet = search.clone().observed(None);
    for end in (1..=reduced.len()).rev().step_by(ITEMS_PER_CARRY) {
        search.tell(Event::Progress(1.0 - end as f64 / reduced.len() as f64));
        let places = end.saturating_sub(ITEMS_PER_CARRY)..end;
        let added = parallel::map(search.threads, &mut planes, |plane| {
            add_items(reduced, layout, places.clone(), plane, &mut Meter::new(&quiet))
        });
        added.into_iter().collect::<Result<(), Stop>>()?;
        meter.apart(|meter| carry(&mut planes, meter))?;
    }
    Ok(planes)
}

fn add_items(
    reduced: &Reduced,
    layout: &Layout,
    places: Range<usize>,
    plane: &mut [u64],
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    let mut copy = [0; PIECE];
    for Shift { to, from, length } in
        places.rev().flat_map(|place| layout.shifts(reduced, place, PIECE))
    {
        meter.poll()?;
        let (digits, addends) = match plane.get_disjoint_mut([to..to + length, from..from + length])
        {
            Ok([digits, addends]) => (digits, &*addends),
            Err(_) => {
                copy[..length].copy_from_slice(&plane[from..from + length]);
                (&mut plane[to..to + length], &copy[..length])
            }
        };
        cpu::tuned!(|| digits.iter_mut().zip(addends).for_each(|(digit, addend)| *digit += addend));
    }
    Ok(())
}

/// Brings every digit back below the base, with a new plane if the top one overflows.
fn carry(planes: &mut Vec<Vec<u64>>, meter: &mut Meter<'_>) -> Result<(), Stop> {
    let top = &planes[planes.len() - 1];
    // The margin of a bit leaves room for the carry from below.
    if top.iter().fold(0, |any, digit| any | digit) >> (DIGIT_BITS - 1) != 0 {
        planes.push(vec![0; top.len()]);
    }
    for upper in 1..planes.len() {
        let (below, above) = planes.split_at_mut(upper);
        for (lows, highs) in below[upper - 1].chunks_mut(PIECE).zip(above[0].chunks_mut(PIECE)) {
            meter.poll()?;
            for (low, high) in lows.iter_mut().zip(highs) {
                *high += *low >> DIGIT_BITS;
                *low &= (1 << DIGIT_BITS) - 1;
            }
        }
    }
    Ok(())
}
