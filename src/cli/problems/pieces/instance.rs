//! A puzzle of pieces as the verbs see it.

use std::any::Any;
use std::io::{self, Write};

use super::{looks, words};
use crate::cli::failure::Failure;
use crate::cli::instance::{
    Claim, Counting, Found, Identity, Instance, Objective, Painter, Reading, Verdict,
};
use crate::formats::placement::{self, Typed};
use crate::human::grouped;
use crate::problems::pieces::{
    self, Goal, MOST_PIECES, MOST_REPAIR_SQUARES, MOST_TREE_SQUARES, Piece, Placement, Puzzle,
    number_of,
};
use crate::search::backtrack::{Listed, Sink};
use crate::search::count::TreeCounter;
use crate::search::tree::AnyTree;
use crate::search::{Meter, Method, Outcome, Report, Search, Stop};

pub(crate) struct PiecesInstance {
    pub(super) puzzle: Puzzle,
    /// The piece whose count is `max` or `min`, of which `puzzle` has none.
    pub(super) open: Option<&'static Piece>,
}

impl PiecesInstance {
    fn require_size(&self, most: u32, purpose: &str) -> Result<(), Failure> {
        match self.puzzle.board.squares() {
            squares if squares <= most => Ok(()),
            squares => Err(Failure::refused(format!(
                "the board has {} squares, and the limit for {purpose} is {}",
                grouped(squares),
                grouped(most)
            ))),
        }
    }

    fn require_method(&self, method: Method) -> Result<(), Failure> {
        match method {
            Method::Backtrack => self.require_size(MOST_TREE_SQUARES, "exhaustive search"),
            Method::Repair => self.require_size(MOST_REPAIR_SQUARES, "local search"),
            _ => Ok(()),
        }
    }

    fn no_formula(&self) -> Failure {
        Failure::refused(format!("no formula gives {}; use --method auto", self.describe()))
    }

    fn decide(&self, method: Method, search: &Search) -> Result<Found<Placement>, Failure> {
        let puzzle = &self.puzzle;
        if method == Method::Construct || self.require_method(Method::Repair).is_err() {
            let Some(placement) = pieces::construct(puzzle) else {
                self.require_method(Method::Repair)?;
                return Err(self.no_formula());
            };
            return Ok(Found::new(
                Method::Construct,
                Report::immediate(Outcome::Solved(placement)),
            ));
        }
        let mut meter = Meter::new(search);
        let verdict = pieces::decide(puzzle, method, &[], &mut meter);
        let method = verdict.as_ref().map_or(method, |verdict| verdict.method);
        Ok(Found::new(method, meter.report(verdict.map(|verdict| verdict.solution))))
    }

    fn optimise(
        &self,
        piece: &'static Piece,
        method: Method,
        search: &Search,
    ) -> Result<Found<Placement>, Failure> {
        self.require_room(piece)?;
        let mut meter = Meter::new(search);
        let verdict = pieces::optimise(&self.puzzle, piece, method, &mut meter);
        let answered = verdict.as_ref().map_or(method, |verdict| verdict.method);
        let (result, objective) = match verdict.map(|verdict| verdict.solution) {
            Ok(Some((placement, bounds))) => (
                Ok(Some(placement)),
                Some(self.objective(bounds.best(), bounds.bound(), bounds.stop())),
            ),
            Ok(None) => {
                self.require_method(Method::Repair)?;
                if method == Method::Construct {
                    return Err(self.no_formula());
                }
                (Ok(None), None)
            }
            Err(stop) => (Err(stop), None),
        };
        Ok(Found { objective, ..Found::new(answered, meter.report(result)) })
    }

    fn require_room(&self, piece: &Piece) -> Result<(), Failure> {
        if self.puzzle.total() + pieces::bound(&self.puzzle, piece) > MOST_PIECES {
            return Err(Failure::refused(format!(
                "the board might hold more than the limit of {} pieces",
                grouped(MOST_PIECES)
            )));
        }
        Ok(())
    }

    fn objective(&self, best: u32, bound: u32, stop: Option<Stop>) -> Objective {
        let unit = if self.puzzle.goal == Goal::Peace { "most placed" } else { "fewest needed" };
        Objective { best: best.into(), bound: bound.into(), unit, stop }
    }

    /// The puzzle whose solutions are counted and listed: with an objective, at its optimum.
    fn settled(&self, search: &Search) -> Result<(Puzzle, Option<Objective>), Failure> {
        self.require_method(Method::Backtrack)?;
        let Some(piece) = self.open else { return Ok((self.puzzle.clone(), None)) };
        self.require_room(piece)?;
        Ok(match pieces::best_number(&self.puzzle, piece, &mut Meter::new(search))? {
            Some(best) => (
                self.puzzle.with(piece, best.value()),
                Some(self.objective(best.value(), best.value(), None)),
            ),
            None => (self.puzzle.clone(), None),
        })
    }
}

impl Instance for PiecesInstance {
    type Solution = Placement;

    fn describe(&self) -> String {
        words::puzzle(&self.puzzle, self.open)
    }

    fn identify(&self, identity: &mut Identity) {
        let Puzzle { board, goal, .. } = self.puzzle;
        identity.add("n", board.n);
        identity.add("dimensions", board.dimensions);
        identity.add("torus", board.torus);
        identity.add("dominate", goal == Goal::Dominate);
        self.puzzle.army().iter().for_each(|troop| identity.add(troop.piece.name, troop.count));
        identity.add("optimised", self.open.map_or("", |piece| piece.name));
    }

    fn methods(&self) -> Vec<Method> {
        let has_formula = match self.open {
            Some(piece) => pieces::construct_best(&self.puzzle, piece).is_some(),
            None => pieces::construct(&self.puzzle).is_some(),
        };
        [Method::Repair, Method::Backtrack]
            .into_iter()
            .filter(|&method| self.require_method(method).is_ok())
            .chain(has_formula.then_some(Method::Construct))
            .collect()
    }

    fn solve(&self, method: Method, search: &Search) -> Result<Found<Placement>, Failure> {
        self.require_method(method)?;
        // More dominating pieces can mend a shortage; more peaceful ones cannot make room.
        let is_final = self.open.is_none() || self.puzzle.goal == Goal::Peace;
        match (pieces::refutation(&self.puzzle), self.open) {
            (Some(why), _) if is_final => {
                Ok(Found::none(method, words::refutation(why, &self.puzzle)))
            }
            (_, Some(piece)) => self.optimise(piece, method, search),
            (_, None) => self.decide(method, search),
        }
    }

    fn tree(&self, _method: Method, search: &Search) -> Result<AnyTree<Placement>, Failure> {
        Ok(pieces::tree(&self.settled(search)?.0))
    }

    fn counter(&self, method: Method, search: &Search) -> Result<Counting<'_>, Failure> {
        let (puzzle, objective) = self.settled(search)?;
        let counter = match (method == Method::Auto).then(|| pieces::symmetric_tree(&puzzle)) {
            Some((tree, Some(formula))) => {
                TreeCounter::new(tree, "backtrack by orbits", search)?.with_formula(formula)
            }
            _ => TreeCounter::new(pieces::tree(&puzzle), "backtrack", search)?,
        };
        Ok(Counting { objective, ..Counting::new(Method::Backtrack, counter) })
    }

    fn list(
        &self,
        _method: Method,
        search: &Search,
        sink: &mut Sink<'_, Placement>,
    ) -> Result<Found<Listed>, Failure> {
        let (puzzle, objective) = self.settled(search)?;
        Ok(Found {
            objective,
            ..Found::new(Method::Backtrack, pieces::tree(&puzzle).list(search, sink))
        })
    }

    fn check(&self, placement: &Placement, search: &Search) -> Result<Verdict, Stop> {
        let as_placed = self.open.map(|piece| self.puzzle.with(piece, number_of(piece, placement)));
        let violation =
            pieces::check(as_placed.as_ref().unwrap_or(&self.puzzle), placement, search)?;
        Ok(violation
            .map_or(Ok(()), |violation| Err(words::violation(violation, self.puzzle.board))))
    }

    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<Placement>, Failure> {
        let placement = match placement::read(
            &claim.text(self.puzzle.board.squares() as usize)?,
            &self.puzzle,
        )? {
            Typed::Placement(placement) => placement,
            Typed::Misfit(reason) => return Ok(Reading::Judged(Err(reason))),
        };
        if let Some(piece) = self.open {
            claim.printer.note(format_args!(
                "{piece}s: {}; verify does not check that this is the best number",
                grouped(number_of(piece, &placement))
            ));
        }
        Ok(Reading::Solution(placement))
    }

    fn write_line(&self, placement: &Placement, out: &mut dyn Write) -> io::Result<()> {
        placement::write_line(self.puzzle.board, placement, out)
    }

    fn write_file(&self, placement: &Placement, out: &mut dyn Write) -> io::Result<()> {
        placement::write_table(self.puzzle.board, placement, out)
    }

    fn write_json(&self, placement: &Placement, out: &mut dyn Write) -> io::Result<()> {
        placement::write_json(self.puzzle.board, placement, out)
    }

    fn draw(&self, placement: &Placement, width: usize) -> Option<String> {
        looks::drawing(self.puzzle.board, placement, width).or_else(|| looks::summary(placement))
    }

    fn sketch(&self, state: &dyn Any, width: usize) -> Option<String> {
        looks::drawing(self.puzzle.board, state.downcast_ref::<Placement>()?, width)
    }

    fn painter(&self) -> Result<Painter<'_, Placement>, Failure> {
        self.require_size(looks::MOST_PICTURED, "--picture")?;
        Ok(Box::new(|placement| looks::picture(self.puzzle.board, placement, &self.describe())))
    }
}
