//! The pieces, each a list of moves.

use std::fmt;
use std::hash::{Hash, Hasher};

use self::Lines::{Diagonal, Straight};
use self::Move::{Leap, Slide, Step};

pub(super) static PAWN: Piece = Piece::new("pawn", 'P', '♟', &[]);
pub(super) static AMAZON: Piece =
    Piece::new("amazon", 'A', 'A', &[Slide(Straight), Slide(Diagonal), Leap(1, 2)]);
pub(super) static QUEEN: Piece = Piece::new("queen", 'Q', '♛', &[Slide(Straight), Slide(Diagonal)]);
static DRAGON: Piece = Piece::new("dragon", 'D', 'D', &[Slide(Straight), Step(Diagonal)]);
pub(super) static ROOK: Piece = Piece::new("rook", 'R', '♜', &[Slide(Straight)]);
pub(super) static BISHOP: Piece = Piece::new("bishop", 'B', '♝', &[Slide(Diagonal)]);
pub(super) static KING: Piece = Piece::new("king", 'K', '♚', &[Step(Straight), Step(Diagonal)]);
pub(super) static KNIGHT: Piece = Piece::new("knight", 'N', '♞', &[Leap(1, 2)]);

/// Every piece, in the order in which a tree places them: pawns, since they change what the others
/// attack, and then the strongest first.
pub(crate) static PIECES: &[&Piece] =
    &[&PAWN, &AMAZON, &QUEEN, &DRAGON, &ROOK, &BISHOP, &KING, &KNIGHT];

/// A family of directions, in any number of dimensions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lines {
    /// One coordinate changes.
    Straight,
    /// Two or more coordinates change, each by one.
    Diagonal,
}

/// One way to attack, with all its rotations and reflections.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    /// Any distance, until a pawn is in the way.
    Slide(Lines),
    /// To the next square.
    Step(Lines),
    /// So far along one axis and so far along another, over anything.
    Leap(i32, i32),
}

/// A kind of chess piece. It prints as its name.
#[derive(Debug, Eq)]
pub struct Piece {
    pub(crate) name: &'static str,
    pub(crate) letter: char,
    pub(crate) glyph: char,
    pub(super) moves: &'static [Move],
}

impl Piece {
    /// It attacks nothing, blocks slides, and may be attacked.
    pub const PAWN: &Self = &PAWN;
    /// The knight.
    pub const KNIGHT: &Self = &KNIGHT;
    /// The bishop.
    pub const BISHOP: &Self = &BISHOP;
    /// The rook.
    pub const ROOK: &Self = &ROOK;
    /// The queen.
    pub const QUEEN: &Self = &QUEEN;
    /// The king.
    pub const KING: &Self = &KING;
    /// It moves as a queen or a knight.
    pub const AMAZON: &Self = &AMAZON;
    /// It moves as a rook or a king.
    pub const DRAGON: &Self = &DRAGON;

    const fn new(name: &'static str, letter: char, glyph: char, moves: &'static [Move]) -> Self {
        Self { name, letter, glyph, moves }
    }

    /// The piece with this name, plural or letter, in any case.
    pub fn named(word: &str) -> Option<&'static Self> {
        let word = word.to_ascii_uppercase();
        let singular = word.strip_suffix('S').unwrap_or(&word);
        let fits = |piece: &&Self| {
            piece.name.eq_ignore_ascii_case(singular) || word.chars().eq([piece.letter])
        };
        PIECES.iter().copied().find(fits)
    }

    pub(crate) fn is_pawn(&self) -> bool {
        self == &PAWN
    }

    /// Whether it attacks all that `other` would from the same square.
    pub(super) fn moves_like(&self, other: &Self) -> bool {
        other.moves.iter().all(|wanted| {
            self.moves.contains(wanted)
                || matches!(wanted, &Step(lines) if self.moves.contains(&Slide(lines)))
        })
    }
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        self.letter == other.letter
    }
}

impl Hash for Piece {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.letter.hash(state);
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
