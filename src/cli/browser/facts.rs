//! An instance as it was read, for the controls that change it by hand.

use serde_json::{Value, json};

use crate::cli::presenter::Instance;
use crate::draw::graph::{MOST_EDGES, MOST_VERTICES};
use crate::problems::queens::Square;
use crate::problems::{Coloring, Graph, Hamilton, Queens, SubsetSum, Sudoku};

/// Nobody changes a longer list by hand.
const MOST_LISTED: usize = 5000;

pub(super) fn of(instance: &dyn Instance) -> Value {
    let (problem, own) = (instance.problem(), instance.problem_as_any());
    let graph = own.downcast_ref().map(|it: &Coloring| &it.named);
    let graph = graph.or(own.downcast_ref().map(|it: &Hamilton| &it.named));
    let amounts = |sum: &SubsetSum| {
        let items = 0..sum.amounts.values().len() as u32;
        (items.len() <= MOST_LISTED).then(|| Vec::from_iter(items.map(|item| instance.name(item))))
    };
    json!({
        "description": problem.description(),
        "methods": problem.usable_methods(),
        "board": own.downcast_ref().map(board),
        "graph": graph.and_then(drawing),
        "amounts": own.downcast_ref().and_then(amounts),
        "clues": own.downcast_ref().map(|sudoku: &Sudoku| &sudoku.0.clues.cells),
    })
}

/// Its lists are left out if they are long, or not all that constrains it.
fn board(Queens { n, constraints, .. }: &Queens) -> Value {
    let pairs = |squares: &[Square]| Vec::from_iter(squares.iter().map(|it| [it.row, it.column]));
    let (given, blocked) = (constraints.given(), constraints.blocked());
    let is_listed = given.len() + blocked.len() <= MOST_LISTED && constraints.excluded().is_empty();
    let squares = is_listed.then(|| json!({ "given": pairs(given), "blocked": pairs(blocked) }));
    json!({ "n": n, "squares": squares })
}

fn drawing(Graph { graph, names, fixed, arcs }: &Graph) -> Option<Value> {
    (graph.order() <= MOST_VERTICES && graph.size() <= MOST_EDGES).then(|| {
        json!({
            "names": Vec::from_iter(graph.vertices().map(|vertex| names.of(vertex).to_string())),
            "edges": Vec::from_iter(graph.edges()),
            "isPlain": fixed.is_empty() && arcs.is_none(),
        })
    })
}
