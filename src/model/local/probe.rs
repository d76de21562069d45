//! A move of any size: all values anew, greedily and with propagation. It never goes back, so a variable that has
//! no value left stays for repair.

use super::chains::Cheapest;
use super::greedy;
use super::proposer::Proposer;
use crate::model::propagate::branching::{Brancher, Cursor, Plan};
use crate::model::propagate::layout::Layout;
use crate::model::propagate::network::Network;
use crate::model::propagate::store::{Pruned, Store};
use crate::rng::Rng;
use crate::search::portfolio::Effort;
use crate::search::{Meter, Search, Stop};

/// The most work of one probe, and that more for each variable.
const MOST_WORK: u64 = 200 * Effort::MILLISECOND;
const MOST_WORK_EACH: u64 = 1000;
/// The share of the probes that prefer the present values.
const GUIDED: f64 = 0.7;

pub(super) struct Probe<'a> {
    root: &'a Network,
    /// Its weights last from probe to probe, so that the variables of a dead end come sooner.
    brancher: Brancher,
    plans: [Plan; 2],
    runs: u64,
}

impl<'a> Probe<'a> {
    pub(super) fn new(model: &Layout, root: &'a Network, rng: &mut Rng) -> Self {
        let store = &root.store;
        let plans = [model.own_plan(store), model.weighted_plan(model.decisions(store), store)];
        let brancher = Brancher::new(plans[0].clone(), root, Rng::new(rng.bits()));
        Self { root, brancher, plans, runs: 0 }
    }

    /// Leaves its move in `chosen`, unless that violates over half as many constraints again as are violated now.
    pub(super) fn leap(
        &mut self,
        proposer: &mut Proposer<'_>,
        chosen: &mut Cheapest,
        search: &Search,
    ) -> Result<(), Stop> {
        let Proposer { evaluator, free, .. } = proposer;
        let (origin, store) = (evaluator.mark(), self.narrowed(&evaluator.values, search)?);
        let mut values = store.partial();
        greedy::complete(
            evaluator,
            &mut values,
            false,
            &mut self.brancher.rng,
            &mut Meter::new(search),
        )?;
        free.iter().for_each(|&index| evaluator.set(index, values[index as usize]));
        evaluator.settle();
        let violated = evaluator.ledger.gauges.iter().filter(|gauge| gauge.units > 0).count();
        if 2 * violated <= 3 * evaluator.violated.members().len() {
            chosen.consider(0.0, evaluator, origin);
        }
        evaluator.roll_back(origin);
        evaluator.work +=
            store.drag() * store.work + 100 * (values.len() + evaluator.constraints.len()) as u64;
        Ok(())
    }

    /// It follows a plan up to the first dead end, and then fixes whatever it still can.
    fn narrowed(&mut self, values: &[i64], search: &Search) -> Result<Store, Stop> {
        let (mut network, mut cursor) = (self.root.clone(), Cursor::default());
        let (brancher, most_work) =
            (&mut self.brancher, MOST_WORK + MOST_WORK_EACH * values.len() as u64);
        brancher.restart(&self.plans[usize::from(!self.runs.is_multiple_of(3))]);
        if self.runs >= self.plans.len() as u64 {
            brancher.whim = brancher.rng.pick(&[None, Some(64), Some(8)]);
            brancher.guide = (brancher.rng.fraction() < GUIDED).then(|| values.into());
        }
        self.runs += 1;
        while network.store.work < most_work
            && let Some(decision) = brancher.decide(&mut network.store, &mut cursor)
        {
            if !impose(&mut network, &|store| decision.take(store), search)? {
                brancher.blame(Some(decision.var), &mut network);
                if !impose(&mut network, &|store| decision.refute(store), search)? {
                    brancher.blame(None, &mut network);
                    break;
                }
            }
        }
        for &var in brancher.plan.iter().flat_map(|phase| &phase.vars) {
            let store = &network.store;
            if store.size(var) > 1 && store.work < most_work {
                let guided = brancher.guide.as_ref().map(|guide| var.of(guide));
                let first = guided.filter(|&it| store.contains(var, it)).unwrap_or(store.low(var));
                for value in [first, store.high(var), store.random(var, &mut brancher.rng)] {
                    if impose(&mut network, &|store| store.fix(var, value), search)? {
                        break;
                    }
                }
            }
        }
        Ok(network.store)
    }
}

/// Makes a change for good, unless propagation refutes it.
fn impose(
    network: &mut Network,
    change: &dyn Fn(&mut Store) -> Pruned,
    search: &Search,
) -> Result<bool, Stop> {
    let mark = network.store.mark();
    let pruned = change(&mut network.store);
    network.store.work += 50;
    let is_open = network.settle(pruned, search)?;
    if is_open {
        network.store.forget()
    } else {
        network.store.undo(mark)
    }
    Ok(is_open)
}
