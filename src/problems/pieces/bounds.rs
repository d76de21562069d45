//! What counting and theorems settle without a search.

use super::piece::{BISHOP, KING, KNIGHT, QUEEN, ROOK};
use super::reach::Reach;
use super::{Board, Goal, Piece, Puzzle};

/// Why a puzzle has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refutation {
    /// There are more pieces than squares.
    Crowded,
    /// At most this many pieces that have the moves of `piece` keep the peace.
    AtMost { piece: &'static Piece, most: u32 },
    /// Domination takes at least this many pieces that have no more than the moves of `piece`.
    AtLeast { piece: &'static Piece, fewest: u32 },
    /// Together the pieces reach at most this many squares.
    Reaches(u32),
}

pub(crate) fn refutation(puzzle: &Puzzle) -> Option<Refutation> {
    let board = puzzle.board;
    if puzzle.total() > board.squares() {
        return Some(Refutation::Crowded);
    }
    match puzzle.goal {
        Goal::Peace => most(board, puzzle.pawns())
            .filter(|&(piece, most)| puzzle.total_of(|own| own.moves_like(piece)) > most)
            .min_by_key(|&(_, most)| most)
            .map(|(piece, most)| Refutation::AtMost { piece, most }),
        Goal::Dominate => fewest(board)
            .filter(|&(piece, _)| puzzle.total_of(|own| !piece.moves_like(own)) == 0)
            .filter(|&(_, fewest)| puzzle.total() < fewest)
            .max_by_key(|&(_, fewest)| fewest)
            .map(|(piece, fewest)| Refutation::AtLeast { piece, fewest })
            .or_else(|| short_reach(puzzle)),
    }
}

/// The best number of `piece` that is not refuted: the most for peace, and the fewest for domination.
/// `puzzle` has none of it yet.
pub(crate) fn bound(puzzle: &Puzzle, piece: &Piece) -> u32 {
    let is_past_the_change =
        |count| refutation(&puzzle.with(piece, count)).is_some() == (puzzle.goal == Goal::Peace);
    let (mut low, mut high) = (0, puzzle.board.squares().saturating_sub(puzzle.total()) + 1);
    while low < high {
        let middle = low.midpoint(high);
        (low, high) = if is_past_the_change(middle) { (low, middle) } else { (middle + 1, high) };
    }
    if puzzle.goal == Goal::Peace { low.saturating_sub(1) } else { low }
}

/// Upper bounds on peaceful pieces. Most cut the board into parts that hold one piece each, and a
/// pawn cuts one more part off a line.
fn most(board: Board, pawns: u32) -> impl Iterator<Item = (&'static Piece, u32)> {
    let (n, dimensions) = (board.n, board.dimensions as u32);
    let planes = n.pow(dimensions - 2);
    let diagonals = match (board.torus, pawns) {
        (true, _) => n,
        // The two diagonals of one square each lie on a diagonal the other way.
        (false, 0) => (2 * n - 2).max(1),
        (false, _) => 2 * n - 1,
    };
    let kings = if board.torus {
        // Each pair of neighbouring slices holds no more than one slice can.
        (0..dimensions).fold(1, |slice, _| (n * slice / 2).max(slice))
    } else {
        n.div_ceil(2).pow(dimensions)
    };
    // From 3×3 up, knight's moves pair off all the squares of a plane but at most one.
    let knights = (n >= 3).then(|| (&KNIGHT, planes * (n * n).div_ceil(2)));
    // Pólya (1918) and Monsky (1989).
    let lost_on_torus = match n % 12 {
        1 | 5 | 7 | 11 => 0,
        2 | 10 => 1,
        _ => 2,
    };
    let queens = (board.torus && pawns == 0).then(|| (&QUEEN, planes * (n - lost_on_torus)));
    [(&ROOK, planes * n + pawns), (&BISHOP, planes * diagonals + pawns), (&KING, kings)]
        .into_iter()
        .chain(knights)
        .chain(queens)
}

/// Lower bounds on dominating pieces.
fn fewest(board: Board) -> impl Iterator<Item = (&'static Piece, u32)> {
    let n = board.n;
    // Finozhenok and Weakley (2007).
    let queens = if matches!(n, 3 | 11) { n / 2 } else { n.div_ceil(2) };
    [
        board.is_ordinary().then_some((&QUEEN, queens)),
        board.is_ordinary().then_some((&BISHOP, n)),
        (board.dimensions == 2).then_some((&ROOK, n)),
        (!board.torus).then(|| (&KING, n.div_ceil(3).pow(board.dimensions as u32))),
    ]
    .into_iter()
    .flatten()
}

fn short_reach(puzzle: &Puzzle) -> Option<Refutation> {
    let board = puzzle.board;
    let reached = puzzle.army.iter().map(|troop| {
        let reach = Reach::new(board, troop.piece);
        let each = 1 + reach.jumps.len() + reach.axes().count() * (board.n as usize - 1);
        each as u64 * u64::from(troop.count)
    });
    let reached: u64 = reached.sum();
    (reached < board.squares().into()).then_some(Refutation::Reaches(reached as u32))
}
