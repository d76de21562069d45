//! What units add up, and the last step that turns it into an answer.

use num_bigint::{BigInt, BigUint};

use super::Count;
use crate::search::Stats;

/// A few numbered integers that add. A missing one is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sums(pub(crate) Vec<BigUint>);

impl Sums {
    pub(crate) fn add(&mut self, slot: usize, amount: impl Into<BigUint>) {
        if self.0.len() <= slot {
            self.0.resize(slot + 1, BigUint::ZERO);
        }
        self.0[slot] += amount.into();
    }

    pub(crate) fn total(&self) -> BigUint {
        self.0.iter().sum()
    }
}

/// The sums and the work of some units.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) sums: Sums,
    pub(crate) stats: Stats,
}

impl Tally {
    pub(crate) fn absorb(&mut self, other: Self) {
        self.stats += other.stats;
        for (slot, amount) in other.sums.0.into_iter().enumerate() {
            self.sums.add(slot, amount);
        }
    }
}

/// One sum times a weight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Term {
    pub(crate) slot: usize,
    pub(crate) weight: BigInt,
}

/// The last step of a count: `scale` times a product of weighted sums, over `divisor`.
///
/// It is data and not code so that shards can carry it, and be merged without their instance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Formula {
    pub(crate) scale: BigUint,
    pub(crate) factors: Vec<Vec<Term>>,
    pub(crate) divisor: u64,
}

impl Formula {
    /// The answer is sum 0.
    pub(crate) fn first_sum() -> Self {
        Self::weighted([1], 1)
    }

    /// The answer is (`weights[0]` × sum 0 + `weights[1]` × sum 1 + …) / `divisor`.
    pub(crate) fn weighted(weights: impl IntoIterator<Item: Into<BigInt>>, divisor: u64) -> Self {
        let terms = weights
            .into_iter()
            .enumerate()
            .map(|(slot, weight)| Term { slot, weight: weight.into() });
        Self { scale: 1u8.into(), factors: vec![terms.collect()], divisor }
    }

    /// What the answer is at least, when `sums` are of only some units.
    #[cfg(feature = "cli")]
    pub(crate) fn lower_bound(&self, sums: &Sums) -> Count {
        let only_grows = self.factors.iter().flatten().all(|term| term.weight >= BigInt::ZERO);
        if only_grows { self.apply(sums) } else { Count::default() }
    }

    /// The answer for the sums over all units.
    pub(crate) fn apply(&self, sums: &Sums) -> Count {
        let value = |term: &Term| Some(&term.weight * BigInt::from(sums.0.get(term.slot)?.clone()));
        let factors =
            self.factors.iter().map(|terms| terms.iter().filter_map(value).sum::<BigInt>());
        let product = factors.product::<BigInt>().to_biguint().unwrap_or_default();
        Count(product * &self.scale / self.divisor.max(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_weighs_multiplies_and_divides() {
        let sums = Sums([92u8, 4].map(BigUint::from).to_vec());
        assert_eq!(Formula::weighted([1, 1, 2], 8).apply(&sums), Count::from(12));
        assert_eq!(Formula::weighted([1, -1], 8).apply(&sums), Count::from(11));
        let term = |slot| vec![Term { slot, weight: 1.into() }];
        let product = Formula { scale: 10u8.into(), factors: vec![term(0), term(1)], divisor: 1 };
        assert_eq!(product.apply(&sums), Count::from(3680));
    }
}
