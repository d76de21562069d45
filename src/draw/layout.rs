//! Where to draw a graph's vertices: distances on the page follow distances in the graph.
//!
//! The stress is lowered by stochastic gradient descent (Zheng, Pawar and Goodman). An edge is
//! about 1 long.

use std::f64::consts::TAU;

use crate::problems::adjacency::{Adjacency, Vertex};
use crate::rng::Rng;

pub(super) type Point = (f64, f64);

const SWEEPS: usize = 30;
/// Small graphs get several tries, up to this many pairs of vertices in all.
const PAIRS_TRIED: usize = 100_000;
const MOST_TRIES: usize = 24;
/// Vertices that end up nearer than this are pushed apart.
const LEAST_GAP: f64 = 0.45;

/// An edge that passes nearer than this to a third vertex seems to end there.
const CLEARANCE: f64 = 0.25;
/// With more edges than this, some always pass near a vertex.
const MOST_EDGES_CLEARED: usize = 120;

struct Pair {
    ends: [usize; 2],
    distance: f64,
}

/// Whether there are too many edges for any shape to show, so that a ring is clearer.
pub(super) fn is_tangled(graph: &Adjacency) -> bool {
    graph.order() > 4 && 5 * graph.size() > graph.order() * (graph.order() + 1)
}

/// The vertices around a circle, in this order.
pub(super) fn ring(order: &[Vertex]) -> Vec<Point> {
    let mut points = vec![(0.0, 0.0); order.len()];
    let radius = (0.6 * order.len() as f64 / TAU).max(1.2);
    for (place, &vertex) in order.iter().enumerate() {
        let (sine, cosine) = (TAU * place as f64 / order.len() as f64).sin_cos();
        points[vertex as usize] = (radius * sine, -radius * cosine);
    }
    points
}

/// The same points for the same graph, every time.
pub(super) fn place(graph: &Adjacency) -> Vec<Point> {
    if is_tangled(graph) {
        return ring(&graph.vertices().collect::<Vec<_>>());
    }
    let mut pairs = pairs(graph);
    let mut rng = Rng::new(0);
    let tries = (0..(PAIRS_TRIED / (pairs.len() + 1)).clamp(1, MOST_TRIES)).map(|_| {
        let mut points = descend(graph.order(), &mut pairs, &mut rng);
        tidy(graph, &mut points, &pairs);
        (stress(&points, &pairs) + grazes(graph, &points).len() as f64, points)
    });
    tries.min_by(|one, other| one.0.total_cmp(&other.0)).map(|best| best.1).unwrap_or_default()
}

/// The least distance between two points, though never so small that the picture is huge.
pub(super) fn closest_gap(points: &[Point]) -> f64 {
    let gaps = (0..points.len()).flat_map(|u| (0..u).map(move |v| gap(points[u], points[v])));
    gaps.fold(1.0, f64::min).max(0.8 * LEAST_GAP)
}

fn gap(from: Point, to: Point) -> f64 {
    (from.0 - to.0).hypot(from.1 - to.1)
}

/// Every pair of vertices. Those in different components count as a little further apart than any others.
fn pairs(graph: &Adjacency) -> Vec<Pair> {
    let mut found = Vec::new();
    for source in graph.vertices() {
        let mut distances = vec![None; graph.order()];
        distances[source as usize] = Some(0);
        let mut queue = std::collections::VecDeque::from([(source, 0)]);
        while let Some((vertex, distance)) = queue.pop_front() {
            for &next in graph.neighbours(vertex) {
                if distances[next as usize].is_none() {
                    distances[next as usize] = Some(distance + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
        found
            .extend((0..source as usize).map(|other| ([source as usize, other], distances[other])));
    }
    let apart = found.iter().filter_map(|pair| pair.1).max().unwrap_or(0) + 1;
    let pair = |(ends, distance): (_, Option<u32>)| Pair {
        ends,
        distance: distance.unwrap_or(apart).into(),
    };
    found.into_iter().map(pair).collect()
}

fn descend(order: usize, pairs: &mut [Pair], rng: &mut Rng) -> Vec<Point> {
    let mut coordinate = || rng.below(1 << 20) as f64 / f64::from(1 << 20);
    let mut points: Vec<Point> = (0..order).map(|_| (coordinate(), coordinate())).collect();
    let first_rate = pairs.iter().map(|pair| pair.distance.powi(2)).fold(1.0, f64::max);
    for sweep in 0..SWEEPS {
        let rate = first_rate * (0.01 / first_rate).powf(sweep as f64 / (SWEEPS - 1) as f64);
        rng.shuffle(pairs);
        for pair in &*pairs {
            adjust(&mut points, pair.ends, pair.distance, (rate / pair.distance.powi(2)).min(1.0));
        }
    }
    points
}

/// Pushes vertices off edges and off one another.
fn tidy(graph: &Adjacency, points: &mut [Point], pairs: &[Pair]) {
    for _ in 0..SWEEPS {
        for (vertex, (x, y)) in grazes(graph, points) {
            points[vertex] = (points[vertex].0 + x, points[vertex].1 + y);
        }
        for &Pair { ends: [u, v], .. } in pairs {
            if gap(points[u], points[v]) < LEAST_GAP {
                adjust(points, [u, v], LEAST_GAP, 1.0);
            }
        }
    }
}

/// Moves two points this share of the way to being `distance` apart.
fn adjust(points: &mut [Point], [u, v]: [usize; 2], distance: f64, share: f64) {
    let present = gap(points[u], points[v]).max(1e-9);
    let pull = share * (present - distance) / (2.0 * present);
    let (x, y) = (pull * (points[u].0 - points[v].0), pull * (points[u].1 - points[v].1));
    points[u] = (points[u].0 - x, points[u].1 - y);
    points[v] = (points[v].0 + x, points[v].1 + y);
}

fn stress(points: &[Point], pairs: &[Pair]) -> f64 {
    let error =
        |&Pair { ends: [u, v], distance }: &Pair| gap(points[u], points[v]) / distance - 1.0;
    pairs.iter().map(|pair| error(pair).powi(2)).sum()
}

/// Each vertex that an edge passes too near, with a small step away from that edge.
fn grazes(graph: &Adjacency, points: &[Point]) -> Vec<(usize, Point)> {
    let mut grazes = Vec::new();
    for (u, v) in graph.edges().filter(|_| graph.size() <= MOST_EDGES_CLEARED) {
        let (from, to) = (points[u as usize], points[v as usize]);
        let length = gap(from, to);
        let (x, y) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
        for (vertex, by) in points.iter().enumerate() {
            let along = (by.0 - from.0) * x + (by.1 - from.1) * y;
            let aside = (by.1 - from.1) * x - (by.0 - from.0) * y;
            if aside.abs() < CLEARANCE && along > 0.01 && along < length - 0.01 {
                let step = (CLEARANCE / 8.0).copysign(aside);
                grazes.push((vertex, (-y * step, x * step)));
            }
        }
    }
    grazes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cycle_comes_out_round() {
        let graph = Adjacency::new(12, &(0..12).map(|u| (u, (u + 1) % 12)).collect::<Vec<_>>());
        let points = place(&graph);
        let across: Vec<f64> = (0..6).map(|u| gap(points[u], points[u + 6])).collect();
        assert!(across.iter().all(|width| (width / across[0] - 1.0).abs() < 0.05), "{across:?}");
        assert_eq!(points, place(&graph));
    }
}
