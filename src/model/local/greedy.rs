//! A greedy start, as min-conflicts has for queens: each free variable in turn takes a value that clashes least
//! with those before it. It looks at rows and all-differents, and takes time linear in the model.

use super::evaluator::Evaluator;
use super::gauge::Kind;
use super::violation::Shape;
use crate::model::var::Var;
use crate::model::wording::OPEN;
use crate::rng::Rng;
use crate::search::{Meter, Stop};

/// The values that a variable tries.
const TRIES: usize = 64;

struct Greedy<'a, 'b> {
    evaluator: &'a Evaluator<'b>,
    /// For each row, the least and the greatest sum that it can still have.
    reaches: Vec<[i64; 2]>,
    /// For each all-different its tallies of the variables so far, and for a permutation the values left.
    tallies: Vec<Vec<i64>>,
    left: Vec<Vec<i64>>,
}

/// Gives a value to each variable that is [`OPEN`]. Unless it `is_random`, it prefers those that the cost does.
pub(super) fn complete(
    evaluator: &Evaluator<'_>,
    values: &mut [i64],
    is_random: bool,
    rng: &mut Rng,
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    let mut greedy = Greedy::new(evaluator, values);
    for (index, value) in (0..).zip(values).filter(|(_, value)| **value == OPEN) {
        meter.poll()?;
        *value = match evaluator.is_free(index) {
            true => greedy.choose(index, is_random, rng),
            false => evaluator.domains.low(Var::plain(index)),
        };
    }
    Ok(())
}

impl<'a, 'b> Greedy<'a, 'b> {
    fn new(evaluator: &'a Evaluator<'b>, values: &[i64]) -> Self {
        let (count, domains) = (evaluator.shapes.len(), evaluator.domains);
        let (tallies, left) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        let mut greedy = Self { evaluator, reaches: vec![[0; 2]; count], tallies, left };
        for (number, shape) in evaluator.shapes.iter().enumerate() {
            let Shape::Distinct { is_permutation } = *shape else { continue };
            let (constraint, tallies) =
                (&evaluator.constraints[number], &mut greedy.tallies[number]);
            let scope = constraint.scope();
            *tallies = vec![0; evaluator.tallies(number as u32).len()];
            for (position, var) in
                scope.iter().enumerate().filter(|(_, var)| values[var.index as usize] != OPEN)
            {
                constraint.tally(tallies, position, None, var.of(values));
            }
            if let Some(least) =
                scope.iter().map(|&var| domains.low(var)).min().filter(|_| is_permutation)
            {
                let all = least..=scope.iter().map(|&var| domains.high(var)).fold(least, i64::max);
                greedy.left[number] =
                    all.filter(|&value| !constraint.is_taken(tallies, value)).collect();
            }
        }
        for (index, &value) in (0..).zip(values) {
            let range =
                if value == OPEN { domains.bounds(Var::plain(index)) } else { (value, value) };
            greedy.widen(index, range, 1);
        }
        greedy
    }

    /// Adds a variable's range to the reaches of its rows, or with a `sign` of −1 takes it out.
    fn widen(&mut self, index: u32, (low, high): (i64, i64), sign: i64) {
        for link in self.evaluator.links.rows(index) {
            let (reach, ends) = (
                &mut self.reaches[link.constraint as usize],
                [low, high].map(|it| it * link.number),
            );
            *reach =
                [reach[0] + sign * ends[0].min(ends[1]), reach[1] + sign * ends[0].max(ends[1])];
        }
    }

    /// The values that leave a variable's rows a chance, as far as any do, and the end that the cost prefers.
    fn allowed(&self, index: u32) -> (i64, i64, bool) {
        let evaluator = self.evaluator;
        let (mut low, mut high) = evaluator.domains.bounds(Var::plain(index));
        let (goal, mut prefers_high) = (evaluator.goal, false);
        for link in evaluator.links.rows(index).iter().filter(|link| link.number != 0) {
            let gauge = evaluator.gauge(link.constraint);
            let Shape::Row(row) = &evaluator.shapes[link.constraint as usize] else { continue };
            if gauge.kind == Kind::Row
                && gauge.is_wanted
                && evaluator.domains.size(row.control.var) == 1
            {
                let [least, most] =
                    gauge.steps_within(self.reaches[link.constraint as usize], link.number);
                low = least.map_or(low, |least| least.clamp(low, high));
                high = most.map_or(high, |most| most.clamp(low, high));
            }
            if gauge.output == goal.var.index {
                prefers_high = goal.sign * gauge.factor.signum() * link.number.signum() > 0;
            }
        }
        (low, high, prefers_high)
    }

    fn choose(&mut self, index: u32, is_random: bool, rng: &mut Rng) -> i64 {
        let (evaluator, var) = (self.evaluator, Var::plain(index));
        self.widen(index, evaluator.domains.bounds(var), -1);
        let (low, high, prefers_high) = self.allowed(index);
        let is_distinct = |number: u32| !self.tallies[number as usize].is_empty();
        let calls = evaluator.links.calls(index);
        let dealer = calls.iter().find(|link| !self.left[link.constraint as usize].is_empty());
        let is_blind = is_random || calls.iter().any(|link| is_distinct(link.constraint));
        let (mut best, mut fewest) = ((low, None), usize::MAX);
        for _ in 0..TRIES {
            let (value, place) = match dealer {
                Some(link) => {
                    let place = rng.below(self.left[link.constraint as usize].len());
                    (self.left[link.constraint as usize][place] - link.number, Some(place))
                }
                None if is_blind => (
                    evaluator.admitted(index, low + rng.below_u64((high - low + 1) as u64) as i64),
                    None,
                ),
                None => (evaluator.admitted(index, if prefers_high { high } else { low }), None),
            };
            if !evaluator.domains.contains(var, value) {
                continue;
            }
            let others =
                calls.iter().filter(|link| dealer.is_none_or(|it| !std::ptr::eq(it, *link)));
            let clashes = others.filter(|link| {
                let own = link.constraint as usize;
                evaluator.constraints[own].is_taken(&self.tallies[own], value + link.number)
            });
            let clashes =
                clashes.count() + usize::from(place.is_some() && !(low..=high).contains(&value));
            if clashes < fewest {
                (best, fewest) = ((value, place), clashes);
            }
            if fewest == 0 {
                break;
            }
        }
        if let Some((link, place)) = dealer.zip(best.1) {
            self.left[link.constraint as usize].swap_remove(place);
        }
        let value = evaluator.admitted(index, best.0);
        for link in calls {
            if let tallies @ [_, ..] = &mut self.tallies[link.constraint as usize][..] {
                let constraint = &evaluator.constraints[link.constraint as usize];
                constraint.tally(tallies, link.position as usize, None, value + link.number);
            }
        }
        self.widen(index, (value, value), 1);
        value
    }
}
