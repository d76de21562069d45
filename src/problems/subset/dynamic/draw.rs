//! Uniform subsets from the table of counts.
//!
//! A table for each item would not fit. So the items are taken out of the one table again, from
//! the first on, and all the samples of a batch decide on each as it goes.

use num_bigint::BigUint;

use super::count::{DIGIT_BITS, PIECE, counts_empty_set, fill, ways};
use super::{Layout, Reduced, Shift};
use crate::problems::subset::Subset;
use crate::rng::Rng;
use crate::search::ranks::{self, Batch};
use crate::search::{Event, Meter, Stop};

const DIGIT_MASK: u64 = (1 << DIGIT_BITS) - 1;

/// A sample in the making.
struct Partial {
    /// Among its completions, of which those without the next item come first.
    rank: BigUint,
    sum: i128,
    places: Vec<usize>,
}

pub(in crate::problems::subset) fn draw(
    reduced: &Reduced,
    layout: &Layout,
    rngs: &mut [Rng],
    meter: &mut Meter<'_>,
) -> Result<Batch<Subset>, Stop> {
    let mut planes = fill(reduced, layout, meter)?;
    // The empty set, if it is counted, has rank 0.
    let first = u8::from(counts_empty_set(reduced));
    let total = ways(&planes, layout.cell(0, 0)) - first;
    if total == BigUint::ZERO {
        return Ok(None);
    }
    meter.pay_nodes(layout.updates)?;
    let start = |rng| Partial { rank: ranks::below(&total, rng) + first, sum: 0, places: vec![] };
    let mut partials: Vec<Partial> = rngs.iter_mut().map(start).collect();
    for place in 0..reduced.len() {
        meter.search.tell(Event::Progress(place as f64 / reduced.len() as f64));
        remove_item(reduced, layout, place, &mut planes, meter)?;
        for Partial { rank, sum, places } in &mut partials {
            meter.poll()?;
            if !ranks::falls_in(rank, &ways(&planes, layout.cell(places.len(), *sum))) {
                *sum += reduced.values[place];
                places.push(place);
            }
        }
    }
    Ok(Some(partials.into_iter().map(|partial| reduced.subset(partial.places)).collect()))
}

/// Undoes the item's additions in reverse order, in pieces too short to overlap what they read.
fn remove_item(
    reduced: &Reduced,
    layout: &Layout,
    place: usize,
    planes: &mut [Vec<u64>],
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    let longest = match reduced.values[place].unsigned_abs() {
        gap if gap == 0 || reduced.size_matters => PIECE,
        gap => gap.min(PIECE as u128) as usize,
    };
    let mut borrows = [0; PIECE];
    for Shift { to, from, length } in layout.shifts(reduced, place, longest).rev() {
        meter.poll()?;
        let borrows = &mut borrows[..length];
        borrows.fill(0);
        if to == from {
            // An amount of 0 has doubled each cell.
            for plane in planes.iter_mut().rev() {
                for (digit, odd) in plane[to..].iter_mut().zip(&mut *borrows) {
                    (*digit, *odd) = ((*odd << DIGIT_BITS | *digit) / 2, *digit % 2);
                }
            }
            continue;
        }
        for plane in &mut *planes {
            let pieces = plane.get_disjoint_mut([to..to + length, from..from + length]);
            let [digits, addends] = pieces.expect("a piece is no longer than its shift");
            for ((digit, addend), borrow) in digits.iter_mut().zip(addends).zip(&mut *borrows) {
                let rest = digit.wrapping_sub(*addend + *borrow);
                (*digit, *borrow) = (rest & DIGIT_MASK, rest >> 63);
            }
        }
    }
    Ok(())
}
