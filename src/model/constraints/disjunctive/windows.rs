//! What follows from the windows of tasks that cannot overlap (the rules are in Vilím's thesis).
//!
//! A task counts with its least duration. Each rule pushes starts later, and runs again with time turned round.

use std::hint::select_unpredictable;

use crate::model::propagate::reasoning::{Atom, Bounds, Reasoner, Signed};
use crate::model::propagate::store::Pruned;
use crate::model::var::Var;

/// The most tasks for a rule that compares each with all others, unless it is needed.
pub(crate) const MOST_COMPARED: usize = 1000;

/// Where a task may lie, with time running either way.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub(crate) start: Signed,
    pub(crate) earliest_start: i64,
    pub(crate) latest_end: i64,
    pub(crate) duration: i64,
    /// That it lasts so long.
    pub(crate) lasts: Atom,
}

impl Window {
    pub(crate) fn new(start: Var, duration: Var, is_forward: bool, bounds: &impl Bounds) -> Self {
        let (lasts, duration) = (bounds.lower_end(duration), bounds.low(duration).max(0));
        let (earliest_start, latest_end) = (bounds.low(start), bounds.high(start) + duration);
        let own = Self { start: start.into(), earliest_start, latest_end, duration, lasts };
        if is_forward { own } else { own.turned() }
    }

    /// With time running the other way, so that its end is its start.
    pub(crate) fn turned(self) -> Self {
        let (earliest_start, latest_end) = (-self.latest_end, -self.earliest_start);
        Self { start: -self.start + -self.duration, earliest_start, latest_end, ..self }
    }

    pub(crate) fn latest_start(&self) -> i64 {
        self.latest_end - self.duration
    }

    pub(crate) fn earliest_end(&self) -> i64 {
        self.earliest_start + self.duration
    }

    /// That it starts from `first` to `last`.
    pub(crate) fn starts_within(&self, first: i64, last: i64) -> [Atom; 3] {
        [self.start.at_least(first), self.start.at_most(last), self.lasts]
    }
}

/// The windows by their earliest starts, and the earliest time by which all can be done.
fn windows(tasks: &[[Var; 2]], is_forward: bool, bounds: &impl Bounds) -> (Vec<Window>, i64) {
    let window = |&[start, duration]: &[Var; 2]| Window::new(start, duration, is_forward, bounds);
    let mut windows: Vec<_> = tasks.iter().map(window).collect();
    windows.sort_by_key(|window| window.earliest_start);
    let all_done =
        windows.iter().fold(i64::MIN, |end, it| end.max(it.earliest_start) + it.duration);
    (windows, all_done)
}

/// A task starts after all that it cannot precede. This alone decides tasks that are fixed.
pub(super) struct Precedences(pub(super) Vec<[Var; 2]>);

impl Reasoner for Precedences {
    fn reason(&self, bounds: &mut impl Bounds) -> Pruned {
        for is_forward in [true, false] {
            let (windows, all_done) = windows(&self.0, is_forward, bounds);
            bounds.spend(40 + 14 * windows.len())?;
            let first_due = windows.iter().map(Window::latest_start).min();
            for (place, own) in windows.iter().enumerate() {
                if Some(own.earliest_end()) <= first_due || own.earliest_start >= all_done {
                    continue;
                }
                bounds.spend(10 + 2 * windows.len())?;
                let before = windows.iter().enumerate().map(|(number, other)| {
                    (other, (number != place) & (own.earliest_end() > other.latest_start()))
                });
                // Those from `first` on run without a break up to `start`.
                let (mut first, mut start) = (i64::MIN, i64::MIN);
                for (other, is_before) in before.clone() {
                    let is_break = is_before & (other.earliest_start > start);
                    first = select_unpredictable(is_break, other.earliest_start, first);
                    let end = start.max(other.earliest_start) + other.duration;
                    start = select_unpredictable(is_before, end, start);
                }
                if start > own.earliest_start {
                    bounds.deduce(own.start.at_least(start), |_, because| {
                        let run = before
                            .filter(|(it, is_before)| *is_before && it.earliest_start >= first);
                        let due =
                            run.clone().map(|(it, _)| it.latest_start()).max().unwrap_or(start);
                        because.extend(run.flat_map(|(other, _)| other.starts_within(first, due)));
                        because.extend([own.start.at_least(due + 1 - own.duration), own.lasts]);
                    })?;
                }
            }
        }
        Ok(())
    }
}

/// No span of time has more work than room, and a task that does not fit in beside some others follows them all.
/// With durations of 1, those spans are the Hall intervals of an all-different.
pub(crate) struct EdgeFinder(pub(crate) Vec<[Var; 2]>);

impl Reasoner for EdgeFinder {
    fn reason(&self, bounds: &mut impl Bounds) -> Pruned {
        for is_forward in [true, false] {
            let (windows, all_done) = windows(&self.0, is_forward, bounds);
            let mut deadlines: Vec<_> =
                windows.iter().map(|it| it.latest_end).filter(|&end| end < all_done).collect();
            deadlines.sort_unstable();
            deadlines.dedup();
            bounds.spend(80 + 20 * windows.len())?;
            let mut tails = vec![Tail::NONE; windows.len()];
            for deadline in deadlines {
                bounds.spend(5 * windows.len())?;
                find_edges(&windows, deadline, &mut tails, bounds)?;
            }
        }
        Ok(())
    }
}

/// The tasks that are due by a deadline, from some place on.
#[derive(Clone, Copy)]
struct Tail {
    work: i64,
    /// They cannot be done before this, because of those that start from `first` on.
    end: i64,
    first: i64,
}

impl Tail {
    const NONE: Self = Self { work: 0, end: i64::MIN, first: i64::MAX };
}

fn find_edges(
    windows: &[Window],
    deadline: i64,
    tails: &mut [Tail],
    bounds: &mut impl Bounds,
) -> Pruned {
    let due_from = |first: i64| {
        windows.iter().filter(move |it| it.latest_end <= deadline && it.earliest_start >= first)
    };
    let mut tail = Tail::NONE;
    for (own, kept) in windows.iter().zip(tails.iter_mut()).rev() {
        if own.latest_end <= deadline {
            tail.work += own.duration;
            if own.earliest_start + tail.work > tail.end {
                (tail.end, tail.first) = (own.earliest_start + tail.work, own.earliest_start);
            }
        }
        *kept = tail;
    }
    if tail.end > deadline {
        return bounds.deduce(Atom::FALSE, |_, because| {
            let within = |it: &Window| it.starts_within(tail.first, tail.end - 1 - it.duration);
            because.extend(due_from(tail.first).flat_map(within));
        });
    }
    // Of the spans that begin before the present task, the one whose work ends last.
    let (mut first, mut end) = (i64::MIN, i64::MIN);
    for (own, rest) in windows.iter().zip(tails.iter()) {
        if own.earliest_start + rest.work > end && own.latest_end <= deadline {
            (first, end) = (own.earliest_start, own.earliest_start + rest.work);
        }
        let (first, end, others) = match own.earliest_start + rest.work {
            _ if own.latest_end <= deadline => continue,
            _ if end + own.duration > deadline => (first, end, tail),
            end if end + own.duration > deadline => (own.earliest_start, end, *rest),
            _ => continue,
        };
        if others.end > own.earliest_start {
            bounds.deduce(own.start.at_least(others.end), |_, because| {
                for other in due_from(first) {
                    let from =
                        if other.earliest_start >= others.first { others.first } else { first };
                    let last = end + own.duration - 1 - other.duration;
                    because.extend(other.starts_within(from.max(first), last));
                }
                because.extend([own.start.at_least(first), own.lasts]);
            })?;
        }
    }
    Ok(())
}
