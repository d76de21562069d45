//! What the verbs need from one instance of any problem.

use std::any::Any;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use serde_json::Value;
use sha2::{Digest, Sha256};

use super::failure::Failure;
use super::printer::Printer;
use crate::formats::{Source, Text, answer};
use crate::human::bytes;
use crate::search::backtrack::{Listed, Sink};
use crate::search::count::{Counter, TreeCounter};
use crate::search::tree::AnyTree;
use crate::search::{Magnitude, Method, Outcome, Report, Search, Stop};

/// A checker's word: fine, or the first violation.
pub(crate) type Verdict = Result<(), String>;

/// One question: its solvers, its checker and its rendering. What it lacks comes back as a reason.
///
/// Calls happen once a run or a solution, never once a node.
pub(crate) trait Instance: Send + Sync + 'static {
    type Solution: Send + 'static;

    /// A few words for summaries and titles, such as "8 queens".
    fn describe(&self) -> String;

    /// Adds everything that a count depends on, so that shards and checkpoints of different
    /// questions are told apart. File names and formats do not belong in it.
    fn identify(&self, identity: &mut Identity);

    /// The methods, besides `auto`, that can solve this instance.
    fn methods(&self) -> Vec<Method>;

    /// One solution, or the best where there is an objective.
    fn solve(&self, method: Method, search: &Search) -> Result<Found<Self::Solution>, Failure>;

    /// The tree of `backtrack` or `textbook`. With an objective, it holds the optimal solutions.
    fn tree(&self, method: Method, search: &Search) -> Result<AnyTree<Self::Solution>, Failure>;

    /// The counter of `auto`, `backtrack` or `textbook`.
    fn counter(&self, method: Method, search: &Search) -> Result<Counting<'_>, Failure> {
        Counting::of_tree(self, method, search)
    }

    /// Gives `sink` every solution, by `auto`, `backtrack` or `textbook`.
    fn list(
        &self,
        method: Method,
        search: &Search,
        sink: &mut Sink<'_, Self::Solution>,
    ) -> Result<Found<Listed>, Failure> {
        let method = tree_method(method);
        Ok(Found::new(method, self.tree(method, search)?.list(search, sink)))
    }

    /// Known figures to show beside an estimate of the solutions.
    fn references(&self) -> Vec<Reference> {
        Vec::new()
    }

    /// Checks any solution that a search or [`read_solution`](Self::read_solution) gives, with no
    /// state of the search. Only a check that can take long needs to heed `search`.
    fn check(&self, solution: &Self::Solution, search: &Search) -> Result<Verdict, Stop>;

    /// Reads what `write_file` and `write_line` write, and what people type.
    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<Self::Solution>, Failure>;

    /// The solution on one line, without the line's end.
    fn write_line(&self, solution: &Self::Solution, out: &mut dyn Write) -> io::Result<()>;

    /// The solution alone in a file or a pipe.
    fn write_file(&self, solution: &Self::Solution, out: &mut dyn Write) -> io::Result<()> {
        self.write_line(solution, out)?;
        writeln!(out)
    }

    fn write_json(&self, solution: &Self::Solution, out: &mut dyn Write) -> io::Result<()>;

    /// The solution for a terminal of `width` characters, ending in a line end; `None` shows what
    /// `write_file` writes. Names from a file must go through `printable`.
    fn draw(&self, _solution: &Self::Solution, _width: usize) -> Option<String> {
        None
    }

    /// The same for the state of a running search, which is a tree's or a landscape's own solution type.
    fn sketch(&self, _state: &dyn Any, _width: usize) -> Option<String> {
        None
    }

    /// What draws a solution as SVG, or why there is no picture. It is asked before the search.
    fn painter(&self) -> Result<Painter<'_, Self::Solution>, Failure> {
        Err(Failure::refused(
            "--picture does not apply: this problem's solutions have nothing to draw",
        ))
    }
}

pub(crate) type Painter<'a, S> = Box<dyn Fn(&S) -> String + 'a>;

/// The tree that stands in for `auto`.
pub(crate) fn tree_method(method: Method) -> Method {
    if method == Method::Auto { Method::Backtrack } else { method }
}

/// What a problem adds to a verb's report.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    /// Further fields of the JSON.
    pub(crate) fields: Vec<(&'static str, Value)>,
    /// Further lines of the summary.
    pub(crate) remarks: Vec<String>,
}

/// Where an optimisation got to.
#[derive(Clone, Debug)]
pub(crate) struct Objective {
    /// The value reached: a number, or a decimal string for an amount.
    pub(crate) best: Value,
    /// The proved bound.
    pub(crate) bound: Value,
    /// What the values measure, such as "colours".
    pub(crate) unit: &'static str,
    /// What ended the search before the two met.
    pub(crate) stop: Option<Stop>,
}

/// A value of an [`Objective`], for people.
pub(crate) fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// The result of a search.
pub(crate) struct Found<S> {
    /// The method that answered, which is `auto` only if none did.
    pub(crate) method: Method,
    pub(crate) report: Report<S>,
    /// Why there is no solution, where a few words can say.
    pub(crate) reason: Option<String>,
    pub(crate) objective: Option<Objective>,
    pub(crate) findings: Findings,
}

impl<S> Found<S> {
    pub(crate) fn new(method: Method, report: Report<S>) -> Self {
        Self { method, report, reason: None, objective: None, findings: Findings::default() }
    }

    pub(crate) fn stopped(method: Method, stop: Stop) -> Self {
        Self::new(method, Report::immediate(Outcome::Stopped(stop)))
    }

    /// A proof about the problem, without a search.
    pub(crate) fn none(method: Method, reason: impl Display) -> Self {
        Self {
            reason: Some(reason.to_string()),
            ..Self::new(method, Report::immediate(Outcome::NoSolution))
        }
    }
}

/// A count that is ready to run.
pub(crate) struct Counting<'a> {
    pub(crate) method: Method,
    pub(crate) counter: Box<dyn Counter + 'a>,
    /// The optimum, where the count is of optimal solutions.
    pub(crate) objective: Option<Objective>,
    pub(crate) findings: Findings,
}

impl<'a> Counting<'a> {
    pub(crate) fn new(method: Method, counter: impl Counter + 'a) -> Self {
        Self { method, counter: Box::new(counter), objective: None, findings: Findings::default() }
    }

    /// Counts the solutions of the instance's tree one by one.
    pub(crate) fn of_tree<I: Instance + ?Sized>(
        instance: &I,
        method: Method,
        search: &Search,
    ) -> Result<Self, Failure> {
        let method = tree_method(method);
        Ok(Self::new(
            method,
            TreeCounter::new(instance.tree(method, search)?, method.name(), search)?,
        ))
    }
}

/// A figure from theory.
pub(crate) struct Reference {
    /// Its field in the JSON's `estimate`.
    pub(crate) field: &'static str,
    pub(crate) value: Magnitude,
    /// What it is, and what it is not.
    pub(crate) label: String,
}

/// A hash of an instance. Stored files hold it, so what an instance adds must never change.
#[derive(Default)]
pub(crate) struct Identity(Sha256);

impl Identity {
    /// Adds one named part.
    pub(crate) fn add(&mut self, name: &str, value: impl Display) {
        self.0.update(format!("{name}={value};"));
    }

    /// Adds a named list of numbers, of any length.
    pub(crate) fn add_numbers(&mut self, name: &str, numbers: impl IntoIterator<Item = u64>) {
        let length = numbers.into_iter().map(|number| self.0.update(number.to_le_bytes())).count();
        self.add(name, length);
    }

    pub(crate) fn finish(self) -> String {
        format!("{:x}", self.0.finalize())
    }
}

/// The bytes that a solution's file may have, and how many more for each vertex, square or item.
const SOLUTION_ALLOWANCE: u64 = 4 << 20;
const ENTRY_ALLOWANCE: u64 = 1 << 10;

/// A solution that the user wants checked.
pub(crate) struct Claim<'a> {
    pub(crate) path: &'a Path,
    /// This instance's line of the file, where the file holds one for each of several instances.
    pub(crate) line: Option<Text>,
    pub(crate) search: &'a Search,
    pub(crate) printer: &'a Printer,
}

impl Claim<'_> {
    /// The solution's text, unless it is far too long for one with at most so many `entries`.
    pub(crate) fn text(&self, entries: usize) -> Result<Text, Failure> {
        let text = match &self.line {
            Some(line) => line.clone(),
            None => Source::read(self.path)?.into_text()?,
        };
        let most = SOLUTION_ALLOWANCE + ENTRY_ALLOWANCE * entries as u64;
        if text.content().len() as u64 > most {
            let cause = format!("it is over {}, too long for a solution here", bytes(most));
            return Err(text.error(cause).into());
        }
        Ok(answer::solution(text)?)
    }
}

/// What reading a claimed solution gave.
pub(crate) enum Reading<S> {
    /// It is for the checker to judge.
    Solution(S),
    /// Reading has judged it already: it has the wrong shape, say, or was checked as it streamed past.
    Judged(Verdict),
}
