//! How many neighbours each vertex has of each colour, and the scan of that table for the best move.

use std::cell::Cell;

use super::Move;
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::problems::color::Colour;
use crate::search::repair::Chooser;

/// Rows are padded to whole vectors of this many counts.
const LANES: usize = 16;
/// Added to the count of a move that does not exist: to a vertex's own colour, or to padding.
pub(super) const BARRED: i16 = 1 << 14;
/// The most neighbours of a vertex, which keeps every count and price well below `BARRED`.
const HIGHEST_DEGREE: usize = BARRED as usize / 4;
/// The most counts. Each takes 4 bytes with its tabu entry.
const MOST_CELLS: usize = 1 << 25;
/// With more vertices to move than this, a step looks only at a random `WINDOW` of them.
const CROWD: usize = 1024;
const WINDOW: usize = 64;

pub(crate) struct Table {
    k: usize,
    stride: usize,
    pub(super) counts: Vec<i16>,
    /// A row of bans for a chooser that has none.
    no_bans: Vec<i16>,
    /// The price of the best allowed move of each vertex in the last scan.
    prices: Vec<i16>,
    ties: Vec<Vertex>,
    pub(super) effort: u64,
}

impl Table {
    pub(crate) fn suits(graph: &Adjacency, k: Colour) -> bool {
        graph.order().saturating_mul(Self::stride(k)) <= MOST_CELLS
            && graph.vertices().all(|vertex| graph.degree(vertex) <= HIGHEST_DEGREE)
    }

    fn stride(k: Colour) -> usize {
        (k as usize).next_multiple_of(LANES)
    }

    pub(super) fn new(graph: &Adjacency, k: Colour) -> Self {
        let stride = Self::stride(k);
        Self {
            k: k as usize,
            stride,
            counts: vec![0; graph.order() * stride],
            no_bans: vec![0; stride],
            prices: vec![0; CROWD],
            ties: vec![0; CROWD],
            effort: 0,
        }
    }

    /// Uncolours every vertex.
    pub(super) fn clear(&mut self) {
        for row in self.counts.chunks_mut(self.stride) {
            row[..self.k].fill(0);
            row[self.k..].fill(BARRED);
        }
        self.effort += self.counts.len() as u64 / 2;
    }

    /// The place of a count, which is also the tabu attribute of the move to that colour.
    #[inline(always)]
    pub(super) fn cell(&self, vertex: Vertex, colour: Colour) -> usize {
        vertex as usize * self.stride + colour as usize
    }

    #[inline(always)]
    pub(super) fn row(&self, vertex: Vertex) -> &[i16] {
        &self.counts[self.cell(vertex, 0)..][..self.k]
    }

    /// Changes the count of `colour` at each of `neighbours`.
    #[inline(always)]
    pub(super) fn add(&mut self, neighbours: &[Vertex], colour: Colour, change: i16) {
        let column = &mut self.counts[colour as usize..];
        neighbours.iter().for_each(|&vertex| column[vertex as usize * self.stride] += change);
        self.effort += 10 + neighbours.len() as u64;
    }

    /// Counts `neighbours` under `new` in place of `old`, and tells `notice` of each that has one
    /// of those colours itself whether a neighbour shares it now.
    #[inline(always)]
    pub(super) fn shift(
        &mut self,
        neighbours: &[Vertex],
        (old, new): (Colour, Colour),
        mut notice: impl FnMut(Vertex, bool),
    ) {
        self.effort += 30 + neighbours.len() as u64;
        let (stride, length) = (self.stride, self.counts.len() - self.stride + 1);
        // Two columns of one length cost one bounds check.
        let counts = Cell::from_mut(&mut self.counts[..]).as_slice_of_cells();
        let [left, joined] = [old, new].map(|colour| &counts[colour as usize..][..length]);
        for &neighbour in neighbours {
            let row = neighbour as usize * stride;
            let (fewer, more) = (left[row].get() - 1, joined[row].get() + 1);
            left[row].set(fewer);
            joined[row].set(more);
            if (fewer | more) & BARRED != 0 {
                notice(neighbour, fewer.max(more) > BARRED);
            }
        }
    }

    /// Offers the cheapest allowed moves of a random one of the `vertices` that have the cheapest
    /// of all. A move's price is its count less the vertex's `relief`.
    ///
    /// Offering every move would cost a mispredicted branch for each that comes close. This scan
    /// has no branch on the counts, so it compiles to vector code.
    #[inline(always)]
    pub(super) fn offer_cheapest(
        &mut self,
        mut vertices: &[Vertex],
        relief: impl Fn(&[i16], Vertex) -> i16,
        chooser: &mut Chooser<'_, Move>,
    ) {
        if chooser.takes_any() {
            self.effort += 60;
            let vertex = chooser.rng().pick(vertices);
            let row = self.row(vertex);
            let colour = chooser.rng().below(row.len());
            if row[colour] < BARRED / 2 {
                let (price, colour) = (row[colour] - relief(row, vertex), colour as Colour);
                chooser.offer_unless_tabu(
                    Move { vertex, colour },
                    price.into(),
                    self.cell(vertex, colour),
                );
            }
            return;
        }
        if vertices.len() > CROWD {
            vertices = &vertices[chooser.rng().below(vertices.len() - WINDOW + 1)..][..WINDOW];
        }
        self.effort += 60 + (vertices.len() * (4 + self.stride / LANES)) as u64;
        let bans = chooser.bans();
        let aspiration = bans.aspiration.max(-i64::from(BARRED / 2)) as i16;
        let mut cheapest = BARRED;
        for (price, &vertex) in self.prices.iter_mut().zip(vertices) {
            let row = vertex as usize * self.stride..(vertex as usize + 1) * self.stride;
            let counts = &self.counts[row.clone()];
            let relief = relief(counts, vertex);
            let until = bans.until.get(row).unwrap_or(&self.no_bans);
            *price = least_allowed(counts, until, bans.now, relief + aspiration) - relief;
            cheapest = cheapest.min(*price);
        }
        if cheapest >= BARRED / 2 {
            return;
        }
        let mut ties = 0;
        for (&price, &vertex) in self.prices.iter().zip(vertices) {
            self.ties[ties % CROWD] = vertex;
            ties += usize::from(price == cheapest);
        }
        let vertex = chooser.rng().pick(&self.ties[..ties]);
        let wanted = cheapest + relief(self.row(vertex), vertex);
        for (colour, _) in (0..).zip(self.row(vertex)).filter(|&(_, &count)| count == wanted) {
            let attribute = self.cell(vertex, colour);
            chooser.offer_unless_tabu(Move { vertex, colour }, cheapest.into(), attribute);
        }
    }
}

/// The least of `counts` that is not banned `now`, or is below `pardon`.
#[inline(always)]
fn least_allowed(counts: &[i16], until: &[i16], now: i16, pardon: i16) -> i16 {
    // The minimum is unsigned because x86 has one instruction for that across a vector.
    let mut least = [u16::MAX; LANES];
    for (counts, until) in counts.as_chunks::<LANES>().0.iter().zip(until.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            let is_banned = (until[lane] > now) & (counts[lane] >= pardon);
            let count = counts[lane] | (-i16::from(is_banned) & BARRED);
            least[lane] = least[lane].min(count as u16);
        }
    }
    least.into_iter().fold(u16::MAX, u16::min) as i16
}
