//! The verb: a minimal set of names, and then the parts of each that are to blame.

use std::collections::HashMap;
use std::hash::Hash;

use super::shrink::{Shrunk, shrink};
use super::trial::Trials;
use crate::error::Error;
use crate::human::counted;
use crate::model::origin::Origin;
use crate::model::{Assignment, Model};
use crate::search::{Event, Meter, Method, Outcome, Search, Stats, Stop};
use crate::verbs::checked::stopped_as_outcome;
use crate::verbs::{Solvable, VerbKind};

/// The steps, nodes and clauses for finding the parts to blame, beyond those of the first proof, and what each trial counts as.
const WORK_FOR_PARTS: u64 = 20_000;
const WORK_OF_A_TRIAL: u64 = 300;

/// Why a model has no solution.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Explanation {
    /// A solution if there is one after all, whatever its objective. After a stop, neither is known.
    pub outcome: Outcome<Assignment>,
    /// Constraints that cannot hold together within the variables' domains, in the order of the model.
    pub conflict: Vec<Culprit>,
    /// Whether it is proved that none of them can be left out.
    pub minimal: bool,
    /// The limit that came before that was known.
    pub stop: Option<Stop>,
    /// All the work.
    pub stats: Stats,
}

/// The constraints of one name in a conflict.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Culprit {
    /// Their [label](Model::label), or else the number and the source line of one.
    pub name: String,
    /// The file and the line, such as "rota.rs:12".
    pub place: String,
    /// Where only some of an array or a loop are to blame, their indices.
    pub parts: Vec<String>,
}

/// Finds constraints that cannot hold together, of which none can be left out. Preferences play no part.
///
/// Constraints with the same [label](Model::label) count as one. A limit leaves the smallest set so far.
///
/// ```
/// use queenside::{Search, model::Model};
///
/// let mut model = Model::new();
/// let [x, y] = [(); 2].map(|()| model.int_var(0..=9));
/// for (name, rule) in [("late", x.at_least(8)), ("odd", (y % 2).equals(1)), ("before", (x + 2).at_most(y))] {
///     model.label(name);
///     model.add(rule);
/// }
/// let found = queenside::explain(&model, &Search::new())?;
/// assert_eq!(Vec::from_iter(found.conflict.iter().map(|it| &it.name)), ["late", "before"]);
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn explain(model: &Model, search: &Search) -> Result<Explanation, Error> {
    model.explain(&mut Meter::new(&search.started()))
}

impl Explanation {
    /// Whether there is anything to explain.
    pub(crate) fn begin(model: &Model, meter: &mut Meter<'_>) -> Result<Self, Error> {
        model.validate(VerbKind::Explain)?;
        VerbKind::Explain.admit(meter.search.method, Model::NAME, Model::METHODS)?;
        let mut model = model.clone();
        model.drop_goal();
        meter.search.tell(Event::Phase("searching"));
        let outcome = stopped_as_outcome(Method::Auto, model.decide(meter))?.outcome;
        let stop = if let Outcome::Stopped(stop) = outcome { Some(stop) } else { None };
        Ok(Self { outcome, conflict: Vec::new(), minimal: false, stop, stats: meter.stats })
    }
}

impl Model {
    pub(crate) fn explain(&self, meter: &mut Meter<'_>) -> Result<Explanation, Error> {
        let found = Explanation::begin(self, meter)?;
        if found.outcome == Outcome::NoSolution {
            Conflict::new(self.clone(), found.stats, meter)?.explanation(meter)
        } else {
            Ok(found)
        }
    }
}

/// Names that cannot hold together.
pub(crate) struct Conflict {
    /// It has no goal.
    model: Model,
    /// The work that it took to refute the whole of it.
    proof: Stats,
    /// The constraints of each name.
    blamed: Vec<Vec<usize>>,
    minimal: bool,
    stop: Option<Stop>,
}

impl Conflict {
    /// That of a model which has no solution, as a `proof` of that much work has shown.
    pub(crate) fn new(
        mut model: Model,
        proof: Stats,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Error> {
        meter.search.tell(Event::Phase("explaining"));
        model.drop_goal();
        let name = |number: usize| model.statements[number].origin.name("constraint", number);
        let named =
            (0..model.statements.len()).filter(|&it| model.statements[it].origin.place().is_some());
        let (groups, mut trials) = (grouped(named, name), Trials::new(&model, proof));
        let Shrunk { members, is_minimal, stop } =
            shrink(trials.runs(&groups, &[], meter)?, &mut |kept, omitted, patience| {
                let left = counted(kept.len() + omitted.len(), "constraint");
                meter.search.tell(Event::Bounds(&format!("a conflict of {left}")));
                trials.test(&groups, (kept, omitted), patience, meter)
            })?;
        let blamed = members.iter().map(|&member| groups[member].clone()).collect();
        Ok(Self { model, proof, blamed, minimal: is_minimal, stop })
    }

    fn origin(&self, number: usize) -> &Origin {
        &self.model.statements[number].origin
    }

    #[cfg(feature = "formats")]
    pub(crate) fn names(&self) -> impl Iterator<Item = String> {
        self.blamed.iter().map(|own| self.origin(own[0]).name("constraint", own[0]))
    }

    /// Narrows each name to its parts, as far as easy trials do.
    pub(crate) fn explanation(self, meter: &mut Meter<'_>) -> Result<Explanation, Error> {
        // A definition comes along with whatever uses it.
        let is_stated = |number: &usize| !matches!(self.origin(*number), Origin::Defines(..));
        let parts_of = |own: &Vec<usize>| {
            Some(grouped(own.iter().copied().filter(is_stated), |it| self.origin(it).part()))
                .filter(|parts| parts.len() > 1)
                .unwrap_or_else(|| vec![own.clone()])
        };
        let parted = Vec::from_iter(self.blamed.iter().map(parts_of));
        let is_needed = self.needed(&parted, meter)?;
        let culprit = |parts: &Vec<Vec<usize>>| {
            let needed =
                Vec::from_iter(parts.iter().map(|part| part[0]).filter(|&it| is_needed[it]));
            let first = needed.first().copied().unwrap_or(parts[0][0]);
            let named = needed.iter().filter_map(|&it| self.origin(it).part());
            Culprit {
                name: self.origin(first).name("constraint", first),
                place: self.origin(first).place().unwrap_or_default(),
                parts: named.filter(|_| needed.len() < parts.len()).collect(),
            }
        };
        Ok(Explanation {
            outcome: Outcome::NoSolution,
            conflict: parted.iter().map(culprit).collect(),
            minimal: self.minimal,
            stop: self.stop,
            stats: meter.stats,
        })
    }

    /// For each constraint, whether it is the first of a part that stays, among the names that have several.
    fn needed(
        &self,
        parted: &[Vec<Vec<usize>>],
        meter: &mut Meter<'_>,
    ) -> Result<Vec<bool>, Error> {
        let (divided, whole): (Vec<_>, Vec<_>) = parted.iter().partition(|parts| parts.len() > 1);
        let mut groups = Vec::from_iter(divided.into_iter().flatten().cloned());
        let whole = Vec::from_iter(whole.into_iter().flatten().flatten().copied());
        let (mut trials, count) = (Trials::new(&self.model, self.proof), groups.len());
        let runs = trials.runs(&groups, &whole, meter)?;
        groups.push(whole);
        let work = |stats: Stats| stats.steps + stats.nodes + stats.clauses;
        let mut end = work(meter.stats) + work(self.proof) + WORK_FOR_PARTS;
        let needed = shrink(runs, &mut |kept, omitted, _| {
            end = end.saturating_sub(WORK_OF_A_TRIAL);
            if work(meter.stats) >= end {
                return Err(Stop::Budget.into());
            }
            trials.test(&groups, (&[kept, &[count]].concat(), omitted), 0, meter)
        })?;
        let mut is_needed = vec![false; self.model.statements.len()];
        needed.members.iter().for_each(|&member| is_needed[groups[member][0]] = true);
        Ok(is_needed)
    }
}

/// The numbers that have the same key, in the order of the first of each.
pub(crate) fn grouped<K: Eq + Hash>(
    numbers: impl Iterator<Item = usize>,
    key: impl Fn(usize) -> K,
) -> Vec<Vec<usize>> {
    let (mut groups, mut places) = (Vec::<Vec<_>>::new(), HashMap::new());
    for number in numbers {
        let place = *places.entry(key(number)).or_insert(groups.len());
        groups.resize(groups.len().max(place + 1), Vec::new());
        groups[place].push(number);
    }
    groups
}
