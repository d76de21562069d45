//! The starts and the step.

use super::board::{AHEAD, Board, Crowding};
use super::greedy;
use super::options::{Pick, Start};
use super::ranking::Ranking;
use crate::problems::queens::{EMPTY, Square, wording};
use crate::rng::Rng;
use crate::search::repair::{Chooser, Landscape};
use crate::search::story::Namer;
use crate::search::{Event, Meter, Stop};

/// Random columns to try for one with a single conflict, before scanning the row.
const SAMPLES: usize = 256;
/// Among more conflicted queens than this, the most conflicted are kept in a [`Ranking`].
pub(super) const MOST_SCANNED: usize = 128;

pub(super) struct MinConflicts {
    n: u32,
    start: Start,
    pick: Pick,
    pub(super) board: Board,
    ranking: Option<Ranking>,
    /// Every column without a queen, in no order, and some that have had one since.
    vacancies: Vec<u32>,
    is_listed: Vec<bool>,
    tries: u64,
}

impl MinConflicts {
    pub(super) fn new(n: u32, start: Start, pick: Pick) -> Self {
        Self {
            n,
            start,
            pick,
            board: Board::default(),
            ranking: None,
            vacancies: Vec::new(),
            is_listed: Vec::new(),
            tries: 0,
        }
    }

    fn list_if_empty(&mut self, column: u32) {
        if self.board.is_column_empty(column)
            && !std::mem::replace(&mut self.is_listed[column as usize], true)
        {
            self.vacancies.push(column);
        }
    }

    /// A uniformly random one of a row's least-conflict squares, rarely at the price of a scan. The
    /// row's queen, if it has one, is in conflict.
    fn best_in(
        &mut self,
        row: u32,
        is_allowed: &dyn Fn(Square) -> bool,
        rng: &mut Rng,
    ) -> Option<Square> {
        // A safe square can only be in an empty column. They are tried in a random order.
        for last in (0..self.vacancies.len()).rev() {
            self.vacancies.swap(rng.below(last + 1), last);
            let square = Square { row, column: self.vacancies[last] };
            if !self.board.is_column_empty(square.column) {
                self.is_listed[self.vacancies.swap_remove(last) as usize] = false;
                continue;
            }
            self.tries += 1;
            if self.board.are_diagonals_empty(square) && is_allowed(square) {
                return Some(square);
            }
        }
        self.attacked_square(row, is_allowed, rng)
    }

    /// With no safe square, any square with a single conflict is a best one.
    fn attacked_square(
        &mut self,
        row: u32,
        is_allowed: &dyn Fn(Square) -> bool,
        rng: &mut Rng,
    ) -> Option<Square> {
        for _ in 0..SAMPLES.min(self.n as usize) {
            let square = Square { row, column: rng.below(self.n as usize) as u32 };
            self.tries += 1;
            let may_be = self.board.taken_lines(square) == 1 || square == self.board.queen(row);
            if may_be && self.board.attackers(square) == 1 && is_allowed(square) {
                return Some(square);
            }
        }
        self.tries += u64::from(self.n);
        let mut chooser = Chooser::unbanned(rng);
        for square in (0..self.n).map(|column| Square { row, column }).filter(|&it| is_allowed(it))
        {
            chooser.offer(square, self.board.attackers(square) as i64);
        }
        Some(chooser.chosen()?.0)
    }

    pub(super) fn pick_queen(&mut self, rng: &mut Rng) -> u32 {
        let (board, conflicted) = (&self.board, self.board.conflicted.members());
        if self.pick == Pick::Random {
            return rng.pick(conflicted);
        }
        if conflicted.len() > MOST_SCANNED {
            return self.ranking.get_or_insert_with(|| Ranking::new(board)).pick(board, rng);
        }
        let mut chooser = Chooser::unbanned(rng);
        conflicted
            .iter()
            .for_each(|&row| chooser.offer(row, -(board.attackers(board.queen(row)) as i64)));
        chooser.chosen().map_or(conflicted[0], |(row, _)| row)
    }

    fn place_greedily(&mut self, rng: &mut Rng, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let safe_rows = greedy::place_safely(&mut self.board, rng, meter)?;
        self.vacancies = self.board.columns[safe_rows as usize..].to_vec();
        self.vacancies.iter().for_each(|&column| self.is_listed[column as usize] = true);
        self.board.enter_safe(safe_rows, meter)?;
        for row in safe_rows..self.n {
            meter.search.proceed()?;
            let square = self.best_in(row, &|_| true, rng).expect("a row has a square");
            self.board.put(square);
        }
        Ok(())
    }

    fn place_blindly(&mut self, rng: &mut Rng, meter: &mut Meter<'_>) -> Result<(), Stop> {
        self.board.columns.fill(EMPTY);
        for first in (0..self.n).step_by(AHEAD) {
            meter.poll()?;
            let mut queens = [Square { row: 0, column: 0 }; AHEAD];
            let queens = &mut queens[..AHEAD.min((self.n - first) as usize)];
            for (queen, row) in queens.iter_mut().zip(first..) {
                let column = match &self.start {
                    Start::Board(columns) => columns[row as usize],
                    Start::Random => rng.below(self.n as usize) as u32,
                    _ => 0,
                };
                *queen = Square { row, column };
                self.board.prefetch_lines(*queen);
            }
            queens.iter().for_each(|&queen| _ = self.board.put(queen));
        }
        self.tries += u64::from(self.n);
        (0..self.n).try_for_each(|column| meter.poll().map(|()| self.list_if_empty(column)))
    }
}

impl Landscape for MinConflicts {
    type Move = Square;
    type Solution = Vec<u32>;

    fn start(&mut self, rng: &mut Rng, meter: &mut Meter<'_>) -> Result<(), Stop> {
        meter.search.tell(Event::Phase("placing"));
        let crowding = if self.start == Start::Greedy { Crowding::Few } else { Crowding::Many };
        // The old board goes first, so that a restart needs no more memory.
        *self = Self::new(self.n, self.start.clone(), self.pick);
        (self.board, self.is_listed) =
            (Board::new(self.n, crowding, meter.search)?, vec![false; self.n as usize]);
        match self.start {
            Start::Greedy => self.place_greedily(rng, meter)?,
            _ => self.place_blindly(rng, meter)?,
        }
        meter.stats.tries += self.tries;
        meter.search.tell(Event::Phase("repairing"));
        Ok(())
    }

    fn conflicts(&self) -> u64 {
        self.board.attacks
    }

    fn candidates(&mut self, chooser: &mut Chooser<'_, Square>) {
        let row = self.pick_queen(chooser.rng());
        let (from, bans) = (self.board.queen(row), chooser.bans());
        self.board.prefetch_lines(from);
        let to = if chooser.takes_any() {
            let other = chooser.rng().below(self.n as usize - 1) as u32;
            Some(Square { row, column: other + u32::from(other >= from.column) })
        } else {
            // Tabu search must move, or it would never leave a local minimum.
            let is_allowed =
                |to: Square| bans.until.is_empty() || (to != from && !bans.forbid(to.attribute()));
            self.best_in(row, &is_allowed, chooser.rng())
        };
        if let Some(to) = to {
            self.board.prefetch_lines(to);
            let price = self.board.attackers(to) as i64 - self.board.attackers(from) as i64;
            chooser.offer_with(to, price, to.attribute());
        }
    }

    fn apply(&mut self, to: Square) {
        if to != self.board.queen(to.row) {
            let from = self.board.lift(to.row);
            let disturbed = self.board.put(to);
            self.list_if_empty(from.column);
            self.ranking
                .iter_mut()
                .for_each(|ranking| ranking.follow(from, disturbed, &self.board));
        }
    }

    fn undoing(&self, to: Square) -> Option<u64> {
        Some(self.board.queen(to.row).attribute())
    }

    fn solution(&self) -> Vec<u32> {
        self.board.columns.clone()
    }

    fn into_solution(self) -> Vec<u32> {
        self.board.columns
    }

    fn describe(&self, to: Square, _: Namer<'_>) -> String {
        wording::moving(self.board.queen(to.row), to.column, self.n, &|square| {
            self.board.attackers(square)
        })
    }
}
