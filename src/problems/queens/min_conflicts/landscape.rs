//! The starts and the step.

use super::board::{Board, Crowding};
use super::finder::Finder;
use super::greedy;
use super::options::{Pick, Start};
use super::ranking::Ranking;
use super::roll::Roll;
use crate::problems::queens::{EMPTY, Square, wording};
use crate::rng::Rng;
use crate::search::repair::{Chooser, Landscape};
use crate::search::story::{Namer, Prospects};
use crate::search::{Event, Meter, Stop};

/// Random columns to try for one with a single conflict, before scanning the row.
const SAMPLES: usize = 256;
/// The empty columns that earn one draw before all are tried.
const LISTED_PER_DRAW: usize = 16;
/// Among more conflicted queens than this, the most conflicted are kept in a [`Ranking`].
pub(super) const MOST_SCANNED: usize = 128;

pub(super) struct MinConflicts {
    n: u32,
    start: Start,
    pick: Pick,
    pub(super) board: Board,
    ranking: Option<Ranking>,
    /// Every column without a queen, in no order, and some that have had one since.
    vacancies: Roll,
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
            vacancies: Roll::default(),
            tries: 0,
        }
    }

    #[inline(always)]
    fn list_if_empty(&mut self, column: u32) {
        if !self.board.lines.is_taken(column as usize) {
            self.vacancies.add(column);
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
        // A safe square can only be in an empty column. A long list of them is first drawn from, which
        // leaves it in place. Then all are tried, in a random order.
        let listed = self.vacancies.numbers().len();
        for _ in 0..listed / LISTED_PER_DRAW {
            let place = self.vacancies.draw(rng);
            if let Some(square) = self.try_vacancy(row, place).filter(|&it| is_allowed(it)) {
                return Some(square);
            }
        }
        for last in (0..self.vacancies.numbers().len()).rev() {
            self.vacancies.swap(rng.below(last + 1), last);
            if let Some(square) = self.try_vacancy(row, last).filter(|&it| is_allowed(it)) {
                return Some(square);
            }
        }
        self.attacked_square(row, is_allowed, rng)
    }

    /// The square of a listed column, if it is safe. A column that is no longer empty is struck.
    #[inline(always)]
    fn try_vacancy(&mut self, row: u32, place: usize) -> Option<Square> {
        let square = Square { row, column: self.vacancies.numbers()[place] };
        if self.board.lines.is_taken(square.column as usize) {
            self.vacancies.strike(place);
            return None;
        }
        self.tries += 1;
        self.board.lines.are_diagonals_free(square).then_some(square)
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
        let board = &mut self.board;
        if self.pick == Pick::Random {
            return board.any_attacked(rng);
        }
        // A ranking follows every move, and the suspects are then left as they are.
        if self.ranking.is_none() {
            board.acquit();
        }
        let conflicted = board.suspects.numbers();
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
        let Board { columns, lines, .. } = &mut self.board;
        let safe_rows = greedy::place_safely(columns, lines, rng, meter)?;
        columns[safe_rows as usize..].fill(EMPTY);
        self.list_vacancies();
        for row in safe_rows..self.n {
            meter.search.proceed()?;
            let square = self.best_in(row, &|_| true, rng).expect("a row has a square");
            self.board.put(square);
        }
        Ok(())
    }

    fn place_blindly(&mut self, rng: &mut Rng, meter: &mut Meter<'_>) -> Result<(), Stop> {
        for (row, column) in self.board.columns.iter_mut().enumerate() {
            meter.poll()?;
            *column = match &self.start {
                Start::Board(columns) => columns[row],
                Start::Random => rng.below(self.n as usize) as u32,
                _ => 0,
            };
        }
        self.tries += u64::from(self.n);
        self.board.enter_all(meter)?;
        self.list_vacancies();
        Ok(())
    }

    fn list_vacancies(&mut self) {
        self.board.lines.free_columns().for_each(|column| self.vacancies.add(column));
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
        self.board = Board::new(self.n as usize, crowding, rng, meter.search)?;
        self.vacancies = Roll::new(self.n as usize, rng);
        match self.start {
            Start::Greedy => self.place_greedily(rng, meter)?,
            _ => self.place_blindly(rng, meter)?,
        }
        if meter.search.moves_at_random() {
            self.board.finder = Finder::indexing(&self.board.columns, &self.board.lines, meter)?;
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

    fn prospects(&self, to: Square) -> Option<Prospects> {
        wording::prospects(self.board.queen(to.row), self.n, &|square| self.board.attackers(square))
    }

    fn describe(&self, to: Square, _: Namer<'_>) -> String {
        wording::moving(self.board.queen(to.row), to.column, self.n, &|square| {
            self.board.attackers(square)
        })
    }
}
