//! The last stage of the start: trying the unplaced rows on the unused columns, one square a try.
//!
//! The first few unplaced rows wait in slots, and the columns file past them a batch at a time. Rows
//! are taken from the top down, as in QS4: the last ones then lie at the edge of the board, where
//! most diagonals are short and free.

use std::ops::DerefMut;

use super::diagonals::{Diagonals, SQUARES};
use crate::rng::Rng;
use crate::search::{Meter, Stop, cpu};

/// Rows and columns without a queen.
#[derive(Default)]
pub(super) struct Unplaced {
    /// Roughly from the top down.
    pub(super) rows: Vec<u32>,
    /// In a random order.
    pub(super) columns: Vec<u32>,
}

impl Unplaced {
    pub(super) fn all(n: u32, rng: &mut Rng) -> Self {
        let rows: Vec<u32> = (0..n).collect();
        let mut columns = rows.clone();
        rng.shuffle(&mut columns);
        Self { rows, columns }
    }

    pub(super) fn append(&mut self, other: Self) {
        self.rows.extend(other.rows);
        self.columns.extend(other.columns);
    }
}

/// Calls `put` for each queen that it places, until no waiting row finds a column with free diagonals.
pub(super) fn place(
    unplaced: Unplaced,
    diagonals: &mut Diagonals<impl DerefMut<Target = [u32]>>,
    meter: &mut Meter<'_>,
    put: impl FnMut(u32, u32),
) -> Result<Unplaced, Stop> {
    let Unplaced { rows: mut waiting, mut columns } = unplaced;
    let later = waiting.split_off(SQUARES.min(waiting.len())).into_iter();
    let mut pairing = Pairing { diagonals, put, waiting, later };
    let mut barren_passes = 0;
    while barren_passes < pairing.waiting.len() {
        // So that each row meets other columns this time.
        pairing.waiting.rotate_left(1);
        let before = columns.len();
        cpu::tuned!(|| pairing.pass(&mut columns, meter))?;
        barren_passes = if columns.len() == before { barren_passes + 1 } else { 0 };
    }
    let mut rows = pairing.waiting;
    rows.extend(pairing.later);
    Ok(Unplaced { rows, columns })
}

struct Pairing<'a, Words, Put> {
    diagonals: &'a mut Diagonals<Words>,
    put: Put,
    /// The row in each slot.
    waiting: Vec<u32>,
    later: std::vec::IntoIter<u32>,
}

impl<Words: DerefMut<Target = [u32]>, Put: FnMut(u32, u32)> Pairing<'_, Words, Put> {
    /// Tries every column, and keeps those that are still unused, in order.
    #[inline(always)]
    fn pass(&mut self, columns: &mut Vec<u32>, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let (mut next, mut kept) = (0, 0);
        meter.stats.tries += columns.len() as u64;
        while next < columns.len() {
            meter.poll()?;
            let batch = next..columns.len().min(next + self.waiting.len().max(1));
            next = batch.end;
            let mut used = self.try_batch(&columns[batch.clone()]);
            for index in batch {
                columns[kept] = columns[index];
                kept += (!used & 1) as usize;
                used >>= 1;
            }
        }
        columns.truncate(kept);
        Ok(())
    }

    /// Tries each column on the row in its slot, and returns the slots where a queen was placed.
    #[inline(always)]
    fn try_batch(&mut self, columns: &[u32]) -> u64 {
        let mut free = self.diagonals.free_among(&self.waiting, columns);
        let mut used = 0;
        // From the last slot down, so that closing a slot moves none that is still to come.
        while let Some(slot) = free.checked_ilog2() {
            free ^= 1 << slot;
            let (row, column) = (self.waiting[slot as usize], columns[slot as usize]);
            // Two squares of one batch may share a diagonal.
            if self.diagonals.claim(row, column) {
                (self.put)(row, column);
                used |= 1 << slot;
                match self.later.next() {
                    Some(row) => self.waiting[slot as usize] = row,
                    None => _ = self.waiting.swap_remove(slot as usize),
                }
            }
        }
        used
    }
}
