//! Placements from formulas.

use std::iter;

use super::board::Point;
use super::piece::{AMAZON, BISHOP, KING, KNIGHT, QUEEN, ROOK};
use super::{Board, Goal, MOST_PIECES, Piece, Placed, Placement, Puzzle, in_order};
use crate::problems::queens;
use crate::search::{Search, Stop};

/// Squares for one piece, made as they are asked for.
type Pattern = Box<dyn Iterator<Item = u32>>;

/// The clock is read once in so many squares of a pattern.
const SQUARES_PER_LOOK: usize = 1 << 14;

/// A solution, if a formula gives one.
pub(crate) fn construct(puzzle: &Puzzle, search: &Search) -> Result<Option<Placement>, Stop> {
    let squares = best_pattern(puzzle, (puzzle.total() - puzzle.pawns()) as usize, search)?;
    Ok(squares.and_then(|squares| occupy(puzzle, squares)))
}

/// The army on the squares of a pattern, if it fits them.
fn occupy(puzzle: &Puzzle, squares: Vec<u32>) -> Option<Placement> {
    let (total, attackers) = (puzzle.total() as usize, (puzzle.total() - puzzle.pawns()) as usize);
    let fits = match puzzle.goal {
        Goal::Peace => squares.len() == attackers,
        Goal::Dominate => squares.len() <= total,
    };
    if !fits || total > puzzle.board.squares() as usize {
        return None;
    }
    // Pawns and spare dominating pieces do no harm anywhere.
    let mut taken = if squares.len() < total { squares.clone() } else { Vec::new() };
    taken.sort_unstable();
    let mut taken = taken.into_iter().peekable();
    let spare = (0..).filter(|square| taken.next_if_eq(square).is_none());
    let pawns_last = puzzle.army.iter().rev();
    let pieces = pawns_last.flat_map(|troop| iter::repeat_n(troop.piece, troop.count as usize));
    let placed = pieces.zip(squares.into_iter().chain(spare));
    Some(in_order(placed.map(|(piece, square)| Placed { piece, square }).collect()))
}

/// The solution with the best number of `piece` that a formula gives. `puzzle` has none of it yet.
pub(crate) fn construct_best(
    puzzle: &Puzzle,
    piece: &Piece,
    search: &Search,
) -> Result<Option<Placement>, Stop> {
    let Some(room) = puzzle.board.squares().min(MOST_PIECES).checked_sub(puzzle.pawns()) else {
        return Ok(None);
    };
    Ok(best_pattern(puzzle, room as usize, search)?.and_then(|squares| {
        let count = (squares.len() as u32).saturating_sub(puzzle.total() - puzzle.pawns());
        occupy(&puzzle.with(piece, count), squares)
    }))
}

/// The best pattern that suits every piece of the army. One for peace is cut at `wanted` squares.
fn best_pattern(puzzle: &Puzzle, wanted: usize, search: &Search) -> Result<Option<Vec<u32>>, Stop> {
    let army = || puzzle.army.iter().map(|troop| troop.piece);
    let lay_out = |pattern: Pattern| {
        let mut squares = Vec::new();
        for square in pattern.take(wanted) {
            squares.push(square);
            if squares.len().is_multiple_of(SQUARES_PER_LOOK) {
                search.proceed()?;
            }
        }
        Ok(squares)
    };
    Ok(match puzzle.goal {
        Goal::Peace => {
            let suited = peaceful(puzzle.board)
                .filter(|(model, _)| army().all(|piece| model.moves_like(piece)));
            let patterns: Result<Vec<_>, Stop> =
                suited.map(|(_, pattern)| lay_out(pattern)).collect();
            patterns?.into_iter().max_by_key(Vec::len)
        }
        Goal::Dominate => dominating(puzzle.board)
            .filter(|(model, _)| army().all(|piece| piece.moves_like(model)))
            .map(|(_, pattern)| pattern.collect())
            .min_by_key(Vec::len),
    })
}

fn peaceful(board: Board) -> impl Iterator<Item = (&'static Piece, Pattern)> {
    let n = board.n;
    let king_rows = if board.torus { (n / 2).max(1) } else { n.div_ceil(2) };
    let is_light = move |&square: &u32| board.point(square).iter().sum::<i32>() % 2 == 0;
    let knights = Box::new((0..board.squares()).filter(is_light)) as Pattern;
    let last_row = (1..n - 1).filter(move |_| !board.torus).map(move |column| n * (n - 1) + column);
    [
        peaceful_amazons(board).map(|pattern| (&AMAZON, pattern)),
        peaceful_queens(board).map(|pattern| (&QUEEN, pattern)),
        Some((&ROOK, linear(board, [1; _], 0, n))),
        Some((&KING, grid(board, king_rows, |index| 2 * index))),
        (!board.torus || n.is_multiple_of(2)).then_some((&KNIGHT, knights)),
        (board.dimensions == 2).then(|| (&BISHOP, Box::new((0..n).chain(last_row)) as Pattern)),
    ]
    .into_iter()
    .flatten()
}

fn dominating(board: Board) -> impl Iterator<Item = (&'static Piece, Pattern)> {
    let n = board.n;
    let middle_row = || Box::new(n / 2 * n..n / 2 * n + n) as Pattern;
    [
        Some((&ROOK, linear(board, [1; _], 0, n))),
        Some((&KING, grid(board, n.div_ceil(3), move |index| (3 * index + 1).min(n as i32 - 1)))),
        (board.dimensions == 2).then(|| (&BISHOP, middle_row())),
    ]
    .into_iter()
    .flatten()
}

/// The last coordinate is 2x + 4y + … modulo m. Along a queen's line the two sides of that equation
/// drift apart by less than 2^D a step, so they never meet again if m has no prime factor below 2^D
/// (Klarner, for the cube).
fn peaceful_queens(board: Board) -> Option<Pattern> {
    let n = board.n;
    if board.is_ordinary() && queens::is_solvable(n) {
        return Some(Box::new((0..n).map(move |row| row * n + queens::construct::column(n, row))));
    }
    let suits = |size: &u32| (2..1 << board.dimensions).all(|factor| !size.is_multiple_of(factor));
    cropped(board, std::array::from_fn(|axis| 2 << axis), suits)
}

/// Three columns on in each row: queens if the size is coprime to 6, and from 11 up no knight's move.
fn peaceful_amazons(board: Board) -> Option<Pattern> {
    let suits = |&size: &u32| size >= 11 && matches!(size % 6, 1 | 5);
    (board.dimensions == 2).then(|| cropped(board, [3; _], suits))?
}

/// The [`linear`] pattern of the next size that `suits`, cut down to the board where that keeps most.
/// A torus cannot be cut.
fn cropped(board: Board, weights: Point, suits: impl Fn(&u32) -> bool) -> Option<Pattern> {
    let n = board.n;
    let modulus = (n..).find(suits).filter(|&modulus| modulus == n || !board.torus)?;
    // How often each residue comes up, adding one coordinate at a time.
    let at = |value: u32| (value % modulus) as usize;
    let mut times: Vec<u32> = (0..modulus).map(|residue| u32::from(residue == 0)).collect();
    for &weight in &weights[..board.dimensions - 1] {
        let back = modulus - weight as u32 % modulus;
        let sum = |residue| (0..n).map(|x| times[at(residue + back * x)]).sum();
        times = (0..modulus).map(sum).collect();
    }
    let kept = |&offset: &u32| (0..n).map(|last| times[at(last + modulus - offset)]).sum::<u32>();
    Some(linear(board, weights, (0..modulus).rev().max_by_key(kept)?, modulus))
}

/// The squares whose last coordinate is a weighted sum of the others plus `offset`, modulo `modulus`.
fn linear(board: Board, weights: Point, offset: u32, modulus: u32) -> Pattern {
    Box::new((0..board.squares()).step_by(board.n as usize).filter_map(move |line| {
        let sum: i32 = iter::zip(board.point(line), weights).map(|(x, weight)| x * weight).sum();
        let last = (sum as u32 + offset) % modulus;
        (last < board.n).then_some(line + last)
    }))
}

/// The squares whose every coordinate is one of `position(0..count)`.
fn grid(board: Board, count: u32, position: impl Fn(i32) -> i32 + 'static) -> Pattern {
    let indices = Board { n: count, ..board };
    Box::new(
        (0..indices.squares()).map(move |index| board.square(indices.point(index).map(&position))),
    )
}
