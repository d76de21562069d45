//! The positions that have each value, as lists within a constraint's tallies. A repeat is found in constant time,
//! however long the scope.

use crate::rng::Rng;

/// The tallies are the number of repeats, four cells for each position, and the first of each value's list. A
/// position is stored as one more, so that 0 is none.
#[derive(Clone, Copy)]
pub(crate) struct Crowds {
    pub(crate) positions: usize,
}

/// A position's neighbours in its list. Those with a next one are the repeats, which have a place in a pool.
const NEXT: usize = 1;
const PREVIOUS: usize = 2;
const PLACE: usize = 3;
/// This cell is not the position's own, but that of the place with the same number.
const POOL: usize = 4;

fn cell(position: usize, kind: usize) -> usize {
    4 * position + kind
}

fn stored(tally: i64) -> Option<usize> {
    (tally as usize).checked_sub(1)
}

impl Crowds {
    pub(crate) fn tallies(self, values: usize) -> usize {
        self.head(values)
    }

    fn head(self, value: usize) -> usize {
        1 + 4 * self.positions + value
    }

    pub(crate) fn repeats(tallies: &[i64]) -> usize {
        tallies[0] as usize
    }

    #[inline]
    pub(crate) fn first(self, tallies: &[i64], value: usize) -> Option<usize> {
        stored(tallies[self.head(value)])
    }

    /// A random position that shares its value. There must be one.
    pub(crate) fn draw(self, tallies: &[i64], rng: &mut Rng) -> usize {
        let position = tallies[cell(rng.below(Self::repeats(tallies)), POOL)] as usize;
        stored(tallies[cell(position, NEXT)]).filter(|_| rng.below(2) == 0).unwrap_or(position)
    }

    #[inline]
    pub(crate) fn join(self, tallies: &mut [i64], position: usize, value: usize) {
        let next = std::mem::replace(&mut tallies[self.head(value)], position as i64 + 1);
        (tallies[cell(position, NEXT)], tallies[cell(position, PREVIOUS)]) = (next, 0);
        if let Some(next) = stored(next) {
            tallies[cell(next, PREVIOUS)] = position as i64 + 1;
            tallies[cell(position, PLACE)] = tallies[0];
            tallies[cell(Self::repeats(tallies), POOL)] = position as i64;
            tallies[0] += 1;
        }
    }

    #[inline]
    pub(crate) fn leave(self, tallies: &mut [i64], position: usize, value: usize) {
        let [next, previous] = [NEXT, PREVIOUS].map(|kind| tallies[cell(position, kind)]);
        tallies[stored(previous).map_or(self.head(value), |it| cell(it, NEXT))] = next;
        stored(next).into_iter().for_each(|it| tallies[cell(it, PREVIOUS)] = previous);
        if let Some(gone) = if next > 0 { Some(position) } else { stored(previous) } {
            tallies[0] -= 1;
            let (place, moved) =
                (tallies[cell(gone, PLACE)], tallies[cell(Self::repeats(tallies), POOL)]);
            (tallies[cell(place as usize, POOL)], tallies[cell(moved as usize, PLACE)]) =
                (moved, place);
        }
    }
}
