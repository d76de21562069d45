//! Taking a fixed variable's value from those that must differ from it.
//!
//! Which of them have it cannot be predicted, so that is first found without a branch.

use super::store::{Pruned, Store};
use crate::model::uses::{ByVariable, Use};
use crate::model::var::Var;
use crate::search::bits::Ones;

/// The most pairs to list, counting repeats. More would not stay in the cache.
const MOST_PAIRS: usize = 1 << 15;

/// Removes the value of the variable at `position` from the rest of an all-different.
pub(crate) fn spread(scope: &[Var], position: usize, store: &mut Store) -> Pruned {
    let value = store.low(scope[position]);
    store.work += 3 * scope.len() as u64;
    for (number, chunk) in scope.chunks(64).enumerate() {
        let holders = chunk.iter().rev().fold(0, |holders, var| {
            holders << 1 | store.domain(var.index).may_contain(value - var.offset, &store.cells)
        });
        let own = u64::from(position / 64 == number) << (position % 64);
        Ones(holders & !own).try_for_each(|holder| store.remove(chunk[holder], value))?;
    }
    Ok(())
}

/// What all the all-differents of a variable say of one other variable.
#[derive(Clone, Copy)]
struct Pair {
    other: u32,
    /// The first of them, which takes the blame for a failure.
    constraint: u32,
    /// With bit `64 + d`, a bit of the variable's domain rules out the other's that is `d` higher.
    gaps: u128,
}

impl Pair {
    #[inline(always)]
    fn ruled_out_by(&self, bit: i64) -> u64 {
        (self.gaps << (bit & 63) >> 64) as u64
    }
}

/// All-differents over small domains, as pairs. One shift then serves every constraint that two
/// variables share, and a domain changes once for all the values that it loses.
pub(crate) struct Differences(ByVariable<Pair>);

impl Differences {
    /// The pairs of open variables, unless they are too many or a domain is not small.
    pub(crate) fn new<'a>(
        uses: &ByVariable<Use>,
        scope: &dyn Fn(u32) -> &'a [Var],
        store: &Store,
    ) -> Option<Self> {
        let first_value = |var: Var| store.domain(var.index).base + var.offset;
        let (mut pairs, mut room) = (Vec::<(u32, Pair)>::new(), MOST_PAIRS);
        for index in 0..store.len() as u32 {
            let first = pairs.len();
            for &Use { constraint, position } in uses.of(index) {
                let scope = scope(constraint);
                room = room.checked_sub(scope.len()).filter(|_| store.domain(index).is_small)?;
                for (place, &other) in (0..).zip(scope) {
                    let gap = first_value(scope[position as usize]) - first_value(other);
                    if place == position || store.size(other) == 1 || gap.abs() >= 64 {
                        continue;
                    }
                    let gaps = 1 << (64 + gap);
                    match pairs[first..].iter_mut().find(|(_, pair)| pair.other == other.index) {
                        Some((_, pair)) => pair.gaps |= gaps,
                        None => pairs.push((index, Pair { other: other.index, constraint, gaps })),
                    }
                }
            }
        }
        Some(Self(ByVariable::new(store.len(), pairs)))
    }

    /// Removes what a fixed variable rules out, and notes the constraint that fails.
    #[inline(always)]
    pub(crate) fn spread(&self, index: u32, store: &mut Store, failed: &mut Option<u32>) -> Pruned {
        let (pairs, domain) = (self.0.of(index), store.domain(index));
        let bit = domain.extent.low - domain.base;
        store.work += 3 * pairs.len() as u64;
        for chunk in pairs.chunks(64) {
            let holders = chunk.iter().rev().fold(0, |holders, pair| {
                holders << 1
                    | u64::from(store.domain(pair.other).extent.word & pair.ruled_out_by(bit) != 0)
            });
            for pair in Ones(holders).map(|holder| &chunk[holder]) {
                *failed = Some(pair.constraint);
                store.remove_bits(pair.other, pair.ruled_out_by(bit))?;
            }
        }
        Ok(())
    }
}
