//! The command: parse, validate, run, print. It is not part of the library's interface.
//!
//! A `Problem` loads `Instance`s, a `Verb` runs on any instance, and the `registry` joins the two
//! into a `Job`.

mod command;
mod context;
mod driver;
mod failure;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod instance;
mod job;
mod memory;
mod observers;
mod options;
mod printer;
mod problem;
mod problems;
mod record;
mod registry;
mod scope;
mod terminal;
mod verbs;
mod watchdog;

use std::process::ExitCode;

use self::command::Invocation;
use self::failure::Failure;

/// Runs the process's own command line.
pub fn main() -> ExitCode {
    let result =
        command::parse(std::env::args_os().skip(1)).and_then(|invocation| match invocation {
            Invocation::Search(request) => driver::run(*request),
            Invocation::Tool(tool) => tool.run(),
        });
    ExitCode::from(result.unwrap_or_else(Failure::announce))
}
