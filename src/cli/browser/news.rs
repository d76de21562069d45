//! The progress of a search, for a page that shows it.

use std::sync::Mutex;
use std::time::Duration;

use serde_json::json;

use crate::cli::observers::Progress;
use crate::platform::Instant;
use crate::search::parallel::lock;
use crate::search::{Event, Observer};

const EVERY: Duration = Duration::from_millis(150);

pub(super) struct News {
    progress: Progress,
    last: Mutex<Instant>,
    /// It takes JSON.
    listener: fn(&str),
}

impl News {
    pub(super) fn new(listener: fn(&str)) -> Self {
        Self { progress: Progress::default(), last: Mutex::new(Instant::now()), listener }
    }
}

impl Observer for News {
    fn notice(&self, event: Event<'_>) {
        self.progress.notice(event);
        let mut last = lock(&self.last);
        if last.elapsed() >= EVERY {
            let (phase, done, words) = self.progress.reading();
            (self.listener)(&json!({ "phase": phase, "done": done, "words": words }).to_string());
            *last = Instant::now();
        }
    }
}
