//! `sudoku FILE` or `sudoku PUZZLE`.

use std::any::Any;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use crate::cli::adapter::Adapter;
use crate::cli::claim::{Claim, Reading};
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::identity::Identity;
use crate::cli::presenter::Presenter;
use crate::cli::terminal::Window;
use crate::draw;
use crate::formats::instances::sudoku;
use crate::formats::io::{Text, source};
use crate::problems::Sudoku;
use crate::problems::grid::{Grid, Puzzle};
use crate::verbs::VerbKind;

#[derive(Args)]
pub(crate) struct SudokuArgs {
    /// 81 cells with 0, ., _, x or - for a blank, or a file of such lines or of grids; `-` is standard input
    #[arg(value_name = "FILE|PUZZLE")]
    input: PathBuf,
}

impl Adapter for SudokuArgs {
    type Instance = Sudoku;

    const ABOUT: &'static str = "A 9×9 Sudoku, or a list of them";

    fn example(verb: VerbKind) -> &'static str {
        match verb {
            VerbKind::Solve => "examples/data/sudoku.txt -o filled.txt --picture filled.svg",
            VerbKind::Verify => "examples/data/sudoku.txt --solution filled.txt",
            _ => "examples/data/sudoku.txt",
        }
    }

    fn load(self, context: &mut Context) -> Result<Vec<Sudoku>, Failure> {
        let text = match self.input.to_str().filter(|typed| sudoku::is_puzzle(typed)) {
            Some(typed) if !source::is_file(&context.resolve(&self.input)?) => {
                Text::new("the puzzle", typed)
            }
            _ => context.read(&self.input)?,
        };
        let puzzles = sudoku::read(&text)?;
        if !context.reading.is_empty() {
            context.describe("format", puzzles.format());
            context.describe("rows", puzzles.grids.len());
        }
        puzzles.notes().into_iter().for_each(|note| context.note(note));
        Ok(puzzles.grids.into_iter().map(Puzzle::sudoku).map(Sudoku).collect())
    }
}

impl Presenter for Sudoku {
    type Problem = Self;

    fn identify(&self, identity: &mut Identity) {
        identity.add_numbers("clues", self.0.clues.cells.iter().map(|&clue| clue.into()));
    }

    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<Grid>, Failure> {
        Ok(Reading::Solution(sudoku::solution(claim.text(1)?)?))
    }

    fn write_line(&self, grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&grid.cells.iter().map(|&digit| b'0' + digit as u8).collect::<Vec<u8>>())
    }

    fn write_json(&self, grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(b"\"")?;
        self.write_line(grid, out)?;
        out.write_all(b"\"")
    }

    fn draw(&self, grid: &Grid, width: usize) -> Option<String> {
        draw::grid::text(&self.0, grid, width)
    }

    fn summarise(&self, state: &dyn Any, _room: Window) -> Option<String> {
        Some(draw::grid::summary(state.downcast_ref()?))
    }
}
