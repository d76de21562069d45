//! A command line as a shell would take it, with a here-document for standard input and a remark.

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};
use serde_json::json;

use super::Refusal;
use crate::cli::failure::Failure;
use crate::cli::job::Request;
use crate::cli::registry;

pub(super) struct Line<'a> {
    /// Without the program's name.
    words: Vec<String>,
    pub(super) input: Option<String>,
    /// What follows a `#`.
    remark: &'a str,
}

impl<'a> Line<'a> {
    pub(super) fn read(text: &'a str) -> Result<Self, Failure> {
        let split = |text| {
            shlex::split(text).ok_or_else(|| Failure::refused("a quote in the line is not closed"))
        };
        let (first, rest) = text.trim_start().split_once('\n').unwrap_or((text, ""));
        let opening =
            shlex::split(first).filter(|words| words.last().is_some_and(|it| it.starts_with("<<")));
        let (mut words, input) = match opening {
            None => (split(text)?, None),
            Some(mut words) => {
                let end = words.pop().unwrap_or_default().split_off(2);
                let lines = rest.split_inclusive('\n').take_while(|line| line.trim_end() != end);
                (words, Some(lines.collect()))
            }
        };
        if words.first().is_some_and(|word| word == "queenside") {
            words.remove(0);
        }
        let is_outside_quotes =
            |&(before, _): &(&str, _)| shlex::split(before) == shlex::split(first);
        let remark =
            first.rsplit_once(" # ").filter(is_outside_quotes).map_or("", |(_, remark)| remark);
        Ok(Self { words, input, remark })
    }

    fn matches(&self) -> Result<(Command, ArgMatches), Failure> {
        let mut command = registry::command().subcommand_required(true);
        let matches = registry::matches(&mut command, self.words.iter().map(Into::into).collect())?;
        Ok((command, matches))
    }

    pub(super) fn request(&self) -> Result<Request, Failure> {
        registry::dispatch(&self.matches()?.1).expect("only verbs with a problem parse")
    }
}

/// The parts of a line as JSON, with each option under its long name.
pub fn parse(text: &str) -> Result<String, Refusal> {
    let line = Line::read(text)?;
    let (command, matches) = line.matches()?;
    let parts = || {
        let (verb, matches) = matches.subcommand()?;
        let (problem, matches) = matches.subcommand()?;
        let (mut operands, mut options) = (Vec::new(), Vec::new());
        for argument in command.find_subcommand(verb)?.find_subcommand(problem)?.get_arguments() {
            let id = argument.get_id().as_str();
            if !matches.try_contains_id(id).unwrap_or(false)
                || matches.value_source(id) != Some(ValueSource::CommandLine)
            {
                continue;
            }
            let long = argument.get_long().map(|name| format!("--{name}"));
            let flag = long.or(argument.get_short().map(|letter| format!("-{letter}")));
            for value in matches.get_raw(id)?.map(|value| value.to_string_lossy()) {
                match &flag {
                    None => operands.push(value),
                    Some(flag) => options
                        .push(json!([flag, argument.get_action().takes_values().then_some(value)])),
                }
            }
        }
        let Line { input, remark, .. } = &line;
        Some(
            json!({ "verb": verb, "problem": problem, "operands": operands, "options": options, "input": input, "remark": remark }),
        )
    };
    Ok(parts().expect("a line that parses has a verb and a problem").to_string())
}
