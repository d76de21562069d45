//! The share of a board's rows that several threads have got through.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::search::{Event, Search, Stop};

/// The rows that a thread takes between two reports.
const STRIDE: usize = 1 << 16;

pub(super) struct Progress<'a> {
    done: AtomicUsize,
    total: usize,
    search: &'a Search,
}

impl<'a> Progress<'a> {
    pub(super) fn new(total: usize, search: &'a Search) -> Self {
        Self { done: AtomicUsize::new(0), total, search }
    }

    pub(super) fn share(&self) -> Share<'_> {
        Share { whole: self, unreported: 0 }
    }
}

/// One thread's part of the progress.
pub(super) struct Share<'a> {
    whole: &'a Progress<'a>,
    unreported: usize,
}

impl Share<'_> {
    /// Counts more rows. Now and then it tells the observer, and fails if the search must stop.
    #[inline]
    pub(super) fn advance(&mut self, rows: usize) -> Result<(), Stop> {
        self.unreported += rows;
        if self.unreported < STRIDE {
            return Ok(());
        }
        let (Progress { done, total, search }, rows) =
            (self.whole, std::mem::take(&mut self.unreported));
        let done = done.fetch_add(rows, Ordering::Relaxed) + rows;
        search.tell(Event::Progress(done as f64 / *total as f64));
        search.proceed()
    }
}
