//! PartialCol (Blöchliger and Zufferey): an uncoloured vertex takes a colour, and the neighbours
//! that had it lose it. Its conflicts are the uncoloured vertices.

use std::sync::Arc;

use super::table::Table;
use super::{Move, Recolouring, gaps, tenure};
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::problems::color::{Colour, Colouring, UNCOLOURED, wording};
use crate::rng::Rng;
use crate::search::repair::{Chooser, Landscape, Pool, Tabu, TabuRules};
use crate::search::story::Namer;
use crate::search::{Meter, Stop};

/// With few uncoloured vertices the usual tenure is too short, and the search goes in circles.
const EXTRA_TENURE: usize = 20;

pub(crate) struct PartialCol {
    graph: Arc<Adjacency>,
    hint: Option<Colouring>,
    colours: Colouring,
    table: Table,
    uncoloured: Pool,
}

impl PartialCol {
    #[inline(always)]
    fn paint(&mut self, vertex: Vertex, colour: Colour) {
        self.colours[vertex as usize] = colour;
        self.uncoloured.remove(vertex);
        self.table.add(self.graph.neighbours(vertex), colour, 1);
    }
}

impl Recolouring for PartialCol {
    type Policy = Tabu;

    fn new(graph: Arc<Adjacency>, k: Colour, hint: Colouring) -> Self {
        let (table, uncoloured) = (Table::new(&graph, k), Pool::new(graph.order()));
        Self { graph, hint: Some(hint), colours: Vec::new(), table, uncoloured }
    }

    fn bill(&mut self) -> u64 {
        std::mem::take(&mut self.table.effort)
    }
}

impl Landscape for PartialCol {
    type Move = Move;
    type Solution = Colouring;

    fn start(&mut self, rng: &mut Rng, meter: &mut Meter<'_>) -> Result<(), Stop> {
        self.colours = self.hint.take().unwrap_or_else(|| vec![UNCOLOURED; self.graph.order()]);
        self.table.clear();
        for vertex in self.graph.vertices() {
            meter.poll()?;
            if self.colours[vertex as usize] != UNCOLOURED {
                self.paint(vertex, self.colours[vertex as usize]);
            }
        }
        for vertex in gaps(&self.colours, rng) {
            meter.poll()?;
            match self.table.row(vertex).iter().position(|&count| count == 0) {
                Some(colour) => self.paint(vertex, colour as Colour),
                None => self.uncoloured.insert(vertex),
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn conflicts(&self) -> u64 {
        self.uncoloured.members().len() as u64
    }

    #[inline(always)]
    fn candidates(&mut self, chooser: &mut Chooser<'_, Move>) {
        self.table.offer_cheapest(self.uncoloured.members(), |_, _| 1, chooser);
    }

    #[inline(always)]
    fn apply(&mut self, Move { vertex, colour }: Move) {
        for &neighbour in self.graph.neighbours(vertex) {
            if self.colours[neighbour as usize] == colour {
                self.colours[neighbour as usize] = UNCOLOURED;
                self.uncoloured.insert(neighbour);
                self.table.add(self.graph.neighbours(neighbour), colour, -1);
            }
        }
        self.table.effort += 40 + self.graph.degree(vertex) as u64;
        self.paint(vertex, colour);
    }

    fn solution(&self) -> Colouring {
        self.colours.clone()
    }

    fn describe(&self, Move { vertex, colour }: Move, name: Namer<'_>) -> String {
        wording::recolouring(&self.graph, &self.colours, (vertex, colour), name)
    }
}

impl TabuRules for PartialCol {
    fn attributes(&self) -> usize {
        self.table.counts.len()
    }

    #[inline(always)]
    fn reversal(&self, Move { vertex, colour }: Move) -> usize {
        self.table.cell(vertex, colour)
    }

    #[inline(always)]
    fn other_reversals(&self, Move { vertex, colour }: Move) -> impl Iterator<Item = usize> {
        let neighbours = self.graph.neighbours(vertex).iter();
        let evicted = neighbours.filter(move |&&other| self.colours[other as usize] == colour);
        evicted.map(move |&other| self.table.cell(other, colour))
    }

    #[inline(always)]
    fn tenure(&self, rng: &mut Rng) -> u64 {
        tenure(self.uncoloured.members().len(), rng) + rng.below(EXTRA_TENURE) as u64
    }
}
