//! The Monte Carlo estimate of a tree's size, without walking it.

mod pace;
mod sample;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::time::Duration;

pub(crate) use pace::Pace;
pub use sample::{Estimate, Figure};
pub(crate) use sample::{Moments, Standing};

use self::sample::Sample;
use super::ordered::{Feed, in_order};
use super::tree::{ErasedTree, Labels, Node, Onward, Order, Sizes};
use super::{Event, Meter, Outcome, Report, Search, Stats, Stop};
use crate::error::Error;
use crate::human::grouped;
use crate::magnitude::Magnitude;
use crate::message::{Message, Setting};
use crate::rng::Rng;

/// The most nodes that a probe keeps on one level.
pub(crate) const WIDEST: usize = 1_000_000;
/// Probes are summed in batches of about this many kept nodes a level. The batches do not depend
/// on the threads, so neither does the rounding of the sums.
const BATCH_WIDTH: usize = 256;

/// By default about this many paths are followed, in at least `FEWEST_PROBES` probes.
const DEFAULT_PATHS: u64 = 10_000;
const FEWEST_PROBES: u64 = 20;
/// Where neither the probes nor the time are set, a deep tree gets this long.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// How many probes an estimate makes, and how wide they are.
///
/// The default is 10,000 over the width and at least 20, for at most 10 s unless there is a time limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Probes {
    pub(crate) count: Option<u64>,
    pub(crate) width: usize,
}

impl Probes {
    /// This many of Knuth's probes, and at least one. Each follows one random path.
    pub fn new(count: u64) -> Self {
        Self { count: Some(count), width: 1 }
    }

    /// Keeps up to `width` nodes of each level, from 1 to a million, which cuts the variance sharply.
    pub fn width(self, width: usize) -> Self {
        Self { width, ..self }
    }

    pub(crate) fn admit(self) -> Result<(), Error> {
        if self.count == Some(0) {
            return Err(Message::new("an estimate takes at least 1 probe")
                .see(Setting::PROBES)
                .into());
        }
        if !(1..=WIDEST).contains(&self.width) {
            let words = format!("a probe keeps 1 to {} nodes a level", grouped(WIDEST));
            return Err(Message::new(words).see(Setting::WIDTH).into());
        }
        Ok(())
    }

    pub(crate) fn wanted(self) -> u64 {
        self.count.unwrap_or((DEFAULT_PATHS / self.width as u64).max(FEWEST_PROBES))
    }
}

impl Default for Probes {
    fn default() -> Self {
        Self { count: None, width: 1 }
    }
}

/// The random choices of the probe of this number.
pub(crate) fn probe_stream(seed: u64, probe: u64) -> Rng {
    Rng::stream(seed, "probe", probe)
}

struct Batch {
    sample: Sample,
    work: Stats,
    stop: Option<Stop>,
}

impl ErasedTree {
    pub(crate) fn estimate(&self, search: &Search, probes: Probes) -> Report<Estimate> {
        let (count, width) = (probes.wanted(), probes.width);
        let is_unbounded = probes.count.is_none() && search.time_left().is_none();
        let search = &search
            .at_most(if is_unbounded { DEFAULT_TIME } else { Duration::MAX })
            .threads(if search.budget.caps_nodes() { 1 } else { search.threads });
        let batch_size = (BATCH_WIDTH / width).max(1) as u64;
        let work = |search: &Search, feed: &mut dyn Feed<Batch>| {
            let mut prober = self.prober();
            let mut meter = Meter::new(search);
            while let Some(batch) = feed.next_unit() {
                let (before, mut sample) = (meter.stats, Sample::default());
                let probed =
                    (batch * batch_size..count).take(batch_size as usize).try_for_each(|probe| {
                        let mut rng = probe_stream(search.seed, probe);
                        prober
                            .probe(width, &mut rng, &mut meter)
                            .map(|levels| sample.add_probe(levels))
                    });
                let _ = feed.send(Batch { sample, work: meter.stats - before, stop: probed.err() });
            }
        };
        let (mut sample, mut stats, mut stop) = (Sample::default(), Stats::default(), None);
        in_order(search, count.div_ceil(batch_size), &work, &mut |batch| {
            sample.absorb(&batch.sample);
            stats += batch.work;
            stop = batch.stop;
            search.tell(Event::Progress(sample.probes as f64 / count as f64));
            if stop.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let Some(mut estimate) = sample.estimate(self.is_even) else {
            return Report::new(Outcome::Stopped(stop.unwrap_or(Stop::Budget)), stats);
        };
        let (Figure { mean, .. }, mut meter) = (estimate.checked, Meter::new(search));
        meter.stats = stats;
        if !estimate.checked.is_trustworthy()
            && mean.to_f64() <= stats.checked as f64
            && let Some(levels) = self.levels_within(stats.checked, &mut meter)
        {
            estimate.settle(levels);
        }
        Report::new(Outcome::Solved(estimate), meter.stats)
    }

    /// The exact size of each level, unless the tree has over `most` nodes or a limit comes first.
    fn levels_within(&self, most: u64, meter: &mut Meter<'_>) -> Option<Vec<Sizes>> {
        let (mut levels, end) = (Vec::new(), meter.stats.checked + most);
        let is_whole = self.explore(Order::Natural, Labels::Without, &mut |visit| {
            if meter.stats.checked == end || meter.poll().and(meter.nodes_left()).is_err() {
                return Onward::Quit;
            }
            let kinds = [true, visit.node != Node::Pruned, visit.node == Node::Solution];
            meter.stats.checked += 1;
            meter.stats.nodes += u64::from(kinds[1]);
            let [checked, nodes, solutions] = kinds.map(|is_one| Magnitude::new(is_one.into()));
            levels.resize(levels.len().max(visit.path.len() + 1), Sizes::default());
            levels[visit.path.len()].absorb(&Sizes { checked, nodes, solutions });
            Onward::Descend
        });
        is_whole.then_some(levels)
    }
}
