//! A model as the engine of local search sees it: its starts, and which kind of step comes next.

use std::sync::Arc;

use super::advice::Wish;
use super::best::Best;
use super::breakout::{Breakout, Permit};
use super::cap::Cap;
use super::chains::Cheapest;
use super::evaluator::Evaluator;
use super::greedy;
use super::probe::Probe;
use super::proposer::{Aim, Proposer};
use super::violation::Violation;
use super::walk::Walk;
use crate::human::{counted, listed};
use crate::model::propagate::layout::Layout;
use crate::model::propagate::network::Network;
use crate::model::wording;
use crate::rng::{self, Rng};
use crate::search::portfolio::Effort;
use crate::search::repair::{Chooser, Landscape, LeastConflicts, Repair};
use crate::search::story::Namer;
use crate::search::{Meter, Restarts, Search, Stop};

/// The share of the restarts that begin afresh, though there is a solution or a start to go back to.
const FRESH: f64 = 0.3;
/// The work that steps get before a probe: in starts, in the last probe, and since the last solution.
const STARTS_BEFORE_PROBE: u64 = 10;
const PROBES_BEFORE_PROBE: u64 = 2;
const PATIENCE: u64 = 30 * Effort::MILLISECOND;
/// The most changes of a move that its story names.
const MOST_NAMED: usize = 4;

/// How it looks for a better solution than the best.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Course {
    /// Through states that violate constraints, under weights.
    Across,
    /// From solution to solution.
    Within,
}

/// Why a move is on offer.
#[derive(Clone, Copy)]
enum Motive {
    Aim(Aim),
    Good,
    Probe,
    Reheating,
}

pub(crate) struct ModelLandscape<'a> {
    model: &'a Layout,
    root: &'a Network,
    proposer: Proposer<'a>,
    cap: Cap,
    best: Best,
    breakout: Breakout,
    walk: Option<Walk>,
    probe: Option<Probe<'a>>,
    /// The work at which the next probe is due. There is none before the first start.
    next_probe: Option<u64>,
    /// The one move on offer.
    chosen: Cheapest,
    motive: Motive,
    search: Search,
}

impl<'a> ModelLandscape<'a> {
    pub(crate) fn new(
        model: &'a Layout,
        constraints: Vec<Arc<dyn Violation>>,
        root: &'a Network,
        course: Course,
        search: &Search,
    ) -> Self {
        let proposer = Proposer::new(Evaluator::new(model, constraints, &root.store));
        Self {
            model,
            root,
            cap: Cap::NONE,
            best: Best::new(root.store.len()),
            breakout: Breakout::new(&proposer),
            walk: (course == Course::Within).then(|| Walk::new(&proposer)),
            probe: None,
            next_probe: None,
            chosen: Cheapest::default(),
            motive: Motive::Probe,
            search: search.clone().observed(None),
            proposer,
        }
    }

    /// The engine on it, with restarts that suit its size. A walk has cycles in their place.
    pub(crate) fn repair(self) -> Repair<Self, LeastConflicts> {
        let restarts = match self.walk {
            Some(_) => Restarts::Never,
            None => Restarts::Luby(2000 + 10 * self.proposer.free.len() as u64),
        };
        let seed = self.search.seed;
        Repair::new(self, LeastConflicts, seed, restarts)
    }

    pub(crate) fn evaluator(&self) -> &Evaluator<'a> {
        &self.proposer.evaluator
    }

    /// Learns of a better solution than its own. A walk goes there only when it next reheats.
    pub(crate) fn beat(&mut self, values: &[i64]) {
        self.cap.lower(self.model.goal().cost(values));
        self.best.adopt(values, &self.proposer.free);
        if self.next_probe.is_some() && self.walk.is_none() {
            self.best.visit(&mut self.proposer.evaluator);
            self.proposer.evaluator.commit();
        }
    }

    /// Makes the present state, which has no conflicts, the best solution, and gives its cost.
    pub(crate) fn record(&mut self) -> i64 {
        let evaluator = &self.proposer.evaluator;
        self.best.record(evaluator);
        self.cap.lower(evaluator.cost());
        evaluator.cost()
    }

    /// All values of the solution that was recorded last. The state stays as it is.
    pub(crate) fn best(&mut self) -> Arc<[i64]> {
        let evaluator = &mut self.proposer.evaluator;
        let origin = evaluator.mark();
        self.best.visit(evaluator);
        let values = evaluator.values[..].into();
        evaluator.roll_back(origin);
        evaluator.work += 2 * evaluator.values.len() as u64;
        values
    }

    /// Leaves the step's move in `chosen`, if it has one.
    fn choose(&mut self, chooser: &mut Chooser<'_, ()>) -> Motive {
        let (bans, takes_any, rng) = (chooser.bans(), chooser.takes_any(), chooser.rng());
        let Self { proposer, chosen, .. } = self;
        let (origin, work) = (proposer.evaluator.mark(), proposer.evaluator.work);
        if origin.penalty == 0 {
            self.next_probe = self.next_probe.max(Some(work + PATIENCE));
        }
        let motive = match &mut self.walk {
            _ if takes_any => {
                let aim = Breakout::aim(&proposer.evaluator, self.cap, rng);
                let aim = rng.pick(&[aim, aim, aim, Aim::Wander]);
                proposer.attempt(aim, rng);
                Motive::Aim(aim)
            }
            Some(walk) if origin.penalty == 0 => {
                if !walk.reheat(rng) {
                    return Motive::Aim(walk.step(proposer, chosen, rng));
                }
                self.best.visit(&mut proposer.evaluator);
                Motive::Reheating
            }
            _ if Some(work) > self.next_probe => {
                let probe =
                    self.probe.get_or_insert_with(|| Probe::new(self.model, self.root, rng));
                // The engine learns of a stop at its own next look.
                let wait = probe.leap(proposer, chosen, &self.search).map_or(u64::MAX, |()| {
                    (1 + PROBES_BEFORE_PROBE) * (proposer.evaluator.work - work)
                });
                self.next_probe = Some(work.saturating_add(wait));
                return Motive::Probe;
            }
            _ if self.search.tabu.is_none() && proposer.take_good(self.cap) => Motive::Good,
            _ => {
                let aim = Breakout::aim(&proposer.evaluator, self.cap, rng);
                let permit: Permit<'_> = &|it| {
                    it.changes(origin).next().is_none_or(|first| !bans.forbid(attribute(first)))
                };
                let permit = self.search.tabu.map(|_| permit);
                self.breakout.step(proposer, (aim, &mut self.cap), permit, chosen, rng);
                return Motive::Aim(aim);
            }
        };
        chosen.consider(0.0, &proposer.evaluator, origin);
        proposer.evaluator.roll_back(origin);
        motive
    }

    fn focus(&self, name: Namer<'_>) -> String {
        match self.motive {
            Motive::Aim(Aim::Mend(number)) => {
                wording::constraint(&*self.evaluator().constraints[number as usize], name)
            }
            _ => "the bound on the objective".into(),
        }
    }
}

/// Tabu knows a move by its first change.
fn attribute((index, value): Wish) -> u64 {
    rng::mix(index.into(), value as u64)
}

impl Landscape for ModelLandscape<'_> {
    /// A move may change any number of variables, so the landscape keeps the one that it offers.
    type Move = ();
    type Solution = Vec<i64>;

    fn start(&mut self, rng: &mut Rng, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let Proposer { evaluator, free, .. } = &mut self.proposer;
        let is_again = self.next_probe.is_some();
        let best = self.best.values().filter(|_| !is_again || rng.fraction() >= FRESH);
        let mut values = self.root.store.partial();
        match best {
            Some(best) => {
                values = evaluator.values.clone();
                free.iter().for_each(|&index| values[index as usize] = best[index as usize]);
            }
            None => {
                let start = self.model.start_within(&self.root.store);
                let start = start.filter(|_| !is_again || rng.fraction() >= FRESH);
                if let Some(start) = start {
                    free.iter().for_each(|&index| values[index as usize] = start[index as usize]);
                }
                greedy::complete(evaluator, &mut values, is_again && rng.below(2) == 0, rng, meter)?
            }
        }
        evaluator.reopen(&values);
        self.breakout.restart(best.is_none(), evaluator);
        self.best.stray(free.iter().copied());
        self.next_probe.get_or_insert(STARTS_BEFORE_PROBE * evaluator.work);
        Ok(())
    }

    fn conflicts(&self) -> u64 {
        self.cap.conflicts((self.evaluator().ledger.penalty, self.evaluator().cost()))
    }

    fn candidates(&mut self, chooser: &mut Chooser<'_, ()>) {
        let (before, cap) = (self.conflicts(), self.cap);
        self.proposer.evaluator.holds.now += 1;
        self.chosen.clear();
        self.breakout.has_raised = false;
        self.motive = self.choose(chooser);
        if let Some(&first) = self.chosen.changes.first() {
            let price = cap.conflicts(self.chosen.result) as i64 - before as i64;
            chooser.offer_with((), price, attribute(first));
        }
    }

    fn apply(&mut self, (): ()) {
        self.chosen.make(&mut self.proposer.evaluator);
        self.proposer.evaluator.commit();
        self.best.stray(self.chosen.changes.iter().map(|&(index, _)| index));
    }

    fn solution(&self) -> Vec<i64> {
        self.evaluator().values.clone()
    }

    fn undoing(&self, (): ()) -> Option<u64> {
        let &(index, _) = self.chosen.changes.first()?;
        Some(attribute((index, self.evaluator().values[index as usize])))
    }

    fn describe(&self, (): (), name: Namer<'_>) -> String {
        let (values, changes) = (&self.evaluator().values, &self.chosen.changes);
        let change = |&(index, new): &Wish| {
            format!("{} from {} to {new}", name(index), values[index as usize])
        };
        let (named, rest) = changes.split_at(changes.len().min(MOST_NAMED));
        let rest = (!rest.is_empty()).then(|| counted(rest.len(), "other change"));
        let changes = listed(named.iter().map(change).chain(rest), "and");
        match self.motive {
            Motive::Aim(Aim::Wander) => format!("{changes}, at random"),
            Motive::Aim(_) => format!("{changes}, to mend {}", self.focus(name)),
            Motive::Good => format!("{changes}, which an earlier step found good"),
            Motive::Probe => format!("{changes}, as propagation suggests"),
            Motive::Reheating => format!("{changes}, back to the best solution"),
        }
    }

    fn impasse(&self, name: Namer<'_>) -> Option<String> {
        let raising = || format!("none that was tried helps, so {} gains weight", self.focus(name));
        self.breakout.has_raised.then(raising)
    }
}
