//! Sums as clauses: the smallest terms are added up in pairs, as in a totaliser.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::encoder::{Encoded, Encoder};
use super::ladder::Ladder;
use crate::search::sat::Lit;

/// Where `condition` holds, a sum is at most `bound`, or at least.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub(crate) condition: Lit,
    pub(crate) bound: i64,
    pub(crate) is_upper: bool,
}

impl Encoder {
    pub(crate) fn sum(&mut self, mut terms: Vec<Ladder>, limits: &[Limit]) -> Encoded {
        let limits: Vec<Limit> =
            limits.iter().copied().filter(|limit| limit.condition != !self.truth).collect();
        // All sums up to `floor` are alike to the limits, and so are all from `ceiling` on.
        let floor =
            limits.iter().map(|limit| limit.bound - i64::from(!limit.is_upper)).min().unwrap_or(0);
        let ceiling =
            limits.iter().map(|limit| limit.bound + i64::from(limit.is_upper)).max().unwrap_or(0);
        let sides = [true, false].map(|side| limits.iter().any(|limit| limit.is_upper == side));
        terms.resize(terms.len().max(3), self.weighted(self.truth, 0));
        let (mut least, mut most): (i64, i64) =
            (terms.iter().map(Ladder::low).sum(), terms.iter().map(Ladder::high).sum());
        let mut smallest: BinaryHeap<_> = terms
            .iter()
            .enumerate()
            .map(|(place, term)| Reverse((term.values.len(), place)))
            .collect();
        let take =
            |heap: &mut BinaryHeap<_>| heap.pop().map(|Reverse((_, place))| place).expect("a term");
        while smallest.len() > 3 {
            let [a, b] = [(); 2].map(|()| &terms[take(&mut smallest)]);
            (least, most) = (least - a.low() - b.low(), most - a.high() - b.high());
            let sum = self.add_up(a, b, (floor - most, ceiling - least), sides)?;
            (least, most) = (least + sum.low(), most + sum.high());
            smallest.push(Reverse((sum.values.len(), terms.len())));
            terms.push(sum);
        }
        let [a, b, c] = [(); 3].map(|()| &terms[take(&mut smallest)]);
        for Limit { condition, bound, is_upper } in limits {
            let sign = if is_upper { 1 } else { -1 };
            let [a, b, c] = [a, b, c].map(|term| term.scaled(sign, 0));
            self.expect(a.values.len() * b.values.len() / 2)?;
            for (&x, &x_rung) in a.values.iter().zip(&a.rungs) {
                for (&y, &y_rung) in b.values.iter().zip(&b.rungs) {
                    let too_much = c.at_least(sign * bound - x - y + 1);
                    self.clause([!condition, !x_rung, !y_rung, !too_much])?;
                    if too_much == self.truth {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// `a + b`, held between `low` and `high`. It is tied from below for upper limits, and from above for lower.
    fn add_up(
        &mut self,
        a: &Ladder,
        b: &Ladder,
        (low, high): (i64, i64),
        [upper, lower]: [bool; 2],
    ) -> Encoded<Ladder> {
        self.expect(a.values.len() * b.values.len())?;
        let held = |x: i64, y: i64| (x + y).min(high).max(low);
        let mut values: Vec<i64> =
            a.values.iter().flat_map(|&x| b.values.iter().map(move |&y| held(x, y))).collect();
        values.sort_unstable();
        values.dedup();
        let sum = self.ladder(values)?;
        for (i, &x) in a.values.iter().enumerate() {
            for (j, &y) in b.values.iter().enumerate() {
                // Past the ends, the pair nearest to them says it all.
                if upper && (j == 0 || x + b.values[j - 1] < high) {
                    self.clause([!a.rungs[i], !b.rungs[j], sum.at_least(held(x, y))])?;
                }
                if lower && b.values.get(j + 1).is_none_or(|next| x + next > low) {
                    self.clause([a.rungs[i + 1], b.rungs[j + 1], !sum.at_least(held(x, y) + 1)])?;
                }
            }
        }
        Ok(sum)
    }

    /// The terms add up to 0.
    pub(crate) fn balance(&mut self, terms: Vec<Ladder>) -> Encoded {
        self.sum(
            terms,
            &[true, false].map(|is_upper| Limit { condition: self.truth, bound: 0, is_upper }),
        )
    }
}
