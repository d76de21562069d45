//! From a conflict to a clause: back through the reasons to the first unique implication point.

use super::engine::Engine;
use super::literals::Lit;
use super::trail::{Cause, Reason};
use crate::model::propagate::reasoning::{Atom, Bounds};

/// How deep, and through how long a reason, it looks for atoms that the rest of a clause implies.
const DEEPEST: u32 = 24;
const LONGEST_REASON: usize = 32;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Implied {
    #[default]
    Unknown,
    Yes,
    No,
}

/// What is known of an event.
#[derive(Clone, Copy, Default)]
struct Mark {
    /// The part of its bound that the conflict needs.
    needed: Option<i64>,
    /// Whether the clause implies all of its bound.
    implied: Implied,
}

#[derive(Clone, Default)]
pub(super) struct Analysis {
    marks: Vec<Mark>,
    marked: Vec<u32>,
    /// A stack of the reasons that are being gone through.
    causes: Vec<Cause>,
    has_level: Vec<bool>,
    /// The last clause that was learnt, and its glue.
    pub(super) learnt: Vec<Atom>,
    pub(super) glue: u32,
}

impl Engine {
    /// Adds to the stack why `atom` had to hold at the event `time`.
    #[inline]
    fn explain(&mut self, atom: Atom, reason: Reason, time: u32) {
        let (trail, causes) = (&self.trail, &mut self.analysis.causes);
        let (first, cause) = (causes.len(), |lit| trail.cause(trail.literals.atom(lit)));
        match reason {
            Reason::Decision => {}
            Reason::Implication(lit) => causes.push(cause(lit)),
            Reason::Clause(clause) => {
                causes.extend(self.clauses.literals(clause)[1..].iter().map(|&lit| cause(!lit)));
            }
            Reason::Term(sum) => self.sums.explain(sum, Some(atom), time, trail, causes),
            Reason::Excess(sum) => self.sums.explain(sum, None, time, trail, causes),
            Reason::Stated(first, end) => {
                let atoms = &trail.stated[first as usize..end as usize];
                causes.extend(atoms.iter().map(|&atom| trail.cause(atom)));
            }
        }
        self.trail.work += 25 + 9 * (causes.len() - first) as u64;
    }

    fn explain_event(&mut self, (time, bound): Cause) {
        let event = &self.trail.events[time as usize];
        self.explain(Atom { side: event.side, bound }, event.reason, time);
    }

    #[inline(always)]
    fn level_of(&self, time: u32) -> u32 {
        self.trail.events[time as usize].level
    }

    /// Marks the causes on the stack as needed, and counts those of `level` that are new.
    fn need_causes(&mut self, level: u32) -> usize {
        let (Analysis { marks, marked, causes, .. }, mut count) = (&mut self.analysis, 0);
        for (time, bound) in causes.drain(..) {
            let (event, mark) = (&self.trail.events[time as usize], &mut marks[time as usize]);
            if event.level > 0 {
                if mark.needed.is_none() {
                    marked.push(time);
                    self.order.bump(event.lit);
                    count += usize::from(event.level == level);
                }
                mark.needed = mark.needed.max(Some(bound));
            }
        }
        count
    }

    /// The latest event before `time` that is needed.
    fn needed_before(&self, time: u32) -> Option<Cause> {
        let marks = self.analysis.marks[..time as usize].iter().enumerate();
        marks.rev().find_map(|(time, mark)| Some((time as u32, mark.needed?)))
    }

    fn begin_marks(&mut self) {
        let Analysis { marks, marked, has_level, .. } = &mut self.analysis;
        marked.drain(..).for_each(|time| marks[time as usize] = Mark::default());
        marks.resize(marks.len().max(self.trail.events.len()), Mark::default());
        has_level.clear();
        has_level.resize(self.trail.level() as usize + 1, false);
    }

    /// Learns a clause from the conflict, and goes back to where that propagates. It fails at the root.
    pub(super) fn learn(&mut self) -> bool {
        let Some((mut atom, reason)) = self.trail.conflict.filter(|_| self.trail.level() > 0)
        else {
            return false;
        };
        let mut time = self.trail.events.len() as u32;
        self.begin_marks();
        if let Reason::Term(_) = reason {
            atom.bound = self.trail.high(atom.side) + 1;
        }
        self.explain(atom, reason, time);
        self.analysis.causes.push(self.trail.cause(!atom));
        // A rule that was skipped, or a relaxation, may find a conflict late.
        let levels = self.analysis.causes.iter().map(|&(time, _)| self.level_of(time));
        let level = levels.max().unwrap_or(0);
        let mut open = self.need_causes(level);
        let pivot = loop {
            let Some(cause) = self.needed_before(time) else {
                self.backtrack(0);
                self.clause(&[], None);
                return false;
            };
            if open == 1 {
                break cause;
            }
            if let Reason::Clause(clause) = self.trail.events[cause.0 as usize].reason {
                self.clauses.touch(clause);
            }
            self.explain_event(cause);
            (time, open) = (cause.0, open - 1 + self.need_causes(level));
        };
        let causes = self.minimised(pivot, level);
        self.assert(&causes);
        self.order.decay();
        true
    }

    /// The pivot, and then the needed events of the earlier levels that the others do not imply, the latest first.
    fn minimised(&mut self, pivot: Cause, level: u32) -> Vec<Cause> {
        let Analysis { marks, marked, .. } = &self.analysis;
        let earlier = marked.iter().filter(|&&time| self.level_of(time) < level);
        let mut causes: Vec<Cause> =
            earlier.filter_map(|&time| Some((time, marks[time as usize].needed?))).collect();
        for &(time, _) in &causes {
            self.analysis.has_level[self.trail.events[time as usize].level as usize] = true;
        }
        causes.retain(|&cause| !self.follows(cause, DEEPEST));
        causes.push(pivot);
        // The latest event of a side implies its others.
        let side = |&(time, _): &Cause| self.trail.events[time as usize].side;
        causes.sort_unstable_by_key(|cause| (side(cause), !cause.0));
        causes.dedup_by_key(|cause| side(cause));
        causes.sort_unstable_by_key(|cause| !cause.0);
        self.trail.work += 500 + 50 * causes.len() as u64;
        causes
    }

    /// Whether the reason of a cause follows from the needed events.
    fn follows(&mut self, cause: Cause, depth: u32) -> bool {
        let is_short = match self.trail.events[cause.0 as usize].reason {
            Reason::Decision => false,
            Reason::Implication(_) | Reason::Clause(_) => true,
            Reason::Term(sum) | Reason::Excess(sum) => self.sums.length(sum) <= LONGEST_REASON,
            Reason::Stated(first, end) => (end - first) as usize <= LONGEST_REASON,
        };
        if !is_short || depth == 0 {
            return false;
        }
        let first = self.analysis.causes.len();
        self.explain_event(cause);
        let follows = (first..self.analysis.causes.len()).all(|place| {
            let (time, bound) = self.analysis.causes[place];
            let (mark, level) = (self.analysis.marks[time as usize], self.level_of(time));
            if level == 0 || mark.needed >= Some(bound) || mark.implied == Implied::Yes {
                return true;
            }
            if mark.implied == Implied::No || !self.analysis.has_level[level as usize] {
                return false;
            }
            let follows = self.follows((time, self.trail.events[time as usize].new), depth - 1);
            self.analysis.marks[time as usize].implied =
                if follows { Implied::Yes } else { Implied::No };
            self.analysis.marked.push(time);
            follows
        });
        self.analysis.causes.truncate(first);
        follows
    }

    /// Adds the clause that these causes, the latest first, do not all hold, and makes it deny the first.
    fn assert(&mut self, causes: &[Cause]) {
        let (mut lits, events) = (Vec::<Lit>::with_capacity(causes.len()), &self.trail.events);
        let level = |&(time, _): &Cause| events[time as usize].level;
        let glue = causes.chunk_by(|a, b| level(a) == level(b)).count() as u32;
        let back = causes.get(1).map_or(0, level);
        self.analysis.learnt.clear();
        self.analysis.glue = glue;
        for &(time, bound) in causes {
            let event = self.trail.events[time as usize];
            let atom = Atom { side: event.side, bound };
            self.analysis.learnt.push(!atom);
            if self.trail.literals.atom(event.lit) == atom {
                lits.push(!event.lit);
            } else if causes.len() > 1 {
                let lit = self.trail.literal(atom);
                self.order.fit(&self.trail.literals);
                self.order.bump(lit);
                lits.push(!lit);
            }
        }
        self.backtrack(back);
        let reason = match causes {
            [_] => Reason::Decision,
            _ => self.clauses.add(&lits, glue, &self.trail),
        };
        self.trail.raise(self.analysis.learnt[0], reason).expect("its pivot is open again");
    }

    /// For each event since a time but the decisions, the clause that it is explained by.
    #[cfg(test)]
    pub(crate) fn reasons(&mut self, since: usize) -> Vec<Vec<Atom>> {
        let times = since..self.trail.time();
        let clause = |time: usize| {
            let event = self.trail.events[time];
            (event.level == 0 || event.reason != Reason::Decision).then(|| {
                if event.level > 0 {
                    self.explain_event((time as u32, event.new));
                }
                let causes = self.analysis.causes.drain(..).filter(|&(time, _)| time > 0);
                let side = |time: u32| self.trail.events[time as usize].side;
                let denials = causes.map(|(time, bound)| !Atom { side: side(time), bound });
                denials.chain([Atom { side: event.side, bound: event.new }]).collect()
            })
        };
        times.filter_map(clause).collect()
    }

    /// The levels of the decisions from which an atom follows.
    pub(super) fn decisions_behind(&mut self, atom: Atom) -> Vec<u32> {
        let (mut levels, mut time) = (Vec::new(), self.trail.events.len() as u32);
        self.begin_marks();
        self.analysis.causes.push(self.trail.cause(atom));
        self.need_causes(0);
        while let Some(cause) = self.needed_before(time) {
            time = cause.0;
            let event = &self.trail.events[time as usize];
            levels.extend((event.reason == Reason::Decision).then_some(event.level));
            self.explain_event(cause);
            self.need_causes(0);
        }
        levels
    }
}
