//! The kernel of the start: placing the queens of one colour, sixteen rows at a time.
//!
//! In a run of 64 columns, a row has 32 squares of the colour. They are one word of the unused
//! columns, and 32 neighbouring bits of each set of diagonals. A group is sixteen rows from one block
//! of 64, and gives each a run of its own in a window. The other colour's runs lie between these, so
//! the rows cannot attack each other. One turn thus tests 512 squares, and places up to 16 queens.

use std::array;

use super::columns::{Columns, RUN, Regions, WINDOW};
use super::diagonals::{Diagonals, Layout};
use super::lanes::{self, Kernel, LANES, Lanes};
use super::route::Route;
use super::strip::{Origin, Strip};
use crate::rng::Rng;
use crate::search::cpu::{Instructions, prefetch};

/// The rows that are placed together.
pub(super) const BATCH: usize = 1024;
/// The rows whose diagonals lie in the same words.
const BLOCK: usize = 64;
/// The groups that the even, or the odd, rows of a batch make.
const GROUPS: usize = BATCH / 2 / LANES;
/// The windows that a row is tried on before it is left for pairing.
const PATIENCE: usize = 16;
/// How many turns ahead a window is prefetched.
const AHEAD: usize = 12;

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Group {
    /// Which of the block's 32 even, or odd, rows each lane has.
    rows: [u32; LANES],
    /// The bit of the square that each has found, or 0, and the window that it is in.
    squares: [u32; LANES],
    windows: [u32; LANES],
    origins: [Origin; 2],
}

/// Tables of random choices, so that one draw serves many lanes.
struct Dice {
    /// Ways to split the 32 rows into two groups.
    splits: [[u32; 2 * LANES]; 64],
    /// Single bits: where in its word a lane begins to look for an open square.
    starts: [u32; 256 + LANES],
}

impl Dice {
    fn new(rng: &mut Rng) -> Self {
        let mut splits = [array::from_fn(|row| row as u32); 64];
        splits.iter_mut().for_each(|split| rng.shuffle(split));
        Self { splits, starts: array::from_fn(|_| 1 << rng.below(32)) }
    }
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
        for parity in 0..2 {
            lanes::run(
                instructions,
                PlaceRows { placer: self, first_row: first_row + parity, batch },
            );
        }
    }

    /// The even and the odd rows that got stuck, and how often a row was tried on a run.
    pub(super) fn finish(self) -> ([Vec<u32>; 2], u64) {
        (self.stuck, self.tries)
    }

    /// Places `first_row` and every other row after it. The groups take turns, so that the processor
    /// overlaps their work, and no branch depends on the luck of one.
    #[inline(always)]
    fn place_rows<V: Lanes>(&mut self, first_row: usize, batch: &mut [u32; BATCH]) {
        let parity = first_row % 2;
        self.form_groups::<V>(first_row);
        let mut queue: [u8; GROUPS] = array::from_fn(|group| group as u8);
        let mut waiting = &mut queue[..];
        for _ in 0..PATIENCE {
            while self.route.ahead(parity).len() < waiting.len() + AHEAD {
                self.extend_route::<V>(parity);
            }
            waiting = self.take_turns::<V>(parity, waiting);
            if waiting.is_empty() {
                break;
            }
        }
        self.note_stuck(first_row, waiting);
        self.write_columns::<V>(parity, batch);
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
            let draw = self.rng.bits() as usize;
            let (split, scramble) =
                (&self.dice.splits[draw % 64], V::splat((draw / 64 % 32) as u32));
            for (half, group) in pair.iter_mut().enumerate() {
                group.rows = V::load(split, half * LANES).xor(scramble).to_array();
                (group.squares, group.origins) = ([0; LANES], origins);
            }
        }
    }

    /// Tries each group of the queue on the next window, and returns those that still have a row waiting.
    #[inline(always)]
    fn take_turns<'q, V: Lanes>(&mut self, parity: usize, queue: &'q mut [u8]) -> &'q mut [u8] {
        let (route, unused) = (self.route.ahead(parity), &mut self.columns[parity].unused[..]);
        let (words, draw) = (&mut *self.words, self.rng.below(256));
        let (mut kept, mut tries) = (0, 0);
        for (turn, (&window, &later)) in
            route[..queue.len()].iter().zip(&route[AHEAD..]).enumerate()
        {
            let index = queue[turn];
            let group = &mut self.groups[usize::from(index) % GROUPS];
            prefetch(unused, later as usize);
            group.origins[0].prefetch(words, later);
            group.origins[1].prefetch(words, later);
            let starts = V::load(&self.dice.starts, (draw + 17 * turn) % 256);
            let [before, after] =
                group.try_window(window, &mut unused[window as usize].0, words, starts);
            tries += before.count_ones();
            queue[kept] = index;
            kept += usize::from(after != 0);
        }
        self.route.advance(parity, queue.len());
        self.tries += u64::from(tries);
        &mut queue[..kept]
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
    fn note_stuck(&mut self, first_row: usize, unfinished: &[u8]) {
        for index in unfinished.iter().copied().map(usize::from) {
            let (group, first) = (&self.groups[index], (first_row + index / 2 * BLOCK) as u32);
            let lanes = (0..LANES).filter(|&lane| group.squares[lane] == 0);
            self.stuck[first_row % 2].extend(lanes.map(|lane| first + 2 * group.rows[lane]));
        }
    }

    #[inline(always)]
    fn write_columns<V: Lanes>(&self, parity: usize, batch: &mut [u32; BATCH]) {
        let runs = V::from_array(array::from_fn(|lane| {
            (self.columns[parity].first + 2 * RUN * lane) as u32
        }));
        // All the vector work comes first: reading a lane from memory is cheaper than from a register.
        let mut columns = [[0; LANES]; GROUPS];
        for (columns, group) in columns.iter_mut().zip(&self.groups) {
            let in_run = V::from_array(group.squares).bit_index().shl(V::splat(1));
            *columns = V::from_array(group.windows)
                .shl(V::splat(WINDOW.ilog2()))
                .or(runs)
                .or(in_run)
                .to_array();
        }
        for (index, (columns, group)) in columns.iter().zip(&self.groups).enumerate() {
            let block = &mut batch[index / 2 * BLOCK + parity..][..BLOCK - 1];
            for (&row, &column) in group.rows.iter().zip(columns) {
                block[2 * (row % 32) as usize] = column;
            }
        }
    }
}

impl Group {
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
    batch: &'a mut [u32; BATCH],
}

impl Kernel for PlaceRows<'_, '_> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        self.placer.place_rows::<V>(self.first_row, self.batch);
    }
}
