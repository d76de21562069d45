//! Every solution in the order of one walk, from any number of threads.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::platform::Instant;
use crate::search::estimate::Pace;
use crate::search::ordered::{Feed, in_order};
use crate::search::tree::{AnySolution, AnyTree, ErasedTree, Order, Pause, Split, Walker};
use crate::search::{Event, Meter, Outcome, Report, Search, Stats, Stop};

/// How long one thread walks alone before the tree is thought worth splitting.
const HEAD_START: Duration = Duration::from_millis(10);
/// How long splitting may take. The cut changes no result, so the clock may decide it.
const SPLITTING_TIME: Duration = Duration::from_millis(200);
/// Fine units keep the threads close together, so that few solutions wait for their turn.
const UNITS_PER_THREAD: usize = 1024;
/// A batch is sent when the depths of its solutions add up to this, or after `BATCH_TIME`.
const BATCH_WEIGHT: usize = 1 << 13;
const BATCH_TIME: Duration = Duration::from_millis(5);

/// Takes the solutions of a listing, and breaks when it has enough.
pub(crate) type Sink<'a, S> = dyn FnMut(S) -> ControlFlow<()> + 'a;

/// How a listing ended, if no limit stopped it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Listed {
    All,
    /// The sink had enough.
    Enough,
}

impl<S> AnyTree<S> {
    /// Gives `sink` the solutions in order. The stats are those of one walk to the last one taken.
    pub(crate) fn list(&self, search: &Search, sink: &mut Sink<'_, S>) -> Report<Listed> {
        self.list_paced(search, &mut Pace::of(self), &mut |solution| sink(self.restore(solution)))
    }
}

impl ErasedTree {
    pub(super) fn list_paced(
        &self,
        search: &Search,
        pace: &mut Pace<'_>,
        sink: &mut Sink<'_, AnySolution>,
    ) -> Report<Listed> {
        let order = Order::of(search, 0);
        let alone = search.walks_alone();
        let began = Instant::now();
        let mut meter = Meter::new(search);
        meter.stats = self.root_stats();
        let mut walker = self.walker(order);
        let mut given = 0;
        let end = loop {
            match walker.stretch(u64::MAX, &mut meter, None) {
                Ok(Pause::Solution) if sink(walker.solution()).is_break() => {
                    break Ok(Listed::Enough);
                }
                Ok(Pause::Solution) => given += 1,
                Ok(Pause::Finished) => break Ok(Listed::All),
                Ok(Pause::Tired) if alone || began.elapsed() < HEAD_START => {
                    pace.report(search, meter.stats.checked)
                }
                Ok(Pause::Tired) => return self.list_on_threads(search, given, pace, sink),
                Err(stop) => break Err(stop),
            }
        };
        meter.report(end.map(Some))
    }

    /// Walks the tree again from its root, and passes over the `given` solutions that `sink` already has.
    fn list_on_threads(
        &self,
        search: &Search,
        mut given: u64,
        pace: &mut Pace<'_>,
        sink: &mut Sink<'_, AnySolution>,
    ) -> Report<Listed> {
        let order = Order::of(search, 0);
        let hurried = search.at_most(SPLITTING_TIME).observed(None);
        let (split, _) = Split::new(self, order, search.threads * UNITS_PER_THREAD, &hurried);
        let work = |search: &Search, feed: &mut dyn Feed<Batch>| {
            let mut walker = self.walker(order);
            let mut meter = Meter::new(search);
            while let Some(unit) = feed.next_unit() {
                let unit = &split.units[unit as usize];
                walker.begin(&unit.path);
                meter.stats = unit.lead;
                if walk_unit(&mut *walker, &mut meter, feed).is_break() {
                    return;
                }
            }
        };
        let mut report = Report::new(Outcome::Solved(Listed::All), Stats::default());
        in_order(search, split.units.len() as u64, &work, &mut |batch| {
            for (solution, work) in batch.solutions {
                if given > 0 {
                    given -= 1;
                } else if sink(solution).is_break() {
                    report = Report::new(Outcome::Solved(Listed::Enough), report.stats + work);
                    return ControlFlow::Break(());
                }
            }
            report.stats += batch.work;
            search.tell(Event::Work(&report.stats));
            pace.report(search, report.stats.checked);
            // The clock is read here too, since a slow sink may have many batches waiting.
            batch.stop.or(search.proceed().err()).map_or(ControlFlow::Continue(()), |stop| {
                report.outcome = Outcome::Stopped(stop);
                ControlFlow::Break(())
            })
        });
        if report.outcome == Outcome::Solved(Listed::All) {
            report.stats += split.tail;
        }
        report
    }
}

/// A stretch of one unit's walk.
struct Batch {
    /// Each solution with the work from the start of the batch up to it.
    solutions: Vec<(AnySolution, Stats)>,
    work: Stats,
    stop: Option<Stop>,
}

fn walk_unit(
    walker: &mut (dyn Walker + 'static),
    meter: &mut Meter<'_>,
    feed: &mut dyn Feed<Batch>,
) -> ControlFlow<()> {
    loop {
        let began = Instant::now();
        let (mut solutions, mut weight) = (Vec::new(), 0);
        let pause = loop {
            let pause = walker.stretch(u64::MAX, meter, None);
            match pause {
                Ok(Pause::Solution) => {
                    solutions.push((walker.solution(), meter.stats));
                    weight += walker.depth() + 1;
                }
                Ok(Pause::Tired) if began.elapsed() < BATCH_TIME => {}
                _ => break pause,
            }
            if weight >= BATCH_WEIGHT {
                break pause;
            }
        };
        feed.send(Batch { solutions, work: std::mem::take(&mut meter.stats), stop: pause.err() })?;
        match pause {
            Ok(Pause::Finished) => return ControlFlow::Continue(()),
            Ok(_) => {}
            Err(_) => return ControlFlow::Break(()),
        }
    }
}
