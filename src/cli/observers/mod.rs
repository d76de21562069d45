//! Those who watch a search: the progress bar, the trace and the animation.

mod progress;
mod trace;
mod watch;

use std::sync::Arc;

pub(crate) use progress::Progress;
pub(crate) use trace::Trace;
pub(crate) use watch::{Subject, Watch};

use super::failure::Failure;
use crate::search::{Event, Observer};

/// All observers of one run.
pub(crate) struct Audience {
    pub(crate) progress: Option<Arc<Progress>>,
    pub(crate) trace: Option<Trace>,
    pub(crate) watch: Option<Watch>,
}

impl Audience {
    /// A search without an observer skips the work of reporting.
    pub(crate) fn if_anyone(self: Arc<Self>) -> Option<Arc<dyn Observer>> {
        (self.progress.is_some() || self.follows_steps()).then_some(self)
    }

    pub(crate) fn finish(&self) -> Result<(), Failure> {
        self.trace.as_ref().map_or(Ok(()), Trace::commit)
    }
}

impl Observer for Audience {
    fn notice(&self, event: Event<'_>) {
        self.watch.iter().for_each(|watch| watch.notice(event));
        self.trace.iter().for_each(|trace| trace.notice(event));
        if let Some(progress) = self.progress.as_ref().filter(|_| !matches!(event, Event::Step(_)))
        {
            progress.notice(event);
        }
    }

    fn follows_steps(&self) -> bool {
        self.trace.is_some() || self.watch.is_some()
    }

    fn wants_story(&self) -> bool {
        self.watch.as_ref().is_some_and(Watch::wants_story)
    }

    fn name(&self, number: u32) -> String {
        self.watch.as_ref().map(|watch| watch.name(number)).unwrap_or_default()
    }
}
