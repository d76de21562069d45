//! The best tree for a board whose rows fit in a machine word.

use std::iter;

use super::centre_out;
use crate::magnitude::Magnitude;
use crate::problems::queens::{EMPTY, Square, wording};
use crate::search::bits::Ones;
use crate::search::story::Namer;
use crate::search::tree::{Node, Tree};

const WIDTH: usize = 64;

/// Branches on the row with the fewest open squares. A node is pruned when a row or a column
/// without a queen has no open square left.
#[derive(Clone)]
pub(crate) struct Narrow {
    n: u32,
    /// The rows from the centre outwards. Ties go to the earliest.
    rows: [u8; WIDTH],
    /// The columns that each row may use at all.
    allowed: [u64; WIDTH],
    columns: [u8; WIDTH],
    free: Free,
    /// The children of the node that was entered last.
    next: Branch,
}

/// What no queen has taken, as bit sets.
#[derive(Clone, Copy)]
struct Free {
    /// By place in `rows`.
    ranks: u64,
    columns: u64,
    /// By row + column.
    rising: u128,
    /// By 63 - row + column.
    falling: u128,
}

/// A row, by its place in `rows`, and its open columns.
#[derive(Clone, Copy, Default)]
pub(crate) struct Branch {
    rank: u8,
    open: Ones,
}

/// A queen for the row of that rank.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    rank: u8,
    column: u8,
}

impl Iterator for Branch {
    type Item = Placement;

    #[inline(always)]
    fn next(&mut self) -> Option<Placement> {
        Some(Placement { rank: self.rank, column: self.open.next()? as u8 })
    }
}

impl Narrow {
    pub(crate) const LARGEST: u32 = WIDTH as u32;

    pub(crate) fn new(n: u32) -> Self {
        Self::within(n, |_| true)
    }

    /// The tree of the boards whose queens all stand on `allowed` squares.
    pub(crate) fn within(n: u32, allowed: impl Fn(Square) -> bool) -> Self {
        let mut rows = centre_out(n).chain(iter::repeat(0));
        let mask = |row| {
            (0..n)
                .filter(|&column| row < n && allowed(Square { row, column }))
                .map(|column| 1 << column)
                .sum()
        };
        let all = Ones::first(n as usize).0;
        Self {
            n,
            rows: [0; WIDTH].map(|_| rows.next().unwrap_or(0) as u8),
            allowed: std::array::from_fn(|row| mask(row as u32)),
            columns: [0; WIDTH],
            free: Free { ranks: all, columns: all, rising: u128::MAX, falling: u128::MAX },
            next: Branch::default(),
        }
    }

    #[inline(always)]
    fn row(&self, rank: usize) -> usize {
        usize::from(self.rows[rank % WIDTH]) % WIDTH
    }

    #[inline(always)]
    fn open_in(&self, rank: usize, free: &Free) -> u64 {
        let row = self.row(rank);
        self.allowed[row]
            & free.columns
            & (free.rising >> row) as u64
            & (free.falling >> (WIDTH - 1 - row)) as u64
    }

    /// Takes a placement's lines if they are free, and frees them if they are taken.
    #[inline(always)]
    fn toggled(&self, Placement { rank, column }: Placement) -> Free {
        let (row, bit) = (self.row(rank.into()), 1u64 << column);
        Free {
            ranks: self.free.ranks ^ (1 << rank),
            columns: self.free.columns ^ bit,
            rising: self.free.rising ^ (u128::from(bit) << row),
            falling: self.free.falling ^ (u128::from(bit) << (WIDTH - 1 - row)),
        }
    }

    /// The row to branch on next, unless the position is hopeless.
    #[inline(always)]
    fn tightest(&self, free: &Free) -> Option<Branch> {
        let (mut least, mut reachable) = (usize::MAX, 0);
        for rank in Ones(free.ranks) {
            let open = self.open_in(rank, free);
            least = least.min(open.count_ones() as usize * WIDTH + rank);
            reachable |= open;
        }
        let rank = least % WIDTH;
        (least >= WIDTH && reachable == free.columns)
            .then(|| Branch { rank: rank as u8, open: Ones(self.open_in(rank, free)) })
    }

    fn square(&self, Placement { rank, column }: Placement) -> Square {
        Square { row: self.row(rank.into()) as u32, column: column.into() }
    }
}

impl Tree for Narrow {
    type Choice = Placement;
    type Choices = Branch;
    type Solution = Vec<u32>;

    #[inline(always)]
    fn choices(&mut self) -> Branch {
        let at_root = self.free.ranks.count_ones() == self.n;
        if at_root { self.tightest(&self.free).unwrap_or_default() } else { self.next }
    }

    #[inline(always)]
    fn enter(&mut self, placement: Placement) -> Node {
        let free = self.toggled(placement);
        let Some(next) = self.tightest(&free) else { return Node::Pruned };
        self.columns[self.row(placement.rank.into())] = placement.column;
        (self.free, self.next) = (free, next);
        if free.ranks == 0 { Node::Solution } else { Node::Open }
    }

    #[inline(always)]
    fn leave(&mut self, placement: Placement) {
        self.free = self.toggled(placement);
    }

    fn solution(&self) -> Vec<u32> {
        let mut columns: Vec<u32> =
            self.columns[..self.n as usize].iter().map(|&column| column.into()).collect();
        Ones(self.free.ranks).for_each(|rank| columns[self.row(rank)] = EMPTY);
        columns
    }

    fn label(&self, placement: Placement, _: Namer<'_>) -> String {
        self.square(placement).label()
    }

    fn partial(&self) -> Option<Vec<u32>> {
        Some(self.solution())
    }

    fn unpruned(&self) -> Option<Magnitude> {
        Some(Magnitude::of_levels(iter::repeat_n(self.n as usize, self.n as usize)))
    }

    fn describe(&self, placement: Placement, _: Namer<'_>) -> String {
        self.square(placement).to_string()
    }

    fn objection(&self, placement: Placement, _: Namer<'_>) -> String {
        let free = self.toggled(placement);
        let open = |rank| self.open_in(rank, &free);
        if let Some(rank) = Ones(free.ranks).find(|&rank| open(rank) == 0) {
            return wording::dead_line("row", self.row(rank));
        }
        let closed = Ones(free.ranks).fold(free.columns, |closed, rank| closed & !open(rank));
        wording::dead_line("column", closed.trailing_zeros() as usize)
    }

    fn attempt(&self, placement: Placement) -> Option<Vec<u32>> {
        Some(wording::with(self.partial()?, self.square(placement)))
    }
}
