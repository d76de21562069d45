//! Jump moves (Luteberget and Sartor), for variables that only rows hear of. Their moves are priced without being
//! made, so a step can afford to look through many for a good one.

use super::advice::Wish;
use super::cap::Cap;
use super::evaluator::Evaluator;
use super::gauge::Gauge;
use super::rows::{Term, terms};
use crate::model::uses::ByVariable;
use crate::rng::Rng;

/// The good jumps that are kept, and that one step compares.
const MOST_GOOD: usize = 128;
const COMPARED: usize = 8;

pub(super) struct Jumps {
    /// For each row, those whose variables can jump.
    terms: ByVariable<Term>,
    /// The row that defines the cost, if no other constraint hears of that.
    pub(super) objective: Option<u32>,
    /// Jumps that would have helped when they were last priced.
    good: Vec<Wish>,
}

impl Jumps {
    pub(super) fn new(evaluator: &Evaluator<'_>) -> Self {
        let (links, goal) = (&evaluator.links, evaluator.goal.var.index);
        let has_only_rows = |index: u32| !links.has_points(index) && links.calls(index).is_empty();
        let objective = match links.rows(goal) {
            [only] if has_only_rows(goal) && only.number.abs() == 1 => Some(only.constraint),
            _ => None,
        };
        let objective = objective.filter(|&row| evaluator.gauge(row).output == goal);
        let is_plain = |index: u32| {
            let is_last = |row: u32| evaluator.gauge(row).output == 0 || Some(row) == objective;
            evaluator.is_free(index)
                && index != goal
                && has_only_rows(index)
                && links.rows(index).iter().all(|link| link.number != 0 && is_last(link.constraint))
        };
        let are_plain: Vec<_> = (0..evaluator.values.len() as u32).map(is_plain).collect();
        Self {
            terms: terms(evaluator, &|index| are_plain[index as usize]),
            objective,
            good: Vec::new(),
        }
    }

    /// How many of a row's terms can jump.
    pub(super) fn count(&self, row: u32) -> usize {
        self.terms.of(row).len()
    }

    /// The cheapest way for one of so many of a row's terms to change its sum by `need`, or towards that.
    pub(super) fn best(
        &mut self,
        (row, need): (u32, i64),
        most: usize,
        cap: Cap,
        evaluator: &mut Evaluator<'_>,
        rng: &mut Rng,
    ) -> Option<Wish> {
        let terms = self.terms.of(row);
        terms.first()?;
        let (before, after) = terms.split_at(rng.below(terms.len()));
        let (mut best, mut least, mut priced, mut work) = (None, f64::INFINITY, 0, 20);
        for term @ &Term { index, .. } in after.iter().chain(before) {
            work += 4;
            if term.room(need, &evaluator.values) == 0 || evaluator.holds.has(index) {
                continue;
            }
            let value = evaluator.values[index as usize];
            let new = evaluator.towards(index, value + term.change(need, &evaluator.values));
            let price = self.price(index, new - value, cap, evaluator);
            if price < 0.0 && self.good.len() < MOST_GOOD {
                self.good.push((index, new));
            }
            if price < least {
                (best, least) = (Some((index, new)), price);
            }
            (priced, work) = (priced + 1, work + 10 + 4 * evaluator.links.rows(index).len() as u64);
            if priced == most {
                break;
            }
        }
        evaluator.work += work;
        best
    }

    /// The best of a few good jumps that still help.
    pub(super) fn take_good(&mut self, cap: Cap, evaluator: &mut Evaluator<'_>) -> Option<Wish> {
        let (mut best, mut least) = (None, 0.0);
        for _ in 0..COMPARED {
            let Some((index, new)) = self.good.pop() else { break };
            let price = self.price(index, new - evaluator.values[index as usize], cap, evaluator);
            evaluator.work += 10 + 4 * evaluator.links.rows(index).len() as u64;
            if price < least && !evaluator.holds.has(index) {
                (best, least) = (Some((index, new)), price);
            }
        }
        best
    }

    /// It leaves out that the cost may pass its own bounds.
    #[inline]
    fn price(&self, index: u32, change: i64, cap: Cap, evaluator: &Evaluator<'_>) -> f64 {
        let (mut penalty, mut rise) = (0, 0);
        for link in evaluator.links.rows(index) {
            let gauge = evaluator.gauge(link.constraint);
            if gauge.output == 0 {
                let units = gauge.units_of(
                    Gauge { sum: gauge.sum + link.number * change, ..*gauge }.violation(),
                );
                penalty += i64::from(gauge.weight) * (i64::from(units) - i64::from(gauge.units));
            } else {
                rise = -evaluator.goal.sign * gauge.factor * link.number * change;
            }
        }
        penalty as f64 + cap.weight * rise as f64
    }
}

/// The value at which the rows that a variable must keep have the least weighted violation. That is convex and
/// piecewise linear, so it is found from its breakpoints, whatever the domain's size.
pub(super) fn jump_value(
    index: u32,
    evaluator: &mut Evaluator<'_>,
    breaks: &mut Vec<(i64, f32)>,
    rng: &mut Rng,
) -> Option<i64> {
    let (value, mut slope) = (evaluator.values[index as usize], 0.0);
    breaks.clear();
    for link in evaluator.links.rows(index) {
        let gauge = evaluator.gauge(link.constraint);
        if gauge.output == 0 && gauge.is_wanted && link.number != 0 {
            let steepness = gauge.weight as f32 * gauge.per_grain * link.number.abs() as f32;
            let [least, most] = gauge.steps_within([gauge.sum; 2], link.number);
            slope -= least.map_or(0.0, |_| steepness);
            breaks.extend(
                [least, most].into_iter().flatten().map(|it| (value.saturating_add(it), steepness)),
            );
        }
    }
    evaluator.work += 25 * breaks.len() as u64 + 3 * evaluator.links.rows(index).len() as u64;
    breaks.sort_unstable_by_key(|&(at, _)| at);
    // Where the bottom is flat, it takes either end.
    let is_lowest = rng.below(2) == 0;
    let turn = breaks.iter().find(|(_, steepness)| {
        slope += steepness;
        slope > 0.0 || (slope == 0.0 && is_lowest)
    });
    let jump = evaluator.towards(index, turn.or(breaks.last())?.0);
    (jump != value).then_some(jump)
}
