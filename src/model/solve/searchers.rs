//! The contenders that propagate: in the author's order, by weights with restarts, and around the incumbent.

use std::sync::Arc;

use super::formulas::Ground;
use super::known::{Known, Play};
use super::neighbourhoods::Neighbourhoods;
use crate::model::propagate::branching::{Brancher, Decision, Plan};
use crate::model::propagate::dive::{Branches, Fork};
use crate::model::propagate::layout::Goal;
use crate::model::propagate::network::Network;
use crate::model::propagate::reasoning::{Atom, Side};
use crate::model::propagate::store::Store;
use crate::model::{Flat, wording};
use crate::rng::Rng;
use crate::search::backtrack::{Dive, Reached};
use crate::search::portfolio::{Effort, Reply, in_steps};
use crate::search::story::{Kind, Story};
use crate::search::tree::Node;
use crate::search::{Level, Meter, Restarts, Search, Stop};

/// A longer propagation pauses, so that the other contenders get their turns.
const SLICE: u64 = 20 * Effort::MILLISECOND;

fn pausing(root: &Network) -> Network {
    let mut network = root.clone();
    network.slice = SLICE;
    network
}

/// A dive with all that it needs.
struct Diver {
    network: Network,
    brancher: Brancher,
    dive: Dive<Fork>,
    goal: Goal,
    /// The guide until there is an incumbent.
    start: Option<Arc<[i64]>>,
    /// The work that has been paid for.
    paid: u64,
    /// The lemmas that it has read.
    read: usize,
}

impl Diver {
    fn new(model: &Flat, root: &Network, plan: &Plan, restarts: Restarts, rng: Rng) -> Self {
        let (network, mut brancher) = (pausing(root), Brancher::new(plan.clone(), root, rng));
        let start = model.layout.start_within(&root.store);
        brancher.guide.clone_from(&start);
        let (dive, goal) = (Dive::new(restarts), model.layout.goal());
        Self { network, brancher, dive, goal, start, paid: 0, read: 0 }
    }

    /// One node, in search of a cost of at most `cap`.
    fn advance(
        &mut self,
        cap: Option<i64>,
        effort: &mut Effort,
        meter: &mut Meter<'_>,
    ) -> Result<Reached, Stop> {
        let Self { network, brancher, dive, goal, .. } = self;
        let demand = &|store: &mut _| cap.map_or(Ok(()), |cap| goal.cap(store, cap));
        let search = meter.search;
        if network.is_paused() {
            let is_open = network.resume(Ok(()), search)?;
            if !is_open {
                dive.fail();
            }
            self.pay(effort);
            return Ok(if is_open { Reached::Open } else { Reached::Failure });
        }
        let reached = dive.step(&mut Branches { network, brancher, demand, search }, meter)?;
        self.pay(effort);
        if search.is_followed() && matches!(reached, Reached::Open | Reached::Failure) {
            self.show(reached == Reached::Open, meter);
        }
        Ok(reached)
    }

    /// Whether anything is left to try.
    fn restart(
        &mut self,
        root: &Network,
        plans: &[Plan],
        known: &Known,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop> {
        let Self { network, brancher, dive, goal, start, paid, read } = self;
        if dive.is_exhausted() {
            return Ok(false);
        }
        match (dive.is_whole(), dive.rewind()) {
            (false, _) => (*network, *paid, *read) = (pausing(root), 0, 0),
            (true, Some(first)) => network.store.undo(first.mark),
            (true, None) => {}
        }
        brancher.restart(&plans[dive.restart(meter) as usize % plans.len()]);
        brancher.guide =
            known.incumbent().or(start.as_ref()).cloned().filter(|_| brancher.rng.below(4) > 0);
        brancher.whim = brancher.rng.pick(&[
            None,
            Some(64),
            Some(if brancher.guide.is_some() { 16 } else { 1 }),
        ]);
        let (store, lemmas) = (&mut network.store, known.lemmas.since(*read));
        let mut pruned = goal.best_cost(known).map_or(Ok(()), |best| goal.cap(store, best - 1));
        *read += lemmas.len();
        for lemma in lemmas {
            if let [(side, bound)] = *lemma
                && (Side(side).index() as usize) < store.len()
            {
                pruned = pruned.and_then(|()| store.impose(Atom { side: Side(side), bound }));
            }
        }
        network.settle(pruned, meter.search)
    }

    fn show(&self, is_open: bool, meter: &Meter<'_>) {
        let name = &|index| meter.search.name(index);
        let last = self.dive.last.filter(|_| meter.search.wants_story());
        let story = last.map(|(Fork { decision: Decision { var, low, high }, .. }, is_taken)| {
            let action = wording::narrowing(var, (low, high), is_taken, name);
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
        let store = &self.network.store;
        effort.spend(store.drag() * (store.work - std::mem::replace(&mut self.paid, store.work)));
    }

    fn solution(&mut self) -> Arc<[i64]> {
        self.network.store.work += 4 * self.network.store.len() as u64;
        self.network.store.lows().collect()
    }
}

/// The model's own order, to the end.
pub(super) fn as_annotated<'a>(
    Ground { model, root, .. }: Ground<'a>,
    search: &Search,
) -> Play<'a> {
    let (plan, rng) =
        (model.layout.own_plan(&root.store), Rng::stream(search.seed, "annotated", 0));
    branch_and_bound(Diver::new(model, root, &plan, Restarts::Never, rng), root, vec![plan])
}

pub(super) fn by_weights<'a>(Ground { model, root, .. }: Ground<'a>, search: &Search) -> Play<'a> {
    let objective = model.layout.objective.map(|(var, _)| var.index);
    let all = model
        .layout
        .vars()
        .filter(|&var| root.store.size(var) > 1 && Some(var.index) != objective)
        .collect();
    let [chosen, all] = [model.layout.decisions(&root.store), all]
        .map(|vars| model.layout.weighted_plan(vars, &root.store));
    let restarts = search.restarts.unwrap_or(Restarts::Luby(100));
    let rng = Rng::stream(search.seed, "weighted", 0);
    let diver = Diver::new(model, root, &chosen, restarts, rng);
    branch_and_bound(diver, root, vec![chosen.clone(), chosen, all])
}

/// It takes its plans in turn if it restarts.
fn branch_and_bound(mut diver: Diver, root: &Network, plans: Vec<Plan>) -> Play<'_> {
    in_steps(move |known, effort, meter| {
        if diver.dive.is_due() && !diver.restart(root, &plans, known, meter)? {
            return Ok(Reply::Answer(known.exhaustion(())));
        }
        if diver.network.store.is_laden() {
            diver.network.store.forget();
            diver.dive.forget();
        }
        match diver.advance(diver.goal.best_cost(known).map(|best| best - 1), effort, meter)? {
            Reached::End if diver.dive.is_exhausted() => {
                return Ok(Reply::Answer(known.exhaustion(())));
            }
            Reached::End if !diver.dive.is_due() => return Ok(Reply::Resign),
            // Another contender may have done better since this one last turned back.
            Reached::Solution => diver.goal.offer(diver.solution(), known),
            Reached::End | Reached::Failure | Reached::Open => {}
        }
        Ok(Reply::Pause)
    })
}

/// Large neighbourhood search (Shaw): most of a solution stays, and a short dive improves the rest.
pub(super) fn around_incumbent<'a>(
    Ground { model, root, .. }: Ground<'a>,
    search: &Search,
) -> Play<'a> {
    const FAILURES: u64 = 100;
    const LONGEST_DIVE: u64 = 500 * Effort::MILLISECOND;
    let decisions = model.layout.decisions(&root.store);
    let plans = [
        model.layout.weighted_plan(decisions.clone(), &root.store),
        model.layout.own_plan(&root.store),
    ];
    let rng = Rng::stream(search.seed, "neighbourhoods", 0);
    let mut diver = Diver::new(model, root, &plans[0], Restarts::Never, rng);
    let (goal, mut neighbourhoods) =
        (diver.goal, Neighbourhoods::new(decisions, diver.goal.var, root));
    // The last solution of its own, which is the centre while it is as good as the incumbent.
    let mut latest = None::<Arc<[i64]>>;
    in_steps(move |known: &mut Known, effort, meter| {
        let Some(incumbent) = known.incumbent() else { return Ok(Reply::Resign) };
        let best = goal.cost(incumbent);
        latest.take_if(|centre| goal.cost(centre) > best);
        let centre = latest.get_or_insert_with(|| incumbent.clone()).clone();
        let Diver { network, brancher, .. } = &mut diver;
        let (mark, before) = (network.store.mark(), network.store.work);
        // Some dives may end as well as they began, and so cross a plateau.
        let is_sideways = brancher.rng.below(3) == 0;
        let mut cap = best - i64::from(!is_sideways);
        let plan = &plans[brancher.rng.below(2)];
        brancher.restart(plan);
        brancher.guide = (!is_sideways && brancher.rng.below(3) == 0).then(|| centre.clone());
        brancher.whim =
            brancher.rng.pick(if is_sideways { &[Some(1), Some(4)] } else { &[None, Some(8)] });
        let kept = neighbourhoods.kept(network, &centre, &mut brancher.rng);
        network.store.work += 30 * kept.len() as u64 + 200;
        let pruned = goal.cap(&mut network.store, cap).and_then(|()| {
            kept.iter().try_for_each(|&var| network.store.fix(var, var.of(&centre)))
        });
        let (mut is_open, mut failures) = (network.settle(pruned, meter.search)?, 0);
        let is_whole = kept.is_empty();
        meter.step()?;
        let most_failures = FAILURES * neighbourhoods.patience();
        let end = before + LONGEST_DIVE * neighbourhoods.patience();
        let may_go_on = |store: &Store| store.work < end && !store.is_laden();
        while is_open && failures < most_failures && may_go_on(&diver.network.store) {
            match diver.advance(Some(cap), effort, meter)? {
                Reached::End => is_open = false,
                Reached::Failure => failures += 1,
                Reached::Open => {}
                Reached::Solution => {
                    let values = diver.solution();
                    (cap, failures) = (goal.cost(&values) - 1, failures + 2);
                    latest = Some(values.clone());
                    goal.offer(values, known);
                }
            }
        }
        let Diver { network, dive, .. } = &mut diver;
        dive.rewind();
        network.store.undo(mark);
        neighbourhoods.report(
            !is_open,
            goal.best_cost(known) < Some(best),
            network.store.work - before,
        );
        diver.pay(effort);
        Ok(if is_whole && !is_open { Reply::Answer(known.exhaustion(())) } else { Reply::Pause })
    })
}
