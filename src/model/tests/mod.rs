mod cases;
mod known;
mod plans;
mod proofs;
mod random;
mod repair;
mod replanning;

use super::propagate::network::Network;
use super::{Flat, Model, Var};
use crate::Search;

fn search() -> Search {
    Search::new().threads(1)
}

fn listed(model: &Model) -> Vec<Vec<i64>> {
    let mut listed: Vec<_> = crate::solutions(model, &search())
        .unwrap()
        .map(|solution| solution.unwrap().values)
        .collect();
    listed.sort();
    listed
}

/// Values of the stated model as those of its flat one, unless the root has ruled them out.
fn placed(flat: &Flat, root: &Network, stated: &[i64]) -> Option<Vec<i64>> {
    let (views, mut values) = (&flat.layout.projection.views, Vec::from_iter(root.store.lows()));
    for (view, value) in views.iter().zip(stated) {
        values[view.index as usize] = value - view.offset;
    }
    let is_left = |(&view, &value): (&Var, &i64)| {
        root.store.contains(view, value) && view.of(&values) == value
    };
    views.iter().zip(stated).all(is_left).then_some(values)
}

/// A solution with the values that follow for the flat model's own variables.
fn completed(flat: &Flat, root: &Network, values: &[i64]) -> Vec<i64> {
    let mut network = root.clone();
    let views = flat.layout.projection.views.iter();
    let pruned = views.copied().try_for_each(|view| network.store.fix(view, view.of(values)));
    assert!(network.settle(pruned, &search()).unwrap());
    network.store.lows().collect()
}
