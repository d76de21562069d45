//! `pieces N --place …`: its arguments.

mod presenter;

use clap::Args;

use crate::cli::adapter::Adapter;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::formats::io::quantity;
use crate::formats::solutions::placement::orders;
use crate::human::listed;
use crate::problems::Pieces;
use crate::problems::pieces::{Board, Goal, PIECES};
use crate::verbs::VerbKind;

#[derive(Args)]
pub(crate) struct PiecesArgs {
    /// The squares along each side of the board
    #[arg(value_name = "N", value_parser = quantity::count, allow_negative_numbers = true)]
    n: u64,
    #[arg(long, value_name = "PIECE=COUNT,…", required = true, help = place_help())]
    place: Vec<String>,
    /// Occupy or attack every square; the pieces may attack each other
    #[arg(long)]
    dominate: bool,
    /// Join the opposite edges of the board
    #[arg(long)]
    torus: bool,
    /// 3 makes the board a cube
    #[arg(long, value_name = "D", default_value = "2", value_parser = quantity::size, allow_negative_numbers = true)]
    dimensions: usize,
}

fn place_help() -> String {
    format!(
        "What to place, such as queen=9,pawn=1. One count may be max, or min with --dominate. The pieces are {}",
        listed(PIECES, "and")
    )
}

impl Adapter for PiecesArgs {
    type Instance = Pieces;

    const ABOUT: &'static str = "Any chess pieces, attacking no other or dominating the board";

    fn example(verb: VerbKind) -> &'static str {
        match verb {
            VerbKind::Sample => "6 --place king=max --samples 3",
            VerbKind::Solve => "8 --dominate --place queen=min",
            VerbKind::Count | VerbKind::Explain => "8 --place queen=9,pawn=1",
            VerbKind::List => "8 --place knight=max",
            VerbKind::Estimate => "12 --place king=36",
            VerbKind::Tree => "3 --place bishop=4",
            VerbKind::Compare => "8 --place queen=5,knight=5 --runs 20",
            VerbKind::Verify => "8 --place queen=9,pawn=1 --solution examples/data/nine-queens.txt",
        }
    }

    fn load(self, _context: &mut Context) -> Result<Vec<Pieces>, Failure> {
        let n = self.n.try_into().unwrap_or(u32::MAX);
        let board = Board { n, dimensions: self.dimensions, torus: self.torus };
        let goal = if self.dominate { Goal::Dominate } else { Goal::Peace };
        let orders = orders(&self.place.join(","))
            .map_err(|cause| Failure::refused(format!("--place: {cause}")))?;
        Ok(vec![Pieces { board, goal, orders }])
    }
}
