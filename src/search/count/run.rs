//! Working through a ledger on threads.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::ledger::Scatter;
use super::{Counter, Ledger, Sums, Tally};
use crate::search::parallel::{self, lock};
use crate::search::{Event, Meter, Observer, Search, Stats, Stop};

/// How often the progress is reported and the ledger is shown.
const TICK: Duration = Duration::from_millis(100);

/// Is shown the ledger every so often, on a thread that does no units.
pub(crate) type Supervisor<'a> = dyn FnMut(&Ledger) + 'a;

/// Where a run left off.
pub(crate) struct Counted {
    pub(crate) ledger: Ledger,
    /// What the units that were cut short had found. It raises the lower bound, and is never saved.
    pub(crate) abandoned: Tally,
    /// Why units are still owed, if any are.
    pub(crate) stop: Option<Stop>,
}

impl Counted {
    /// Everything that was found, in finished units or not.
    pub(crate) fn tally(&self) -> Tally {
        let mut tally = self.ledger.finished.clone();
        tally.absorb(self.abandoned.clone());
        tally
    }
}

/// Does the units that `ledger` owes.
pub(crate) fn run(
    counter: &dyn Counter,
    ledger: Ledger,
    search: &Search,
    supervisor: Option<&mut Supervisor<'_>>,
) -> Counted {
    let alone = search.budget.caps_nodes() || search.is_followed();
    let threads = if alone { 1 } else { ledger.owed().clamp(1, search.threads as u64) as usize };
    let office = Office {
        counter,
        order: Scatter::new(counter.units()),
        desk: Mutex::new(Desk {
            to_redo: ledger.begun.clone(),
            counted: Counted { ledger, abandoned: Tally::default(), stop: None },
        }),
    };
    if search.is_followed() || (supervisor.is_none() && !search.is_observed()) {
        parallel::map(threads, 0..threads, |_| office.work(search));
    } else {
        office.supervise(threads, search, supervisor);
    }
    let mut counted =
        office.desk.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner).counted;
    counted.stop = counted.stop.filter(|_| counted.ledger.owed() > 0);
    counted
}

struct Office<'a> {
    counter: &'a dyn Counter,
    order: Scatter,
    desk: Mutex<Desk>,
}

struct Desk {
    counted: Counted,
    /// Turns that an earlier run began, and that this one has not taken up yet.
    to_redo: Vec<u64>,
}

impl Desk {
    fn take_turn(&mut self) -> Option<u64> {
        let ledger = &mut self.counted.ledger;
        self.to_redo
            .pop()
            .or_else(|| ledger.untouched.next().inspect(|&turn| ledger.begun.push(turn)))
    }

    fn hand_in(&mut self, turn: u64, tally: Tally, result: Result<(), Stop>) {
        let counted = &mut self.counted;
        if let Err(stop) = result {
            counted.abandoned.absorb(tally);
            counted.stop.get_or_insert(stop);
        } else {
            counted.ledger.finished.absorb(tally);
            counted.ledger.begun.retain(|&begun| begun != turn);
        }
    }
}

impl Office<'_> {
    fn work(&self, search: &Search) {
        let mut worker = self.counter.worker();
        let mut meter = Meter::new(search);
        let mut next = lock(&self.desk).take_turn();
        while let Some(turn) = next {
            let (before, mut sums) = (meter.stats, Sums::default());
            let result =
                meter.poll().and_then(|()| worker(self.order.unit(turn), &mut meter, &mut sums));
            let mut desk = lock(&self.desk);
            desk.hand_in(turn, Tally { sums, stats: meter.stats - before }, result);
            next = result.ok().and_then(|()| desk.take_turn());
        }
    }

    /// Leaves the units to other threads, while this one reports and saves.
    fn supervise(
        &self,
        threads: usize,
        search: &Search,
        mut supervisor: Option<&mut Supervisor<'_>>,
    ) {
        let gauges: Mutex<Vec<Arc<Gauge>>> = Mutex::default();
        let owed_at_first = self.ledger().owed();
        let mut pace = self.counter.pace().filter(|_| owed_at_first == self.counter.units());
        thread::scope(|scope| {
            let (alive, all_done) = channel::<()>();
            let gauges = &gauges;
            let work = move || {
                let _alive = alive;
                let gauge = Arc::new(Gauge::default());
                lock(gauges).push(gauge.clone());
                self.work(&search.clone().observed(Some(gauge)));
            };
            if parallel::spawn(scope, threads, work) == 0 {
                return self.work(search);
            }
            while all_done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let ledger = self.ledger();
                let stats =
                    lock(gauges).iter().fold(Stats::default(), |sum, gauge| sum + gauge.read());
                search.tell(Event::Work(&stats));
                match &mut pace {
                    Some(pace) => pace.report(search, stats.checked),
                    None => search
                        .tell(Event::Progress(1.0 - ledger.owed() as f64 / owed_at_first as f64)),
                }
                supervisor.iter_mut().for_each(|supervisor| supervisor(&ledger));
            }
        });
    }

    fn ledger(&self) -> Ledger {
        lock(&self.desk).counted.ledger.clone()
    }
}

/// One worker's latest figures, for the supervisor to read.
#[derive(Default)]
struct Gauge {
    checked: AtomicU64,
    nodes: AtomicU64,
}

impl Gauge {
    fn read(&self) -> Stats {
        let (checked, nodes) =
            (self.checked.load(Ordering::Relaxed), self.nodes.load(Ordering::Relaxed));
        Stats { checked, nodes, ..Stats::default() }
    }
}

impl Observer for Gauge {
    fn notice(&self, event: Event<'_>) {
        if let Event::Work(stats) = event {
            self.checked.store(stats.checked, Ordering::Relaxed);
            self.nodes.store(stats.nodes, Ordering::Relaxed);
        }
    }
}
