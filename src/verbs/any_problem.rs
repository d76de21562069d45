//! A problem with its types erased.

use std::any::{Any, TypeId};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::{Answer, Bounds, Counting, Problem, Reference, Uniformity, VerbKind, Verdict};
use crate::error::Error;
use crate::search::aims::Boxed;
use crate::search::backtrack::{Listed, Sink};
use crate::search::estimate::Estimate;
use crate::search::optimiser::Objective;
use crate::search::tree::ErasedTree;
use crate::search::{Halt, Meter, Method, Outcome, Search, Stop};

/// A solution of the problem that gave it.
pub(crate) struct AnySolution(pub(super) Boxed);

const OWN_TYPE: &str = "a solution goes back only to the problem that gave it";

impl AnySolution {
    pub(crate) fn new(solution: impl Any + Send) -> Self {
        Self(Box::new(solution))
    }

    pub(crate) fn get<S: Any>(&self) -> &S {
        self.0.downcast_ref().expect(OWN_TYPE)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn peek<S: Any>(&self) -> Option<&S> {
        self.0.downcast_ref()
    }

    #[cfg(target_family = "wasm")]
    pub(crate) fn as_any(&self) -> &dyn Any {
        &*self.0
    }

    pub(crate) fn fingerprint<S: Any + Hash>(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(self.get::<S>())
    }

    pub(crate) fn take<S: Any>(self) -> S {
        *self.0.downcast().expect(OWN_TYPE)
    }
}

/// Tells the solutions of one problem apart.
pub(crate) type Fingerprint = fn(&AnySolution) -> u64;

/// Earlier solutions, and in how many values the next must differ from each.
pub(crate) type Rivals<'a> = (&'a [&'a AnySolution], u64);

type Held = (Box<dyn AnyProblem>, Bounds);

/// [`Solvable`](super::Solvable), which documents the methods, for any type of solution.
pub(crate) trait AnyProblem: Send + Sync {
    fn description(&self) -> String;
    /// Refuses a verb or a method that the problem does not take as it stands.
    fn admit(&self, verb: VerbKind, method: Method) -> Result<(), Error>;
    fn usable_methods(&self) -> Vec<Method>;
    fn solution_type(&self) -> TypeId;
    fn objective(&self) -> Option<Objective>;
    fn value_of(&self, solution: &AnySolution) -> Option<Bounds>;
    fn is_started(&self) -> bool;
    /// One solution, or with `rivals` an alternative to them.
    fn search(
        &self,
        rivals: Option<Rivals<'_>>,
        method: Method,
        meter: &mut Meter<'_>,
    ) -> Result<Answer<AnySolution>, Halt>;
    /// Adds the changes and the broken preferences of its solution.
    fn annotate(&self, answer: &mut Answer<AnySolution>);
    fn held(&self, meter: &mut Meter<'_>) -> Result<Option<Held>, Halt>;
    fn shape(&self, method: Method, search: &Search) -> Result<ErasedTree, Halt>;
    fn counting(&self, method: Method, meter: &mut Meter<'_>) -> Result<Counting<'_>, Halt>;
    fn enumerate(
        &self,
        method: Method,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, AnySolution>,
    ) -> Result<Answer<Listed>, Halt>;
    fn draw(
        &self,
        count: u64,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, AnySolution>,
    ) -> Result<Answer<Uniformity>, Halt>;
    fn annealed_count(&self, runs: Option<u64>, meter: &mut Meter<'_>) -> Result<Estimate, Halt>;
    fn known_figures(&self) -> Vec<Reference>;
    fn judge(&self, solution: &AnySolution, search: &Search) -> Result<Verdict, Stop>;
}

impl<P: Problem> AnyProblem for P {
    fn description(&self) -> String {
        self.describe()
    }

    fn admit(&self, verb: VerbKind, method: Method) -> Result<(), Error> {
        verb.admit(method, P::NAME, P::METHODS)?;
        self.validate(verb)
    }

    fn usable_methods(&self) -> Vec<Method> {
        self.methods()
    }

    fn solution_type(&self) -> TypeId {
        TypeId::of::<P::Solution>()
    }

    fn objective(&self) -> Option<Objective> {
        self.sense().map(|sense| Objective { sense, decimals: self.decimals() })
    }

    fn value_of(&self, solution: &AnySolution) -> Option<Bounds> {
        self.value(solution.get())
    }

    fn is_started(&self) -> bool {
        self.has_start()
    }

    fn annotate(&self, answer: &mut Answer<AnySolution>) {
        if let Outcome::Solved(solution) = &answer.outcome {
            answer.changes = self.has_start().then(|| self.changes(solution.get()));
            answer.broken = self.broken(solution.get());
        }
    }

    fn search(
        &self,
        rivals: Option<Rivals<'_>>,
        method: Method,
        meter: &mut Meter<'_>,
    ) -> Result<Answer<AnySolution>, Halt> {
        // The engine anneals by its settings, on the landscape of a local method.
        let (search, own) = (
            meter.search.clone().method(method),
            if method == Method::Anneal { self.annealed() } else { method },
        );
        let answer = meter.under(&search, |meter| match rivals {
            None => self.solve(own, meter),
            Some((earlier, apart)) => self.alternative(
                &Vec::from_iter(earlier.iter().map(|it| it.get())),
                apart,
                own,
                meter,
            ),
        })?;
        Ok(Answer {
            method: if answer.method == own { method } else { answer.method },
            ..answer.map(AnySolution::new)
        })
    }

    fn held(&self, meter: &mut Meter<'_>) -> Result<Option<Held>, Halt> {
        Ok(self.at_optimum(meter)?.map(|(held, bounds)| (Box::new(held) as _, bounds)))
    }

    fn shape(&self, method: Method, search: &Search) -> Result<ErasedTree, Halt> {
        Ok(self.tree(method, search)?.into())
    }

    fn counting(&self, method: Method, meter: &mut Meter<'_>) -> Result<Counting<'_>, Halt> {
        self.counter(method, meter)
    }

    fn enumerate(
        &self,
        method: Method,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, AnySolution>,
    ) -> Result<Answer<Listed>, Halt> {
        self.list(method, meter, &mut |solution| sink(AnySolution::new(solution)))
    }

    fn draw(
        &self,
        count: u64,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, AnySolution>,
    ) -> Result<Answer<Uniformity>, Halt> {
        self.sample(count, meter, &mut |solution| sink(AnySolution::new(solution)))
    }

    fn annealed_count(&self, runs: Option<u64>, meter: &mut Meter<'_>) -> Result<Estimate, Halt> {
        self.anneal_count(runs, meter)
    }

    fn known_figures(&self) -> Vec<Reference> {
        self.references()
    }

    fn judge(&self, solution: &AnySolution, search: &Search) -> Result<Verdict, Stop> {
        self.check(solution.get(), search)
    }
}
