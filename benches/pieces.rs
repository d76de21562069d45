//! `count pieces` on one thread against plain backtracking on bit masks: `cargo bench --bench pieces`.

mod support;

use support::{heading, queenside, race, timed};

/// Whether a piece attacks a square so many rows and columns away.
type Moves = fn(u32, u32) -> bool;

const QUEEN: Moves = |down, across| down == 0 || across == 0 || down == across;
const AMAZON: Moves = |down, across| QUEEN(down, across) || down * across == 2;
const BISHOP: Moves = |down, across| down == across;
const KING: Moves = |down, across| down.max(across) <= 1;

/// For each square of a board of up to 11×11, the squares that a piece there occupies or attacks.
fn attacks(n: u32, moves: Moves) -> Vec<u128> {
    let from = |a: u32| {
        let attacked =
            (0..n * n).filter(|b| moves((a / n).abs_diff(b / n), (a % n).abs_diff(b % n)));
        attacked.fold(0, |set, b| set | 1 << b)
    };
    (0..n * n).map(from).collect()
}

/// Tries each open square in turn, while enough are left.
fn peaceful(attacks: &[u128], mut open: u128, pieces: u32) -> u64 {
    let mut count = u64::from(pieces == 0);
    while pieces > 0 && open.count_ones() >= pieces {
        let square = open.trailing_zeros() as usize;
        count += peaceful(attacks, open & !attacks[square], pieces - 1);
        open &= open - 1;
    }
    count
}

/// Tries each way to reach the first missed square. No fewer than `pieces` may be enough.
fn dominating(attacks: &[u128], mut open: u128, missed: u128, pieces: u32) -> u64 {
    if pieces == 0 {
        return u64::from(missed == 0);
    }
    let (mut ways, mut count) = (open & attacks[missed.trailing_zeros() as usize], 0);
    while ways != 0 {
        let square = ways.trailing_zeros() as usize;
        ways &= ways - 1;
        open &= !(1 << square);
        count += dominating(attacks, open, missed & !attacks[square], pieces - 1);
    }
    count
}

fn main() {
    heading(&["count pieces", "plain backtracking", "queenside", "faster"]);
    for (n, name, moves, pieces, dominate) in [
        (8, "king", KING, 16, false),
        (9, "bishop", BISHOP, 16, false),
        (11, "amazon", AMAZON, 11, false),
        (11, "queen", QUEEN, 5, true),
    ] {
        let goal = if dominate { " --dominate" } else { "" };
        let puzzle = format!("{n}{goal} --place {name}={pieces}");
        let line = format!("count pieces {puzzle} --threads 1");
        let count: u64 = queenside(&line).stdout.trim().parse().expect("a count");
        let (attacks, board) = (attacks(n, moves), (1 << (n * n)) - 1);
        let plain = || {
            let (seconds, counted) = timed(|| match dominate {
                true => dominating(&attacks, board, board, pieces),
                false => peaceful(&attacks, board, pieces),
            });
            assert_eq!(counted, count, "{puzzle}");
            seconds
        };
        race(&puzzle, 3, plain, || queenside(&line).seconds);
    }
}
