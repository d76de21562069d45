//! The reasoners of a formula, and which of them wait to run.

use std::collections::VecDeque;
use std::sync::Arc;

use super::trail::Trail;
use crate::model::propagate::reasoning::{Backoff, Reasoner, Side};
use crate::model::propagate::store::Pruned;

/// When a rule runs: after all those of the tiers before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tier {
    Cheap,
    Costly,
    /// The rest of the formula implies it, so it may be skipped.
    Optional,
}

#[derive(Clone)]
struct Rule {
    reason: Arc<dyn Fn(&mut Trail) -> Pruned + Send + Sync>,
    tier: Tier,
    backoff: Backoff,
    is_queued: bool,
}

#[derive(Clone, Default)]
pub(super) struct Rules {
    rules: Vec<Rule>,
    watchers: Vec<Vec<u32>>,
    queues: [VecDeque<u32>; 3],
}

impl Rules {
    pub(super) fn add(&mut self, reasoner: impl Reasoner, tier: Tier, watched: &[Side]) {
        let (number, reason) =
            (self.rules.len() as u32, Arc::new(move |trail: &mut Trail| reasoner.reason(trail)));
        self.rules.push(Rule { reason, tier, backoff: Backoff::default(), is_queued: true });
        self.queues[tier as usize].push_back(number);
        for side in watched {
            self.watchers.resize(self.watchers.len().max(side.place() + 1), Vec::new());
            self.watchers[side.place()].push(number);
        }
    }

    #[inline(always)]
    pub(super) fn hear(&mut self, side: Side) -> usize {
        let watchers = self.watchers.get(side.place()).map_or(&[][..], Vec::as_slice);
        for &number in watchers {
            let rule = &mut self.rules[number as usize];
            if !std::mem::replace(&mut rule.is_queued, true) {
                self.queues[rule.tier as usize].push_back(number);
            }
        }
        watchers.len()
    }

    /// Runs the next rule that waits, if one does.
    pub(super) fn run_next(&mut self, trail: &mut Trail) -> Option<Pruned> {
        let number = self.queues.iter_mut().find_map(VecDeque::pop_front)?;
        let (rule, events) = (&mut self.rules[number as usize], trail.events.len());
        rule.is_queued = false;
        if rule.tier == Tier::Optional && !rule.backoff.is_due() && trail.level() > 0 {
            return Some(Ok(()));
        }
        trail.work += 20;
        let pruned = (rule.reason)(trail);
        rule.backoff.report(pruned.is_err() || trail.events.len() > events);
        Some(pruned)
    }

    pub(super) fn clear_queues(&mut self) {
        for number in self.queues.iter_mut().flat_map(|queue| queue.drain(..)) {
            self.rules[number as usize].is_queued = false;
        }
    }
}
