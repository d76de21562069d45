//! Finding one completion: by repair, by clause learning, or by a race of those and backtracking.

use super::swaps::Swaps;
use super::{MOST_ROWS_FOR_CLAUSES, MOST_ROWS_FOR_TREE, Remainder, clauses};
use crate::search::backtrack::Backtrack;
use crate::search::portfolio::{self, Contender, Verdict};
use crate::search::repair::{Repair, Tabu};
use crate::search::{Meter, Method, Restarts, Search, Stop};

// The work of a first turn. On hard boards backtracking nearly always decides, so it gets most time.
const STEPS_PER_TURN: u64 = 200;
const NODES_PER_TURN: u64 = 20_000;

impl Remainder<'_> {
    /// Searches by `repair` or `sat`, or for `auto` by every method that takes this many rows. Repair begins from `start`.
    pub(crate) fn solve(
        &self,
        start: Option<&[u32]>,
        method: Method,
        meter: &mut Meter<'_>,
    ) -> Result<Verdict<Vec<u32>>, Stop> {
        let (search, rows) = (meter.search, self.rows.len());
        let contenders = match method {
            Method::Repair => vec![self.repairing(start, search)],
            Method::Sat => vec![self.learning()],
            _ => [
                Some(self.repairing(start, search)),
                (rows <= MOST_ROWS_FOR_TREE).then(|| self.backtracking()),
                (rows <= MOST_ROWS_FOR_CLAUSES).then(|| self.learning()),
            ]
            .into_iter()
            .flatten()
            .collect(),
        };
        portfolio::race(contenders, meter)
    }

    fn repairing<'a>(
        &'a self,
        start: Option<&'a [u32]>,
        search: &Search,
    ) -> Contender<'a, Option<Vec<u32>>> {
        let rows = self.rows.len() as u64;
        // A queen can drift for ever among squares in conflict, so attempts are short; but a start
        // takes time in the size of the board.
        let attempt = 200 + rows + u64::from(self.constraints.size() / 32);
        let restarts = Restarts::Luby(attempt);
        let mut repair =
            Repair::new(Swaps::new(self).beginning_from(start), Tabu, search.seed, restarts);
        Contender::new(Method::Repair, move |effort, meter| {
            repair.turn(effort.buy(STEPS_PER_TURN.max(rows)), meter)
        })
    }

    fn backtracking(&self) -> Contender<'_, Option<Vec<u32>>> {
        Contender::lazy(
            Method::Backtrack,
            |search| self.tree(search).map(Backtrack::natural),
            |walk, effort, meter| walk.turn(effort.buy(NODES_PER_TURN), meter),
        )
    }

    fn learning(&self) -> Contender<'_, Option<Vec<u32>>> {
        Contender::lazy(
            Method::Sat,
            |search| clauses::learning(self, search),
            |turn, effort, meter| turn(effort, meter),
        )
    }
}
