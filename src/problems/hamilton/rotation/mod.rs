//! Local search by extension and rotation (Pósa).
//!
//! A path grows at its last vertex while it can. When it cannot, the last vertex is joined to one
//! of its neighbours on the path, and the edge after that neighbour is cut, which gives a new last
//! vertex. Partners are never cut apart: where that stops a rotation, a piece moves instead.

mod path;

use std::sync::Arc;

use self::path::Path;
use super::piece::{EXIT, Piece, Steps, vertex_of};
use super::{Route, Shape};
use crate::problems::adjacency::Vertex;
use crate::rng::Rng;
use crate::search::repair::{Chooser, Landscape, LeastConflicts, Repair};
use crate::search::story::Namer;
use crate::search::{Meter, Restarts, Search, Stop};

/// The shortest attempt, in steps for each vertex.
const STEPS_PER_VERTEX: u64 = 60;
/// One step in so many changes ends, so that neither stays in a trap.
const STEPS_PER_REVERSAL: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(super) enum Move {
    /// Add this vertex, and its partner.
    Extend(Vertex),
    /// Join the last vertex to this one, and cut the edge after it.
    Rotate(Vertex),
    /// Join the last vertex to the one after `stem`, which closes the tail into a ring. Then
    /// join `stem` to `entry` on the ring, and go round it to `last`, a neighbour of `entry`.
    Reenter {
        stem: Vertex,
        entry: Vertex,
        last: Vertex,
    },
    Reverse,
}

pub(super) struct Rotation {
    piece: Arc<Piece>,
    path: Path,
    /// Each vertex's neighbours that are not on the path.
    exits: Vec<u32>,
}

impl Rotation {
    pub(super) fn repair(piece: Arc<Piece>, search: &Search) -> Repair<Self, LeastConflicts> {
        let usual = Restarts::Luby(STEPS_PER_VERTEX * piece.network.order() as u64);
        let rotation = Self { piece, path: Path::new(1, 0), exits: Vec::new() };
        Repair::new(rotation, LeastConflicts, search.seed, usual)
    }

    /// The circuit, once there are no conflicts.
    pub(super) fn steps(&self) -> Steps {
        let ring: Route = self.path.vertices().collect();
        let is_edge = |&(u, v): &(Vertex, Vertex)| self.piece.network.partner(u) != Some(v);
        self.piece.lift(Shape::Circuit.steps(&ring).filter(is_edge))
    }

    /// The vertices left out, and 1 more until they are all in and the ends are neighbours.
    fn conflicts_with(&self, length: usize, last: Vertex) -> u64 {
        let network = &self.piece.network;
        match network.order() - length {
            0 => network.edge_between(last, self.path.first()).is_none().into(),
            left_out => left_out as u64 + 1,
        }
    }

    fn price(&self, step: Move, last: Vertex) -> i64 {
        let added = match step {
            Move::Extend(next) => 1 + usize::from(next != last),
            _ => 0,
        };
        self.conflicts_with(self.path.len() + added, last) as i64 - self.conflicts() as i64
    }

    /// Goes on to the neighbour that has fewest exits of its own, as Warnsdorff's knight does.
    fn extension(&self, rng: &mut Rng) -> Option<(Move, Vertex)> {
        let network = &self.piece.network;
        let links = network.links(self.path.last());
        let (before, after) = links.split_at(rng.below(links.len()));
        let exits =
            after.iter().chain(before).map(|link| link.to).filter(|&to| !self.path.contains(to));
        let next = exits.min_by_key(|&next| self.exits[next as usize])?;
        Some((Move::Extend(next), network.partner(next).unwrap_or(next)))
    }

    /// A random move that keeps the path's vertices, with the last vertex after it.
    fn rearrangement(&mut self, rng: &mut Rng) -> Option<(Move, Vertex)> {
        let (network, path) = (&self.piece.network, &mut self.path);
        let links = network.links(path.last());
        let mut place = rng.below(links.len());
        if path.opposite(path.last(), links[place].to).is_none() {
            place = (place + 1 + rng.below(links.len() - 1)) % links.len();
        }
        let pivot = links[place].to;
        let next = path.after(pivot);
        if network.partner(pivot) != Some(next) {
            return Some((Move::Rotate(pivot), next));
        }
        let stem = path.opposite(pivot, next)?;
        let entry = rng.pick(network.links(stem)).to;
        if !path.contains(entry) || path.place(entry) <= path.place(pivot) || entry == path.last() {
            return None;
        }
        let later = path.after(entry);
        let earlier = path.opposite(entry, later)?;
        let last = match network.partner(entry) {
            Some(partner) => earlier ^ later ^ partner,
            None => rng.pick(&[earlier, later]),
        };
        Some((Move::Reenter { stem, entry, last }, last))
    }

    fn visit(&mut self, vertex: Vertex) {
        for link in self.piece.network.links(vertex) {
            self.exits[link.to as usize] -= 1;
        }
    }

    fn visit_partner(&mut self, vertex: Vertex) {
        if let Some(partner) = self.piece.network.partner(vertex) {
            self.path.push(partner);
            self.visit(partner);
        }
    }
}

impl Landscape for Rotation {
    type Move = Move;
    /// The path so far, without the inner vertices of forced paths. It serves animations.
    type Solution = Route;

    fn start(&mut self, rng: &mut Rng, _meter: &mut Meter<'_>) -> Result<(), Stop> {
        let network = &self.piece.network;
        let first = rng.below(network.order()) as Vertex;
        self.path = Path::new(network.order(), first);
        self.exits = network.vertices().map(|vertex| network.links(vertex).len() as u32).collect();
        self.visit(first);
        self.visit_partner(first);
        Ok(())
    }

    fn conflicts(&self) -> u64 {
        self.conflicts_with(self.path.len(), self.path.last())
    }

    fn candidates(&mut self, chooser: &mut Chooser<'_, Move>) {
        let rng = chooser.rng();
        let offer = if self.exits[self.path.last() as usize] > 0 {
            self.extension(rng)
        } else if rng.below(STEPS_PER_REVERSAL) > 0 {
            self.rearrangement(rng)
        } else {
            return chooser.offer(Move::Reverse, 0);
        };
        if let Some((step, last)) = offer {
            let price = self.price(step, last);
            match self.undoing(step) {
                Some(pivot) => chooser.offer_with(step, price, pivot),
                None => chooser.offer(step, price),
            }
        }
    }

    fn apply(&mut self, chosen: Move) {
        match chosen {
            Move::Extend(next) => {
                self.path.push(next);
                self.visit(next);
                self.visit_partner(next);
            }
            Move::Rotate(pivot) => self.path.reverse_after(pivot),
            Move::Reenter { stem, entry, last } => {
                if self.path.after(entry) == last {
                    self.path.reverse_after(stem);
                }
                // The tail is now two pieces, which end at `last` and begin at `entry`. They swap.
                for pivot in [last, stem, self.path.last()] {
                    self.path.reverse_after(pivot);
                }
            }
            Move::Reverse => self.path.reverse(),
        }
    }

    /// A second turn about the same vertex undoes the first.
    fn undoing(&self, chosen: Move) -> Option<u64> {
        match chosen {
            Move::Rotate(pivot) | Move::Reenter { stem: pivot, .. } => Some(pivot.into()),
            Move::Extend(_) | Move::Reverse => None,
        }
    }

    fn solution(&self) -> Route {
        let originals = self.path.vertices().map(|vertex| self.piece.originals[vertex as usize]);
        originals.filter(|original| original & EXIT == 0).filter_map(vertex_of).collect()
    }

    fn describe(&self, chosen: Move, name: Namer<'_>) -> String {
        let name = |vertex| self.piece.name(vertex, name);
        let end = name(self.path.last());
        match chosen {
            Move::Extend(next) => {
                format!("from {end} on to {}, a free neighbour with the fewest ways on", name(next))
            }
            Move::Rotate(pivot) => format!(
                "{end} has no free neighbour, so it joins {} and the tail turns round",
                name(pivot)
            ),
            Move::Reenter { entry, last, .. } => format!(
                "{end} has no free neighbour, so the tail now runs from {} to {}",
                name(entry),
                name(last)
            ),
            Move::Reverse => format!("{end} has no free neighbour, so the path changes ends"),
        }
    }
}
