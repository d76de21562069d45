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
        let mut lines = text.trim_start().split_inclusive('\n');
        let (mut command, mut last) = (String::new(), "");
        let mut words = loop {
            let Some(line) = lines.next() else {
                break shlex::split(&command)
                    .ok_or_else(|| Failure::refused("a quote in the line is not closed"))?;
            };
            last = line.trim_end();
            command += last.strip_suffix('\\').unwrap_or(&format!("{last}\n"));
            let words = shlex::split(&command).filter(|_| command.ends_with('\n'));
            if let Some(words) =
                words.filter(|words| words.iter().any(|word| word.starts_with("<<")))
            {
                break words;
            }
        };
        let input = take_terminator(&mut words).map(|end| {
            lines
                .take_while(|line| {
                    line.trim_start_matches('\t').trim_end_matches(['\r', '\n']) != end
                })
                .collect()
        });
        if words.first().is_some_and(|word| word == "queenside") {
            words.remove(0);
        }
        let is_outside_quotes =
            |&(before, _): &(&str, _)| shlex::split(before) == shlex::split(last);
        let remark =
            last.rsplit_once(" # ").filter(is_outside_quotes).map_or("", |(_, remark)| remark);
        Ok(Self { words, input, remark })
    }

    /// Adds `--json`, unless it has that.
    pub(super) fn ask_for_json(&mut self) {
        if self.words.len() >= 2 && !self.words.iter().any(|word| word == "--json") {
            self.words.insert(2, "--json".to_owned());
        }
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

/// Takes out `<<END`, `<<-END` or `<< END`, and gives the `END`.
fn take_terminator(words: &mut Vec<String>) -> Option<String> {
    let place = words.iter().position(|word| word.starts_with("<<"))?;
    let end = words.remove(place).split_off(2);
    match end.strip_prefix('-').unwrap_or(&end) {
        "" if place < words.len() => Some(words.remove(place)),
        end => Some(end.to_owned()),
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
