//! A puzzle of pieces as the verbs see it.

use std::any::Any;
use std::io::{self, Write};

use crate::cli::claim::{Claim, Reading};
use crate::cli::failure::Failure;
use crate::cli::identity::Identity;
use crate::cli::presenter::Presenter;
use crate::cli::terminal::Window;
use crate::draw;
use crate::formats::solutions::placement;
use crate::formats::solutions::placement::Typed;
use crate::human::{counted, grouped};
use crate::problems::Pieces;
use crate::problems::pieces::{Goal, Placement, Puzzle, number_of};

impl Presenter for Pieces {
    type Problem = Self;

    fn identify(&self, identity: &mut Identity) {
        let (puzzle, open) = self.puzzle();
        let Puzzle { board, goal, .. } = puzzle;
        identity.add("n", board.n);
        identity.add("dimensions", board.dimensions);
        identity.add("torus", board.torus);
        identity.add("dominate", goal == Goal::Dominate);
        puzzle.army().iter().for_each(|troop| identity.add(troop.piece.name, troop.count));
        identity.add("optimised", open.map_or("", |piece| piece.name));
    }

    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<Placement>, Failure> {
        let (puzzle, open) = self.puzzle();
        let placement = match placement::read(&claim.text(self.board.squares() as usize)?, &puzzle)?
        {
            Typed::Placement(placement) => placement,
            Typed::Misfit(reason) => return Ok(Reading::Judged(Err(reason))),
        };
        if let Some(piece) = open {
            claim.printer.note(format_args!(
                "{piece}s: {}; verify does not check that this is the best number",
                grouped(number_of(piece, &placement))
            ));
        }
        Ok(Reading::Solution(placement))
    }

    fn write_line(&self, placement: &Placement, out: &mut dyn Write) -> io::Result<()> {
        placement::write_line(self.board, placement, out)
    }

    fn write_file(&self, placement: &Placement, out: &mut dyn Write) -> io::Result<()> {
        placement::write_table(self.board, placement, out)
    }

    fn write_json(&self, placement: &Placement, out: &mut dyn Write) -> io::Result<()> {
        placement::write_json(self.board, placement, out)
    }

    fn draw(&self, placement: &Placement, width: usize) -> Option<String> {
        draw::pieces::drawing(self.board, placement, width)
            .or_else(|| draw::pieces::summary(placement))
    }

    fn sketch(&self, state: &dyn Any, width: usize) -> Option<String> {
        draw::pieces::drawing(self.board, state.downcast_ref::<Placement>()?, width)
    }

    fn summarise(&self, state: &dyn Any, _room: Window) -> Option<String> {
        let pieces = counted(state.downcast_ref::<Placement>()?.len(), "piece");
        Some(format!("{pieces} on {}\n", counted(self.board.squares(), "square")))
    }
}
