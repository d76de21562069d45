//! A queens board as the verbs see it.

use std::any::Any;
use std::io::{self, Write};

use super::verify;
use crate::cli::claim::{Claim, Reading};
use crate::cli::failure::Failure;
use crate::cli::identity::Identity;
use crate::cli::presenter::Presenter;
use crate::draw::{Painter, Paints};
use crate::error::Error;
use crate::formats::board::write_columns;
use crate::problem::Problem;
use crate::problem::Solvable;
use crate::problem::memory;
use crate::problems::Queens;
use crate::problems::queens::variants::Rules;
use crate::problems::queens::{Board, Square};

impl Presenter for Queens {
    type Solution = Board;

    fn problem(&self) -> &impl Problem<Solution = Self::Solution> {
        self
    }

    fn identify(&self, identity: &mut Identity) {
        identity.add("n", self.n);
        identity.add("torus", self.rules == Rules::Torus);
        identity.add("no-three-in-line", self.rules == Rules::NoThreeInLine);
        identity.add("fundamental", self.fundamental);
        // These change no count, but they change the units.
        identity.add("no-prune", self.rungs.no_prune);
        identity.add("unused-columns", self.rungs.unused_columns);
        if self.is_constrained() {
            let place = |square: &Square| u64::from(square.row) << 32 | u64::from(square.column);
            let diagonals =
                self.constraints.excluded().iter().map(|line| line.index(self.n) as u64);
            identity.add_numbers("given", self.constraints.given().iter().map(place));
            identity.add_numbers("blocked", self.constraints.blocked().iter().map(place));
            identity.add_numbers("excluded", diagonals);
        }
    }

    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<Board>, Failure> {
        if self.rules == Rules::Plain && !self.is_constrained() {
            return verify::read(self.n, claim);
        }
        memory::require(12 * u64::from(self.n), format_args!("checking {}", self.describe()))?;
        verify::read_whole(self.n, claim)
    }

    fn write_line(&self, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        write_columns(board.columns(), b' ', out)
    }

    fn write_json(&self, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(b"[")?;
        write_columns(board.columns(), b',', out)?;
        out.write_all(b"]")
    }

    fn draw(&self, board: &Board, width: usize) -> Option<String> {
        board.draw(&self.constraints, width)
    }

    fn sketch(&self, state: &dyn Any, width: usize) -> Option<String> {
        Board::from(state.downcast_ref::<Vec<u32>>()?.clone()).drawing(&self.constraints, width)
    }

    fn picture(&self) -> Result<Painter<'_, Self::Solution>, Error> {
        self.painter()
    }
}
