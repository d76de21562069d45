//! The checker of a stored board. It shares no state or logic with any search.
//!
//! Every queen marks her column and her two diagonals in a bit set, without looking first. The board
//! is valid exactly when 3n bits end up marked. Only if it is not does a plain walk name the clash.

use std::iter;
use std::sync::Mutex;

use super::occupancy::check_stream;
use super::progress::Progress;
use super::{Violation, memory};
use crate::search::cpu::{prefetch, prefetch_far};
use crate::search::{Search, Stop, cpu, parallel};

/// The rows that are marked in one unrolled loop.
const BLOCK: usize = 8;
/// How many rows ahead lines are prefetched, which must outlast a load from memory.
const AHEAD: usize = 192;
/// The same for the board itself, which the processor would fetch only up to the end of a page.
const ROWS_AHEAD: usize = 1024;
/// The rows that a thread takes at once.
const ROWS_PER_TURN: usize = 1 << 16;
/// Below this size the plain walk is as fast.
const SMALLEST_TO_MARK: usize = 1 << 10;
/// Below this size a second thread costs more than it saves.
const SMALLEST_FOR_THREADS: usize = 1 << 19;
/// Below this size the bit set stays in the cache, and hints only cost time.
const SMALLEST_TO_PREFETCH: usize = 1 << 24;
/// Each thread needs a bit set of its own, and a third would outgrow the memory that solving takes.
const MOST_THREADS: usize = 2;
/// The words to count between two looks at the clock.
const PIECE: usize = 1 << 20;

/// Checks a board, and names the first violation, unless a limit comes first.
pub(crate) fn check(columns: &[u32], search: &Search) -> Result<Result<(), Violation>, Stop> {
    if columns.len() >= SMALLEST_TO_MARK && is_valid(columns, search)? {
        return Ok(Ok(()));
    }
    check_stream(columns.len() as u32, |row| columns[row as usize], search)
}

/// The most memory that a check takes, beside the board.
pub(crate) fn bytes_needed(n: u32) -> u64 {
    (MOST_THREADS * Lines { n: n as usize }.words() * size_of::<u64>()) as u64
}

fn is_valid(columns: &[u32], search: &Search) -> Result<bool, Stop> {
    let (n, lines) = (columns.len(), Lines { n: columns.len() });
    let threads = if n < SMALLEST_FOR_THREADS { 1 } else { search.threads.min(MOST_THREADS) };
    let mut sets = memory::zeros(threads * lines.words(), search)?;
    let progress = Progress::new(n, search);
    // Rows differ in cost, and cores in speed, so each thread takes the next rows when it is ready.
    let queue = Mutex::new((0..).step_by(ROWS_PER_TURN).zip(columns.chunks(ROWS_PER_TURN)));
    let marked = parallel::map(threads, sets.chunks_mut(lines.words()), |set| {
        let mut progress = progress.share();
        iter::from_fn(|| parallel::lock(&queue).next()).try_for_each(|(first_row, columns)| {
            cpu::tuned!(|| lines.mark(first_row, columns, set));
            progress.advance(columns.len())
        })
    });
    marked.into_iter().collect::<Result<(), Stop>>()?;
    // With one thread these are the same set.
    let (first, last) = (&sets[..lines.words()], &sets[sets.len() - lines.words()..]);
    let counts =
        parallel::map(threads, first.chunks(PIECE).zip(last.chunks(PIECE)), |(first, last)| {
            search.proceed().map(|()| count_union(first, last))
        });
    Ok(counts.into_iter().sum::<Result<u64, Stop>>()? == 3 * n as u64)
}

fn count_union(first: &[u64], last: &[u64]) -> u64 {
    cpu::tuned!(|| first.iter().zip(last).map(|(a, b)| (a | b).count_ones()).sum::<u32>().into())
}

#[inline(always)]
fn mark_line(set: &mut [u64], line: usize) {
    set[line / 64] |= 1 << (line % 64);
}

/// One bit set for all lines of a board: the columns, then the rising and the falling diagonals.
#[derive(Clone, Copy)]
struct Lines {
    n: usize,
}

impl Lines {
    fn words(self) -> usize {
        (5 * self.n).div_ceil(64)
    }

    /// The three lines through a row's first square. Add a column to get those of its square.
    #[inline(always)]
    fn starts(self, row: usize) -> [usize; 3] {
        [0, self.n + row, 4 * self.n - 1 - row]
    }

    #[inline(always)]
    fn mark(self, first_row: usize, columns: &[u32], set: &mut [u64]) {
        let (blocks, rest) = columns.as_chunks::<BLOCK>();
        for (index, block) in blocks.iter().enumerate() {
            let row = first_row + index * BLOCK;
            prefetch(columns, index * BLOCK + ROWS_AHEAD);
            if self.n >= SMALLEST_TO_PREFETCH
                && let Some(later) = blocks.get(index + AHEAD / BLOCK)
            {
                self.prefetch(row + AHEAD, later, set);
            }
            self.mark_each(row, block, set);
        }
        self.mark_each(first_row + blocks.len() * BLOCK, rest, set);
    }

    /// A queen off the board marks nothing, so the count falls short.
    #[inline(always)]
    fn mark_each(self, first_row: usize, columns: &[u32], set: &mut [u64]) {
        // This is spelt out, since the browser's build does not inline iterators over arrays.
        for (offset, &column) in columns.iter().enumerate() {
            let (column, [first, rising, falling]) =
                (column as usize, self.starts(first_row + offset));
            if column < self.n {
                mark_line(set, first + column);
                mark_line(set, rising + column);
                mark_line(set, falling + column);
            }
        }
    }

    /// A hint need only hit the right cache line, so the first row stands for all of a block.
    #[inline(always)]
    fn prefetch(self, first_row: usize, block: &[u32; BLOCK], set: &[u64]) {
        let families = self.starts(first_row).map(|start| &set[start / 64..]);
        for &column in block {
            families.iter().for_each(|words| prefetch_far(words, column as usize / 64));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::super::repair;
    use super::*;
    use crate::rng::Rng;

    use crate::search::Meter;

    fn search(threads: usize) -> Search {
        Search::new().threads(threads)
    }

    fn brute_force(board: &[u32]) -> bool {
        board.iter().enumerate().all(|(row, &column)| {
            let attacks = |(earlier, other): (usize, &u32)| {
                [0, row - earlier].contains(&(column.abs_diff(*other) as usize))
            };
            (column as usize) < board.len() && !board[..row].iter().enumerate().any(attacks)
        })
    }

    #[test]
    fn marking_agrees_with_brute_force_on_every_tiny_board() {
        for n in 1..=5u32 {
            // Column n is off the board.
            for code in 0..(n + 1).pow(n) {
                let board: Vec<u32> = (0..n).map(|row| code / (n + 1).pow(row) % (n + 1)).collect();
                assert_eq!(is_valid(&board, &search(1)), Ok(brute_force(&board)), "{board:?}");
            }
        }
    }

    #[test]
    fn marking_agrees_with_brute_force_after_one_change() {
        let mut rng = Rng::new(1);
        let mut verdicts = [0; 2];
        for n in [31, 32, 33, 64, 127, 128, 129, 257, 300] {
            let solved = repair::search(n, &mut Meter::new(&search(1))).ok().unwrap();
            for _ in 0..300 {
                let (mut board, row, other) =
                    (solved.clone(), rng.below(n as usize), rng.below(n as usize));
                match rng.below(8) {
                    0 => board[row] = rng.pick(&[n, u32::MAX, other as u32]),
                    _ => board.swap(row, other),
                }
                let valid = brute_force(&board);
                assert_eq!(is_valid(&board, &search(1)), Ok(valid), "{board:?}");
                verdicts[usize::from(valid)] += 1;
            }
        }
        assert!(verdicts.iter().all(|&count| count > 30), "{verdicts:?}");
    }

    #[test]
    fn a_clash_between_the_rows_of_two_threads_is_named() {
        let n = SMALLEST_TO_PREFETCH + 1;
        let mut board = repair::search(n as u32, &mut Meter::new(&search(2))).ok().unwrap();
        assert_eq!(is_valid(&board, &search(2)), Ok(true));
        board[n - 1] = board[0];
        for threads in [1, 2] {
            let Ok(Err(Violation::Attack(first, second))) = check(&board, &search(threads)) else {
                panic!("the clash was missed on {threads} threads");
            };
            assert_eq!((first.row, second.row), (0, n as u32 - 1));
        }
    }

    #[test]
    fn the_far_corners_of_the_largest_board_have_lines_of_their_own() {
        let n = u32::MAX as usize;
        let lines = Lines { n };
        let ([columns, first_rising, last_falling], [_, last_rising, first_falling]) =
            (lines.starts(0), lines.starts(n - 1));
        assert_eq!([columns, first_rising, last_falling], [0, (1 << 32) - 1, (4 << 32) - 5]);
        assert_eq!([last_rising, first_falling], [(2 << 32) - 3, (3 << 32) - 3]);
        assert!(columns + n <= first_rising && last_rising + n <= first_falling);
        assert!(last_falling + n <= 64 * lines.words());
    }

    #[test]
    fn the_time_limit_stops_a_check() {
        let board = repair::search(5000, &mut Meter::new(&search(1))).ok().unwrap();
        assert_eq!(check(&board, &search(1).at_most(Duration::ZERO)), Err(Stop::Time));
    }
}
