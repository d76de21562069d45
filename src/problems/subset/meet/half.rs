//! The sums of half the items, which are never stored: each is a pair from two sorted lists.

use std::ops::Range;

use crate::rng::Rng;
use crate::search::bits::Ones;
use crate::search::{Meter, Stop, cpu};

/// The inner list has at most this many items, which bounds the memory.
const MOST_INNER_ITEMS: usize = 22;
/// Runs lie far apart, so the keys of one are fetched while this many others are read.
const RUNS_AHEAD: usize = 3;
/// Few runs are longer than this.
const STRIDE: usize = 128;

#[derive(Clone, Copy)]
struct Entry {
    sum: i128,
    members: u32,
}

impl Entry {
    fn rank(&self) -> (i128, u32) {
        (self.sum, self.members.count_ones())
    }
}

/// The subsets of a few items, in groups of one sum and size, by ascending sum.
pub(super) struct List {
    places: Vec<usize>,
    entries: Vec<Entry>,
    /// Where each group begins in `entries`, and where the last ends.
    starts: Vec<u32>,
    /// Each group's sum above the least one, rounded down to a machine word.
    pub(super) keys: Vec<i64>,
}

/// What both halves are built to.
#[derive(Clone, Copy)]
pub(super) struct Format {
    pub(super) largest_size: usize,
    /// The low bits of a sum that its key leaves out.
    pub(super) rounding: u32,
}

impl List {
    fn new(items: &[(usize, i128)], format: Format, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let mut entries = vec![Entry { sum: 0, members: 0 }];
        for (member, &(_, value)) in items.iter().enumerate() {
            let mut merged = Vec::with_capacity(2 * entries.len());
            let mut without = entries.iter().copied().peekable();
            for entry in
                entries.iter().filter(|entry| (entry.rank().1 as usize) < format.largest_size)
            {
                meter.poll()?;
                let with = Entry { sum: entry.sum + value, members: entry.members | 1 << member };
                while let Some(lower) = without.next_if(|other| other.rank() <= with.rank()) {
                    merged.push(lower);
                }
                merged.push(with);
            }
            merged.extend(without);
            entries = merged;
        }
        let (mut starts, mut keys) = (vec![0], Vec::with_capacity(entries.len()));
        for group in entries.chunk_by(|a, b| a.rank() == b.rank()) {
            starts.push(starts[keys.len()] + group.len() as u32);
            keys.push(((group[0].sum - entries[0].sum) >> format.rounding) as i64);
        }
        Ok(Self { places: items.iter().map(|&(place, _)| place).collect(), entries, starts, keys })
    }

    #[inline(always)]
    fn group(&self, group: u32) -> &[Entry] {
        &self.entries
            [self.starts[group as usize] as usize..self.starts[group as usize + 1] as usize]
    }

    fn places(&self, entry: &Entry) -> impl Iterator<Item = usize> + Clone {
        Ones(entry.members.into()).map(|member| self.places[member])
    }
}

/// A group of the outer list and one of the inner list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    pub(super) key: i64,
    pub(super) outer: u32,
    pub(super) inner: u32,
}

/// What the subsets of a pair have in common, and how many they are.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exact {
    pub(super) sum: i128,
    pub(super) size: usize,
    pub(super) subsets: u64,
}

/// A short outer list and a long inner one, so that the pairs in a range of keys come in long runs.
pub(super) struct Half {
    pub(super) outer: List,
    pub(super) inner: List,
}

impl Half {
    pub(super) fn new(
        items: &[(usize, i128)],
        format: Format,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let (outer, inner) =
            items.split_at((items.len() / 3).max(items.len().saturating_sub(MOST_INNER_ITEMS)));
        Ok(Self {
            outer: List::new(outer, format, meter)?,
            inner: List::new(inner, format, meter)?,
        })
    }

    pub(super) fn least_sum(&self) -> i128 {
        self.outer.entries[0].sum + self.inner.entries[0].sum
    }

    /// From the least key of a pair to just past the greatest.
    pub(super) fn keys(&self) -> Range<i64> {
        let (outer, inner) = (&self.outer.keys, &self.inner.keys);
        outer[0] + inner[0]..outer[outer.len() - 1] + inner[inner.len() - 1] + 1
    }

    #[inline(always)]
    pub(super) fn exact(&self, pair: Pair) -> Exact {
        let (outer, inner) = (self.outer.group(pair.outer), self.inner.group(pair.inner));
        Exact {
            sum: outer[0].sum + inner[0].sum,
            size: (outer[0].rank().1 + inner[0].rank().1) as usize,
            subsets: outer.len() as u64 * inner.len() as u64,
        }
    }

    /// The places of the items in each subset of a pair.
    pub(super) fn subsets(
        &self,
        pair: Pair,
    ) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone> {
        self.outer.group(pair.outer).iter().flat_map(move |outer| {
            let both = |inner| self.outer.places(outer).chain(self.inner.places(inner));
            self.inner.group(pair.inner).iter().map(both)
        })
    }

    /// One of them, each as likely as another.
    pub(super) fn any_subset(&self, pair: Pair, rng: &mut Rng) -> Vec<usize> {
        let (outer, inner) = (self.outer.group(pair.outer), self.inner.group(pair.inner));
        let (outer, inner) = (&outer[rng.below(outer.len())], &inner[rng.below(inner.len())]);
        self.outer.places(outer).chain(self.inner.places(inner)).collect()
    }
}

/// The pairs of a half whose keys lie in a range that only moves up.
pub(super) struct Runs<'a> {
    half: &'a Half,
    /// For each outer group, its inner ones.
    runs: Vec<Range<usize>>,
}

impl<'a> Runs<'a> {
    pub(super) fn new(half: &'a Half) -> Self {
        Self { half, runs: vec![0..0; half.outer.keys.len()] }
    }

    pub(super) fn rewind(&mut self) {
        self.runs.fill(0..0);
    }

    /// Moves on to `keys`, and says how many pairs lie there.
    #[inline(always)]
    pub(super) fn advance(&mut self, keys: Range<i64>) -> u64 {
        let inner = &self.half.inner.keys[..];
        let mut pairs = 0;
        for (group, outer) in self.half.outer.keys.iter().enumerate() {
            if let Some(ahead) = self.runs.get(group + RUNS_AHEAD) {
                fetch(inner, ahead.end..ahead.end + STRIDE + 1);
            }
            let run = &mut self.runs[group];
            let is_left_behind = run.end > 0 && inner[run.end - 1] < keys.start - outer;
            let start =
                seek(inner, if is_left_behind { run.end } else { run.start }, keys.start - outer);
            *run = start..seek(inner, start.max(run.end), keys.end - outer);
            pairs += run.len() as u64;
        }
        pairs
    }

    /// Each run as its first pair, with the outer key alone, and its inner keys.
    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = (Pair, &'a [i64])> {
        (0..).zip(&self.half.outer.keys).zip(&self.runs).map(|((outer, &key), run)| {
            if let Some(ahead) = self.runs.get(outer as usize + RUNS_AHEAD) {
                fetch(&self.half.inner.keys, ahead.clone());
            }
            (Pair { key, outer, inner: run.start as u32 }, &self.half.inner.keys[run.clone()])
        })
    }
}

/// Asks for the first cache lines of a run; the processor follows a longer one by itself.
#[inline(always)]
fn fetch(keys: &[i64], run: Range<usize>) {
    (run.start..run.end.min(run.start + 2 * STRIDE))
        .step_by(8)
        .for_each(|place| cpu::prefetch(keys, place));
}

/// The first place from `from` on whose key is at least `bound`. It is usually near.
#[inline(always)]
fn seek(keys: &[i64], mut from: usize, bound: i64) -> usize {
    if keys.get(from).is_none_or(|&key| key >= bound) {
        return from;
    }
    let mut stride = STRIDE;
    while keys.get(from + stride).is_some_and(|&key| key < bound) {
        from += stride;
        stride *= 2;
    }
    from + keys[from..keys.len().min(from + stride)].partition_point(|&key| key < bound)
}
