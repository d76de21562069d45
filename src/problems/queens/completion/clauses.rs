//! The remainder as clauses: a variable for each open square.

use super::Remainder;
use super::exact::Placing;
use crate::model::Encoder;
use crate::problems::cover::Meaning;
use crate::search::portfolio::{Effort, Turn};
use crate::search::sat::{Lit, Tuning};
use crate::search::{Meter, Search, Stop};

/// Proofs on random boards are shorter with patience. Backtracking is faster still, so the pace is low.
const TUNING: Tuning = Tuning { is_patient: true, ..Tuning::at_pace(8) };

pub(super) struct Clauses {
    encoder: Encoder,
    queens: Vec<Lit>,
    placing: Placing,
}

impl Clauses {
    pub(super) fn new(remainder: &Remainder<'_>, search: &Search) -> Result<Self, Stop> {
        let (cover, placing) = remainder.cover(search)?;
        let mut encoder = Encoder::new(TUNING, search);
        let queens = encoder.variables(cover.options().map(|_| true))?;
        let mut lines = vec![Vec::new(); cover.items()];
        for (entries, &queen) in cover.options().zip(&queens) {
            entries.iter().for_each(|entry| lines[entry.item as usize].push(queen));
        }
        for (item, line) in (0..).zip(lines) {
            if cover.is_primary(item) {
                encoder.clause(&line)?;
            }
            encoder.at_most_one(&line)?;
        }
        Ok(Self { encoder, queens, placing })
    }

    pub(super) fn turn(
        &mut self,
        effort: &mut Effort,
        meter: &mut Meter<'_>,
    ) -> Result<Turn<Vec<u32>>, Stop> {
        Ok(self.encoder.sat.turn(effort, meter)?.map(|()| {
            let placed =
                (0..).zip(&self.queens).filter(|&(_, &queen)| self.encoder.sat.holds(queen));
            self.placing.solution(placed.map(|(option, _)| option).collect())
        }))
    }
}
