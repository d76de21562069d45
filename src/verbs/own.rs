//! The caller's own problems under the verbs: a [`Tree`] or a [`Landscape`].

use super::checked::metered;
use super::{Answer, Problem, Solvable, VerbKind, Verdict, tuning};
use crate::error::Error;
use crate::search::repair::{self, Landscape};
use crate::search::tree::{AnyTree, Tree};
use crate::search::{Halt, Meter, Method, Search, Stop};

impl<T: Tree> Problem for T {
    type Solution = <T as Tree>::Solution;
}

impl<T: Tree> Solvable<T::Solution> for T {
    const NAME: &'static str = "a tree";
    const METHODS: &'static [Method] = &[Method::Backtrack];

    fn describe(&self) -> String {
        Self::NAME.to_owned()
    }

    fn validate(&self, verb: VerbKind) -> Result<(), Error> {
        match verb {
            VerbKind::Verify => Err(Error::refused("a tree has no checker to verify a solution")),
            _ => Ok(()),
        }
    }

    fn solve(&self, _: Method, meter: &mut Meter<'_>) -> Result<Answer<T::Solution>, Halt> {
        let tree = AnyTree::new(self.clone());
        Ok(Answer::of(Method::Backtrack, meter.charge(|search| tree.solve(search))))
    }

    fn tree(&self, _: Method, _: &Search) -> Result<AnyTree<T::Solution>, Halt> {
        Ok(AnyTree::new(self.clone()))
    }

    /// Only its own solutions come here, and its `enter` has passed those.
    fn check(&self, _: &T::Solution, _: &Search) -> Result<Verdict, Stop> {
        Ok(Ok(()))
    }
}

/// Repairs `landscape` by always taking a cheapest move on offer, with ties broken at random.
///
/// [`Search::noise`], [`Search::tabu`] and [`Method::Anneal`] vary that rule. Local search cannot
/// prove that there is no solution, so give it a limit where there may be none. The answer then has
/// the [`state`](Answer::state) that it had reached.
pub fn repair<L: Landscape>(landscape: L, search: &Search) -> Result<Answer<L::Solution>, Error> {
    const METHODS: &[Method] = &[Method::Repair];
    VerbKind::Solve.admit(search.method, "a landscape", METHODS)?;
    let method = VerbKind::Solve.in_effect(search.method, METHODS);
    tuning::admit(search, METHODS)?;
    metered(method, &search.started(), |meter| {
        Ok(Answer::local(method, repair::plainly(landscape, meter)))
    })
}
