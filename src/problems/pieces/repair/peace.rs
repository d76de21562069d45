//! The landscape of peace: a piece in conflict goes to a square with the fewest, or a pawn comes to
//! shield it.
//!
//! A conflict is one way for one piece to attack another, so a pair usually makes two. Only pawns
//! block, which keeps the sum linear in the other pieces.

use super::opening::{Hop, Opening};
use crate::problems::pieces::piece::QUEEN;
use crate::problems::pieces::reach::Reach;
use crate::problems::pieces::{Placement, Spot};
use crate::rng::Rng;
use crate::search::repair::{Chooser, Landscape, TabuRules};
use crate::search::story::Namer;
use crate::search::{Meter, Search, Stop};

/// A start puts each piece on the best of this many squares.
const TRIES: usize = 16;
/// One step in so many also prices moving a pawn, which is dear.
const STEPS_PER_PAWN_MOVE: usize = 8;
/// One step in so many takes the best of just a few squares, to get out of a rut.
const STEPS_PER_STUMBLE: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Occupant {
    Nobody,
    Pawn,
    /// A position in the list of pieces.
    Piece(u32),
}

pub(in crate::problems::pieces) struct Spreading<'a> {
    opening: Opening<'a>,
    search: &'a Search,
    reaches: Vec<Reach>,
    every_line: Reach,
    /// The pawns come first.
    pieces: Vec<Spot>,
    pawns: usize,
    occupants: Vec<Occupant>,
    /// For each kind and square, the conflicts that a piece has or would have there.
    costs: Vec<Vec<i32>>,
    conflicts: i64,
}

impl<'a> Spreading<'a> {
    pub(in crate::problems::pieces) fn new(opening: Opening<'a>, search: &'a Search) -> Self {
        let puzzle = opening.puzzle;
        Self {
            opening,
            search,
            reaches: puzzle.reaches(),
            every_line: Reach::new(puzzle.board, &QUEEN),
            pieces: Vec::new(),
            pawns: puzzle.pawns() as usize,
            occupants: Vec::new(),
            costs: Vec::new(),
            conflicts: 0,
        }
    }

    fn cost(&self, spot: Spot) -> i64 {
        self.costs[spot.kind()][spot.square as usize].into()
    }

    /// Counts a piece that is no pawn in (`sign` 1) or out (−1) of the costs and the conflicts.
    fn tally(&mut self, spot: Spot, sign: i32) {
        self.conflicts += i64::from(sign) * self.cost(spot);
        let is_pawn = |to: u32| self.occupants[to as usize] == Occupant::Pawn;
        for (kind, costs) in self.costs.iter_mut().enumerate() {
            let mut add = |mover: usize, amount| {
                self.reaches[mover].attack(spot.square, is_pawn, |to| costs[to as usize] += amount);
            };
            if kind == spot.kind() {
                add(kind, 2 * sign);
            } else if !self.opening.puzzle.army[kind].piece.is_pawn() {
                add(kind, sign);
                add(spot.kind(), sign);
            }
        }
    }

    /// Visits the squares on the lines through `square`, as far as the next pawns.
    fn look_from(&self, square: u32, mut visit: impl FnMut(u32, Occupant)) {
        let is_pawn = |to: u32| self.occupants[to as usize] == Occupant::Pawn;
        self.every_line.attack(square, is_pawn, |to| visit(to, self.occupants[to as usize]));
    }

    /// The pieces on those squares.
    fn in_sight(&self, square: u32) -> Vec<u32> {
        let mut seen = Vec::new();
        self.look_from(square, |_, occupant| {
            if let Occupant::Piece(piece) = occupant {
                seen.push(piece);
            }
        });
        seen.sort_unstable();
        seen.dedup();
        seen
    }

    /// Adds or removes a pawn, and counts again the pieces whose lines it cuts.
    fn set_pawn(&mut self, square: u32, occupant: Occupant) {
        let seen = self.in_sight(square);
        seen.iter().for_each(|&piece| self.tally(self.pieces[piece as usize], -1));
        self.occupants[square as usize] = occupant;
        seen.iter().for_each(|&piece| self.tally(self.pieces[piece as usize], 1));
    }

    fn add(&mut self, spot: Spot) {
        if self.pieces.len() < self.pawns {
            self.occupants[spot.square as usize] = Occupant::Pawn;
        } else {
            self.occupants[spot.square as usize] = Occupant::Piece(self.pieces.len() as u32);
            self.tally(spot, 1);
        }
        self.pieces.push(spot);
    }

    fn offer_squares(&mut self, piece: usize, chooser: &mut Chooser<'_, Hop>) {
        let spot = self.pieces[piece];
        self.tally(spot, -1);
        let (present, costs) = (self.cost(spot), &self.costs[spot.kind()]);
        let stumbles = chooser.rng().below(STEPS_PER_STUMBLE) == 0;
        let looks = if stumbles { TRIES } else { costs.len() };
        for to in from_anywhere(costs.len(), chooser.rng()).take(looks) {
            let price = i64::from(costs[to]) - present;
            if price <= chooser.bar() && self.occupants[to] == Occupant::Nobody {
                chooser.offer_unless_tabu(Hop { piece, to: to as u32 }, price, to);
                if chooser.bar() == -present {
                    break;
                }
            }
        }
        self.tally(spot, 1);
    }

    /// Offers to move a random pawn onto one of the lines of `piece`.
    fn offer_shield(&mut self, piece: usize, chooser: &mut Chooser<'_, Hop>) {
        // On a crowded board this costs thousands of other steps, and the meter expects those.
        let search = self.search;
        let is_in_time = || search.proceed().is_ok();
        if !is_in_time() {
            return;
        }
        let mut squares = Vec::new();
        self.look_from(self.pieces[piece].square, |to, occupant| {
            squares.extend((occupant == Occupant::Nobody).then_some(to));
        });
        chooser.rng().shuffle(&mut squares);
        let (pawn, before) = (chooser.rng().below(self.pawns), self.conflicts);
        let home = self.pieces[pawn].square;
        self.set_pawn(home, Occupant::Nobody);
        for &to in squares.iter().take(TRIES / 4).take_while(|_| is_in_time()) {
            self.set_pawn(to, Occupant::Pawn);
            chooser.offer_unless_tabu(
                Hop { piece: pawn, to },
                self.conflicts - before,
                to as usize,
            );
            self.set_pawn(to, Occupant::Nobody);
        }
        self.set_pawn(home, Occupant::Pawn);
    }
}

impl Landscape for Spreading<'_> {
    type Move = Hop;
    type Solution = Placement;

    fn start(&mut self, rng: &mut Rng, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let squares = self.opening.puzzle.board.squares();
        self.occupants = vec![Occupant::Nobody; squares as usize];
        self.costs = vec![vec![0; squares as usize]; self.reaches.len()];
        self.pieces.clear();
        self.conflicts = 0;
        let (kept, missing) = self.opening.next(rng);
        for spot in kept {
            meter.poll()?;
            self.add(spot);
        }
        let mut free: Vec<u32> = (0..squares)
            .filter(|&square| self.occupants[square as usize] == Occupant::Nobody)
            .collect();
        for kind in missing {
            meter.poll()?;
            meter.stats.tries += TRIES as u64;
            let places: [usize; TRIES] = std::array::from_fn(|_| rng.below(free.len()));
            let best =
                places.into_iter().min_by_key(|&place| self.cost(Spot::new(kind, free[place])));
            self.add(Spot::new(kind, free.swap_remove(best.unwrap_or(0))));
        }
        Ok(())
    }

    fn conflicts(&self) -> u64 {
        self.conflicts as u64
    }

    fn candidates(&mut self, chooser: &mut Chooser<'_, Hop>) {
        let mut pieces = from_anywhere(self.pieces.len(), chooser.rng());
        let Some(piece) = pieces.find(|&piece| self.cost(self.pieces[piece]) > 0) else { return };
        self.offer_squares(piece, chooser);
        if self.pawns > 0 && chooser.rng().below(STEPS_PER_PAWN_MOVE) == 0 {
            self.offer_shield(piece, chooser);
        }
    }

    fn apply(&mut self, Hop { piece, to }: Hop) {
        let from = self.pieces[piece];
        self.pieces[piece].square = to;
        if piece < self.pawns {
            self.set_pawn(from.square, Occupant::Nobody);
            self.set_pawn(to, Occupant::Pawn);
        } else {
            self.tally(from, -1);
            self.occupants.swap(from.square as usize, to as usize);
            self.tally(self.pieces[piece], 1);
        }
    }

    fn solution(&self) -> Placement {
        self.opening.puzzle.placement(self.pieces.iter().copied())
    }

    fn describe(&self, Hop { piece, to }: Hop, _: Namer<'_>) -> String {
        let puzzle = self.opening.puzzle;
        let (from, to) = (puzzle.name(self.pieces[piece]), puzzle.board.name(to));
        match piece < self.pawns {
            true => format!("the {from} to {to}, on a line of a piece in conflict"),
            false => format!("the {from}, in conflict, to {to}"),
        }
    }
}

impl TabuRules for Spreading<'_> {
    fn attributes(&self) -> usize {
        self.occupants.len()
    }

    fn reversal(&self, hop: Hop) -> usize {
        self.pieces[hop.piece].square as usize
    }

    fn tenure(&self, rng: &mut Rng) -> u64 {
        1 + rng.below_u64(4)
    }
}

/// The numbers below `count` in a circle, from a random one.
fn from_anywhere(count: usize, rng: &mut Rng) -> impl Iterator<Item = usize> + use<> {
    let first = rng.below(count.max(1));
    (first..count).chain(0..first)
}
