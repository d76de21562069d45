//! `--watch`: a search animated in the terminal.

use std::any::Any;
use std::io;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use console::{Term, truncate_str};

use crate::cli::words;
use crate::human::counted;
use crate::search::parallel::lock;
use crate::search::{Level, Step};

/// The first steps are slow enough to follow. They quicken, so that a long search still ends.
const FIRST_PAUSE: Duration = Duration::from_millis(200);
const STEPS_TO_HALVE_PAUSE: f64 = 40.0;
const SHORTEST_PAUSE: Duration = Duration::from_micros(100);
const SHORTEST_FRAME: Duration = Duration::from_millis(25);

/// Draws the state of a search for a terminal of some width.
type Sketcher = Box<dyn Fn(&dyn Any, usize) -> Option<String> + Send + Sync>;

pub(crate) struct Watch {
    sketch: Sketcher,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    steps: u64,
    last_frame: Option<Instant>,
}

impl Watch {
    pub(crate) fn new(sketch: Sketcher) -> Self {
        Self { sketch, state: Mutex::default() }
    }

    pub(super) fn show(&self, step: &Step<'_>) {
        let mut state = lock(&self.state);
        let pause = FIRST_PAUSE.mul_f64(0.5f64.powf(state.steps as f64 / STEPS_TO_HALVE_PAUSE));
        state.steps += 1;
        if state.last_frame.is_none_or(|drawn| drawn.elapsed() >= SHORTEST_FRAME) {
            state.last_frame = Some(Instant::now());
            // An animation that cannot be drawn must not end the search.
            let _ = self.draw(step, &Term::buffered_stderr());
        }
        if pause > SHORTEST_PAUSE {
            thread::sleep(pause);
        }
    }

    /// Draws a frame and puts the cursor back above it, where the next frame or any other output goes.
    fn draw(&self, step: &Step<'_>, terminal: &Term) -> io::Result<()> {
        let (height, width) = terminal.size();
        let sketch = (step.snapshot)().and_then(|state| (self.sketch)(&*state, width.into()));
        let level = match step.level {
            Level::Conflicts(conflicts) => counted(conflicts, "conflict"),
            Level::Depth(depth) => format!("depth {depth}"),
        };
        let caption =
            std::iter::once(level).chain(words::work(step.stats)).collect::<Vec<_>>().join(" · ");
        let lines = std::iter::once(caption.as_str())
            .chain(sketch.iter().flat_map(|sketch| sketch.lines()));
        let lines: Vec<_> = lines.take(usize::from(height).saturating_sub(1)).collect();
        terminal.clear_to_end_of_screen()?;
        lines
            .iter()
            .try_for_each(|line| terminal.write_line(&truncate_str(line, width.into(), "")))?;
        terminal.move_cursor_up(lines.len())?;
        terminal.flush()
    }
}
