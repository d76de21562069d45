//! Rows against the short cycles of a circuit, made when they are violated (Dantzig, Fulkerson and Johnson).

use super::rows::{Row, fewer_than};
use super::simplex::Variable;
use crate::model::learning::trail::Trail;
use crate::model::propagate::graph::components;
use crate::model::propagate::reasoning::Atom;

/// Groups of nodes are tried that the edges of more than each of these weights join.
const WEIGHTS: [f64; 3] = [1e-4, 0.45, 0.9];

/// Some nodes, but not all, have fewer arcs among them than they are. `arcs` has the flag for each two nodes.
pub(super) fn subtours(arcs: &[Vec<Atom>], columns: &[Variable], root: &Trail) -> Vec<Row> {
    let value = |arc: Atom| {
        let own = columns[arc.side.index() as usize].value;
        arc.side.sign() as f64 * own + arc.indicator().offset as f64
    };
    let pairs = (0..arcs.len()).flat_map(|from| (0..from).map(move |to| (from, to)));
    let edges = pairs.map(|(a, b)| (a as u32, b as u32, value(arcs[a][b]) + value(arcs[b][a])));
    let edges: Vec<_> = edges.filter(|edge| edge.2 > WEIGHTS[0]).collect();
    let violated = |weight: f64| {
        let heavy = edges.iter().filter(|edge| edge.2 > weight);
        let groups =
            components(arcs.len(), heavy.flat_map(|&(a, b, _)| [(a, b), (b, a)]).collect());
        let mut crossing = vec![0.0; arcs.len()];
        for &(a, b, weight) in
            edges.iter().filter(|it| groups[it.0 as usize] != groups[it.1 as usize])
        {
            [a, b].into_iter().for_each(|node| crossing[groups[node as usize] as usize] += weight);
        }
        let leaders = (0..arcs.len()).filter(|&it| groups[it] == it as u32 && crossing[it] < 1.9);
        let row = |leader: usize| {
            let (inside, outside): (Vec<_>, Vec<_>) =
                (0..arcs.len()).partition(|&node| groups[node] == leader as u32);
            let nodes = if inside.len() <= outside.len() { inside } else { outside };
            let among = nodes.iter().flat_map(|&from| nodes.iter().map(move |&to| arcs[from][to]));
            fewer_than(nodes.len(), among, root).filter(|_| !nodes.is_empty())
        };
        Some(Vec::from_iter(leaders.filter_map(row))).filter(|rows| !rows.is_empty())
    };
    WEIGHTS.into_iter().find_map(violated).unwrap_or_default()
}
