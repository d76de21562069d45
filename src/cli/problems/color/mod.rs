//! `color FILE`: its arguments.

mod presenter;
mod terminal;

use clap::Args;

use super::graph_input::GraphInput;
use crate::cli::adapter::Adapter;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::scope::Scope;
use crate::cli::start::{self, Start};
use crate::formats::instances::graph::Direction;
use crate::formats::io::quantity;
use crate::formats::solutions::colouring::{self, Typed};
use crate::problems::Coloring;
use crate::problems::color::Colour;
use crate::search::Method::Textbook;
use crate::search::tree::Pruning;
use crate::verbs::VerbKind;

#[derive(Args)]
pub(crate) struct ColorArgs {
    #[command(flatten)]
    input: GraphInput,
    /// Use at most this many colours [default: the fewest possible]
    #[arg(short, long = "colours", alias = "colors", value_name = "K", value_parser = quantity::count)]
    #[arg(allow_negative_numbers = true)]
    k: Option<u64>,
    #[command(flatten)]
    start: Start,
    /// Expand every node of the textbook tree, and judge only the leaves
    #[arg(long)]
    no_prune: bool,
}

impl Adapter for ColorArgs {
    type Instance = Coloring;

    const ALIASES: &'static [&'static str] = &["colour"];
    const ABOUT: &'static str = "Colour a graph's vertices so that neighbours differ";
    const SCOPES: &'static [Scope] = &[Scope::of("no_prune").methods(&[Textbook]), start::SCOPE];

    fn example(verb: VerbKind) -> &'static str {
        match verb {
            VerbKind::Sample => "examples/data/petersen.col --samples 3",
            VerbKind::Solve => "examples/data/petersen.col -o colours.csv",
            VerbKind::Count | VerbKind::Explain => "examples/data/petersen.col -k 5",
            VerbKind::List => "examples/data/petersen.col --limit 5",
            VerbKind::Estimate => "random:n=60,degree=4,seed=1 -k 3",
            VerbKind::Tree => "examples/data/petersen.col -k 2",
            VerbKind::Compare => "random:n=40,degree=3,seed=1 -k 4 --runs 20",
            VerbKind::Verify => "examples/data/petersen.col -k 3 --solution colours.csv",
        }
    }

    fn load(self, context: &mut Context) -> Result<Vec<Coloring>, Failure> {
        let pruning = Pruning::unless(self.no_prune);
        let k = self.k.map(|k| k.try_into().unwrap_or(Colour::MAX));
        let graphs = self.input.load(Direction::Undirected, context)?;
        let start = match self.start.read(graphs.len(), context)?.zip(graphs.first()) {
            None => None,
            Some((text, graph)) => match colouring::read(&text, graph)? {
                Typed::Colours(colours, _) => Some(colours.into()),
                Typed::Misshapen(cause) => return Err(start::foreign(&text, &cause)),
            },
        };
        let instance =
            |named| Coloring { k, pruning, start: Option::clone(&start), ..Coloring::new(named) };
        Ok(graphs.into_iter().map(instance).collect())
    }
}
