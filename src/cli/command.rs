//! The top of the command line.

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue};
use clap::{ArgMatches, Command, FromArgMatches, Subcommand};

use super::failure::Failure;
use super::job::Request;
use super::registry;
use super::verbs::{Completions, Experiment, Merge, manual};
use crate::formats::stored::VERSION;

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
    let verbs = registry::verbs().into_iter().map(|entry| (entry.command)());
    Tool::augment_subcommands(Command::new("queenside").subcommands(verbs))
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

pub(super) fn matches(
    arguments: impl IntoIterator<Item: Into<OsString>>,
) -> Result<ArgMatches, Failure> {
    let words = std::iter::once("queenside".into()).chain(arguments.into_iter().map(Into::into));
    Ok(command().try_get_matches_from(words.collect::<Vec<OsString>>()).map_err(with_verb_tip)?)
}

/// `queenside queens 8` lacks only its verb.
fn with_verb_tip(mut error: clap::Error) -> clap::Error {
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
        && registry::all_problems().iter().any(|problem| problem.name == word)
    {
        let tip = format!("a verb comes first, as in 'queenside solve {word}'");
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

/// Parses the arguments that follow the program's name.
pub(crate) fn parse(
    arguments: impl IntoIterator<Item: Into<OsString>>,
) -> Result<Invocation, Failure> {
    let matches = matches(arguments)?;
    match registry::dispatch(&registry::verbs(), &matches) {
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
        let error =
            super::command().try_get_matches_from(["queenside", "queens", "8"]).unwrap_err();
        assert!(super::with_verb_tip(error).to_string().contains("'queenside solve queens'"));
    }
}
