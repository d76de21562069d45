//! A queens board as the verbs see it.

use std::any::Any;
use std::borrow::Borrow;
use std::io::{self, Write};

use clap::ValueEnum;

use super::overview::overview;
use super::verify;
use crate::cli::claim::{Claim, Reading};
use crate::cli::failure::Failure;
use crate::cli::identity::Identity;
use crate::cli::presenter::Presenter;
use crate::cli::terminal::Window;
use crate::formats::solutions::board::{npy, write_columns};
use crate::problems::Queens;
use crate::problems::queens::variants::Rules;
use crate::problems::queens::{Board, Square};
use crate::search::story::Prospects;
use crate::verbs::{Solvable, memory};

/// A larger board is not copied for each frame of `--watch`.
const LARGEST_SKETCHED: u32 = 10_000_000;

/// How a board is written to a file.
#[derive(Clone, Copy, ValueEnum)]
pub(super) enum OutputFormat {
    Text,
    Npy,
}

pub(crate) struct Boards {
    pub(super) problem: Queens,
    pub(super) format: OutputFormat,
}

impl Borrow<Queens> for Boards {
    fn borrow(&self) -> &Queens {
        &self.problem
    }
}

impl Presenter for Boards {
    type Problem = Queens;

    fn identify(&self, identity: &mut Identity) {
        identity.add("n", self.problem.n);
        identity.add("torus", self.problem.rules == Rules::Torus);
        identity.add("no-three-in-line", self.problem.rules == Rules::NoThreeInLine);
        identity.add("fundamental", self.problem.fundamental);
        // These change no count, but they change the units.
        identity.add_rung("no-prune", self.problem.rungs.no_prune);
        identity.add_rung("unused-columns", self.problem.rungs.unused_columns);
        if self.problem.is_constrained() {
            let place = |square: &Square| u64::from(square.row) << 32 | u64::from(square.column);
            let diagonals = self
                .problem
                .constraints
                .excluded()
                .iter()
                .map(|line| line.index(self.problem.n) as u64);
            identity.add_numbers("given", self.problem.constraints.given().iter().map(place));
            identity.add_numbers("blocked", self.problem.constraints.blocked().iter().map(place));
            identity.add_numbers("excluded", diagonals);
        }
    }

    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<Board>, Failure> {
        if self.problem.rules == Rules::Plain && !self.problem.is_constrained() {
            return verify::read(self.problem.n, claim);
        }
        memory::require(
            12 * u64::from(self.problem.n),
            format_args!("checking {}", self.problem.describe()),
        )?;
        verify::read_whole(self.problem.n, claim)
    }

    fn write_line(&self, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        write_columns(board.columns(), b' ', out)
    }

    fn write_file(&self, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        match self.format {
            OutputFormat::Text => self.write_line(board, out).and_then(|()| writeln!(out)),
            OutputFormat::Npy => npy::write(board.columns(), out),
        }
    }

    fn write_json(&self, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(b"[")?;
        write_columns(board.columns(), b',', out)?;
        out.write_all(b"]")
    }

    fn draw(&self, board: &Board, width: usize) -> Option<String> {
        self.problem.text(board, width)
    }

    fn sketch(&self, state: &dyn Any, width: usize) -> Option<String> {
        self.problem.drawing(state.downcast_ref::<Vec<u32>>()?.iter().copied(), None, width)
    }

    fn sketch_move(&self, state: &dyn Any, prospects: &Prospects, width: usize) -> Option<String> {
        let columns = state.downcast_ref::<Vec<u32>>()?;
        self.problem.drawing(columns.iter().copied(), Some(prospects), width)
    }

    fn summarise(&self, state: &dyn Any, room: Window) -> Option<String> {
        Some(overview(state.downcast_ref::<Vec<u32>>()?, self.problem.rules == Rules::Torus, room))
    }

    fn is_sketched(&self) -> bool {
        self.problem.n <= LARGEST_SKETCHED
    }
}
