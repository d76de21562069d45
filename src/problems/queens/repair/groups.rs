//! The kernel of the start: placing the queens of one colour, sixteen rows at a time.
//!
//! In a run of 64 columns, a row has 32 squares of the colour. They are one word of the unused
//! columns, and 32 neighbouring bits of each set of diagonals. A group is sixteen rows from one block
//! of 64, and gives each a run of its own in a window. The other colour's runs lie between these, so
//! the rows cannot attack each other. One turn thus tests 512 squares, and places up to 16 queens.

use std::array;

use super::columns::{Columns, RUN, Regions, WINDOW};
use super::diagonals::{Diagonals, Layout};
use super::dice::Dice;
use super::lanes::{self, Kernel, LANES, Lanes};
use super::route::Route;
use super::strip::{Origin, Strip};
use crate::rng::Rng;
use crate::search::bits::Ones;
use crate::search::cpu::{Instructions, prefetch};

/// The rows that are placed together.
pub(super) const BATCH: usize = 1024;
/// The rows whose diagonals lie in the same words.
const BLOCK: usize = 64;
/// The groups that the even, or the odd, rows of a batch make.
const GROUPS: usize = BATCH / 2 / LANES;
/// The windows that a row is tried on before it is left for pairing.
const PATIENCE: usize = 48;
/// How many turns ahead a window is prefetched, which must outlast a load from memory.
const AHEAD: usize = 32;

/// The columns of the even, or the odd, rows of a batch.
type Found = [[u32; LANES]; GROUPS];

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Group {
    /// Which of the block's 32 even, or odd, rows each lane has.
    rows: [u32; LANES],
    /// For sixteen of those rows in order, the lane of the block's two groups that has it.
    lanes: [u32; LANES],
    /// The bit of the square that each has found, or 0, and the window that it is in.
    squares: [u32; LANES],
    windows: [u32; LANES],
    origins: [Origin; 2],
}

pub(super) struct Placer<'a> {
    layout: Layout,
    words: &'a mut [u32],
    /// For the even rows and for the odd rows.
    columns: &'a mut [Columns; 2],
    stuck: [Vec<u32>; 2],
    route: Route,
    groups: [Group; GROUPS],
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
        let mut found = [[[0; LANES]; GROUPS]; 2];
        for (parity, columns) in found.iter_mut().enumerate() {
            let to_fetch = &batch[parity * BATCH / 2..];
            lanes::run(
                instructions,
                PlaceRows { placer: self, first_row: first_row + parity, columns, to_fetch },
            );
        }
        let pairs = found[0].as_flattened().iter().zip(found[1].as_flattened());
        batch
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(pairs)
            .for_each(|(rows, (&even, &odd))| *rows = [even, odd]);
    }

    /// The even and the odd rows that got stuck, and how often a row was tried on a run.
    pub(super) fn finish(self) -> ([Vec<u32>; 2], u64) {
        (self.stuck, self.tries)
    }

    /// Places `first_row` and every other row after it. The groups take turns, so that the processor
    /// overlaps their work, and no branch depends on the luck of one.
    #[inline(always)]
    fn place_rows<V: Lanes>(&mut self, first_row: usize, columns: &mut Found, to_fetch: &[u32]) {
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
        self.write_columns::<V>(parity, columns);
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
            let split = self.dice.split::<V>(self.rng);
            for (half, group) in pair.iter_mut().enumerate() {
                (group.rows, group.lanes) =
                    (split.rows[half].to_array(), split.lanes[half].to_array());
                (group.squares, group.origins) = ([0; LANES], origins);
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
            self.stuck[first_row % 2].extend(lanes.map(|lane| first + 2 * group.rows[lane]));
        }
    }

    #[inline(always)]
    fn write_columns<V: Lanes>(&self, parity: usize, found: &mut Found) {
        let runs = V::from_array(array::from_fn(|lane| {
            (self.columns[parity].first + 2 * RUN * lane) as u32
        }));
        for (block, [a, b]) in found.as_chunks_mut().0.iter_mut().zip(self.groups.as_chunks().0) {
            let by_lane = [a.columns(runs), b.columns(runs)];
            *block = [
                V::from_array(a.lanes).look_up(by_lane).to_array(),
                V::from_array(b.lanes).look_up(by_lane).to_array(),
            ];
        }
    }
}

impl Group {
    /// Each lane's column, given the first column of its run in window 0.
    #[inline(always)]
    fn columns<V: Lanes>(&self, runs: V) -> V {
        let in_run = V::from_array(self.squares).bit_index().shl(V::splat(1));
        V::from_array(self.windows).shl(V::splat(WINDOW.ilog2())).or(runs).or(in_run)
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
        let open = columns.without(rising.taken().or(falling.taken()));
        let chosen = before.if_zero(first_bit_from(open, starts), V::splat(0));
        let after = before.or(chosen);
        rising.store_with(chosen, words);
        falling.store_with(chosen, words);
        *unused = columns.xor(chosen).to_array();
        self.windows = before.if_zero(V::splat(window), V::from_array(self.windows)).to_array();
        self.squares = after.to_array();
        [before.zeros(), after.zeros()]
    }
}

/// In each lane, the first bit of `open` at or above the bit `start`, or else its lowest.
#[inline(always)]
fn first_bit_from<V: Lanes>(open: V, start: V) -> V {
    let above = open.without(open.sub(start));
    above.if_zero(open.without(open.sub(V::splat(1))), above)
}

struct PlaceRows<'a, 'b> {
    placer: &'a mut Placer<'b>,
    first_row: usize,
    columns: &'a mut Found,
    /// Rows of the board, which are fetched meanwhile so that writing them does not stall.
    to_fetch: &'a [u32],
}

impl Kernel for PlaceRows<'_, '_> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        self.placer.place_rows::<V>(self.first_row, self.columns, self.to_fetch);
    }
}
