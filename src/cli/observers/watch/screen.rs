//! What a frame shows: the counters, a chart, the state, the last steps in words, and the keys.

use std::collections::VecDeque;

use console::{Style, truncate_str};

use super::history::History;
use crate::cli::terminal::{Window, wrapped};
use crate::cli::words;
use crate::human::{counted, printable};
use crate::search::story::{Kind, Story};
use crate::search::tree::Node;
use crate::search::{Level, Stats, Step};

const CHART_ROWS: usize = 4;
const LOG_ROWS: usize = 8;
/// The room that the state always leaves for the last step's words.
const STORY_LETTERS: usize = 200;

#[derive(Default)]
pub(super) struct Screen {
    conflicts: History,
    depths: History,
    /// That of the last step, and none while a method works without steps.
    pub(super) level: Option<Level>,
    pub(super) stats: Stats,
    pub(super) phase: &'static str,
    pub(super) bounds: String,
    /// The latest steps, as far back as all were told.
    log: VecDeque<Entry>,
}

struct Entry {
    text: String,
    style: Style,
}

impl Screen {
    pub(super) fn record(&mut self, step: &Step<'_>) {
        match step.level {
            Level::Conflicts(conflicts) => self.conflicts.add(conflicts),
            Level::Depth(depth) | Level::Pruned(depth) => self.depths.add(depth as u64),
        }
        let is_local = |level| matches!(level, Level::Conflicts(_));
        if self.level.is_some_and(|last| is_local(last) != is_local(step.level)) {
            self.write("another method takes its turn", Style::new().for_stderr());
        }
        match step.story {
            Some(story) => self.tell(story, step.stats.restarts > self.stats.restarts),
            None => self.log.clear(),
        }
        (self.level, self.stats) = (Some(step.level), *step.stats);
    }

    fn tell(&mut self, story @ Story { kind, backtracks, .. }: &Story, has_restarted: bool) {
        let plain = Style::new().for_stderr();
        if has_restarted && *kind != Kind::Started {
            self.write("↻ restart: the last attempt has had its share of nodes", plain.clone());
        }
        if *backtracks > 0 {
            let levels = counted(backtracks, "level");
            self.write(&format!("↑ back {levels}: no choice is left below"), plain.clone());
        }
        let style = match kind {
            Kind::Checked(Node::Pruned) | Kind::Stayed => plain.color256(166),
            Kind::Checked(Node::Solution) => plain.color256(32).bold(),
            Kind::Checked(Node::Open) | Kind::Started | Kind::Moved => plain,
        };
        self.write(&story.to_string(), style);
    }

    fn write(&mut self, text: &str, style: Style) {
        self.log.truncate(LOG_ROWS);
        self.log.push_front(Entry { text: one_line(text), style });
    }

    fn caption(&self) -> String {
        let level = match self.level {
            Some(level) => words::level(level),
            None if self.phase.is_empty() => "working".to_owned(),
            None => self.phase.to_owned(),
        };
        let bounds = Some(one_line(&self.bounds)).filter(|bounds| !bounds.is_empty());
        let work = words::work(&Stats { tries: 0, ..self.stats });
        let level = Style::new().for_stderr().bold().apply_to(level).to_string();
        std::iter::once(level).chain(bounds).chain(work).collect::<Vec<_>>().join(" · ")
    }

    /// The lines of a frame, which fit `window`. `sketch` draws the state for the room that it gets.
    pub(super) fn frame(
        &self,
        Window { width, height }: Window,
        sketch: &dyn Fn(Window) -> Option<String>,
        footer: &str,
    ) -> Vec<String> {
        let lines = |text: &str| text.lines().map(str::to_owned).collect::<Vec<_>>();
        let (mut frame, footer) = (vec![self.caption()], lines(&wrapped(footer, width)));
        let mut room = height.saturating_sub(frame.len() + footer.len());
        let mut take = |wanted: usize| {
            let taken = wanted.min(room);
            room -= taken;
            taken
        };
        let history = match self.level {
            Some(Level::Conflicts(_)) => Some((&self.conflicts, "conflicts")),
            Some(_) => Some((&self.depths, "depth")),
            None => None,
        };
        if let Some((history, noun)) = history {
            let (log_rows, chart_rows) = (take(STORY_LETTERS.div_ceil(width.max(1))), take(1));
            let state_rows = take(usize::MAX);
            let mut state =
                lines(&sketch(Window { width, height: state_rows }).unwrap_or_default());
            state.truncate(state_rows);
            // What the state leaves goes to the chart and the log in turn.
            let spare = state_rows - state.len();
            let more_chart = (spare / 2).min(CHART_ROWS - 1);
            frame.extend(history.chart(noun, width, chart_rows + more_chart));
            frame.extend(state);
            frame
                .extend(self.log(width, LOG_ROWS.max(log_rows).min(log_rows + spare - more_chart)));
        }
        frame.extend(footer);
        frame.truncate(height);
        frame.iter().map(|line| truncate_str(line, width, "…").into_owned()).collect()
    }

    /// The last step at the bottom, and above it as many earlier ones as fit whole.
    fn log(&self, width: usize, rows: usize) -> Vec<String> {
        let mut lines = Vec::new();
        for (age, Entry { text, style }) in self.log.iter().enumerate() {
            let (text, style) = (wrapped(text, width), style.clone());
            if age > 0 && lines.len() + text.lines().count() > rows {
                break;
            }
            let style = if age > 0 { style.dim() } else { style };
            lines.splice(..0, text.lines().take(rows).map(|line| style.apply_to(line).to_string()));
        }
        lines.splice(..0, vec![String::new(); rows - lines.len()]);
        lines
    }
}

/// A story may hold names from a file.
fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}

#[cfg(test)]
mod tests {
    use console::measure_text_width;

    use super::*;

    #[test]
    fn a_frame_fits_any_window_and_keeps_the_last_step() {
        let (mut screen, stats) = (Screen::default(), Stats::default());
        for step in 0..30 {
            let reason = "for a reason \x1b[2J\nof many words ".repeat(3);
            let story = Story::new(Kind::Moved, format!("move{step}"), reason);
            let level = Level::Conflicts(30 - step);
            screen.record(&Step { stats: &stats, level, story: Some(&story), snapshot: &|| None });
        }
        for (width, height) in (0..100).step_by(7).flat_map(|w| (0..40).map(move |h| (w, h))) {
            for state_rows in [0, 8, 100] {
                let sketch = |_| Some(("♛ ".repeat(30) + "\n").repeat(state_rows));
                let frame = screen.frame(Window { width, height }, &sketch, "some keys");
                assert!(frame.len() <= height && !frame.concat().contains("\x1b[2J"));
                assert!(frame.iter().all(|line| measure_text_width(line) <= width.max(1)));
                if width >= 14 && height >= 3 {
                    assert!(
                        frame.concat().contains("move29") && frame[frame.len() - 1] == "some keys"
                    );
                }
            }
        }
    }
}
