//! `sudoku FILE` or `sudoku PUZZLE`.

use std::any::Any;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::instance::{Claim, Found, Identity, Instance, Painter, Reading, Verdict};
use crate::cli::problem::Problem;
use crate::cli::verbs::VerbKind;
use crate::draw;
use crate::formats::{Text, sudoku};
use crate::human::counted;
use crate::problems::grid::{Grid, Puzzle};
use crate::search::backtrack::Backtrack;
use crate::search::tree::AnyTree;
use crate::search::{Meter, Method, Restarts, Search, Stop};

#[derive(Args)]
pub(crate) struct Sudoku {
    /// 81 cells with 0, . or _ for a blank, or a file of such lines or of grids; `-` is standard input
    #[arg(value_name = "FILE|PUZZLE")]
    input: PathBuf,
}

pub(crate) struct SudokuInstance(Puzzle);

impl Problem for Sudoku {
    type Instance = SudokuInstance;

    const NAME: &'static str = "sudoku";
    const ABOUT: &'static str = "A 9×9 Sudoku, or a list of them";
    const METHODS: &'static [Method] = &[Method::Backtrack];

    fn example(verb: VerbKind) -> &'static str {
        match verb {
            VerbKind::Solve => "examples/data/sudoku.txt -o filled.txt --picture filled.svg",
            VerbKind::Verify => "examples/data/sudoku.txt --solution filled.txt",
            _ => "examples/data/sudoku.txt",
        }
    }

    fn load(self, context: &mut Context) -> Result<Vec<SudokuInstance>, Failure> {
        let text = match self.input.to_str().filter(|typed| sudoku::is_puzzle(typed)) {
            Some(typed) if !context.resolve(&self.input)?.exists() => {
                Text::new("the puzzle", typed)
            }
            _ => context.read(&self.input)?,
        };
        let puzzles = sudoku::read(&text)?;
        if let Some(line) = puzzles.title {
            context.note(format_args!("lines of words, such as line {line}, are taken as titles"));
        }
        if let Some(line) = puzzles.annotated {
            context.note(format_args!("only the first 81 cells are read, as on line {line}"));
        }
        Ok(puzzles.grids.into_iter().map(Puzzle::sudoku).map(SudokuInstance).collect())
    }
}

/// Walks on from the solution `first`, and says whether there is no other.
fn is_only(first: &Grid, walk: &mut Backtrack<Grid>, meter: &mut Meter<'_>) -> Result<bool, Stop> {
    // After a restart the walk meets the first solution again.
    while let Some(next) = walk.next(meter)? {
        if next != *first {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Instance for SudokuInstance {
    type Solution = Grid;

    fn describe(&self) -> String {
        format!("a Sudoku with {}", counted(self.0.clues.filled(), "clue"))
    }

    fn identify(&self, identity: &mut Identity) {
        identity.add_numbers("clues", self.0.clues.cells.iter().map(|&clue| clue.into()));
    }

    fn methods(&self) -> Vec<Method> {
        Sudoku::METHODS.to_vec()
    }

    fn solve(&self, _method: Method, search: &Search) -> Result<Found<Grid>, Failure> {
        let method = Method::Backtrack;
        if let Err(clash) = self.0.check_houses(&self.0.clues) {
            return Ok(Found::none(method, clash));
        }
        let tree = self.0.tree(search)?;
        let mut walk = if search.shuffle {
            Backtrack::shuffled(tree, search.seed, search.restarts.unwrap_or(Restarts::Never))
        } else {
            Backtrack::natural(tree)
        };
        let mut meter = Meter::new(search);
        let first = walk.next(&mut meter);
        let solution = first.as_ref().ok().and_then(Option::as_ref);
        let unique = solution.map(|first| is_only(first, &mut walk, &mut meter));
        let mut found = Found::new(method, meter.report(first));
        if let Some(unique) = unique {
            found.findings.fields.push(("unique", unique.ok().into()));
            found.findings.remarks.push(match unique {
                Ok(true) => "it is the only solution".to_owned(),
                Ok(false) => "there are other solutions; `count` says how many".to_owned(),
                Err(stop) => format!("{stop} before it was known whether there are others"),
            });
        }
        Ok(found)
    }

    fn tree(&self, _method: Method, search: &Search) -> Result<AnyTree<Grid>, Failure> {
        Ok(self.0.tree(search)?)
    }

    fn check(&self, grid: &Grid, _search: &Search) -> Result<Verdict, Stop> {
        Ok(self.0.check(grid).map_err(|violation| violation.to_string()))
    }

    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<Grid>, Failure> {
        let text = claim.text(1)?;
        match <[Grid; 1]>::try_from(sudoku::read(&text)?.grids) {
            Ok([grid]) => Ok(Reading::Solution(grid)),
            Err(grids) => Err(text
                .error(format!("it has {} for one puzzle", counted(grids.len(), "grid")))
                .into()),
        }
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

    fn sketch(&self, state: &dyn Any, width: usize) -> Option<String> {
        self.draw(state.downcast_ref()?, width)
    }

    fn painter(&self) -> Result<Painter<'_, Grid>, Failure> {
        Ok(Box::new(|grid| draw::grid::picture(&self.0, grid, &self.describe())))
    }
}
