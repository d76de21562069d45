//! The remainder as clauses: a variable for each open square.

use super::Remainder;
use crate::model::Encoder;
use crate::problems::cover::Meaning;
use crate::search::portfolio::{Turn, Turns};
use crate::search::sat::Tuning;
use crate::search::{Search, Stop};

/// Proofs on random boards are shorter with patience. Backtracking is faster still, so the pace is low.
const TUNING: Tuning = Tuning { is_patient: true, ..Tuning::at_pace(8) };

pub(super) fn learning(
    remainder: &Remainder<'_>,
    search: &Search,
) -> Result<Turns<Turn<Vec<u32>>>, Stop> {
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
    Ok(Box::new(move |effort, meter| {
        Ok(encoder.sat.turn(effort, meter)?.map(|()| {
            let placed = (0..).zip(&queens).filter(|&(_, &queen)| encoder.sat.holds(queen));
            placing.solution(placed.map(|(option, _)| option).collect())
        }))
    }))
}
