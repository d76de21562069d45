//! Counting and sampling without visiting each solution: a sweep of each part, and their product.

use std::sync::Arc;

use num_bigint::BigUint;

use super::order::Order;
use super::piece::{Piece, Steps};
use super::split::split;
use super::sweep::Sweep;
use super::{Kernel, Route};
use crate::human::grouped;
use crate::rng::Rng;
use crate::search::count::{Counter, Worker};
use crate::search::ranks::{self, Batch};
use crate::search::{Halt, Meter, Search, Stop};

/// With a wider frontier states seldom return, and a count is better spread over threads.
const WIDEST: usize = 24;
/// The edges that may be visited in looking for orders.
const ORDERING_WORK: usize = 200_000;
/// A sweep with more has forgotten most of its states, so each sample would cost another count.
const MOST_SAMPLED_NODES: u64 = 15_000_000;

pub(crate) struct SweepCounter {
    /// `None` where splitting has shown that there is no circuit.
    pieces: Option<Vec<(Arc<Piece>, Order)>>,
    /// The edges that splitting took.
    forced: Steps,
}

impl SweepCounter {
    /// `None` if the graph is too wide for a sweep to pay.
    pub(crate) fn new(kernel: &Kernel, search: &Search) -> Result<Option<Self>, Stop> {
        let Some(parts) = split(&kernel.piece, search)? else {
            return Ok(Some(Self { pieces: None, forced: Steps::new() }));
        };
        let (mut rng, mut meter) = (Rng::new(0), Meter::new(search));
        let mut pieces = Vec::new();
        for piece in parts.pieces {
            let tries =
                (ORDERING_WORK / kernel.piece.network.size()).min(4 * piece.network.order());
            let order = Order::best_of(tries as u64, &piece.network, &mut rng, &mut meter)?;
            if order.width > WIDEST {
                return Ok(None);
            }
            pieces.push((piece, order));
        }
        Ok(Some(Self { pieces: Some(pieces), forced: parts.forced }))
    }

    /// A uniform route for each stream, from a uniform circuit of each part of `kernel`.
    pub(super) fn draw(
        &self,
        kernel: &Kernel,
        rngs: &mut [Rng],
        meter: &mut Meter<'_>,
    ) -> Result<Batch<Route>, Halt> {
        let Some(pieces) = &self.pieces else { return Ok(None) };
        let mut circuits = vec![self.forced.clone(); rngs.len()];
        for (piece, order) in pieces {
            let mut sweep = Sweep::new(piece.clone(), order.clone(), meter)?;
            let Some(total) = sweep.count_within(MOST_SAMPLED_NODES, meter)? else {
                let limit = grouped(MOST_SAMPLED_NODES);
                return Err(Halt::refused(format!("the sweep has over {limit} nodes")));
            };
            if total == BigUint::ZERO {
                return Ok(None);
            }
            for (steps, rng) in circuits.iter_mut().zip(&mut *rngs) {
                steps.extend(sweep.draw(ranks::below(&total, rng), meter)?);
            }
        }
        Ok(Some(circuits.into_iter().map(|steps| kernel.route(steps)).collect()))
    }
}

impl Counter for SweepCounter {
    fn scheme(&self) -> String {
        "one sweep".to_owned()
    }

    fn units(&self) -> u64 {
        1
    }

    fn worker(&self) -> Worker<'_> {
        Box::new(|_, meter, sums| {
            let Some(pieces) = &self.pieces else { return Ok(()) };
            let (mut product, mut end) = (BigUint::from(1u8), Ok(()));
            for (piece, order) in pieces {
                // After a stop, only the last piece's partial count says anything about the whole.
                end?;
                let count;
                (count, end) = Sweep::new(piece.clone(), order.clone(), meter)?.count(meter);
                product *= count;
                if product == BigUint::ZERO {
                    break;
                }
            }
            sums.add(0, product);
            end
        })
    }
}
