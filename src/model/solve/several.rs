//! Several solutions, each found about as readily as one.
//!
//! The tree lists solutions fast where it finds them at all, but it has one fixed order, in which the first may
//! be out of reach. So the portfolio solves the model again and again, and in between the tree may visit a share
//! of the nodes that the portfolio has.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use crate::error::Error;
use crate::model::{Assignment, Literal, Model, Relation, Var};
use crate::rng::mix;
use crate::search::backtrack::{Listed, Sink};
use crate::search::{Method, Outcome, Search, Stop};
use crate::verbs::checked::metered;
use crate::verbs::{Answer, AnySolution, Space, checked};

/// The tree earns a node for so many of the portfolio's. Its own cost more, and it starts afresh each time.
const TREE_SHARE: u64 = 8;
/// After so many solutions the tree goes on alone, since each one that is ruled out slows the portfolio.
const MOST_REMEMBERED: usize = 1000;
/// The same where all solutions are wanted, for which the whole tree must be walked anyway.
const MOST_BEFORE_ALL: usize = 16;

/// The solutions that have been given, and the model without them.
struct Memory {
    shown: Vec<Var>,
    given: HashSet<Vec<i64>>,
    /// Those that `rest` still has, and should not.
    due: Vec<Vec<i64>>,
    rest: Model,
    /// For a variable's place in `shown` and a value, that it has another.
    differs: HashMap<(usize, i64), Literal>,
}

impl Memory {
    fn values(&self, solution: &Assignment) -> Vec<i64> {
        self.shown.iter().map(|&var| solution.value(var)).collect()
    }

    fn rest(&mut self) -> &Model {
        let Self { shown, due, rest, differs, .. } = self;
        for values in due.drain(..) {
            let literal = |(place, value)| {
                *differs.entry((place, value)).or_insert_with(|| {
                    let truth = rest.bool_var();
                    rest.variables[truth.index as usize].is_defined = true;
                    rest.linear_iff([(1, shown[place])], Relation::NotEqual, value, truth.into());
                    truth.into()
                })
            };
            let literals: Vec<_> = values.into_iter().enumerate().map(literal).collect();
            rest.clause(literals);
        }
        rest
    }
}

impl Model {
    /// Gives `sink` solutions that differ, up to `wanted` of them or else all. It is for a model without an objective.
    pub(crate) fn several(
        &self,
        wanted: Option<usize>,
        search: &Search,
        sink: &mut Sink<'_, Assignment>,
    ) -> Result<Answer<Listed>, Error> {
        let shown = match &self.shown {
            Some(indices) => indices.iter().map(|&index| Var::plain(index)).collect(),
            None => (1..self.variables.len() as u32).map(Var::plain).collect(),
        };
        let (given, due, differs) = Default::default();
        let mut memory = Memory { shown, given, due, rest: self.clone(), differs };
        let most = if wanted.is_some() { MOST_REMEMBERED } else { MOST_BEFORE_ALL };
        let mut left = wanted.unwrap_or(usize::MAX);
        let mut give = |solution| {
            left -= 1;
            sink(solution)?;
            if left > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        // With every variable shown, no node hides a search that its budget would not count.
        let open = Self { shown: None, ..self.clone() };
        let (search, mut total) = (search.started(), Answer::<Listed>::of(search.method, Ok(None)));
        let (mut earned, mut spent, mut seed) = (0_u64, 0_u64, search.seed);
        total.outcome = loop {
            let known = memory.given.len();
            let is_last = known >= most;
            if !is_last && earned <= spent.saturating_mul(2) {
                let answer = checked::solve(memory.rest(), &search.clone().seed(seed))?;
                (total.stats, total.details) = (total.stats + answer.stats, answer.details);
                (earned, seed) = (earned + answer.stats.nodes / TREE_SHARE + 1, mix(seed, 1));
                let solution = match answer.outcome {
                    Outcome::Solved(solution) => solution,
                    Outcome::NoSolution => break Outcome::Solved(Listed::All),
                    Outcome::Stopped(stop) => break Outcome::Stopped(stop),
                };
                let values = memory.values(&solution);
                let is_new = memory.given.insert(values.clone());
                // Under another seed, repair seldom comes back to a solution.
                memory.due.extend((!is_new || answer.method != Method::Repair).then_some(values));
                if is_new && give(solution).is_break() {
                    break Outcome::Solved(Listed::Enough);
                }
                continue;
            }
            let (tree, nodes) = if is_last { (self, u64::MAX) } else { (&open, earned) };
            let mut is_full = false;
            let answer = tree.listed(&search.clone().max_nodes(nodes), &mut |solution| {
                let values = memory.values(&solution);
                if memory.given.contains(&values) {
                    return ControlFlow::Continue(());
                }
                if memory.given.len() < most {
                    memory.given.insert(values.clone());
                    memory.due.push(values);
                } else if !is_last {
                    is_full = true;
                    return ControlFlow::Break(());
                }
                give(Assignment { shown: self.shown.clone(), ..solution })
            })?;
            (total.stats, total.details) = (total.stats + answer.stats, answer.details);
            match answer.outcome {
                Outcome::Stopped(Stop::Budget) if !is_last => {}
                _ if is_full => {}
                Outcome::NoSolution => break Outcome::Solved(Listed::All),
                outcome => break outcome,
            }
            // A tree that brings news goes on at once.
            spent = earned;
            earned = earned.saturating_mul(if memory.given.len() > known { 4 } else { 1 });
        };
        Ok(total)
    }

    fn listed(
        &self,
        search: &Search,
        sink: &mut Sink<'_, Assignment>,
    ) -> Result<Answer<Listed>, Error> {
        metered(Method::Backtrack, search, |meter| {
            let space = Space::of(self, meter)?;
            space.list(Method::Auto, meter, &mut |solution| sink(AnySolution::take(solution)))
        })
    }
}
