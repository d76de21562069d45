//! The landscape that repair walks: a permutation, whose moves swap the columns of two rows.
//!
//! A queen is either settled, and owns its two diagonals, or attacked by a settled one, and owns
//! none. So a bit for each diagonal is enough, and the conflicts are the attacked queens.

use super::super::{Square, memory};
use super::diagonals::Diagonals;
use super::halves;
use super::pairing::{self, Unplaced};
use crate::problems::queens::wording;
use crate::rng::Rng;
use crate::search::cpu::{Instructions, prefetch};
use crate::search::repair::{Chooser, Landscape};
use crate::search::story::Namer;
use crate::search::{Event, Meter, Stop};

/// The most partners that one step tries for an attacked queen.
const PARTNERS: usize = 32;

pub(super) struct Swaps {
    n: u32,
    instructions: Instructions,
    board: Vec<u32>,
    diagonals: Diagonals,
    /// The rows of the attacked queens. They are so few that a list is the fastest set.
    attacked: Vec<u32>,
}

/// Exchanges the columns of an attacked queen's row and any other.
#[derive(Clone, Copy)]
pub(super) struct Swap {
    row: u32,
    partner: u32,
}

impl Swaps {
    pub(super) fn new(n: u32, instructions: Instructions) -> Self {
        Self {
            n,
            instructions,
            board: Vec::new(),
            diagonals: Diagonals::default(),
            attacked: Vec::new(),
        }
    }

    /// How many of the two queens could settle after a swap.
    #[inline(always)]
    fn settling(&self, Swap { row, partner }: Swap) -> i64 {
        let (column, other) = (self.board[row as usize], self.board[partner as usize]);
        let free = i64::from(self.diagonals.are_free(row, other))
            + i64::from(self.diagonals.are_free(partner, column));
        if row.abs_diff(partner) == column.abs_diff(other) { free.min(1) } else { free }
    }

    /// Settles every attacked queen that now can be.
    #[inline(always)]
    fn settle(&mut self) {
        self.attacked.retain(|&row| !self.diagonals.claim(row, self.board[row as usize]));
    }
}

impl Landscape for Swaps {
    type Move = Swap;
    type Solution = Vec<u32>;

    fn start(&mut self, rng: &mut Rng, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let search = meter.search;
        search.tell(Event::Phase("placing"));
        if self.board.is_empty() {
            self.board = memory::zeros(self.n as usize, search)?;
        }
        // The old diagonals go first, so that a restart takes no more memory than a start.
        self.diagonals = Diagonals::default();
        self.diagonals = Diagonals::new(self.n, search)?;
        let unplaced = if self.n >= halves::SMALLEST_BOARD {
            halves::place(&mut self.board, &mut self.diagonals, self.instructions, rng, meter)?
        } else {
            Unplaced::all(self.n, rng)
        };
        let mut put = |row, column| self.board[row as usize] = column;
        let stuck = pairing::place(unplaced, &mut self.diagonals, meter, &mut put)?;
        stuck.rows.iter().zip(stuck.columns).for_each(|(&row, column)| put(row, column));
        self.attacked = stuck.rows;
        self.settle();
        search.tell(Event::Phase("repairing"));
        Ok(())
    }

    fn conflicts(&self) -> u64 {
        self.attacked.len() as u64
    }

    /// Offers swaps that settle a queen, up to the first that lowers the conflicts. A swap may do
    /// better than its price, when the diagonals that it frees let a third queen settle.
    #[inline(always)]
    fn candidates(&mut self, chooser: &mut Chooser<'_, Swap>) {
        let row = chooser.rng().pick(&self.attacked);
        let wanted = if chooser.takes_any() { 1 } else { PARTNERS.min(self.n as usize / 2) };
        let partners = &mut [0; PARTNERS][..wanted];
        for partner in &mut *partners {
            *partner = chooser.rng().below(self.n as usize) as u32;
            prefetch(&self.board, *partner as usize);
        }
        for &partner in &*partners {
            let swap = Swap { row, partner };
            let settling = self.settling(swap);
            if settling > 0 || chooser.takes_any() {
                let price = i64::from(!self.attacked.contains(&swap.partner)) - settling;
                chooser.offer_with(
                    swap,
                    price,
                    Square { row, column: self.board[swap.partner as usize] }.attribute(),
                );
                if price < 0 {
                    break;
                }
            }
        }
    }

    #[inline(always)]
    fn apply(&mut self, Swap { row, partner }: Swap) {
        if !self.attacked.contains(&partner) {
            self.diagonals.release(partner, self.board[partner as usize]);
            self.attacked.push(partner);
        }
        self.board.swap(row as usize, partner as usize);
        self.settle();
    }

    fn solution(&self) -> Vec<u32> {
        self.board.clone()
    }

    fn into_solution(self) -> Vec<u32> {
        self.board
    }

    fn undoing(&self, Swap { row, .. }: Swap) -> Option<u64> {
        Some(Square { row, column: self.board[row as usize] }.attribute())
    }

    fn describe(&self, Swap { row, partner }: Swap, _: Namer<'_>) -> String {
        let queen = |row| Square { row, column: self.board[row as usize] };
        wording::swapping(queen(row), queen(partner))
    }
}
