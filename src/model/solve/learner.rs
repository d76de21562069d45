//! Clause learning on a model: on all of it, and in turn around the incumbent.

use std::sync::Arc;

use super::known::{Known, Stepped};
use super::neighbourhoods::Neighbourhoods;
use crate::model::clauses::encoder::Encoder;
use crate::model::propagate::network::Network;
use crate::model::{Flat, Var};
use crate::rng::Rng;
use crate::search::portfolio::{Effort, Reply, Turn};
use crate::search::sat::{Lit, Tuning};
use crate::search::{Meter, Method, Search};

/// The clauses that one try at encoding may make. A larger one waits until it is paid for.
const ROOMS: [u64; 4] = [1 << 15, 1 << 18, 1 << 20, 6 << 20];
/// The effort of making a clause.
const MAKING: u64 = 150;
const TUNING: Tuning =
    Tuning { per_clause: 6000, per_propagation: 110, pace: 60_000, is_patient: false };

pub(crate) struct Learner<'a> {
    model: &'a Flat,
    root: &'a Network,
    rooms: &'static [u64],
    saved: u64,
    encoded: Option<Encoder>,
    /// The clauses to learn in the next search of the whole model.
    quota: u64,
    neighbourhoods: Neighbourhoods,
    rng: Rng,
    /// The effort that went into the whole model, less that which went into neighbourhoods.
    lead: i64,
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
            quota: 200,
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
            let mut encoder = Encoder::new(TUNING, search);
            // Beside other methods, trying one solution after another would only take their time.
            (encoder.room, encoder.is_lazy) = (*room, search.method == Method::Sat);
            let encoded = encoder.domains(&self.root.store).and_then(|()| {
                self.model.active(self.root).try_for_each(|it| it.clauses.encode(&mut encoder))
            });
            let made = room - encoder.room;
            search.proceed()?;
            effort.spend((MAKING * made).saturating_sub(self.saved));
            (self.encoded, self.rooms, self.saved) =
                (encoded.ok().map(|()| encoder), larger, self.saved.saturating_sub(MAKING * made));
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
        let keeps = |var: Var| centre.map(|centre| clauses.fixing(var, var.of(centre)));
        let assumptions: Vec<Lit> = kept.into_iter().filter_map(keeps).flatten().collect();
        // Each search begins the library's restarts anew, so those of the whole model grow, and run into debt.
        let length = match centre {
            Some(_) => 100 * self.neighbourhoods.patience(),
            None => self.quota.min(50 + clauses.sat.clauses_for(400 * Effort::MILLISECOND)),
        };
        let (turn, work) = clauses.sat.solve(&assumptions, length, meter)?;
        effort.spend(work + 50 * assumptions.len() as u64);
        if centre.is_some() {
            self.neighbourhoods.report(turn != Turn::Paused, turn == Turn::Solved(()), work);
            self.lead -= work as i64;
        } else {
            self.quota += if turn == Turn::Paused { length / 3 } else { 0 };
            self.lead += known.incumbent().map_or(0, |_| work as i64);
        }
        match turn {
            Turn::Solved(()) => {
                let values: Arc<[i64]> = clauses.solution().collect();
                match self
                    .model
                    .active(self.root)
                    .find_map(|it| it.clauses.objection(clauses, &values))
                {
                    Some(objection) => {
                        clauses.sat.clause(objection);
                        meter.stats.clauses += 1;
                    }
                    None => goal.offer(values, known),
                }
            }
            Turn::NoSolution if assumptions.is_empty() => {
                return Ok(Reply::Answer(known.exhaustion(())));
            }
            Turn::NoSolution | Turn::Paused => {}
        }
        Ok(Reply::Pause)
    }
}
