//! Which variable to branch on, and how.

use std::sync::Arc;

use super::network::Network;
use super::store::{Pruned, Store};
use crate::model::var::Var;
use crate::rng::Rng;

/// A decision compares at most so many variables, and a dive through all of them about so many in all.
const MOST_COMPARED: usize = 1 << 12;
const MOST_COMPARED_IN_ALL: usize = 1 << 26;

/// Which open variable comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pick {
    InputOrder,
    FirstFail,
    AntiFirstFail,
    Smallest,
    Largest,
    MaxRegret,
    /// The fewest values for the failures that it had a part in (Boussemart and others).
    Weighted,
}

/// Which of its values come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Min,
    Max,
    Median,
    Random,
    Split,
    ReverseSplit,
}

/// Variables that are all fixed before the next phase begins.
#[derive(Clone, Debug)]
pub(crate) struct Phase {
    pub(crate) vars: Vec<Var>,
    pub(crate) pick: Pick,
    pub(crate) choice: Choice,
}

/// A variable is within a range, which is one value or one end of its domain.
#[derive(Clone, Copy)]
pub(crate) struct Decision {
    pub(crate) var: Var,
    pub(crate) low: i64,
    pub(crate) high: i64,
}

impl Decision {
    pub(crate) fn take(self, store: &mut Store) -> Pruned {
        store.narrow(self.var, self.low, self.high)
    }

    pub(crate) fn refute(self, store: &mut Store) -> Pruned {
        match store.bounds(self.var) {
            (low, _) if self.low <= low => store.at_least(self.var, self.high + 1),
            (_, high) if self.high >= high => store.at_most(self.var, self.low - 1),
            _ => store.remove(self.var, self.low),
        }
    }
}

/// All variables before this place in the phases are fixed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    phase: usize,
    place: usize,
}

/// Phases that cover every variable.
pub(crate) type Plan = Arc<[Phase]>;

/// Follows a plan, and learns from failures.
#[derive(Clone)]
pub(crate) struct Brancher {
    pub(crate) plan: Plan,
    /// Values to try first wherever they are left.
    pub(crate) guide: Option<Arc<[i64]>>,
    /// One choice in so many takes a random value.
    pub(crate) whim: Option<usize>,
    weights: Vec<f32>,
    /// What the next failure weighs. It grows, so that old ones fade.
    bump: f32,
    /// The variable whose decision failed last, which is tried again first (Lecoutre and others).
    last_conflict: Option<Var>,
    pub(crate) rng: Rng,
}

impl Brancher {
    pub(crate) fn new(plan: Plan, network: &Network, rng: Rng) -> Self {
        let weights = (0..network.store.len() as u32)
            .map(|index| 1.0 + network.degree(Var::plain(index)) as f32)
            .collect();
        Self { plan, guide: None, whim: None, weights, bump: 1.0, last_conflict: None, rng }
    }

    /// The next decision, unless all variables are fixed.
    pub(crate) fn decide(&mut self, store: &mut Store, cursor: &mut Cursor) -> Option<Decision> {
        let (var, choice) = self.select(store, cursor)?;
        let (low, high) = store.bounds(var);
        let middle = low + (high - low) / 2;
        let guided = self
            .guide
            .as_ref()
            .map(|guide| var.of(guide))
            .filter(|&value| (low..=high).contains(&value) && store.contains(var, value));
        let is_whim = self.whim.is_some_and(|odds| self.rng.below(odds) == 0);
        let value = match (guided, choice) {
            (_, choice) if is_whim || choice == Choice::Random => store.random(var, &mut self.rng),
            (Some(value), _) => value,
            (_, Choice::Split) => return Some(Decision { var, low, high: middle }),
            (_, Choice::ReverseSplit) => return Some(Decision { var, low: middle + 1, high }),
            (_, Choice::Median) if store.is_exact(var) => {
                store.values(var).nth((store.size(var) as usize - 1) / 2)?
            }
            (_, Choice::Median) => middle,
            (_, Choice::Max) => high,
            _ => low,
        };
        // Without bits an inner value could not be refuted, so it first becomes an end.
        Some(Decision {
            var,
            low: if store.is_exact(var) || value == high { value } else { low },
            high: value,
        })
    }

    fn select(&mut self, store: &mut Store, cursor: &mut Cursor) -> Option<(Var, Choice)> {
        let (phase, open) = loop {
            let phase = self.plan.get(cursor.phase)?;
            let fixed =
                phase.vars[cursor.place..].iter().take_while(|&&var| store.size(var) == 1).count();
            store.work += 2 * fixed as u64;
            cursor.place += fixed;
            match &phase.vars[cursor.place..] {
                [] => *cursor = Cursor { phase: cursor.phase + 1, place: 0 },
                open if phase.pick == Pick::InputOrder => break (phase, &open[..1]),
                open => {
                    let most = (MOST_COMPARED_IN_ALL / phase.vars.len()).clamp(16, MOST_COMPARED);
                    break (phase, &open[..open.len().min(most)]);
                }
            }
        };
        if let Some(var) =
            self.last_conflict.filter(|&var| phase.pick == Pick::Weighted && store.size(var) > 1)
        {
            return Some((var, phase.choice));
        }
        self.last_conflict = None;
        store.work += 3 * open.len() as u64;
        let score = |var: Var| match phase.pick {
            Pick::InputOrder | Pick::FirstFail => store.size(var) as f64,
            Pick::AntiFirstFail => -(store.size(var) as f64),
            Pick::Smallest => store.low(var) as f64,
            Pick::Largest => -store.high(var) as f64,
            Pick::MaxRegret => {
                store.next(var, store.low(var) + 1).map_or(0, |next| store.low(var) - next) as f64
            }
            Pick::Weighted => f64::from(store.size(var) as f32 / self.weights[var.index as usize]),
        };
        let scored = open.iter().filter(|&&var| store.size(var) > 1).map(|&var| (score(var), var));
        let (_, var) = scored.reduce(|best, own| if own.0 < best.0 { own } else { best })?;
        Some((var, phase.choice))
    }

    /// Blames the variables of the constraint that failed, and the one that was decided.
    pub(crate) fn blame(&mut self, decided: Option<Var>, network: &mut Network) {
        const GROWTH: f32 = 1.001;
        const HEAVIEST: f32 = 1e20;
        let scope = network.conflict();
        let (each, work) = (self.bump * 2.0 / scope.len().clamp(2, 16) as f32, scope.len() as u64);
        scope.iter().for_each(|var| self.weights[var.index as usize] += each);
        decided.into_iter().for_each(|var| self.weights[var.index as usize] += self.bump);
        network.store.work += 2 * work;
        self.last_conflict = self.last_conflict.or(decided);
        self.bump *= GROWTH;
        if self.bump > HEAVIEST {
            self.weights.iter_mut().for_each(|weight| *weight = (*weight / HEAVIEST).max(1e-10));
            self.bump /= HEAVIEST;
        }
    }

    pub(crate) fn restart(&mut self, plan: &Plan) {
        (self.plan, self.last_conflict) = (plan.clone(), None);
    }
}
