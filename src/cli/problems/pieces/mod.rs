//! `pieces N --place …`: its arguments.

mod instance;
mod looks;
mod words;

use clap::Args;

use self::instance::PiecesInstance;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::problem::Problem;
use crate::cli::verbs::VerbKind;
use crate::formats::placement::{Amount, Order, orders};
use crate::formats::quantity;
use crate::human::{grouped, listed};
use crate::problems::pieces::{
    Board, Goal, MOST_DIMENSIONS, MOST_PIECES, MOST_TREE_SQUARES, PIECES, Piece, Puzzle, Troop,
};
use crate::search::Method::{self, Backtrack, Construct, Repair};

#[derive(Args)]
pub(crate) struct Pieces {
    /// The squares along each side of the board
    #[arg(value_name = "N", value_parser = side, allow_negative_numbers = true)]
    n: u32,
    #[arg(long, value_name = "PIECE=COUNT,…", required = true, help = place_help())]
    place: Vec<String>,
    /// Occupy or attack every square; the pieces may attack each other
    #[arg(long)]
    dominate: bool,
    /// Join the opposite edges of the board
    #[arg(long)]
    torus: bool,
    /// 3 makes the board a cube
    #[arg(long, value_name = "D", default_value = "2", value_parser = dimensions, allow_negative_numbers = true)]
    dimensions: usize,
}

fn place_help() -> String {
    format!(
        "What to place, such as queen=9,pawn=1. One count may be max, or min with --dominate. The pieces are {}",
        listed(PIECES, "and")
    )
}

fn side(typed: &str) -> Result<u32, String> {
    match quantity::positive(typed)? {
        n if n <= Board::LONGEST_SIDE.into() => Ok(n as u32),
        _ => Err(format!(
            "the limit is {} squares a side; for queens alone, `solve queens` goes far beyond it",
            grouped(Board::LONGEST_SIDE)
        )),
    }
}

fn dimensions(typed: &str) -> Result<usize, String> {
    match quantity::count(typed)? {
        dimensions if (2..=MOST_DIMENSIONS as u64).contains(&dimensions) => Ok(dimensions as usize),
        _ => Err(format!("a board has at least 2 dimensions, and the limit is {MOST_DIMENSIONS}")),
    }
}

impl Problem for Pieces {
    type Instance = PiecesInstance;

    const NAME: &'static str = "pieces";
    const ABOUT: &'static str = "Any chess pieces, attacking no other or dominating the board";
    const METHODS: &'static [Method] = &[Repair, Backtrack, Construct];

    fn example(verb: VerbKind) -> &'static str {
        match verb {
            VerbKind::Solve => "8 --dominate --place queen=min",
            VerbKind::Count => "8 --place queen=9,pawn=1",
            VerbKind::List => "8 --place knight=max",
            VerbKind::Estimate => "12 --place king=36",
            VerbKind::Tree => "3 --place bishop=4",
            VerbKind::Compare => "8 --place queen=5,knight=5 --runs 20",
            VerbKind::Verify => "8 --place queen=9,pawn=1 --solution examples/data/nine-queens.txt",
        }
    }

    fn load(self, _context: &mut Context) -> Result<Vec<PiecesInstance>, Failure> {
        let board = Board { n: self.n, dimensions: self.dimensions, torus: self.torus };
        let goal = if self.dominate { Goal::Dominate } else { Goal::Peace };
        let (most, purpose) = match goal {
            Goal::Peace => (Board::MOST_SQUARES, ""),
            Goal::Dominate => (MOST_TREE_SQUARES, " for --dominate"),
        };
        let squares = u64::from(board.n).pow(board.dimensions as u32);
        if squares > most.into() {
            return Err(Failure::refused(format!(
                "the board has {} squares, and the limit{purpose} is {}",
                grouped(squares),
                grouped(most)
            )));
        }
        let (army, open) = orders(&self.place.join(","))
            .and_then(|orders| army(&orders, goal))
            .map_err(|cause| Failure::refused(format!("--place: {cause}")))?;
        Ok(vec![PiecesInstance { puzzle: Puzzle::new(board, goal, army), open }])
    }
}

/// The troops, and the piece whose number is to be optimised. That one has a count of 0.
fn army(orders: &[Order], goal: Goal) -> Result<(Vec<Troop>, Option<&'static Piece>), String> {
    let (mut army, mut open, mut total) = (Vec::new(), None, 0u64);
    for &Order { piece, amount } in orders {
        let count = match (amount, goal) {
            (Amount::Exactly(0), _) => continue,
            (_, Goal::Dominate) if piece.is_pawn() => {
                return Err("pawns attack nothing, so they have no part in --dominate".into());
            }
            (Amount::Exactly(count), _) => count,
            _ if piece.is_pawn() => return Err("pawns need a number, and not max or min".into()),
            (Amount::Max, Goal::Dominate) => {
                return Err(
                    "max has no meaning with --dominate, since a full board dominates; use min"
                        .into(),
                );
            }
            (Amount::Min, Goal::Peace) => {
                return Err(
                    "min needs --dominate, since an empty board has no attacks; use max".into()
                );
            }
            _ if open.replace(piece).is_some() => {
                return Err("only one count may be max or min; give the others as numbers".into());
            }
            _ => 0,
        };
        total = total.saturating_add(count);
        if total > MOST_PIECES.into() {
            return Err(format!("the limit is {} pieces", grouped(MOST_PIECES)));
        }
        army.push(Troop { piece, count: count as u32 });
    }
    Ok((army, open))
}
