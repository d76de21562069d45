//! Depth-first search of a directed graph whose nodes are numbers.

use crate::model::uses::ByVariable;

/// The nodes as the search leaves them. `target` gives the node that an edge leads to.
pub(super) fn finishing_order<E: Copy>(
    edges: &ByVariable<E>,
    nodes: usize,
    target: impl Fn(&E) -> u32,
) -> Vec<u32> {
    let (mut is_seen, mut order, mut path) = (vec![false; nodes], Vec::new(), Vec::new());
    let mut is_new = |node: u32| !std::mem::replace(&mut is_seen[node as usize], true);
    for first in 0..nodes as u32 {
        path.extend(is_new(first).then_some((first, 0)));
        while let Some((node, next)) = path.pop() {
            let rest = &edges.of(node)[next..];
            match rest.iter().position(|edge| is_new(target(edge))) {
                Some(own) => path.extend([(node, next + own + 1), (target(&rest[own]), 0)]),
                None => order.push(node),
            }
        }
    }
    order
}

/// For each node, one node that stands for its strongly connected component (Kosaraju).
pub(crate) fn components(nodes: usize, edges: Vec<(u32, u32)>) -> Vec<u32> {
    let back = ByVariable::new(nodes, edges.iter().map(|&(from, to)| (to, from)).collect());
    let order = finishing_order(&ByVariable::new(nodes, edges), nodes, |&to| to);
    let (mut leaders, mut reached) = (vec![None; nodes], Vec::new());
    for leader in order.into_iter().rev() {
        reached.push(leader);
        while let Some(node) = reached.pop() {
            if leaders[node as usize].is_none() {
                leaders[node as usize] = Some(leader);
                reached.extend(back.of(node).iter().filter(|&&it| leaders[it as usize].is_none()));
            }
        }
    }
    leaders.into_iter().flatten().collect()
}
