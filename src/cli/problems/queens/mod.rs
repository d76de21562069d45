//! `queens N` or `queens FILE`: its arguments.

mod overview;
mod presenter;
mod subject;
mod verify;

use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use self::presenter::{Boards, OutputFormat};
use self::subject::Subject;
use crate::cli::adapter::Adapter;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::scope::Scope;
use crate::cli::start;
use crate::error::Error;
use crate::formats::io::ReadError;
use crate::formats::solutions::board::{Numbering, TypedBoard, npy};
use crate::problems::Queens;
use crate::problems::queens::min_conflicts::{Pick, Start};
use crate::problems::queens::trees::Rungs;
use crate::problems::queens::{EMPTY, Square, Violation};
use crate::search::Method::{Anneal, MinConflicts, Textbook};
use crate::verbs::VerbKind;

#[derive(Args)]
pub(crate) struct QueensArgs {
    #[command(flatten)]
    subject: Subject,
    /// Let the diagonals wrap round the edges
    #[arg(long, conflicts_with_all = ["start", "from", "pick"])]
    torus: bool,
    /// Allow no three queens on a straight line of any slope
    #[arg(long, conflicts_with_all = ["start", "from", "pick"])]
    no_three_in_line: bool,
    /// Take boards that differ only by a rotation or a reflection as one
    #[arg(long)]
    fundamental: bool,
    /// Where min-conflicts puts the queens first
    #[arg(long, value_parser = one_of::<Start>(&Start::NAMES), default_value = Start::NAMES[0])]
    start: Start,
    /// Begin from this board, which may be partial or have conflicts
    #[arg(long, value_name = "BOARD", conflicts_with = "start")]
    from: Option<PathBuf>,
    /// Which conflicted queen min-conflicts moves
    #[arg(long, value_parser = one_of::<Pick>(&Pick::NAMES), default_value = Pick::NAMES[0])]
    pick: Pick,
    /// Expand every node of the textbook tree, and judge only the leaves
    #[arg(long)]
    no_prune: bool,
    /// Offer only unused columns in the textbook tree
    #[arg(long)]
    unused_columns: bool,
    /// How -o writes the board: as text from 1, or as a NumPy array from 0 [default: npy for a name in .npy, else text]
    #[arg(long, value_enum, value_name = "FORMAT", requires = "output", help_heading = "Output")]
    output_format: Option<OutputFormat>,
}

fn one_of<T>(names: &'static [&str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

impl Adapter for QueensArgs {
    type Instance = Boards;

    const ABOUT: &'static str = "N queens on an N×N board, no two attacking each other";
    const SCOPES: &'static [Scope] = &[
        Scope::of("fundamental").verbs(&[
            VerbKind::Count,
            VerbKind::List,
            VerbKind::Sample,
            VerbKind::Estimate,
            VerbKind::Tree,
        ]),
        Scope::of("start").verbs(&[VerbKind::Solve]).methods(&[MinConflicts, Anneal]),
        start::SCOPE,
        Scope::of("pick").verbs(&[VerbKind::Solve]).methods(&[MinConflicts, Anneal]),
        Scope::of("output_format").verbs(&[VerbKind::Solve]),
        Scope::of("no_prune").methods(&[Textbook]),
        Scope::of("unused_columns").methods(&[Textbook]),
    ];

    fn example(verb: VerbKind) -> &'static str {
        match verb {
            VerbKind::Sample => "1000 --samples 50 --no-solution --picture density.svg",
            VerbKind::Solve => "1e6 --seed 7 -o board.txt",
            VerbKind::Count | VerbKind::Explain => "14",
            VerbKind::List => "8 --limit 5",
            VerbKind::Estimate => "27 --method backtrack --width 100",
            VerbKind::Tree => "4 --picture tree.svg",
            VerbKind::Compare => "10 --runs 20",
            VerbKind::Verify => "1e6 --solution board.txt",
        }
    }

    fn load(self, context: &mut Context) -> Result<Vec<Boards>, Failure> {
        let mut queens = Queens::within(self.subject.load(context)?);
        if self.torus {
            queens = queens.torus();
        }
        if self.no_three_in_line {
            queens = queens.no_three_in_line();
        }
        queens.fundamental = self.fundamental;
        queens.start = match &self.from {
            Some(path) => Start::Board(read_start(path, queens.n, context)?.into()),
            None => self.start,
        };
        queens.pick = self.pick;
        queens.rungs = Rungs { no_prune: self.no_prune, unused_columns: self.unused_columns };
        let is_array = context.output.as_deref().is_some_and(npy::is_named);
        let by_name = if is_array { OutputFormat::Npy } else { OutputFormat::Text };
        Ok(vec![Boards { problem: queens, format: self.output_format.unwrap_or(by_name) }])
    }
}

/// The board of `--from`: at most one queen a row, with any conflicts.
fn read_start(path: &Path, n: u32, context: &mut Context) -> Result<Vec<u32>, Failure> {
    let source = context.read_bytes(path)?;
    if context.reading["format"].is_null() {
        context.describe("format", "board");
    }
    let refusal = |cause: String| Failure::from(ReadError::new(&source.name, cause));
    let (columns, numbering) =
        match crate::formats::solutions::board::read(&source.name, &source.bytes[..], n)? {
            TypedBoard::Columns(columns, numbering) | TypedBoard::Partial(columns, numbering) => {
                (columns, numbering)
            }
            TypedBoard::Misshapen(reason) => return Err(refusal(reason)),
        };
    if let Some((row, &column)) =
        (0..).zip(&columns).find(|&(_, &column)| column >= n && column != EMPTY)
    {
        return Err(refusal(Violation::OffBoard(Square { row, column }).to_string()));
    }
    if numbering == Numbering::FromZero {
        context.note(verify::FROM_ZERO);
    }
    Ok(columns)
}
