//! Colouring as the verbs see it.

use std::sync::Arc;

use super::count::Components;
use super::count::draw::draw;
use super::dsatur::{Dsatur, Leaves};
use super::solve::{self, MOST_CLAUSES, Proof, Request};
use super::start::palette;
use super::textbook::Textbook;
use super::{Colour, Colouring, UNCOLOURED, Violation, first_violation};
use crate::error::Error;
use crate::human::{counted, grouped, listed};
use crate::problems::graph::Graph;
use crate::problems::restated::Restated;
use crate::search::backtrack::Sink;
use crate::search::optimiser::Sense;
use crate::search::tree::{AnyTree, Pruning};
use crate::search::{Halt, Meter, Method, Outcome, Search, Stop};
use crate::verbs::{
    Answer, Bounds, Counting, Detail, Problem, Solvable, Uniformity, VerbKind, Verdict, memory,
    samples,
};

const MOST_COLOURS: Colour = 1_000_000_000;
/// Longer counts take minutes to write in decimal.
const MOST_DIGITS: u64 = 1_000_000;
/// The members of a larger clique are not named.
const LARGEST_NAMED_CLIQUE: usize = 12;
const UNIT: &str = "colours";

/// A colour for each vertex of a graph, different at the two ends of every edge.
///
/// A solution is the colour of each vertex, from 0.
#[derive(Clone, Debug)]
#[must_use]
pub struct Coloring {
    pub(crate) named: Graph,
    /// The colours allowed, or `None` for the fewest.
    pub(crate) k: Option<Colour>,
    pub(crate) pruning: Pruning,
    pub(crate) start: Option<Arc<[Colour]>>,
}

impl Coloring {
    /// Asks for the fewest colours.
    pub fn new(graph: Graph) -> Self {
        Self {
            named: Graph { arcs: None, ..graph },
            k: None,
            pruning: Pruning::EveryNode,
            start: None,
        }
    }

    /// Asks for any colouring with at most `k` colours instead.
    pub fn colors(self, k: u32) -> Self {
        Self { k: Some(k), ..self }
    }

    /// Makes [`solve`](crate::solve) begin from the colours of the first vertices. Some may be `None`, or clash.
    pub fn start(self, colours: impl IntoIterator<Item: Into<Option<u32>>>) -> Self {
        Self {
            start: Some(colours.into_iter().map(|it| it.into().unwrap_or(UNCOLOURED)).collect()),
            ..self
        }
    }

    /// The colours of the solutions in a tree, which is asked for only once they are settled.
    fn palette(&self) -> Colour {
        self.k.expect("the fewest colours were found first")
    }

    fn tree_for(
        &self,
        method: Method,
        leaves: Leaves,
        search: &Search,
    ) -> Result<AnyTree<Colouring>, Halt> {
        let (graph, k) = (&self.named.graph, self.palette());
        let state = if method == Method::Textbook { 0 } else { Dsatur::bytes_needed(graph, k) };
        // A shuffled walk keeps the choices of every node on its path.
        let choices = if search.shuffle { 16 * graph.order() as u64 * u64::from(k) } else { 0 };
        memory::require(2 * state + choices, format_args!("{} by {method}", self.describe()))?;
        Ok(match method {
            Method::Textbook => AnyTree::new(Textbook::new(graph.clone(), k, self.pruning)),
            _ => Dsatur::tree(graph, k, leaves, &mut Meter::new(search))?,
        })
    }

    pub(super) fn solve_natively(
        &self,
        method: Method,
        meter: &mut Meter<'_>,
    ) -> Result<Answer<Colouring>, Halt> {
        if self.k.is_some() && method.is_tree() {
            let tree = self.tree_for(method, Leaves::Partitions, meter.search)?;
            return Ok(Answer::of(method, meter.charge(|search| tree.solve(search))));
        }
        let start = self.origin();
        let request = Request { k: self.k, method, pruning: self.pruning, start: start.as_deref() };
        Ok(match solve::solve(&self.named.graph, request, meter)? {
            solve::Answer::Coloured { colouring, method, .. } if self.k.is_some() => {
                Answer::solved(method, colouring)
            }
            solve::Answer::Coloured { colouring, method: finder, bounds, proof } => {
                let why =
                    (bounds.bound() > 1).then(|| self.explain(&proof, bounds.bound(), method).0);
                let is_stuck = bounds.proved().is_none() && bounds.stop().is_none();
                let remarks = why.into_iter().chain(is_stuck.then(|| too_large(method)));
                let answer = Answer::solved(finder, colouring).with(remarks.map(Detail::Remark));
                Answer { bounds: Some(Bounds::new(bounds, UNIT)), ..answer }
            }
            solve::Answer::Impossible { needed, proof } => {
                let (reason, prover) = self.explain(&proof, needed, method);
                match proof {
                    Proof::Search(_) => {
                        Answer::of(prover, Ok(None)).with([Detail::Shown(reason.into())])
                    }
                    _ => Answer::none(prover, reason),
                }
            }
            solve::Answer::TooLarge => return Err(Halt::refused(too_large(method))),
        })
    }

    /// Why `bound` colours are needed, and the method that showed it.
    fn explain(&self, proof: &Proof, bound: Colour, asked: Method) -> (String, Method) {
        let needed = counted(bound, "colour");
        let reason = match proof {
            Proof::Clique(clique) if clique.len() < 2 => "a vertex needs a colour".to_owned(),
            Proof::Clique(clique) if clique.len() <= LARGEST_NAMED_CLIQUE => {
                let members = listed(clique.iter().map(|&member| self.named.quote(member)), "and");
                format!("{members} are neighbours of one another, and need {needed}")
            }
            Proof::Clique(_) => format!("a clique of {} needs {needed}", counted(bound, "vertex")),
            Proof::Mycielski if bound == 3 => format!("an odd cycle needs {needed}"),
            Proof::Mycielski => format!("a Mycielski subgraph needs {needed}"),
            Proof::SmallClasses => {
                format!("its independent sets are so small that it needs {needed}")
            }
            Proof::Search(method) => {
                let fewer = counted(bound - 1, "colour");
                return (format!("the search proved that {fewer} will not do"), *method);
            }
        };
        (reason, asked)
    }
}

fn too_large(method: Method) -> String {
    let limit = match method {
        Method::Sat => format!("{} clauses", grouped(MOST_CLAUSES)),
        _ => format!("{} vertices times colours", grouped(Dsatur::MOST_PAIRS)),
    };
    format!("the graph is too large for the method {method}, whose limit is {limit}")
}

impl Problem for Coloring {
    type Solution = Vec<u32>;
}

impl Solvable<Colouring> for Coloring {
    const NAME: &'static str = "color";
    const METHODS: &'static [Method] =
        &[Method::Repair, Method::Backtrack, Method::Textbook, Method::Sat];

    fn describe(&self) -> String {
        match self.k {
            Some(k) => format!("{} in {}", self.named.describe(), counted(k, "colour")),
            None => self.named.describe(),
        }
    }

    fn validate(&self, _verb: VerbKind) -> Result<(), Error> {
        if self.k > Some(MOST_COLOURS) {
            return Err(Error::refused(format!("the limit is {} colours", grouped(MOST_COLOURS))));
        }
        match self.start.as_deref().filter(|start| start.len() > self.named.graph.order()) {
            Some(start) => Err(Error::refused(format!(
                "the start colours {}, and so belongs to another graph",
                counted(start.len(), "vertex")
            ))),
            None => Ok(()),
        }
    }

    fn solve(&self, method: Method, meter: &mut Meter<'_>) -> Result<Answer<Colouring>, Halt> {
        let is_native = method == Method::Auto || method.is_local();
        if self.start.is_none() || (is_native && !meter.search.aims.limits_changes()) {
            return self.solve_natively(method, meter);
        }
        let mut answer = self.solve_restated(&[], 0, method, meter)?;
        answer.bounds.iter_mut().filter(|_| self.k.is_none()).for_each(|bounds| bounds.unit = UNIT);
        Ok(answer)
    }

    fn sense(&self) -> Option<Sense> {
        self.k.is_none().then_some(Sense::Minimise)
    }

    fn value(&self, colours: &Colouring) -> Option<Bounds> {
        self.sense().map(|_| Bounds::between(palette(colours).len() as i128, None, UNIT))
    }

    fn has_start(&self) -> bool {
        self.start.is_some()
    }

    fn changes(&self, colours: &Colouring) -> u64 {
        let start = self.origin().unwrap_or_default();
        start.iter().zip(colours).filter(|&(&old, &new)| old != new && old != UNCOLOURED).count()
            as u64
    }

    /// For the fewest colours, a search with another seed has likely gone elsewhere, so it begins from that.
    fn alternative(
        &self,
        earlier: &[&Colouring],
        apart: u64,
        method: Method,
        meter: &mut Meter<'_>,
    ) -> Result<Answer<Colouring>, Halt> {
        if earlier.is_empty() {
            return self.solve(method, meter);
        }
        let earlier = Vec::from_iter(earlier.iter().copied().cloned());
        if self.k.is_some() {
            return self.solve_apart(&earlier, apart, method, meter);
        }
        let mut answer = Answer::of(method, Ok(None));
        if !meter.search.aims.limits_changes() {
            let afresh = Self { start: None, ..self.clone() };
            answer = meter.judged(None, |meter| afresh.solve_natively(method, meter))?;
            if let Outcome::Solved(own) = &answer.outcome {
                let held = afresh.colors(palette(own).len() as Colour).start(own.iter().copied());
                answer = held.solve_apart(&earlier, apart, method, meter)?;
            }
        }
        if answer.outcome == Outcome::NoSolution {
            answer = self.solve_apart(&earlier, apart, method, meter)?;
        }
        Ok(Answer { bounds: answer.as_ref().solution().and_then(|it| self.value(it)), ..answer })
    }

    fn at_optimum(&self, meter: &mut Meter<'_>) -> Result<Option<(Self, Bounds)>, Halt> {
        if self.k.is_some() {
            return Ok(None);
        }
        let fewest = solve::fewest_colours(&self.named.graph, meter)?;
        let fewest = fewest.ok_or_else(|| Halt::refused(too_large(Method::Auto)))?;
        Ok(Some((self.clone().colors(fewest.value()), Bounds::proved(fewest, UNIT))))
    }

    fn tree(&self, method: Method, search: &Search) -> Result<AnyTree<Colouring>, Halt> {
        self.tree_for(method, Leaves::Colourings, search)
    }

    fn counter(&self, method: Method, meter: &mut Meter<'_>) -> Result<Counting<'_>, Halt> {
        if method != Method::Auto {
            return Counting::of_tree(self.tree(method, meter.search)?, method, meter.search);
        }
        let counter = Components::new(&self.named.graph, self.palette(), meter.search)?;
        let counter = counter.ok_or_else(|| Halt::refused(too_large(method)))?;
        if counter.least_digits() > MOST_DIGITS {
            let limit = grouped(MOST_DIGITS);
            return Err(Halt::refused(format!("the count would have over {limit} digits")));
        }
        Ok(Counting::new(method, counter))
    }

    fn sample(
        &self,
        count: u64,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, Colouring>,
    ) -> Result<Answer<Uniformity>, Halt> {
        let (graph, k) = (&self.named.graph, self.palette());
        samples::batched(Method::Auto, count, graph.order(), meter, sink, &mut |rngs, meter| {
            draw(graph, k, rngs, meter)
        })
    }

    fn check(&self, colours: &Colouring, search: &Search) -> Result<Verdict, Stop> {
        let (graph, k) = (&self.named.graph, self.k.unwrap_or(Colour::MAX));
        let name = |vertex| self.named.quote(vertex);
        Ok(Err(match first_violation(graph, k, colours, search)? {
            None if colours.len() == graph.order() => return Ok(Ok(())),
            None => format!("it colours {}", counted(colours.len(), "vertex")),
            Some(Violation::Uncoloured(vertex)) => format!("vertex {} has no colour", name(vertex)),
            Some(Violation::OutOfRange(vertex)) => {
                format!("vertex {} has a colour beyond the {k} allowed", name(vertex))
            }
            Some(Violation::Clash(u, v)) => {
                format!("the neighbours {} and {} have the same colour", name(u), name(v))
            }
        }))
    }
}
