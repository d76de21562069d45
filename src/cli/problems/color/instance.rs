//! A graph to colour, as the verbs see it.

use std::any::Any;
use std::io::{self, Write};

use super::answer::too_large;
use super::terminal;
use crate::cli::failure::Failure;
use crate::cli::instance::{
    Claim, Counting, Found, Identity, Instance, Painter, Reading, Verdict, tree_method,
};
use crate::cli::memory;
use crate::draw::graph::Diagram;
use crate::formats::colouring::{self, Numbering, Typed};
use crate::formats::graph::NamedGraph;
use crate::human::{counted, grouped, quoted};
use crate::problems::color::count::Components;
use crate::problems::color::dsatur::{Dsatur, Leaves};
use crate::problems::color::textbook::Textbook;
use crate::problems::color::{self, Colour, Colouring, Violation};
use crate::problems::graph::Vertex;
use crate::search::backtrack::{Listed, Sink};
use crate::search::count::TreeCounter;
use crate::search::tree::{AnyTree, Pruning};
use crate::search::{Event, Meter, Method, Search, Stop};

/// Longer counts take minutes to write in decimal.
const MOST_DIGITS: u64 = 1_000_000;

pub(crate) struct ColorInstance {
    pub(super) named: NamedGraph,
    /// The colours allowed, or `None` for the fewest.
    pub(super) k: Option<Colour>,
    pub(super) pruning: Pruning,
}

impl ColorInstance {
    pub(super) fn name(&self, vertex: Vertex) -> String {
        self.named.names.of(vertex).to_string()
    }

    fn tree_for(
        &self,
        k: Colour,
        method: Method,
        leaves: Leaves,
        search: &Search,
    ) -> Result<AnyTree<Colouring>, Failure> {
        let graph = &self.named.graph;
        let state = if method == Method::Textbook { 0 } else { Dsatur::bytes_needed(graph, k) };
        // A shuffled walk keeps the choices of every node on its path.
        let choices = if search.shuffle { 16 * graph.order() as u64 * u64::from(k) } else { 0 };
        memory::require(2 * state + choices, format_args!("{} by {method}", self.describe()))?;
        Ok(match method {
            Method::Textbook => AnyTree::new(Textbook::new(graph.clone(), k, self.pruning)),
            _ => AnyTree::new(Dsatur::new(graph, k, leaves, &mut Meter::new(search))?),
        })
    }
}

impl Instance for ColorInstance {
    type Solution = Colouring;

    fn describe(&self) -> String {
        match self.k {
            Some(k) => format!("{} in {}", self.named.describe(), counted(k, "colour")),
            None => self.named.describe(),
        }
    }

    fn identify(&self, identity: &mut Identity) {
        self.named.identify(identity);
        identity.add("k", self.k.map_or("fewest".to_owned(), |k| k.to_string()));
        // This changes no count, but it changes the units.
        identity.add("no-prune", self.pruning == Pruning::LeavesOnly);
    }

    fn methods(&self) -> Vec<Method> {
        vec![Method::Repair, Method::Backtrack, Method::Textbook, Method::Sat]
    }

    fn solve(&self, method: Method, search: &Search) -> Result<Found<Colouring>, Failure> {
        if let Some(k) = self.k.filter(|_| method.is_tree()) {
            let tree = self.tree_for(k, method, Leaves::Partitions, search)?;
            return Ok(Found::new(method, tree.solve(search)));
        }
        self.settle(method, search)
    }

    fn tree(&self, method: Method, search: &Search) -> Result<AnyTree<Colouring>, Failure> {
        self.tree_for(self.palette(search)?.0, method, Leaves::Colourings, search)
    }

    fn counter(&self, method: Method, search: &Search) -> Result<Counting<'_>, Failure> {
        let (k, objective) = self.palette(search)?;
        let counting = if method == Method::Auto {
            let counter = Components::new(&self.named.graph, k, search)?
                .ok_or_else(|| Failure::refused(too_large(method)))?;
            if counter.least_digits() > MOST_DIGITS {
                let limit = grouped(MOST_DIGITS);
                return Err(Failure::refused(format!("the count would have over {limit} digits")));
            }
            Counting::new(method, counter)
        } else {
            let tree = self.tree_for(k, method, Leaves::Colourings, search)?;
            Counting::new(method, TreeCounter::new(tree, method.name(), search)?)
        };
        Ok(Counting { objective, ..counting })
    }

    fn list(
        &self,
        method: Method,
        search: &Search,
        sink: &mut Sink<'_, Colouring>,
    ) -> Result<Found<Listed>, Failure> {
        let ((k, objective), method) = (self.palette(search)?, tree_method(method));
        search.tell(Event::Phase("listing"));
        let tree = self.tree_for(k, method, Leaves::Colourings, search)?;
        Ok(Found { objective, ..Found::new(method, tree.list(search, sink)) })
    }

    fn check(&self, colours: &Colouring, search: &Search) -> Result<Verdict, Stop> {
        let k = self.k.unwrap_or(Colour::MAX);
        let violation = color::first_violation(&self.named.graph, k, colours, search)?;
        let name = |vertex| quoted(&self.name(vertex));
        Ok(violation.map_or(Ok(()), |violation| {
            Err(match violation {
                Violation::Uncoloured(vertex) => format!("vertex {} has no colour", name(vertex)),
                Violation::OutOfRange(vertex) => {
                    format!("vertex {} has a colour beyond the {k} allowed", name(vertex))
                }
                Violation::Clash(u, v) => {
                    format!("the neighbours {} and {} have the same colour", name(u), name(v))
                }
            })
        }))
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
        terminal::sketch(state.downcast_ref::<Colouring>()?, width)
    }

    fn painter(&self) -> Result<Painter<'_, Colouring>, Failure> {
        let diagram = Diagram::new(&self.named.graph, |vertex| self.name(vertex));
        let diagram = diagram.map_err(Failure::refused)?;
        Ok(Box::new(move |colours| diagram.coloured(colours, &self.describe())))
    }
}
