//! The checker, which works from coordinates and shares nothing with a search.

use super::board::Point;
use super::reach::Reach;
use super::{Board, Goal, PIECES, Piece, Placed, Puzzle, number_of};
use crate::human::{counted, grouped};
use crate::search::{Meter, Search, Stop};

/// The first violation, if there is one.
pub(crate) fn check(
    puzzle: &Puzzle,
    placement: &[Placed],
    search: &Search,
) -> Result<Option<String>, Stop> {
    for &piece in PIECES {
        let (found, wanted) = (number_of(piece, placement), puzzle.total_of(|own| own == piece));
        if found != wanted {
            let (found, wanted) = (counted(found, piece.name), grouped(wanted));
            return Ok(Some(format!("the placement has {found}, and should have {wanted}")));
        }
    }
    let mut squares: Vec<u32> = placement.iter().map(|placed| placed.square).collect();
    squares.sort_unstable();
    if let Some(pair) = squares.windows(2).find(|pair| pair[0] == pair[1]) {
        return Ok(Some(format!("two pieces stand at {}", puzzle.board.name(pair[0]))));
    }
    let meter = Meter::new(search);
    let reaches =
        puzzle.army.iter().map(|troop| (troop.piece, Reach::new(puzzle.board, troop.piece)));
    let mut checker = Checker { board: puzzle.board, placement, reaches: reaches.collect(), meter };
    match puzzle.goal {
        Goal::Dominate => checker.missed_square(),
        Goal::Peace => match checker.jump_attack()? {
            None => checker.line_attack(),
            found => Ok(found),
        },
    }
}

struct Checker<'a> {
    board: Board,
    placement: &'a [Placed],
    reaches: Vec<(&'static Piece, Reach)>,
    meter: Meter<'a>,
}

impl Checker<'_> {
    fn missed_square(&mut self) -> Result<Option<String>, Stop> {
        let mut reached = vec![false; self.board.squares() as usize];
        for (piece, reach) in &self.reaches {
            for placed in self.placement.iter().filter(|placed| placed.piece == *piece) {
                self.meter.poll()?;
                reached[placed.square as usize] = true;
                reach.attack(placed.square, |_| false, |to| reached[to as usize] = true);
            }
        }
        let missed = reached.iter().position(|&reached| !reached);
        let missed = missed.map(|square| self.board.name(square as u32));
        Ok(missed.map(|square| format!("the square {square} is neither occupied nor attacked")))
    }

    fn name_attack(&self, attacker: Placed, victim: Placed) -> String {
        let the =
            |placed: Placed| format!("the {} at {}", placed.piece, self.board.name(placed.square));
        format!("{} attacks {}", the(attacker), the(victim))
    }

    fn jump_attack(&mut self) -> Result<Option<String>, Stop> {
        for (piece, reach) in self.reaches.iter().filter(|(_, reach)| !reach.jumps.is_empty()) {
            // A bit for each square that has a piece other than a pawn.
            let mut targets = vec![0u8; self.board.squares().div_ceil(8) as usize];
            for placed in self.placement.iter().filter(|placed| !placed.piece.is_pawn()) {
                targets[placed.square as usize / 8] |= 1 << (placed.square % 8);
            }
            for &attacker in self.placement.iter().filter(|placed| placed.piece == *piece) {
                self.meter.poll()?;
                let is_target = |&to: &u32| targets[to as usize / 8] >> (to % 8) & 1 == 1;
                if let Some(hit) = reach.landings(attacker.square).find(is_target) {
                    let victim = self.placement.iter().find(|placed| placed.square == hit);
                    return Ok(victim.map(|&victim| self.name_attack(attacker, victim)));
                }
            }
        }
        Ok(None)
    }

    /// Sorts the pieces along each direction in turn, so that only neighbours need comparing.
    fn line_attack(&mut self) -> Result<Option<String>, Stop> {
        let mut axes: Vec<Point> =
            self.reaches.iter().flat_map(|(_, reach)| reach.axes()).collect();
        axes.sort_unstable();
        axes.dedup();
        let points: Vec<Point> =
            self.placement.iter().map(|placed| self.board.point(placed.square)).collect();
        for axis in axes {
            self.meter.search.proceed()?;
            let sliders = self.reaches.iter().filter(|(_, reach)| reach.slides.contains(&axis));
            let sliders: Vec<&Piece> = sliders.map(|&(piece, _)| piece).collect();
            let attack = |attacker: Placed, victim: Placed| {
                (sliders.contains(&attacker.piece) && !victim.piece.is_pawn())
                    .then(|| self.name_attack(attacker, victim))
            };
            let mut sorted: Vec<(u64, usize)> =
                points.iter().map(|point| self.place_along(point, &axis)).zip(0..).collect();
            sorted.sort_unstable();
            let n = u64::from(self.board.n);
            for line in sorted.chunk_by(|a, b| a.0 / n == b.0 / n).filter(|line| line.len() > 1) {
                let at = |place: usize| self.placement[line[place % line.len()].1];
                let pairs = line.len() - usize::from(!self.board.torus);
                let found = (0..pairs).find_map(|place| {
                    attack(at(place), at(place + 1)).or_else(|| attack(at(place + 1), at(place)))
                });
                if found.is_some() {
                    return Ok(found);
                }
            }
        }
        Ok(None)
    }

    /// n times a number for the line through `point`, plus the place of `point` on that line.
    fn place_along(&self, point: &Point, axis: &Point) -> u64 {
        let n = self.board.n as i32;
        let place = axis.iter().position(|&change| change != 0).map_or(0, |first| point[first]);
        let line = (0..self.board.dimensions).fold(0, |line, each| {
            // Where the line has place 0, which may be up to n squares off the board.
            let origin = point[each] - place * axis[each] + n;
            line * 3 * n as u64 + if self.board.torus { origin % n } else { origin } as u64
        });
        line * n as u64 + place as u64
    }
}
