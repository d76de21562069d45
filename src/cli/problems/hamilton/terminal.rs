//! A route on a terminal.

use console::measure_text_width;

use crate::formats::instances::graph::Graph;
use crate::human::{counted, grouped, printable};
use crate::problems::adjacency::Vertex;
use crate::problems::hamilton::{GAP, Route, Shape};

/// The most vertices that are shown, and how many stand for a longer route.
pub(super) const LONGEST_SHOWN: usize = 500;
const SAMPLE: usize = 6;

/// The names with arrows between, wrapped to the terminal.
pub(super) fn draw(route: &[Vertex], shape: Shape, named: &Graph, width: usize) -> String {
    let name = |&vertex| printable(&named.names.of(vertex).to_string()).into_owned();
    if route.len() > LONGEST_SHOWN {
        let first: Vec<String> = route[..SAMPLE].iter().map(name).collect();
        let rest = grouped(route.len() - SAMPLE);
        return format!(
            "{} … and {rest} more vertices; save them with -o FILE\n",
            first.join(" → ")
        );
    }
    let (mut text, mut column) = (String::new(), 0);
    for name in route.iter().chain(route.first().filter(|_| shape == Shape::Circuit)).map(name) {
        let length = measure_text_width(&name);
        if column > 0 {
            let fits = column + length + 5 <= width;
            text += if fits { " → " } else { " →\n" };
            column = if fits { column + 3 } else { 0 };
        }
        text += &name;
        column += length;
    }
    text + "\n"
}

fn paths(route: &Route) -> impl Iterator<Item = &[Vertex]> {
    route.split(|&vertex| vertex == GAP).filter(|path| !path.is_empty())
}

/// Each path of a route that is being watched.
pub(super) fn sketch(route: &Route, named: &Graph, width: usize) -> String {
    paths(route).map(|path| draw(path, Shape::Path, named, width)).collect()
}

/// The length and the growing end of such a route, or how many paths it has.
pub(super) fn summary(route: &Route, named: &Graph) -> String {
    if route.contains(&GAP) {
        let edges: usize = paths(route).map(|path| path.len() - 1).sum();
        return format!(
            "{} taken, in {}\n",
            counted(edges, "edge"),
            counted(paths(route).count(), "path")
        );
    }
    let name = |&vertex| printable(&named.names.of(vertex).to_string()).into_owned();
    let last: Vec<String> = route[route.len().saturating_sub(SAMPLE)..].iter().map(name).collect();
    format!("a path of {}\n… {}\n", counted(route.len(), "vertex"), last.join(" → "))
}
