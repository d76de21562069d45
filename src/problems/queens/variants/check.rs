//! The checkers of the stricter rules. They share no state with any search.

use super::Rules;
use crate::problems::queens::{Square, Violation};
use crate::search::{Meter, Search, Stop};

impl Rules {
    /// Names the first breach of these rules on a board that is a plain solution.
    pub(crate) fn check(
        self,
        n: u32,
        column_of: impl Fn(u32) -> u32,
        search: &Search,
    ) -> Result<Result<(), Violation>, Stop> {
        let queen = |row| Square { row, column: column_of(row) };
        let mut meter = Meter::new(search);
        let breach = match self {
            Self::Plain => None,
            Self::Torus => wrapped_attack(n, queen, &mut meter)?,
            Self::NoThreeInLine => three_in_line(n, queen, &mut meter)?,
        };
        Ok(breach.map_or(Ok(()), Err))
    }
}

fn wrapped_attack(
    n: u32,
    queen: impl Fn(u32) -> Square,
    meter: &mut Meter<'_>,
) -> Result<Option<Violation>, Stop> {
    let size = n as usize;
    let diagonals = |Square { row, column }| {
        let wrapped = |line: usize| if line >= size { line - size } else { line };
        let (row, column) = (row as usize, column as usize);
        [wrapped(column + row), size + wrapped(column + size - row)]
    };
    let mut taken = vec![0u64; (2 * size).div_ceil(64)];
    for later in (0..n).map(&queen) {
        meter.poll()?;
        for line in diagonals(later) {
            if taken[line / 64] >> (line % 64) & 1 == 1 {
                let earlier =
                    (0..later.row).map(&queen).find(|&earlier| diagonals(earlier).contains(&line));
                return Ok(Some(Violation::WrappedAttack(earlier.unwrap_or(later), later)));
            }
            taken[line / 64] |= 1 << (line % 64);
        }
    }
    Ok(None)
}

/// Three queens are in line when two of them lie in the same direction from the third.
fn three_in_line(
    n: u32,
    queen: impl Fn(u32) -> Square,
    meter: &mut Meter<'_>,
) -> Result<Option<Violation>, Stop> {
    let mut earlier = Vec::new();
    for last in (0..n).map(&queen) {
        meter.poll()?;
        // Slopes that differ do so by more than 1/n², so 32 binary places tell them apart.
        let slope = |other: Square| {
            ((i64::from(other.column) - i64::from(last.column)) << 32)
                .div_euclid((last.row - other.row).into())
        };
        earlier.clear();
        earlier.extend((0..last.row).map(&queen).map(|other| (slope(other), other)));
        earlier.sort_unstable();
        if let Some(pair) = earlier.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Ok(Some(Violation::InLine(pair[0].1, pair[1].1, last)));
        }
    }
    Ok(None)
}
