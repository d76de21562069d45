//! Whether k colours will do, as independent parts.

use std::sync::{Arc, Mutex};

use crate::problems::adjacency::{Adjacency, Vertex};
use crate::problems::color::bounds::clique;
use crate::problems::color::local::largest_classes;
use crate::problems::color::proof::Proof;
use crate::problems::color::reduce::Reduction;
use crate::problems::color::subgraph::Subgraph;
use crate::problems::color::{Colour, Colouring, UNCOLOURED};
use crate::search::optimiser::{Aim, Optimiser};
use crate::search::{Meter, Method, Stop, parallel};

/// The best colouring with the method that found it, and the number of colours that are needed.
pub(super) type Known = Optimiser<(Arc<[Colour]>, Method), Colour, Proof>;

pub(super) struct Question {
    pub(super) graph: Arc<Adjacency>,
    pub(super) k: Colour,
    /// The parts that the best colouring gives more than k colours.
    pub(super) parts: Vec<Part>,
    /// The colours of the other parts.
    pub(super) given: Colouring,
    /// The vertices of no part, which can be put back into any colouring of the parts.
    pub(super) removed: Vec<Vertex>,
}

pub(super) struct Part {
    pub(super) subgraph: Subgraph,
    /// The colours to use, which is fewer than asked where more cannot be needed.
    pub(super) k: Colour,
    pub(super) clique: Vec<Vertex>,
    /// The largest classes of the best colouring.
    pub(super) hint: Colouring,
}

impl Part {
    fn new(subgraph: Subgraph, k: Colour, hint: Colouring, clique: &[Vertex]) -> Self {
        let graph = &subgraph.graph;
        let highest_degree = graph.vertices().map(|vertex| graph.degree(vertex)).max();
        let k = k.min(highest_degree.unwrap_or(0) as Colour + 1);
        let seeds = [Vec::new(), subgraph.narrow(clique)];
        let cliques = seeds.into_iter().map(|seed| clique::grown(graph, seed));
        Self { clique: cliques.max_by_key(Vec::len).unwrap_or_default(), subgraph, k, hint }
    }
}

/// The questions at the bound and below the best colouring, each made once for all who ask it.
pub(super) struct Questions<'a> {
    pub(super) graph: &'a Arc<Adjacency>,
    /// It was made for as few colours as any question has. Without one, each has the whole graph.
    pub(super) reduction: Option<Reduction<'a>>,
    /// The largest that is known.
    pub(super) clique: Mutex<Vec<Vertex>>,
    pub(super) open: Mutex<Vec<Arc<Question>>>,
}

impl Questions<'_> {
    pub(super) fn note(&self, proof: &Proof) {
        let mut clique = parallel::lock(&self.clique);
        if let Proof::Clique(found) = proof
            && found.len() > clique.len()
        {
            clique.clone_from(found);
        }
    }

    pub(super) fn at(
        &self,
        k: Colour,
        known: &Known,
        meter: &mut Meter<'_>,
    ) -> Result<Arc<Question>, Stop> {
        let mut open = parallel::lock(&self.open);
        open.retain(|it| [Aim::Bound, Aim::Incumbent].iter().any(|&aim| known.target(aim) == it.k));
        if let Some(question) = open.iter().find(|question| question.k == k) {
            return Ok(question.clone());
        }
        let question = Arc::new(self.make(k, known, meter)?);
        open.push(question.clone());
        Ok(question)
    }

    fn make(&self, k: Colour, known: &Known, meter: &mut Meter<'_>) -> Result<Question, Stop> {
        let (graph, clique) = (self.graph.clone(), &*parallel::lock(&self.clique));
        let mut given = vec![UNCOLOURED; graph.order()];
        let Some((reduction, (best, _))) = self.reduction.clone().zip(known.incumbent()) else {
            let hint =
                known.incumbent().map_or(given.clone(), |(best, _)| largest_classes(best, k));
            let part = Part::new(Subgraph::whole(&graph), k, hint, clique);
            return Ok(Question { graph, k, parts: vec![part], given, removed: Vec::new() });
        };
        let (Reduction { kept, removed, .. }, mut parts) = (reduction.peel(k, meter)?, Vec::new());
        for subgraph in Subgraph::components(&graph, &kept, meter)? {
            meter.poll()?;
            let hint = largest_classes(&subgraph.gather(best), k);
            if hint.contains(&UNCOLOURED) {
                parts.push(Part::new(subgraph, k, hint, clique));
            } else {
                subgraph.scatter(&hint, &mut given);
            }
        }
        Ok(Question { graph, k, parts, given, removed })
    }
}
