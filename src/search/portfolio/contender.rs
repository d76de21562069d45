//! A method that can pause and go on.

use super::effort::Effort;
use super::turn::Reply;
use crate::search::{Meter, Method, Search, Stop};

type Play<'a, A, K> =
    dyn FnMut(&K, &mut Effort, &mut Meter<'_>) -> Result<Reply<A>, Stop> + Send + 'a;

/// A method in a portfolio. Its answers are of type `A`, and it reads `K`, which is what was known
/// when the round began.
pub(crate) struct Contender<'a, A, K = ()> {
    pub(super) method: Method,
    /// The effort that it gets in the shortest round.
    pub(super) share: Box<dyn Fn(&K) -> u64 + Send + 'a>,
    /// Whether it has the favour once better solutions have stopped coming.
    pub(super) is_prover: bool,
    pub(super) effort: Effort,
    /// It has answered or resigned, and waits for more to be known.
    pub(super) is_idle: bool,
    /// There is none once the budget of its method is spent.
    play: Option<Box<Play<'a, A, K>>>,
}

impl<'a, A> Contender<'a, A> {
    /// `play` works until it knows or its effort is spent.
    pub(crate) fn new<R: Into<Reply<A>>>(
        method: Method,
        mut play: impl FnMut(&mut Effort, &mut Meter<'_>) -> Result<R, Stop> + Send + 'a,
    ) -> Self {
        Self::reading(method, Box::new(move |(), effort, meter| play(effort, meter).map(R::into)))
    }

    /// One whose engine is built at its first turn, which on an easy question never comes.
    pub(crate) fn lazy<E: Send + 'a, R: Into<Reply<A>>>(
        method: Method,
        build: impl Fn(&Search) -> Result<E, Stop> + Send + 'a,
        play: impl Fn(&mut E, &mut Effort, &mut Meter<'_>) -> Result<R, Stop> + Send + 'a,
    ) -> Self {
        let mut engine = None;
        Self::new(method, move |effort, meter| {
            let engine = match &mut engine {
                Some(engine) => engine,
                None => engine.insert(build(meter.search)?),
            };
            play(engine, effort, meter)
        })
    }
}

impl<'a, A, K> Contender<'a, A, K> {
    pub(super) fn reading(method: Method, play: Box<Play<'a, A, K>>) -> Self {
        let share = Box::new(|_: &K| Effort::MILLISECOND);
        Self {
            method,
            share,
            is_prover: false,
            effort: Effort::default(),
            is_idle: false,
            play: Some(play),
        }
    }

    pub(crate) fn with_share(self, share: impl Fn(&K) -> u64 + Send + 'a) -> Self {
        Self { share: Box::new(share), ..self }
    }

    pub(crate) fn proving(self, is_prover: bool) -> Self {
        Self { is_prover, ..self }
    }

    pub(super) fn is_playing(&self) -> bool {
        !self.is_idle && !self.is_retired()
    }

    pub(super) fn is_retired(&self) -> bool {
        self.play.is_none()
    }

    /// Plays with the effort that it has. Only the clock and an interrupt make it fail.
    pub(super) fn turn(&mut self, known: &K, meter: &mut Meter<'_>) -> Result<Option<A>, Stop> {
        let (Some(play), false) = (&mut self.play, self.is_idle) else { return Ok(None) };
        let answer = match play(known, &mut self.effort, meter) {
            Ok(Reply::Pause) => return Ok(None),
            Ok(Reply::Answer(answer)) => Some(answer),
            Ok(Reply::Resign) => None,
            Err(Stop::Budget) => {
                self.play = None;
                None
            }
            Err(stop) => return Err(stop),
        };
        self.is_idle = true;
        self.effort.spend(self.effort.left());
        Ok(answer)
    }
}
