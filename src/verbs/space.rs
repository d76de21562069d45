//! The solutions that are counted, listed and estimated.

use std::ops::ControlFlow;

use super::{Answer, AnyProblem, AnySolution, Bounds, Uniformity};
use crate::error::Error;
use crate::search::backtrack::{Listed, Sink};
use crate::search::tree::ErasedTree;
use crate::search::{Event, Halt, Meter, Method, Outcome, Search};

/// All solutions of a problem, or all optimal ones where it has an objective.
pub(crate) struct Space<'a> {
    given: &'a dyn AnyProblem,
    held: Option<Box<dyn AnyProblem>>,
    /// The optimum, which is proved.
    pub(crate) bounds: Option<Bounds>,
}

impl<'a> Space<'a> {
    /// Finds the optimum first, on the account of `meter`, if there is an objective.
    pub(crate) fn of(given: &'a dyn AnyProblem, meter: &mut Meter<'_>) -> Result<Self, Halt> {
        let (held, bounds) = given.held(meter)?.unzip();
        // The states of that search are nothing to whoever asks about all solutions.
        (meter.stats.conflicts_at_start, meter.stats.conflicts) = (None, None);
        Ok(Self { given, held, bounds })
    }

    /// The problem that has just these solutions.
    pub(crate) fn problem(&self) -> &dyn AnyProblem {
        self.held.as_deref().unwrap_or(self.given)
    }

    /// The tree that is estimated or shown: the textbook's, unless another is named or there is none.
    pub(crate) fn shown_tree(
        &self,
        named: Method,
        search: &Search,
    ) -> Result<(Method, ErasedTree), Halt> {
        let has_textbook = || self.given.usable_methods().contains(&Method::Textbook);
        let method = match named {
            Method::Auto if has_textbook() => Method::Textbook,
            Method::Auto => Method::Backtrack,
            named => named,
        };
        Ok((method, self.problem().shape(method, search)?))
    }

    /// Gives `sink` each solution once it has passed its check.
    pub(crate) fn list(
        &self,
        method: Method,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, AnySolution>,
    ) -> Result<Answer<Listed>, Halt> {
        meter.search.tell(Event::Phase("listing"));
        self.checking(meter.search, sink, |sink| self.problem().enumerate(method, meter, sink))
    }

    /// The same for `count` random ones.
    pub(crate) fn sample(
        &self,
        count: u64,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, AnySolution>,
    ) -> Result<Answer<Uniformity>, Halt> {
        meter.search.tell(Event::Phase("sampling"));
        self.checking(meter.search, sink, |sink| self.problem().draw(count, meter, sink))
    }

    fn checking<T>(
        &self,
        search: &Search,
        sink: &mut Sink<'_, AnySolution>,
        find: impl FnOnce(&mut Sink<'_, AnySolution>) -> Result<Answer<T>, Halt>,
    ) -> Result<Answer<T>, Halt> {
        let mut checked = Ok(Ok(()));
        let mut answer = find(&mut |solution| {
            checked = self.problem().judge(&solution, search);
            if checked == Ok(Ok(())) { sink(solution) } else { ControlFlow::Break(()) }
        })?;
        match checked {
            Ok(verdict) => {
                verdict.map_err(|violation| Error::rejected(answer.method, violation))?
            }
            Err(stop) => answer.outcome = Outcome::Stopped(stop),
        }
        Ok(Answer { bounds: self.bounds.clone(), ..answer })
    }
}
