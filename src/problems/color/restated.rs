//! Colouring as a model: a variable for each vertex.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::problem::Coloring;
use super::start::{mend, palette};
use super::{Colour, Colouring, UNCOLOURED};
use crate::model::{Assignment, Expr, Model, Relation, Var};
use crate::problems::restated::Restated;
use crate::search::{Halt, Meter, Method};
use crate::verbs::{Answer, Solvable, memory};

/// What the model takes for each vertex and each edge, and for each colour of a vertex beside a rival.
const BYTES_EACH: u64 = 1000;

fn values(colouring: &[Colour]) -> impl Iterator<Item = (Var, i64)> {
    let coloured = (0..).zip(colouring).filter(|&(_, &colour)| colour != UNCOLOURED);
    coloured.map(|(vertex, &colour)| (Var::nth(vertex), colour.into()))
}

impl Coloring {
    /// Those of its model. A vertex that changes never needs a colour past its degree.
    fn colours(&self) -> i64 {
        let graph = &self.named.graph;
        let needed = graph.vertices().map(|vertex| graph.degree(vertex) + 1).max().unwrap_or(0);
        let stated = palette(&self.origin().unwrap_or_default()).len();
        self.k.map_or(needed.max(stated) as i64, i64::from)
    }

    /// The best colouring that is `apart` from each `earlier` one.
    pub(super) fn solve_apart(
        &self,
        earlier: &[Colouring],
        apart: u64,
        method: Method,
        meter: &mut Meter<'_>,
    ) -> Result<Answer<Colouring>, Halt> {
        let pairs = (self.named.graph.order() * earlier.len()) as u64 * self.colours() as u64;
        let what = format_args!("alternatives of {}", self.describe());
        memory::require(BYTES_EACH.saturating_mul(pairs), what)?;
        self.solve_restated(earlier, apart, method, meter)
    }
}

impl Restated for Coloring {
    /// For the fewest colours, the start's are numbered without gaps.
    fn origin(&self) -> Option<Cow<'_, [Colour]>> {
        let start = self.start.as_deref()?;
        if self.k.is_some() {
            return Some(start.into());
        }
        let palette = palette(start);
        Some(
            start
                .iter()
                .map(|it| palette.binary_search(it).map_or(UNCOLOURED, |it| it as Colour))
                .collect(),
        )
    }

    fn mended(&self, method: Method, meter: &mut Meter<'_>) -> Result<Answer<Colouring>, Halt> {
        if self.k.is_some() {
            return self.solve_natively(method, meter);
        }
        let start = self.origin().unwrap_or_default();
        Ok(Answer::solved(
            Method::Repair,
            mend(&self.named.graph, &start, palette(&start).len() as Colour, meter)?,
        ))
    }

    fn model(&self, hint: &[Colour]) -> Result<Model, Halt> {
        let graph = &self.named.graph;
        memory::require(
            BYTES_EACH * (graph.order() + graph.size()) as u64,
            format_args!("a model of {}", self.describe()),
        )?;
        let (mut model, k) = (Model::new(), self.colours());
        let colours = model.int_vars(graph.order(), 0..=k - 1);
        for (u, v) in graph.edges() {
            model.linear(
                [(1, colours[u as usize]), (-1, colours[v as usize])],
                Relation::NotEqual,
                0,
            );
        }
        let mut start = Vec::from_iter(values(hint));
        if self.k.is_none() {
            let sizes = model.int_vars(k as usize, 0..=graph.order() as i64);
            model.cardinality(colours, (0..).zip(sizes.clone()));
            model.minimize(sizes.iter().map(|size| size.at_least(1)).sum::<Expr>());
            let mut counts = vec![0; sizes.len()];
            start.iter().for_each(|&(_, colour)| counts[colour as usize] += 1);
            start.extend(sizes.into_iter().zip(counts));
        }
        model.start(start);
        Ok(model)
    }

    fn read(&self, solution: &Assignment) -> Colouring {
        solution.values()[..self.named.graph.order()]
            .iter()
            .map(|&colour| colour as Colour)
            .collect()
    }

    fn distance(&self, start: &[Colour], model: &Model) -> Expr {
        model.distance(values(start))
    }

    /// The vertices outside the largest part of their class, in whichever colouring has more. No renaming changes fewer.
    fn separation(&self, other: &[Colour], _: &Model) -> Expr {
        let mut classes = BTreeMap::<_, Vec<_>>::new();
        values(other).for_each(|(var, colour)| classes.entry(colour).or_default().push(var));
        let shared =
            |class: &Vec<Var>, colour| class.iter().map(|it| it.equals(colour)).sum::<Expr>();
        let shared = Vec::from_iter(
            classes
                .values()
                .map(|class| Vec::from_iter((0..self.colours()).map(|it| shared(class, it)))),
        );
        let of_old: Expr = shared.iter().cloned().map(Expr::maximum).sum();
        let largest =
            |colour: usize| Expr::maximum(shared.iter().map(|row: &Vec<Expr>| row[colour].clone()));
        let of_new: Expr = (0..shared.first().map_or(0, Vec::len)).map(largest).sum();
        other.len() as i64 - Expr::minimum([of_old, of_new])
    }
}
