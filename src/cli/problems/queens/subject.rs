//! The board that the arguments state: a size, a file or a recipe, and the constraints added to it.

use std::path::Path;

use clap::Args;

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::formats::instances::csplib;
use crate::formats::instances::csplib::Parameters;
use crate::formats::instances::recipe::Recipe;
use crate::formats::io::{quantity, source};
use crate::human::{counted, grouped, quoted};
use crate::problems::queens::Square;
use crate::problems::queens::completion::{self, Constraints, random};
use crate::rng::Rng;

const MOST_RANDOM_BLOCKS: u64 = 1_000_000;

#[derive(Args)]
pub(super) struct Subject {
    /// The size of the board, such as 8, 1e6 or 1M; a file in CSPLib's format; or
    /// random:n=50,given=20,blocked=0,seed=3
    #[arg(value_name = "N|FILE", allow_negative_numbers = true)]
    board: String,
    /// A queen that is already there; repeat it for more
    #[arg(long, value_name = "ROW,COLUMN", value_parser = square)]
    given: Vec<Square>,
    /// A square that no queen may have; repeat it for more
    #[arg(long, value_name = "ROW,COLUMN", value_parser = square)]
    blocked: Vec<Square>,
    /// Exclude only the file's first D diagonals
    #[arg(long, value_name = "D", value_parser = quantity::count)]
    diagonals: Option<u64>,
}

fn square(typed: &str) -> Result<Square, String> {
    let line = |number: &str| number.trim().parse::<u32>().ok()?.checked_sub(1);
    let square = |(row, column)| Some(Square { row: line(row)?, column: line(column)? });
    let expected = "a square is its row and its column, counted from 1, such as 2,5";
    typed.split_once(',').and_then(square).ok_or_else(|| expected.to_owned())
}

fn size(typed: &str) -> Result<u32, String> {
    u32::try_from(quantity::positive(typed)?)
        .map_err(|_| format!("the largest board has {} queens", grouped(u32::MAX)))
}

/// Whether an argument that is no number should be reported as a file, whether or not it exists.
fn looks_like_file(path: &Path) -> bool {
    let is_word = |end: &str| end.starts_with(char::is_alphabetic);
    source::is_standard_stream(path)
        || path.components().count() > 1
        || path.extension().and_then(|end| end.to_str()).is_some_and(is_word)
}

fn generate(recipe: &Recipe<'_>) -> Result<Parameters, Failure> {
    let n = recipe.count("n", 1..=completion::LARGEST.into())?;
    let optional = |key, most| recipe.get(key).map_or(Ok(0), |_| recipe.count(key, 0..=most));
    let queens = optional("given", n)?;
    let blocks = optional("blocked", MOST_RANDOM_BLOCKS.min(n * n - queens))?;
    let (n, mut rng) = (n as u32, Rng::stream(recipe.seed()?, "completion", 0));
    let given = random::given(n, queens as usize, &mut rng).map_err(|most| {
        recipe.error(format!("random placing got no further than {}", counted(most, "queen")))
    })?;
    let blocked = random::blocked(n, &given, blocks, &mut rng);
    Ok(Parameters { n, given, blocked, diagonals: Vec::new() })
}

impl Subject {
    fn parameters(&self, context: &mut Context) -> Result<Parameters, Failure> {
        if let Some(recipe) = Recipe::parse(&self.board, &["n", "given", "blocked"])? {
            return generate(&recipe);
        }
        let path = Path::new(&self.board);
        match size(&self.board) {
            Ok(n) => Ok(Parameters { n, ..Parameters::default() }),
            Err(_) if looks_like_file(path) || source::is_file(&context.resolve(path)?) => {
                let contents = csplib::read(&context.read(path)?)?;
                Ok(context.accept(contents))
            }
            Err(cause) if quantity::count(&self.board).is_ok() => {
                Err(Failure::refused(format!("bad size {}: {cause}", quoted(&self.board))))
            }
            Err(cause) => Err(Failure::refused(format!("{cause}, and no file has that name"))),
        }
    }

    pub(super) fn load(&self, context: &mut Context) -> Result<Constraints, Failure> {
        let Parameters { n, mut given, mut blocked, mut diagonals } = self.parameters(context)?;
        for (option, added, list) in
            [("--given", &self.given, &mut given), ("--blocked", &self.blocked, &mut blocked)]
        {
            if let Some(square) = added.iter().find(|square| square.row.max(square.column) >= n) {
                return Err(Failure::refused(format!("{option}: {square} is off a board of {n}")));
            }
            list.extend(added);
        }
        match (self.diagonals, diagonals.len()) {
            (None, _) => {}
            (Some(_), 0) => {
                return Err(Failure::refused("--diagonals needs a file that has diags"));
            }
            (Some(wanted), listed) if wanted > listed as u64 => {
                let listed = counted(listed, "diagonal");
                return Err(Failure::refused(format!("--diagonals: the file has only {listed}")));
            }
            (Some(wanted), _) => diagonals.truncate(wanted as usize),
        }
        Ok(Constraints::new(n, given, blocked, diagonals))
    }
}
