//! The verbs' view of a board.

use super::Queens;
use crate::error::Error;
use crate::human::{counted, grouped};
use crate::message::{Message, Setting};
use crate::problems::queens::board::{Board, Form};
use crate::problems::queens::min_conflicts::{Pick, Start};
use crate::problems::queens::occupancy::{Occupancy, check_stream};
use crate::problems::queens::variants::{Relocation, Rules};
use crate::problems::queens::{EMPTY, check, min_conflicts, repair, typical};
use crate::problems::restated::Restated;
use crate::search::backtrack::{Listed, Sink};
use crate::search::estimate::Estimate;
use crate::search::repair::plainly;
use crate::search::tree::AnyTree;
use crate::search::{Halt, Meter, Method, Search, Stop, sampling};
use crate::verbs::{
    Answer, Counting, Problem, Reference, Solvable, Uniformity, VerbKind, Verdict, samples,
    tree_method,
};

/// With no three in a line some small boards have no solution, which only a tree can prove.
const LARGEST_UNALIGNED_BY_TREE: u32 = 16;

impl Queens {
    fn is_plain(&self) -> bool {
        self.rules == Rules::Plain && !self.fundamental && !self.is_constrained()
    }

    /// The method that `solve` uses for `auto`.
    fn fastest(&self) -> Method {
        let is_classic = !matches!((&self.start, self.pick), (Start::Greedy, Pick::Random));
        match self.rules {
            Rules::Plain if is_classic => Method::MinConflicts,
            Rules::Torus => Method::Construct,
            Rules::NoThreeInLine if self.n <= LARGEST_UNALIGNED_BY_TREE => Method::Backtrack,
            Rules::Plain | Rules::NoThreeInLine => Method::Repair,
        }
    }

    pub(super) fn solve_natively(
        &self,
        method: Method,
        meter: &mut Meter<'_>,
    ) -> Result<Answer<Board>, Halt> {
        // Swaps keep a board as it is but where they must not, and fill the rows that a start leaves empty.
        let is_partial = self
            .origin()
            .is_some_and(|start| start.len() < self.n as usize || start.contains(&EMPTY));
        if is_partial && method == Method::MinConflicts {
            return Err(Message::new("this method needs a start with a queen in every row")
                .see(Method::Repair.into())
                .into());
        }
        if self.is_constrained()
            || method == Method::Sat
            || is_partial
            || (self.has_start() && method == Method::Repair)
        {
            return self.complete(method, meter);
        }
        let method = if method == Method::Auto { self.fastest() } else { method };
        Ok(match (method, self.obstacle()) {
            (Method::Backtrack | Method::Textbook, _) => {
                let tree = self.tree(method, meter.search)?;
                Answer::of(method, meter.charge(|search| tree.solve(search)))
            }
            (_, Some(obstacle)) => Answer::none(method, obstacle),
            (Method::Construct, _) => Answer::solved(method, self.construct()?),
            _ => self.search_locally(method, meter)?.map(Board::from),
        })
    }

    fn construct(&self) -> Result<Board, Error> {
        self.require_memory(Occupancy::bytes_needed(self.n), Method::Construct)?;
        match self.rules {
            Rules::Plain => Ok(Board(Form::Formula(self.n))),
            Rules::Torus => Ok(Board(Form::TorusFormula(self.n))),
            Rules::NoThreeInLine => {
                let words = "construct has no formula for no three in line";
                Err(Message::new(words).see(Setting::METHOD).see(Setting::NO_THREE_IN_LINE).into())
            }
        }
    }

    fn search_locally(
        &self,
        method: Method,
        meter: &mut Meter<'_>,
    ) -> Result<Answer<Vec<u32>>, Error> {
        let n = self.n;
        if self.rules != Rules::Plain {
            self.require_searchable("local search on a torus")?;
            let columns = plainly(Relocation::new(n, self.rules), meter);
            return Ok(Answer::of(method, columns.map(Some).map_err(|cut| cut.stop)));
        }
        let columns = if method == Method::MinConflicts {
            let bytes = min_conflicts::bytes_needed(n, &self.start, self.pick, meter.search);
            self.require_memory(bytes, method)?;
            min_conflicts::search(n, self.start.clone(), self.pick, meter)
        } else {
            self.require_memory(repair::bytes_needed(n), method)?;
            repair::search(n, meter)
        };
        Ok(Answer::local(method, columns))
    }
}

impl Problem for Queens {
    type Solution = Board;
}

impl Solvable<Board> for Queens {
    const NAME: &'static str = "queens";
    const METHODS: &'static [Method] = &[
        Method::Repair,
        Method::MinConflicts,
        Method::Backtrack,
        Method::Textbook,
        Method::Construct,
        Method::Sat,
    ];

    fn describe(&self) -> String {
        self.title()
    }

    fn validate(&self, verb: VerbKind) -> Result<(), Error> {
        self.flaw(verb).map_or(Ok(()), |flaw| Err(Error::Refused(flaw)))
    }

    fn annealed(&self) -> Method {
        if self.is_constrained() { Method::Repair } else { Method::MinConflicts }
    }

    fn solve(&self, method: Method, meter: &mut Meter<'_>) -> Result<Answer<Board>, Halt> {
        let is_native = (method == Method::Auto || method.is_local()) && self.rules == Rules::Plain;
        if !self.has_start() || (is_native && !meter.search.aims.limits_changes()) {
            return self.solve_natively(method, meter);
        }
        self.solve_restated(&[], 0, method, meter)
    }

    fn has_start(&self) -> bool {
        matches!(self.start, Start::Board(_))
    }

    fn changes(&self, board: &Board) -> u64 {
        let start = self.origin().unwrap_or_default();
        start.iter().zip(board.columns()).filter(|&(&old, new)| old != new && old != EMPTY).count()
            as u64
    }

    fn alternative(
        &self,
        earlier: &[&Board],
        apart: u64,
        method: Method,
        meter: &mut Meter<'_>,
    ) -> Result<Answer<Board>, Halt> {
        match earlier {
            [] if self.rules == Rules::Plain => self.solve(method, meter),
            _ => self.solve_restated(
                &Vec::from_iter(earlier.iter().map(|it| it.columns().collect())),
                apart,
                method,
                meter,
            ),
        }
    }

    fn tree(&self, method: Method, search: &Search) -> Result<AnyTree<Board>, Halt> {
        self.tree_of(method, search)
    }

    fn counter(&self, method: Method, meter: &mut Meter<'_>) -> Result<Counting<'_>, Halt> {
        self.counter_of(method, meter.search)
    }

    fn list(
        &self,
        method: Method,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, Board>,
    ) -> Result<Answer<Listed>, Halt> {
        let method = if self.is_constrained() { tree_method(method) } else { method };
        if let Some(obstacle) = self.obstacle().filter(|_| method == Method::Auto) {
            return Ok(Answer::none(method, obstacle));
        }
        let (tree, clash) =
            (self.tree(method, meter.search)?, self.is_constrained().then(|| self.clash()));
        Ok(Answer::of(method, meter.charge(|search| tree.list(search, sink))).with(clash.flatten()))
    }

    fn sample(
        &self,
        count: u64,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, Board>,
    ) -> Result<Answer<Uniformity>, Halt> {
        if let Some(obstacle) = self.obstacle() {
            return Ok(Answer::none(Method::Auto, obstacle));
        }
        if !self.is_plain() || self.n <= typical::LARGEST_RANKED {
            let tree = self.tree(Method::Backtrack, meter.search)?;
            return samples::by_rank(&tree, count, meter, sink);
        }
        let at_once = count.min(meter.search.threads as u64);
        self.require_memory(repair::bytes_needed(self.n) * at_once, Method::Anneal)?;
        sampling::each(count, meter, sink, &|rng, meter| {
            typical::sample(self.n, rng, meter).map(Board::from)
        })?;
        Ok(Answer::solved(Method::Anneal, Uniformity::Approximate))
    }

    fn anneal_count(&self, runs: Option<u64>, meter: &mut Meter<'_>) -> Result<Estimate, Halt> {
        if !self.is_plain() || self.n > typical::LARGEST_COUNTED {
            let largest = grouped(typical::LARGEST_COUNTED);
            return Err(Halt::refused(format!(
                "the method anneal estimates plain boards of up to {largest} queens"
            )));
        }
        Ok(typical::count(self.n, runs, meter)?)
    }

    fn methods(&self) -> Vec<Method> {
        if self.is_constrained() {
            let named = Method::ALL.into_iter().filter(|method| Self::METHODS.contains(method));
            return named.filter(|&method| self.require_method(method).is_ok()).collect();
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
        let rate = self.rules.growth_rate(self.n).filter(|_| !self.is_constrained());
        Vec::from_iter(rate.map(reference))
    }

    fn check(&self, board: &Board, search: &Search) -> Result<Verdict, Stop> {
        if board.rows() != self.n {
            return Ok(Err(format!("the board has {}", counted(board.rows(), "row"))));
        }
        let verdict = match &board.0 {
            Form::Stored(columns) => check::check(columns, search)?,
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
}
