//! A path whose tail can be turned round in logarithmic time: a splay tree (Sleator and Tarjan)
//! with lazy reversal.

use crate::problems::adjacency::Vertex;

const NONE: Vertex = Vertex::MAX;

#[derive(Clone, Copy)]
struct SplayNode {
    parent: Vertex,
    children: [Vertex; 2],
    /// The vertices in its subtree, or 0 if it is not on the path.
    size: u32,
    /// Whether its whole subtree is still to be mirrored.
    is_flipped: bool,
}

const OFF_PATH: SplayNode =
    SplayNode { parent: NONE, children: [NONE; 2], size: 0, is_flipped: false };

pub(super) struct Path {
    nodes: Vec<SplayNode>,
    /// The XOR of each vertex's neighbours on the path, with [`NONE`] for a missing one.
    across: Vec<Vertex>,
    /// The first vertex and the last.
    ends: [Vertex; 2],
    length: usize,
    ancestors: Vec<Vertex>,
}

impl Path {
    /// A path of one vertex, in a graph of `order`.
    pub(super) fn new(order: usize, first: Vertex) -> Self {
        let mut nodes = vec![OFF_PATH; order];
        nodes[first as usize].size = 1;
        Self { nodes, across: vec![0; order], ends: [first; 2], length: 1, ancestors: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.length
    }

    pub(super) fn first(&self) -> Vertex {
        self.ends[0]
    }

    pub(super) fn last(&self) -> Vertex {
        self.ends[1]
    }

    #[inline]
    pub(super) fn contains(&self, vertex: Vertex) -> bool {
        self.nodes[vertex as usize].size > 0
    }

    /// The neighbour of `vertex` on the path that is not `known`, if it is not an end.
    pub(super) fn opposite(&self, vertex: Vertex, known: Vertex) -> Option<Vertex> {
        Some(self.across[vertex as usize] ^ known).filter(|&other| other != NONE)
    }

    pub(super) fn vertices(&self) -> impl Iterator<Item = Vertex> + '_ {
        let step = |&(before, here): &(Vertex, Vertex)| Some((here, self.opposite(here, before)?));
        std::iter::successors(Some((NONE, self.first())), step).map(|(_, here)| here)
    }

    /// The vertex after `vertex`, which must not be the last.
    pub(super) fn after(&mut self, vertex: Vertex) -> Vertex {
        self.splay(vertex);
        let mut next = self.nodes[vertex as usize].children[1];
        loop {
            self.unflip(next);
            match self.nodes[next as usize].children[0] {
                NONE => break,
                earlier => next = earlier,
            }
        }
        self.splay(next);
        next
    }

    /// The number of vertices before `vertex`.
    pub(super) fn place(&mut self, vertex: Vertex) -> u32 {
        self.splay(vertex);
        self.size(self.nodes[vertex as usize].children[0])
    }

    pub(super) fn push(&mut self, vertex: Vertex) {
        let last = self.last();
        self.splay(last);
        self.length += 1;
        self.nodes[vertex as usize] =
            SplayNode { children: [last, NONE], size: self.length as u32, ..OFF_PATH };
        self.nodes[last as usize].parent = vertex;
        self.across[last as usize] ^= NONE ^ vertex;
        self.across[vertex as usize] = last ^ NONE;
        self.ends[1] = vertex;
    }

    /// Turns the whole path round.
    pub(super) fn reverse(&mut self) {
        let last = self.last();
        self.splay(last);
        self.nodes[last as usize].is_flipped = true;
        self.ends.reverse();
    }

    /// Turns round all that follows `pivot`, which must not be the last.
    pub(super) fn reverse_after(&mut self, pivot: Vertex) {
        let (next, last) = (self.after(pivot), self.last());
        self.splay(pivot);
        let tail = self.nodes[pivot as usize].children[1];
        self.nodes[tail as usize].is_flipped ^= true;
        self.across[pivot as usize] ^= next ^ last;
        self.across[next as usize] ^= pivot ^ NONE;
        self.across[last as usize] ^= NONE ^ pivot;
        self.ends[1] = next;
    }

    #[inline]
    fn size(&self, vertex: Vertex) -> u32 {
        self.nodes.get(vertex as usize).map_or(0, |node| node.size)
    }

    /// Passes a pending reversal down to the children.
    #[inline]
    fn unflip(&mut self, vertex: Vertex) {
        let node = &mut self.nodes[vertex as usize];
        if std::mem::take(&mut node.is_flipped) {
            node.children.reverse();
            for child in node.children {
                if let Some(child) = self.nodes.get_mut(child as usize) {
                    child.is_flipped ^= true;
                }
            }
        }
    }

    /// Makes `vertex` the root.
    fn splay(&mut self, vertex: Vertex) {
        let mut above = vertex;
        while above != NONE {
            self.ancestors.push(above);
            above = self.nodes[above as usize].parent;
        }
        while let Some(ancestor) = self.ancestors.pop() {
            self.unflip(ancestor);
        }
        while self.nodes[vertex as usize].parent != NONE {
            let parent = self.nodes[vertex as usize].parent;
            if self.nodes[parent as usize].parent != NONE {
                self.lift(if self.side(vertex) == self.side(parent) { parent } else { vertex });
            }
            self.lift(vertex);
        }
    }

    /// Which child of its parent it is.
    #[inline]
    fn side(&self, vertex: Vertex) -> usize {
        usize::from(self.nodes[self.nodes[vertex as usize].parent as usize].children[1] == vertex)
    }

    /// Lets `vertex` take its parent's place.
    #[inline]
    fn lift(&mut self, vertex: Vertex) {
        let (side, own) = (self.side(vertex), self.nodes[vertex as usize]);
        let (parent, inner) = (self.nodes[own.parent as usize], own.children[1 - side]);
        if parent.parent != NONE {
            let parents_side = self.side(own.parent);
            self.nodes[parent.parent as usize].children[parents_side] = vertex;
        }
        if inner != NONE {
            self.nodes[inner as usize].parent = own.parent;
        }
        let size = parent.size - own.size + self.size(inner);
        let lowered = &mut self.nodes[own.parent as usize];
        (lowered.parent, lowered.children[side], lowered.size) = (vertex, inner, size);
        let lifted = &mut self.nodes[vertex as usize];
        (lifted.parent, lifted.children[1 - side], lifted.size) =
            (parent.parent, own.parent, parent.size);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn it_behaves_like_an_array() {
        let mut rng = Rng::new(1);
        let (mut path, mut array) = (Path::new(200, 0), vec![0]);
        for _ in 0..2000 {
            let place = rng.below(array.len());
            assert_eq!(path.place(array[place]) as usize, place);
            if rng.below(10) == 0 && array.len() < 200 {
                path.push(array.len() as Vertex);
                array.push(array.len() as Vertex);
            } else if place + 1 == array.len() {
                path.reverse();
                array.reverse();
            } else {
                path.reverse_after(array[place]);
                array[place + 1..].reverse();
            }
            assert!(path.vertices().eq(array.iter().copied()));
            assert_eq!(Some(&path.last()), array.last());
        }
    }
}
