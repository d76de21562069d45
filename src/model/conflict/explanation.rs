//! The verb: a minimal set of names, and then the parts of each that are to blame.

use std::collections::HashMap;
use std::hash::Hash;

use super::shrink::{Shrunk, shrink};
use super::trial::Trials;
use crate::error::Error;
use crate::human::counted;
use crate::model::{Assignment, Model};
use crate::search::{Event, Halt, Meter, Method, Outcome, Search, Stats, Stop};
use crate::verbs::checked::stopped_as_outcome;
use crate::verbs::{Solvable, VerbKind};

/// The most trials that look for the parts to blame, once the names are known.
const MOST_TRIALS_OF_PARTS: u32 = 400;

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
            self.explain_refuted(found.stats, meter)
        } else {
            Ok(found)
        }
    }

    /// The same for a model that has no solution, as a `proof` of that much work has shown.
    pub(crate) fn explain_refuted(
        &self,
        proof: Stats,
        meter: &mut Meter<'_>,
    ) -> Result<Explanation, Error> {
        meter.search.tell(Event::Phase("explaining"));
        let mut model = self.clone();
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
        let blamed = Vec::from_iter(members.iter().map(|&member| &groups[member][..]));
        let conflict = model.culprits(&blamed, &mut trials, meter)?;
        Ok(Explanation {
            outcome: Outcome::NoSolution,
            conflict,
            minimal: is_minimal,
            stop,
            stats: meter.stats,
        })
    }

    /// Narrows each of the names that are `blamed` to its parts, as far as easy trials do.
    fn culprits(
        &self,
        blamed: &[&[usize]],
        trials: &mut Trials<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Culprit>, Error> {
        let origin = |number: usize| &self.statements[number].origin;
        let parted = Vec::from_iter(
            blamed.iter().map(|it| grouped(it.iter().copied(), |it| origin(it).part())),
        );
        let (divided, whole): (Vec<_>, Vec<_>) = parted.iter().partition(|parts| parts.len() > 1);
        let mut groups = Vec::from_iter(divided.into_iter().flatten().cloned());
        let (count, mut left) = (groups.len(), MOST_TRIALS_OF_PARTS);
        let whole = Vec::from_iter(whole.into_iter().flatten().flatten().copied());
        let runs = trials.runs(&groups, &whole, meter)?;
        groups.push(whole);
        let needed = shrink(runs, &mut |kept, omitted, patience| {
            left = left.checked_sub(1).filter(|_| patience == 0).ok_or(Halt::from(Stop::Budget))?;
            trials.test(&groups, (&[kept, &[count]].concat(), omitted), 0, meter)
        })?;
        let mut is_needed = vec![false; self.statements.len()];
        needed.members.iter().for_each(|&member| is_needed[groups[member][0]] = true);
        let culprit = |parts: &Vec<Vec<usize>>| {
            let needed =
                Vec::from_iter(parts.iter().map(|part| part[0]).filter(|&it| is_needed[it]));
            let first = needed.first().copied().unwrap_or(parts[0][0]);
            let named = needed
                .iter()
                .filter_map(|&it| origin(it).part())
                .filter(|_| needed.len() < parts.len());
            Culprit {
                name: origin(first).name("constraint", first),
                place: origin(first).place().unwrap_or_default(),
                parts: named.collect(),
            }
        };
        Ok(parted.iter().map(culprit).collect())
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
