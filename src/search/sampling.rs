//! Independent random solutions: from any sampler, or from any tree by their ranks.

use std::ops::ControlFlow;

use super::backtrack::Sink;
use super::ordered::metered;
use super::tree::{AnySolution, AnyTree, ErasedTree, Order, Pause, Split};
use super::{Event, Meter, Stop};
use crate::rng::Rng;

/// The subtrees that a tree is cut into. A sample costs a walk of one.
const UNITS: usize = 1 << 12;
/// The most samples that are found together, and held until they are all there.
const BATCH: u64 = 1 << 14;

/// Gives `sink` `count` results of `draw`. Each has a random stream of its own, so threads change none.
pub(crate) fn each<S: Send + 'static>(
    count: u64,
    meter: &mut Meter<'_>,
    sink: &mut Sink<'_, S>,
    draw: &(dyn Fn(&mut Rng, &mut Meter<'_>) -> Result<S, Stop> + Sync),
) -> Result<(), Stop> {
    let seed = meter.search.seed;
    let hand = || {
        Box::new(move |sample, meter: &mut Meter<'_>| {
            draw(&mut Rng::stream(seed, "sample", sample), meter)
                .map(|solution| Box::new(solution) as AnySolution)
        }) as _
    };
    metered(count, meter, &hand, &mut |solution: AnySolution| {
        sink(*solution.downcast().expect("`draw` made it"))
    })
}

impl<S> AnyTree<S> {
    /// Gives `sink` `count` exactly uniform solutions, and says whether there are any.
    pub(crate) fn sample(
        &self,
        count: u64,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, S>,
    ) -> Result<bool, Stop> {
        by_rank(self, count, meter, &mut |solution| sink(self.restore(solution)))
    }
}

/// Counts each subtree, draws ranks among all solutions, and walks the subtrees that hold those.
fn by_rank(
    tree: &ErasedTree,
    count: u64,
    meter: &mut Meter<'_>,
    sink: &mut Sink<'_, AnySolution>,
) -> Result<bool, Stop> {
    meter.search.tell(Event::Phase("counting"));
    let (split, finished) = Split::new(tree, Order::Natural, UNITS, meter.search);
    finished?;
    let firsts = first_ranks(tree, &split, meter)?;
    let total = firsts[split.units.len()];
    meter.search.tell(Event::Phase("sampling"));
    let mut rng = Rng::stream(meter.search.seed, "sample", 0);
    for first in (0..count).step_by(BATCH as usize).filter(|_| total > 0) {
        // Each is a rank, and the place of its sample in the batch.
        let mut wanted: Vec<(u64, usize)> = (0..BATCH.min(count - first) as usize)
            .map(|place| (rng.below_u64(total), place))
            .collect();
        wanted.sort_unstable();
        let unit_of = |rank| firsts.partition_point(|&first| first <= rank) - 1;
        let visits: Vec<_> = wanted.chunk_by(|a, b| unit_of(a.0) == unit_of(b.0)).collect();
        let (visits, split, firsts) = (&visits, &split, &firsts);
        let hand = || {
            let mut walker = tree.walker(Order::Natural);
            Box::new(move |visit: u64, meter: &mut Meter<'_>| {
                let unit = unit_of(visits[visit as usize][0].0);
                walker.begin(&split.units[unit].path);
                let (mut passed, mut found) = (firsts[unit], Vec::new());
                for &(rank, place) in visits[visit as usize] {
                    while passed <= rank {
                        passed +=
                            u64::from(walker.stretch(u64::MAX, meter, None)? == Pause::Solution);
                    }
                    found.push((place, walker.solution()));
                }
                Ok(found)
            }) as _
        };
        let mut batch: Vec<Option<AnySolution>> = wanted.iter().map(|_| None).collect();
        metered(visits.len() as u64, meter, &hand, &mut |found: Vec<(usize, AnySolution)>| {
            found.into_iter().for_each(|(place, solution)| batch[place] = Some(solution));
            ControlFlow::Continue(())
        })?;
        if batch.into_iter().flatten().try_for_each(&mut *sink).is_break() {
            break;
        }
    }
    Ok(total > 0)
}

/// The number of solutions before each subtree, and last the number of all.
fn first_ranks(tree: &ErasedTree, split: &Split, meter: &mut Meter<'_>) -> Result<Vec<u64>, Stop> {
    let hand = || {
        let mut walker = tree.walker(Order::Natural);
        Box::new(move |unit: u64, meter: &mut Meter<'_>| {
            let (unit, mut classes) = (&split.units[unit as usize], Vec::new());
            meter.stats += unit.lead;
            walker.begin(&unit.path);
            while walker.stretch(u64::MAX, meter, Some(&mut classes))? != Pause::Finished {}
            Ok(classes.iter().sum::<u64>())
        }) as _
    };
    let mut firsts = vec![0];
    metered(split.units.len() as u64, meter, &hand, &mut |solutions: u64| {
        firsts.push(firsts[firsts.len() - 1] + solutions);
        ControlFlow::Continue(())
    })?;
    meter.stats += split.tail;
    Ok(firsts)
}
