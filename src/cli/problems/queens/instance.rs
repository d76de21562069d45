//! A queens board as the verbs see it.

use std::any::Any;
use std::io::{self, Write};

use super::board::Board;
use super::verify;
use crate::cli::failure::Failure;
use crate::cli::instance::{
    Claim, Counting, Found, Identity, Instance, Painter, Reading, Reference, Verdict, tree_method,
};
use crate::cli::memory;
use crate::human::counted;
use crate::problems::queens::completion::Constraints;
use crate::problems::queens::min_conflicts::{self, Pick, Start};
use crate::problems::queens::occupancy::{Occupancy, check_stream};
use crate::problems::queens::trees::Rungs;
use crate::problems::queens::variants::{self, Relocation, Rules};
use crate::problems::queens::{self, check, repair};
use crate::search::backtrack::{Listed, Sink};
use crate::search::tree::AnyTree;
use crate::search::{Method, Outcome, Report, Search, Stop};

/// With no three in a line some small boards have no solution, which only a tree can prove.
const LARGEST_UNALIGNED_BY_TREE: u32 = 16;

pub(crate) struct QueensInstance {
    pub(super) n: u32,
    pub(super) constraints: Constraints,
    pub(super) rules: Rules,
    /// Whether only the least board of each class under symmetry counts.
    pub(super) fundamental: bool,
    pub(super) start: Start,
    pub(super) pick: Pick,
    pub(super) rungs: Rungs,
}

impl QueensInstance {
    pub(super) fn require_memory(&self, bytes: u64, method: Method) -> Result<(), Failure> {
        memory::require(bytes, format_args!("{} by {method}", self.describe()))
    }

    /// The method that `solve` uses for `auto`.
    fn fastest(&self) -> Method {
        match self.rules {
            Rules::Torus => Method::Construct,
            Rules::NoThreeInLine if self.n <= LARGEST_UNALIGNED_BY_TREE => Method::Backtrack,
            Rules::Plain | Rules::NoThreeInLine => Method::Repair,
        }
    }

    /// Why there is no solution, where that is known without a search.
    pub(super) fn obstacle(&self) -> Option<&'static str> {
        if self.rules == Rules::Torus && !variants::is_torus_solvable(self.n) {
            return Some("a torus has solutions only if its size is divisible by neither 2 nor 3");
        }
        (!queens::is_solvable(self.n)).then_some("boards of 2 and 3 queens have no solution")
    }

    fn construct(&self) -> Result<Report<Board>, Failure> {
        self.require_memory(Occupancy::bytes_needed(self.n), Method::Construct)?;
        Ok(Report::immediate(Outcome::Solved(match self.rules {
            Rules::Plain => Board::Formula(self.n),
            Rules::Torus => Board::TorusFormula(self.n),
            Rules::NoThreeInLine => {
                return Err(Failure::refused("construct has no formula for --no-three-in-line"));
            }
        })))
    }

    fn search_locally(&self, method: Method, search: &Search) -> Result<Report<Vec<u32>>, Failure> {
        let n = self.n;
        Ok(if self.rules != Rules::Plain {
            self.require_searchable("local search on a torus")?;
            search.repair(Relocation::new(n, self.rules))
        } else if method == Method::MinConflicts {
            self.require_memory(min_conflicts::bytes_needed(n), method)?;
            min_conflicts::solve(n, self.start.clone(), self.pick, search)
        } else {
            self.require_memory(repair::bytes_needed(n), method)?;
            repair::solve(n, search)
        })
    }
}

impl Instance for QueensInstance {
    type Solution = Board;

    fn describe(&self) -> String {
        let rules = match self.rules {
            Rules::Plain => "",
            Rules::Torus => " on a torus",
            Rules::NoThreeInLine => " with no three in a line",
        };
        let classes = if self.fundamental { ", up to symmetry" } else { "" };
        format!("{}{}{rules}{classes}", counted(self.n, "queen"), self.describe_constraints())
    }

    fn identify(&self, identity: &mut Identity) {
        identity.add("n", self.n);
        identity.add("torus", self.rules == Rules::Torus);
        identity.add("no-three-in-line", self.rules == Rules::NoThreeInLine);
        identity.add("fundamental", self.fundamental);
        // These change no count, but they change the units.
        identity.add("no-prune", self.rungs.no_prune);
        identity.add("unused-columns", self.rungs.unused_columns);
        if self.is_constrained() {
            self.identify_constraints(identity);
        }
    }

    fn methods(&self) -> Vec<Method> {
        if self.is_constrained() {
            let named = Method::ALL.into_iter().filter(|&method| method != Method::Auto);
            return named.filter(|&method| self.admit(method).is_ok()).collect();
        }
        let is_searchable = self.n <= self.largest_searchable();
        let offers = [
            // Under the stricter rules there is one local search, which answers to both names.
            (Method::Repair, self.rules == Rules::Plain),
            (Method::MinConflicts, self.rules == Rules::Plain || is_searchable),
            (Method::Backtrack, is_searchable),
            (Method::Textbook, is_searchable),
            (Method::Construct, self.rules != Rules::NoThreeInLine),
        ];
        offers.into_iter().filter_map(|(method, applies)| applies.then_some(method)).collect()
    }

    fn solve(&self, method: Method, search: &Search) -> Result<Found<Board>, Failure> {
        if self.is_constrained() || method == Method::Sat {
            return self.complete(method, search);
        }
        let method = if method == Method::Auto { self.fastest() } else { method };
        let report = match (method, self.obstacle()) {
            (Method::Backtrack | Method::Textbook, _) => self.tree(method, search)?.solve(search),
            (_, Some(obstacle)) => return Ok(Found::none(method, obstacle)),
            (Method::Construct, _) => self.construct()?,
            _ => self.search_locally(method, search)?.map(Board::Stored),
        };
        Ok(Found::new(method, report))
    }

    fn tree(&self, method: Method, search: &Search) -> Result<AnyTree<Board>, Failure> {
        self.tree_of(method, search)
    }

    fn counter(&self, method: Method, search: &Search) -> Result<Counting<'_>, Failure> {
        self.counter_of(method, search)
    }

    fn list(
        &self,
        method: Method,
        search: &Search,
        sink: &mut Sink<'_, Board>,
    ) -> Result<Found<Listed>, Failure> {
        if self.is_constrained() {
            let method = tree_method(method);
            let found = Found::new(method, self.tree_of(method, search)?.list(search, sink));
            return Ok(Found { findings: self.clash(), ..found });
        }
        match self.obstacle().filter(|_| method == Method::Auto) {
            Some(obstacle) => Ok(Found::none(method, obstacle)),
            None => Ok(Found::new(method, self.tree_of(method, search)?.list(search, sink))),
        }
    }

    fn references(&self) -> Vec<Reference> {
        let (formula, share) = match (self.rules, self.fundamental) {
            (Rules::Torus, _) => ("(n/e³)^n", 1.0),
            (_, false) => ("(0.143 n)^n", 1.0),
            (_, true) => ("(0.143 n)^n / 8", 0.125),
        };
        let reference = |rate| Reference {
            field: "growth_rate",
            value: rate * share,
            label: format!("{formula}: an asymptotic rate, not an estimate for this size"),
        };
        self.rules
            .growth_rate(self.n)
            .filter(|_| !self.is_constrained())
            .map(reference)
            .into_iter()
            .collect()
    }

    fn check(&self, board: &Board, search: &Search) -> Result<Verdict, Stop> {
        if board.rows() != self.n {
            return Ok(Err(format!("the board has {}", counted(board.rows(), "row"))));
        }
        let verdict = match board {
            Board::Stored(columns) => check::check(columns, search)?,
            _ => check_stream(self.n, |row| board.column(row), search)?,
        };
        let verdict = match verdict {
            Ok(()) => self.rules.check(self.n, |row| board.column(row), search)?,
            violation => violation,
        };
        Ok(verdict.map_err(|violation| violation.to_string()).and_then(|()| {
            self.constraints.check(|row| board.column(row)).map_err(|breach| breach.to_string())
        }))
    }

    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<Board>, Failure> {
        if self.rules == Rules::Plain && !self.is_constrained() {
            return verify::read(self.n, claim);
        }
        memory::require(12 * u64::from(self.n), format_args!("checking {}", self.describe()))?;
        verify::read_whole(self.n, claim)
    }

    fn write_line(&self, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        board.write(b' ', out)
    }

    fn write_json(&self, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(b"[")?;
        board.write(b',', out)?;
        out.write_all(b"]")
    }

    fn draw(&self, board: &Board, width: usize) -> Option<String> {
        board.draw(&self.constraints, width)
    }

    fn sketch(&self, state: &dyn Any, width: usize) -> Option<String> {
        Board::Stored(state.downcast_ref::<Vec<u32>>()?.clone()).drawing(&self.constraints, width)
    }

    fn painter(&self) -> Result<Painter<'_, Board>, Failure> {
        Ok(Box::new(|board| board.picture(&self.constraints, &self.describe())))
    }
}
