//! The progress bar.

use std::sync::Mutex;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::words;
use crate::human::{duration, printable};
use crate::platform::Instant;
use crate::search::parallel::lock;
use crate::search::{Event, Observer, Stats};

/// The bar appears only after this much silence.
const DELAY: Duration = Duration::from_secs(1);
const RESOLUTION: f64 = 10_000.0;
const WITH_END: &str = "{prefix:.bold} {bar:20.cyan/blue} {percent:>3}% {wide_msg}";
const WITHOUT_END: &str = "{spinner:.cyan} {prefix:.bold} {wide_msg}";

/// Events only store their figures; another thread draws them by calling [`tick`](Self::tick).
pub(crate) struct Progress(Mutex<State>);

struct State {
    bar: Option<ProgressBar>,
    last_output: Instant,
    phase: &'static str,
    phase_began: Instant,
    done: Option<f64>,
    work: Stats,
    bounds: String,
}

impl Default for Progress {
    fn default() -> Self {
        let now = Instant::now();
        let (work, bounds) = Default::default();
        Self(Mutex::new(State {
            bar: None,
            last_output: now,
            phase: "working",
            phase_began: now,
            done: None,
            work,
            bounds,
        }))
    }
}

impl Progress {
    pub(crate) fn tick(&self) {
        let mut state = lock(&self.0);
        if state.last_output.elapsed() < DELAY {
            return;
        }
        let (phase, done, message) = (state.phase, state.done, state.message());
        let bar = state.bar.get_or_insert_with(|| ProgressBar::new(RESOLUTION as u64));
        if let Ok(style) =
            ProgressStyle::with_template(if done.is_some() { WITH_END } else { WITHOUT_END })
        {
            bar.set_style(style);
        }
        bar.set_prefix(phase);
        bar.set_message(message);
        bar.set_position((done.unwrap_or(0.0) * RESOLUTION) as u64);
        bar.tick();
    }

    /// What the bar would show: the phase, its share that is done, and the time and the work in words.
    #[cfg(target_family = "wasm")]
    pub(crate) fn reading(&self) -> (&'static str, Option<f64>, String) {
        let state = lock(&self.0);
        (state.phase, state.done, state.message())
    }

    /// Takes the bar away, before other output and for a while after it.
    pub(crate) fn clear(&self) {
        let mut state = lock(&self.0);
        state.last_output = Instant::now();
        if let Some(bar) = state.bar.take() {
            bar.finish_and_clear();
        }
    }
}

impl State {
    fn message(&self) -> String {
        let spent = self.phase_began.elapsed().as_secs_f64();
        let time = match self.done {
            Some(done) if done > 0.0 => format!("{} left", duration(spent * (1.0 - done) / done)),
            _ => duration(spent),
        };
        let bounds = (!self.bounds.is_empty()).then(|| printable(&self.bounds).into_owned());
        let work = words::work(&Stats { checked: 0, tries: 0, ..self.work });
        std::iter::once(time).chain(bounds).chain(work).collect::<Vec<_>>().join(" · ")
    }
}

impl Observer for Progress {
    fn notice(&self, event: Event<'_>) {
        let mut state = lock(&self.0);
        match event {
            Event::Phase(phase) => {
                (state.phase, state.phase_began, state.done) = (phase, Instant::now(), None)
            }
            Event::Progress(done) => state.done = Some(done.clamp(0.0, 1.0)),
            Event::Work(work) => state.work = *work,
            Event::Bounds(bounds) => bounds.clone_into(&mut state.bounds),
            Event::Step(_) | Event::Improved(..) => {}
        }
    }
}
