//! Counting the ways to join a light placement with a dark one.
//!
//! The light queens are those whose row and column have the same parity. A split says which rows
//! they have, and a [`Case`] which even columns. What is left to agree on is the odd columns: the
//! light placements are tallied by the odd columns that they leave free, and each dark placement
//! looks up the odd columns that it uses.

use super::half::{Half, Root};
use super::squares::Squares;
use super::step::RUN;
use super::subsets::{EVEN, all};
use crate::search::cpu::Instructions;
use crate::search::{Meter, Stop};

/// A set of even columns for the light queens, and how many such sets it stands for.
#[derive(Clone, Copy)]
pub(super) struct Case {
    pub(super) light_columns: u16,
    pub(super) weight: u32,
}

/// One thread's buffers: about a megabyte on the largest board.
pub(super) struct Join<'a> {
    squares: &'a Squares,
    light: Half,
    dark: Half,
    /// Light placements by key: the number of the case in its batch, then a bit for each odd column.
    table: Box<[u64; 1 << u16::BITS]>,
}

impl<'a> Join<'a> {
    pub(super) fn new(squares: &'a Squares, instructions: Instructions) -> Self {
        let table = vec![0; 1 << u16::BITS].try_into().expect("a cell for each key");
        Self { squares, light: Half::new(instructions), dark: Half::new(instructions), table }
    }

    /// How many cases are searched together, so that even small boards fill the vectors.
    pub(super) fn batch_size(&self) -> usize {
        (KEYS_IN_A_BATCH >> (self.squares.size() / 2)).clamp(1, RUN)
    }

    /// The weighted number of solutions in `cases`, when the rows in `split` have the even columns.
    pub(super) fn count(
        &mut self,
        split: u32,
        cases: &[Case],
        meter: &mut Meter<'_>,
    ) -> Result<u128, Stop> {
        let light_rows = split ^ !EVEN;
        self.light.prepare(self.squares, light_rows, split);
        self.dark.prepare(self.squares, !light_rows, split);
        cases.chunks(self.batch_size()).map(|batch| self.count_batch(batch, meter)).sum()
    }

    fn count_batch(&mut self, batch: &[Case], meter: &mut Meter<'_>) -> Result<u128, Stop> {
        let Self { squares, light, dark, table } = self;
        let odd_count = squares.size() / 2;
        let odd_columns = all(odd_count) as u16;
        let roots = |flip: u16| {
            batch.iter().enumerate().map(move |(number, case)| Root {
                even_columns: case.light_columns ^ flip,
                key: (number << odd_count) as u16 | odd_columns,
            })
        };

        // Most cases have the greatest weight, so the others are put right afterwards.
        let usual = batch.iter().map(|case| u64::from(case.weight)).max().unwrap_or(1);
        table[..batch.len() << odd_count].fill(0);
        light.place(roots(0), meter, |keys| {
            keys.iter().for_each(|&key| table[usize::from(key)] += usual)
        })?;
        for (case, cells) in batch.iter().zip(table.chunks_mut(1 << odd_count)) {
            let excess = usual.ilog2() - case.weight.ilog2();
            if excess > 0 {
                cells.iter_mut().for_each(|cell| *cell >>= excess);
            }
        }

        let mut solutions = 0;
        dark.place(roots(u16::MAX), meter, |keys| {
            solutions += u128::from(
                keys.iter().map(|&key| table[usize::from(key ^ odd_columns)]).sum::<u64>(),
            );
        })?;
        Ok(solutions)
    }
}

/// The part of the table that a batch uses, where one case needs no more. It fits the second cache.
const KEYS_IN_A_BATCH: usize = 1 << 14;
