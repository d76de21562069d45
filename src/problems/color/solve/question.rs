//! Whether k colours will do, as independent parts.

use std::sync::Arc;

use crate::problems::adjacency::{Adjacency, Vertex};
use crate::problems::color::bounds::clique;
use crate::problems::color::local::largest_classes;
use crate::problems::color::reduce::Reduction;
use crate::problems::color::subgraph::Subgraph;
use crate::problems::color::{Colour, Colouring, UNCOLOURED};
use crate::search::{Meter, Stop};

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

impl Question {
    pub(super) fn whole(graph: &Arc<Adjacency>, k: Colour, clique: &[Vertex]) -> Self {
        let given = vec![UNCOLOURED; graph.order()];
        let part = Part::new(Subgraph::whole(graph), k, given.clone(), clique);
        Self { graph: graph.clone(), k, parts: vec![part], given, removed: Vec::new() }
    }

    /// `reduction` was made for `k` colours or fewer. `best` and `clique` are the best known.
    pub(super) fn reduced(
        graph: &Arc<Adjacency>,
        reduction: Reduction<'_>,
        k: Colour,
        best: &[Colour],
        clique: &[Vertex],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let Reduction { kept, removed, .. } = reduction.peel(k, meter)?;
        let (mut parts, mut given) = (Vec::new(), vec![UNCOLOURED; graph.order()]);
        for subgraph in Subgraph::components(graph, &kept, meter)? {
            meter.poll()?;
            let hint = largest_classes(&subgraph.gather(best), k);
            if hint.contains(&UNCOLOURED) {
                parts.push(Part::new(subgraph, k, hint, clique));
            } else {
                subgraph.scatter(&hint, &mut given);
            }
        }
        Ok(Self { graph: graph.clone(), k, parts, given, removed })
    }
}
