//! Clause learning on a model: on all of it, and in turn around the incumbent.

use std::sync::Arc;

use super::known::Play;
use super::neighbourhoods::Neighbourhoods;
use crate::model::clauses::encoder::Encoder;
use crate::model::propagate::network::Network;
use crate::model::{Flat, Var};
use crate::rng::Rng;
use crate::search::portfolio::{Effort, Reply, Turn, in_steps};
use crate::search::sat::{Lit, Tuning};
use crate::search::{Method, Search};

/// The clauses that one try at encoding may make. A larger one waits until it is paid for.
const ROOMS: [u64; 4] = [1 << 15, 1 << 18, 1 << 20, 6 << 20];
/// The effort of making a clause.
const MAKING: u64 = 150;
const TUNING: Tuning =
    Tuning { per_clause: 6000, per_propagation: 110, pace: 60_000, is_patient: false };

/// The clauses of a model, unless they need more than `room`, and the effort that the try took.
fn encode(model: &Flat, root: &Network, room: u64, search: &Search) -> (Option<Encoder>, u64) {
    let mut encoder = Encoder::new(TUNING, search);
    // Beside other methods, trying one solution after another would only take their time.
    (encoder.room, encoder.is_lazy) = (room, search.method == Method::Sat);
    let is_whole = encoder.domains(&root.store).is_ok()
        && model.active(root).all(|it| it.clauses.encode(&mut encoder).is_ok());
    let work = MAKING * (room - encoder.room);
    (is_whole.then_some(encoder), work)
}

pub(super) fn learning<'a>(model: &'a Flat, root: &'a Network, _: &Search) -> Play<'a> {
    let (mut rooms, mut saved, mut play) = (&ROOMS[..], 0, None::<Play<'a>>);
    Box::new(move |known, effort, meter| {
        if play.is_none() && effort.left() > 0 {
            let [room, larger @ ..] = rooms else { return Ok(Reply::Resign) };
            saved += effort.buy(Effort::MILLISECOND);
            // A quarter is paid first, since few models fill the room, and the rest afterwards.
            if saved >= MAKING * room / 4 {
                let (encoded, work) = encode(model, root, *room, meter.search);
                meter.search.proceed()?;
                effort.spend(work.saturating_sub(saved));
                (rooms, saved) = (larger, saved.saturating_sub(work));
                play = encoded.map(|clauses| searching(clauses, model, root, meter.search.seed));
            }
        }
        play.as_mut().map_or(Ok(Reply::Pause), |play| play(known, effort, meter))
    })
}

fn searching<'a>(mut clauses: Encoder, model: &'a Flat, root: &'a Network, seed: u64) -> Play<'a> {
    let (goal, mut rng) = (model.layout.goal(), Rng::stream(seed, "learner", 0));
    let mut neighbourhoods =
        Neighbourhoods::new(model.layout.decisions(&root.store), model.layout.goal().var, root);
    // The clauses to learn in the next search of the whole model.
    let mut quota = 200_u64;
    // The effort that went into the whole model, less that which went into neighbourhoods.
    let mut lead = 0;
    in_steps(move |known, effort, meter| {
        if let Some(cost) = goal.best_cost(known) {
            let var = goal.var;
            let is_better = if goal.sign > 0 {
                !clauses.at_least(var, cost)
            } else {
                clauses.at_least(var, 1 - cost)
            };
            clauses.sat.clause([is_better]);
        }
        let centre = known.incumbent().filter(|_| lead > 0);
        let mut kept =
            centre.map_or_else(Vec::new, |centre| neighbourhoods.kept(root, centre, &mut rng));
        rng.shuffle(&mut kept);
        let keeps = |var: Var| centre.map(|centre| clauses.fixing(var, var.of(centre)));
        let assumptions: Vec<Lit> = kept.into_iter().filter_map(keeps).flatten().collect();
        // Each search begins the library's restarts anew, so those of the whole model grow, and run into debt.
        let length = match centre {
            Some(_) => 100 * neighbourhoods.patience(),
            None => quota.min(50 + clauses.sat.clauses_for(400 * Effort::MILLISECOND)),
        };
        let (turn, work) = clauses.sat.solve(&assumptions, length, meter)?;
        effort.spend(work + 50 * assumptions.len() as u64);
        if centre.is_some() {
            neighbourhoods.report(turn != Turn::Paused, turn == Turn::Solved(()), work);
            lead -= work as i64;
        } else {
            quota += if turn == Turn::Paused { length / 3 } else { 0 };
            lead += known.incumbent().map_or(0, |_| work as i64);
        }
        match turn {
            Turn::Solved(()) => {
                let values: Arc<[i64]> = clauses.solution().collect();
                match model.active(root).find_map(|it| it.clauses.objection(&clauses, &values)) {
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
    })
}
