//! Doing the runs that a folder lacks, on threads.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::{Folder, Row, Slot};
use crate::formats::io::output::WriteError;
use crate::search::parallel::{self, Alarm, lock};
use crate::search::{Event, Search, Status};

/// One thread's means to do any run.
pub(crate) trait Worker {
    type Error: From<WriteError> + Send;

    /// The run must end soon after `halt` does.
    fn run(&mut self, slot: Slot, halt: &Search) -> Result<Row, Self::Error>;
}

/// Runs until the folder is complete, `search` is interrupted or a run fails.
pub(crate) fn run<W: Worker>(
    folder: &mut Folder,
    search: &Search,
    new_worker: impl Fn() -> W + Sync,
) -> Result<(), W::Error> {
    let Folder { manifest, records, journal, .. } = folder;
    let owed = || manifest.slots().filter(|&slot| !records.has(slot));
    let total = owed().count();
    let queue = Mutex::new(owed());
    let done = Mutex::new((journal, Vec::with_capacity(total + records.rows.len())));
    let has_failed = Arc::new(AtomicBool::new(false));
    let halt = search.clone().interrupt(has_failed.clone());
    let next = || halt.proceed().ok().and_then(|()| lock(&queue).next());
    let work = || -> Result<(), W::Error> {
        let _alarm = Alarm(&has_failed);
        let mut worker = new_worker();
        while let Some(slot) = next() {
            let row = worker.run(slot, &halt)?;
            // An interrupt can cut a run that still reports a result, such as an estimate.
            if row.status == Status::Interrupted || halt.proceed().is_err() {
                break;
            }
            let (journal, rows) = &mut *lock(&done);
            journal.add(slot, &row)?;
            rows.push((slot, row));
            search.tell(Event::Progress(rows.len() as f64 / total as f64));
        }
        Ok(())
    };
    let threads = search.threads.min(total);
    let results = parallel::map(threads, 0..threads, |_| {
        work().inspect_err(|_| has_failed.store(true, Ordering::Relaxed))
    });
    let (_, rows) = done.into_inner().unwrap_or_else(PoisonError::into_inner);
    drop(queue);
    folder.keep(rows);
    results.into_iter().collect()
}
