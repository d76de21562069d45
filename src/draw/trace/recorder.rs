//! The observer that keeps each step of a search.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::Step;
use crate::draw::graph::MOST_VERTICES;
use crate::draw::scene::numbers;
use crate::search::parallel::lock;
use crate::search::{Event, Observer, Search};

pub(crate) type Names = Box<dyn Fn(u32) -> String + Send + Sync>;

pub(crate) struct Recorder {
    /// Its observer still hears of the progress.
    outer: Search,
    names: Names,
    steps: Mutex<Vec<Step>>,
    most_steps: usize,
    /// It interrupts the search.
    is_full: Arc<AtomicBool>,
    /// Whether states have been too large to draw, and so are no longer copied.
    is_large: AtomicBool,
}

impl Recorder {
    /// Gives what `work` does under the settings that it gets, and the steps. It also says whether
    /// the search was ended for having over `most_steps`.
    pub(crate) fn record<T>(
        search: &Search,
        names: Names,
        most_steps: usize,
        work: impl FnOnce(&Search) -> T,
    ) -> (T, Vec<Step>, bool) {
        let (steps, is_full, is_large) = Default::default();
        let recorder =
            Arc::new(Self { outer: search.clone(), names, steps, most_steps, is_full, is_large });
        let search = search.clone().threads(1).interrupt(recorder.is_full.clone());
        let result = work(&search.observed(Some(recorder.clone())));
        let steps = std::mem::take(&mut *lock(&recorder.steps));
        (result, steps, recorder.is_full.load(Ordering::Relaxed))
    }
}

impl Observer for Recorder {
    fn notice(&self, event: Event<'_>) {
        let Event::Step(step) = event else { return self.outer.tell(event) };
        let (Some(story), steps) = (step.story, &mut *lock(&self.steps)) else { return };
        if steps.len() == self.most_steps {
            return self.is_full.store(true, Ordering::Relaxed);
        }
        let snapshot = (!self.is_large.load(Ordering::Relaxed)).then(step.snapshot).flatten();
        let mut state = snapshot.and_then(|snapshot| numbers(&*snapshot));
        if state.take_if(|state| state.len() > MOST_VERTICES).is_some() {
            self.is_large.store(true, Ordering::Relaxed);
        }
        steps.push(Step { stats: *step.stats, state, level: step.level, story: story.clone() });
    }

    fn follows_steps(&self) -> bool {
        true
    }

    fn wants_story(&self) -> bool {
        true
    }

    fn name(&self, number: u32) -> String {
        (self.names)(number)
    }
}
