//! Starting a large board as two halves that share nothing.
//!
//! Queens on light squares and queens on dark ones can meet only in a row or a column. So bands of
//! rows are dealt to the two colours by the toss of a coin, and runs of columns in turn. Each half
//! has a random stream of its own, and gives the same result on any thread.

use super::super::progress::Progress;
use super::blocks::{self, BLOCK, Block};
use super::columns::Columns;
use super::diagonals::Diagonals;
use super::groups::{BATCH, Placer};
use super::pairing::{self, Unplaced};
use crate::rng::Rng;
use crate::search::cpu::Instructions;
use crate::search::{Meter, Search, Stop, parallel};

/// Below this size a board has too few bands and windows to choose from.
pub(super) const SMALLEST_BOARD: u32 = 1 << 15;
/// Below this size a second thread costs more than it saves.
pub(super) const SMALLEST_FOR_THREADS: u32 = 1 << 18;
/// About the most bands that the rows are cut into.
const BANDS: usize = 1 << 13;
/// The last of this many parts of the rows goes to [`blocks`], as windows are by then too empty to pay.
const PARTS: usize = 32;

/// Places queens, none attacked, in nearly all rows of an empty board.
pub(super) fn place(
    board: &mut [u32],
    diagonals: &mut Diagonals,
    instructions: Instructions,
    rng: &mut Rng,
    meter: &mut Meter<'_>,
) -> Result<Unplaced, Stop> {
    let (n, search) = (board.len(), meter.search);
    let band = (n / BANDS).next_power_of_two().max(BATCH);
    let dealt = n - n % (2 * band);
    let hands = deal(&mut board[..dealt], band, rng);
    let progress = Progress::new(n, search);
    let job = Job { n, seed: rng.bits(), instructions, search, progress };
    let threads = if n < SMALLEST_FOR_THREADS as usize { 1 } else { search.threads };
    let halves = hands.into_iter().zip(diagonals.colours()).enumerate();
    let mut unplaced = Unplaced::default();
    for half in parallel::map(threads, halves, |(colour, (hand, diagonals))| {
        job.half(colour, hand, diagonals)
    }) {
        let (left, tries) = half?;
        unplaced.append(left);
        meter.stats.tries += tries;
    }
    unplaced.rows.extend(dealt as u32..n as u32);
    rng.shuffle(&mut unplaced.columns);
    Ok(unplaced)
}

/// Gives each colour one band of every pair.
fn deal<'a>(rows: &'a mut [u32], band: usize, rng: &mut Rng) -> [Hand<'a>; 2] {
    let mut hands = [(); 2].map(|()| Hand { bands: Vec::new(), band_bits: band.ilog2() });
    for (index, pair) in rows.chunks_exact_mut(2 * band).enumerate() {
        let (upper, lower) = pair.split_at_mut(band);
        let coin = rng.below(2);
        hands[coin].bands.push((2 * index * band, upper));
        hands[1 - coin].bands.push(((2 * index + 1) * band, lower));
    }
    hands
}

/// The rows of one colour.
struct Hand<'a> {
    /// Each band's first row, and its part of the board.
    bands: Vec<(usize, &'a mut [u32])>,
    band_bits: u32,
}

impl Hand<'_> {
    #[inline(always)]
    fn put(&mut self, row: u32, column: u32) {
        let (first_row, band) = &mut self.bands[row as usize >> (self.band_bits + 1)];
        band[row as usize - *first_row] = column;
    }

    /// The even or the odd rows of the bands from `first_band` on.
    fn blocks(&self, first_band: usize, parity: usize) -> impl Iterator<Item = Block> {
        let rows = self.bands[first_band..]
            .iter()
            .flat_map(|(first, band)| (*first..first + band.len()).step_by(BLOCK));
        rows.map(move |row| Block { first_row: (row + parity) as u32, waiting: u32::MAX })
    }
}

/// What the two halves have in common.
struct Job<'a> {
    n: usize,
    seed: u64,
    instructions: Instructions,
    search: &'a Search,
    progress: Progress<'a>,
}

impl Job<'_> {
    /// Fills one colour, and returns what is left over and the tries that it took.
    fn half(
        &self,
        colour: usize,
        mut hand: Hand<'_>,
        mut diagonals: Diagonals<&mut [u32]>,
    ) -> Result<(Unplaced, u64), Stop> {
        let mut rng = Rng::stream(self.seed, "half", colour as u64);
        let mut meter = Meter::new(self.search);
        let columns = |parity| Columns::new(self.n, colour, parity, self.search);
        let mut columns = [columns(0)?, columns(1)?];
        let early_bands = (self.n - self.n / PARTS) >> (hand.band_bits + 1);

        let mut placer = Placer::new(self.n, &mut diagonals, &mut columns, &mut rng);
        let mut progress = self.progress.share();
        for (first_row, band) in &mut hand.bands[..early_bands] {
            for (index, batch) in band.as_chunks_mut().0.iter_mut().enumerate() {
                placer.place(self.instructions, *first_row + index * BATCH, batch);
                progress.advance(BATCH)?;
            }
        }
        let (stuck, tries) = placer.finish();

        let mut left = Unplaced::default();
        for (parity, (mut blocks, columns)) in stuck.into_iter().zip(columns).enumerate() {
            blocks.extend(hand.blocks(early_bands, parity));
            let columns = columns.into_list(&mut rng, &mut meter)?;
            let mut put = |row, column| hand.put(row, column);
            let rest =
                blocks::place(blocks, columns, &mut diagonals, &mut rng, &mut meter, &mut put)?;
            left.append(pairing::place(rest, &mut diagonals, &mut meter, put)?);
        }
        Ok((left, tries + meter.stats.tries))
    }
}
