//! `man`: one page for every verb, problem and option, made from the definition of the command line.

use std::io::{self, Write};

use clap::{Arg, Args, Command};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, italic, roman};

use crate::cli::failure::Failure;
use crate::cli::options::{Inputs, Outputs, Settings};
use crate::cli::registry::{PROBLEMS, VERBS};
use crate::search::Method;

const SYNOPSIS: &str = "VERB PROBLEM [ARGUMENTS] [OPTIONS]";
const EXIT_CODES: [(&str, &str); 6] = [
    ("0", "Solved, complete, partial or valid"),
    ("1", "It is proved that there is no solution, or the solution is invalid"),
    ("2", "Bad usage, bad input, or a file that cannot be written"),
    ("3", "A limit came before the answer"),
    ("70", "One of our own answers failed its check"),
    ("129, 130, 143", "A hang-up, Ctrl-C, SIGTERM"),
];

pub(crate) fn print(command: Command) -> Result<u8, Failure> {
    let mut page = Vec::new();
    let head = Man::new(command.clone());
    let rendered = head.render_title(&mut page).and_then(|()| head.render_name_section(&mut page));
    page.extend(body(&command).to_roff().bytes());
    rendered.and_then(|()| io::stdout().write_all(&page)).map_err(Failure::on_stdout)?;
    Ok(0)
}

fn body(command: &Command) -> Roff {
    let mut page = Roff::new();
    page.control("SH", ["SYNOPSIS"]).text([bold("queenside "), roman(SYNOPSIS)]);
    page.control("SH", ["VERBS"]);

    for verb in command.get_subcommands() {
        let about = verb.get_about().map(ToString::to_string).unwrap_or_default();
        let entry = VERBS.iter().find(|entry| entry.kind.name() == verb.get_name());
        subsection(
            &mut page,
            &entry.map_or(verb.clone(), |entry| (entry.arguments)(verb.clone())),
            &about,
        );
    }
    page.control("SH", ["PROBLEMS"]);
    for problem in PROBLEMS {
        subsection(&mut page, &(problem.arguments)(Command::new(problem.name)), problem.about);
    }
    page.control("SH", ["METHODS"]);
    page.text([bold("--method"), roman(" takes those of these that the problem has.")]);
    Method::ALL.iter().for_each(|method| item(&mut page, method.name(), method.about()));
    page.control("SH", ["OPTIONS"]);
    options(
        &mut page,
        &Outputs::augment_args(Settings::augment_args(Inputs::augment_args(Command::new(
            "search",
        )))),
    );
    page.control("SH", ["EXIT STATUS"]);
    EXIT_CODES.iter().for_each(|(code, meaning)| item(&mut page, code, meaning));
    page.control("SH", ["EXAMPLES"]).control("nf", []);
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    for example in examples.lines().skip(1) {
        page.text([roman(example.trim())]);
    }
    page.control("fi", []);
    page
}

fn subsection(page: &mut Roff, command: &Command, about: &str) {
    page.control("SS", [command.get_name()]).text([roman(format!("{about}."))]);
    options(page, command);
}

fn options(page: &mut Roff, command: &Command) {
    for argument in command.get_arguments() {
        let short = argument.get_short().map(|short| format!("-{short}, "));
        let long = argument.get_long().map(|long| format!("--{long} "));
        let flags = short.into_iter().chain(long).collect::<String>();
        let help = argument.get_help().map(ToString::to_string).unwrap_or_default();
        page.control("TP", []).text([bold(flags), italic(value(argument))]).text([roman(help)]);
    }
}

fn value(argument: &Arg) -> String {
    let choices = argument.get_possible_values();
    match argument.get_value_names() {
        _ if !argument.get_action().takes_values() => String::new(),
        Some(names) if choices.is_empty() => names.join(" "),
        _ => choices.iter().map(|choice| choice.get_name()).collect::<Vec<_>>().join("|"),
    }
}

fn item(page: &mut Roff, name: &str, meaning: &str) {
    page.control("TP", []).text([bold(name)]).text([roman(meaning)]);
}
