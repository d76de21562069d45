//! How the command reads, writes and draws the solutions of one problem.

use std::any::Any;
use std::borrow::Borrow;
use std::hash::Hash;
use std::io::{self, Write};

use super::claim::{Claim, Reading};
use super::failure::Failure;
use super::identity::Identity;
use super::terminal::Window;
use crate::draw::{Painter, Paints};
use crate::error::Error;
use crate::model::conflict::explanation::Explanation;
use crate::search::Meter;
use crate::search::story::Prospects;
use crate::verbs::{AnyProblem, AnySolution, Fingerprint, Problem};

type Solution<P> = <<P as Presenter>::Problem as Problem>::Solution;

/// A problem of the library, with its text and JSON. Most are their own presenters.
pub(crate) trait Presenter: Borrow<Self::Problem> + Send + Sync + 'static {
    type Problem: Problem<Solution: Hash> + Paints<Solution<Self>>;

    /// Adds everything that a count depends on, so that shards and checkpoints of different
    /// questions are told apart. File names and formats do not belong in it.
    fn identify(&self, identity: &mut Identity);

    /// What the JSON's `input` says of this instance, among others in its file.
    fn sizes(&self) -> Vec<(&'static str, usize)> {
        Vec::new()
    }

    /// Reads what `write_file` and `write_line` write, and what people type.
    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<Solution<Self>>, Failure>;

    /// Why there is no solution, where the constraints are the user's own.
    fn explain(&self, _meter: &mut Meter<'_>) -> Option<Result<Explanation, Error>> {
        None
    }

    /// The solution on one line, without the line's end.
    fn write_line(&self, solution: &Solution<Self>, out: &mut dyn Write) -> io::Result<()>;

    /// The solution alone in a file or a pipe.
    fn write_file(&self, solution: &Solution<Self>, out: &mut dyn Write) -> io::Result<()> {
        self.write_line(solution, out)?;
        writeln!(out)
    }

    fn write_json(&self, solution: &Solution<Self>, out: &mut dyn Write) -> io::Result<()>;

    /// The solution for a terminal of `width` characters, ending in a line end; `None` shows what
    /// `write_file` writes. Names from a file must go through `printable`.
    fn draw(&self, _solution: &Solution<Self>, _width: usize) -> Option<String> {
        None
    }

    /// The same for the state of a running search, which is a tree's or a landscape's own solution type.
    fn sketch(&self, state: &dyn Any, width: usize) -> Option<String> {
        self.draw(state.downcast_ref()?, width)
    }

    /// The same after a step that chose among `prospects`.
    fn sketch_move(&self, state: &dyn Any, _prospects: &Prospects, width: usize) -> Option<String> {
        self.sketch(state, width)
    }

    /// What stands in for a sketch that does not fit `room`.
    fn summarise(&self, _state: &dyn Any, _room: Window) -> Option<String> {
        None
    }

    /// Whether a state is small enough to be copied for each frame.
    fn is_sketched(&self) -> bool {
        true
    }

    /// What the user calls the vertex, item, amount or variable of this number.
    fn name(&self, number: u32) -> String {
        self.borrow().name_of(number)
    }
}

/// A [`Presenter`] with its types erased, so that the verbs are compiled once.
pub(crate) trait Instance: Send + Sync {
    fn problem(&self) -> &dyn AnyProblem;
    fn fingerprint(&self) -> Fingerprint;
    fn identify(&self, identity: &mut Identity);
    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<AnySolution>, Failure>;
    fn explain(&self, meter: &mut Meter<'_>) -> Option<Result<Explanation, Error>>;
    fn write(&self, solution: &AnySolution, form: Form, out: &mut dyn Write) -> io::Result<()>;
    fn sizes(&self) -> Vec<(&'static str, usize)>;
    fn draw(&self, solution: &AnySolution, width: usize) -> Option<String>;
    fn sketch(
        &self,
        state: &dyn Any,
        prospects: Option<&Prospects>,
        room: Window,
    ) -> Option<String>;
    fn is_sketched(&self) -> bool;
    fn name(&self, number: u32) -> String;
    /// What draws a solution as SVG, or why there is no picture. It is asked before the search.
    fn picture(&self) -> Result<Painter<'_, AnySolution>, Error>;
    #[cfg(target_family = "wasm")]
    fn stage(&self, sheet: Option<crate::draw::graph::Sheet>) -> Option<crate::draw::scene::Stage>;
    #[cfg(target_family = "wasm")]
    fn problem_as_any(&self) -> &dyn Any;
}

/// Which of a presenter's writers to use.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    Line,
    File,
    Json,
}

pub(crate) struct Erased<P>(pub(crate) P);

impl<P: Presenter> Instance for Erased<P> {
    fn problem(&self) -> &dyn AnyProblem {
        self.0.borrow()
    }

    fn fingerprint(&self) -> Fingerprint {
        AnySolution::fingerprint::<Solution<P>>
    }

    fn identify(&self, identity: &mut Identity) {
        self.0.identify(identity);
    }

    fn sizes(&self) -> Vec<(&'static str, usize)> {
        self.0.sizes()
    }

    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<AnySolution>, Failure> {
        Ok(match self.0.read_solution(claim)? {
            Reading::Solution(solution) => Reading::Solution(AnySolution::new(solution)),
            Reading::Judged(verdict) => Reading::Judged(verdict),
        })
    }

    fn explain(&self, meter: &mut Meter<'_>) -> Option<Result<Explanation, Error>> {
        self.0.explain(meter)
    }

    fn write(&self, solution: &AnySolution, form: Form, out: &mut dyn Write) -> io::Result<()> {
        match form {
            Form::Line => self.0.write_line(solution.get(), out),
            Form::File => self.0.write_file(solution.get(), out),
            Form::Json => self.0.write_json(solution.get(), out),
        }
    }

    fn draw(&self, solution: &AnySolution, width: usize) -> Option<String> {
        self.0.draw(solution.get(), width)
    }

    fn sketch(
        &self,
        state: &dyn Any,
        prospects: Option<&Prospects>,
        room: Window,
    ) -> Option<String> {
        let sketch = match prospects {
            Some(prospects) => self.0.sketch_move(state, prospects, room.width),
            None => self.0.sketch(state, room.width),
        };
        match sketch {
            Some(sketch) if sketch.lines().count() <= room.height => Some(sketch),
            sketch => self.0.summarise(state, room).or(sketch),
        }
    }

    fn is_sketched(&self) -> bool {
        self.0.is_sketched()
    }

    fn name(&self, number: u32) -> String {
        self.0.name(number)
    }

    fn picture(&self) -> Result<Painter<'_, AnySolution>, Error> {
        let paint = self
            .0
            .borrow()
            .painter()
            .map_err(|cause| Error::refused(format!("--picture: {cause}")))?;
        Ok(Box::new(move |solution| paint(solution.get())))
    }

    #[cfg(target_family = "wasm")]
    fn stage(&self, sheet: Option<crate::draw::graph::Sheet>) -> Option<crate::draw::scene::Stage> {
        self.0.borrow().stage(sheet)
    }

    #[cfg(target_family = "wasm")]
    fn problem_as_any(&self) -> &dyn Any {
        Borrow::<P::Problem>::borrow(&self.0)
    }
}
