//! Finding the matches in one slice of the left half's sums.
//!
//! Nearly all pairs match nothing, so they are only sieved through bit sets that fit the cache.
//! The few that are left are compared exactly.

use std::ops::Range;

use super::half::{Exact, Pair, Runs};
use super::halves::{Halves, bit_length};
use super::sieve::{PLAIN, SCATTER, Sieve, keep};
use crate::search::{Meter, Stop, cpu};

/// The bits of the first sieve for each pair of a slice, which lets about 1 in so many through.
const BITS_PER_PAIR: usize = 32;
/// Survivors are joined once there are this many, which bounds the memory.
const MOST_SURVIVORS: usize = 1 << 17;

/// A left pair that passed the sieves.
#[derive(Clone, Copy)]
pub(super) struct Survivor {
    pub(super) pair: Pair,
    /// Its size is 0 unless size matters.
    exact: Exact,
    /// The subsets of the survivors before it.
    before: u64,
}

/// The subsets of some survivors in a row.
pub(super) fn subsets_of(survivors: &[Survivor]) -> u64 {
    let ends = survivors.first().zip(survivors.last());
    ends.map_or(0, |(first, last)| last.before + last.exact.subsets - first.before)
}

pub(super) enum Finding<'a> {
    /// This many pairs are about to be examined.
    Work(u64),
    /// Each of these left pairs completes this right one.
    Matches(&'a [Survivor], Pair),
}

/// Takes findings, and fails to end the join.
pub(super) type Visitor<'a> = dyn FnMut(Finding<'_>, &mut Meter<'_>) -> Result<(), Stop> + 'a;

/// One thread's buffers.
pub(super) struct Join<'a> {
    halves: &'a Halves,
    left: Runs<'a>,
    right: Runs<'a>,
    coarse: Sieve,
    fine: Sieve,
}

impl<'a> Join<'a> {
    pub(super) fn new(halves: &'a Halves) -> Self {
        Self {
            halves,
            left: Runs::new(&halves.left),
            right: Runs::new(&halves.right),
            coarse: Sieve::new(BITS_PER_PAIR * halves.slice_pairs),
            fine: Sieve::new(BITS_PER_PAIR / 2 * halves.slice_pairs),
        }
    }

    pub(super) fn unit(
        &mut self,
        unit: u64,
        meter: &mut Meter<'_>,
        visit: &mut Visitor<'_>,
    ) -> Result<(), Stop> {
        self.left.rewind();
        self.right.rewind();
        for slice in self.halves.slices(unit) {
            cpu::tuned!(|| self.slice(slice, meter, visit))?;
        }
        Ok(())
    }

    /// Marks the left pairs, and keeps the right ones that meet a mark.
    #[inline(always)]
    fn slice(
        &mut self,
        keys: Range<i64>,
        meter: &mut Meter<'_>,
        visit: &mut Visitor<'_>,
    ) -> Result<(), Stop> {
        let window = self.halves.window;
        let right_pairs = self.right.advance(keys.start - window..keys.end);
        if right_pairs == 0 {
            return Ok(());
        }
        visit(Finding::Work(self.left.advance(keys.clone()) + right_pairs), meter)?;
        let even_share = (keys.end - keys.start) / self.coarse.cells() as i64;
        self.coarse.clear(bit_length(window.max(even_share / 2)));
        for (first, inner) in self.left.iter() {
            meter.poll()?;
            self.coarse.mark(inner, first.key, PLAIN);
        }
        let is_marked = self.coarse.test(PLAIN);
        let mut rights = Vec::new();
        for run in self.right.iter() {
            meter.poll()?;
            match window {
                0 => keep(run, &is_marked, &mut rights),
                _ => keep(run, |key| is_marked(key) | is_marked(key + window), &mut rights),
            }
            if rights.len() >= MOST_SURVIVORS {
                sift(self.halves, &self.left, &mut self.fine, &rights, meter, visit)?;
                rights.clear();
            }
        }
        sift(self.halves, &self.left, &mut self.fine, &rights, meter, visit)
    }
}

/// Keeps the left pairs that may meet one of `rights`, and matches the two.
#[inline(always)]
fn sift(
    halves: &Halves,
    left: &Runs<'_>,
    sieve: &mut Sieve,
    rights: &[Pair],
    meter: &mut Meter<'_>,
    visit: &mut Visitor<'_>,
) -> Result<(), Stop> {
    let mut runs = left.iter().peekable();
    let (window, mut lefts) = (halves.window, Vec::new());
    while !rights.is_empty() && runs.peek().is_some() {
        sieve.clear(bit_length(window));
        rights.iter().for_each(|right| sieve.mark(&[0, window], right.key, SCATTER[0]));
        while let Some(run) = runs.next_if(|_| lefts.len() < MOST_SURVIVORS) {
            meter.poll()?;
            keep(run, sieve.test(SCATTER[0]), &mut lefts);
        }
        sieve.clear(bit_length(window));
        lefts.iter().for_each(|left| sieve.mark(&[-window, 0], left.key, SCATTER[1]));
        let is_marked = sieve.test(SCATTER[1]);
        let mut rights = rights.iter().copied().filter(|right| is_marked(right.key));
        match_exactly(halves, &lefts, &mut rights, meter, visit)?;
        lefts.clear();
    }
    Ok(())
}

fn match_exactly(
    halves: &Halves,
    lefts: &[Pair],
    rights: &mut dyn Iterator<Item = Pair>,
    meter: &mut Meter<'_>,
    visit: &mut Visitor<'_>,
) -> Result<(), Stop> {
    let mut rights = rights.peekable();
    if rights.peek().is_none() {
        return Ok(());
    }
    let (reduced, goal) = (&halves.reduced, halves.reduced.goal);
    let survivor = |&pair: &Pair| {
        let exact = halves.left.exact(pair);
        let size = if reduced.size_matters { exact.size } else { 0 };
        Survivor { pair, exact: Exact { size, ..exact }, before: 0 }
    };
    let rank = |survivor: &Survivor| (survivor.exact.size, survivor.exact.sum);
    let mut lefts: Vec<Survivor> = lefts.iter().map(survivor).collect();
    lefts.sort_by_key(rank);
    lefts.iter_mut().fold(0, |before, left| {
        left.before = before;
        before + left.exact.subsets
    });
    for right in rights {
        meter.poll()?;
        let Exact { sum: negated, size, .. } = halves.right.exact(right);
        let sizes = match reduced.size_matters {
            true if size > goal.most => continue,
            true => reduced.room_after(size),
            false => 0..=0,
        };
        for size in sizes {
            let rest =
                &lefts[lefts.partition_point(|left| rank(left) < (size, goal.low + negated))..];
            let matches = rest.partition_point(|left| rank(left) <= (size, goal.high + negated));
            if matches > 0 {
                visit(Finding::Matches(&rest[..matches], right), meter)?;
            }
        }
    }
    Ok(())
}
