//! The steps of a search for a colouring, in words.

use super::{Colour, UNCOLOURED};
use crate::human::counted;
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::search::story::Namer;

pub(super) fn painting(vertex: Vertex, colour: Colour, name: Namer<'_>) -> String {
    format!("colour {} for vertex {}", colour + 1, name(vertex))
}

pub(super) fn taken(colour: Colour, neighbour: Vertex, name: Namer<'_>) -> String {
    format!("colour {} is taken by its neighbour {}", colour + 1, name(neighbour))
}

/// A move of local search. An uncoloured vertex takes its colour away from its neighbours.
pub(super) fn recolouring(
    graph: &Adjacency,
    colours: &[Colour],
    (vertex, new): (Vertex, Colour),
    name: Namer<'_>,
) -> String {
    let neighbours = graph.neighbours(vertex);
    let sharing = |colour| {
        counted(
            neighbours.iter().filter(|&&it| colours[it as usize] == colour).count(),
            "neighbour",
        )
    };
    let painting = painting(vertex, new, name);
    match colours[vertex as usize] {
        UNCOLOURED => format!("{painting}, which had none, takes it from {}", sharing(new)),
        old => format!(
            "{painting}, shared with {}, in place of colour {}, shared with {}",
            sharing(new),
            old + 1,
            sharing(old)
        ),
    }
}

/// A vertex's name in a drawn tree, where a bare number would pass for a colour.
pub(super) fn tag(name: String) -> String {
    if name.starts_with(|first: char| first.is_ascii_digit()) { format!("v{name}") } else { name }
}
