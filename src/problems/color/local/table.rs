//! How many neighbours each vertex has of each colour, and the scan of that table for the best move.

use super::Move;
use crate::problems::color::Colour;
use crate::problems::graph::{Graph, Vertex};
use crate::search::repair::Chooser;

/// Rows are padded to whole vectors of this many counts.
const LANES: usize = 8;
/// Added to the count of a move that does not exist: to a vertex's own colour, or to padding.
pub(super) const BARRED: i32 = 1 << 29;
/// With more vertices to move than this, a step looks only at a random `WINDOW` of them.
const CROWD: usize = 1024;
const WINDOW: usize = 64;

pub(super) struct Table {
    k: usize,
    stride: usize,
    pub(super) counts: Vec<i32>,
    /// The price of the best allowed move of each vertex in the last scan.
    prices: Vec<i32>,
    ties: Vec<Vertex>,
    pub(super) effort: u64,
}

impl Table {
    pub(super) fn stride(k: Colour) -> usize {
        (k as usize).next_multiple_of(LANES)
    }

    pub(super) fn new(graph: &Graph, k: Colour) -> Self {
        let stride = Self::stride(k);
        Self {
            k: k as usize,
            stride,
            counts: vec![0; graph.order() * stride],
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
    pub(super) fn row(&self, vertex: Vertex) -> &[i32] {
        &self.counts[self.cell(vertex, 0)..][..self.k]
    }

    /// Changes the count of `colour` at each of `neighbours`.
    #[inline(always)]
    pub(super) fn add(&mut self, neighbours: &[Vertex], colour: Colour, change: i32) {
        let column = &mut self.counts[colour as usize..];
        neighbours.iter().for_each(|&vertex| column[vertex as usize * self.stride] += change);
        self.effort += 10 + neighbours.len() as u64 / 2;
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
        relief: impl Fn(&[i32], Vertex) -> i32,
        chooser: &mut Chooser<'_, Move>,
    ) {
        if vertices.len() > CROWD {
            vertices = &vertices[chooser.rng().below(vertices.len() - WINDOW + 1)..][..WINDOW];
        }
        self.effort += 40 + (vertices.len() * (4 + self.stride / LANES) / 2) as u64;
        let bans = chooser.bans();
        let aspiration = bans.aspiration.max(-i64::from(BARRED)) as i32;
        let mut cheapest = BARRED;
        for (price, &vertex) in self.prices.iter_mut().zip(vertices) {
            let row = vertex as usize * self.stride..(vertex as usize + 1) * self.stride;
            let counts = &self.counts[row.clone()];
            let relief = relief(counts, vertex);
            // A chooser without bans has no table of them, and any row will do with no `now`.
            let (until, now) = bans.until.get(row).map_or((counts, i32::MAX), |it| (it, bans.now));
            *price = least_allowed(counts, until, now, relief + aspiration) - relief;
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
fn least_allowed(counts: &[i32], until: &[i32], now: i32, pardon: i32) -> i32 {
    let mut least = [i32::MAX; LANES];
    for (counts, until) in counts.as_chunks::<LANES>().0.iter().zip(until.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            let is_banned = (until[lane] > now) & (counts[lane] >= pardon);
            least[lane] = least[lane].min(counts[lane] | if is_banned { BARRED } else { 0 });
        }
    }
    least.into_iter().fold(i32::MAX, i32::min)
}
