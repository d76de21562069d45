//! Colouring without search.

use super::{Colour, UNCOLOURED};
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::search::{Meter, Stop};

/// The vertices from the outermost core to the innermost, in linear time (Batagelj and Zaveršnik).
///
/// None has more later neighbours than the graph's degeneracy.
pub(super) fn peeling_order(graph: &Adjacency, meter: &mut Meter<'_>) -> Result<Vec<Vertex>, Stop> {
    #[derive(Clone, Copy)]
    struct Slot {
        degree: u32,
        place: u32,
    }
    let degrees = || graph.vertices().map(|vertex| graph.degree(vertex));
    // `order` stays sorted by the degree that is left, and `starts` says where each degree begins.
    let mut starts = vec![0; degrees().max().unwrap_or(0) + 1];
    degrees().for_each(|degree| starts[degree] += 1);
    for degree in 1..starts.len() {
        starts[degree] += starts[degree - 1];
    }
    let (mut order, mut slots) = (vec![0; graph.order()], Vec::with_capacity(graph.order()));
    for (vertex, degree) in graph.vertices().zip(degrees()) {
        starts[degree] -= 1;
        order[starts[degree] as usize] = vertex;
        slots.push(Slot { degree: degree as u32, place: starts[degree] });
    }
    for turn in 0..order.len() {
        meter.poll()?;
        let core = slots[order[turn] as usize].degree;
        for &neighbour in graph.neighbours(order[turn]) {
            let Slot { degree, place } = slots[neighbour as usize];
            if degree > core {
                let front = starts[degree as usize];
                starts[degree as usize] += 1;
                slots[order[front as usize] as usize].place = place;
                slots[neighbour as usize] = Slot { degree: degree - 1, place: front };
                order.swap(front as usize, place as usize);
            }
        }
    }
    Ok(order)
}

/// Gives each vertex of `removed`, from the last to the first, the lowest colour that is free.
pub(super) fn put_back(
    graph: &Adjacency,
    removed: &[Vertex],
    colouring: &mut [Colour],
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    let mut taken = Vec::new();
    for &vertex in removed.iter().rev() {
        meter.poll()?;
        taken.clear();
        taken.resize(graph.degree(vertex) + 1, false);
        for &neighbour in graph.neighbours(vertex) {
            if let Some(taken) = taken.get_mut(colouring[neighbour as usize] as usize) {
                *taken = true;
            }
        }
        let lowest = taken.iter().position(|&taken| !taken);
        colouring[vertex as usize] = lowest.map_or(UNCOLOURED, |colour| colour as Colour);
    }
    Ok(())
}
