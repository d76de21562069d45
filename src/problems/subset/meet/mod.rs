//! Meet in the middle (Horowitz and Sahni), in little memory (Schroeppel and Shamir).
//!
//! A solution is a subset of the left half and one of the right whose sums fit together. As with
//! Schroeppel and Shamir, the sums of a half come in ascending order from two short lists; but they
//! come a slice at a time, not one by one from a heap. Slices are independent work.

mod half;
mod halves;
mod join;
mod sieve;

use std::ops::ControlFlow;

use half::Pair;
pub(super) use halves::Halves;
use join::{Finding, Join, Survivor, subsets_of};

use super::Subset;
use crate::rng::{self, Rng};
use crate::search::backtrack::{Listed, Sink};
use crate::search::count::{Counter, Sums, Worker};
use crate::search::ordered::{Feed, in_order};
use crate::search::ranks::{self, Batch};
use crate::search::{Event, Meter, Search, Stop};

/// More items would pass the memory budget, and take hours.
pub(super) const MOST_ITEMS: usize = 72;

impl Halves {
    /// Gives `sink` every solution, in the same order at any thread count.
    pub(super) fn list(
        &self,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, Subset>,
    ) -> Result<Listed, Stop> {
        let search = meter.search;
        let (mut end, mut slices_done) = (Ok(Listed::All), 0.0);
        let work = |search: &Search, feed: &mut dyn Feed<_>| self.send_solutions(search, feed);
        in_order(search, self.units(), &work, &mut |message| {
            // A worker that is cut off reports it, which must not replace the real end.
            if end == Ok(Listed::All) {
                end = search.proceed().and(message).and_then(|message| match message {
                    Message::Work(pairs) => {
                        slices_done += 1.0;
                        search.tell(Event::Progress(slices_done / self.cuts.len() as f64));
                        meter.pay_nodes(pairs).map(|()| Listed::All)
                    }
                    Message::Solution(subset) => {
                        Ok(sink(subset).break_value().map_or(Listed::All, |()| Listed::Enough))
                    }
                });
            }
            if end == Ok(Listed::All) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        end
    }

    fn send_solutions(&self, search: &Search, feed: &mut dyn Feed<Result<Message, Stop>>) {
        let (mut join, mut meter) = (Join::new(self), Meter::new(search));
        while let Some(unit) = feed.next_unit() {
            let mut send =
                |message| feed.send(Ok(message)).continue_value().ok_or(Stop::Interrupted);
            let joined = join.unit(unit, &mut meter, &mut |finding, _| match finding {
                Finding::Work(pairs) => send(Message::Work(pairs)),
                Finding::Matches(lefts, right) => {
                    for left in lefts.iter().flat_map(|left| self.left.subsets(left.pair)) {
                        let whole = |right| self.reduced.subset(left.clone().chain(right));
                        let subsets = self.right.subsets(right).map(whole);
                        subsets
                            .filter(|subset| !subset.is_empty())
                            .map(Message::Solution)
                            .try_for_each(&mut send)?;
                    }
                    Ok(())
                }
            });
            if let Err(stop) = joined {
                let _ = feed.send(Err(stop));
                return;
            }
        }
    }

    /// A uniform solution for each stream. Each costs a second join of one unit.
    pub(super) fn draw(
        &self,
        rngs: &mut [Rng],
        meter: &mut Meter<'_>,
    ) -> Result<Batch<Subset>, Stop> {
        let new_worker = || {
            let mut worker = self.worker();
            Box::new(move |unit, meter: &mut Meter<'_>| {
                let mut sums = Sums::default();
                worker(unit, meter, &mut sums).map(|()| sums.total())
            }) as _
        };
        let find = |unit, mut rank, rng: &mut Rng, meter: &mut Meter<'_>| {
            let mut found = None;
            let joined = Join::new(self).unit(unit, meter, &mut |finding, meter| match finding {
                Finding::Work(pairs) => meter.pay_nodes(pairs),
                Finding::Matches(lefts, right) => {
                    if ranks::falls_in(&mut rank, &self.solutions_in(lefts, right).into()) {
                        found = Some(self.any_solution(lefts, right, rng));
                        return Err(Stop::Interrupted);
                    }
                    Ok(())
                }
            });
            found.ok_or_else(|| joined.expect_err("the unit holds the rank"))
        };
        ranks::by_units(self.units(), &new_worker, &find, rngs, meter)
    }

    /// The subsets of these pairs, except the empty set.
    fn solutions_in(&self, lefts: &[Survivor], right: Pair) -> u128 {
        let right = self.right.exact(right);
        let has_empty =
            right.size == 0 && lefts.iter().any(|left| self.left.exact(left.pair).size == 0);
        u128::from(subsets_of(lefts)) * u128::from(right.subsets) - u128::from(has_empty)
    }

    /// One of those, each as likely as another.
    fn any_solution(&self, lefts: &[Survivor], right: Pair, rng: &mut Rng) -> Subset {
        let weighed = |left: &Survivor| (left.pair, self.left.exact(left.pair).subsets.into());
        loop {
            let left = ranks::choose(lefts.iter().map(weighed), rng);
            let places =
                [self.left.any_subset(left, rng), self.right.any_subset(right, rng)].concat();
            if !places.is_empty() {
                return self.reduced.subset(places);
            }
        }
    }
}

enum Message {
    /// So many pairs, each of which counts as a node.
    Work(u64),
    Solution(Subset),
}

impl Counter for Halves {
    fn scheme(&self) -> String {
        "slices of the left half's sums".to_owned()
    }

    fn units(&self) -> u64 {
        self.units.len() as u64
    }

    fn fingerprint(&self) -> u64 {
        let cuts = self.cuts.iter().map(|&cut| cut as u64);
        cuts.chain(self.units.iter().map(|&first| first as u64)).fold(0, rng::mix)
    }

    fn worker(&self) -> Worker<'_> {
        let mut join = Join::new(self);
        Box::new(move |unit, meter, sums: &mut Sums| {
            let mut solutions = 0u128;
            let joined = join.unit(unit, meter, &mut |finding, meter| match finding {
                Finding::Work(pairs) => meter.pay_nodes(pairs),
                Finding::Matches(lefts, right) => {
                    solutions += self.solutions_in(lefts, right);
                    Ok(())
                }
            });
            sums.add(0, solutions);
            joined
        })
    }
}
