//! Counting one case of each symmetric family, with a weight for the rest.
//!
//! A *split* is the set of rows whose queens stand in even columns. Symmetries that keep rows as
//! rows map splits to splits, so only the least split of each family is counted. That saves a factor
//! of 4 on an even board. On an odd board the mirror keeps every split as it is, but there all eight
//! symmetries map the squares with an even row and an even column to themselves. So the mirror and
//! the transposition are used on the rows and columns of the queens on those squares, and the
//! saving is 8.

use std::cmp::Ordering;

use super::squares::Squares;
use super::subsets::{all, alternate, reversed};

#[derive(Clone, Copy)]
pub(super) enum Symmetry {
    /// Some squares are closed, so every case counts for itself.
    None,
    Even {
        n: usize,
    },
    Odd {
        n: usize,
    },
}

impl Symmetry {
    pub(super) fn of(squares: &Squares) -> Self {
        match squares.size() {
            _ if !squares.is_whole_board() => Self::None,
            n if n % 2 == 0 => Self::Even { n },
            n => Self::Odd { n },
        }
    }

    /// How many splits this one stands for: 0 if another stands for it.
    pub(super) fn split_weight(self, split: u32) -> u32 {
        match self {
            Self::None => 1,
            // The mirror swaps the even columns with the odd ones.
            Self::Even { n } => {
                weight(split, [reversed(split, n), split ^ all(n), reversed(split, n) ^ all(n)])
            }
            Self::Odd { n } => weight(split, [reversed(split, n)]),
        }
    }

    /// Gives a further weight to each set of even columns that the even rows of `split` may use.
    pub(super) fn column_weight(self, split: u32) -> impl Fn(u16) -> u32 {
        let rows = u32::from(alternate(split, 0));
        move |columns| {
            let Self::Odd { n } = self else { return 1 };
            let (columns, lines) = (u32::from(columns), n.div_ceil(2));
            // Transposing swaps the rows and the columns. Each is compared as the lesser of itself
            // and its reverse, which neither flip changes, so that the three weights multiply.
            let transposed = match columns.cmp(&rows.min(reversed(rows, lines))) {
                Ordering::Less => 2,
                Ordering::Equal => 1,
                Ordering::Greater => 0,
            };
            transposed * weight(columns, [reversed(columns, lines)])
        }
    }
}

/// The size of the family of `set` if it is the least of them, or else 0. `images` are its images
/// under all the symmetries of a group but the identity.
fn weight<const N: usize>(set: u32, images: [u32; N]) -> u32 {
    if images.iter().any(|&image| image < set) {
        return 0;
    }
    let unchanged = images.iter().filter(|&&image| image == set).count();
    ((N + 1) / (unchanged + 1)) as u32
}
