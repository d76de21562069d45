//! The conflict optimiser of Crombez, da Fonseca, Gerard and Gonzalez-Lorenzo: the vertex that has
//! waited longest takes the colour whose loss its neighbours mind least, and a vertex minds more
//! each time that it loses one. Hard vertices thus learn to keep their colours.
//!
//! It needs no table, and does best where vertices differ widely, as in geometric graphs.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Move, Recolouring, gaps};
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::problems::color::{Colour, Colouring, UNCOLOURED, wording};
use crate::rng::Rng;
use crate::search::repair::{Chooser, Landscape, LeastConflicts};
use crate::search::story::Namer;
use crate::search::{Meter, Stop};

pub(crate) struct Weighted {
    graph: Arc<Adjacency>,
    k: Colour,
    /// A restart keeps the colours, and forgets only the weights.
    colours: Colouring,
    waiting: VecDeque<Vertex>,
    evictions: Vec<u32>,
    weights: Vec<u32>,
    /// For each colour, and last for none, the weight of the neighbours that have it.
    burdens: Vec<u64>,
    /// The neighbours that the move on offer evicts.
    evicted: Vec<Vertex>,
    effort: u64,
}

impl Recolouring for Weighted {
    type Policy = LeastConflicts;

    fn new(graph: Arc<Adjacency>, k: Colour, hint: Colouring) -> Self {
        Self {
            k,
            colours: hint,
            waiting: VecDeque::new(),
            evictions: vec![0; graph.order()],
            weights: vec![1; graph.order()],
            burdens: vec![0; k as usize + 1],
            evicted: Vec::new(),
            effort: 0,
            graph,
        }
    }

    fn bill(&mut self) -> u64 {
        std::mem::take(&mut self.effort)
    }
}

impl Landscape for Weighted {
    type Move = Move;
    type Solution = Colouring;

    fn start(&mut self, rng: &mut Rng, _meter: &mut Meter<'_>) -> Result<(), Stop> {
        self.waiting = gaps(&self.colours, rng).into();
        self.evictions.fill(0);
        self.weights.fill(1);
        Ok(())
    }

    #[inline(always)]
    fn conflicts(&self) -> u64 {
        self.waiting.len() as u64
    }

    #[inline(always)]
    fn candidates(&mut self, chooser: &mut Chooser<'_, Move>) {
        let vertex = self.waiting[0];
        let neighbours = self.graph.neighbours(vertex);
        self.burdens.fill(0);
        for &neighbour in neighbours {
            let colour = self.colours[neighbour as usize].min(self.k);
            self.burdens[colour as usize] += u64::from(self.weights[neighbour as usize]);
        }
        if chooser.takes_any() {
            self.burdens.fill(0);
        }
        let mut lightest = Chooser::unbanned(chooser.rng());
        for (colour, &burden) in (0..self.k).zip(&self.burdens) {
            lightest.offer(colour, burden as i64);
        }
        let Some((colour, _)) = lightest.chosen() else { return };
        self.evicted.clear();
        self.evicted.extend(neighbours.iter().filter(|&&v| self.colours[v as usize] == colour));
        self.effort += 80 + 2 * neighbours.len() as u64 + u64::from(self.k);
        chooser.offer(Move { vertex, colour }, self.evicted.len() as i64 - 1);
    }

    #[inline(always)]
    fn apply(&mut self, Move { vertex, colour }: Move) {
        self.waiting.pop_front();
        self.colours[vertex as usize] = colour;
        for &neighbour in &self.evicted {
            self.colours[neighbour as usize] = UNCOLOURED;
            self.waiting.push_back(neighbour);
            let evictions = &mut self.evictions[neighbour as usize];
            *evictions = evictions.saturating_add(1);
            // The power 1.25, by roots, which every machine rounds alike.
            let times = f64::from(*evictions);
            self.weights[neighbour as usize] = (1.0 + times * times.sqrt().sqrt()) as u32;
        }
    }

    fn solution(&self) -> Colouring {
        self.colours.clone()
    }

    fn describe(&self, Move { vertex, colour }: Move, name: Namer<'_>) -> String {
        wording::recolouring(&self.graph, &self.colours, (vertex, colour), name)
    }
}
