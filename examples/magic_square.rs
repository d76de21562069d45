//! A magic square as a [`Landscape`]: `cargo run --release --example magic_square`.
//!
//! The cells hold 1 to n², a move swaps two, and the conflicts are how far the rows, the columns and
//! the two diagonals are from the magic sum, added up.

use queenside::{Chooser, Error, Landscape, Meter, Rng, Search, Stop};

struct MagicSquare {
    n: usize,
    cells: Vec<i64>,
    /// For each line, its sum less the magic sum.
    errors: Vec<i64>,
}

impl MagicSquare {
    fn new(n: usize) -> Self {
        Self { n, cells: (1..).take(n * n).collect(), errors: Vec::new() }
    }

    /// Adds to a cell's row, column and diagonals, and gives the change in conflicts.
    fn add(&mut self, cell: usize, amount: i64) -> i64 {
        let (n, row, column) = (self.n, cell / self.n, cell % self.n);
        let diagonals =
            [(row == column).then_some(2 * n), (row + column == n - 1).then_some(2 * n + 1)];
        let lines = [row, n + column].into_iter().chain(diagonals.into_iter().flatten());
        let change = |line: usize| {
            self.errors[line] += amount;
            self.errors[line].abs() - (self.errors[line] - amount).abs()
        };
        lines.map(change).sum()
    }

    /// Swaps two cells, and gives the change in conflicts.
    fn swap(&mut self, (a, b): (usize, usize)) -> i64 {
        let rise = self.cells[b] - self.cells[a];
        self.cells.swap(a, b);
        self.add(a, rise) + self.add(b, -rise)
    }
}

impl Landscape for MagicSquare {
    type Move = (usize, usize);
    type Solution = Vec<Vec<i64>>;

    fn start(&mut self, rng: &mut Rng, _meter: &mut Meter<'_>) -> Result<(), Stop> {
        let magic_sum = (self.n * (self.n * self.n + 1) / 2) as i64;
        rng.shuffle(&mut self.cells);
        self.errors = vec![-magic_sum; 2 * self.n + 2];
        for cell in 0..self.cells.len() {
            self.add(cell, self.cells[cell]);
        }
        Ok(())
    }

    fn conflicts(&self) -> u64 {
        self.errors.iter().map(|error| error.unsigned_abs()).sum()
    }

    /// Every swap of one random cell. Staying put is not on offer, so the search climbs out of dips.
    fn candidates(&mut self, chooser: &mut Chooser<'_, Self::Move>) {
        let cell = chooser.rng().below(self.cells.len());
        for other in (0..self.cells.len()).filter(|&other| other != cell) {
            chooser.offer((cell, other), self.swap((cell, other)));
            self.swap((cell, other));
        }
    }

    fn apply(&mut self, pair: Self::Move) {
        self.swap(pair);
    }

    fn solution(&self) -> Self::Solution {
        self.cells.chunks(self.n).map(<[i64]>::to_vec).collect()
    }
}

fn main() -> Result<(), Error> {
    let search = Search::new().seed(1).max_steps(1_000_000);
    let answer = queenside::repair(MagicSquare::new(5), &search)?;
    println!("{} steps and {} restarts", answer.stats.steps, answer.stats.restarts);
    match answer.solution() {
        Some(rows) => rows.iter().for_each(|row| println!("{row:2?}")),
        None => println!("no square within the budget"),
    }
    Ok(())
}

#[test]
fn every_line_has_the_magic_sum() {
    for (n, sum) in [(3, 15), (4, 34), (5, 65)] {
        let rows =
            queenside::repair(MagicSquare::new(n), &Search::new()).unwrap().solution().unwrap();
        let line = |at: &dyn Fn(usize) -> i64| (0..n).map(at).sum::<i64>();
        assert!((0..n).all(|i| line(&|j| rows[i][j]) == sum && line(&|j| rows[j][i]) == sum));
        assert_eq!([line(&|i| rows[i][i]), line(&|i| rows[i][n - 1 - i])], [sum; 2]);
        let mut numbers = rows.concat();
        numbers.sort_unstable();
        assert!(numbers.into_iter().eq((1..).take(n * n)));
    }
}

#[test]
fn a_budget_ends_the_search_for_what_does_not_exist() {
    let answer = queenside::repair(MagicSquare::new(2), &Search::new().max_steps(1000)).unwrap();
    assert_eq!(answer.outcome, queenside::Outcome::Stopped(Stop::Budget));
    assert_eq!(answer.state.map(|rows| rows.concat().len()), Some(4));
}
