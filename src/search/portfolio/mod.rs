//! The scheduler: several methods take turns by counted work, in rounds that double.
//!
//! The lowest (round, contender) to give a final answer wins, and the work of later contenders in
//! that round is not counted, so threads change only the time.
//!
//! A contender that spends its method's budget retires, and the rest go on. A budget must still
//! end the run, so once none of the rest has one, they get only a bounded overtime.

mod contender;
mod effort;
mod improving;
#[cfg(test)]
mod tests;
mod turn;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub(crate) use contender::Contender;
pub(crate) use effort::Effort;
pub(crate) use improving::{Improve, Improver, in_steps};
pub(crate) use turn::{Reply, Turn, Turns};

use super::{Budget, Event, Meter, Method, Stop, parallel};

/// Earlier rounds are too short to pay for starting threads.
const FIRST_THREADED_ROUND: u32 = 3;
/// Overtime is as long as the rounds before it, and this many times the shortest round more.
const LEAST_OVERTIME: u64 = 512;
/// A leader keeps the favour for at least twice so many of the shortest rounds.
const LEAST_LEAD: u64 = 16;

/// The answer of a race: a solution, or `None` for a proof that there is none.
pub(crate) struct Verdict<S> {
    pub(crate) method: Method,
    pub(crate) solution: Option<S>,
}

/// Lets contenders that never resign take turns until one decides.
pub(crate) fn race<S: Send>(
    contenders: Vec<Contender<'_, Option<S>>>,
    meter: &mut Meter<'_>,
) -> Result<Verdict<S>, Stop> {
    Portfolio::new(contenders).verdict(meter)?.ok_or(Stop::Budget)
}

/// Whether an answer ends the whole search, so that no contender need go on.
type IsFinal<'a, A> = dyn Fn(&A) -> bool + Sync + 'a;

pub(crate) struct Portfolio<'a, A, K = ()> {
    /// In the order in which they play.
    contenders: Vec<Contender<'a, A, K>>,
    /// Turns stop growing at 2 to this power times the shortest.
    pub(crate) longest_round: u32,
    /// The effort that may still be granted. It ends before a round that would take more.
    pub(crate) allowance: u64,
    /// The leader gets so many times its share. Once it has led for half of the time, the provers do instead.
    pub(crate) favour: u64,
    /// The rank of the contender that improved the incumbent last.
    leader: Option<usize>,
    /// The lengths of all rounds so far, and of those up to the last improvement.
    elapsed: [u64; 2],
    round: u32,
    overtime: u64,
}

impl<S: Send> Portfolio<'_, Option<S>> {
    /// The first answer to the one question that all contenders have, if any answers.
    pub(crate) fn verdict(&mut self, meter: &mut Meter<'_>) -> Result<Option<Verdict<S>>, Stop> {
        let first = self.answers(&(), &|_| true, meter)?.pop();
        Ok(first.map(|(rank, solution)| Verdict { method: self.contenders[rank].method, solution }))
    }
}

impl<'a, A: Send, K: Sync> Portfolio<'a, A, K> {
    pub(crate) fn new(contenders: Vec<Contender<'a, A, K>>) -> Self {
        let (longest_round, allowance, overtime) = (40, u64::MAX, LEAST_OVERTIME);
        Self {
            contenders,
            longest_round,
            allowance,
            favour: 1,
            leader: None,
            elapsed: [0; 2],
            round: 0,
            overtime,
        }
    }

    /// Plays until a round brings answers, and gives them with their ranks. There are none if all
    /// resign or the allowance ends.
    ///
    /// Unless an answer is final it can go on, with shorter rounds since more may come soon.
    fn answers(
        &mut self,
        known: &K,
        is_final: &IsFinal<'_, A>,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<(usize, A)>, Stop> {
        let (search, mut answers) = (meter.search, Vec::new());
        let is_threaded =
            search.threads > 1 && search.budget == Budget::UNLIMITED && !search.is_followed();
        while self.grant_round(known, search.budget)? {
            search.proceed()?;
            let played = if is_threaded && self.round >= FIRST_THREADED_ROUND {
                self.side_by_side(known, is_final, &mut answers, meter)
            } else {
                self.one_by_one(known, is_final, &mut answers, meter)
            };
            // When the clock cuts one contender, another's answer is still better than none.
            if !answers.is_empty() {
                self.round = self.round.saturating_sub(1);
                break;
            }
            played?;
            search.tell(Event::Work(&meter.stats));
            self.round = self.longest_round.min(self.round + 1);
        }
        Ok(answers)
    }

    /// Hands out the effort of another round, if there is one. It fails if a budget is why there is none.
    fn grant_round(&mut self, known: &K, budget: Budget) -> Result<bool, Stop> {
        let playing = || self.contenders.iter().filter(|contender| contender.is_playing());
        let length = 1 << self.round;
        if self.contenders.iter().any(Contender::is_retired)
            && !playing().any(|contender| budget.caps(contender.method))
        {
            let left = playing().next().and(self.overtime.checked_sub(length));
            self.overtime = left.ok_or(Stop::Budget)?;
        } else {
            self.overtime += length;
        }
        self.elapsed[0] = self.elapsed[0].saturating_add(length);
        let is_stale = self.leader.is_some()
            && self.contenders.iter().any(|it| it.is_prover && it.is_playing())
            && self.elapsed[0] / 2 > self.elapsed[1] + LEAST_LEAD;
        let playing = self.contenders.iter_mut().enumerate().filter(|(_, it)| it.is_playing());
        let mut granted = None;
        for (rank, contender) in playing {
            let is_favoured =
                if is_stale { contender.is_prover } else { self.leader == Some(rank) };
            let favour = if is_favoured { self.favour } else { 1 };
            let units = length.saturating_mul(favour * (contender.share)(known));
            contender.effort.grant(units);
            granted = Some(units.saturating_add(granted.unwrap_or(0)));
        }
        let left = granted.and_then(|granted| self.allowance.checked_sub(granted));
        self.allowance = left.unwrap_or(self.allowance);
        Ok(left.is_some())
    }

    fn one_by_one(
        &mut self,
        known: &K,
        is_final: &IsFinal<'_, A>,
        answers: &mut Vec<(usize, A)>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        for (rank, contender) in self.contenders.iter_mut().enumerate() {
            let answer = meter.apart(|meter| contender.turn(known, meter))?;
            let is_over = answer.as_ref().is_some_and(is_final);
            answers.extend(answer.map(|answer| (rank, answer)));
            if is_over {
                break;
            }
        }
        Ok(())
    }

    fn side_by_side(
        &mut self,
        known: &K,
        is_final: &IsFinal<'_, A>,
        answers: &mut Vec<(usize, A)>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let search = meter.search;
        let beaten: Vec<Arc<AtomicBool>> = self.contenders.iter().map(|_| Arc::default()).collect();
        let playing = self.contenders.iter_mut().enumerate().filter(|(_, it)| it.is_playing());
        let turns = parallel::map(search.threads, playing, |(rank, contender)| {
            let own = search.clone().observed(None).interrupt(beaten[rank].clone());
            let mut meter = Meter::new(&own);
            let turn = own.proceed().and_then(|()| contender.turn(known, &mut meter));
            let is_over = matches!(&turn, Ok(Some(answer)) if is_final(answer));
            if is_over {
                beaten[rank + 1..].iter().for_each(|flag| flag.store(true, Ordering::Relaxed));
            }
            (rank, turn, is_over, meter.stats)
        });
        let mut played = Ok(());
        for (rank, turn, is_over, stats) in turns {
            meter.stats += stats;
            match turn {
                Ok(answer) => answers.extend(answer.map(|answer| (rank, answer))),
                Err(stop) => played = Err(stop),
            }
            if is_over {
                break;
            }
        }
        played
    }
}
