//! The command: parse, validate, run, print. It is not part of the library's interface.
//!
//! An `Adapter` loads `Instance`s, a `Verb` runs on any instance, and the `registry` joins the two
//! into a `Job`.

mod adapter;
#[cfg(target_family = "wasm")]
pub mod browser;
mod claim;
mod command;
mod context;
mod driver;
mod failure;
mod findings;
pub(crate) mod flags;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod identity;
mod job;
mod observers;
mod options;
mod presenter;
mod printer;
mod problems;
mod record;
mod registry;
mod run;
mod scope;
mod signals;
mod start;
mod terminal;
mod tools;
mod verb;
mod verbs;
mod watchdog;
mod words;
mod writers;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use self::command::Invocation;
use self::failure::Failure;

/// Runs the process's own command line.
pub fn main() -> ExitCode {
    ExitCode::from(run(std::env::args_os().skip(1).collect()))
}

/// Runs a command line for a script that stands in for the program, and gives the exit code.
/// `script` is the words that start it: its interpreter and its file.
pub fn main_of_script(script: Vec<PathBuf>, arguments: Vec<OsString>) -> u8 {
    tools::minizinc::SCRIPT.get_or_init(|| script);
    run(arguments)
}

fn run(arguments: Vec<OsString>) -> u8 {
    let result = command::parse(arguments).and_then(|invocation| match invocation {
        Invocation::Search(request) => driver::run(*request),
        Invocation::Tool(tool) => tool.run(),
    });
    result.unwrap_or_else(Failure::announce)
}
