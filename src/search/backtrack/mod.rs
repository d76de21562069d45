//! Exhaustive search: one depth-first engine for every [`Tree`](super::tree::Tree), and a dive for
//! branch and bound.

#[cfg(test)]
pub(crate) mod audit;
mod dive;
mod list;
mod solve;

use std::ops::ControlFlow;

pub(crate) use dive::{Branching, Dive, Reached};
pub(crate) use list::{Listed, Sink};
pub(crate) use solve::Backtrack;

use super::estimate::Pace;
use super::tree::AnyTree;
use super::{Meter, Outcome, Report, Restarts, Search};

impl<S> AnyTree<S> {
    /// The first solution, in the order and with the restarts that `search` asks for.
    pub(crate) fn solve(&self, search: &Search) -> Report<S> {
        if search.shuffle && search.restarts != Some(Restarts::Never) {
            let mut meter = Meter::new(search);
            let result = Backtrack::new(self.clone(), search).next(&mut meter);
            return meter.report(result);
        }
        let mut first = None;
        let listed = self.list_paced(search, &mut Pace::unknown(), &mut |solution| {
            first = Some(self.restore(solution));
            ControlFlow::Break(())
        });
        let outcome = match listed.outcome {
            Outcome::Stopped(stop) => Outcome::Stopped(stop),
            _ => Outcome::of(Ok(first)),
        };
        Report::new(outcome, listed.stats)
    }
}
