//! The engines that propagate: in the author's order, by weights with restarts, and around the incumbent.

use std::sync::Arc;

use super::engine::{Engine, EngineState, Incumbent};
use super::neighbourhoods::Neighbourhoods;
use crate::model::propagate::branching::{Brancher, Choice, Decision, Phase, Pick, Plan};
use crate::model::propagate::dive::{Dive, Reached};
use crate::model::propagate::network::Network;
use crate::model::{Flat, Var, wording};
use crate::rng::Rng;
use crate::search::portfolio::Effort;
use crate::search::story::{Kind, Story};
use crate::search::tree::Node;
use crate::search::{Level, Meter, Restarts, Stop};

/// A dive with all that it needs.
struct Diver {
    network: Network,
    brancher: Brancher,
    dive: Dive,
    /// The work that has been paid for.
    paid: u64,
}

impl Diver {
    fn new(root: &Network, plan: &Plan, rng: Rng) -> Self {
        Self {
            network: root.clone(),
            brancher: Brancher::new(plan.clone(), root, rng),
            dive: Dive::default(),
            paid: 0,
        }
    }

    /// One node, in search of a cost of at most `cap`.
    fn advance(
        &mut self,
        incumbent: &Incumbent,
        cap: Option<i64>,
        effort: &mut Effort,
        meter: &mut Meter<'_>,
    ) -> Result<Reached, Stop> {
        meter.nodes_left()?;
        let demand = |store: &mut _| cap.map_or(Ok(()), |cap| incumbent.goal.cap(store, cap));
        let refuted = meter.search.is_followed().then(|| self.dive.refuted_next());
        let reached =
            self.dive.advance(&mut self.network, &mut self.brancher, &demand, meter.search)?;
        meter.stats.checked += u64::from(matches!(reached, Reached::Open | Reached::Failure));
        meter.stats.nodes += u64::from(reached == Reached::Open);
        self.pay(effort);
        if let (Some(refuted), Reached::Open | Reached::Failure) = (refuted, reached) {
            self.show(refuted, reached == Reached::Open, meter);
        }
        Ok(reached)
    }

    /// Shows the node that has taken the last decision, or the other branch of a `refuted` one.
    fn show(&self, refuted: Option<Decision>, is_open: bool, meter: &Meter<'_>) {
        let name = &|index| meter.search.name(index);
        let decision = refuted.or(self.dive.last_decision()).filter(|_| meter.search.wants_story());
        let story = decision.map(|Decision { var, low, high }| {
            let action = wording::narrowing(var, (low, high), refuted.is_none(), name);
            let (node, reason) = match self.network.culprit() {
                _ if is_open => (Node::Open, String::new()),
                Some(failed) => (Node::Pruned, wording::wipeout(failed, name)),
                None => (Node::Pruned, "the objective could not beat the best so far".into()),
            };
            Story::new(Kind::Checked(node), action, reason)
        });
        let level = if is_open { Level::Depth } else { Level::Pruned }(self.dive.depth());
        meter.show(level, story.as_ref(), &|| Some(Box::new(self.network.store.partial())));
    }

    fn pay(&mut self, effort: &mut Effort) {
        effort.spend(
            self.network.store.work - std::mem::replace(&mut self.paid, self.network.store.work),
        );
    }

    fn solution(&mut self) -> Arc<[i64]> {
        self.network.store.work += 4 * self.network.store.len() as u64;
        self.network.store.lows().collect()
    }
}

fn own_plan(model: &Flat, root: &Network) -> Plan {
    model.layout.plan(model.layout.phases.clone(), Pick::FirstFail, &root.store)
}

fn weighted_plan(model: &Flat, root: &Network, vars: Vec<Var>) -> Plan {
    let choice = model.layout.phases.first().map_or(Choice::Min, |phase| phase.choice);
    model.layout.plan(
        vec![Phase { vars, pick: Pick::Weighted, choice }],
        Pick::Weighted,
        &root.store,
    )
}

/// Branch and bound, which takes its plans in turn if it restarts.
pub(crate) struct Complete<'a> {
    root: &'a Network,
    /// The dive has dropped the way back to the root, so that its end proves nothing.
    has_forgotten: bool,
    diver: Diver,
    plans: Vec<Plan>,
    restarts: Restarts,
    attempt: u64,
    failures_left: u64,
}

impl<'a> Complete<'a> {
    /// The model's own order, to the end.
    pub(crate) fn as_annotated(model: &Flat, root: &'a Network, seed: u64) -> Self {
        Self::new(
            root,
            vec![own_plan(model, root)],
            Restarts::Never,
            Rng::stream(seed, "annotated", 0),
        )
    }

    pub(crate) fn by_weights(
        model: &Flat,
        root: &'a Network,
        restarts: Option<Restarts>,
        seed: u64,
    ) -> Self {
        let objective = model.layout.objective.map(|(var, _)| var.index);
        let all = model
            .layout
            .vars()
            .filter(|&var| root.store.size(var) > 1 && Some(var.index) != objective)
            .collect();
        let [chosen, all] =
            [model.layout.decisions(&root.store), all].map(|vars| weighted_plan(model, root, vars));
        Self::new(
            root,
            vec![chosen.clone(), chosen, all],
            restarts.unwrap_or(Restarts::Luby(100)),
            Rng::stream(seed, "weighted", 0),
        )
    }

    fn new(root: &'a Network, plans: Vec<Plan>, restarts: Restarts, rng: Rng) -> Self {
        Self {
            root,
            has_forgotten: false,
            diver: Diver::new(root, &plans[0], rng),
            plans,
            restarts,
            attempt: 0,
            failures_left: restarts.cutoff(0),
        }
    }

    /// Whether anything is left to try.
    fn restart(&mut self, incumbent: &Incumbent, meter: &mut Meter<'_>) -> Result<bool, Stop> {
        let Diver { network, brancher, dive, paid } = &mut self.diver;
        if std::mem::take(&mut self.has_forgotten) {
            (*network, *dive, *paid) = (self.root.clone(), Dive::default(), 0);
        }
        if !dive.rewind(&mut network.store) {
            return Ok(false);
        }
        self.attempt += 1;
        meter.stats.restarts += 1;
        self.failures_left = self.restarts.cutoff(self.attempt);
        brancher.restart(&self.plans[self.attempt as usize % self.plans.len()]);
        brancher.guide = incumbent.values.clone().filter(|_| brancher.rng.below(4) > 0);
        brancher.whim = brancher.rng.pick(&[
            None,
            Some(64),
            Some(if brancher.guide.is_some() { 16 } else { 1 }),
        ]);
        let pruned = incumbent.demand(&mut network.store);
        network.settle(pruned, meter.search)
    }
}

impl Engine for Complete<'_> {
    fn work(
        &mut self,
        incumbent: &mut Incumbent,
        effort: &mut Effort,
        meter: &mut Meter<'_>,
    ) -> Result<EngineState, Stop> {
        if self.failures_left == 0 && !self.restart(incumbent, meter)? {
            return Ok(EngineState::Exhausted);
        }
        if self.diver.network.store.is_laden() {
            self.diver.dive.forget(&mut self.diver.network.store);
            self.has_forgotten = true;
        }
        match self.diver.advance(incumbent, incumbent.cost().map(|cost| cost - 1), effort, meter)? {
            Reached::End if !self.has_forgotten => return Ok(EngineState::Exhausted),
            Reached::End if self.restarts == Restarts::Never => return Ok(EngineState::Resigned),
            Reached::End => self.failures_left = 0,
            Reached::Failure => self.failures_left -= 1,
            Reached::Open => {}
            Reached::Solution => {
                let values = self.diver.solution();
                // Another engine may have done better since this one last turned back.
                if incumbent.cost().is_none_or(|cost| incumbent.goal.cost(&values) < cost) {
                    incumbent.values = Some(values);
                }
            }
        }
        Ok(EngineState::Unfinished)
    }
}

/// Large neighbourhood search (Shaw): most of a solution stays, and a short dive improves the rest.
pub(crate) struct AroundIncumbent {
    diver: Diver,
    plans: [Plan; 2],
    neighbourhoods: Neighbourhoods,
    /// A solution that is as good as the incumbent.
    centre: Option<Arc<[i64]>>,
}

impl AroundIncumbent {
    const FAILURES: u64 = 60;

    pub(crate) fn new(model: &Flat, root: &Network, seed: u64) -> Self {
        let decisions = model.layout.decisions(&root.store);
        let plans = [weighted_plan(model, root, decisions.clone()), own_plan(model, root)];
        let diver = Diver::new(root, &plans[0], Rng::stream(seed, "neighbourhoods", 0));
        Self { diver, plans, neighbourhoods: Neighbourhoods::new(decisions, root), centre: None }
    }
}

impl Engine for AroundIncumbent {
    fn work(
        &mut self,
        incumbent: &mut Incumbent,
        effort: &mut Effort,
        meter: &mut Meter<'_>,
    ) -> Result<EngineState, Stop> {
        let (Some(best), goal) = (incumbent.cost(), incumbent.goal) else {
            return Ok(EngineState::Resigned);
        };
        self.centre = self
            .centre
            .take()
            .filter(|centre| goal.cost(centre) <= best)
            .or(incumbent.values.clone());
        let Some(centre) = self.centre.clone() else { return Ok(EngineState::Resigned) };
        let Diver { network, brancher, .. } = &mut self.diver;
        let (mark, before) = (network.store.mark(), network.store.work);
        // Some dives may end as well as they began, and so cross a plateau.
        let is_sideways = brancher.rng.below(3) == 0;
        let mut cap = best - i64::from(!is_sideways);
        let plan = &self.plans[brancher.rng.below(2)];
        brancher.restart(plan);
        brancher.guide = (!is_sideways && brancher.rng.below(3) == 0).then(|| centre.clone());
        brancher.whim =
            brancher.rng.pick(if is_sideways { &[Some(1), Some(4)] } else { &[None, Some(8)] });
        let kept = self.neighbourhoods.kept(network, &centre, &mut brancher.rng);
        network.store.work += 30 * kept.len() as u64 + 200;
        let pruned = goal.cap(&mut network.store, cap).and_then(|()| {
            kept.iter().try_for_each(|&var| network.store.fix(var, var.of(&centre)))
        });
        let (mut is_open, mut failures) = (network.settle(pruned, meter.search)?, 0);
        let is_whole = kept.is_empty();
        meter.pay_nodes(1)?;
        let most_failures = Self::FAILURES * self.neighbourhoods.patience();
        while is_open && failures < most_failures && !self.diver.network.store.is_laden() {
            match self.diver.advance(incumbent, Some(cap), effort, meter)? {
                Reached::End => is_open = false,
                Reached::Failure => failures += 1,
                Reached::Open => {}
                Reached::Solution => {
                    let values = self.diver.solution();
                    (cap, failures) = (goal.cost(&values) - 1, failures + 2);
                    self.centre = Some(values);
                    if cap + 1 < best {
                        incumbent.values.clone_from(&self.centre);
                    }
                }
            }
        }
        let Diver { network, dive, .. } = &mut self.diver;
        dive.rewind(&mut network.store);
        network.store.undo(mark);
        self.neighbourhoods.report(
            !is_open,
            incumbent.cost() < Some(best),
            network.store.work - before,
        );
        self.diver.pay(effort);
        Ok(if is_whole && !is_open { EngineState::Exhausted } else { EngineState::Unfinished })
    }
}
