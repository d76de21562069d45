//! Working through a worklist on threads.

use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::worklist::Scatter;
use super::{Count, Counter, Shard, Sums, Tally, Worklist};
use crate::platform::Instant;
use crate::search::parallel::{self, Alarm, lock};
use crate::search::{Event, Meter, Observer, Outcome, Report, Search, Stats, Stop};

/// How often the progress is reported and the worklist is shown.
const TICK: Duration = Duration::from_millis(100);

/// Is shown the worklist every so often.
pub(crate) type Supervisor<'a> = dyn FnMut(&Worklist) + 'a;

/// Where a run left off.
pub(crate) struct Counted {
    pub(crate) worklist: Worklist,
    /// What the units that were cut short had found. It raises the lower bound, and is never saved.
    pub(crate) abandoned: Tally,
    /// Why units are still owed, if any are.
    pub(crate) stop: Option<Stop>,
}

impl Counted {
    /// Everything that was found, in finished units or not.
    pub(crate) fn tally(&self) -> Tally {
        let mut tally = self.worklist.finished.clone();
        tally.absorb(self.abandoned.clone());
        tally
    }
}

/// Does every unit.
pub(crate) fn run_all(counter: &dyn Counter, search: &Search) -> Counted {
    run(counter, Worklist::new(counter.units(), Shard::WHOLE), search, None)
}

/// The answer of a whole count.
pub(crate) fn whole(counter: &dyn Counter, search: &Search) -> Report<Count> {
    let counted = run_all(counter, search);
    let Tally { sums, stats } = counted.tally();
    let solved = || Outcome::Solved(counter.formula().apply(&sums));
    Report::new(counted.stop.map_or_else(solved, Outcome::Stopped), stats)
}

/// Does the units that `worklist` owes.
pub(crate) fn run(
    counter: &dyn Counter,
    worklist: Worklist,
    search: &Search,
    supervisor: Option<&mut Supervisor<'_>>,
) -> Counted {
    let alone = search.walks_alone();
    let threads = if alone { 1 } else { worklist.owed().clamp(1, search.threads as u64) as usize };
    let workers = Workers {
        counter,
        order: Scatter::new(counter.units()),
        has_panicked: Arc::default(),
        queue: Mutex::new(Queue {
            to_redo: worklist.begun.clone(),
            counted: Counted { worklist, abandoned: Tally::default(), stop: None },
        }),
    };
    let search = &search.clone().interrupt(workers.has_panicked.clone());
    if search.is_followed() || (supervisor.is_none() && !search.is_observed()) {
        parallel::map(threads, 0..threads, |_| workers.work(search, &mut |_| ()));
    } else {
        workers.supervise(threads, search, supervisor);
    }
    let mut counted =
        workers.queue.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner).counted;
    counted.stop = counted.stop.filter(|_| counted.worklist.owed() > 0);
    counted
}

/// The threads of one run.
struct Workers<'a> {
    counter: &'a dyn Counter,
    order: Scatter,
    has_panicked: Arc<AtomicBool>,
    queue: Mutex<Queue>,
}

/// Hands out turns, and takes their tallies back.
struct Queue {
    counted: Counted,
    /// Turns that an earlier run began, and that this one has not taken up yet.
    to_redo: Vec<u64>,
}

impl Queue {
    fn take_turn(&mut self) -> Option<u64> {
        let worklist = &mut self.counted.worklist;
        self.to_redo
            .pop()
            .or_else(|| worklist.untouched.next().inspect(|&turn| worklist.begun.push(turn)))
    }

    fn finish_turn(&mut self, turn: u64, tally: Tally, result: Result<(), Stop>) {
        let counted = &mut self.counted;
        if let Err(stop) = result {
            counted.abandoned.absorb(tally);
            counted.stop.get_or_insert(stop);
        } else {
            counted.worklist.finished.absorb(tally);
            counted.worklist.begun.retain(|&begun| begun != turn);
        }
    }
}

impl Workers<'_> {
    /// `between` hears of this thread's work after each unit.
    fn work(&self, search: &Search, between: &mut dyn FnMut(Stats)) {
        let _alarm = Alarm(&self.has_panicked);
        let mut worker = self.counter.worker();
        let mut meter = Meter::new(search);
        let mut next = lock(&self.queue).take_turn();
        while let Some(turn) = next {
            let (before, mut sums) = (meter.stats, Sums::default());
            let result =
                meter.poll().and_then(|()| worker(self.order.unit(turn), &mut meter, &mut sums));
            let mut queue = lock(&self.queue);
            queue.finish_turn(turn, Tally { sums, stats: meter.stats - before }, result);
            next = result.ok().and_then(|()| queue.take_turn());
            drop(queue);
            between(meter.stats);
        }
    }

    /// Leaves the units to other threads, while this one reports and saves. Where there are no others,
    /// it does so between units.
    fn supervise(
        &self,
        threads: usize,
        search: &Search,
        mut supervisor: Option<&mut Supervisor<'_>>,
    ) {
        let gauges: Mutex<Vec<Arc<Gauge>>> = Mutex::default();
        let owed_at_first = self.worklist().owed();
        let mut pace = self.counter.pace().filter(|_| owed_at_first == self.counter.units());
        let mut tick = |stats: Stats| {
            let worklist = self.worklist();
            search.tell(Event::Work(&stats));
            match &mut pace {
                Some(pace) => pace.report(search, stats.checked),
                None => search
                    .tell(Event::Progress(1.0 - worklist.owed() as f64 / owed_at_first as f64)),
            }
            supervisor.iter_mut().for_each(|supervisor| supervisor(&worklist));
        };
        thread::scope(|scope| {
            let _alarm = Alarm(&self.has_panicked);
            let (alive, all_done) = channel::<()>();
            let gauges = &gauges;
            let work = move || {
                let _alive = alive;
                let gauge = Arc::new(Gauge::default());
                lock(gauges).push(gauge.clone());
                self.work(&search.clone().observed(Some(gauge)), &mut |_| ());
            };
            if parallel::spawn(scope, threads, work) == 0 {
                let mut last = Instant::now();
                return self.work(search, &mut |stats| {
                    if last.elapsed() >= TICK {
                        tick(stats);
                        last = Instant::now();
                    }
                });
            }
            while all_done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let stats =
                    lock(gauges).iter().fold(Stats::default(), |sum, gauge| sum + *lock(&gauge.0));
                tick(stats);
            }
        });
    }

    fn worklist(&self) -> Worklist {
        lock(&self.queue).counted.worklist.clone()
    }
}

/// One worker's latest figures, for the supervisor to read.
#[derive(Default)]
struct Gauge(Mutex<Stats>);

impl Observer for Gauge {
    fn notice(&self, event: Event<'_>) {
        if let Event::Work(stats) = event {
            *lock(&self.0) = *stats;
        }
    }
}
