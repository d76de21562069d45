//! The times of a schedule and their precedences, as the constraints show them.
//!
//! They are the free starts of the resources' tasks, and the variables that rows keep after those.

use super::evaluator::Evaluator;
use super::gauge::Kind;
use super::links::Link;
use super::violation::Shape;
use crate::model::uses::ByVariable;
use crate::model::var::Var;

/// A longer row is taken for no precedence.
const MOST_TERMS: usize = 8;

/// A row keeps a time after the one at the place `from`.
#[derive(Clone, Copy)]
pub(super) struct Precedence {
    pub(super) from: u32,
    pub(super) row: u32,
}

pub(super) struct Times {
    /// Each comes after its predecessors. A precedence that would close a cycle is left out.
    pub(super) vars: Vec<Var>,
    /// Each variable's place among them.
    pub(super) places: Vec<Option<u32>>,
    /// By the later one's place.
    pub(super) precedences: ByVariable<Precedence>,
}

impl Times {
    pub(super) fn new(evaluator: &Evaluator<'_>, starts: impl Iterator<Item = Var>) -> Self {
        let anchors = vec![None; evaluator.values.len()];
        let mut search = Finder { evaluator, times: Vec::new(), anchors, waiting: Vec::new() };
        starts.for_each(|start| search.reach(start));
        let (arcs, found) = (search.arcs(), search.times);
        let vars = sorted(&found, &arcs);
        let mut places = vec![None; evaluator.values.len()];
        vars.iter().zip(0..).for_each(|(var, place)| places[var.index as usize] = Some(place));
        let forward = arcs.iter().filter_map(|&(to, Precedence { from, row })| {
            let [from, to] = [from, to].map(|own| places[found[own as usize].index as usize]);
            Some((to?, Precedence { from: from?, row })).filter(|_| from < to)
        });
        Self { precedences: ByVariable::new(vars.len(), forward.collect()), vars, places }
    }
}

struct Finder<'a, 'b> {
    evaluator: &'a Evaluator<'b>,
    times: Vec<Var>,
    /// For each variable, the time that it moves with. An end moves with its start.
    anchors: Vec<Option<u32>>,
    /// The anchored variables whose rows are still to be followed.
    waiting: Vec<u32>,
}

impl Finder<'_, '_> {
    fn reach(&mut self, time: Var) {
        if self.anchors[time.index as usize].is_some() {
            return;
        }
        let ends = self.evaluator.links.rows(time.index).iter().filter_map(|link| {
            let gauge = self.evaluator.gauge(link.constraint);
            let is_short = self.evaluator.scope(link.constraint).len() <= MOST_TERMS;
            (is_short && link.number.abs() == 1 && gauge.factor == -link.number)
                .then_some(gauge.output)
        });
        for index in ends.chain([time.index]) {
            self.anchors[index as usize] = Some(self.times.len() as u32);
            self.waiting.push(index);
        }
        self.times.push(time);
    }

    /// The one variable that a row keeps after this link's, if it is such a row.
    fn successor(&self, link: &Link) -> Option<u32> {
        let Self { evaluator, .. } = self;
        let (gauge, scope) = (evaluator.gauge(link.constraint), evaluator.scope(link.constraint));
        let Shape::Row(row) = &evaluator.shapes[link.constraint as usize] else { return None };
        let sign = i64::from(gauge.low == i64::MIN) - i64::from(gauge.high == i64::MAX);
        let is_demanded = gauge.kind == Kind::Row && evaluator.domains.size(row.control.var) == 1;
        if !is_demanded || sign * link.number != 1 || scope.len() > MOST_TERMS {
            return None;
        }
        let terms = row.factors.iter().zip(scope);
        let mut later =
            terms.filter(|&(factor, &var)| sign * factor < 0 && evaluator.domains.size(var) > 2);
        later
            .next()
            .filter(|(factor, _)| factor.abs() == 1 && later.next().is_none())
            .map(|(_, var)| var.index)
    }

    /// Reaches all later times, and gives the precedences with the time that each leads to.
    fn arcs(&mut self) -> Vec<(u32, Precedence)> {
        let mut arcs = Vec::new();
        while let Some(index) = self.waiting.pop() {
            for link in self.evaluator.links.rows(index) {
                let Some(next) = self.successor(link) else { continue };
                if self.evaluator.is_free(next) {
                    self.reach(Var::plain(next));
                }
                let ends = self.anchors[index as usize].zip(self.anchors[next as usize]);
                arcs.extend(ends.map(|(from, to)| (to, Precedence { from, row: link.constraint })));
            }
        }
        arcs
    }
}

/// The times in an order in which each follows its predecessors, as far as cycles allow.
fn sorted(times: &[Var], arcs: &[(u32, Precedence)]) -> Vec<Var> {
    let before = ByVariable::new(times.len(), arcs.to_vec());
    let (mut is_seen, mut order, mut path) = (vec![false; times.len()], Vec::new(), Vec::new());
    for first in 0..times.len() as u32 {
        path.push((first, 0));
        while let Some((own, next)) = path.pop() {
            if next == 0 && std::mem::replace(&mut is_seen[own as usize], true) {
                continue;
            }
            match before.of(own).get(next) {
                Some(it) => path.extend([(own, next + 1), (it.from, 0)]),
                None => order.push(times[own as usize]),
            }
        }
    }
    order
}
