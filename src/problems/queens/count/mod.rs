//! Exact counts of boards of up to 32 queens, without building a single solution.
//!
//! Two queens on squares of different colours never share a diagonal. So once the rows and the
//! columns are dealt out to the light queens and the dark ones, the two colours are independent,
//! and the number of solutions is the number of light placements times the number of dark ones.
//! Every solution belongs to exactly one deal, so the count is the sum of these products. Each half
//! has only about n/2 queens, so large boards have far fewer halves than solutions. The idea is
//! that of ColorSplit (github.com/SergeyChere/colorsplit-nqueens).
//!
//! 1. [`colours`] makes a unit of work of each way to deal the rows, and lists for it the ways to
//!    deal the even columns.
//! 2. [`symmetry`] drops three quarters of these, or seven eighths, and weighs the rest.
//! 3. [`half`] finds all placements of one colour, whichever odd columns they use. It expands
//!    many nodes at once ([`step`]), with the widest vectors that the CPU has ([`lanes`]).
//! 4. [`join`] pairs the light and dark placements whose odd columns are complementary.

mod colours;
mod fundamental;
mod half;
mod join;
mod lanes;
mod squares;
mod step;
mod subsets;
mod symmetry;
#[cfg(test)]
mod tests;
mod torus;

use self::colours::ByColour;
use self::fundamental::Fundamental;
use self::squares::Squares;
pub(crate) use self::torus::torus;
use super::Square;
use crate::search::count::Counter;
use crate::search::cpu::Instructions;
use crate::search::{Search, Stop};

/// The largest board for the counters of this module.
pub(crate) const LARGEST: u32 = 32;

/// Counts all solutions, unless the board is too large.
pub(crate) fn plain(n: u32) -> Option<impl Counter> {
    within(n, &|_| true)
}

/// Counts the solutions whose queens all stand on `allowed` squares, unless the board is too large
/// or so tight that a tree with forward checking is faster.
pub(crate) fn within(n: u32, allowed: &dyn Fn(Square) -> bool) -> Option<impl Counter + use<>> {
    let squares = (n <= LARGEST).then(|| Squares::within(n, allowed))?;
    squares.is_roomy().then(|| by_colour(squares))
}

/// Counts the solutions up to rotation and reflection. `n` is from 2 to [`LARGEST`].
pub(crate) fn fundamental(n: u32, search: &Search) -> Result<impl Counter + use<>, Stop> {
    Fundamental::new(n as usize, by_colour(Squares::whole_board(n as usize)), search)
}

fn by_colour(squares: Squares) -> ByColour {
    ByColour::new(squares, Instructions::fastest())
}
