//! The landscape of domination: the conflicts are the missed squares, and each step moves a piece to
//! reach a random one of them.

use super::opening::{Hop, Opening};
use crate::human::counted;
use crate::problems::pieces::piece::QUEEN;
use crate::problems::pieces::squares::{Attacks, Squares};
use crate::problems::pieces::{Placement, Spot};
use crate::rng::Rng;
use crate::search::repair::{Chooser, Landscape, TabuRules};
use crate::search::story::Namer;
use crate::search::{Meter, Stop};

pub(in crate::problems::pieces) struct Roaming<'a, const W: usize> {
    opening: Opening<'a>,
    attacks: Attacks<W>,
    board: Squares<W>,
    pieces: Vec<Spot>,
    /// The empty squares that this attempt may use.
    free: Squares<W>,
    /// The squares that no piece reaches, and those that just one does.
    missed: Squares<W>,
    reached_once: Squares<W>,
}

impl<'a, const W: usize> Roaming<'a, W> {
    pub(in crate::problems::pieces) fn new(opening: Opening<'a>, attacks: Attacks<W>) -> Self {
        Self {
            attacks,
            board: (0..opening.puzzle.board.squares()).collect(),
            opening,
            pieces: Vec::new(),
            free: Squares::NONE,
            missed: Squares::NONE,
            reached_once: Squares::NONE,
        }
    }

    #[inline(always)]
    fn survey(&mut self) {
        let (mut once, mut twice) = (Squares::NONE, Squares::NONE);
        for &spot in &self.pieces {
            let reached = self.attacks.from(spot);
            (once, twice) = (once | reached, twice | (once & reached));
        }
        (self.missed, self.reached_once) = (self.board - once, once - twice);
    }

    /// The squares for a fresh attempt. Most of the best known sets of queens stand on every other row
    /// and column (Östergård and Weakley), so most attempts keep to such a lattice.
    fn territory(&self, rng: &mut Rng) -> Squares<W> {
        let puzzle = self.opening.puzzle;
        let parities = [rng.below(2) as i32, rng.below(2) as i32];
        let on_lattice = |&square: &u32| puzzle.board.point(square).map(|x| x % 2)[..2] == parities;
        let lattice: Squares<W> = self.board.iter().filter(on_lattice).collect();
        let suits = puzzle.board.is_ordinary()
            && puzzle.total_of(|piece| piece != &QUEEN) == 0
            && lattice.len() > puzzle.total();
        if suits && rng.below(4) > 0 { lattice } else { self.board }
    }
}

impl<const W: usize> Landscape for Roaming<'_, W> {
    type Move = Hop;
    type Solution = Placement;

    fn start(&mut self, rng: &mut Rng, _meter: &mut Meter<'_>) -> Result<(), Stop> {
        let (kept, missing) = self.opening.next(rng);
        let territory = if kept.is_empty() { self.territory(rng) } else { self.board };
        let mut squares: Vec<u32> =
            (territory - kept.iter().map(|spot| spot.square).collect()).iter().collect();
        rng.shuffle(&mut squares);
        self.free = squares.drain(missing.len()..).collect();
        self.pieces = kept;
        self.pieces
            .extend(missing.into_iter().zip(squares).map(|(kind, square)| Spot::new(kind, square)));
        self.survey();
        Ok(())
    }

    #[inline(always)]
    fn conflicts(&self) -> u64 {
        self.missed.len().into()
    }

    #[inline(always)]
    fn candidates(&mut self, chooser: &mut Chooser<'_, Hop>) {
        let missed = self.missed.len();
        let Some(target) = self.missed.iter().nth(chooser.rng().below(missed as usize)) else {
            return;
        };
        for (piece, spot) in self.pieces.iter().enumerate() {
            let attacks = self.attacks.of(spot.kind());
            let without = self.missed | (self.reached_once & attacks[spot.square as usize]);
            for to in (attacks[target as usize] & self.free).iter() {
                let price = i64::from((without - attacks[to as usize]).len()) - i64::from(missed);
                chooser.offer_unless_tabu(Hop { piece, to }, price, to as usize);
            }
        }
    }

    #[inline(always)]
    fn apply(&mut self, Hop { piece, to }: Hop) {
        self.free.insert(self.pieces[piece].square);
        self.free.remove(to);
        self.pieces[piece].square = to;
        self.survey();
    }

    fn solution(&self) -> Placement {
        self.opening.puzzle.placement(self.pieces.iter().copied())
    }

    fn describe(&self, Hop { piece, to }: Hop, _: Namer<'_>) -> String {
        let (puzzle, from) = (self.opening.puzzle, self.pieces[piece]);
        let gained = (self.attacks.of(from.kind())[to as usize] & self.missed).len();
        format!(
            "the {} to {}, to reach {}",
            puzzle.name(from),
            puzzle.board.name(to),
            counted(gained, "missed square")
        )
    }
}

impl<const W: usize> TabuRules for Roaming<'_, W> {
    fn attributes(&self) -> usize {
        self.opening.puzzle.board.squares() as usize
    }

    fn reversal(&self, hop: Hop) -> usize {
        self.pieces[hop.piece].square as usize
    }

    fn tenure(&self, rng: &mut Rng) -> u64 {
        2 + rng.below_u64(6)
    }
}
