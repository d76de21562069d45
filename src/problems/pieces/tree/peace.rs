//! The rules of peace. Kinds are placed one after another, and bounded by clique covers.

use std::sync::Arc;

use super::cliques::Cover;
use super::rules::Rules;
use crate::human::counted;
use crate::problems::pieces::piece::QUEEN;
use crate::problems::pieces::reach::Reach;
use crate::problems::pieces::squares::{Attacks, Squares};
use crate::problems::pieces::{Board, Puzzle, Spot};

#[derive(Clone)]
pub(super) struct Peace<const W: usize> {
    /// Clones of the tree share it until a pawn changes it.
    field: Arc<Field<W>>,
    pawn_kind: Option<usize>,
}

/// All that depends on where the pawns stand.
#[derive(Clone)]
struct Field<const W: usize> {
    board: Board,
    pawns: Squares<W>,
    every_line: Reach,
    attacks: Attacks<W>,
    /// The squares whose attacks pawns have changed. They are worked out again only once all pawns
    /// stand, since in six dimensions that takes a good part of a second.
    stale: Squares<W>,
    /// For each kind.
    covers: Vec<Vec<Cover<W>>>,
}

impl<const W: usize> Peace<W> {
    pub(super) fn new(puzzle: &Puzzle, attacks: Attacks<W>) -> Self {
        let covers = puzzle.army.iter().enumerate().map(|(kind, &troop)| {
            Cover::useful(puzzle, troop, &attacks.reaches[kind], attacks.of(kind))
        });
        let field = Field {
            board: puzzle.board,
            pawns: Squares::NONE,
            every_line: Reach::new(puzzle.board, &QUEEN),
            covers: covers.collect(),
            attacks,
            stale: Squares::NONE,
        };
        Self {
            field: Arc::new(field),
            pawn_kind: puzzle.army.iter().position(|troop| troop.piece.is_pawn()),
        }
    }
}

impl<const W: usize> Field<W> {
    fn add_pawn(&mut self, square: u32) {
        self.pawns.insert(square);
        self.mark_around(square);
        self.covers.iter_mut().flatten().for_each(|cover| cover.recut(self.board, &self.pawns));
    }

    /// Leaves the covers alone: another pawn is added before they are read again.
    fn remove_pawn(&mut self, square: u32) {
        self.pawns.remove(square);
        self.mark_around(square);
    }

    fn mark_around(&mut self, square: u32) {
        let Self { pawns, every_line, stale, .. } = self;
        stale.insert(square);
        every_line.attack(square, |to| pawns.contains(to), |to| stale.insert(to));
    }

    fn refresh(&mut self) {
        self.stale.iter().for_each(|square| self.attacks.refresh(square, &self.pawns));
        self.stale = Squares::NONE;
    }

    /// Whether every kind might fit if each of the pawns to come cut one more line in two.
    fn has_room(&self, left: &[u32], pawns_left: u32) -> bool {
        self.covers.iter().zip(left).all(|(covers, &left)| {
            covers.iter().all(|cover| cover.cliques.len() as u32 + pawns_left >= left)
        })
    }
}

impl<const W: usize> Rules<W> for Peace<W> {
    #[inline(always)]
    fn place(&mut self, spot: Spot, open: &mut [Squares<W>]) {
        if self.pawn_kind == Some(spot.kind()) {
            return Arc::make_mut(&mut self.field).add_pawn(spot.square);
        }
        let attacks = &self.field.attacks;
        let attacked = attacks.from(spot);
        for (kind, open) in open.iter_mut().enumerate().skip(spot.kind()) {
            *open = *open - (attacked | attacks.from(Spot::new(kind, spot.square)));
        }
    }

    #[inline(always)]
    fn lift(&mut self, spot: Spot) {
        if self.pawn_kind == Some(spot.kind()) {
            Arc::make_mut(&mut self.field).remove_pawn(spot.square);
        }
    }

    fn is_met(&self) -> bool {
        true
    }

    #[inline(always)]
    fn branch(
        &mut self,
        kind: usize,
        left: &[u32],
        open: &mut [Squares<W>],
        branches: &mut Vec<Spot>,
    ) {
        if self.pawn_kind.is_some_and(|pawn| pawn != kind) && !self.field.stale.is_empty() {
            Arc::make_mut(&mut self.field).refresh();
        }
        let (field, needed, open) = (&*self.field, left[kind], open[kind]);
        let squares = if self.pawn_kind == Some(kind) {
            if field.has_room(left, needed) { open } else { Squares::NONE }
        } else if needed == 1 {
            open
        } else if let Some(clique) = forced_clique(&field.covers[kind], open, needed) {
            clique
        } else {
            return beyond_cliques(field.attacks.of(kind), open, needed - 1, kind, branches);
        };
        for square in squares.iter() {
            branches.push(Spot::new(kind, square));
        }
    }

    fn objection(&self, pieces: u32) -> String {
        format!(
            "for {}, the open squares fall into too few groups that hold one each",
            counted(pieces, "more piece")
        )
    }
}

/// The smallest clique that must hold a piece because its cover has none to spare. It is empty if a
/// cover has too few.
#[inline(always)]
fn forced_clique<const W: usize>(
    covers: &[Cover<W>],
    open: Squares<W>,
    needed: u32,
) -> Option<Squares<W>> {
    let (mut forced, mut fewest) = (None, u32::MAX);
    for cover in covers {
        // A key is the size less one above the position, so that empty cliques wrap round to last.
        let (mut usable, mut least) = (0, u32::MAX);
        for (position, &clique) in cover.cliques.iter().enumerate() {
            let size = (clique & open).len();
            usable += u32::from(size > 0);
            least = least.min(size.wrapping_sub(1) << 16 | position as u32);
        }
        if usable < needed {
            return Some(Squares::NONE);
        }
        if usable == needed && least < fewest {
            (forced, fewest) = (Some(&cover.cliques[least as usize & 0xffff]), least);
        }
    }
    forced.map(|&clique| clique & open)
}

/// Covers `rest` with cliques greedily, and adds the squares outside the first `spared` of them, last
/// first: those cliques cannot hold one piece more than their number (Tomita; San Segundo).
#[inline(always)]
fn beyond_cliques<const W: usize>(
    attacks: &[Squares<W>],
    mut rest: Squares<W>,
    spared: u32,
    kind: usize,
    branches: &mut Vec<Spot>,
) {
    let (start, mut cliques) = (branches.len(), 0);
    while !rest.is_empty() {
        let mut joinable = rest;
        while let Some(square) = joinable.first() {
            rest.remove(square);
            joinable = joinable & attacks[square as usize] & rest;
            if cliques >= spared {
                branches.push(Spot::new(kind, square));
            }
        }
        cliques += 1;
    }
    branches[start..].reverse();
}
