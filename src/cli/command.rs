//! The top of the command line.

use std::ffi::OsString;

use clap::{Command, FromArgMatches, Subcommand};

use super::failure::Failure;
use super::job::Request;
use super::registry;
use super::tools::{Completions, Experiment, Fzn, Merge, MiniZinc, manual};
use crate::formats::stored::version::VERSION;

const EXAMPLES: &str = "\
Examples:
  queenside solve queens 1000000 -o board.txt
  queenside count queens 16
  queenside compare queens 12
  queenside solve color --help";

/// The verbs that take no problem.
#[derive(Subcommand)]
pub(crate) enum Tool {
    /// Run a grid of commands times seeds, with statistics and a report
    Experiment(Experiment),
    /// Join the shards of a count or of an experiment
    Merge(Merge),
    /// Install this program as a solver for MiniZinc
    Minizinc(MiniZinc),
    /// Solve a FlatZinc file by MiniZinc's protocol for solvers
    Fzn(Fzn),
    /// Print completions for a shell
    Completions(Completions),
    /// Print the manual page
    Man,
}

impl Tool {
    /// Runs it, and gives the exit code.
    pub(crate) fn run(self) -> Result<u8, Failure> {
        match self {
            Self::Experiment(experiment) => experiment.run(),
            Self::Merge(merge) => merge.run(),
            Self::Minizinc(minizinc) => minizinc.install(),
            Self::Fzn(fzn) => fzn.run(),
            Self::Completions(completions) => completions.print(command()),
            Self::Man => manual::print(command()),
        }
    }
}

pub(crate) enum Invocation {
    Search(Box<Request>),
    Tool(Tool),
}

fn command() -> Command {
    Tool::augment_subcommands(registry::command())
        .version(VERSION)
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .long_about(None)
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand_value_name("VERB")
        .subcommand_help_heading("Verbs")
        .max_term_width(110)
}

/// Parses the arguments that follow the program's name.
pub(crate) fn parse(
    arguments: impl IntoIterator<Item: Into<OsString>>,
) -> Result<Invocation, Failure> {
    let matches =
        registry::matches(&mut command(), arguments.into_iter().map(Into::into).collect())?;
    match registry::dispatch(&matches) {
        Some(request) => Ok(Invocation::Search(Box::new(request?))),
        None => Ok(Invocation::Tool(Tool::from_arg_matches(&matches)?)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_subcommand_is_well_formed() {
        super::command().debug_assert();
    }

    #[test]
    fn a_problem_without_its_verb_gets_a_tip() {
        let error = super::parse(["queens", "8"]).err().unwrap();
        assert!(error.to_string().contains("'queenside solve queens'"));
    }
}
