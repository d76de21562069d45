//! What is known of a graph's colours so far.

use super::tactic::Aim;
use crate::problems::color::{Colour, Colouring, renumber};
use crate::problems::graph::{Graph, Vertex};
use crate::search::portfolio::Turn;
use crate::search::{Event, Meter, Method};

/// Why fewer colours will not do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    Clique(Vec<Vertex>),
    Mycielski,
    /// No independent set is large enough to be the largest class.
    SmallClasses,
    Search(Method),
}

/// How a turn at one number of colours ended.
pub(crate) enum Finding {
    Coloured(Colouring),
    Refuted(Proof),
    Paused,
    /// The method can tell nothing about this graph.
    Resigned,
}

impl Finding {
    pub(crate) fn of(turn: Turn<Colouring>, method: Method) -> Self {
        match turn {
            Turn::Solved(colouring) => Self::Coloured(colouring),
            Turn::NoSolution => Self::Refuted(Proof::Search(method)),
            Turn::Paused => Self::Paused,
        }
    }
}

/// A colouring, with the number of its colours and the method that found it.
pub(crate) struct Best {
    pub(crate) colouring: Colouring,
    pub(crate) colours: Colour,
    pub(crate) method: Method,
}

pub(crate) struct Standing {
    /// The colours allowed, or `None` for the fewest.
    k: Option<Colour>,
    pub(crate) best: Option<Best>,
    /// No colouring has fewer colours.
    pub(crate) bound: Colour,
    pub(crate) proof: Proof,
    /// The largest that is known.
    clique: Vec<Vertex>,
}

impl Standing {
    pub(super) fn new(graph: &Graph, k: Option<Colour>) -> Self {
        let clique: Vec<Vertex> = graph.vertices().take(1).collect();
        let proof = Proof::Clique(clique.clone());
        Self { k, best: None, bound: clique.len() as Colour, proof, clique }
    }

    pub(super) fn colours(&self) -> Colour {
        self.best.as_ref().map_or(Colour::MAX, |best| best.colours)
    }

    pub(super) fn clique(&self) -> &[Vertex] {
        &self.clique
    }

    /// The number of colours to search for, while the request is not settled.
    pub(super) fn target(&self, aim: Aim) -> Colour {
        self.k.unwrap_or_else(|| if aim == Aim::Bound { self.bound } else { self.colours() - 1 })
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.colours() <= self.target(Aim::Bound) || self.bound > self.target(Aim::Best)
    }

    /// Keeps `colouring` if it has fewer colours than the best.
    pub(super) fn improve(&mut self, mut colouring: Colouring, method: Method, meter: &Meter<'_>) {
        let colours = renumber(&mut colouring);
        if colours < self.colours() {
            self.best = Some(Best { colouring, colours, method });
            self.announce(meter);
        }
    }

    pub(super) fn note_clique(&mut self, mut clique: Vec<Vertex>, meter: &Meter<'_>) {
        if clique.len() > self.clique.len() {
            clique.sort_unstable();
            self.clique.clone_from(&clique);
            self.raise(clique.len() as Colour, Proof::Clique(clique), meter);
        }
    }

    /// Keeps `bound` if it is higher than the present one.
    pub(super) fn raise(&mut self, bound: Colour, proof: Proof, meter: &Meter<'_>) {
        if bound > self.bound {
            (self.bound, self.proof) = (bound, proof);
            self.announce(meter);
        }
    }

    fn announce(&self, meter: &Meter<'_>) {
        if let Some(Best { colours, .. }) = self.best {
            meter.search.tell(Event::Standing(&format!("{colours} colours, bound {}", self.bound)));
        }
    }
}
