//! The methods for a board with given queens, blocked squares or excluded diagonals.

use super::Queens;
use crate::error::Error;
use crate::human::grouped;
use crate::problems::cover::{Cover, Numbers};
use crate::problems::queens::completion::{
    LARGEST, MOST_ROWS_FOR_CLAUSES, MOST_ROWS_FOR_TREE, Obstacle, Remainder,
};
use crate::problems::queens::variants::{self, Branching, Rules, Strict};
use crate::problems::queens::{Board, count};
use crate::problems::restated::Restated;
use crate::search::tree::AnyTree;
use crate::search::{Halt, Meter, Method, Search, Units};
use crate::verbs::{Answer, Counting, Detail, tree_method};

impl Queens {
    /// Refuses a method that cannot complete this board.
    pub(super) fn require_method(&self, method: Method) -> Result<(), Error> {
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
            Method::Sat => {
                "takes neither a torus nor the rule of no three in line; use backtrack".to_owned()
            }
            _ => {
                "takes no constraints on a torus or with no three in line; use backtrack".to_owned()
            }
        };
        Err(Error::refused(format!("the method {method} {why_not}")))
    }

    /// What is left to fill, or what is wrong with the given queens.
    fn remainder(&self) -> Result<Remainder<'_>, Obstacle> {
        let remainder = Remainder::new(&self.constraints)?;
        let wrapped = (self.rules == Rules::Torus).then(|| self.constraints.wrapped_attack());
        wrapped.flatten().map_or(Ok(remainder), |attack| Err(Obstacle::Clash(attack)))
    }

    /// Says why a count or a list is empty, if the given queens are to blame.
    pub(super) fn clash(&self) -> Option<Detail> {
        Some(Detail::Remark(self.remainder().err()?.to_string()))
    }

    pub(super) fn complete(
        &self,
        method: Method,
        meter: &mut Meter<'_>,
    ) -> Result<Answer<Board>, Halt> {
        let is_auto = method == Method::Auto;
        let method = if is_auto && self.rules != Rules::Plain { Method::Backtrack } else { method };
        self.require_method(method)?;
        if self.n > LARGEST {
            let most = grouped(LARGEST);
            return Err(Halt::refused(format!(
                "past {most} queens, only min-conflicts takes a start, and only a whole one"
            )));
        }
        self.require_memory(Remainder::bytes_needed(self.n), method)?;
        let remainder = match self.remainder() {
            Ok(remainder) => remainder,
            Err(obstacle) => return Ok(Answer::none(method, obstacle)),
        };

        if is_auto || method.is_local() {
            if let Some(obstacle) = self.obstacle() {
                return Ok(Answer::none(method, obstacle));
            }
            if let Some(obstacle) = remainder.dead_line(meter)? {
                return Ok(Answer::none(method, obstacle));
            }
        }
        if method.is_tree() {
            let tree = self.constrained_tree(method, meter.search)?;
            return Ok(Answer::of(method, meter.charge(|search| tree.solve(search))));
        }
        let verdict = remainder.solve(self.origin().as_deref(), method, meter)?;
        Ok(Answer::of(verdict.method, Ok(verdict.solution.map(Board::from))))
    }

    pub(super) fn constrained_counter(
        &self,
        method: Method,
        search: &Search,
    ) -> Result<Counting<'_>, Halt> {
        if method == Method::Auto
            && search.units != Units::Subtrees
            && self.rules == Rules::Plain
            && self.n <= count::LARGEST
            && let Ok(remainder) = self.remainder()
            && let Some(counter) = count::within(self.n, &|square| remainder.allows(square))
        {
            return Ok(Counting::new(method, counter));
        }
        let method = tree_method(method);
        let counting = Counting::of_tree(self.constrained_tree(method, search)?, method, search)?;
        Ok(Counting { details: Vec::from_iter(self.clash()), ..counting })
    }

    /// The tree of `backtrack` or `textbook`.
    pub(super) fn constrained_tree(
        &self,
        method: Method,
        search: &Search,
    ) -> Result<AnyTree<Board>, Halt> {
        self.require_method(method)?;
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
