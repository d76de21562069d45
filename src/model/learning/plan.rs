//! Decisions in the order of a plan, for where no conflict suggests one.

use super::formula::Compiled;
use super::trail::Trail;
use crate::model::propagate::branching::{Choice, Phase, Pick, Plan};
use crate::model::propagate::reasoning::{Atom, Bounds, Side, Signed};
use crate::model::var::Var;

/// A place in the phases. Past the last come all the variables of the formula.
#[derive(Clone, Copy, Default)]
struct Cursor {
    phase: usize,
    place: usize,
}

/// The terms of the cost at their least, the largest first, and then the rest of a plan.
pub(super) fn thrifty(formula: &Compiled, rest: &Plan) -> Plan {
    let (trail, mut terms) = (&formula.engine.trail, formula.objective.terms.clone());
    terms.sort_by_cached_key(|&(weight, side)| -weight * (trail.high(side) - trail.low(side)));
    let phases = terms.chunk_by(|a, b| a.1.sign() == b.1.sign()).map(|alike| Phase {
        vars: alike.iter().map(|&(_, side)| Var::plain(side.index())).collect(),
        pick: Pick::InputOrder,
        choice: if alike[0].1.sign() > 0 { Choice::Split } else { Choice::ReverseSplit },
    });
    phases.chain(rest.iter().cloned()).collect()
}

pub(super) struct Follower {
    plan: Plan,
    /// Up to each cursor, all variables were fixed at its level.
    cursors: Vec<(u32, Cursor)>,
}

impl Follower {
    pub(super) fn new(plan: Plan) -> Self {
        Self { plan, cursors: Vec::new() }
    }

    /// The search has been at `level`.
    pub(super) fn rewind(&mut self, level: u32) {
        while self.cursors.pop_if(|(own, _)| *own > level).is_some() {}
    }

    /// The next decision, from among so many variables, unless all are fixed.
    pub(super) fn decide(
        &mut self,
        trail: &mut Trail,
        guide: &[Option<i64>],
        compared: usize,
    ) -> Option<Atom> {
        let mut cursor = self.cursors.last().map(|&(_, cursor)| cursor).unwrap_or_default();
        let (var, choice) = self.select(trail, &mut cursor, compared)?;
        self.cursors.pop_if(|(level, _)| *level == trail.level());
        self.cursors.push((trail.level(), cursor));
        let (low, high) = (trail.low(var), trail.high(var));
        let middle = low + (high - low) / 2;
        Some(match (guide.get(var.side.index() as usize).copied().flatten(), choice) {
            (Some(value), _) if value > low => var.at_least(value.min(high)),
            (Some(_), _) | (_, Choice::Min | Choice::Random) => var.at_most(low),
            (_, Choice::Max) => var.at_least(high),
            (_, Choice::Split | Choice::Median) => var.at_most(middle),
            (_, Choice::ReverseSplit) => var.at_least(middle + 1),
        })
    }

    fn select(
        &self,
        trail: &mut Trail,
        cursor: &mut Cursor,
        compared: usize,
    ) -> Option<(Signed, Choice)> {
        let width = |trail: &Trail, var: Signed| trail.high(var) - trail.low(var);
        while let Some(phase) = self.plan.get(cursor.phase) {
            let rest = &phase.vars[cursor.place..];
            let fixed = rest.iter().take_while(|&&var| width(trail, var.into()) == 0).count();
            let most = if phase.pick == Pick::InputOrder { 1 } else { compared };
            let vars = rest[fixed..].iter().take(most);
            trail.work += 3 * (fixed + vars.len()) as u64;
            let score = |&var: &Signed| match phase.pick {
                Pick::Smallest => trail.low(var),
                Pick::Largest => -trail.high(var),
                Pick::AntiFirstFail => -width(trail, var),
                _ => width(trail, var),
            };
            let open = vars.map(|&var| Signed::from(var)).filter(|&var| width(trail, var) > 0);
            if let Some(var) = open.min_by_key(score) {
                cursor.place += fixed;
                return Some((var.side.into(), phase.choice));
            }
            *cursor = Cursor { phase: cursor.phase + 1, place: 0 };
        }
        let mut rest = (cursor.place as u32..trail.variables()).map(Side::of);
        let side = rest.find(|&side| width(trail, side.into()) > 0);
        let end = side.map_or(trail.variables(), Side::index) as usize;
        trail.work += 2 * (end - std::mem::replace(&mut cursor.place, end)) as u64;
        Some((side?.into(), Choice::Min))
    }
}
