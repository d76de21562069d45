//! A result is at least one of several terms, whose condition holds. That is half of a minimum, or of an element.

use super::formula::{Encoded, Formula};
use super::rules::Tier;
use crate::model::propagate::reasoning::{Atom, Bounds, Reasoner, Signed};
use crate::model::propagate::store::Pruned;

struct Hull {
    result: Signed,
    options: Vec<(Atom, Signed)>,
}

impl Formula<'_> {
    pub(crate) fn at_least_one(&mut self, result: Signed, options: Vec<(Atom, Signed)>) -> Encoded {
        let watched = options.iter().flat_map(|&(condition, term)| [-condition.side, term.side]);
        let watched: Vec<_> = watched.chain([-result.side]).collect();
        self.rule(Hull { result, options }, Tier::Cheap, &watched)
    }
}

impl Hull {
    /// Why no option but `except` is below `value`.
    fn none_below(
        &self,
        value: i64,
        except: Option<usize>,
        bounds: &impl Bounds,
        because: &mut Vec<Atom>,
    ) {
        let others = self.options.iter().enumerate().filter(|&(place, _)| Some(place) != except);
        because.extend(others.map(|(_, &(condition, term))| match bounds.holds(!condition) {
            true => !condition,
            false => term.at_least(value),
        }));
    }
}

impl Reasoner for Hull {
    fn reason(&self, bounds: &mut impl Bounds) -> Pruned {
        let (low, high) = (bounds.low(self.result), bounds.high(self.result));
        let (mut least, mut fitting, mut last) = (high + 1, 0, 0);
        for (place, &(condition, term)) in self.options.iter().enumerate() {
            if !bounds.holds(!condition) && bounds.low(term) <= high {
                (least, fitting, last) = (least.min(bounds.low(term)), fitting + 1, place);
                if least <= low && fitting > 1 {
                    return bounds.spend(3 * place);
                }
            }
        }
        bounds.spend(3 * self.options.len())?;
        bounds.deduce(self.result.at_least(least), |bounds, because| {
            self.none_below(least, None, bounds, because);
        })?;
        if fitting > 1 {
            return Ok(());
        }
        bounds.deduce(self.options[last].1.at_most(high), |bounds, because| {
            self.none_below(high + 1, Some(last), bounds, because);
            because.push(self.result.at_most(high));
        })
    }
}
