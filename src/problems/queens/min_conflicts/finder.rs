//! Finding the row of a line's only queen.
//!
//! A plain search asks some dozens of times, and scanning the board is then far cheaper than an
//! index. One that makes random moves keeps asking, and gets the index.

use crate::problems::queens::lines::Lines;
use crate::problems::queens::{EMPTY, Square, memory, wording};
use crate::search::{Meter, Stop, cpu};

/// The rows that are compared at once.
const BLOCK: usize = 64;

#[derive(Default)]
pub(super) struct Finder {
    /// For each line, the XOR of the stretches of rows that its queens are in. Empty without an index.
    stretches: Vec<u16>,
    stretch_bits: u32,
}

impl Finder {
    pub(super) const BYTES_A_QUEEN: u64 = 10;

    pub(super) fn indexing(
        columns: &[u32],
        lines: &Lines,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let n = columns.len();
        let mut finder = Self {
            stretches: memory::zeros(5 * n, meter.search)?,
            stretch_bits: (usize::BITS - n.leading_zeros()).saturating_sub(u16::BITS),
        };
        for queen in wording::queens(columns) {
            meter.poll()?;
            lines.through(queen).into_iter().for_each(|line| finder.toggle(line, queen.row));
        }
        Ok(finder)
    }

    /// Notes that the queen of `row` has come to a line, or has left it.
    #[inline(always)]
    pub(super) fn toggle(&mut self, line: usize, row: u32) {
        if let Some(stretch) = self.stretches.get_mut(line) {
            *stretch ^= (row >> self.stretch_bits) as u16;
        }
    }

    /// The row of the only queen on one of the [lines through](Lines::through) a square.
    pub(super) fn lone_queen(
        &self,
        square: Square,
        family: usize,
        columns: &[u32],
        lines: &Lines,
    ) -> u32 {
        let line = lines.through(square)[family];
        let first = match self.stretches.get(line) {
            Some(&stretch) => u32::from(stretch) << self.stretch_bits,
            None => cpu::tuned!(|| clear_rows(square, [0, -1, 1][family], columns)),
        };
        let is_on = |&row: &u32| {
            let column = columns[row as usize];
            column != EMPTY && lines.through(Square { row, column })[family] == line
        };
        (first..columns.len() as u32).find(is_on).expect("the line has a queen")
    }
}

/// How many rows at the top surely have no queen on the line through `square` that moves by `slope`
/// columns a row. An empty row, or a column that wraps, may end the count early.
#[inline(always)]
fn clear_rows(square: Square, slope: i32, columns: &[u32]) -> u32 {
    let mut crossing = square.column.wrapping_sub(square.row.wrapping_mul(slope as u32));
    let mut rows = 0;
    for block in columns.as_chunks::<BLOCK>().0 {
        let mut is_met = false;
        for &column in block {
            is_met |= column == crossing;
            crossing = crossing.wrapping_add_signed(slope);
        }
        if is_met {
            break;
        }
        rows += BLOCK;
    }
    rows as u32
}
