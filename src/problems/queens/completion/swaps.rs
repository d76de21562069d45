//! Local search on the remainder: every row and column has one queen, and a move swaps the columns
//! of two that were not given.

use super::Remainder;
use crate::problems::queens::{Square, wording};
use crate::rng::{self, Rng};
use crate::search::repair::{Chooser, Landscape, Pool, TabuRules};
use crate::search::story::Namer;
use crate::search::{Meter, Stop};

/// The start tries this many columns for a row before it accepts a conflict.
const TRIES: usize = 64;
/// One attempt in so many leaves the caller's start aside, in case that is a trap.
const AFRESH: u64 = 4;
/// A step prices the swaps with at most this many partners.
const PARTNERS: usize = 256;
/// Pairs of a queen and a column share this many places in the tabu list.
const ATTRIBUTES: usize = 1 << 12;

/// A diagonal's queens. A closed one has a queen that never moves.
#[derive(Clone, Copy)]
struct Line {
    queens: u32,
    /// The XOR of the numbers of its movable queens, which names the queen of a line that has one.
    names: u32,
}

/// Queens are numbered by their places in the remainder's rows.
pub(super) struct Swaps<'a> {
    remainder: &'a Remainder<'a>,
    columns: Vec<u32>,
    lines: Vec<Line>,
    /// The queens beyond the first on each diagonal, and those on blocked squares.
    conflicts: u64,
    /// All queens in conflict, and some that no longer are.
    suspects: Pool,
    /// Each row's column in the caller's start, and the attempts so far.
    origin: Option<&'a [u32]>,
    attempts: u64,
}

impl<'a> Swaps<'a> {
    pub(super) fn new(remainder: &'a Remainder<'a>) -> Self {
        let (columns, lines, suspects) = (vec![], vec![], Pool::default());
        Self { remainder, columns, lines, conflicts: 0, suspects, origin: None, attempts: 0 }
    }

    pub(super) fn beginning_from(self, origin: Option<&'a [u32]>) -> Self {
        Self { origin, ..self }
    }

    /// Puts each queen whose column in `origin` is still free there, and gives the others, which get the rest.
    fn keep(&mut self, origin: &[u32], meter: &mut Meter<'_>) -> Result<Vec<usize>, Stop> {
        let (Remainder { rows, columns, .. }, mut others) = (self.remainder, Vec::new());
        let mut is_free = vec![false; self.remainder.board.len()];
        columns.iter().for_each(|&column| is_free[column as usize] = true);
        for (queen, &row) in rows.iter().enumerate() {
            meter.poll()?;
            match origin
                .get(row as usize)
                .filter(|&&it| is_free.get_mut(it as usize).is_some_and(std::mem::take))
            {
                Some(&column) => {
                    self.columns[queen] = column;
                    self.put(queen);
                }
                None => others.push(queen),
            }
        }
        let left = columns.iter().filter(|&&column| is_free[column as usize]);
        others.iter().zip(left).for_each(|(&queen, &column)| self.columns[queen] = column);
        Ok(others)
    }

    /// Where `queen` would stand in the column of `other`.
    #[inline(always)]
    fn square(&self, queen: usize, other: usize) -> Square {
        Square { row: self.remainder.rows[queen], column: self.columns[other] }
    }

    /// The conflicts of a square that holds `own` queens, 0 or 1.
    #[inline(always)]
    fn cost(&self, square: Square, own: u32) -> i64 {
        let [rising, falling] = self.remainder.diagonals(square);
        i64::from(self.lines[rising].queens > own)
            + i64::from(self.lines[falling].queens > own)
            + i64::from(self.remainder.is_blocked(square))
    }

    #[inline(always)]
    fn price(&self, a: usize, b: usize) -> i64 {
        let (old, new) =
            ([self.square(a, a), self.square(b, b)], [self.square(a, b), self.square(b, a)]);
        let mut price = self.cost(new[0], 0) + self.cost(new[1], 0);
        price -= self.cost(old[0], 1) + self.cost(old[1], 1);
        // Two queens on one diagonal land on one diagonal again, and each was priced without the other.
        if old[0].attacks(old[1]) {
            let shared = |[first, second]: [Square; 2]| {
                let ([rising, falling], other) =
                    (self.remainder.diagonals(first), self.remainder.diagonals(second));
                self.lines[if rising == other[0] { rising } else { falling }].queens
            };
            price += i64::from(shared(old) == 2) + i64::from(shared(new) == 0);
        }
        price
    }

    #[inline(always)]
    fn put(&mut self, queen: usize) {
        let square = self.square(queen, queen);
        let cost = self.cost(square, 0);
        if cost > 0 {
            self.conflicts += cost as u64;
            self.suspects.insert(queen as u32);
        }
        for diagonal in self.remainder.diagonals(square) {
            let line = &mut self.lines[diagonal];
            if line.queens == 1 && !self.remainder.is_closed[diagonal] {
                self.suspects.insert(line.names);
            }
            *line = Line { queens: line.queens + 1, names: line.names ^ queen as u32 };
        }
    }

    #[inline(always)]
    fn lift(&mut self, queen: usize) {
        let square = self.square(queen, queen);
        self.conflicts -= self.cost(square, 1) as u64;
        for diagonal in self.remainder.diagonals(square) {
            let line = &mut self.lines[diagonal];
            *line = Line { queens: line.queens - 1, names: line.names ^ queen as u32 };
        }
    }

    /// A random queen in conflict, of which there must be one.
    #[inline(always)]
    fn culprit(&mut self, rng: &mut Rng) -> usize {
        loop {
            let queen = rng.pick(self.suspects.members()) as usize;
            if self.cost(self.square(queen, queen), 1) > 0 {
                return queen;
            }
            self.suspects.remove(queen as u32);
        }
    }

    #[inline(always)]
    fn attribute(&self, queen: usize, other: usize) -> usize {
        rng::mix(queen as u64, self.columns[other].into()) as usize % ATTRIBUTES
    }
}

impl Landscape for Swaps<'_> {
    /// A queen in conflict, and its partner.
    type Move = (usize, usize);
    type Solution = Vec<u32>;

    fn start(&mut self, rng: &mut Rng, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let queens = self.remainder.rows.len();
        let line = |&is_closed: &bool| Line { queens: is_closed.into(), names: 0 };
        self.lines.clear();
        for diagonals in self.remainder.is_closed.chunks(1 << 16) {
            meter.search.proceed()?;
            self.lines.extend(diagonals.iter().map(line));
        }
        self.columns.clone_from(&self.remainder.columns);
        (self.conflicts, self.suspects) = (0, Pool::new(queens));
        self.attempts += 1;
        let origin = self.origin.filter(|_| !self.attempts.is_multiple_of(AFRESH));
        let others = origin.map(|origin| self.keep(origin, meter)).transpose()?;
        let nth = |place: usize| others.as_ref().map_or(place, |others| others[place]);
        let count = others.as_ref().map_or(queens, Vec::len);
        for (place, queen) in (0..count).map(nth).enumerate() {
            meter.poll()?;
            for _ in 0..TRIES.min(2 * (count - place)) {
                meter.stats.tries += 1;
                self.columns.swap(queen, nth(place + rng.below(count - place)));
                if self.cost(self.square(queen, queen), 0) == 0 {
                    break;
                }
            }
            self.put(queen);
        }
        Ok(())
    }

    fn conflicts(&self) -> u64 {
        self.conflicts
    }

    #[inline(always)]
    fn candidates(&mut self, chooser: &mut Chooser<'_, Self::Move>) {
        let (queen, queens) = (self.culprit(chooser.rng()), self.columns.len());
        let first = chooser.rng().below(queens);
        for other in (first..queens).chain(0..first).take(PARTNERS).filter(|&other| other != queen)
        {
            let price = self.price(queen, other);
            if price <= chooser.bar() {
                chooser.offer_unless_tabu((queen, other), price, self.attribute(queen, other));
            }
            // Among many partners, the first gain is worth more than a search for the best.
            if queens > PARTNERS && chooser.bar() < 0 {
                break;
            }
        }
    }

    #[inline(always)]
    fn apply(&mut self, (queen, other): Self::Move) {
        self.lift(queen);
        self.lift(other);
        self.columns.swap(queen, other);
        self.put(queen);
        self.put(other);
    }

    fn solution(&self) -> Vec<u32> {
        let mut board = self.remainder.board.clone();
        for (&row, &column) in self.remainder.rows.iter().zip(&self.columns) {
            board[row as usize] = column;
        }
        board
    }

    fn describe(&self, (queen, other): Self::Move, _: Namer<'_>) -> String {
        wording::swapping(self.square(queen, queen), self.square(other, other))
    }
}

impl TabuRules for Swaps<'_> {
    fn attributes(&self) -> usize {
        ATTRIBUTES
    }

    fn reversal(&self, (queen, _): Self::Move) -> usize {
        self.attribute(queen, queen)
    }

    fn tenure(&self, rng: &mut Rng) -> u64 {
        2 + rng.below_u64(8)
    }
}
