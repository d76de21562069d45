//! Counting by dynamic programming over a front that moves through the graph.
//!
//! The front is the coloured vertices that have uncoloured neighbours. All that matters of the
//! colours so far is which vertices of the front share one, so a state is a partition of the front.

use std::cmp::Reverse;
use std::collections::HashMap;

use num_bigint::BigUint;

use crate::problems::adjacency::{Adjacency, Vertex};
use crate::problems::color::{Colour, Colouring, free_colour};
use crate::rng::Rng;
use crate::search::bits::Ones;
use crate::search::ranks::{self, Batch};
use crate::search::{Meter, Stop};

/// A front may have this many partitions. That leaves it at most 22 vertices and 11 classes.
const MOST_STATES: u64 = 2_500_000;
/// Samples need the states of all fronts at once, in at most this much memory.
const MOST_BYTES: f64 = 1e9;
/// What a state takes besides the digits of its count.
const STATE_BYTES: f64 = 100.0;

/// The class of each vertex of the front in four bits, numbered in the order of first use.
type Partition = u128;

/// One vertex joins the front at its end. The sets are of places in the front.
struct Step {
    vertex: Vertex,
    width: usize,
    neighbours: Ones,
    staying: Ones,
}

pub(super) struct Sweep(Vec<Step>);

/// For the front before each step and after the last, the ways to finish from each partition.
pub(super) struct Completions(Vec<HashMap<Partition, BigUint>>);

impl Sweep {
    /// A way through a connected graph, unless its front gets too wide.
    pub(super) fn plan(
        graph: &Adjacency,
        k: Colour,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Stop> {
        let widest = widest_front(k);
        let mut waiting: Vec<usize> = graph.vertices().map(|vertex| graph.degree(vertex)).collect();
        let mut is_swept = vec![false; graph.order()];
        let (mut front, mut steps): (Vec<Vertex>, _) = (Vec::new(), Vec::new());
        let mut next = graph.vertices().min_by_key(|&vertex| graph.degree(vertex));
        while let Some(vertex) = next {
            meter.poll()?;
            is_swept[vertex as usize] = true;
            graph.neighbours(vertex).iter().for_each(|&other| waiting[other as usize] -= 1);
            front.push(vertex);
            steps.push(Step {
                vertex,
                width: front.len() - 1,
                neighbours: places(&front, |other| graph.are_adjacent(vertex, other)),
                staying: places(&front, |other| waiting[other as usize] > 0),
            });
            front.retain(|&other| waiting[other as usize] > 0);
            if front.len() > widest {
                return Ok(None);
            }
            // Work towards dropping the vertex that waits for the fewest.
            next =
                front.iter().min_by_key(|&&other| waiting[other as usize]).and_then(|&nearest| {
                    let open = graph.neighbours(nearest).iter().filter(|&&v| !is_swept[v as usize]);
                    let links = |vertex: Vertex| graph.degree(vertex) - waiting[vertex as usize];
                    open.copied().min_by_key(|&v| (Reverse(links(v)), waiting[v as usize]))
                });
        }
        Ok(Some(Self(steps)))
    }

    /// Each state that it expands counts as a node.
    pub(super) fn count(&self, k: Colour, meter: &mut Meter<'_>) -> Result<BigUint, Stop> {
        let mut ways = HashMap::from([(0, BigUint::from(1u8))]);
        for step in &self.0 {
            let mut next: HashMap<Partition, BigUint> = HashMap::with_capacity(ways.len());
            for (partition, ways) in ways {
                meter.poll()?;
                meter.pay_nodes(1)?;
                for (class, colours) in step.choices(partition, k) {
                    let sum = next.entry(step.after(partition, class)).or_default();
                    match colours {
                        1 => *sum += &ways,
                        _ => *sum += &ways * colours,
                    }
                }
            }
            ways = next;
        }
        Ok(ways.into_values().sum())
    }

    /// The table for [`draw`](Self::draw), unless it is too large. Each state counts as a node.
    pub(super) fn completions(
        &self,
        k: Colour,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Completions>, Stop> {
        let (mut fronts, mut bytes) = (vec![HashMap::from([(0, BigUint::ZERO)])], 0.0);
        // Each vertex but the first has a coloured neighbour, and so at most k − 1 choices.
        let bytes_per_step = libm::log2(f64::from(k.max(2) - 1)) / 8.0;
        for (done, step) in self.0.iter().enumerate() {
            let mut next = HashMap::new();
            for &partition in fronts[done].keys() {
                meter.poll()?;
                meter.pay_nodes(1)?;
                let choices = step.choices(partition, k);
                next.extend(
                    choices.map(|(class, _)| (step.after(partition, class), BigUint::ZERO)),
                );
            }
            bytes +=
                next.len() as f64 * (STATE_BYTES + bytes_per_step * (self.0.len() - done) as f64);
            if bytes > MOST_BYTES {
                return Ok(None);
            }
            fronts.push(next);
        }
        fronts[self.0.len()].values_mut().for_each(|ways| *ways += 1u8);
        for (done, step) in self.0.iter().enumerate().rev() {
            let (own, later) = fronts.split_at_mut(done + 1);
            for (&partition, ways) in &mut own[done] {
                meter.poll()?;
                *ways = step.weighed(partition, k, &later[0]).map(|(_, ways)| ways).sum();
            }
        }
        Ok(Some(Completions(fronts)))
    }

    /// A uniform colouring for each stream.
    pub(super) fn draw(
        &self,
        k: Colour,
        Completions(fronts): &Completions,
        rngs: &mut [Rng],
        meter: &mut Meter<'_>,
    ) -> Result<Batch<Colouring>, Stop> {
        if fronts[0][&0] == BigUint::ZERO {
            return Ok(None);
        }
        let draw = |rng: &mut Rng| {
            let (mut colouring, mut front, mut partition) = (vec![0; self.0.len()], Vec::new(), 0);
            for (step, next) in self.0.iter().zip(&fronts[1..]) {
                meter.poll()?;
                let class = ranks::choose(step.weighed(partition, k, next), rng);
                let member = (0..step.width).find(|&place| class_at(partition, place) == class);
                let colour =
                    member.map_or_else(|| free_colour(k, &front, rng), |place| front[place]);
                colouring[step.vertex as usize] = colour;
                front.push(colour);
                front = step.staying.map(|place| front[place]).collect();
                partition = step.after(partition, class);
            }
            Ok(colouring)
        };
        rngs.iter_mut().map(draw).collect::<Result<_, _>>().map(Some)
    }
}

impl Step {
    /// The classes that the new vertex may join or open, and how many colours each stands for.
    fn choices(&self, partition: Partition, k: Colour) -> impl Iterator<Item = (usize, Colour)> {
        let classes = classes_at(partition, Ones::first(self.width)).count_ones();
        let free = Ones::first(classes as usize).0 & !classes_at(partition, self.neighbours);
        let opened = (classes < k).then(|| (classes as usize, k - classes));
        Ones(free).map(|class| (class, 1)).chain(opened)
    }

    /// The same classes, with the colourings that follow from each.
    fn weighed(
        &self,
        partition: Partition,
        k: Colour,
        next: &HashMap<Partition, BigUint>,
    ) -> impl Iterator<Item = (usize, BigUint)> {
        let weigh = move |(class, colours)| (class, &next[&self.after(partition, class)] * colours);
        self.choices(partition, k).map(weigh)
    }

    /// The partition of the next front, if the new vertex joins `class`.
    fn after(&self, partition: Partition, class: usize) -> Partition {
        let joined = partition | (class as Partition) << (4 * self.width);
        let (mut numbers, mut used) = ([None; 16], 0);
        let renumbered = self.staying.map(|place| {
            *numbers[class_at(joined, place)].get_or_insert_with(|| {
                used += 1;
                used - 1
            })
        });
        renumbered.enumerate().map(|(place, class): (_, Partition)| class << (4 * place)).sum()
    }
}

fn class_at(partition: Partition, place: usize) -> usize {
    (partition >> (4 * place)) as usize % 16
}

/// The set of the classes at some places.
fn classes_at(partition: Partition, places: Ones) -> u64 {
    places.fold(0, |classes, place| classes | 1 << class_at(partition, place))
}

fn places(front: &[Vertex], is_wanted: impl Fn(Vertex) -> bool) -> Ones {
    Ones(front.iter().rev().fold(0, |places, &vertex| 2 * places + u64::from(is_wanted(vertex))))
}

/// The most vertices whose partitions into at most `k` classes are few enough.
fn widest_front(k: Colour) -> usize {
    // Stirling numbers of the second kind, by number of classes, for one width after another.
    let mut partitions = vec![0; k.clamp(2, 16) as usize + 1];
    partitions[1] = 1;
    let mut width = 0;
    while partitions.iter().sum::<u64>() <= MOST_STATES {
        width += 1;
        for classes in (1..partitions.len()).rev() {
            partitions[classes] = partitions[classes] * classes as u64 + partitions[classes - 1];
        }
    }
    width
}
