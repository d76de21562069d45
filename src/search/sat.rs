//! Clause learning by the batsat library, behind our budgets and turns.

use std::cell::Cell;

pub(crate) use batsat::Lit;
use batsat::{Callbacks, ClauseKind, Solver, SolverInterface, SolverOpts, lbool};

use super::portfolio::{Effort, Turn};
use super::{Event, Meter, Search, Stop};
use crate::rng;

/// The solver asks whether to stop at every decision; the clock is read at every so many.
const DECISIONS_PER_LOOK: u32 = 8;
/// A solver with more variables is freed in the background.
const MOST_TO_FREE_AT_ONCE: u32 = 200_000;

/// How a solver searches, and the effort that its work takes on a kind of formula.
#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// For a learnt clause, apart from its propagations.
    pub(crate) per_clause: u64,
    pub(crate) per_propagation: u64,
    /// For a learnt clause with its propagations. It is a guess, which each search corrects.
    pub(crate) pace: u64,
    /// Whether it has a long memory and few restarts.
    pub(crate) is_patient: bool,
}

impl Tuning {
    /// So many clauses count as a millisecond, whatever they propagate.
    pub(crate) const fn at_pace(clauses: u64) -> Self {
        let pace = Effort::MILLISECOND / clauses;
        Self { per_clause: pace, per_propagation: 0, pace, is_patient: false }
    }
}

/// One solver, which keeps what it has learnt from turn to turn.
pub(crate) struct Sat {
    solver: Solver<Metering>,
    clause: Vec<Lit>,
    tuning: Tuning,
}

impl Sat {
    /// The seed breaks the ties in the first order of the variables.
    pub(crate) fn new(seed: u64, tuning: Tuning) -> Self {
        // The library's generator takes a positive number below its modulus, 2^31 - 1.
        let random_seed = (rng::derive(seed, "sat", 0) % (1 << 30) + 1) as f64;
        let mut options =
            SolverOpts { random_seed, rnd_init_act: seed != 0, ..SolverOpts::default() };
        if tuning.is_patient {
            (options.var_decay, options.restart_first) = (0.99, 2000);
        }
        Self { solver: Solver::new(options, Metering::default()), clause: Vec::new(), tuning }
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

    /// Searches until it knows, or has spent about what is left of `effort`.
    pub(crate) fn turn(
        &mut self,
        effort: &mut Effort,
        meter: &mut Meter<'_>,
    ) -> Result<Turn<()>, Stop> {
        if effort.left() == 0 {
            return Ok(Turn::Paused);
        }
        let (turn, work) = self.solve(1 + effort.left() / self.tuning.pace, meter)?;
        effort.spend(work);
        Ok(turn)
    }

    /// Searches until it knows, or has learnt `clauses` more clauses, and gives the effort that it
    /// took. After `Solved`, [`holds`](Self::holds) reads the model.
    fn solve(&mut self, clauses: u64, meter: &mut Meter<'_>) -> Result<(Turn<()>, u64), Stop> {
        let budget = meter.search.budget.clauses.saturating_sub(meter.stats.clauses);
        meter.search.proceed()?;
        *self.solver.cb_mut() = Metering {
            search: Some(meter.search.clone()),
            allowed: clauses.min(budget),
            ..Metering::default()
        };
        let propagated = self.solver.num_propagations();
        let answer = self.solver.solve_limited(&[]);
        let Metering { learnt, stop, .. } = std::mem::take(self.solver.cb_mut());
        meter.stats.clauses += learnt;
        meter.search.tell(Event::Work(&meter.stats));
        let Tuning { per_clause, per_propagation, pace, .. } = &mut self.tuning;
        let work = *per_clause * (learnt + 1)
            + *per_propagation * (self.solver.num_propagations() - propagated);
        *pace = pace.midpoint(work / (learnt + 1));
        match stop.get() {
            _ if answer == lbool::TRUE => Ok((Turn::Solved(()), work)),
            _ if answer == lbool::FALSE => Ok((Turn::NoSolution, work)),
            Some(stop) => Err(stop),
            None if learnt >= budget => Err(Stop::Budget),
            None => Ok((Turn::Paused, work)),
        }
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
        let mut sat = Sat::new(1, Tuning::at_pace(10));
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
        let mut effort = Effort::new(Effort::MILLISECOND);
        assert_eq!(sat.turn(&mut effort, &mut meter), Ok(Turn::Paused));
        let learnt = meter.stats.clauses;
        assert!((10..30).contains(&learnt));
        assert_eq!(
            (sat.turn(&mut effort, &mut meter), meter.stats.clauses),
            (Ok(Turn::Paused), learnt)
        );
        let endless = &mut Effort::new(u64::MAX);
        assert_eq!(sat.turn(endless, &mut meter), Ok(Turn::NoSolution));
        assert_eq!(pigeons(6, 6).turn(endless, &mut meter), Ok(Turn::Solved(())));
    }

    #[test]
    fn a_clause_budget_stops_it() {
        let mut search = Search::new();
        search.budget.clauses = 50;
        let mut meter = Meter::new(&search);
        assert_eq!(pigeons(12, 11).solve(u64::MAX, &mut meter), Err(Stop::Budget));
        assert!((50..80).contains(&meter.stats.clauses));
    }
}
