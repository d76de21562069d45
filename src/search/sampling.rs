//! Independent random solutions: from any sampler, or from any tree by their ranks.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::backtrack::Sink;
use super::ordered::metered;
use super::ranks::{Batch, Ranks};
use super::tree::{AnySolution, ErasedTree, Order, Pause, Split, Walker};
use super::{Meter, Stop};
use crate::rng::Rng;

/// The subtrees that a tree is cut into. A sample costs a walk of one.
const UNITS: usize = 1 << 12;

/// Gives `sink` `count` results of `draw`. Each has a random stream of its own, so threads change none.
pub(crate) fn each<S: Send + 'static>(
    count: u64,
    meter: &mut Meter<'_>,
    sink: &mut Sink<'_, S>,
    draw: &(dyn Fn(&mut Rng, &mut Meter<'_>) -> Result<S, Stop> + Sync),
) -> Result<(), Stop> {
    let seed = meter.search.seed;
    let new_worker = || {
        Box::new(move |sample, meter: &mut Meter<'_>| {
            draw(&mut Rng::stream(seed, "sample", sample), meter)
                .map(|solution| Box::new(solution) as AnySolution)
        }) as _
    };
    metered(count, meter, &new_worker, &mut |solution: AnySolution| {
        sink(*solution.downcast().expect("`draw` made it"))
    })
}

/// Makes a solution as likely as the weight of its [class](super::tree::Tree::class).
#[derive(Clone, Copy)]
pub(crate) struct Weights<'a> {
    pub(crate) class: &'a (dyn Fn(AnySolution) -> usize + Sync),
    pub(crate) of_class: &'a (dyn Fn(usize) -> BigUint + Sync),
}

/// A tree whose subtrees are counted, so that a sample need walk only the one that holds its rank.
pub(crate) struct RankedTree<'a> {
    tree: &'a ErasedTree,
    weights: Option<Weights<'a>>,
    split: Split,
    ranks: Ranks,
}

/// A sample's place in its batch, its subtree, and its rank within that.
type Wanted = (usize, usize, BigUint);

impl<'a> RankedTree<'a> {
    /// Without `weights`, all solutions are equally likely.
    pub(crate) fn new(
        tree: &'a ErasedTree,
        weights: Option<Weights<'a>>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let (split, finished) = Split::new(tree, Order::Natural, UNITS, meter.search);
        finished?;
        let units = &split.units;
        let weight = move |class| weights.map_or(1u8.into(), |weights| (weights.of_class)(class));
        let counter = || {
            let mut walker = tree.walker(Order::Natural);
            Box::new(move |unit: u64, meter: &mut Meter<'_>| {
                let (unit, mut classes) = (&units[unit as usize], Vec::new());
                meter.stats += unit.lead;
                walker.begin(&unit.path);
                walker.finish(meter, &mut classes)?;
                let found = classes.into_iter().enumerate().filter(|&(_, solutions)| solutions > 0);
                Ok(found.map(|(class, solutions)| weight(class) * solutions).sum::<BigUint>())
            }) as _
        };
        let ranks = Ranks::count(units.len() as u64, &counter, meter)?;
        meter.stats += split.tail;
        Ok(Self { tree, weights, split, ranks })
    }

    /// A solution for each stream. Those of one subtree share a walk.
    pub(crate) fn draw(
        &self,
        rngs: &mut [Rng],
        meter: &mut Meter<'_>,
    ) -> Result<Batch<AnySolution>, Stop> {
        if self.ranks.is_empty() {
            return Ok(None);
        }
        let drawn = rngs.iter_mut().map(|rng| self.ranks.draw(rng)).enumerate();
        let mut wanted: Vec<Wanted> =
            drawn.map(|(place, (unit, rank))| (place, unit, rank)).collect();
        wanted.sort_unstable_by(|a, b| (a.1, &a.2).cmp(&(b.1, &b.2)));
        let visits: &Vec<_> = &wanted.chunk_by(|a, b| a.1 == b.1).collect();
        let visitor = || {
            let mut walker = self.tree.walker(Order::Natural);
            Box::new(move |visit: u64, meter: &mut Meter<'_>| {
                self.find(visits[visit as usize], &mut *walker, meter)
            }) as _
        };
        let mut batch: Vec<Option<AnySolution>> = wanted.iter().map(|_| None).collect();
        metered(visits.len() as u64, meter, &visitor, &mut |found: Vec<(usize, AnySolution)>| {
            found.into_iter().for_each(|(place, solution)| batch[place] = Some(solution));
            ControlFlow::Continue(())
        })?;
        Ok(batch.into_iter().collect())
    }

    /// The solutions at some ascending ranks of one subtree, each with its place.
    fn find(
        &self,
        wanted: &[Wanted],
        walker: &mut (dyn Walker + 'static),
        meter: &mut Meter<'_>,
    ) -> Result<Vec<(usize, AnySolution)>, Stop> {
        walker.begin(&self.split.units[wanted[0].1].path);
        let (mut passed, mut found) = (BigUint::ZERO, Vec::new());
        for (place, _, rank) in wanted {
            while passed <= *rank {
                while walker.stretch(u64::MAX, meter, None)? != Pause::Solution {}
                match self.weights {
                    Some(Weights { class, of_class }) => {
                        passed += of_class(class(walker.solution()))
                    }
                    None => passed += 1u8,
                }
            }
            found.push((*place, walker.solution()));
        }
        Ok(found)
    }
}
