//! Clause learning on a model: on all of it, and in turn around the incumbent.

use super::known::{Known, Stepped};
use super::neighbourhoods::Neighbourhoods;
use crate::model::clauses::encoder::{Encoder, Ladder, TooLarge};
use crate::model::propagate::network::Network;
use crate::model::{Flat, Var};
use crate::rng::Rng;
use crate::search::portfolio::{Effort, Reply, Turn};
use crate::search::sat::{Lit, Sat};
use crate::search::{Meter, Search, Stop};

/// The clauses that one try at encoding may make. A larger one waits until it is paid for.
const ROOMS: [u64; 4] = [1 << 15, 1 << 18, 1 << 20, 6 << 20];
/// The effort of making a clause, of propagating a literal, and of learning a clause.
const MAKING: u64 = 150;
const PROPAGATING: u64 = 110;
const LEARNING: u64 = 6000;

pub(crate) struct Learner<'a> {
    model: &'a Flat,
    root: &'a Network,
    rooms: &'static [u64],
    saved: u64,
    encoded: Option<Clauses>,
    neighbourhoods: Neighbourhoods,
    rng: Rng,
    /// The effort that went into the whole model, less that which went into neighbourhoods.
    lead: i64,
}

struct Clauses {
    sat: Sat,
    ladders: Vec<Ladder>,
    /// The effort that a learnt clause has lately taken.
    pace: u64,
    /// The clauses to learn in the next search of the whole model.
    quota: u64,
}

impl Clauses {
    fn new(
        model: &Flat,
        root: &Network,
        room: u64,
        search: &Search,
    ) -> (Result<Self, TooLarge>, u64) {
        let mut encoder = match Encoder::new(&root.store, root.store.len() as u32, room, search) {
            Ok(encoder) => encoder,
            Err(too_large) => return (Err(too_large), 0),
        };
        let encoded = model.active(root).try_for_each(|it| it.clauses.encode(&mut encoder));
        let Encoder { sat, ladders, room: left, .. } = encoder;
        (encoded.map(|()| Self { sat, ladders, pace: 10 * LEARNING, quota: 200 }), room - left)
    }

    fn at_least(&self, var: Var, value: i64) -> Lit {
        self.ladders[var.index as usize].at_least(value - var.offset)
    }

    /// The outcome, and the effort that it took.
    fn solve(
        &mut self,
        assumptions: &[Lit],
        clauses: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(Turn<()>, u64), Stop> {
        let (propagated, learnt) = (self.sat.propagations(), meter.stats.clauses);
        let turn = self.sat.solve(assumptions, clauses, meter)?;
        let learnt = meter.stats.clauses - learnt;
        let effort = PROPAGATING * (self.sat.propagations() - propagated) + LEARNING * (learnt + 1);
        self.pace = (self.pace + effort / (learnt + 1)) / 2;
        Ok((turn, effort))
    }

    fn values(&self) -> impl Iterator<Item = i64> {
        self.ladders.iter().map(|ladder| {
            ladder.values[ladder.rungs.partition_point(|&rung| self.sat.holds(rung)) - 1]
        })
    }
}

impl<'a> Learner<'a> {
    pub(crate) fn new(model: &'a Flat, root: &'a Network, seed: u64) -> Self {
        let neighbourhoods = Neighbourhoods::new(model.layout.decisions(&root.store), root);
        Self {
            model,
            root,
            rooms: &ROOMS,
            saved: 0,
            encoded: None,
            neighbourhoods,
            rng: Rng::stream(seed, "learner", 0),
            lead: 0,
        }
    }

    fn encode(&mut self, effort: &mut Effort, search: &Search) -> Stepped {
        let [room, larger @ ..] = self.rooms else { return Ok(Reply::Resign) };
        self.saved += effort.buy(Effort::MILLISECOND);
        // A quarter is paid first, since few models fill the room, and the rest afterwards.
        if self.saved >= MAKING * room / 4 {
            let (encoded, made) = Clauses::new(self.model, self.root, *room, search);
            search.proceed()?;
            effort.spend((MAKING * made).saturating_sub(self.saved));
            (self.encoded, self.rooms, self.saved) =
                (encoded.ok(), larger, self.saved.saturating_sub(MAKING * made));
        }
        Ok(Reply::Pause)
    }

    pub(super) fn step(
        &mut self,
        known: &mut Known,
        effort: &mut Effort,
        meter: &mut Meter<'_>,
    ) -> Stepped {
        let Some(clauses) = &mut self.encoded else { return self.encode(effort, meter.search) };
        let goal = self.model.layout.goal();
        if let Some(cost) = goal.best_cost(known) {
            let var = goal.var;
            let is_better = if goal.sign > 0 {
                !clauses.at_least(var, cost)
            } else {
                clauses.at_least(var, 1 - cost)
            };
            clauses.sat.clause([is_better]);
        }
        let centre = known.incumbent().filter(|_| self.lead > 0);
        let mut kept = centre.map_or_else(Vec::new, |centre| {
            self.neighbourhoods.kept(self.root, centre, &mut self.rng)
        });
        self.rng.shuffle(&mut kept);
        let keeps = |var: Var| {
            centre.map(|centre| {
                [clauses.at_least(var, var.of(centre)), !clauses.at_least(var, var.of(centre) + 1)]
            })
        };
        let assumptions: Vec<Lit> = kept.into_iter().filter_map(keeps).flatten().collect();
        // Each search begins the library's restarts anew, so those of the whole model grow, and run into debt.
        let length = match centre {
            Some(_) => 100 * self.neighbourhoods.patience(),
            None => clauses.quota.min(50 + 400 * Effort::MILLISECOND / clauses.pace),
        };
        let (turn, work) = clauses.solve(&assumptions, length, meter)?;
        effort.spend(work + 50 * assumptions.len() as u64);
        if centre.is_some() {
            self.neighbourhoods.report(turn != Turn::Paused, turn == Turn::Solved(()), work);
            self.lead -= work as i64;
        } else {
            clauses.quota += if turn == Turn::Paused { length / 3 } else { 0 };
            self.lead += known.incumbent().map_or(0, |_| work as i64);
        }
        match turn {
            Turn::Solved(()) => goal.offer(clauses.values().collect(), known),
            Turn::NoSolution if assumptions.is_empty() => {
                return Ok(Reply::Answer(known.exhaustion(())));
            }
            Turn::NoSolution | Turn::Paused => {}
        }
        Ok(Reply::Pause)
    }
}
