//! A graph and the shape of route that is asked for, as the verbs see them.

use std::any::Any;
use std::io::{self, Write};
use std::sync::Arc;

use super::{terminal, wording};
use crate::cli::failure::Failure;
use crate::cli::instance::{
    Claim, Counting, Found, Identity, Instance, Painter, Reading, Verdict, tree_method,
};
use crate::cli::memory;
use crate::cli::problem::Problem;
use crate::cli::problems::graph_input::edge_code;
use crate::draw::graph::Diagram;
use crate::formats::graph::NamedGraph;
use crate::formats::route::{self, Typed};
use crate::problems::hamilton::count::SweepCounter;
use crate::problems::hamilton::textbook::Textbook;
use crate::problems::hamilton::{
    Namer, Question, Reduced, Route, Shape, check, reduce, solve, tree,
};
use crate::search::tree::AnyTree;
use crate::search::{Meter, Method, Outcome, Report, Search, Stop};

/// Memory for each vertex and each edge, with the formula of `sat` and without.
const SAT_BYTES: u64 = 1000;
const OTHER_BYTES: u64 = 70;

pub(crate) struct HamiltonInstance {
    pub(super) named: Arc<NamedGraph>,
    pub(super) shape: Shape,
    pub(super) no_prune: bool,
}

impl HamiltonInstance {
    fn question(&self) -> Question<'_> {
        Question { graph: &self.named.graph, fixed: &self.named.fixed, shape: self.shape }
    }

    fn namer(&self) -> Namer {
        let named = self.named.clone();
        Arc::new(move |vertex| named.names.of(vertex).to_string())
    }

    fn reduced(&self, method: Method, search: &Search) -> Result<Reduced, Failure> {
        let parts = (self.named.graph.order() + self.named.graph.size()) as u64;
        let each = if method == Method::Sat { SAT_BYTES } else { OTHER_BYTES };
        memory::require(parts * each, format_args!("{} by {method}", self.describe()))?;
        Ok(reduce(self.question(), search)?)
    }
}

impl Instance for HamiltonInstance {
    type Solution = Route;

    fn describe(&self) -> String {
        format!("a {} in {}", self.shape.name(), self.named.describe())
    }

    fn identify(&self, identity: &mut Identity) {
        self.named.identify(identity);
        identity.add_numbers("fixed", self.named.fixed.iter().copied().map(edge_code));
        identity.add("shape", self.shape.name());
        identity.add("no-prune", self.no_prune);
    }

    fn methods(&self) -> Vec<Method> {
        super::Hamilton::METHODS.to_vec()
    }

    fn solve(&self, method: Method, search: &Search) -> Result<Found<Route>, Failure> {
        if method == Method::Textbook {
            return Ok(Found::new(method, self.tree(method, search)?.solve(search)));
        }
        // The reductions are the root of `backtrack`'s tree, so under `auto` it gets their credit.
        let (method, report) = match (self.reduced(method, search)?, method) {
            (Reduced::Impossible(obstacle), _) => {
                return Ok(Found::none(
                    tree_method(method),
                    wording::obstacle(obstacle, self.shape, &self.named),
                ));
            }
            (Reduced::Only(route), _) => {
                (tree_method(method), Report::immediate(Outcome::Solved(route)))
            }
            (Reduced::Open(kernel), Method::Auto | Method::Repair | Method::Sat) => {
                let mut meter = Meter::new(search);
                let verdict = solve::solve(&kernel, method, &mut meter);
                let method = verdict.as_ref().map_or(method, |verdict| verdict.method);
                (method, meter.report(verdict.map(|verdict| verdict.solution)))
            }
            (open, _) => (method, tree::best(open, self.namer(), search)?.solve(search)),
        };
        Ok(Found::new(method, report))
    }

    fn tree(&self, method: Method, search: &Search) -> Result<AnyTree<Route>, Failure> {
        Ok(match method {
            Method::Textbook => {
                AnyTree::new(Textbook::new(self.question(), self.no_prune, self.namer()))
            }
            _ => tree::best(self.reduced(method, search)?, self.namer(), search)?,
        })
    }

    fn counter(&self, method: Method, search: &Search) -> Result<Counting<'_>, Failure> {
        if method == Method::Auto
            && let Reduced::Open(kernel) = self.reduced(method, search)?
            && let Some(counter) = SweepCounter::new(&kernel, search)?
        {
            return Ok(Counting::new(Method::Backtrack, counter));
        }
        Counting::of_tree(self, method, search)
    }

    fn check(&self, route: &Route, _search: &Search) -> Result<Verdict, Stop> {
        let verdict = check::check(self.question(), route);
        Ok(verdict.map_err(|violation| wording::violation(violation, self.shape, &self.named)))
    }

    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<Route>, Failure> {
        Ok(match route::read(&claim.text(self.named.graph.order())?, self.shape, &self.named)? {
            Typed::Route(route) => Reading::Solution(route),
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
        Some(terminal::draw(state.downcast_ref::<Route>()?, Shape::Path, &self.named, width))
    }

    fn painter(&self) -> Result<Painter<'_, Route>, Failure> {
        let diagram = Diagram::new(&self.named.graph, &*self.namer()).map_err(Failure::refused)?;
        let is_closed = self.shape == Shape::Circuit;
        Ok(Box::new(move |route| diagram.routed(route, is_closed, &self.describe())))
    }
}
