//! TabuCol (Hertz and de Werra): a vertex in conflict takes another colour.
//!
//! Each restart begins from a cross of earlier attempts, which makes the whole HEAD.

use std::sync::Arc;

use super::population::{Attempt, Population};
use super::table::{BARRED, Table};
use super::{Move, Recolouring, gaps, tenure};
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::problems::color::{Colour, Colouring, UNCOLOURED, wording};
use crate::rng::Rng;
use crate::search::repair::{Chooser, Landscape, Pool, Tabu, TabuRules};
use crate::search::story::Namer;
use crate::search::{Meter, Restarts, Stop};

pub(crate) struct TabuCol {
    graph: Arc<Adjacency>,
    k: Colour,
    colours: Colouring,
    table: Table,
    /// The edges whose ends share a colour, and the vertices at those ends.
    conflicts: u64,
    conflicted: Pool,
    /// The best state of this attempt, and the vertices that have moved since.
    best: Attempt,
    moved: Pool,
    population: Option<Population>,
}

impl TabuCol {
    fn paint(&mut self, vertex: Vertex, colour: Colour) {
        let own = self.table.cell(vertex, colour);
        self.conflicts += self.table.counts[own] as u64;
        self.colours[vertex as usize] = colour;
        self.table.counts[own] += BARRED;
        self.table.add(self.graph.neighbours(vertex), colour, 1);
    }

    /// Files `vertex` as conflicted or not.
    #[inline(always)]
    fn review(&mut self, vertex: Vertex) {
        let own = self.table.cell(vertex, self.colours[vertex as usize]);
        self.conflicted.set(vertex, self.table.counts[own] > BARRED);
    }

    /// Makes the present state the best, at the cost of the moves since the last.
    fn keep_as_best(&mut self) {
        self.best.conflicts = self.conflicts;
        while let Some(&vertex) = self.moved.members().last() {
            self.best.colours[vertex as usize] = self.colours[vertex as usize];
            self.moved.remove(vertex);
        }
    }
}

impl Recolouring for TabuCol {
    type Policy = Tabu;

    fn new(graph: Arc<Adjacency>, k: Colour, hint: Colouring) -> Self {
        Self {
            k,
            colours: hint,
            table: Table::new(&graph, k),
            conflicts: 0,
            conflicted: Pool::new(graph.order()),
            best: Attempt::default(),
            moved: Pool::new(graph.order()),
            population: None,
            graph,
        }
    }

    fn restarts(graph: &Adjacency) -> Restarts {
        Restarts::Fixed(2000 + 5 * graph.order() as u64)
    }

    fn bill(&mut self) -> u64 {
        std::mem::take(&mut self.table.effort)
    }
}

impl Landscape for TabuCol {
    type Move = Move;
    type Solution = Colouring;

    fn start(&mut self, rng: &mut Rng, meter: &mut Meter<'_>) -> Result<(), Stop> {
        match &mut self.population {
            Some(population) => {
                self.colours = population.breed(std::mem::take(&mut self.best), rng)
            }
            None => self.population = Some(Population::new(self.graph.order(), self.k)),
        }
        self.table.clear();
        self.conflicts = 0;
        for vertex in self.graph.vertices() {
            meter.poll()?;
            if self.colours[vertex as usize] != UNCOLOURED {
                self.paint(vertex, self.colours[vertex as usize]);
            }
        }
        for vertex in gaps(&self.colours, rng) {
            meter.poll()?;
            let mut chooser = Chooser::unbanned(rng);
            (0..)
                .zip(self.table.row(vertex))
                .for_each(|(c, &count)| chooser.offer(c, count.into()));
            let (colour, _) = chooser.chosen().expect("there is a colour");
            self.paint(vertex, colour);
        }
        self.graph.vertices().for_each(|vertex| self.review(vertex));
        self.best = Attempt { colours: self.colours.clone(), conflicts: self.conflicts };
        Ok(())
    }

    #[inline(always)]
    fn conflicts(&self) -> u64 {
        self.conflicts
    }

    #[inline(always)]
    fn candidates(&mut self, chooser: &mut Chooser<'_, Move>) {
        let clashes = |row: &[i16], vertex| row[self.colours[vertex as usize] as usize] - BARRED;
        self.table.offer_cheapest(self.conflicted.members(), clashes, chooser);
    }

    #[inline(always)]
    fn apply(&mut self, Move { vertex, colour: new }: Move) {
        let old = std::mem::replace(&mut self.colours[vertex as usize], new);
        let (left, joined) = (self.table.cell(vertex, old), self.table.cell(vertex, new));
        let counts = &mut self.table.counts;
        counts[left] -= BARRED;
        self.conflicts = self.conflicts + counts[joined] as u64 - counts[left] as u64;
        counts[joined] += BARRED;
        self.table.shift(self.graph.neighbours(vertex), (old, new), |neighbour, clashes| {
            self.conflicted.set(neighbour, clashes);
        });
        self.review(vertex);
        self.moved.insert(vertex);
        if self.conflicts <= self.best.conflicts {
            self.keep_as_best();
        }
    }

    fn solution(&self) -> Colouring {
        self.colours.clone()
    }

    fn describe(&self, Move { vertex, colour }: Move, name: Namer<'_>) -> String {
        wording::recolouring(&self.graph, &self.colours, (vertex, colour), name)
    }
}

impl TabuRules for TabuCol {
    fn attributes(&self) -> usize {
        self.table.counts.len()
    }

    #[inline(always)]
    fn reversal(&self, Move { vertex, .. }: Move) -> usize {
        self.table.cell(vertex, self.colours[vertex as usize])
    }

    #[inline(always)]
    fn tenure(&self, rng: &mut Rng) -> u64 {
        tenure(self.conflicted.members().len(), rng)
    }
}
