//! Every verb times every problem, as subcommands.

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use super::failure::Failure;
use super::job::{Plan, Request};
use super::options::{self, Outputs, Settings};
use super::problem::Problem;
use super::problems;
use super::verbs::{self, Verb, VerbKind};
use crate::human::listed;
use crate::search::Method;

/// A subcommand, and how to turn its matches into a request.
pub(crate) struct Entry {
    pub(crate) command: fn() -> Command,
    pub(crate) name: &'static str,
    /// Adds the arguments that belong to the verb or the problem itself.
    own_arguments: fn(Command) -> Command,
    request: fn(&ArgMatches) -> Result<Request, Failure>,
}

impl Entry {
    /// The verb or the problem with only its own arguments.
    pub(crate) fn alone(&self) -> Command {
        let about = (self.command)().get_about().cloned().unwrap_or_default();
        (self.own_arguments)(Command::new(self.name)).about(about)
    }
}

pub(crate) fn verbs() -> Vec<Entry> {
    vec![
        verb::<verbs::Solve>(),
        verb::<verbs::Count>(),
        verb::<verbs::List>(),
        verb::<verbs::Estimate>(),
        verb::<verbs::Tree>(),
        verb::<verbs::Compare>(),
        verb::<verbs::Verify>(),
    ]
}

fn problems<V: Verb>() -> Vec<Entry> {
    vec![
        // Each row is all that a problem needs to get every verb.
        pair::<V, problems::Queens>(),
        pair::<V, problems::Color>(),
        pair::<V, problems::SubsetSum>(),
        pair::<V, problems::Keypad>(),
        pair::<V, problems::Cover>(),
        pair::<V, problems::Sudoku>(),
        pair::<V, problems::Latin>(),
        pair::<V, problems::Hamilton>(),
        pair::<V, problems::Pieces>(),
    ]
}

pub(crate) fn all_problems() -> Vec<Entry> {
    problems::<verbs::Solve>()
}

/// The request of the subcommand that `matches` holds, if it is one of `entries`.
pub(crate) fn dispatch(
    entries: &[Entry],
    matches: &ArgMatches,
) -> Option<Result<Request, Failure>> {
    let (name, matches) = matches.subcommand()?;
    entries.iter().find(|entry| entry.name == name).map(|entry| (entry.request)(matches))
}

// Subcommands are filled in only when they are reached, which keeps parsing quick.
fn verb<V: Verb>() -> Entry {
    Entry {
        name: V::KIND.name(),
        own_arguments: V::augment_args,
        command: || {
            let command = Command::new(V::KIND.name())
                .about(V::ABOUT)
                .subcommand_required(true)
                .arg_required_else_help(true);
            let command =
                command.subcommand_value_name("PROBLEM").subcommand_help_heading("Problems");
            command.defer(|command| {
                command.subcommands(problems::<V>().iter().map(|entry| (entry.command)()))
            })
        },
        request: |matches| {
            dispatch(&problems::<V>(), matches)
                .unwrap_or_else(|| Err(Failure::refused("name a problem")))
        },
    }
}

fn pair<V: Verb, P: Problem>() -> Entry {
    Entry {
        name: P::NAME,
        own_arguments: P::augment_args,
        command: || {
            Command::new(P::NAME)
                .visible_aliases(P::ALIASES)
                .about(P::ABOUT)
                .defer(arguments::<V, P>)
        },
        request: request::<V, P>,
    }
}

fn arguments<V: Verb, P: Problem>(command: Command) -> Command {
    let offered = V::KIND.methods(P::METHODS);
    let command = V::augment_args(P::augment_args(command).next_help_heading(None));
    let command = Outputs::augment_args(Settings::augment_args(
        command.arg(method_option(V::KIND, &offered)),
    ));
    let example = format!("Example:\n  queenside {} {} {}", V::KIND, P::NAME, P::example(V::KIND));
    let command =
        command.about(format!("{}. {}", P::ABOUT, V::ABOUT)).long_about(None).after_help(example);
    P::SCOPES
        .iter()
        .chain(options::SCOPES)
        .fold(command, |command, scope| scope.hide(command, V::KIND, &offered))
}

/// Every method parses, so that one that does not apply can be refused with a reason.
fn method_option(verb: VerbKind, offered: &[Method]) -> Arg {
    let values = Method::ALL
        .map(|method| PossibleValue::new(method.name()).hide(!offered.contains(&method)));
    let help = if verb.needs_tree() {
        "Which tree [default: textbook, where there is one]"
    } else {
        "How to search [default: auto]"
    };
    let option =
        Arg::new("method").long("method").value_name("METHOD").help(help).help_heading("Search");
    option.value_parser(PossibleValuesParser::new(values)).hide(offered == [Method::Auto])
}

fn request<V: Verb, P: Problem>(matches: &ArgMatches) -> Result<Request, Failure> {
    let offered = V::KIND.methods(P::METHODS);
    let named = matches
        .get_one::<String>("method")
        .and_then(|name| Method::ALL.into_iter().find(|method| method.name() == name));
    let method = named.unwrap_or(Method::Auto);
    if method != Method::Auto && !offered.contains(&method) {
        return Err(Failure::refused(format!(
            "{}; use {}",
            why_not(method, V::KIND, P::NAME, P::METHODS),
            listed(&offered, "or")
        )));
    }
    let in_effect = if method == Method::Auto { offered[0] } else { method };
    P::SCOPES
        .iter()
        .chain(options::SCOPES)
        .try_for_each(|scope| scope.enforce(matches, V::KIND, in_effect, &offered))?;
    let (verb, settings) = (V::from_arg_matches(matches)?, Settings::from_arg_matches(matches)?);
    let mut outputs = Outputs::from_arg_matches(matches)?;
    outputs.voice.json |= verb.needs_json();
    settings.check_restarts(method, &offered)?;
    let plan = Plan { verb: V::KIND, problem: P::NAME, method, settings, outputs };
    Ok(Request::new(plan, verb, P::from_arg_matches(matches)?))
}

fn why_not(method: Method, verb: VerbKind, problem: &str, methods: &[Method]) -> String {
    match verb {
        _ if !methods.contains(&method) => format!("{problem} has no method {method}"),
        VerbKind::Compare | VerbKind::Verify => format!("{verb} takes no method"),
        _ if verb.needs_tree() => format!("the method {method} has no tree"),
        _ => format!("the method {method} finds one solution, and cannot {verb} them all"),
    }
}
