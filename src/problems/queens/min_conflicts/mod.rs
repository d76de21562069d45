//! The classic heuristic of Minton, Johnston, Philips and Laird, step for step.
//!
//! A step takes a conflicted queen and puts her on a least-conflict column of her row. All ties
//! are random, and staying put is a step too.

mod board;

use std::sync::Arc;

use self::board::Board;
use super::Square;
use crate::rng::Rng;
use crate::search::repair::{Chooser, Landscape, LeastConflicts, Repair};
use crate::search::{Event, Meter, Report, Restarts, Search, Stop};

/// Random columns to try for one with a single conflict, before scanning the row.
const SAMPLES: usize = 256;
const ROWS_PER_REPORT: u32 = 1 << 16;

/// Where the queens stand before the first step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) enum Start {
    /// Row by row, on a random column among those with the fewest conflicts.
    Greedy,
    /// Each on a random column.
    Random,
    /// All in the first column.
    SameColumn,
    /// On the user's own columns.
    Board(Arc<[u32]>),
}

/// Which conflicted queen moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) enum Pick {
    Random,
    MostConflicted,
}

pub(crate) fn solve(n: u32, start: Start, pick: Pick, search: &Search) -> Report<Vec<u32>> {
    // Long enough for the poor starts, which need about n steps, so that only traps restart.
    let restarts = search.restarts.unwrap_or(Restarts::Luby(100 + 10 * u64::from(n)));
    Repair::new(MinConflicts::new(n, start, pick), LeastConflicts, search.seed, restarts)
        .finish(search)
}

/// The peak memory of `solve`.
pub(crate) fn bytes_needed(n: u32) -> u64 {
    61 * u64::from(n)
}

struct MinConflicts {
    n: u32,
    start: Start,
    pick: Pick,
    board: Board,
    /// Every column without a queen, in no order.
    empty_columns: Vec<u32>,
    tries: u64,
}

/// A least-conflict square of a row without a queen.
struct Best {
    square: Square,
    conflicts: u64,
}

impl MinConflicts {
    fn new(n: u32, start: Start, pick: Pick) -> Self {
        Self { n, start, pick, board: Board::default(), empty_columns: Vec::new(), tries: 0 }
    }

    /// A uniformly random one of the row's least-conflict squares, rarely at the price of a scan.
    #[inline(always)]
    fn best_in(&mut self, row: u32, rng: &mut Rng) -> Best {
        match self.safe_square(row, rng) {
            Some(square) => Best { square, conflicts: 0 },
            None => self.attacked_square(row, rng),
        }
    }

    /// A safe square can only be in an empty column. They are tried in a random order, and the
    /// one found is left last in the list.
    #[inline(always)]
    fn safe_square(&mut self, row: u32, rng: &mut Rng) -> Option<Square> {
        let empty = &mut self.empty_columns;
        for untried in (1..=empty.len()).rev() {
            let place = rng.below(untried);
            let square = Square { row, column: empty[place] };
            self.tries += 1;
            if self.board.are_diagonals_empty(square) {
                let last = empty.len() - 1;
                empty.swap(place, last);
                return Some(square);
            }
            empty.swap(place, untried - 1);
        }
        None
    }

    /// With no safe square, any square with a single conflict is a best one.
    fn attacked_square(&mut self, row: u32, rng: &mut Rng) -> Best {
        self.board.catch_up();
        let priced = |column| {
            let square = Square { row, column };
            Best { square, conflicts: self.board.queens_in_line(square) }
        };
        for _ in 0..SAMPLES.min(self.n as usize) {
            let sampled = priced(rng.below(self.n as usize) as u32);
            self.tries += 1;
            if sampled.conflicts == 1 {
                return sampled;
            }
        }
        self.tries += u64::from(self.n);
        let mut chooser = Chooser::unbanned(rng);
        (0..self.n).for_each(|column| chooser.offer(column, priced(column).conflicts as i64));
        priced(chooser.chosen().map_or(0, |(column, _)| column))
    }

    fn pick_queen(&self, rng: &mut Rng) -> u32 {
        let conflicted = self.board.conflicted.members();
        if self.pick == Pick::Random {
            return rng.pick(conflicted);
        }
        let mut chooser = Chooser::unbanned(rng);
        for &row in conflicted {
            chooser.offer(row, -(self.board.queens_in_line(self.board.queen(row)) as i64));
        }
        chooser.chosen().map_or(conflicted[0], |(row, _)| row)
    }

    fn lift(&mut self, row: u32) -> Square {
        let square = self.board.lift(row);
        if self.board.is_column_empty(square.column) {
            self.empty_columns.push(square.column);
        }
        square
    }

    fn put(&mut self, square: Square) {
        // The column is at or near the end of the list, except after a move with a conflict.
        if self.board.is_column_empty(square.column)
            && let Some(place) =
                self.empty_columns.iter().rposition(|&column| column == square.column)
        {
            self.empty_columns.swap_remove(place);
        }
        self.board.put(square);
    }

    fn place_greedily(&mut self, row: u32, rng: &mut Rng) {
        let best = self.best_in(row, rng);
        if best.conflicts == 0 {
            self.empty_columns.pop();
            self.board.put_safe(best.square);
        } else {
            self.put(best.square);
        }
    }

    fn list_empty_columns(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        self.empty_columns = Vec::with_capacity(self.n as usize);
        for column in 0..self.n {
            meter.poll()?;
            if self.start == Start::Greedy || self.board.is_column_empty(column) {
                self.empty_columns.push(column);
            }
        }
        Ok(())
    }

    fn place_all(&mut self, rng: &mut Rng, meter: &mut Meter<'_>) -> Result<(), Stop> {
        for row in 0..self.n {
            meter.poll()?;
            if row % ROWS_PER_REPORT == 0 {
                self.board.catch_up();
                meter.search.tell(Event::Progress(f64::from(row) / f64::from(self.n)));
            }
            let column = match &self.start {
                Start::Greedy => {
                    self.place_greedily(row, rng);
                    continue;
                }
                Start::Random => rng.below(self.n as usize) as u32,
                Start::SameColumn => 0,
                Start::Board(columns) => columns[row as usize],
            };
            self.tries += 1;
            self.board.put(Square { row, column });
        }
        self.board.catch_up();
        Ok(())
    }
}

impl Landscape for MinConflicts {
    type Move = Square;
    type Solution = Vec<u32>;

    fn start(&mut self, rng: &mut Rng, meter: &mut Meter<'_>) -> Result<(), Stop> {
        meter.search.tell(Event::Phase("placing"));
        // The old board goes first, so that a restart needs no more memory.
        self.board = Board::default();
        (self.board, self.tries) = (Board::new(self.n, meter.search)?, 0);
        if self.start == Start::Greedy {
            self.list_empty_columns(meter)?;
            self.place_all(rng, meter)?;
        } else {
            self.place_all(rng, meter)?;
            self.list_empty_columns(meter)?;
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
        let from = self.lift(row);
        let present = self.board.queens_in_line(from);
        let best = self.best_in(row, chooser.rng());
        self.put(from);
        chooser.offer(best.square, best.conflicts as i64 - present as i64);
    }

    fn apply(&mut self, to: Square) {
        self.lift(to.row);
        self.put(to);
    }

    fn solution(&self) -> Vec<u32> {
        self.board.columns.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::queens::verify;
    use crate::search::Outcome;
    use crate::search::repair::audit::audit_prices;

    const STARTS: [Start; 3] = [Start::Greedy, Start::Random, Start::SameColumn];
    const PICKS: [Pick; 2] = [Pick::Random, Pick::MostConflicted];

    fn attacking_pairs(columns: &[u32]) -> u64 {
        let queens: Vec<Square> =
            (0..).zip(columns).map(|(row, &column)| Square { row, column }).collect();
        let earlier_attackers = |queen: &Square| {
            queens[..queen.row as usize].iter().filter(|other| other.attacks(*queen)).count() as u64
        };
        queens.iter().map(earlier_attackers).sum()
    }

    #[test]
    fn every_price_matches_a_recount() {
        for seed in 0..60 {
            let (start, pick) = (STARTS[seed % 3].clone(), PICKS[seed % 2]);
            let landscape = MinConflicts::new(4 + seed as u32 / 2, start, pick);
            audit_prices(landscape, seed as u64, 100, |columns| attacking_pairs(columns));
        }
    }

    #[test]
    fn restarts_solve_every_size_from_every_start() {
        for n in (4..40).chain([1]) {
            for (start, pick) in
                STARTS.iter().flat_map(|start| PICKS.map(|pick| (start.clone(), pick)))
            {
                let columns =
                    solve(n, start, pick, &Search::new().seed(n.into())).solution().unwrap();
                assert_eq!((columns.len(), verify(&columns)), (n as usize, Ok(())));
            }
        }
    }

    #[test]
    fn the_mean_number_of_steps_is_the_known_one() {
        for pick in PICKS {
            let steps =
                |seed| solve(1000, Start::Greedy, pick, &Search::new().seed(seed)).stats.steps;
            let mean = (0..1000).map(steps).sum::<u64>() as f64 / 1000.0;
            assert!((mean - 54.0).abs() < 3.0, "{pick:?}: {mean}");
        }
    }

    #[test]
    fn a_known_trap_holds_for_good() {
        let trap = Start::Board([6, 3, 6, 2, 5, 8, 1, 7].map(|column| column - 1).into());
        let report = solve(8, trap, Pick::Random, &Search::new().max_steps(5000));
        assert_eq!((report.outcome, report.stats.steps), (Outcome::Stopped(Stop::Budget), 5000));
    }
}
