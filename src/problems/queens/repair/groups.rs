//! The kernel of the start: placing the queens of one colour, sixteen rows at a time.
//!
//! In a run of 64 columns, a row has 32 squares of the colour. They are one word of the unused
//! columns, and 32 neighbouring bits of each set of diagonals. A group is sixteen rows from one block
//! of 64, and gives each a run of its own in a window. The other colour's runs lie between these, so
//! the rows cannot attack each other. One turn thus tests 512 squares, and places up to 16 queens.

use std::array;

use super::blocks::{BLOCK, Block};
use super::columns::{Columns, RUN, Regions, WINDOW};
use super::diagonals::{Diagonals, Layout};
use super::dice::{Dice, Split};
use super::lanes::{self, Kernel, LANES, Lanes};
use super::route::Route;
use super::strip::{Origin, Strip};
use crate::rng::Rng;
use crate::search::bits::Ones;
use crate::search::cpu::{Instructions, prefetch};

/// The rows that are placed together.
pub(super) const BATCH: usize = 1024;
/// The groups that the even, or the odd, rows of a batch make.
const GROUPS: usize = BATCH / 2 / LANES;
/// The windows that a row is tried on before it is left for the next stage.
const PATIENCE: usize = 32;
/// How many turns ahead a window is prefetched, which must outlast a load from memory.
const AHEAD: usize = 32;

/// Keeps a square in the first window from being 0.
const FOUND: u32 = 32;

/// The columns of the even, or the odd, rows of a batch.
type Found = [[u32; LANES]; GROUPS];

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Group {
    /// Which of the block's 32 even, or odd, rows each lane has.
    rows: [u32; LANES],
    /// For each, 0 or else its square: the window's first column, [`FOUND`] and the place in the run.
    squares: [u32; LANES],
    origins: [Origin; 2],
    split: Split,
}

pub(super) struct Placer<'a> {
    layout: Layout,
    words: &'a mut [u32],
    /// For the even rows and for the odd rows.
    columns: &'a mut [Columns; 2],
    stuck: [Vec<Block>; 2],
    route: Route,
    groups: [Group; GROUPS],
    found: [Found; 2],
    dice: Dice,
    rng: &'a mut Rng,
    tries: u64,
}

impl<'a> Placer<'a> {
    pub(super) fn new(
        n: usize,
        diagonals: &'a mut Diagonals<&mut [u32]>,
        columns: &'a mut [Columns; 2],
        rng: &'a mut Rng,
    ) -> Self {
        Self {
            layout: diagonals.layout,
            words: diagonals.words,
            columns,
            stuck: Default::default(),
            route: Route::new(Regions::of(n), rng),
            groups: Default::default(),
            found: Default::default(),
            dice: Dice::new(rng),
            rng,
            tries: 0,
        }
    }

    /// Writes a column for each row of a batch. It means nothing in the rows that get stuck.
    pub(super) fn place(
        &mut self,
        instructions: Instructions,
        first_row: usize,
        batch: &mut [u32; BATCH],
    ) {
        lanes::run(instructions, PlaceBatch { placer: self, first_row, batch });
    }

    /// The even and the odd rows that got stuck, and how often a row was tried on a run.
    pub(super) fn finish(self) -> ([Vec<Block>; 2], u64) {
        (self.stuck, self.tries)
    }

    /// Places `first_row` and every other row after it. The groups take turns, so that the processor
    /// overlaps their work, and no branch depends on the luck of one.
    #[inline(always)]
    fn place_rows<V: Lanes>(&mut self, first_row: usize, to_fetch: &[u32]) {
        let parity = first_row % 2;
        self.form_groups::<V>(first_row);
        let mut waiting = Ones::first(GROUPS);
        for _ in 0..PATIENCE {
            while self.route.ahead(parity).len() < waiting.0.count_ones() as usize + AHEAD {
                self.extend_route::<V>(parity);
            }
            waiting = self.take_turns::<V>(parity, waiting, to_fetch);
            if waiting.0 == 0 {
                break;
            }
        }
        self.note_stuck(first_row, waiting);
        self.write_columns::<V>(parity);
    }

    #[inline(always)]
    fn form_groups<V: Lanes>(&mut self, first_row: usize) {
        let first_column = self.columns[first_row % 2].first as u32;
        for (block, pair) in self.groups.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            let [rising, falling] =
                self.layout.through((first_row + block * BLOCK) as u32, first_column);
            // The lowest falling diagonal is that of the block's last row.
            let origins =
                [Origin::new(self.layout, 0, rising), Origin::new(self.layout, 1, falling - 31)];
            let split = Split::random(self.rng);
            for (group, rows) in pair.iter_mut().zip(self.dice.rows::<V>(split)) {
                (group.rows, group.squares) = (rows.to_array(), [0; LANES]);
                (group.origins, group.split) = (origins, split);
            }
        }
    }

    /// Tries each waiting group on the next window, and returns those that still have a row waiting.
    #[inline(always)]
    fn take_turns<V: Lanes>(&mut self, parity: usize, waiting: Ones, to_fetch: &[u32]) -> Ones {
        let (route, unused) = (self.route.ahead(parity), &mut self.columns[parity].unused[..]);
        let (words, draw) = (&mut *self.words, self.rng.below(256));
        let (turns, mut kept, mut tries) = (waiting.0.count_ones() as usize, 0, 0);
        for (turn, index) in waiting.enumerate() {
            let (window, later) = (route[turn], route[turn + AHEAD]);
            let group = &mut self.groups[index % GROUPS];
            prefetch(to_fetch, index * LANES);
            prefetch(unused, later as usize);
            group.origins[0].prefetch(words, later);
            group.origins[1].prefetch(words, later);
            let starts = self.dice.starts::<V>(draw + 17 * turn);
            let [before, after] =
                group.try_window(window, &mut unused[window as usize].0, words, starts);
            tries += before.count_ones();
            kept |= u64::from(after != 0) << index;
        }
        self.route.advance(parity, turns);
        self.tries += u64::from(tries);
        Ones(kept)
    }

    #[inline(always)]
    fn extend_route<V: Lanes>(&mut self, parity: usize) {
        let [rising, falling] = self.groups[0].origins;
        let mut open_squares = Vec::new();
        for window in self.route.sample(self.rng) {
            let taken = rising
                .glance::<V>(self.words, window as u32)
                .or(falling.glance(self.words, window as u32));
            let open = V::from_array(self.columns[parity].unused[window].0).without(taken);
            open_squares.push(open.count_ones());
        }
        self.route.extend(&open_squares, self.rng);
    }

    #[inline(always)]
    fn note_stuck(&mut self, first_row: usize, unfinished: Ones) {
        for index in unfinished {
            let (group, first) = (&self.groups[index], (first_row + index / 2 * BLOCK) as u32);
            let lanes = (0..LANES).filter(|&lane| group.squares[lane] == 0);
            let waiting = lanes.fold(0, |rows, lane| rows | 1 << group.rows[lane]);
            self.stuck[first_row % 2].push(Block { first_row: first, waiting });
        }
    }

    #[inline(always)]
    fn write_columns<V: Lanes>(&mut self, parity: usize) {
        let runs = V::from_array(array::from_fn(|lane| {
            (self.columns[parity].first + 2 * RUN * lane) as u32
        }));
        let blocks = self.found[parity].as_chunks_mut().0.iter_mut();
        for (block, [a, b]) in blocks.zip(self.groups.as_chunks().0) {
            let [upper, lower] = self.dice.by_row(a.split, [a.columns(runs), b.columns(runs)]);
            *block = [upper.to_array(), lower.to_array()];
        }
    }
}

impl Group {
    /// Each lane's column, given the first column of its run in window 0.
    #[inline(always)]
    fn columns<V: Lanes>(&self, runs: V) -> V {
        let squares = V::from_array(self.squares).without(V::splat(FOUND));
        squares.without(V::splat(!31)).shl(V::splat(1)).or(squares.without(V::splat(31))).or(runs)
    }

    /// Gives each waiting row an open square of its run, if it has one. Returns the lanes that
    /// waited before, and those that still do.
    #[inline(always)]
    fn try_window<V: Lanes>(
        &mut self,
        window: u32,
        unused: &mut [u32; LANES],
        words: &mut [u32],
        starts: V,
    ) -> [u32; 2] {
        let (rows, before, columns) =
            (V::from_array(self.rows), V::from_array(self.squares), V::from_array(*unused));
        let rising = Strip::load(words, self.origins[0], rows, window);
        let falling = Strip::load(words, self.origins[1], V::splat(31).sub(rows), window);
        let wanted = before.if_zero(columns, V::splat(0));
        let chosen = first_bit_from(wanted.without(rising.taken().or(falling.taken())), starts);
        let square = V::splat(window * WINDOW as u32 + FOUND).or(chosen.bit_index());
        let after = chosen.if_zero(before, square);
        rising.store_with(chosen, words);
        falling.store_with(chosen, words);
        *unused = columns.xor(chosen).to_array();
        self.squares = after.to_array();
        [before.zeros(), after.zeros()]
    }
}

/// In each lane, the first bit of `open` at or above the bit `start`, or else its lowest.
#[inline(always)]
fn first_bit_from<V: Lanes>(open: V, start: V) -> V {
    open.without(open.sub(start)).max(open.without(open.sub(V::splat(1))))
}

struct PlaceBatch<'a, 'b> {
    placer: &'a mut Placer<'b>,
    first_row: usize,
    batch: &'a mut [u32; BATCH],
}

impl Kernel for PlaceBatch<'_, '_> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { placer, first_row, batch } = self;
        for parity in 0..2 {
            // The batch is fetched meanwhile, so that writing it does not stall.
            placer.place_rows::<V>(first_row + parity, &batch[parity * BATCH / 2..]);
        }
        let [even, odd] = &placer.found;
        let pairs = even.as_flattened().iter().zip(odd.as_flattened());
        for (rows, (&even, &odd)) in batch.as_chunks_mut().0.iter_mut().zip(pairs) {
            *rows = [even, odd];
        }
    }
}
