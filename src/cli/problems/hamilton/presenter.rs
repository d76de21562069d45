//! A graph and the shape of route that is asked for, as the verbs see them.

use std::any::Any;
use std::io::{self, Write};

use super::terminal;
use crate::cli::claim::{Claim, Reading};
use crate::cli::failure::Failure;
use crate::cli::identity::Identity;
use crate::cli::presenter::Presenter;
use crate::cli::problems::graph_input::edge_code;
use crate::cli::terminal::Window;
use crate::formats::solutions::route;
use crate::formats::solutions::route::Typed;
use crate::problems::Hamilton;
use crate::problems::hamilton::Route;
use crate::search::tree::Pruning;
use crate::verbs::Solvable;

impl Presenter for Hamilton {
    type Problem = Self;

    fn identify(&self, identity: &mut Identity) {
        self.named.identify(identity);
        identity.add_numbers("fixed", self.named.fixed.iter().copied().map(edge_code));
        if let Some(arcs) = &self.named.arcs {
            identity.add_numbers("arcs", arcs.iter().copied().map(edge_code));
        }
        identity.add("shape", self.shape.name());
        identity.add_rung("no-prune", self.pruning == Pruning::LeavesOnly);
    }

    fn sizes(&self) -> Vec<(&'static str, usize)> {
        self.named.sizes()
    }

    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<Route>, Failure> {
        let holds = |route: &Route| self.check(route, claim.search) == Ok(Ok(()));
        let text = claim.text(self.named.graph.order())?;
        Ok(match route::read(text, self.shape, &self.named, &holds)? {
            Typed::Route(route, note) => {
                note.into_iter().for_each(|note| claim.printer.note(note));
                Reading::Solution(route)
            }
            Typed::Misshapen(reason) => Reading::Judged(Err(reason)),
        })
    }

    fn write_line(&self, route: &Route, out: &mut dyn Write) -> io::Result<()> {
        route::write(route, &self.named, out)
    }

    fn write_json(&self, route: &Route, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(b"[")?;
        for (place, &vertex) in route.iter().enumerate() {
            out.write_all(if place == 0 { b"" } else { b"," })?;
            self.named.write_json_name(vertex, out)?;
        }
        out.write_all(b"]")
    }

    fn draw(&self, route: &Route, width: usize) -> Option<String> {
        Some(terminal::draw(route, self.shape, &self.named, width))
    }

    fn sketch(&self, state: &dyn Any, width: usize) -> Option<String> {
        let route =
            state.downcast_ref::<Route>().filter(|route| route.len() <= terminal::LONGEST_SHOWN)?;
        Some(terminal::sketch(route, &self.named, width))
    }

    fn summarise(&self, state: &dyn Any, _room: Window) -> Option<String> {
        Some(terminal::summary(state.downcast_ref()?, &self.named))
    }
}
