//! The number of colourings with k colours: the chromatic polynomial at k.
//!
//! A vertex whose d neighbours form a clique gives a factor k − d, and is removed. What is left
//! gives a factor for each component: by a sweep if it is narrow, and otherwise from the DSATUR
//! tree of its partitions, where one with j classes stands for k(k − 1)…(k − j + 1) colourings.

pub(super) mod draw;
mod sweep;

use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::BigUint;

use self::sweep::Sweep;
use super::Colour;
use super::bounds::mycielski;
use super::dsatur::{Dsatur, Leaves};
use super::reduce::Reduction;
use super::subgraph::Subgraph;
use crate::magnitude::Magnitude;
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::rng;
use crate::search::count::{Counter, Formula, Sums, Term, TreeCounter, Worker};
use crate::search::estimate::Pace;
use crate::search::{Meter, Search, Stop};

/// Only a vertex with at most this many neighbours is tested for being a factor.
const WIDEST_FACTOR: u32 = 64;

/// Unit 0 does every sweep, and gives sum 0. The subtrees of each other component follow, with a
/// sum for each component.
pub(crate) struct Components {
    k: Colour,
    /// How often each small factor occurs.
    factors: BTreeMap<Colour, u32>,
    sweeps: Vec<Sweep>,
    /// Each counter with the number of its first unit.
    trees: Vec<(u64, TreeCounter)>,
    units: u64,
}

impl Components {
    /// The counter, unless a component is too large for its tree.
    pub(crate) fn new(
        graph: &Arc<Adjacency>,
        k: Colour,
        search: &Search,
    ) -> Result<Option<Self>, Stop> {
        let meter = &mut Meter::new(search);
        let mut counter =
            Self { k, factors: BTreeMap::new(), sweeps: Vec::new(), trees: Vec::new(), units: 1 };
        let Some(rest) = without_factors(graph, k, &mut counter.factors, meter)? else {
            counter.factors = BTreeMap::from([(0, 1)]);
            return Ok(Some(counter));
        };
        for Subgraph { graph, .. } in Subgraph::components(graph, &rest.kept, meter)? {
            match Sweep::plan(&graph, k, meter)? {
                Some(sweep) => counter.sweeps.push(sweep),
                None if !Dsatur::suits(&graph, k) => return Ok(None),
                None => {
                    let tree = Dsatur::tree(&graph, k, Leaves::Partitions, meter)?;
                    let tree = TreeCounter::new(tree, "partitions", search)?;
                    let first = counter.units;
                    counter.units += tree.units();
                    counter.trees.push((first, tree));
                }
            }
        }
        Ok(Some(counter))
    }

    /// The decimal digits that the count has at least, unless it is 0.
    pub(crate) fn least_digits(&self) -> u64 {
        let digits =
            |(&factor, &times): (&Colour, &u32)| f64::from(factor).log10() * f64::from(times);
        self.factors.iter().map(digits).sum::<f64>() as u64
    }

    fn sweep_all(&self, meter: &mut Meter<'_>) -> Result<BigUint, Stop> {
        let counts = self.sweeps.iter().map(|sweep| sweep.count(self.k, meter));
        let mut factors = counts.collect::<Result<Vec<_>, _>>()?;
        // Multiplying in pairs keeps the numbers of equal size, and the cost below quadratic.
        while factors.len() > 1 {
            meter.search.proceed()?;
            factors = factors.chunks(2).map(|pair| pair.iter().product()).collect();
        }
        Ok(factors.into_iter().product())
    }

    /// The colourings that some partitions stand for, given their numbers by classes.
    fn colourings(&self, partitions: &Sums) -> BigUint {
        let by_classes = partitions.0.iter().enumerate().rev();
        by_classes.fold(BigUint::ZERO, |more, (classes, own)| {
            own + more * self.k.saturating_sub(classes as Colour)
        })
    }
}

/// Removes the vertices that give a factor, and tallies those. `None` if the count is plainly 0.
fn without_factors<'a>(
    graph: &'a Arc<Adjacency>,
    k: Colour,
    factors: &mut BTreeMap<Colour, u32>,
    meter: &mut Meter<'_>,
) -> Result<Option<Reduction<'a>>, Stop> {
    let mut rest = Reduction::new(graph);
    rest.remove_while(meter, |rest, vertex| {
        let degree = rest.degree(vertex);
        let is_factor = degree <= WIDEST_FACTOR && is_clique(graph, rest.neighbours(vertex));
        if is_factor {
            *factors.entry(k.saturating_sub(degree)).or_default() += 1;
        }
        is_factor
    })?;
    Ok((!factors.contains_key(&0) && mycielski::bound(graph, meter)? <= k).then_some(rest))
}

fn is_clique(graph: &Adjacency, vertices: impl Iterator<Item = Vertex> + Clone) -> bool {
    let mut rest = vertices;
    while let Some(vertex) = rest.next() {
        if !rest.clone().all(|other| graph.are_adjacent(vertex, other)) {
            return false;
        }
    }
    true
}

impl Counter for Components {
    fn scheme(&self) -> String {
        "components, by sweeps and by subtrees of partitions".to_owned()
    }

    fn units(&self) -> u64 {
        self.units
    }

    fn fingerprint(&self) -> u64 {
        self.trees.iter().map(|(_, tree)| tree.fingerprint()).fold(0, rng::mix)
    }

    fn worker(&self) -> Worker<'_> {
        let mut workers: Vec<Option<Worker<'_>>> = self.trees.iter().map(|_| None).collect();
        Box::new(move |unit, meter, sums| {
            let slot = self.trees.partition_point(|&(first, _)| first <= unit);
            let Some(place) = slot.checked_sub(1) else {
                return self.sweep_all(meter).map(|product| sums.add(0, product));
            };
            let ((first, tree), mut partitions) = (&self.trees[place], Sums::default());
            let worker = workers[place].get_or_insert_with(|| tree.worker());
            let walked = worker(unit - first, meter, &mut partitions);
            sums.add(slot, self.colourings(&partitions));
            walked
        })
    }

    fn formula(&self) -> Formula {
        let powers = self.factors.iter().map(|(&factor, &times)| BigUint::from(factor).pow(times));
        // Without a sweep sum 0 is 1, and a count that is cut short should not wait for it.
        let slots = usize::from(self.sweeps.is_empty())..=self.trees.len();
        let factors = slots.map(|slot| vec![Term { slot, weight: 1.into() }]);
        Formula { scale: powers.product(), factors: factors.collect(), divisor: 1 }
    }

    // The last component is the largest, and all but always takes most of the time.
    fn pace(&self) -> Option<Pace<'_>> {
        self.trees.last()?.1.pace()
    }

    fn core_seconds(&self, search: &Search) -> Option<Magnitude> {
        self.trees.last()?.1.core_seconds(search)
    }
}
