//! The board and its rules, as the caller states them.

use crate::error::Error;
use crate::human::{counted, grouped, listed};
use crate::message::{Message, Setting};
use crate::problems::queens::completion::{self, Constraints};
use crate::problems::queens::min_conflicts::{Pick, Start};
use crate::problems::queens::trees::{self, Rungs};
use crate::problems::queens::variants::{self, Rules};
use crate::problems::queens::{EMPTY, Square, is_solvable};
use crate::search::Method;
use crate::verbs::{VerbKind, memory};

/// A board's 5 n lines are numbered by a `usize`.
const LARGEST_ADDRESSED: usize = 800_000_000;

/// n queens on an n×n board, no two attacking each other.
#[derive(Clone, Debug)]
#[must_use]
pub struct Queens {
    pub(crate) n: u32,
    pub(crate) constraints: Constraints,
    pub(crate) rules: Rules,
    /// Whether both of the stricter rules were asked for, which is refused.
    has_both_rules: bool,
    /// Whether only the least board of each class under symmetry counts.
    pub(crate) fundamental: bool,
    pub(crate) start: Start,
    pub(crate) pick: Pick,
    pub(crate) rungs: Rungs,
}

impl Queens {
    /// An empty board with at least one row.
    pub fn new(n: u32) -> Self {
        Self::within(Constraints::new(n, Vec::new(), Vec::new(), Vec::new()))
    }

    pub(crate) fn within(constraints: Constraints) -> Self {
        Self {
            n: constraints.size(),
            constraints,
            rules: Rules::Plain,
            has_both_rules: false,
            fundamental: false,
            start: Start::Greedy,
            pick: Pick::Random,
            rungs: Rungs::default(),
        }
    }

    /// Adds queens that are already there, as (row, column) from 0.
    pub fn given(self, queens: impl IntoIterator<Item: Into<Square>>) -> Self {
        self.constrained(queens.into_iter().map(Into::into).collect(), Vec::new())
    }

    /// Adds squares that no queen may have, as (row, column) from 0.
    pub fn blocked(self, squares: impl IntoIterator<Item: Into<Square>>) -> Self {
        self.constrained(Vec::new(), squares.into_iter().map(Into::into).collect())
    }

    /// Lets the diagonals wrap round the edges.
    pub fn torus(self) -> Self {
        self.under(Rules::Torus)
    }

    /// Allows no three queens on a straight line of any slope.
    pub fn no_three_in_line(self) -> Self {
        self.under(Rules::NoThreeInLine)
    }

    /// Counts, lists and estimates boards that differ only by a rotation or a reflection as one.
    pub fn fundamental(self) -> Self {
        Self { fundamental: true, ..self }
    }

    /// Sets where [`Method::MinConflicts`] and [`Method::Anneal`] put the queens first. Like a
    /// [`pick`](Self::pick), any but the default makes min-conflicts the method of [`Method::Auto`].
    /// The other searches take a [`Start::Board`] too, also with constraints.
    pub fn start(self, start: Start) -> Self {
        Self { start, ..self }
    }

    /// Sets which queen they move.
    pub fn pick(self, pick: Pick) -> Self {
        Self { pick, ..self }
    }

    fn constrained(self, mut given: Vec<Square>, mut blocked: Vec<Square>) -> Self {
        given.extend(self.constraints.given());
        blocked.extend(self.constraints.blocked());
        let excluded = self.constraints.excluded().to_vec();
        Self { constraints: Constraints::new(self.n, given, blocked, excluded), ..self }
    }

    fn under(self, rules: Rules) -> Self {
        let has_both_rules = self.has_both_rules || ![Rules::Plain, rules].contains(&self.rules);
        Self { rules, has_both_rules, ..self }
    }

    pub(crate) fn is_constrained(&self) -> bool {
        !self.constraints.is_empty()
    }

    /// Why the settings do not make a question for `verb`, if they do not.
    pub(super) fn flaw(&self, verb: VerbKind) -> Option<Message> {
        let (n, is_constrained) = (self.n, self.is_constrained());
        let mut squares = self.constraints.given().iter().chain(self.constraints.blocked());
        if let Some(square) = squares.find(|square| square.row.max(square.column) >= n) {
            return Some(format!("{square} is off a board of {n}").into());
        }
        if let Start::Board(columns) = &self.start
            && (columns.len() > n as usize || columns.iter().any(|&it| it >= n && it != EMPTY))
        {
            return Some(
                format!("the start has a queen off a board of {n}, and so belongs to another")
                    .into(),
            );
        }
        if let Start::Board(columns) = &self.start
            && (2..n as usize).contains(&columns.len())
            && columns.iter().all(|&column| (column as usize) < columns.len())
        {
            let size = counted(columns.len(), "queen");
            return Some(
                format!("the start is a whole board of {size}, and so belongs to another").into(),
            );
        }
        let flaw = |words: &str, settings: &[Setting]| {
            settings.iter().cloned().fold(Message::new(words), Message::see)
        };
        Some(match (self.rules, self.fundamental) {
            _ if n == 0 => "a board has at least one queen".into(),
            _ if n as usize > LARGEST_ADDRESSED && usize::BITS < u64::BITS => {
                let most = grouped(LARGEST_ADDRESSED);
                format!("in 32 bits of memory a board has at most {most} queens").into()
            }
            _ if self.has_both_rules => flaw(
                "no three in line does not combine with a torus, where straight lines wrap round too",
                &[Setting::NO_THREE_IN_LINE, Setting::TORUS],
            ),
            (Rules::Torus, true) => flaw(
                "fundamental solutions do not combine with a torus, which has more symmetries than a square's eight",
                &[Setting::FUNDAMENTAL, Setting::TORUS],
            ),
            (Rules::NoThreeInLine, _) if n > variants::LARGEST => flaw(
                &format!("no three in line takes at most {} queens", grouped(variants::LARGEST)),
                &[Setting::NO_THREE_IN_LINE],
            ),
            (_, true) if is_constrained => flaw(
                "fundamental solutions do not combine with constraints, which a turn of the board would move",
                &[Setting::FUNDAMENTAL],
            ),
            (_, true) if matches!(verb, VerbKind::Solve | VerbKind::Compare | VerbKind::Verify) => {
                flaw(&format!("symmetry does not apply to {verb}"), &[Setting::FUNDAMENTAL])
            }
            _ if is_constrained && n > completion::LARGEST => {
                let most = grouped(completion::LARGEST);
                format!("a board with constraints has at most {most} queens").into()
            }
            _ => return None,
        })
    }

    /// Such as "8 queens (2 given and 5 blocked squares) on a torus".
    pub(super) fn title(&self) -> String {
        let (given, blocked) = (self.constraints.given().len(), self.constraints.blocked().len());
        let excluded = self.constraints.excluded().len();
        let parts = [
            (given > 0).then(|| format!("{} given", grouped(given))),
            (blocked > 0).then(|| counted(blocked, "blocked square")),
            (excluded > 0).then(|| counted(excluded, "excluded diagonal")),
        ];
        let mut title = counted(self.n, "queen");
        if self.is_constrained() {
            title += &format!(" ({})", listed(parts.into_iter().flatten(), "and"));
        }
        title += match self.rules {
            Rules::Plain => "",
            Rules::Torus => " on a torus",
            Rules::NoThreeInLine => " with no three in a line",
        };
        title + if self.fundamental { ", up to symmetry" } else { "" }
    }

    /// Why there is no solution, where that is known without a search.
    pub(super) fn obstacle(&self) -> Option<&'static str> {
        if self.rules == Rules::Torus && !variants::is_torus_solvable(self.n) {
            return Some("a torus has solutions only if its size is divisible by neither 2 nor 3");
        }
        (!is_solvable(self.n)).then_some("boards of 2 and 3 queens have no solution")
    }

    pub(super) fn require_memory(&self, bytes: u64, method: Method) -> Result<(), Error> {
        memory::require(bytes, format_args!("{} by {method}", self.title()))
    }

    pub(super) fn largest_searchable(&self) -> u32 {
        if self.rules == Rules::Plain && !self.fundamental {
            trees::LARGEST
        } else {
            variants::LARGEST
        }
    }

    pub(super) fn require_searchable(&self, search: &str) -> Result<(), Error> {
        let largest = self.largest_searchable();
        if self.n > largest {
            return Err(Error::refused(format!(
                "{search} takes at most {} queens",
                grouped(largest)
            )));
        }
        Ok(())
    }
}
