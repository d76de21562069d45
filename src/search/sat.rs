//! Clause learning by the batsat library, behind our budgets and turns.

use std::cell::Cell;

pub(crate) use batsat::Lit;
use batsat::{Callbacks, ClauseKind, Solver, SolverInterface, SolverOpts, lbool};

use super::portfolio::Turn;
use super::{Event, Meter, Search, Stop};
use crate::rng;

/// The solver asks whether to stop at every decision; the clock is read at every so many.
const DECISIONS_PER_LOOK: u32 = 8;
/// A solver with more variables is freed in the background.
const MOST_TO_FREE_AT_ONCE: u32 = 200_000;

/// One solver, which keeps what it has learnt from turn to turn.
pub(crate) struct Sat {
    solver: Solver<Metering>,
    clause: Vec<Lit>,
}

impl Sat {
    pub(crate) fn new(seed: u64) -> Self {
        Self::with_options(seed, SolverOpts::default())
    }

    /// The seed breaks the ties in the first order of the variables.
    pub(crate) fn with_options(seed: u64, options: SolverOpts) -> Self {
        // The library's generator takes a positive number below its modulus, 2^31 - 1.
        let random_seed = (rng::derive(seed, "sat", 0) % (1 << 30) + 1) as f64;
        let options = SolverOpts { random_seed, rnd_init_act: seed != 0, ..options };
        Self { solver: Solver::new(options, Metering::default()), clause: Vec::new() }
    }

    /// A new variable, as its positive literal. `!` negates it.
    pub(crate) fn variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    pub(crate) fn clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    /// Searches until it knows, or has learnt `clauses` more clauses. After `Solved`,
    /// [`holds`](Self::holds) reads the model.
    pub(crate) fn solve(
        &mut self,
        assumptions: &[Lit],
        clauses: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Turn<()>, Stop> {
        let budget = meter.search.budget.clauses.saturating_sub(meter.stats.clauses);
        meter.search.proceed()?;
        *self.solver.cb_mut() = Metering {
            search: Some(meter.search.clone()),
            allowed: clauses.min(budget),
            ..Metering::default()
        };
        let answer = self.solver.solve_limited(assumptions);
        let Metering { learnt, stop, .. } = std::mem::take(self.solver.cb_mut());
        meter.stats.clauses += learnt;
        meter.search.tell(Event::Work(&meter.stats));
        match stop.get() {
            _ if answer == lbool::TRUE => Ok(Turn::Solved(())),
            _ if answer == lbool::FALSE => Ok(Turn::NoSolution),
            Some(stop) => Err(stop),
            None if learnt >= budget => Err(Stop::Budget),
            None => Ok(Turn::Paused),
        }
    }

    /// The literals propagated so far, which is a finer measure of work than clauses.
    pub(crate) fn propagations(&self) -> u64 {
        self.solver.num_propagations()
    }

    /// Whether `literal` is true in the last model.
    pub(crate) fn holds(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }
}

/// A large solver takes seconds to free its lists one by one, and a time limit cannot wait for that.
impl Drop for Sat {
    fn drop(&mut self) {
        if self.solver.num_vars() > MOST_TO_FREE_AT_ONCE {
            let empty = Solver::new(SolverOpts::default(), Metering::default());
            let solver = std::mem::replace(&mut self.solver, empty);
            // If no thread can be had, the closure is dropped here, and the solver with it.
            let _ = std::thread::Builder::new().spawn(move || drop(solver));
        }
    }
}

/// Counts the clauses of one turn, and ends it. The solver stops only between conflicts that do
/// not follow one another directly, so a turn may run a few clauses over.
#[derive(Default)]
struct Metering {
    search: Option<Search>,
    allowed: u64,
    learnt: u64,
    decisions: Cell<u32>,
    stop: Cell<Option<Stop>>,
}

impl Callbacks for Metering {
    fn on_new_clause(&mut self, _clause: &[Lit], kind: ClauseKind) {
        self.learnt += u64::from(matches!(kind, ClauseKind::Learnt));
    }

    fn stop(&self) -> bool {
        self.decisions.set(self.decisions.get().wrapping_add(1));
        if self.decisions.get().is_multiple_of(DECISIONS_PER_LOOK)
            && let Some(Err(stop)) = self.search.as_ref().map(Search::proceed)
        {
            self.stop.set(Some(stop));
        }
        self.learnt >= self.allowed || self.stop.get().is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pigeons(pigeons: usize, holes: usize) -> Sat {
        let mut sat = Sat::new(1);
        let sits: Vec<Vec<Lit>> =
            (0..pigeons).map(|_| (0..holes).map(|_| sat.variable()).collect()).collect();
        for (pigeon, own) in sits.iter().enumerate() {
            sat.clause(own.iter().copied());
            for other in &sits[..pigeon] {
                own.iter().zip(other).for_each(|(&a, &b)| sat.clause([!a, !b]));
            }
        }
        sat
    }

    #[test]
    fn a_proof_goes_on_from_turn_to_turn() {
        let search = Search::new();
        let mut meter = Meter::new(&search);
        let mut sat = pigeons(7, 6);
        assert_eq!(sat.solve(&[], 10, &mut meter), Ok(Turn::Paused));
        assert_eq!(sat.solve(&[], u64::MAX, &mut meter), Ok(Turn::NoSolution));
        assert_eq!(pigeons(6, 6).solve(&[], u64::MAX, &mut meter), Ok(Turn::Solved(())));
    }

    #[test]
    fn a_clause_budget_stops_it() {
        let mut search = Search::new();
        search.budget.clauses = 50;
        let mut meter = Meter::new(&search);
        assert_eq!(pigeons(12, 11).solve(&[], u64::MAX, &mut meter), Err(Stop::Budget));
        assert!((50..80).contains(&meter.stats.clauses));
    }
}
