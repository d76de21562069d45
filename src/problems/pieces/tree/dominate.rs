//! The rules of domination: branch on the ways to reach the square that has fewest.

use std::cmp::Reverse;
use std::sync::Arc;

use super::rules::Rules;
use crate::human::counted;
use crate::problems::pieces::squares::{Attacks, Squares};
use crate::problems::pieces::{PIECES, Puzzle, Spot};

/// With fewer pieces left, the bound by shares costs more than it saves.
const FEWEST_FOR_SHARES: u32 = 4;
/// One whole piece, in the units of that bound.
const WHOLE: u64 = 1 << 32;

#[derive(Clone)]
pub(super) struct Dominate<const W: usize> {
    attacks: Arc<Attacks<W>>,
    /// The squares that no piece reaches yet, and the same for each node above.
    missed: Squares<W>,
    missed_above: Vec<Squares<W>>,
    /// Scratch: each open spot, with the number of missed squares that it would reach.
    gains: Vec<(u32, Spot)>,
    /// Scratch: how many spots of one kind have each gain.
    histogram: Vec<u32>,
}

impl<const W: usize> Dominate<W> {
    pub(super) fn new(puzzle: &Puzzle, attacks: Attacks<W>) -> Self {
        Self {
            attacks: Arc::new(attacks),
            missed: (0..puzzle.board.squares()).collect(),
            missed_above: Vec::new(),
            gains: Vec::new(),
            histogram: Vec::new(),
        }
    }

    /// The open squares from which one piece reaches all that is missed.
    #[inline(always)]
    fn finishing(&self, kind: usize, mut open: Squares<W>) -> Squares<W> {
        let attacks = self.attacks.of(kind);
        for square in self.missed.iter() {
            open = open & attacks[square as usize];
            if open.is_empty() {
                break;
            }
        }
        open
    }

    /// Fills `gains`, and closes the spots that gain too little even beside the best others.
    /// It says whether any are left.
    #[inline(always)]
    fn weigh(&mut self, left: &[u32], open: &mut [Squares<W>]) -> bool {
        let (missed, wanted) = (self.missed, self.missed.len());
        // The most that the pieces can gain, and for each kind the least gain within that sum.
        let (mut most, mut least) = (0, [0; PIECES.len()]);
        self.gains.clear();
        for kind in (0..left.len()).filter(|&kind| left[kind] > 0) {
            self.histogram.clear();
            self.histogram.resize(wanted as usize + 1, 0);
            let (attacks, mut best) = (self.attacks.of(kind), 0);
            for square in open[kind].iter() {
                let gain = (attacks[square as usize] & missed).len();
                self.histogram[gain as usize] += 1;
                best = best.max(gain);
                self.gains.push((gain, Spot::new(kind, square)));
            }
            let mut pieces = left[kind];
            for gain in (0..=best).rev() {
                let taken = pieces.min(self.histogram[gain as usize]);
                (most, pieces, least[kind]) = (most + taken * gain, pieces - taken, gain);
                if pieces == 0 {
                    break;
                }
            }
        }
        let Some(spare) = most.checked_sub(wanted) else { return false };
        self.gains.retain(|&(gain, spot)| {
            let is_enough = gain + spare >= least[spot.kind()];
            if !is_enough {
                open[spot.kind()].remove(spot.square);
            }
            is_enough
        });
        true
    }

    /// A lower bound on the pieces needed: a missed square takes 1/g of a piece, if the best spot
    /// that reaches it gains g.
    #[inline(always)]
    fn shares(&mut self) -> u64 {
        best_first(&mut self.gains);
        let (mut rest, mut shares) = (self.missed, 0);
        for same in self.gains.chunk_by(|a, b| a.0 == b.0) {
            if rest.is_empty() || same[0].0 == 0 {
                break;
            }
            let before = rest.len();
            for &(_, spot) in same {
                rest = rest - self.attacks.from(spot);
            }
            shares += u64::from(before - rest.len()) * (WHOLE / u64::from(same[0].0));
        }
        shares.div_ceil(WHOLE)
    }

    /// The missed square that the fewest open spots reach.
    #[inline(always)]
    fn hardest(&self, left: &[u32], open: &[Squares<W>]) -> u32 {
        let mut hardest = (u32::MAX, 0);
        for square in self.missed.iter() {
            let mut ways = 0;
            for kind in (0..left.len()).filter(|&kind| left[kind] > 0) {
                ways += (self.attacks.from(Spot::new(kind, square)) & open[kind]).len();
            }
            hardest = hardest.min((ways, square));
        }
        hardest.1
    }
}

impl<const W: usize> Rules<W> for Dominate<W> {
    #[inline(always)]
    fn place(&mut self, spot: Spot, _open: &mut [Squares<W>]) {
        self.missed_above.push(self.missed);
        self.missed = self.missed - self.attacks.from(spot);
    }

    #[inline(always)]
    fn lift(&mut self, _spot: Spot) {
        self.missed = self.missed_above.pop().expect("a piece was placed");
    }

    fn is_met(&self) -> bool {
        self.missed.is_empty()
    }

    #[inline(always)]
    fn branch(
        &mut self,
        kind: usize,
        left: &[u32],
        open: &mut [Squares<W>],
        branches: &mut Vec<Spot>,
    ) {
        let pieces: u32 = left.iter().sum();
        if pieces == 1 || self.missed.is_empty() {
            let squares = self.finishing(kind, open[kind]);
            return branches.extend(squares.iter().map(|square| Spot::new(kind, square)));
        }
        if !self.weigh(left, open) || (pieces >= FEWEST_FOR_SHARES && self.shares() > pieces.into())
        {
            return;
        }
        let hardest = self.hardest(left, open);
        self.gains.retain(|&(_, spot)| self.attacks.from(spot).contains(hardest));
        // The best go first, so that banning them tightens the bounds of the others.
        best_first(&mut self.gains);
        branches.extend(self.gains.iter().map(|&(_, spot)| spot));
    }

    fn objection(&self, pieces: u32) -> String {
        let missed = counted(self.missed.len(), "square");
        match pieces {
            0 => format!("{missed} would stay out of reach"),
            _ => format!(
                "{} on open squares cannot reach the {missed} still missed",
                counted(pieces, "more piece")
            ),
        }
    }
}

fn best_first(gains: &mut [(u32, Spot)]) {
    gains.sort_by_key(|&(gain, _)| Reverse(gain));
}
