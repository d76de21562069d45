//! Clique covers: cuts of the board into parts that hold at most one piece of a kind each.

use std::collections::VecDeque;

use crate::problems::pieces::board::Point;
use crate::problems::pieces::piece::KING;
use crate::problems::pieces::reach::Reach;
use crate::problems::pieces::squares::Squares;
use crate::problems::pieces::{Board, Puzzle, Troop};

/// All that a flat board has. Six dimensions have hundreds, which would cost more than they prune.
const MOST_AXES: usize = 4;

#[derive(Clone)]
pub(super) struct Cover<const W: usize> {
    pub(super) cliques: Vec<Squares<W>>,
    /// The direction of the cliques, if they are lines.
    axis: Option<Point>,
}

impl<const W: usize> Cover<W> {
    /// The covers for one troop that have few cliques to spare. Others would seldom prune.
    pub(super) fn useful(
        puzzle: &Puzzle,
        troop: Troop,
        reach: &Reach,
        attacks: &[Squares<W>],
    ) -> Vec<Self> {
        let board = puzzle.board;
        let along = |axis| Self { cliques: lines(board, axis, &Squares::NONE), axis: Some(axis) };
        // The fewer coordinates change along an axis, the fewer lines it has.
        let mut axes: Vec<Point> = reach.axes().collect();
        axes.sort_by_cached_key(|axis| axis.iter().filter(|&&change| change != 0).count());
        let mut covers: Vec<Self> = axes.into_iter().take(MOST_AXES).map(along).collect();
        if troop.piece.moves_like(&KING) {
            covers.push(Self { cliques: blocks(board), axis: None });
        } else if covers.is_empty() && !troop.piece.is_pawn() {
            let singles = (0..board.squares()).map(|square| Squares::from_iter([square]));
            covers.push(Self { cliques: singles.collect(), axis: None });
        }
        // A pawn could come between a pair.
        if puzzle.pawns() == 0 || reach.slides.is_empty() {
            covers.iter_mut().for_each(|cover| cover.pair_singles(attacks));
        }
        covers.retain(|cover| cover.cliques.len() as u32 <= troop.count + troop.count / 8 + 1);
        covers
    }

    /// Cuts its lines at these pawns.
    pub(super) fn recut(&mut self, board: Board, pawns: &Squares<W>) {
        if let Some(axis) = self.axis {
            self.cliques = lines(board, axis, pawns);
        }
    }

    /// Joins cliques of one square in pairs, by a matching that is a largest one if they can be
    /// split in two colours, as a knight's squares can.
    fn pair_singles(&mut self, attacks: &[Squares<W>]) {
        let singles = self.cliques.extract_if(.., |clique| clique.len() == 1);
        let singles = singles.fold(Squares::NONE, |all, single| all | single);
        let mut partners = vec![None; attacks.len()];
        for square in singles.iter() {
            if partners[square as usize].is_none() {
                augment(square, singles, attacks, &mut partners);
            }
        }
        for square in singles.iter() {
            let partner = partners[square as usize].unwrap_or(square);
            if square <= partner {
                self.cliques.push(Squares::from_iter([square, partner]));
            }
        }
    }
}

/// Finds `root` a partner by an alternating path, if breadth-first search sees one.
fn augment<const W: usize>(
    root: u32,
    mut unseen: Squares<W>,
    attacks: &[Squares<W>],
    partners: &mut [Option<u32>],
) {
    let mut came_from = vec![0; partners.len()];
    let mut queue = VecDeque::from([root]);
    unseen.remove(root);
    while let Some(square) = queue.pop_front() {
        while let Some(next) = (attacks[square as usize] & unseen).first() {
            came_from[next as usize] = square;
            let Some(partner) = partners[next as usize] else {
                let mut freed = Some(next);
                while let Some(end) = freed {
                    let before = came_from[end as usize];
                    partners[end as usize] = Some(before);
                    freed = partners[before as usize].replace(end);
                }
                return;
            };
            unseen.remove(next);
            unseen.remove(partner);
            queue.push_back(partner);
        }
    }
}

/// The stretches between pawns of the lines in one direction.
fn lines<const W: usize>(board: Board, axis: Point, pawns: &Squares<W>) -> Vec<Squares<W>> {
    let mut rest = (0..board.squares()).collect::<Squares<W>>() - *pawns;
    let mut lines = Vec::new();
    while let Some(square) = rest.first() {
        let ray = |direction| {
            board.ray(board.point(square), direction).take_while(|&to| !pawns.contains(to))
        };
        let line = ray(axis).chain(ray(axis.map(|change| -change))).chain([square]).collect();
        rest = rest - line;
        lines.push(line);
    }
    lines
}

/// Blocks of two squares a side.
fn blocks<const W: usize>(board: Board) -> Vec<Squares<W>> {
    let coarse = Board { n: board.n.div_ceil(2), ..board };
    let mut blocks = vec![Squares::NONE; coarse.squares() as usize];
    for square in 0..board.squares() {
        blocks[coarse.square(board.point(square).map(|x| x / 2)) as usize].insert(square);
    }
    blocks
}
