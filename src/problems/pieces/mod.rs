//! Chess pieces that keep out of each other's way, or that dominate a board.
//!
//! A piece is a list of moves. The trees, landscapes, bounds and checker read only that list.

mod board;
mod bounds;
mod check;
mod construct;
mod first_fit;
mod orders;
mod piece;
pub(crate) mod problem;
mod reach;
mod repair;
mod solve;
mod squares;
#[cfg(test)]
mod tests;
mod tree;
mod wording;

pub(crate) use board::{Board, MOST_DIMENSIONS};
pub(crate) use bounds::{bound, refutation};
pub(crate) use check::check;
pub(crate) use construct::{construct, construct_best};
pub(crate) use orders::{Amount, Order};
pub(crate) use piece::PIECES;
pub use piece::Piece;
use reach::Reach;
pub(crate) use solve::{best_number, decide, optimise};
pub(crate) use tree::{symmetric_tree, tree};

/// The most squares for a tree, and for domination by any method.
pub(crate) const MOST_TREE_SQUARES: u32 = 1 << 12;
/// The most squares for local search. Only a formula goes further.
pub(crate) const MOST_REPAIR_SQUARES: u32 = 1 << 20;
pub(crate) const MOST_PIECES: u32 = 1 << 20;

/// What the pieces must do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// No piece attacks another, though pawns may be attacked.
    Peace,
    /// Every square is occupied or attacked. There are no pawns.
    Dominate,
}

/// So many pieces of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Troop {
    pub(crate) piece: &'static Piece,
    pub(crate) count: u32,
}

/// A piece on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placed {
    /// The piece.
    pub piece: &'static Piece,
    /// Its square, from 0, with the last coordinate running fastest: row × n + column on a flat board.
    pub square: u32,
}

/// Pieces on a board. Searches give them in the order of their squares.
pub(crate) type Placement = Vec<Placed>;

/// A board, a goal, and a fixed number of each kind of piece.
#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    pub(crate) board: Board,
    pub(crate) goal: Goal,
    /// In the order of [`PIECES`]. A position in it is called a kind.
    army: Vec<Troop>,
}

impl Puzzle {
    /// `army` names each piece at most once.
    pub(crate) fn new(board: Board, goal: Goal, mut army: Vec<Troop>) -> Self {
        army.sort_by_cached_key(|troop| {
            PIECES.iter().take_while(|&&piece| piece != troop.piece).count()
        });
        Self { board, goal, army }
    }

    pub(crate) fn army(&self) -> &[Troop] {
        &self.army
    }

    /// The same puzzle with another number of one of its pieces.
    pub(crate) fn with(&self, piece: &Piece, count: u32) -> Self {
        let mut changed = self.clone();
        for troop in changed.army.iter_mut().filter(|troop| troop.piece == piece) {
            troop.count = count;
        }
        changed
    }

    pub(crate) fn total(&self) -> u32 {
        self.total_of(|_| true)
    }

    fn total_of(&self, counts: impl Fn(&Piece) -> bool) -> u32 {
        self.army.iter().filter(|troop| counts(troop.piece)).map(|troop| troop.count).sum()
    }

    fn pawns(&self) -> u32 {
        self.total_of(Piece::is_pawn)
    }

    /// The moves of each kind.
    fn reaches(&self) -> Vec<Reach> {
        self.army.iter().map(|troop| Reach::new(self.board, troop.piece)).collect()
    }

    /// The placement that `spots` stand for.
    fn placement(&self, spots: impl IntoIterator<Item = Spot>) -> Placement {
        let placed =
            |spot: Spot| Placed { piece: self.army[spot.kind()].piece, square: spot.square };
        in_order(spots.into_iter().map(placed).collect())
    }

    /// Such as "knight on 3,5".
    fn name(&self, spot: Spot) -> String {
        format!("{} on {}", self.army[spot.kind()].piece, self.board.name(spot.square))
    }
}

fn in_order(mut placement: Placement) -> Placement {
    placement.sort_unstable_by_key(|placed| placed.square);
    placement
}

/// How many of `piece` a placement has.
pub(crate) fn number_of(piece: &Piece, placement: &[Placed]) -> u32 {
    placement.iter().filter(|placed| placed.piece == piece).count() as u32
}

/// A kind of piece on a square, as the searches hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Spot {
    kind: u32,
    square: u32,
}

impl Spot {
    #[inline(always)]
    fn new(kind: usize, square: u32) -> Self {
        Self { kind: kind as u32, square }
    }

    #[inline(always)]
    fn kind(self) -> usize {
        self.kind as usize
    }
}
