//! A piece's moves as directions on one board.

use super::board::{Board, Point};
use super::piece::{Lines, Move, Piece};

/// Each direction comes with its opposite, so a piece attacks just the squares that it could be
/// attacked from by its own kind.
#[derive(Clone, Debug)]
pub(super) struct Reach {
    board: Board,
    pub(super) slides: Vec<Point>,
    /// Steps and leaps.
    pub(super) jumps: Vec<Point>,
}

impl Reach {
    pub(super) fn new(board: Board, piece: &Piece) -> Self {
        let mut reach = Self { board, slides: Vec::new(), jumps: Vec::new() };
        for &way in piece.moves {
            match way {
                Move::Slide(lines) => reach.slides.extend(directions(board, lines)),
                Move::Step(lines) => reach.jumps.extend(directions(board, lines)),
                Move::Leap(short, long) => reach.jumps.extend(leaps(board, short, long)),
            }
        }
        reach
    }

    /// One direction along each line of the slides: the one whose first change is upward.
    pub(super) fn axes(&self) -> impl Iterator<Item = Point> {
        self.slides.iter().copied().filter(|&direction| direction > Point::default())
    }

    /// Visits the squares attacked from `from`, once for each way to get there.
    pub(super) fn attack(
        &self,
        from: u32,
        is_pawn: impl Fn(u32) -> bool,
        mut visit: impl FnMut(u32),
    ) {
        let point = self.board.point(from);
        for &direction in &self.slides {
            self.board.ray(point, direction).take_while(|&to| !is_pawn(to)).for_each(&mut visit);
        }
        self.landings(from).for_each(visit);
    }

    /// The squares that its steps and leaps reach. On a tiny torus one may lead back to `from`.
    #[inline(always)]
    pub(super) fn landings(&self, from: u32) -> impl Iterator<Item = u32> {
        let point = self.board.point(from);
        let land = move |jump| self.board.shift(&mut { point }, jump);
        self.jumps.iter().filter_map(land).filter(move |&to| to != from)
    }
}

fn directions(board: Board, lines: Lines) -> impl Iterator<Item = Point> {
    let neighbourhood = Board { n: 3, ..board };
    let towards = move |square| {
        let mut direction = neighbourhood.point(square);
        direction[..board.dimensions].iter_mut().for_each(|change| *change -= 1);
        direction
    };
    (0..neighbourhood.squares()).map(towards).filter(move |direction| {
        let changes = direction.iter().filter(|&&change| change != 0).count();
        if lines == Lines::Straight { changes == 1 } else { changes > 1 }
    })
}

fn leaps(board: Board, short: i32, long: i32) -> Vec<Point> {
    let mut leaps = Vec::new();
    for first in 0..board.dimensions {
        for second in (0..board.dimensions).filter(|&second| second != first) {
            for changes in [(short, long), (short, -long), (-short, long), (-short, -long)] {
                let mut leap = Point::default();
                (leap[first], leap[second]) = changes;
                leaps.push(leap);
            }
        }
    }
    leaps
}
