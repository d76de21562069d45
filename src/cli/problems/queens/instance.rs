//! A queens board as the verbs see it.

use std::any::Any;
use std::io::{self, Write};

use super::board::Board;
use super::verify;
use crate::cli::failure::Failure;
use crate::cli::instance::{Claim, Found, Identity, Instance, Painter, Reading, Verdict};
use crate::cli::memory;
use crate::draw::human::{counted, grouped};
use crate::problems::queens::min_conflicts::{self, Pick, Start};
use crate::problems::queens::occupancy::{Occupancy, check_stream};
use crate::problems::queens::trees::{self, Rungs, Textbook};
use crate::problems::queens::{self, check, repair};
use crate::search::backtrack::AnyTree;
use crate::search::{Method, Outcome, Report, Search, Stop};

pub(crate) struct QueensInstance {
    pub(super) n: u32,
    pub(super) start: Start,
    pub(super) pick: Pick,
    pub(super) rungs: Rungs,
}

impl QueensInstance {
    fn require_memory(&self, bytes: u64, method: Method) -> Result<(), Failure> {
        memory::require(bytes, format_args!("{} by {method}", self.describe()))
    }
}

impl Instance for QueensInstance {
    type Solution = Board;

    fn describe(&self) -> String {
        counted(self.n, "queen")
    }

    fn identify(&self, identity: &mut Identity) {
        identity.add("n", self.n);
        // These change no count, but they change the units.
        identity.add("no-prune", self.rungs.no_prune);
        identity.add("unused-columns", self.rungs.unused_columns);
    }

    fn methods(&self) -> Vec<Method> {
        let trees =
            [Method::Backtrack, Method::Textbook].into_iter().filter(|_| self.n <= trees::LARGEST);
        [Method::Repair, Method::MinConflicts]
            .into_iter()
            .chain(trees)
            .chain([Method::Construct])
            .collect()
    }

    fn solve(&self, method: Method, search: &Search) -> Result<Found<Board>, Failure> {
        let n = self.n;
        let method = if method == Method::Auto { Method::Repair } else { method };
        let report = match method {
            Method::Backtrack | Method::Textbook => self.tree(method, search)?.solve(search),
            _ if !queens::is_solvable(n) => {
                return Ok(Found::none(method, "boards of 2 and 3 queens have no solution"));
            }
            Method::Construct => {
                self.require_memory(Occupancy::bytes_needed(n), method)?;
                Report::immediate(Outcome::Solved(Board::Formula(n)))
            }
            Method::MinConflicts => {
                self.require_memory(min_conflicts::bytes_needed(n), method)?;
                min_conflicts::solve(n, self.start.clone(), self.pick, search).map(Board::Stored)
            }
            _ => {
                self.require_memory(repair::bytes_needed(n), method)?;
                repair::solve(n, search).map(Board::Stored)
            }
        };
        Ok(Found::new(method, report))
    }

    fn tree(&self, method: Method, _search: &Search) -> Result<AnyTree<Board>, Failure> {
        if self.n > trees::LARGEST {
            return Err(Failure::refused(format!(
                "exhaustive search takes at most {} queens",
                grouped(trees::LARGEST)
            )));
        }
        Ok(if method == Method::Textbook {
            AnyTree::new(Textbook::new(self.n, self.rungs))
        } else {
            trees::best(self.n)
        })
    }

    fn check(&self, board: &Board, search: &Search) -> Result<Verdict, Stop> {
        if board.rows() != self.n {
            return Ok(Err(format!("the board has {}", counted(board.rows(), "row"))));
        }
        let verdict = match board {
            Board::Stored(columns) => check::check(columns, search)?,
            Board::Formula(_) => check_stream(self.n, |row| board.column(row), search)?,
        };
        Ok(verdict.map_err(|violation| violation.to_string()))
    }

    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<Board>, Failure> {
        verify::read(self.n, claim)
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
        board.draw(width)
    }

    fn sketch(&self, state: &dyn Any, width: usize) -> Option<String> {
        Board::Stored(state.downcast_ref::<Vec<u32>>()?.clone()).drawing(width)
    }

    fn painter(&self) -> Result<Painter<'_, Board>, Failure> {
        Ok(Box::new(|board| board.picture(&self.describe())))
    }
}
