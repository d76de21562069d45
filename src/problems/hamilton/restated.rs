//! A route as a model: the successor of each vertex. A path closes through one more.

use std::borrow::Cow;
use std::iter::successors;

use super::problem::Hamilton;
use super::start::Step;
use super::{Question, Route, Shape};
use crate::model::{Assignment, Condition, Expr, Model, Var};
use crate::problems::adjacency::Vertex;
use crate::problems::restated::Restated;
use crate::search::{Halt, Meter, Method};
use crate::verbs::{Answer, Solvable, memory};

/// What the model takes for each vertex and each edge.
const BYTES_EACH: u64 = 1000;

impl Hamilton {
    /// The vertex that joins the ends of a path.
    fn closer(&self) -> Option<Vertex> {
        (self.shape == Shape::Path).then_some(self.named.graph.order() as Vertex)
    }

    fn takes(&self, (u, v): Step) -> Condition {
        let leads = |from, to: Vertex| Var::nth(from).equals(i64::from(to));
        if self.named.arcs.is_some() { leads(u, v) } else { leads(u, v) | leads(v, u) }
    }
}

impl Restated for Hamilton {
    fn origin(&self) -> Option<Cow<'_, [Vertex]>> {
        self.start.as_deref().map(Cow::from)
    }

    fn mended(&self, method: Method, meter: &mut Meter<'_>) -> Result<Answer<Route>, Halt> {
        match &self.start {
            Some(start) => self.mend(start, method, meter),
            None => self.solve_natively(method, meter),
        }
    }

    fn model(&self, hint: &[Vertex]) -> Result<Model, Halt> {
        let (question, graph) = (Question::of(&self.named, self.shape), &self.named.graph);
        memory::require(
            BYTES_EACH * (graph.order() + graph.size()) as u64,
            format_args!("a model of {}", self.describe()),
        )?;
        let mut model = Model::new();
        for from in graph.vertices() {
            let next =
                graph.neighbours(from).iter().copied().filter(|&to| question.leads(from, to));
            model.var_in(next.chain(self.closer()).map(|to| to.into()..=to.into()));
        }
        let closing = self.closer().map(|closer| model.int_var(0..=i64::from(closer) - 1));
        model.circuit(graph.vertices().map(Var::nth).chain(closing));
        model.add(!question.has_too_few_vertices());
        question.fixed.iter().for_each(|&edge| model.add(self.takes(edge)));
        let mut steps = self.steps_of(hint);
        if let (Some(closer), Some(&first), Some(&last)) =
            (self.closer(), hint.first(), hint.last())
            && steps.len() + 1 == graph.order()
        {
            steps.extend([(last, closer), (closer, first)]);
        }
        model.start(steps.into_iter().map(|(from, to)| (Var::nth(from), to.into())));
        Ok(model)
    }

    /// In the one spelling of each route.
    fn read(&self, solution: &Assignment) -> Route {
        let next = |&vertex: &Vertex| Some(solution.value(Var::nth(vertex)) as Vertex);
        let first = self.closer().as_ref().map_or(Some(0), next);
        let mut route = Vec::from_iter(successors(first, next).take(self.named.graph.order()));
        let turning = &mut route[usize::from(self.shape == Shape::Circuit)..];
        if self.named.arcs.is_none() && turning.first() > turning.last() {
            turning.reverse();
        }
        route
    }

    fn distance(&self, start: &[Vertex], _model: &Model) -> Expr {
        self.steps_of(start).into_iter().map(|step| !self.takes(step)).sum()
    }
}
