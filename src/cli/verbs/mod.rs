//! The verbs, one a file. Those that take a problem are generic over its instances.

mod compare;
mod completions;
mod count;
mod estimate;
mod experiment;
mod list;
pub(crate) mod manual;
mod merge;
mod solve;
mod tree;
mod verify;

use std::fmt;

use clap::Args;

pub(crate) use self::compare::Compare;
pub(crate) use self::completions::Completions;
pub(crate) use self::count::Count;
pub(crate) use self::estimate::Estimate;
pub(crate) use self::experiment::Experiment;
pub(crate) use self::list::List;
pub(crate) use self::merge::Merge;
pub(crate) use self::solve::Solve;
pub(crate) use self::tree::Tree;
pub(crate) use self::verify::Verify;
use super::context::Context;
use super::failure::Failure;
use super::instance::{Findings, Instance, Objective, plain};
use super::job::Run;
use super::record::Record;
use crate::search::Method;

/// A verb's own options, and what it does with any instance.
pub(crate) trait Verb: Args + Send + Sync + 'static {
    const KIND: VerbKind;
    /// One line for the help.
    const ABOUT: &'static str;

    /// Whether the options ask for something that only JSON can carry.
    fn needs_json(&self) -> bool {
        false
    }

    /// Validates the options, once it is known how many instances there are.
    fn prepare(&mut self, _instances: usize, _context: &mut Context) -> Result<(), Failure> {
        Ok(())
    }

    /// Runs, prints through `run`, and gives the record.
    fn run<I: Instance>(&self, instance: &I, run: &Run<'_>) -> Result<Record, Failure>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VerbKind {
    Solve,
    Count,
    List,
    Estimate,
    Tree,
    Compare,
    Verify,
}

impl VerbKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Solve => "solve",
            Self::Count => "count",
            Self::List => "list",
            Self::Estimate => "estimate",
            Self::Tree => "tree",
            Self::Compare => "compare",
            Self::Verify => "verify",
        }
    }

    /// Whether the verb is about a tree itself, and not about its solutions.
    pub(crate) fn needs_tree(self) -> bool {
        matches!(self, Self::Estimate | Self::Tree)
    }

    /// Those of a problem's methods that this verb takes, with its default first.
    pub(crate) fn methods(self, of_problem: &[Method]) -> Vec<Method> {
        let wanted: &[Method] = match self {
            Self::Solve => &Method::ALL,
            Self::Count | Self::List => &[
                Method::Auto,
                Method::Backtrack,
                Method::Textbook,
                Method::Dynamic,
                Method::MeetInTheMiddle,
            ],
            Self::Estimate | Self::Tree => &[Method::Textbook, Method::Backtrack],
            Self::Compare | Self::Verify => &[Method::Auto],
        };
        wanted
            .iter()
            .copied()
            .filter(|method| *method == Method::Auto || of_problem.contains(method))
            .collect()
    }
}

impl fmt::Display for VerbKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The tree that `estimate` and `tree` are about: the textbook's, unless another is named or there is none.
fn shown_tree(instance: &impl Instance, named: Method) -> Method {
    match named {
        Method::Auto if instance.methods().contains(&Method::Textbook) => Method::Textbook,
        Method::Auto => Method::Backtrack,
        named => named,
    }
}

impl Findings {
    /// Adds the optimum's fields, and its remark before the others.
    fn with_objective(mut self, objective: Option<Objective>) -> Self {
        let Some(Objective { best, bound, unit, stop }) = objective else { return self };
        let optimal = best == bound;
        let standing = match stop {
            _ if optimal => "proved optimal".to_owned(),
            Some(stop) => format!("the proved bound is {}, and {stop}", plain(&bound)),
            None => format!("the proved bound is {}", plain(&bound)),
        };
        self.remarks.insert(0, format!("{unit}: {}; {standing}", plain(&best)));
        self.fields.splice(..0, [("best", best), ("bound", bound), ("optimal", optimal.into())]);
        self
    }

    /// Puts the fields in `record`, and gives `headline` with the remarks below it.
    fn file<H: FnOnce() -> String>(
        self,
        record: &mut Record,
        headline: H,
    ) -> impl FnOnce() -> String + use<H> {
        self.fields.into_iter().for_each(|(field, value)| record.set(field, value));
        move || self.remarks.iter().fold(headline(), |text, remark| text + "\n  " + remark)
    }
}

/// The error for a solution of ours that its checker rejects.
fn rejected(method: Method, violation: String) -> Failure {
    Failure::Bug(format!("a solution from {method} failed its check: {violation}"))
}
