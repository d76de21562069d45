//! A method that can pause and go on.

use super::effort::Effort;
use super::turn::Reply;
use crate::search::{Meter, Method, Search, Stop};

type Play<'a, A> = dyn FnMut(&mut Effort, &mut Meter<'_>) -> Result<Reply<A>, Stop> + Send + 'a;

enum State<'a, A> {
    Playing(Box<Play<'a, A>>),
    /// It has answered or resigned, and may be given another question.
    Idle,
    /// The budget of its method is spent.
    Retired,
}

/// A method in a portfolio, whose answers are of type `A`.
pub(crate) struct Contender<'a, A> {
    pub(super) method: Method,
    /// The effort that it gets in the shortest round.
    pub(crate) share: u64,
    effort: Effort,
    state: State<'a, A>,
}

impl<'a, A> Contender<'a, A> {
    /// One without a question yet.
    pub(crate) fn idle(method: Method) -> Self {
        Self { method, share: Effort::MILLISECOND, effort: Effort::default(), state: State::Idle }
    }

    /// `play` works until it knows or its effort is spent.
    pub(crate) fn new<R: Into<Reply<A>>>(
        method: Method,
        mut play: impl FnMut(&mut Effort, &mut Meter<'_>) -> Result<R, Stop> + Send + 'a,
    ) -> Self {
        let mut contender = Self::idle(method);
        contender.assign(Some(Box::new(move |effort, meter| play(effort, meter).map(R::into))));
        contender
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

    pub(crate) fn with_share(self, share: u64) -> Self {
        Self { share, ..self }
    }

    /// Gives it another question, or none, unless it has retired.
    pub(crate) fn assign(&mut self, play: Option<Box<Play<'a, A>>>) {
        if !self.is_retired() {
            self.state = play.map_or(State::Idle, State::Playing);
        }
    }

    pub(super) fn is_playing(&self) -> bool {
        matches!(self.state, State::Playing(_))
    }

    pub(super) fn is_retired(&self) -> bool {
        matches!(self.state, State::Retired)
    }

    /// Plays `length` times its share. Only the clock and an interrupt make it fail.
    pub(super) fn turn(&mut self, length: u64, meter: &mut Meter<'_>) -> Result<Option<A>, Stop> {
        let State::Playing(play) = &mut self.state else { return Ok(None) };
        self.effort.grant(length.saturating_mul(self.share));
        let (state, answer) = match play(&mut self.effort, meter) {
            Ok(Reply::Pause) => return Ok(None),
            Ok(Reply::Answer(answer)) => (State::Idle, Some(answer)),
            Ok(Reply::Resign) => (State::Idle, None),
            Err(Stop::Budget) => (State::Retired, None),
            Err(stop) => return Err(stop),
        };
        self.state = state;
        self.effort.spend(self.effort.left());
        Ok(answer)
    }
}
