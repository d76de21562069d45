//! The methods for a board with given queens, blocked squares or excluded diagonals.

use super::board::Board;
use super::instance::QueensInstance;
use crate::cli::failure::Failure;
use crate::cli::instance::{Findings, Found, Identity, Instance};
use crate::human::{counted, grouped, listed};
use crate::problems::cover::{Cover, Numbers};
use crate::problems::queens::Square;
use crate::problems::queens::completion::{
    MOST_ROWS_FOR_CLAUSES, MOST_ROWS_FOR_TREE, Obstacle, Remainder,
};
use crate::problems::queens::variants::{self, Branching, Rules, Strict};
use crate::search::portfolio::Verdict;
use crate::search::tree::AnyTree;
use crate::search::{Meter, Method, Search};

impl QueensInstance {
    pub(super) fn is_constrained(&self) -> bool {
        !self.constraints.is_empty()
    }

    /// Such as " (2 given and 5 blocked squares)".
    pub(super) fn describe_constraints(&self) -> String {
        let (given, blocked) = (self.constraints.given().len(), self.constraints.blocked().len());
        let excluded = self.constraints.excluded().len();
        let parts = [
            (given > 0).then(|| format!("{} given", grouped(given))),
            (blocked > 0).then(|| counted(blocked, "blocked square")),
            (excluded > 0).then(|| counted(excluded, "excluded diagonal")),
        ];
        match listed(parts.into_iter().flatten(), "and") {
            none if none.is_empty() => none,
            some => format!(" ({some})"),
        }
    }

    pub(super) fn identify_constraints(&self, identity: &mut Identity) {
        let place = |square: &Square| u64::from(square.row) << 32 | u64::from(square.column);
        let diagonals = self.constraints.excluded().iter().map(|line| line.index(self.n) as u64);
        identity.add_numbers("given", self.constraints.given().iter().map(place));
        identity.add_numbers("blocked", self.constraints.blocked().iter().map(place));
        identity.add_numbers("excluded", diagonals);
    }

    /// Refuses a method that cannot complete this board.
    pub(super) fn admit(&self, method: Method) -> Result<(), Failure> {
        let (is_plain, rows) = (self.rules == Rules::Plain, self.constraints.rows_to_fill());
        let fills =
            |most: usize| format!("fills at most {} rows, not {}", grouped(most), grouped(rows));
        let why_not = match method {
            Method::Backtrack if is_plain && rows > MOST_ROWS_FOR_TREE => fills(MOST_ROWS_FOR_TREE),
            Method::Sat if is_plain && rows > MOST_ROWS_FOR_CLAUSES => fills(MOST_ROWS_FOR_CLAUSES),
            Method::Auto | Method::Repair | Method::Backtrack | Method::Sat if is_plain => {
                return Ok(());
            }
            Method::Backtrack | Method::Textbook if self.n <= variants::LARGEST => return Ok(()),
            Method::Backtrack | Method::Textbook => {
                format!("takes at most {} queens here", grouped(variants::LARGEST))
            }
            _ if is_plain => "takes no constraints; use repair".to_owned(),
            Method::Sat => "does not take --torus or --no-three-in-line; use backtrack".to_owned(),
            _ => {
                "takes no constraints under --torus or --no-three-in-line; use backtrack".to_owned()
            }
        };
        Err(Failure::refused(format!("the method {method} {why_not}")))
    }

    /// What is left to fill, or what is wrong with the given queens.
    fn remainder(&self) -> Result<Remainder<'_>, Obstacle> {
        let remainder = Remainder::new(&self.constraints)?;
        let wrapped = (self.rules == Rules::Torus).then(|| self.constraints.wrapped_attack());
        wrapped.flatten().map_or(Ok(remainder), |attack| Err(Obstacle::Clash(attack)))
    }

    /// Says why a count or a list is empty, if the given queens are to blame.
    pub(super) fn clash(&self) -> Findings {
        let remarks = self.remainder().err().iter().map(Obstacle::to_string).collect();
        Findings { remarks, ..Findings::default() }
    }

    pub(super) fn complete(
        &self,
        method: Method,
        search: &Search,
    ) -> Result<Found<Board>, Failure> {
        let is_auto = method == Method::Auto;
        let method = if is_auto && self.rules != Rules::Plain { Method::Backtrack } else { method };
        self.admit(method)?;
        self.require_memory(Remainder::bytes_needed(self.n), method)?;
        let remainder = match self.remainder() {
            Ok(remainder) => remainder,
            Err(obstacle) => return Ok(Found::none(method, obstacle)),
        };
        let mut meter = Meter::new(search);
        if is_auto || method.is_local() {
            if let Some(obstacle) = self.obstacle() {
                return Ok(Found::none(method, obstacle));
            }
            if let Some(obstacle) = remainder.dead_line(&mut meter)? {
                return Ok(Found::none(method, obstacle));
            }
        }
        if method.is_tree() {
            return Ok(Found::new(method, self.tree(method, search)?.solve(search)));
        }
        let (method, solution) = match remainder.solve(method, &mut meter) {
            Ok(Verdict { method, solution }) => (method, Ok(solution.map(Board::Stored))),
            Err(stop) => (method, Err(stop)),
        };
        Ok(Found::new(method, meter.report(solution)))
    }

    /// The tree of `backtrack` or `textbook`.
    pub(super) fn constrained_tree(
        &self,
        method: Method,
        search: &Search,
    ) -> Result<AnyTree<Board>, Failure> {
        self.admit(method)?;
        let branching = match (method, self.rules) {
            (Method::Textbook, _) => Some(Branching::Textbook(self.rungs)),
            (_, Rules::Plain) => None,
            _ => Some(Branching::Tightest),
        };
        Ok(match (self.remainder(), branching) {
            (Err(_), _) => Cover::unsolvable().tree(Numbers, search)?,
            (Ok(remainder), None) => remainder.tree(search)?,
            (Ok(remainder), Some(branching)) => {
                let allowed = |square| remainder.allows(square);
                AnyTree::new(Strict::new(self.n, self.rules, branching, allowed))
            }
        })
    }
}
