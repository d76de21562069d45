//! `hamilton FILE`: its arguments.

mod instance;
mod terminal;
mod wording;

use std::sync::Arc;

use clap::Args;

use self::instance::HamiltonInstance;
use super::graph_input::GraphInput;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::problem::Problem;
use crate::cli::scope::Scope;
use crate::cli::verbs::VerbKind;
use crate::problems::hamilton::Shape;
use crate::search::Method::{self, Backtrack, Repair, Sat, Textbook};

#[derive(Args)]
pub(crate) struct Hamilton {
    #[command(flatten)]
    input: GraphInput,
    /// Ask for a path, whose ends need not meet
    #[arg(long)]
    path: bool,
    /// Expand every node of the textbook tree, and judge only the leaves
    #[arg(long)]
    no_prune: bool,
}

impl Problem for Hamilton {
    type Instance = HamiltonInstance;

    const NAME: &'static str = "hamilton";
    const ABOUT: &'static str = "A circuit that visits each vertex of a graph once";
    const METHODS: &'static [Method] = &[Repair, Backtrack, Textbook, Sat];
    const SCOPES: &'static [Scope] = &[Scope::of("no_prune").methods(&[Textbook])];

    fn example(verb: VerbKind) -> &'static str {
        match verb {
            VerbKind::Solve => "examples/data/dodecahedron.hcp -o tour.txt --picture tour.svg",
            VerbKind::Count => "examples/data/dodecahedron.hcp",
            VerbKind::List => "examples/data/petersen.col --path --limit 5",
            VerbKind::Estimate => "random:n=20,degree=8 --method backtrack",
            VerbKind::Tree => "examples/data/petersen.col --method backtrack",
            VerbKind::Compare => "examples/data/dodecahedron.hcp --runs 20",
            VerbKind::Verify => "examples/data/dodecahedron.hcp --solution tour.txt",
        }
    }

    fn load(self, context: &mut Context) -> Result<Vec<HamiltonInstance>, Failure> {
        let shape = if self.path { Shape::Path } else { Shape::Circuit };
        let instance =
            |named| HamiltonInstance { named: Arc::new(named), shape, no_prune: self.no_prune };
        Ok(self.input.load(context)?.into_iter().map(instance).collect())
    }
}
