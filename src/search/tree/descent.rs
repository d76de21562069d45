//! One of Knuth's probes, level by level, for whoever wants to follow its arithmetic.

use std::ops::Range;

use super::cursor::{AnySolution, Cursor};
use super::probe::{Probe, Prober};
use super::{ErasedTree, Namer, Node, Tree};
use crate::rng::Rng;
use crate::search::{Meter, Stop};

/// What a probe saw at one node of its path.
pub(crate) struct Rung {
    /// The children that it checked, and those among them that were open.
    pub(crate) children: usize,
    pub(crate) open: usize,
    /// The open child that it drew, in words. The last node has none.
    pub(crate) choice: Option<String>,
}

/// Any tree, with a choice known by its place. The estimator's own probe walks it, and so draws the same path.
#[derive(Clone)]
struct Places(Box<dyn Cursor>);

impl Tree for Places {
    type Choice = usize;
    type Choices = Range<usize>;
    type Solution = ();

    fn root(&self) -> Node {
        self.0.root()
    }

    fn choices(&mut self) -> Range<usize> {
        0..self.0.branch()
    }

    fn enter(&mut self, place: usize) -> Node {
        self.0.enter(place)
    }

    fn leave(&mut self, _: usize) {
        self.0.leave();
    }

    fn solution(&self) {}
}

impl ErasedTree {
    /// The path of a probe of width 1, from the root down, and the unfinished solution at its end.
    pub(crate) fn descent(
        &self,
        rng: &mut Rng,
        name: Namer<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(Vec<Rung>, Option<AnySolution>), Stop> {
        let mut probe = Probe::new(Places(self.cursor()));
        let levels = probe.probe(1, rng, meter)?.len() - 1;
        let (mut cursor, mut path) = (self.cursor(), probe.kept());
        let rung = |_| {
            let children = cursor.branch();
            let is_open = |&child: &usize| {
                let node = cursor.enter(child);
                if node != Node::Pruned {
                    cursor.leave();
                }
                node == Node::Open
            };
            let (open, drawn) = ((0..children).filter(is_open).count(), path.next());
            let choice = drawn.map(|child| cursor.describe(child, name));
            drawn.into_iter().for_each(|child| _ = cursor.enter(child));
            Rung { children, open, choice }
        };
        Ok(((0..levels).map(rung).collect(), cursor.partial()))
    }
}
