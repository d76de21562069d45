//! The checker of a stored board. It shares no state or logic with any search.
//!
//! Every queen marks her column and her two diagonals in a bit set, without looking first. The board
//! is valid exactly when 3n bits end up marked. Only if it is not does a plain walk name the clash.

use std::iter;
use std::sync::Mutex;

use super::Violation;
use super::memory;
use super::occupancy::check_stream;
use super::progress::Progress;
use crate::search::cpu::prefetch;
use crate::search::{Search, Stop, cpu, parallel};

/// The rows whose marks are worked out together.
const BLOCK: usize = 128;
/// The rows that a thread takes at once.
const ROWS_PER_TURN: usize = 1 << 16;
/// Below this size the plain walk is as fast.
const SMALLEST_TO_MARK: usize = 1 << 10;
/// Below this size a second thread costs more than it saves.
const SMALLEST_FOR_THREADS: usize = 1 << 19;
/// Below this size the bit set fits a core's own cache.
const SMALLEST_TO_PREFETCH: usize = 1 << 21;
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
    (MOST_THREADS * Lines::new(n).words() * size_of::<u32>()) as u64
}

fn is_valid(columns: &[u32], search: &Search) -> Result<bool, Stop> {
    let (n, lines) = (columns.len(), Lines::new(columns.len() as u32));
    let threads = if n < SMALLEST_FOR_THREADS { 1 } else { search.threads.min(MOST_THREADS) };
    let mut sets = memory::zeros(threads * lines.words(), search)?;
    let progress = Progress::new(n, search);
    // Rows differ in cost, and cores in speed, so each thread takes the next rows when it is ready.
    let queue = Mutex::new((0..).step_by(ROWS_PER_TURN).zip(columns.chunks(ROWS_PER_TURN)));
    let marked = parallel::map(threads, sets.chunks_mut(lines.words()), |set| {
        iter::from_fn(|| parallel::lock(&queue).next()).try_for_each(|(first_row, columns)| {
            cpu::tuned(
                #[inline(always)]
                || lines.mark(first_row, columns, set, &progress),
            )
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

fn count_union(first: &[u32], last: &[u32]) -> u64 {
    cpu::tuned(
        #[inline(always)]
        || first.iter().zip(last).map(|(a, b)| (a | b).count_ones()).sum::<u32>().into(),
    )
}

/// One bit set for all lines of a board: the columns, then the rising and the falling diagonals.
#[derive(Clone, Copy)]
struct Lines {
    n: u32,
    /// The words that the columns take. Each family of diagonals takes twice as many.
    column_words: u32,
}

/// The word and the bit of each queen's three lines. No bit means no queen.
struct Marks {
    words: [[u32; BLOCK]; 3],
    bits: [[u32; BLOCK]; 3],
}

impl Lines {
    fn new(n: u32) -> Self {
        Self { n, column_words: n.div_ceil(32) }
    }

    fn words(self) -> usize {
        5 * self.column_words as usize
    }

    /// Marks the lines of some rows, a block behind working them out, which gives time to fetch them.
    #[inline(always)]
    fn mark(
        self,
        first_row: usize,
        columns: &[u32],
        set: &mut [u32],
        progress: &Progress<'_>,
    ) -> Result<(), Stop> {
        let [mut ready, mut coming] = [&mut Marks::none(), &mut Marks::none()];
        let mut progress = progress.share();
        for (index, block) in columns.chunks(BLOCK).enumerate() {
            self.work_out((first_row + index * BLOCK) as u32, block, coming);
            ready.apply(set, (self.n as usize >= SMALLEST_TO_PREFETCH).then_some(coming));
            (ready, coming) = (coming, ready);
            progress.advance(block.len())?;
        }
        ready.apply(set, None);
        Ok(())
    }

    /// A queen off the board marks nothing, so the count falls short. After a short block, the
    /// marks of an earlier one remain, and setting those again is harmless.
    #[inline(always)]
    fn work_out(self, first_row: u32, columns: &[u32], marks: &mut Marks) {
        for (index, &column) in columns.iter().take(BLOCK).enumerate() {
            let row = first_row + index as u32;
            let (on_board, column) = (u32::from(column < self.n), column.min(self.n - 1));
            let lines =
                [(0, 0), (self.column_words, row), (3 * self.column_words, self.n - 1 - row)];
            for (family, (first_word, offset)) in lines.into_iter().enumerate() {
                // The line is `column + offset`, which may not fit 32 bits.
                let low = column % 32 + offset % 32;
                marks.words[family][index] = first_word + column / 32 + offset / 32 + low / 32;
                marks.bits[family][index] = on_board << (low % 32);
            }
        }
    }
}

impl Marks {
    fn none() -> Self {
        Self { words: [[0; BLOCK]; 3], bits: [[0; BLOCK]; 3] }
    }

    #[inline(always)]
    fn apply(&self, set: &mut [u32], to_fetch: Option<&Self>) {
        for family in 0..3 {
            for index in 0..BLOCK {
                if let Some(later) = to_fetch {
                    prefetch(set, later.words[family][index] as usize);
                }
                set[self.words[family][index] as usize] |= self.bits[family][index];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::super::repair;
    use super::*;
    use crate::rng::Rng;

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
            let solved = repair::solve(n, &search(1)).solution().unwrap();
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
        let mut board = repair::solve(n as u32, &search(2)).solution().unwrap();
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
        let (lines, last) = (Lines::new(u32::MAX), u32::MAX - 1);
        let mut marks = Marks::none();
        for row in [0, last] {
            lines.work_out(row, &[last], &mut marks);
            let line = |family: usize| {
                32 * u64::from(marks.words[family][0]) + u64::from(marks.bits[family][0].ilog2())
            };
            let [row, last] = [row, last].map(u64::from);
            assert_eq!(
                [0, 1, 2].map(line),
                [last, (1 << 32) + last + row, (3 << 32) + 2 * last - row]
            );
        }
    }

    #[test]
    fn the_time_limit_stops_a_check() {
        let board = repair::solve(5000, &search(1)).solution().unwrap();
        assert_eq!(check(&board, &search(1).at_most(Duration::ZERO)), Err(Stop::Time));
    }
}
