//! The one way from a problem to the solver's clauses, which counts them and heeds the clock.

use super::ladder::Ladder;
use crate::search::sat::{Lit, Sat, Tuning};
use crate::search::{Search, Stop};

/// The clock is read after so many clauses or variables.
const MADE_PER_LOOK: u64 = 1 << 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unencoded {
    /// The clauses would be too many.
    TooLarge,
    Stopped(Stop),
}

/// To a problem that has nothing smaller to try, the room is a budget.
impl From<Unencoded> for Stop {
    fn from(cause: Unencoded) -> Self {
        if let Unencoded::Stopped(stop) = cause { stop } else { Self::Budget }
    }
}

pub(crate) type Encoded<T = ()> = Result<T, Unencoded>;

pub(crate) struct Encoder {
    pub(crate) sat: Sat,
    pub(crate) truth: Lit,
    /// The clauses that may still be made. There is no limit unless one is set.
    pub(crate) room: u64,
    /// Whether a constraint may leave out its clauses until a solution breaks it.
    pub(crate) is_lazy: bool,
    /// For each variable of a model.
    pub(super) ladders: Vec<Ladder>,
    pub(super) equalities: Vec<Vec<Lit>>,
    search: Search,
    made: u64,
}

impl Encoder {
    pub(crate) fn new(tuning: Tuning, search: &Search) -> Self {
        let mut sat = Sat::new(search.seed, tuning);
        let truth = sat.variable();
        sat.clause([truth]);
        let (ladders, equalities) = Default::default();
        Self {
            sat,
            truth,
            is_lazy: false,
            room: u64::MAX,
            ladders,
            equalities,
            search: search.clone(),
            made: 0,
        }
    }

    pub(crate) fn heed(&self) -> Encoded {
        self.search.proceed().map_err(Unencoded::Stopped)
    }

    #[inline]
    fn tick(&mut self) -> Encoded {
        self.made += 1;
        if self.made.is_multiple_of(MADE_PER_LOOK) { self.heed() } else { Ok(()) }
    }

    /// Fails now if so many clauses more would be too many.
    pub(crate) fn expect(&self, clauses: usize) -> Encoded {
        if clauses as u64 <= self.room { Ok(()) } else { Err(Unencoded::TooLarge) }
    }

    /// A new variable for each that is possible, and the false literal for the others.
    pub(crate) fn variables(&mut self, possible: impl Iterator<Item = bool>) -> Encoded<Vec<Lit>> {
        let variable = |is_possible| {
            self.tick()?;
            Ok(if is_possible { self.sat.variable() } else { !self.truth })
        };
        possible.map(variable).collect()
    }

    #[inline]
    pub(crate) fn clause(&mut self, literals: impl AsRef<[Lit]>) -> Encoded {
        self.tick()?;
        let literals = literals.as_ref();
        if literals.contains(&self.truth) { Ok(()) } else { self.add(literals) }
    }

    fn add(&mut self, literals: &[Lit]) -> Encoded {
        self.room =
            self.room.checked_sub(1 + literals.len() as u64 / 8).ok_or(Unencoded::TooLarge)?;
        self.sat.clause(literals.iter().copied().filter(|&literal| literal != !self.truth));
        Ok(())
    }
}
