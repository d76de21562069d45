//! `random:n=100,degree=4.7`: a uniformly random graph with a given number of edges.

use super::{Graph, MOST_EDGES, MOST_VERTICES, Names};
use crate::formats::instances::recipe::Recipe;
use crate::formats::io::ReadError;
use crate::human::grouped;
use crate::problems::adjacency::Adjacency;
use crate::rng::Rng;

/// The graph of a recipe, or `None` if `typed` is not one.
pub(crate) fn generate(typed: &str) -> Result<Option<Graph>, ReadError> {
    let Some(recipe) = Recipe::parse(typed, &["n", "degree", "edges"])? else { return Ok(None) };
    let order = recipe.count("n", 1..=MOST_VERTICES)?;
    let pairs = order * (order - 1) / 2;
    let size = match (recipe.get("degree"), recipe.get("edges")) {
        (Some(_), None) => {
            let degree = recipe.decimal("degree", 0.0..=(order - 1) as f64)?;
            ((degree * order as f64 / 2.0).round() as u64).min(pairs)
        }
        (None, Some(_)) => recipe.count("edges", 0..=pairs)?,
        _ => return Err(recipe.error("give either degree=… (the mean) or edges=…")),
    };
    if size > MOST_EDGES {
        let (size, limit) = (grouped(size), grouped(MOST_EDGES));
        return Err(recipe.error(format!("that is {size} edges, and the limit is {limit}")));
    }
    let mut rng = Rng::stream(recipe.seed()?, "graph", 0);
    let graph = Adjacency::random(order as usize, size as usize, &mut rng);
    Ok(Some(Graph {
        arcs: None,
        graph: graph.into(),
        names: Names::from_one(order as usize).into(),
        fixed: Vec::new(),
    }))
}
