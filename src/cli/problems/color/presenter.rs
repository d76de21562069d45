//! A graph to colour, as the verbs see it.

use std::any::Any;
use std::io::{self, Write};

use super::terminal;
use crate::cli::failure::Failure;
use crate::cli::terminal::Window;
use crate::formats::solutions::colouring;
use crate::formats::solutions::colouring::{Numbering, Typed};

use crate::cli::claim::{Claim, Reading};
use crate::cli::identity::Identity;
use crate::cli::presenter::Presenter;
use crate::problems::Coloring;
use crate::problems::color::Colouring;
use crate::search::tree::Pruning;

impl Presenter for Coloring {
    type Problem = Self;

    fn identify(&self, identity: &mut Identity) {
        self.named.identify(identity);
        identity.add("k", self.k.map_or("fewest".to_owned(), |k| k.to_string()));
        // This changes no count, but it changes the units.
        identity.add_rung("no-prune", self.pruning == Pruning::LeavesOnly);
    }

    fn sizes(&self) -> Vec<(&'static str, usize)> {
        self.named.sizes()
    }

    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<Colouring>, Failure> {
        Ok(match colouring::read(&claim.text(self.named.graph.order())?, &self.named)? {
            Typed::Misshapen(reason) => Reading::Judged(Err(reason)),
            Typed::Colours(colours, numbering) => {
                if numbering == Numbering::FromZero {
                    claim
                        .printer
                        .note("there is a colour 0, so colours are read as counted from 0");
                }
                Reading::Solution(colours)
            }
        })
    }

    fn write_line(&self, colours: &Colouring, out: &mut dyn Write) -> io::Result<()> {
        colouring::write_list(colours, out)
    }

    fn write_file(&self, colours: &Colouring, out: &mut dyn Write) -> io::Result<()> {
        colouring::write_table(&self.named.names, colours, out)
    }

    fn write_json(&self, colours: &Colouring, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(b"{")?;
        for (vertex, colour) in (0..).zip(colours) {
            out.write_all(if vertex == 0 { b"" } else { b"," })?;
            self.named.write_json_name(vertex, out)?;
            write!(out, ":{}", colour + 1)?;
        }
        out.write_all(b"}")
    }

    fn draw(&self, colours: &Colouring, width: usize) -> Option<String> {
        Some(terminal::classes(&self.named.names, colours, width))
    }

    fn sketch(&self, state: &dyn Any, width: usize) -> Option<String> {
        terminal::sketch(&self.named.names, state.downcast_ref::<Colouring>()?, width)
    }

    fn summarise(&self, state: &dyn Any, room: Window) -> Option<String> {
        Some(terminal::summary(state.downcast_ref::<Colouring>()?, room))
    }
}
