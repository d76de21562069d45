//! Every verb times every problem, as subcommands.

use std::ffi::OsString;
use std::sync::Arc;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::error::{ContextKind, ContextValue};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use super::adapter::Adapter;
use super::failure::Failure;
use super::job::{Loader, Request};
use super::options::{self, Inputs, Outputs, Settings};
use super::presenter::{Erased, Presenter};
use super::run::Plan;
use super::scope::Scope;
use super::verb::Verb;
use super::{problems, verbs};
use crate::platform::{IS_BROWSER, NO_MODELS};
use crate::search::Method;
use crate::verbs::{Solvable, VerbKind, tuning};

pub(crate) static VERBS: [VerbEntry; 9] = [
    verb::<verbs::Solve, 0>(VerbKind::Solve, "Find one solution, or the best"),
    verb::<verbs::Count, 1>(VerbKind::Count, "Count the solutions exactly"),
    verb::<verbs::List, 2>(VerbKind::List, "Print every solution, one a line"),
    verb::<verbs::Sample, 3>(VerbKind::Sample, "Draw independent, uniformly random solutions"),
    verb::<verbs::Estimate, 4>(
        VerbKind::Estimate,
        "Estimate the tree's size, its solutions and the time to walk it",
    ),
    verb::<verbs::Tree, 5>(
        VerbKind::Tree,
        "Show the search tree, with pruned nodes and solutions marked",
    ),
    verb::<verbs::Compare, 6>(VerbKind::Compare, "Compare local with exhaustive search"),
    verb::<verbs::Verify, 7>(VerbKind::Verify, "Check a solution, and name the first violation"),
    verb::<verbs::Explain, 8>(
        VerbKind::Explain,
        "Name the constraints of a model that cannot hold together",
    ),
];

/// A row is all that a problem needs to get every verb.
pub(crate) static PROBLEMS: &[ProblemEntry] = &[
    problem::<problems::QueensArgs>(),
    problem::<problems::ColorArgs>(),
    problem::<problems::SubsetArgs>(),
    problem::<problems::KeypadArgs>(),
    problem::<problems::CoverArgs>(),
    problem::<problems::SudokuArgs>(),
    problem::<problems::LatinArgs>(),
    problem::<problems::HamiltonArgs>(),
    problem::<problems::PiecesArgs>(),
    problem::<problems::ModelArgs>(),
];

type Parser<T> = fn(&ArgMatches) -> Result<T, clap::Error>;

pub(crate) struct VerbEntry {
    pub(crate) kind: VerbKind,
    about: &'static str,
    pub(crate) arguments: fn(Command) -> Command,
    /// Adds the problems. Subcommands are filled in only when reached, which keeps parsing quick.
    problems: fn(Command) -> Command,
    parse: Parser<Box<dyn Verb>>,
}

pub(crate) struct ProblemEntry {
    pub(crate) name: &'static str,
    aliases: &'static [&'static str],
    pub(crate) about: &'static str,
    methods: &'static [Method],
    scopes: &'static [Scope],
    is_explained: bool,
    example: fn(VerbKind) -> &'static str,
    pub(crate) arguments: fn(Command) -> Command,
    parse: Parser<Loader>,
}

/// `ROW` is its place in [`VERBS`], since a deferred subcommand can capture nothing.
const fn verb<V: Verb + Args, const ROW: usize>(kind: VerbKind, about: &'static str) -> VerbEntry {
    VerbEntry {
        kind,
        about,
        arguments: V::augment_args,
        problems: |command| {
            with_problems(command, VERBS[ROW].kind, |command| with_arguments(command, &VERBS[ROW]))
        },
        parse: |matches| Ok(Box::new(V::from_arg_matches(matches)?)),
    }
}

const fn problem<A: Adapter>() -> ProblemEntry {
    ProblemEntry {
        name: <A::Instance as Presenter>::Problem::NAME,
        aliases: A::ALIASES,
        about: A::ABOUT,
        methods: <A::Instance as Presenter>::Problem::METHODS,
        scopes: A::SCOPES,
        is_explained: A::IS_EXPLAINED,
        example: A::example,
        arguments: A::augment_args,
        parse: |matches| {
            if IS_BROWSER && A::IS_EXPLAINED {
                return Ok(Box::new(|_| Err(Failure::refused(NO_MODELS))));
            }
            let adapter = A::from_arg_matches(matches)?;
            Ok(Box::new(|context| {
                Ok(adapter
                    .load(context)?
                    .into_iter()
                    .map(|own| Arc::new(Erased(own)) as _)
                    .collect())
            }))
        },
    }
}

impl ProblemEntry {
    fn named(name: &str) -> &'static Self {
        PROBLEMS.iter().find(|problem| problem.name == name).expect("a subcommand has its row")
    }

    fn scopes(&self) -> impl Iterator<Item = &Scope> {
        self.scopes.iter().chain(options::SCOPES)
    }
}

/// The command with the verbs that take a problem.
pub(crate) fn command() -> Command {
    Command::new("queenside").subcommands(VERBS.iter().map(|verb| {
        Command::new(verb.kind.name())
            .about(verb.about)
            .subcommand_required(true)
            .arg_required_else_help(true)
            .subcommand_value_name("PROBLEM")
            .subcommand_help_heading("Problems")
            .defer(verb.problems)
    }))
}

fn with_problems(command: Command, verb: VerbKind, arguments: fn(Command) -> Command) -> Command {
    let problems =
        PROBLEMS.iter().filter(|problem| verb != VerbKind::Explain || problem.is_explained);
    command.subcommands(problems.map(|problem| {
        Command::new(problem.name)
            .visible_aliases(problem.aliases)
            .about(problem.about)
            .defer(arguments)
    }))
}

fn with_arguments(command: Command, verb: &VerbEntry) -> Command {
    let (problem, kind) = (ProblemEntry::named(command.get_name()), verb.kind);
    let offered = kind.methods(problem.methods);
    let command = (verb.arguments)((problem.arguments)(command).next_help_heading(None));
    let command = Inputs::augment_args(verbs::solve::without_idle_options(command));
    let command =
        Outputs::augment_args(Settings::augment_args(command.arg(method_option(kind, &offered))));
    let example =
        format!("Example:\n  queenside {kind} {} {}", problem.name, (problem.example)(kind));
    let command = command
        .about(format!("{}. {}", problem.about, verb.about))
        .long_about(None)
        .after_help(example);
    problem.scopes().fold(command, |command, scope| scope.hide(command, kind, &offered))
}

/// Every method parses, so that one that does not apply can be refused with a reason.
fn method_option(verb: VerbKind, offered: &[Method]) -> Arg {
    let values = Method::ALL
        .map(|method| PossibleValue::new(method.name()).hide(!offered.contains(&method)));
    let help = if verb.needs_tree() && offered.contains(&Method::Anneal) {
        "Which tree, or anneal for the solutions alone [default: textbook]"
    } else if verb.needs_tree() {
        "Which tree [default: textbook, where there is one]"
    } else {
        "How to search [default: auto]"
    };
    let option =
        Arg::new("method").long("method").value_name("METHOD").help(help).help_heading("Search");
    option.value_parser(PossibleValuesParser::new(values)).hide(offered == [Method::Auto])
}

/// Parses the arguments that follow the program's name.
pub(crate) fn matches(
    command: &mut Command,
    arguments: Vec<OsString>,
) -> Result<ArgMatches, Failure> {
    let words = std::iter::once("queenside".into()).chain(arguments);
    Ok(command.try_get_matches_from_mut(words).map_err(with_verb_tip)?)
}

/// `queenside queens 8` lacks only its verb.
fn with_verb_tip(mut error: clap::Error) -> clap::Error {
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
        && PROBLEMS.iter().any(|problem| problem.name == word)
    {
        let tip = match error
            .get(ContextKind::Usage)
            .is_some_and(|it| it.to_string().contains("explain"))
        {
            true => {
                format!("explain takes only a model; 'queenside solve {word}' gives its own reason")
            }
            false => format!("a verb comes first, as in 'queenside solve {word}'"),
        };
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

/// The request that `matches` holds, if its verb takes a problem.
pub(crate) fn dispatch(matches: &ArgMatches) -> Option<Result<Request, Failure>> {
    let (name, matches) = matches.subcommand()?;
    let verb = VERBS.iter().find(|verb| verb.kind.name() == name)?;
    let (name, matches) = matches.subcommand()?;
    Some(request(verb, ProblemEntry::named(name), matches))
}

fn request(
    verb: &VerbEntry,
    problem: &ProblemEntry,
    matches: &ArgMatches,
) -> Result<Request, Failure> {
    let (kind, offered) = (verb.kind, verb.kind.methods(problem.methods));
    let named = matches.get_one::<String>("method");
    let method = named.map_or(Ok(Method::Auto), |name| name.parse())?;
    kind.admit(method, problem.name, problem.methods)?;
    let in_effect = kind.in_effect(method, problem.methods);
    problem.scopes().try_for_each(|scope| scope.enforce(matches, kind, in_effect, &offered))?;
    let (verb, settings) = ((verb.parse)(matches)?, Settings::from_arg_matches(matches)?);
    let mut outputs = Outputs::from_arg_matches(matches)?;
    outputs.voice.json |= verb.needs_json();
    tuning::admit(&settings.search().method(method), problem.methods)?;
    let plan = Plan {
        verb: kind,
        problem: problem.name,
        method,
        settings,
        inputs: Inputs::from_arg_matches(matches)?,
        outputs,
    };
    Ok(Request { plan, verb, loader: (problem.parse)(matches)? })
}
