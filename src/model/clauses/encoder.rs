//! The way from a built-in problem to the SAT solver's clauses, which heeds the clock.

use crate::search::sat::{Lit, Sat, Tuning};
use crate::search::{Search, Stop};

/// The clock is read after so many clauses or variables.
const MADE_PER_LOOK: u64 = 1 << 12;

pub(super) type Encoded<T = ()> = Result<T, Stop>;

pub(crate) struct Encoder {
    pub(crate) sat: Sat,
    pub(crate) truth: Lit,
    search: Search,
    made: u64,
}

impl Encoder {
    pub(crate) fn new(tuning: Tuning, search: &Search) -> Self {
        let mut sat = Sat::new(search.seed, tuning);
        let truth = sat.variable();
        sat.clause([truth]);
        Self { sat, truth, search: search.clone(), made: 0 }
    }

    #[inline]
    fn tick(&mut self) -> Encoded {
        self.made += 1;
        if self.made.is_multiple_of(MADE_PER_LOOK) { self.search.proceed() } else { Ok(()) }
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
        if !literals.contains(&self.truth) {
            self.sat.clause(literals.iter().copied().filter(|&literal| literal != !self.truth));
        }
        Ok(())
    }
}
