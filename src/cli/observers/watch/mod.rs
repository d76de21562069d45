//! `--watch`: a search animated in the terminal, at the pace that the keyboard sets.
//!
//! The searching thread itself draws and waits, so a pause holds the search exactly where it is shown.

mod history;
mod keyboard;
mod pace;
mod screen;

use std::any::Any;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use console::{Key, Term};

use self::keyboard::Keyboard;
use self::pace::{KEYS, Pace};
use self::screen::Screen;
use crate::cli::terminal::Window;
use crate::platform::Instant;
use crate::search::parallel::lock;
use crate::search::story::Prospects;
use crate::search::{Event, Search};

/// The first frame stays at least this long, which is time to reach for the pause.
const OPENING: Duration = Duration::from_secs(1);
const SHORTEST_FRAME: Duration = Duration::from_millis(25);
/// The search gets this many times as long as a dear frame took, before the next.
const SEARCH_SHARE: u32 = 3;
/// After this long without a step, the counters are shown alone.
const SILENCE: Duration = Duration::from_millis(400);
/// How often a waiting search looks at its limits and at the window.
const TICK: Duration = Duration::from_millis(50);

type Sketcher = dyn Fn(&dyn Any, Option<&Prospects>, Window) -> Option<String> + Send + Sync;

/// What is watched.
pub(crate) struct Subject {
    /// Draws the state of a search, unless that is too large to copy.
    pub(crate) sketch: Option<Box<Sketcher>>,
    pub(crate) name: Box<dyn Fn(u32) -> String + Send + Sync>,
}

pub(crate) struct Watch {
    subject: Subject,
    /// For its limits.
    search: Search,
    has_keys: bool,
    controls: Arc<Controls>,
    state: Mutex<State>,
}

#[derive(Default)]
struct Controls {
    pace: Mutex<Pace>,
    pressed: Condvar,
}

struct State {
    screen: Screen,
    steps: u64,
    /// When the search went on from the last frame, and how long that took to draw.
    released: Instant,
    cost: Duration,
}

impl Watch {
    /// Also gives `search` as the key `q` can stop it, and the keyboard to keep until it has ended.
    pub(crate) fn start(subject: Subject, search: &Search) -> (Self, Search, Option<Keyboard>) {
        let (controls, has_quit) =
            (Arc::new(Controls::default()), Arc::new(AtomicBool::new(false)));
        let (search, theirs) = (search.clone().interrupt(has_quit.clone()), controls.clone());
        let keyboard = Keyboard::listen(search.clone(), move |key| {
            has_quit.fetch_or(key == Key::Char('q'), Ordering::Relaxed);
            lock(&theirs.pace).press(&key);
            theirs.pressed.notify_all();
        });
        let (screen, released) = (Screen::default(), Instant::now());
        let state = Mutex::new(State { screen, steps: 0, released, cost: Duration::ZERO });
        let has_keys = keyboard.is_some();
        (Self { subject, search: search.clone(), has_keys, controls, state }, search, keyboard)
    }

    pub(crate) fn has_seen_steps(&self) -> bool {
        lock(&self.state).steps > 0
    }

    pub(super) fn name(&self, number: u32) -> String {
        (self.subject.name)(number)
    }

    /// Whether the next step will be drawn.
    pub(super) fn wants_story(&self) -> bool {
        let (state, rest) = (lock(&self.state), lock(&self.controls.pace).rest());
        let gap = SHORTEST_FRAME.max(SEARCH_SHARE * state.cost);
        rest >= SHORTEST_FRAME.max(state.cost) || state.released.elapsed() >= gap
    }

    pub(super) fn notice(&self, event: Event<'_>) {
        let state = &mut *lock(&self.state);
        match event {
            Event::Step(step) => {
                state.steps += 1;
                state.screen.record(&step);
                match step.story {
                    Some(story) => self.hold(state, step.snapshot, story.prospects.as_ref()),
                    None => self.pass(),
                }
            }
            Event::Work(stats)
                if state.released.elapsed() >= SILENCE + SEARCH_SHARE * state.cost =>
            {
                (state.screen.level, state.screen.stats) = (None, *stats);
                self.hold(state, &|| None, None);
            }
            Event::Phase(phase) => state.screen.phase = phase,
            Event::Bounds(bounds) => bounds.clone_into(&mut state.screen.bounds),
            Event::Work(_) | Event::Progress(_) | Event::Improved(..) => {}
        }
    }

    /// Waits out a step that is not drawn. A pause begins at the next, which will be.
    fn pass(&self) {
        let mut pace = lock(&self.controls.pace);
        let rest = pace.rest();
        if !rest.is_zero() && rest != Duration::MAX && self.search.proceed().is_ok() {
            pace.releases(rest);
            drop(self.controls.pressed.wait_timeout(pace, rest));
        }
    }

    /// Draws a frame, and keeps it fresh until the pace or a limit lets the search go on.
    fn hold(
        &self,
        state: &mut State,
        snapshot: &dyn Fn() -> Option<Box<dyn Any>>,
        prospects: Option<&Prospects>,
    ) {
        let (began, is_step) = (Instant::now(), state.screen.level.is_some());
        let copy = self.subject.sketch.as_ref().and_then(|sketch| Some((sketch, snapshot()?)));
        let sketch =
            |room| copy.as_ref().and_then(|(sketch, copy)| sketch(&**copy, prospects, room));
        let (copying, mut drawn) = (began.elapsed(), None);
        while self.search.proceed().is_ok() {
            let look = (Window::of_stderr(), self.footer());
            if drawn.as_ref() != Some(&look) {
                let drawing = Instant::now();
                let frame = in_colours_of_stderr(|| state.screen.frame(look.0, &sketch, &look.1));
                // An animation that cannot be drawn must not end the search.
                let _ = draw(&frame);
                (state.cost, drawn) = (copying + drawing.elapsed(), Some(look));
            }
            let mut pace = lock(&self.controls.pace);
            let stayed = match began.elapsed() {
                // Work without steps waits only in a pause.
                _ if !is_step => Duration::from_secs(3600),
                stayed if state.steps == 1 && self.has_keys && !pace.is_chosen() => {
                    stayed.saturating_sub(OPENING)
                }
                stayed => stayed,
            };
            if pace.releases(stayed) {
                break;
            }
            let wait = TICK.min(pace.rest().saturating_sub(stayed));
            let waiting = Instant::now();
            drop(self.controls.pressed.wait_timeout(pace, wait));
            // A job that has been suspended finds the shell's words in place of its frame.
            drawn.take_if(|_| waiting.elapsed() > SILENCE);
        }
        state.released = Instant::now();
    }

    fn footer(&self) -> String {
        let left = self.search.time_left().map(|left| format!("{} s left", left.as_secs() + 1));
        let keys = self.has_keys.then(|| KEYS.to_owned());
        let pace = lock(&self.controls.pace).caption();
        std::iter::once(pace).chain(left).chain(keys).collect::<Vec<_>>().join(" · ")
    }
}

/// Boards are styled for standard output, which may be a file.
fn in_colours_of_stderr<T>(paint: impl FnOnce() -> T) -> T {
    let own = console::colors_enabled();
    console::set_colors_enabled(console::colors_enabled_stderr());
    let painted = paint();
    console::set_colors_enabled(own);
    painted
}

/// Draws a frame and puts the cursor back above it, where the next frame or any other output goes.
fn draw(lines: &[String]) -> io::Result<()> {
    let terminal = Term::buffered_stderr();
    terminal.clear_to_end_of_screen()?;
    lines.iter().try_for_each(|line| terminal.write_line(line))?;
    terminal.move_cursor_up(lines.len())?;
    terminal.flush()
}
