//! What counting and theorems settle without a search.

use super::piece::{BISHOP, KING, KNIGHT, QUEEN, ROOK};
use super::reach::Reach;
use super::{Board, Goal, Piece, Puzzle};
use crate::human::{counted, grouped};

/// Why a puzzle has no solution, if counting or a theorem says so.
pub(crate) fn refutation(puzzle: &Puzzle) -> Option<String> {
    if puzzle.total() > puzzle.board.squares() {
        return Some("there are more pieces than squares".to_owned());
    }
    match puzzle.goal {
        Goal::Peace => too_many(puzzle),
        Goal::Dominate => too_few(puzzle).or_else(|| short_reach(puzzle)),
    }
}

/// A bound on peace holds for all pieces that have the moves of its own.
fn too_many(puzzle: &Puzzle) -> Option<String> {
    let (piece, most) = most(puzzle.board, puzzle.pawns())
        .filter(|&(piece, most)| puzzle.total_of(|own| own.moves_like(piece)) > most)
        .min_by_key(|&(_, most)| most)?;
    Some(if is_only(piece, puzzle) {
        format!("there is room for at most {}", counted(most, piece.name))
    } else {
        format!("there is room for at most {} with the moves of a {piece}", counted(most, "piece"))
    })
}

/// A bound on domination holds for an army that has no more than the moves of its piece.
fn too_few(puzzle: &Puzzle) -> Option<String> {
    let (piece, fewest) = fewest(puzzle.board)
        .filter(|&(piece, _)| puzzle.total_of(|own| !piece.moves_like(own)) == 0)
        .filter(|&(_, fewest)| puzzle.total() < fewest)
        .max_by_key(|&(_, fewest)| fewest)?;
    Some(if is_only(piece, puzzle) {
        format!("it takes at least {}", counted(fewest, piece.name))
    } else {
        format!("even {piece}s would have to be at least {}", grouped(fewest))
    })
}

fn is_only(piece: &Piece, puzzle: &Puzzle) -> bool {
    puzzle.army.iter().all(|troop| troop.piece == piece)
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

fn short_reach(puzzle: &Puzzle) -> Option<String> {
    let board = puzzle.board;
    let reached = puzzle.army.iter().map(|troop| {
        let reach = Reach::new(board, troop.piece);
        let each = 1 + reach.jumps.len() + reach.axes().count() * (board.n as usize - 1);
        each as u64 * u64::from(troop.count)
    });
    let reached: u64 = reached.sum();
    (reached < board.squares().into())
        .then(|| format!("they reach at most {}", counted(reached, "square")))
}
