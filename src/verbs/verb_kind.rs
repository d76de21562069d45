//! The verbs by name, and the methods that each takes.

use std::fmt;

use crate::error::Error;
use crate::human::listed;
use crate::search::Method;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VerbKind {
    Solve,
    Count,
    List,
    Sample,
    Estimate,
    Tree,
    Compare,
    Verify,
    Explain,
}

impl VerbKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Solve => "solve",
            Self::Count => "count",
            Self::List => "list",
            Self::Sample => "sample",
            Self::Estimate => "estimate",
            Self::Tree => "tree",
            Self::Compare => "compare",
            Self::Verify => "verify",
            Self::Explain => "explain",
        }
    }

    /// Whether the verb is about a tree itself, and not about its solutions.
    pub(crate) fn needs_tree(self) -> bool {
        matches!(self, Self::Estimate | Self::Tree)
    }

    /// Those of a problem's methods that this verb takes, with its default first.
    pub(crate) fn methods(self, of_problem: &[Method]) -> Vec<Method> {
        use Method::{Auto, Backtrack, Dynamic, MeetInTheMiddle, Textbook};
        let wanted: &[Method] = match self {
            Self::Solve => &Method::ALL,
            Self::Count | Self::List => &[Auto, Backtrack, Textbook, Dynamic, MeetInTheMiddle],
            Self::Estimate if of_problem.contains(&Method::MinConflicts) => {
                &[Textbook, Backtrack, Method::Anneal]
            }
            Self::Estimate | Self::Tree => &[Textbook, Backtrack],
            Self::Sample | Self::Compare | Self::Verify | Self::Explain => &[Auto],
        };
        let is_there = |method: &Method| *method == Auto || has(of_problem, *method);
        wanted.iter().copied().filter(is_there).collect()
    }

    /// The method that `named` stands for, as far as that is known before the search.
    pub(crate) fn in_effect(self, named: Method, of_problem: &[Method]) -> Method {
        match (named, of_problem) {
            (Method::Auto, &[only]) => only,
            (Method::Auto, _) => self.methods(of_problem)[0],
            _ => named,
        }
    }

    /// Refuses a method that this verb does not take for a problem that has `methods`.
    pub(crate) fn admit(
        self,
        method: Method,
        problem: &str,
        methods: &[Method],
    ) -> Result<(), Error> {
        let why_not = match self {
            _ if method == Method::Auto || self.methods(methods).contains(&method) => return Ok(()),
            _ if !has(methods, method) => format!("{problem} has no method {method}"),
            Self::Sample | Self::Compare | Self::Verify | Self::Explain => {
                format!("{self} takes no method")
            }
            _ if self.needs_tree() => format!("the method {method} has no tree"),
            _ => format!("the method {method} finds one solution, and cannot {self} them all"),
        };
        Err(Error::refused(format!("{why_not}; use {}", listed(self.methods(methods), "or"))))
    }
}

impl fmt::Display for VerbKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Whatever can be repaired can be annealed.
fn has(methods: &[Method], method: Method) -> bool {
    methods.contains(&if method == Method::Anneal { Method::Repair } else { method })
}
