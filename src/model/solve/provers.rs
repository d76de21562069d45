//! The contenders that learn clauses: on the whole model, with its relaxation, by cores, and near the incumbent.

use super::formulas::{Ground, Savings};
use super::known::{Known, Play};
use super::learner::Learner;
use super::neighbourhoods::Neighbourhoods;
use crate::model::bounds::relaxation::{Advice, Relaxation};
use crate::model::learning::cores::Cores;
use crate::model::learning::solver::{Step, Style};
use crate::model::local::arms::Arms;
use crate::model::propagate::reasoning::{Bounds, Signed};
use crate::rng::Rng;
use crate::search::Search;
use crate::search::portfolio::{Effort, Reply, in_steps};

/// What a contender does at a fixed point of propagation. It says whether it can go on.
type Strategy<'a> = Box<dyn FnMut(&mut Learner, &mut Known) -> bool + Send + 'a>;

/// A contender that first saves up for the formula.
fn prover<'a>(
    ground: Ground<'a>,
    styles: &'static [Style],
    mut strategy: Strategy<'a>,
) -> Play<'a> {
    let (mut savings, mut learner, mut is_over) = (Savings::default(), None, false);
    in_steps(move |known: &mut Known, effort, meter| {
        let own = match &mut learner {
            _ if is_over => return Ok(Reply::Resign),
            Some(own) => own,
            None => match savings.buy(ground, effort, meter.search)? {
                Reply::Answer(formula) => learner.insert(Learner::new(ground, formula, styles)),
                Reply::Pause => return Ok(Reply::Pause),
                Reply::Resign => return Ok(Reply::Resign),
            },
        };
        let step = own.settle(known, effort, meter)?;
        if step == Step::Laden
            || (step == Step::Settled && !known.is_settled() && !strategy(own, known))
        {
            (learner, is_over) = (None, true);
        }
        Ok(Reply::Pause)
    })
}

pub(super) fn learning<'a>(ground: Ground<'a>, _: &Search) -> Play<'a> {
    let styles = &[Style::Planned, Style::Guided, Style::Active, Style::Thrifty, Style::Guided];
    prover(ground, styles, Box::new(|learner, known| learner.branch(None, known) != Step::Blocked))
}

/// Branch and bound on the linear relaxation. It slows down where that is no better than the other bounds.
pub(super) fn relaxing<'a>(ground: Ground<'a>, search: &Search) -> Play<'a> {
    /// Where it trails and where it leads, at first and in the tree.
    const TOLLS: [[u64; 2]; 2] = [[4, 20], [1, 2]];
    /// For so long it is taken to lead.
    const TRIAL: u64 = 200 * Effort::MILLISECOND;
    let (mut built, mut rng) = (None, Rng::stream(search.seed, "relaxation", 0));
    let goal = ground.model.layout.goal();
    let first = ground.root.store.range(goal.view()).0 as f64;
    let strategy = move |learner: &mut Learner, known: &mut Known| {
        let relaxation = built.get_or_insert_with(|| {
            Relaxation::new(learner.formula.clone(), &mut learner.solver.engine.trail, &mut rng)
        });
        let (advice, root) = (relaxation.advise(&mut learner.solver), relaxation.root);
        let gain = root.estimate.map_or(0.0, |cost| cost - first);
        let leads = gain > 0.5 && gain + 1.0 > 0.8 * ((goal.sign * known.bound()) as f64 - first);
        let is_in_tree = root.is_solved() || learner.solver.conflicts > 0;
        let is_on_trial = !is_in_tree && learner.spent < TRIAL;
        learner.toll = TOLLS[usize::from(leads || is_on_trial)][usize::from(is_in_tree)];
        if let Advice::Branch(decision) = advice {
            learner.branch(decision, known);
        }
        true
    };
    prover(ground, &[Style::Guided], Box::new(strategy))
}

pub(super) fn by_cores<'a>(ground: Ground<'a>, _: &Search) -> Play<'a> {
    if ground.model.layout.objective.is_none() {
        return Box::new(|_, _, _| Ok(Reply::Resign));
    }
    let (mut built, mut is_asking) = (None, false);
    let strategy = move |learner: &mut Learner, known: &mut Known| {
        let cores = built.get_or_insert_with(|| Cores::new(&learner.formula.objective));
        if !std::mem::replace(&mut is_asking, true) {
            let cap = learner.solver.engine.trail.high(learner.formula.objective.cost);
            let bound = cores.ask(&mut learner.solver, cap);
            learner.prove(bound.clamp((i64::MIN / 2).into(), i128::from(cap) + 1) as i64, known);
            return true;
        }
        match learner.branch(None, known) {
            Step::Blocked if !cores.absorb(&mut learner.solver) => return false,
            Step::Blocked => {}
            step if step == Step::Solution || cores.is_overdue(&learner.solver) => {
                cores.relax(&learner.solver)
            }
            _ => return true,
        }
        learner.solver.assume(Vec::new());
        is_asking = false;
        true
    };
    prover(ground, &[Style::Active], Box::new(strategy))
}

/// The conflicts and the work before a neighbourhood, and by how much it has lowered the cost.
struct Visit {
    conflicts: u64,
    work: u64,
    gain: i64,
}

/// Large neighbourhood search, with the values that stay as assumptions.
pub(super) fn near_incumbent<'a>(ground: Ground<'a>, search: &Search) -> Play<'a> {
    const CONFLICTS: u64 = 50;
    static STYLES: [Style; 4] = [Style::Thrifty, Style::Guided, Style::Planned, Style::Active];
    let (Ground { model, root, .. }, goal) = (ground, ground.model.layout.goal());
    let mut rng = Rng::stream(search.seed, "learner", 0);
    let mut neighbourhoods =
        Neighbourhoods::new(model.layout.decisions(&root.store), goal.var, root);
    let (mut styles, mut visit) = (Arms::new(STYLES.len(), 100 * Effort::MILLISECOND), None);
    let strategy = move |learner: &mut Learner, known: &mut Known| {
        let Some((centre, best)) = known.incumbent().zip(goal.best_cost(known)) else {
            return false;
        };
        let Some(Visit { conflicts, work, gain }) = &mut visit else {
            let mut kept = neighbourhoods.kept(root, centre, &mut rng);
            rng.shuffle(&mut kept);
            let Learner { solver, spent, .. } = learner;
            solver.engine.trail.work += 40 * kept.len() as u64;
            let ends = kept.into_iter().flat_map(|var| {
                [
                    Signed::from(var).at_least(var.of(centre)),
                    Signed::from(var).at_most(var.of(centre)),
                ]
            });
            solver.assume(ends.filter(|&atom| !solver.engine.trail.holds(atom)).collect());
            solver.styles = std::slice::from_ref(&STYLES[styles.next()]);
            visit = Some(Visit { conflicts: solver.conflicts, work: *spent, gain: 0 });
            return true;
        };
        let step = learner.branch(None, known);
        *gain += best - goal.best_cost(known).unwrap_or(best);
        let is_overdue =
            learner.solver.conflicts - *conflicts > CONFLICTS * neighbourhoods.patience();
        if step == Step::Blocked || is_overdue {
            neighbourhoods.report(step == Step::Blocked, *gain > 0, learner.spent - *work);
            styles.report((*gain as f64).sqrt(), learner.spent - *work);
            learner.solver.assume(Vec::new());
            visit = None;
        }
        true
    };
    prover(ground, &STYLES, Box::new(strategy))
}
