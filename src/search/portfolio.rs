//! Several methods on one question, taking turns by counted work.
//!
//! Rounds double in length. The lowest (round, contender) to decide wins, and the work of later
//! contenders in that round is not counted, so threads change only the time.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Budget, Event, Meter, Method, Search, Stop, parallel};

/// Earlier rounds are too short to pay for starting threads.
const FIRST_THREADED_ROUND: u32 = 3;
/// Turns stop growing here, at 2^40 times the first.
const LONGEST_ROUND: u32 = 40;

/// How a turn ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Turn<S> {
    Solved(S),
    NoSolution,
    /// The work of this turn is done, and the next turn goes on from here.
    Paused,
}

impl<S> Turn<S> {
    pub(crate) fn map<T>(self, convert: impl FnOnce(S) -> T) -> Turn<T> {
        match self {
            Self::Solved(solution) => Turn::Solved(convert(solution)),
            Self::NoSolution => Turn::NoSolution,
            Self::Paused => Turn::Paused,
        }
    }
}

type Play<'a, S> = dyn FnMut(u64, &mut Meter<'_>) -> Result<Turn<S>, Stop> + Send + 'a;

/// A method that can pause and go on.
pub(crate) struct Contender<'a, S> {
    method: Method,
    play: Box<Play<'a, S>>,
}

impl<'a, S> Contender<'a, S> {
    /// `play` gets the length of its turn (1, 2, 4, …), and scales it to its own unit of work so
    /// that all turns of a round take about as long. A length of 1 should be about a millisecond.
    pub(crate) fn new(
        method: Method,
        play: impl FnMut(u64, &mut Meter<'_>) -> Result<Turn<S>, Stop> + Send + 'a,
    ) -> Self {
        Self { method, play: Box::new(play) }
    }

    /// One whose engine is built at its first turn, which on an easy question never comes.
    pub(crate) fn lazy<E: Send + 'a>(
        method: Method,
        build: impl Fn(&Search) -> Result<E, Stop> + Send + 'a,
        play: impl Fn(&mut E, u64, &mut Meter<'_>) -> Result<Turn<S>, Stop> + Send + 'a,
    ) -> Self {
        let mut engine = None;
        Self::new(method, move |length, meter| {
            let engine = match &mut engine {
                Some(engine) => engine,
                None => engine.insert(build(meter.search)?),
            };
            play(engine, length, meter)
        })
    }
}

/// The answer of a race: a solution, or `None` for a proof that there is none.
pub(crate) struct Verdict<S> {
    pub(crate) method: Method,
    pub(crate) solution: Option<S>,
}

/// Lets the contenders take turns until one decides, and charges their work to `meter`.
pub(crate) fn race<S: Send>(
    mut contenders: Vec<Contender<'_, S>>,
    meter: &mut Meter<'_>,
) -> Result<Verdict<S>, Stop> {
    let mut round = 0;
    loop {
        if let Some(verdict) = play(&mut contenders, round, meter)? {
            return Ok(verdict);
        }
        round = (round + 1).min(LONGEST_ROUND);
    }
}

/// One round of a race, for contenders that share what they have found between rounds.
pub(crate) fn play<S: Send>(
    contenders: &mut [Contender<'_, S>],
    round: u32,
    meter: &mut Meter<'_>,
) -> Result<Option<Verdict<S>>, Stop> {
    let search = meter.search;
    let threaded =
        search.threads > 1 && search.budget == Budget::UNLIMITED && !search.is_followed();
    let verdict = if threaded && round >= FIRST_THREADED_ROUND {
        side_by_side(contenders, 1 << round, meter)?
    } else {
        one_by_one(contenders, 1 << round, meter)?
    };
    if verdict.is_none() {
        search.tell(Event::Work(&meter.stats));
        search.proceed()?;
    }
    Ok(verdict)
}

fn verdict<S>(method: Method, turn: Turn<S>) -> Option<Verdict<S>> {
    match turn {
        Turn::Solved(solution) => Some(Verdict { method, solution: Some(solution) }),
        Turn::NoSolution => Some(Verdict { method, solution: None }),
        Turn::Paused => None,
    }
}

fn one_by_one<S>(
    contenders: &mut [Contender<'_, S>],
    length: u64,
    meter: &mut Meter<'_>,
) -> Result<Option<Verdict<S>>, Stop> {
    for contender in contenders {
        let turn = meter.apart(|meter| (contender.play)(length, meter))?;
        if let Some(verdict) = verdict(contender.method, turn) {
            return Ok(Some(verdict));
        }
    }
    Ok(None)
}

fn side_by_side<S: Send>(
    contenders: &mut [Contender<'_, S>],
    length: u64,
    meter: &mut Meter<'_>,
) -> Result<Option<Verdict<S>>, Stop> {
    let search: &Search = meter.search;
    let beaten: Vec<Arc<AtomicBool>> = contenders.iter().map(|_| Arc::default()).collect();
    let turns =
        parallel::map(search.threads, contenders.iter_mut().enumerate(), |(rank, contender)| {
            let own = search.clone().observed(None).interrupt(beaten[rank].clone());
            let mut meter = Meter::new(&own);
            let turn = own.proceed().and_then(|()| (contender.play)(length, &mut meter));
            if matches!(turn, Ok(Turn::Solved(_) | Turn::NoSolution)) {
                beaten[rank + 1..].iter().for_each(|flag| flag.store(true, Ordering::Relaxed));
            }
            (contender.method, turn, meter.stats)
        });
    // When the clock cuts an earlier contender, a later one's answer is still better than none.
    let mut stopped = Ok(None);
    for (method, turn, stats) in turns {
        meter.stats += stats;
        match turn.map(|turn| verdict(method, turn)) {
            Ok(None) => {}
            Ok(decided) => return Ok(decided),
            Err(stop) => stopped = Err(stop),
        }
    }
    stopped
}

#[cfg(test)]
mod tests {
    use super::*;

    fn needing(method: Method, mut steps: u64) -> Contender<'static, Method> {
        Contender::new(method, move |length, meter| {
            for _ in 0..length.min(steps) {
                meter.step()?;
                steps -= 1;
            }
            Ok(if steps == 0 { Turn::Solved(method) } else { Turn::Paused })
        })
    }

    #[test]
    fn the_lowest_round_and_rank_wins_at_any_thread_count() {
        for threads in [1, 3] {
            let search = Search::new().threads(threads);
            let mut meter = Meter::new(&search);
            let field = vec![
                needing(Method::Repair, 5000),
                needing(Method::Sat, 1000),
                needing(Method::Backtrack, 600),
            ];
            assert_eq!(race(field, &mut meter).unwrap().solution, Some(Method::Sat));
            assert_eq!(meter.stats.steps, 1023 + 1000 + 511);
        }
    }
}
