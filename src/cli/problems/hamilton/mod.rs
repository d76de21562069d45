//! `hamilton FILE`: its arguments.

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
use crate::formats::solutions::route::{self, Typed};
use crate::problems::Hamilton;
use crate::problems::hamilton::{Route, Shape};
use crate::search::Method::Textbook;
use crate::search::tree::Pruning;
use crate::verbs::VerbKind;

#[derive(Args)]
pub(crate) struct HamiltonArgs {
    #[command(flatten)]
    input: GraphInput,
    /// Ask for a path, whose ends need not meet
    #[arg(long)]
    path: bool,
    /// Take each edge only from its first end to its second [default: if the file states directions]
    #[arg(long)]
    directed: bool,
    /// Take each edge either way, whatever the file states
    #[arg(long, conflicts_with = "directed")]
    undirected: bool,
    #[command(flatten)]
    start: Start,
    /// Expand every node of the textbook tree, and judge only the leaves
    #[arg(long)]
    no_prune: bool,
}

impl Adapter for HamiltonArgs {
    type Instance = Hamilton;

    const ABOUT: &'static str = "A circuit that visits each vertex of a graph once";
    const SCOPES: &'static [Scope] = &[Scope::of("no_prune").methods(&[Textbook]), start::SCOPE];

    fn example(verb: VerbKind) -> &'static str {
        match verb {
            VerbKind::Sample => "examples/data/dodecahedron.hcp --samples 3",
            VerbKind::Solve => "examples/data/dodecahedron.hcp -o tour.txt --picture tour.svg",
            VerbKind::Count | VerbKind::Explain => "examples/data/dodecahedron.hcp",
            VerbKind::List => "examples/data/petersen.col --path --limit 5",
            VerbKind::Estimate => "random:n=20,degree=8 --method backtrack",
            VerbKind::Tree => "examples/data/petersen.col --method backtrack",
            VerbKind::Compare => "examples/data/dodecahedron.hcp --runs 20",
            VerbKind::Verify => "examples/data/dodecahedron.hcp --solution tour.txt",
        }
    }

    fn load(self, context: &mut Context) -> Result<Vec<Hamilton>, Failure> {
        let shape = if self.path { Shape::Path } else { Shape::Circuit };
        let instance =
            |named| Hamilton { named, shape, pruning: Pruning::unless(self.no_prune), start: None };
        let direction = match (self.directed, self.undirected) {
            (true, _) => Direction::Directed,
            (_, true) => Direction::Undirected,
            _ => Direction::AsStated,
        };
        let mut instances =
            Vec::from_iter(self.input.load(direction, context)?.into_iter().map(instance));
        if let Some((text, own)) =
            self.start.read(instances.len(), context)?.zip(instances.first_mut())
        {
            let holds = |route: &Route| own.is_mostly_along_edges(route);
            match route::read(text.clone(), shape, &own.named, &holds)? {
                Typed::Route(route, _) => own.start = Some(route.into()),
                Typed::Misshapen(cause) => return Err(start::foreign(&text, &cause)),
            }
        }
        Ok(instances)
    }
}
