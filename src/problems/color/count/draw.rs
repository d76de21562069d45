//! Uniform colourings: each component by the method that counts it, and then the removed vertices.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::sweep::Sweep;
use super::without_factors;
use crate::human::counted;
use crate::problems::adjacency::Adjacency;
use crate::problems::color::dsatur::{Dsatur, Leaves};
use crate::problems::color::subgraph::Subgraph;
use crate::problems::color::{Colour, Colouring, UNCOLOURED, free_colour, span};
use crate::rng::Rng;
use crate::search::ranks::Batch;
use crate::search::sampling::{RankedTree, Weights};
use crate::search::tree::AnyTree;
use crate::search::{Halt, Meter, Stop};
use crate::verbs::samples;

/// A uniform colouring with `k` colours for each stream.
pub(in crate::problems::color) fn draw(
    graph: &Arc<Adjacency>,
    k: Colour,
    rngs: &mut [Rng],
    meter: &mut Meter<'_>,
) -> Result<Batch<Colouring>, Halt> {
    let Some(rest) = without_factors(graph, k, &mut BTreeMap::new(), meter)? else {
        return Ok(None);
    };
    let mut wholes = vec![vec![UNCOLOURED; graph.order()]; rngs.len()];
    for part in Subgraph::components(graph, &rest.kept, meter)? {
        let Some(batch) = component(&part.graph, k, rngs, meter)? else { return Ok(None) };
        batch.iter().zip(&mut wholes).for_each(|(own, whole)| part.scatter(own, whole));
    }
    // The coloured neighbours of each are a clique, so every colouring leaves it as many choices.
    for (whole, rng) in wholes.iter_mut().zip(rngs) {
        meter.pay_nodes(graph.order() as u64)?;
        for &vertex in rest.removed.iter().rev() {
            meter.poll()?;
            let around = graph.neighbours(vertex).iter().map(|&other| whole[other as usize]);
            let taken: Vec<Colour> = around.filter(|&colour| colour != UNCOLOURED).collect();
            whole[vertex as usize] = free_colour(k, &taken, rng);
        }
    }
    Ok(Some(wholes))
}

fn component(
    graph: &Arc<Adjacency>,
    k: Colour,
    rngs: &mut [Rng],
    meter: &mut Meter<'_>,
) -> Result<Batch<Colouring>, Halt> {
    if let Some(sweep) = Sweep::plan(graph, k, meter)?
        && let Some(completions) = sweep.completions(k, meter)?
    {
        return Ok(sweep.draw(k, &completions, rngs, meter)?);
    }
    if Dsatur::suits(graph, k) {
        let tree = Dsatur::tree(graph, k, Leaves::Partitions, meter)?;
        if samples::excessive_size(&tree, meter.search).is_none() {
            return Ok(by_partitions(&tree, k, rngs, meter)?);
        }
    }
    let vertices = counted(graph.order(), "vertex");
    Err(samples::too_large(format_args!("a component of {vertices} is too large for that")).into())
}

/// Draws each partition as often as it has colourings, and gives its classes distinct colours.
fn by_partitions(
    tree: &AnyTree<Colouring>,
    k: Colour,
    rngs: &mut [Rng],
    meter: &mut Meter<'_>,
) -> Result<Batch<Colouring>, Stop> {
    let namings = |classes| (0..classes as Colour).map(|used| k.saturating_sub(used)).product();
    let classes = |partition| span(&tree.restore(partition)) as usize;
    let weights = Weights { class: &classes, of_class: &namings };
    let drawn = RankedTree::new(tree, Some(weights), meter)?.draw(rngs, meter)?;
    let mut batch: Batch<Colouring> =
        drawn.map(|drawn| drawn.into_iter().map(|partition| tree.restore(partition)).collect());
    for (partition, rng) in batch.iter_mut().flatten().zip(rngs) {
        let mut names = Vec::new();
        for _ in 0..span(partition) {
            meter.poll()?;
            names.push(free_colour(k, &names, rng));
        }
        partition.iter_mut().for_each(|class| *class = names[*class as usize]);
    }
    Ok(batch)
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::search::backtrack::audit::audited_solutions;
    use crate::search::{Search, ranks};

    #[test]
    fn partitions_are_sampled_by_their_colourings() {
        let (ring, search) =
            (Arc::new(Adjacency::new(4, &[(0, 1), (1, 2), (2, 3), (0, 3)])), Search::new());
        let meter = &mut Meter::new(&search);
        let [all, partitions] = [Leaves::Colourings, Leaves::Partitions]
            .map(|leaves| Dsatur::tree(&ring, 5, leaves, meter).unwrap());
        let mut rngs: Vec<Rng> = (0..4000).map(Rng::new).collect();
        let drawn = by_partitions(&partitions, 5, &mut rngs, meter).unwrap().unwrap();
        ranks::assert_uniform(&audited_solutions(&all), &drawn);
    }
}
