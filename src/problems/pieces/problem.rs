//! A puzzle of pieces as the verbs see it.

use super::orders::army;
use super::{
    Amount, Board, Goal, MOST_DIMENSIONS, MOST_PIECES, MOST_REPAIR_SQUARES, MOST_TREE_SQUARES,
    Order, Piece, Placed, Placement, Puzzle, best_number, bound, check, construct, construct_best,
    decide, number_of, optimise, refutation, symmetric_tree, tree, wording,
};
use crate::error::Error;
use crate::human::grouped;
use crate::message::{Message, Setting};
use crate::search::count::TreeCounter;
use crate::search::optimiser::Sense;
use crate::search::tree::AnyTree;
use crate::search::{Halt, Meter, Method, Search, Stop};
use crate::verbs::{Answer, Bounds, Counting, Problem, Solvable, VerbKind, Verdict};

/// Chess pieces that attack no other, or that dominate a board.
///
/// A solution is the pieces in the order of their squares.
#[derive(Clone, Debug)]
#[must_use]
pub struct Pieces {
    pub(crate) board: Board,
    pub(crate) goal: Goal,
    pub(crate) orders: Vec<Order>,
}

impl Pieces {
    /// An empty n×n board, on which no piece may attack another.
    pub fn new(n: u32) -> Self {
        Self {
            board: Board { n, dimensions: 2, torus: false },
            goal: Goal::Peace,
            orders: Vec::new(),
        }
    }

    /// Asks for so many of a piece.
    pub fn place(self, piece: &'static Piece, count: u32) -> Self {
        self.order(piece, Amount::Exactly(count.into()))
    }

    /// Asks for as many of a piece as there is room for.
    pub fn most(self, piece: &'static Piece) -> Self {
        self.order(piece, Amount::Max)
    }

    /// Asks for as few of a piece as will [dominate](Self::dominate).
    pub fn fewest(self, piece: &'static Piece) -> Self {
        self.order(piece, Amount::Min)
    }

    /// Asks instead that every square be occupied or attacked. The pieces may attack each other.
    pub fn dominate(self) -> Self {
        Self { goal: Goal::Dominate, ..self }
    }

    /// Joins the opposite edges of the board.
    pub fn torus(self) -> Self {
        Self { board: Board { torus: true, ..self.board }, ..self }
    }

    /// Gives the board from 2 to 6 dimensions; 3 makes it a cube.
    pub fn dimensions(self, dimensions: usize) -> Self {
        Self { board: Board { dimensions, ..self.board }, ..self }
    }

    fn order(mut self, piece: &'static Piece, amount: Amount) -> Self {
        self.orders.push(Order { piece, amount });
        self
    }

    /// The puzzle, and the piece whose number is to be optimised, of which the puzzle has none.
    pub(crate) fn puzzle(&self) -> (Puzzle, Option<&'static Piece>) {
        let (army, open) = army(&self.orders, self.goal).expect("the orders were validated");
        (Puzzle::new(self.board, self.goal, army), open)
    }

    pub(crate) fn require_size(&self, most: u32, purpose: &str) -> Result<(), Error> {
        match u64::from(self.board.n).pow(self.board.dimensions as u32) {
            squares if squares <= most.into() => Ok(()),
            squares => Err(Error::refused(format!(
                "the board has {} squares, and the limit{purpose} is {}",
                grouped(squares),
                grouped(most)
            ))),
        }
    }

    fn require_method(&self, method: Method) -> Result<(), Error> {
        match method {
            Method::Backtrack => self.require_size(MOST_TREE_SQUARES, " for exhaustive search"),
            Method::Repair => self.require_size(MOST_REPAIR_SQUARES, " for local search"),
            _ => Ok(()),
        }
    }

    /// Refuses what only a formula could have answered.
    fn require_search(&self, method: Method) -> Result<(), Error> {
        self.require_method(Method::Repair)?;
        if method == Method::Construct {
            let words = format!("no formula gives {}", self.describe());
            return Err(Message::new(words).see(Method::Auto.into()).into());
        }
        Ok(())
    }

    fn unit(&self) -> &'static str {
        if self.goal == Goal::Peace { "most placed" } else { "fewest needed" }
    }
}

fn require_room(puzzle: &Puzzle, piece: &Piece) -> Result<(), Error> {
    if puzzle.total() + bound(puzzle, piece) > MOST_PIECES {
        let limit = grouped(MOST_PIECES);
        return Err(Error::refused(format!(
            "the board might hold more than the limit of {limit} pieces"
        )));
    }
    Ok(())
}

impl Problem for Pieces {
    type Solution = Vec<Placed>;
}

impl Solvable<Placement> for Pieces {
    const NAME: &'static str = "pieces";
    const METHODS: &'static [Method] = &[Method::Repair, Method::Backtrack, Method::Construct];

    fn describe(&self) -> String {
        let (puzzle, open) = self.puzzle();
        wording::puzzle(&puzzle, open)
    }

    fn validate(&self, _verb: VerbKind) -> Result<(), Error> {
        if !(1..=Board::LONGEST_SIDE).contains(&self.board.n) {
            return Err(Error::refused(format!(
                "a side has at least 1 square, and the limit is {}; the problem queens goes far beyond it",
                grouped(Board::LONGEST_SIDE)
            )));
        }
        if !(2..=MOST_DIMENSIONS).contains(&self.board.dimensions) {
            let words =
                format!("a board has at least 2 dimensions, and the limit is {MOST_DIMENSIONS}");
            return Err(Message::new(words).see(Setting::DIMENSIONS).into());
        }
        match self.goal {
            Goal::Peace => self.require_size(Board::MOST_SQUARES, "")?,
            Goal::Dominate => self.require_size(MOST_TREE_SQUARES, " for domination")?,
        }
        army(&self.orders, self.goal).map_err(|cause| cause.or_see(Setting::PLACE))?;
        Ok(())
    }

    fn methods(&self) -> Vec<Method> {
        let built = match self.puzzle() {
            (puzzle, Some(piece)) => construct_best(&puzzle, piece, &Search::new()),
            (puzzle, None) => construct(&puzzle, &Search::new()),
        };
        [Method::Repair, Method::Backtrack]
            .into_iter()
            .filter(|&method| self.require_method(method).is_ok())
            .chain(matches!(built, Ok(Some(_))).then_some(Method::Construct))
            .collect()
    }

    fn solve(&self, method: Method, meter: &mut Meter<'_>) -> Result<Answer<Placement>, Halt> {
        self.require_method(method)?;
        let (puzzle, open) = self.puzzle();
        // More dominating pieces can mend a shortage; more peaceful ones cannot make room.
        if let Some(why) =
            refutation(&puzzle).filter(|_| open.is_none() || self.goal == Goal::Peace)
        {
            return Ok(Answer::none(method, why));
        }
        if let Some(piece) = open {
            require_room(&puzzle, piece)?;
            let verdict = optimise(&puzzle, piece, method, meter)?;
            let (placement, bounds) = verdict.solution.unzip();
            if placement.is_none() {
                self.require_search(method)?;
            }
            let bounds = bounds.map(|bounds| Bounds::new(bounds, self.unit()));
            return Ok(Answer { bounds, ..Answer::of(verdict.method, Ok(placement)) });
        }
        if let Err(refusal) = self.require_search(method) {
            let built = construct(&puzzle, meter.search)?.ok_or(refusal)?;
            return Ok(Answer::solved(Method::Construct, built));
        }
        let verdict = decide(&puzzle, method, &[], meter)?;
        Ok(Answer::of(verdict.method, Ok(verdict.solution)))
    }

    fn sense(&self) -> Option<Sense> {
        self.puzzle()
            .1
            .map(|_| if self.goal == Goal::Peace { Sense::Maximise } else { Sense::Minimise })
    }

    fn value(&self, placement: &Placement) -> Option<Bounds> {
        let number = super::number_of(self.puzzle().1?, placement);
        Some(Bounds::between(number.into(), None, self.unit()))
    }

    fn at_optimum(&self, meter: &mut Meter<'_>) -> Result<Option<(Self, Bounds)>, Halt> {
        self.require_method(Method::Backtrack)?;
        let (puzzle, Some(piece)) = self.puzzle() else { return Ok(None) };
        require_room(&puzzle, piece)?;
        Ok(best_number(&puzzle, piece, meter)?.map(|best| {
            let mut held = self.clone();
            for order in held.orders.iter_mut().filter(|order| order.piece == piece) {
                order.amount = Amount::Optimal(best);
            }
            (held, Bounds::proved(best, self.unit()))
        }))
    }

    fn tree(&self, _method: Method, search: &Search) -> Result<AnyTree<Placement>, Halt> {
        Ok(tree(&self.puzzle().0, search)?)
    }

    fn counter(&self, method: Method, meter: &mut Meter<'_>) -> Result<Counting<'_>, Halt> {
        let (puzzle, search) = (self.puzzle().0, meter.search);
        let counter =
            match (method == Method::Auto).then(|| symmetric_tree(&puzzle, search)).transpose()? {
                Some((tree, Some(formula))) => {
                    TreeCounter::new(tree, "backtrack by orbits", search)?.with_formula(formula)
                }
                _ => TreeCounter::new(tree(&puzzle, search)?, "backtrack", search)?,
            };
        Ok(Counting::new(Method::Backtrack, counter))
    }

    fn check(&self, placement: &Placement, search: &Search) -> Result<Verdict, Stop> {
        if let Some(stray) = placement.iter().find(|placed| placed.square >= self.board.squares()) {
            return Ok(Err(format!("there is no square {}", stray.square)));
        }
        let as_placed = match self.puzzle() {
            (puzzle, Some(piece)) => puzzle.with(piece, number_of(piece, placement)),
            (puzzle, None) => puzzle,
        };
        Ok(check(&as_placed, placement, search)?.map_or(Ok(()), Err))
    }
}
