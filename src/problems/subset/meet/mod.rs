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
use crate::rng;
use crate::search::backtrack::{Listed, Sink};
use crate::search::count::{Counter, Sums, Worker};
use crate::search::ordered::{Feed, in_order};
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
        in_order(
            search,
            self.units(),
            &|search, feed| self.send_solutions(search, feed),
            &mut |message| {
                // A worker that is cut off reports it, which must not replace the real end.
                if end != Ok(Listed::All) {
                    return ControlFlow::Break(());
                }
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
                if end == Ok(Listed::All) {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            },
        );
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

    /// Whether the subsets of these pairs include the empty set.
    fn match_is_empty(&self, lefts: &[Survivor], right: Pair) -> bool {
        self.right.exact(right).size == 0
            && lefts.iter().any(|left| self.left.exact(left.pair).size == 0)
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
                    solutions +=
                        u128::from(subsets_of(lefts)) * u128::from(self.right.exact(right).subsets);
                    solutions -= u128::from(self.match_is_empty(lefts, right));
                    Ok(())
                }
            });
            sums.add(0, solutions);
            joined
        })
    }
}
