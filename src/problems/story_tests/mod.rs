//! What a watcher is told, held against the rules of each problem.
//!
//! The checks read the very words, and work from the state alone.

mod boards;
mod graphs;
mod others;

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use crate::search::parallel::lock;
use crate::search::story::{Kind, Story};
use crate::search::tree::Node;
use crate::search::{Event, Level, Method, Observer, Search};
use crate::verbs::{Problem, checked};

/// A step, with the state after it or, if it was pruned, the state that it would have made.
struct Seen<S> {
    story: Story,
    level: Level,
    state: Option<S>,
}

struct Recorder<S>(Mutex<Vec<Seen<S>>>);

impl<S: Send + 'static> Observer for Recorder<S> {
    fn notice(&self, event: Event<'_>) {
        if let Event::Step(step) = event {
            let state = (step.snapshot)().and_then(|state| Some(*state.downcast().ok()?));
            let story = step.story.expect("it was wanted").clone();
            assert!(!story.action.is_empty());
            assert!(
                story.kind != Kind::Checked(Node::Pruned) || !story.reason.is_empty(),
                "{story:?}"
            );
            lock(&self.0).push(Seen { story, level: step.level, state });
        }
    }

    fn follows_steps(&self) -> bool {
        true
    }

    fn wants_story(&self) -> bool {
        true
    }
}

/// The steps of `run`, whose result must be the same as without a watcher.
fn watched<S: Send + 'static, R: PartialEq>(
    search: &Search,
    run: impl Fn(&Search) -> R,
) -> Vec<Seen<S>> {
    let recorder = Arc::new(Recorder(Mutex::default()));
    assert!(run(search) == run(&search.clone().observed(Some(recorder.clone()))));
    std::mem::take(&mut lock(&recorder.0))
}

fn by(method: Method) -> Search {
    Search::new().threads(1).method(method).max_nodes(1500).max_steps(300)
}

fn solving<S: Send + 'static>(
    problem: &impl Problem<Solution: PartialEq>,
    search: &Search,
) -> Vec<Seen<S>> {
    watched(search, |search| {
        let answer = checked::solve(problem, search).unwrap();
        (answer.stats, answer.outcome)
    })
}

fn counting<S: Send + 'static>(problem: &impl Problem, search: &Search) -> Vec<Seen<S>> {
    watched(search, |search| {
        let answer = checked::count(problem, search).unwrap();
        (answer.stats, answer.outcome)
    })
}

fn pruned<S>(steps: Vec<Seen<S>>) -> impl Iterator<Item = Seen<S>> {
    steps.into_iter().filter(|seen| seen.story.kind == Kind::Checked(Node::Pruned))
}

/// A text with `#` for each of its whole numbers, and those numbers.
fn parsed(text: &str) -> (String, Vec<i64>) {
    let is_number = |a: &u8| a.is_ascii_digit();
    let (mut shape, mut numbers) = (Vec::new(), Vec::new());
    for run in text.as_bytes().chunk_by(|a, b| is_number(a) == is_number(b)) {
        match str::from_utf8(run).unwrap().parse() {
            Ok(number) => (shape.push(b'#'), numbers.push(number)).0,
            Err(_) => shape.extend(run),
        }
    }
    (String::from_utf8(shape).unwrap(), numbers)
}

/// The kinds of claim that a test has met, so that none goes untested.
#[derive(Default)]
struct Claims(HashSet<String>);

impl Claims {
    #[track_caller]
    fn hold(&mut self, text: &str, is_true: impl FnOnce(&str, &[i64]) -> bool) {
        let (shape, numbers) = parsed(text);
        assert!(is_true(&shape, &numbers), "untrue: {text}");
        self.0.insert(shape);
    }

    #[track_caller]
    fn include(&self, phrases: &[&str]) {
        for phrase in phrases {
            assert!(self.0.iter().any(|shape| shape.contains(phrase)), "never told: {phrase}");
        }
    }
}
