//! What the verbs need from a problem.

use super::{Answer, Bounds, Detail, Uniformity, VerbKind, samples};
use crate::error::Error;
use crate::magnitude::Magnitude;
use crate::search::backtrack::{Listed, Sink};
use crate::search::count::{Counter, TreeCounter};
use crate::search::estimate::Estimate;
use crate::search::optimiser::Sense;
use crate::search::tree::AnyTree;
use crate::search::{Halt, Meter, Method, Search, Stop};

/// What [`solve`](crate::solve), [`count`](crate::count) and the other verbs take: one of this
/// crate's problems, a [model](crate::model), or any [`Tree`](crate::Tree).
///
/// It is sealed.
#[expect(private_bounds, reason = "the private supertrait seals it")]
pub trait Problem: Solvable<<Self as Problem>::Solution> {
    /// What solves it. Positions in it count from 0.
    type Solution: Send + 'static;
}

/// A checker's word: fine, or the first violation.
pub(crate) type Verdict = Result<(), String>;

/// A problem's methods, trees, counters and checker. Each is called once a run or a solution,
/// never once a node, and only after [`validate`](Self::validate).
pub(crate) trait Solvable<S: Send + 'static>: Clone + Send + Sync + 'static {
    /// Its name in commands, records and stored files.
    const NAME: &'static str;
    /// Its methods besides `auto`.
    const METHODS: &'static [Method];

    /// A few words for summaries and titles, such as "8 queens".
    fn describe(&self) -> String;

    /// Refuses settings that do not combine, or that are past a limit.
    fn validate(&self, _verb: VerbKind) -> Result<(), Error> {
        Ok(())
    }

    /// Those of its methods that can solve this instance.
    fn methods(&self) -> Vec<Method> {
        Self::METHODS.to_vec()
    }

    /// The method whose landscape is annealed.
    fn annealed(&self) -> Method {
        Method::Repair
    }

    /// One solution, or the best where there is an objective.
    fn solve(&self, method: Method, meter: &mut Meter<'_>) -> Result<Answer<S>, Halt>;

    /// Whether a solution has a value, and which is better.
    fn sense(&self) -> Option<Sense> {
        None
    }

    /// The decimals that a unit of that value stands for.
    fn decimals(&self) -> u32 {
        0
    }

    /// The value of a valid solution, with no bound, if it has a [`sense`](Self::sense).
    fn value(&self, _solution: &S) -> Option<Bounds> {
        None
    }

    /// Whether it has a solution to begin from.
    fn has_start(&self) -> bool {
        false
    }

    /// How many values of its start a solution has changed.
    fn changes(&self, _solution: &S) -> u64 {
        0
    }

    /// The names of the preferences that a solution does not meet.
    fn broken(&self, _solution: &S) -> Vec<String> {
        Vec::new()
    }

    /// As [`solve`](Self::solve), among the solutions that differ from each `earlier` one in at least `apart` values.
    fn alternative(
        &self,
        _earlier: &[&S],
        _apart: u64,
        _method: Method,
        _meter: &mut Meter<'_>,
    ) -> Result<Answer<S>, Halt> {
        Err(Halt::refused(format!(
            "{} has no alternatives; models, colourings, circuits and queens do",
            Self::NAME
        )))
    }

    /// Where there is an objective, the problem whose solutions are the optimal ones. Trees, counts
    /// and lists are asked of that one.
    fn at_optimum(&self, _meter: &mut Meter<'_>) -> Result<Option<(Self, Bounds)>, Halt> {
        Ok(None)
    }

    /// The tree of `backtrack` or `textbook`.
    fn tree(&self, method: Method, search: &Search) -> Result<AnyTree<S>, Halt>;

    fn counter(&self, method: Method, meter: &mut Meter<'_>) -> Result<Counting<'_>, Halt> {
        let method = tree_method(method);
        Counting::of_tree(self.tree(method, meter.search)?, method, meter.search)
    }

    /// Gives `sink` every solution.
    fn list(
        &self,
        method: Method,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, S>,
    ) -> Result<Answer<Listed>, Halt> {
        let method = tree_method(method);
        let tree = self.tree(method, meter.search)?;
        Ok(Answer::of(method, meter.charge(|search| tree.list(search, sink))))
    }

    /// Gives `sink` `count` independent random solutions.
    fn sample(
        &self,
        count: u64,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, S>,
    ) -> Result<Answer<Uniformity>, Halt> {
        samples::by_rank(&self.tree(Method::Backtrack, meter.search)?, count, meter, sink)
    }

    /// Estimates the solutions by annealing, in so many runs or else in as many as the limits allow.
    fn anneal_count(&self, _runs: Option<u64>, _meter: &mut Meter<'_>) -> Result<Estimate, Halt> {
        Err(Halt::refused("annealing estimates only the boards of queens"))
    }

    /// Known figures to show beside an estimate of the solutions.
    fn references(&self) -> Vec<Reference> {
        Vec::new()
    }

    /// Checks any value of its type, with no state of a search. Only a check that can take long
    /// needs to heed `search`.
    fn check(&self, solution: &S, search: &Search) -> Result<Verdict, Stop>;
}

/// The tree that stands in for `auto`.
pub(crate) fn tree_method(method: Method) -> Method {
    if method == Method::Auto { Method::Backtrack } else { method }
}

/// A count that is ready to run.
pub(crate) struct Counting<'a> {
    pub(crate) method: Method,
    pub(crate) counter: Box<dyn Counter + 'a>,
    pub(crate) details: Vec<Detail>,
}

impl<'a> Counting<'a> {
    pub(crate) fn new(method: Method, counter: impl Counter + 'a) -> Self {
        Self { method, counter: Box::new(counter), details: Vec::new() }
    }

    /// Counts the solutions of the tree of `method` one by one.
    pub(crate) fn of_tree<S: Send + 'static>(
        tree: AnyTree<S>,
        method: Method,
        search: &Search,
    ) -> Result<Self, Halt> {
        Ok(Self::new(method, TreeCounter::new(tree, method.name(), search)?))
    }
}

/// A figure from theory.
#[derive(Clone, Debug)]
pub(crate) struct Reference {
    /// Its field in the JSON's `estimate`.
    pub(crate) field: &'static str,
    pub(crate) value: Magnitude,
    /// What it is, and what it is not.
    pub(crate) label: String,
}
