//! A quick way to a first answer, and to a better one.

use super::reach::Reach;
use super::{Goal, Piece, Placed, Placement, Puzzle, in_order};
use crate::search::{Meter, Stop};

/// Adds `piece` on each square in turn that is not yet attacked, and for peace attacks nothing.
/// That leaves no room for another peaceful piece, and no square undominated.
pub(super) fn first_fit(
    puzzle: &Puzzle,
    piece: &'static Piece,
    mut placement: Placement,
    meter: &mut Meter<'_>,
) -> Result<Placement, Stop> {
    let board = puzzle.board;
    let mut pawns = vec![false; board.squares() as usize];
    placement.iter().for_each(|placed| pawns[placed.square as usize] = placed.piece.is_pawn());
    let mut closed = pawns.clone();
    let close = |closed: &mut [bool], reach: &Reach, square: u32| {
        closed[square as usize] = true;
        reach.attack(square, |to| pawns[to as usize], |to| closed[to as usize] = true);
    };
    let own = Reach::new(board, piece);
    for troop in puzzle.army.iter().filter(|troop| !troop.piece.is_pawn()) {
        let reach = Reach::new(board, troop.piece);
        for placed in placement.iter().filter(|placed| placed.piece == troop.piece) {
            meter.poll()?;
            close(&mut closed, &reach, placed.square);
            if puzzle.goal == Goal::Peace && troop.piece != piece {
                close(&mut closed, &own, placed.square);
            }
        }
    }
    for square in 0..board.squares() {
        if !closed[square as usize] {
            meter.poll()?;
            close(&mut closed, &own, square);
            placement.push(Placed { piece, square });
        }
    }
    Ok(in_order(placement))
}
