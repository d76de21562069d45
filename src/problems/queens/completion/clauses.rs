//! The remainder as clauses: a variable for each open square.

use batsat::SolverOpts;

use super::Remainder;
use super::exact::Placing;
use crate::problems::cover::Meaning;
use crate::search::portfolio::Turn;
use crate::search::sat::{Lit, Sat};
use crate::search::{Meter, Search, Stop};

/// Up to this many squares of a line exclude each other in pairs, which propagates fastest.
const LARGEST_GROUP: usize = 12;

pub(super) struct Clauses {
    sat: Sat,
    queens: Vec<Lit>,
    placing: Placing,
}

impl Clauses {
    pub(super) fn new(remainder: &Remainder<'_>, search: &Search) -> Result<Self, Stop> {
        let (cover, placing) = remainder.cover(search)?;
        // Proofs on random boards are shorter with a long memory and few restarts.
        let options = SolverOpts { var_decay: 0.99, restart_first: 2000, ..SolverOpts::default() };
        let mut sat = Sat::with_options(search.seed, options);
        let queens: Vec<Lit> = cover.options().map(|_| sat.variable()).collect();
        let mut lines = vec![Vec::new(); cover.items()];
        for (entries, &queen) in cover.options().zip(&queens) {
            entries.iter().for_each(|entry| lines[entry.item as usize].push(queen));
        }
        for (item, line) in (0..).zip(lines) {
            search.proceed()?;
            if cover.is_primary(item) {
                sat.clause(line.iter().copied());
            }
            at_most_one(&mut sat, line);
        }
        Ok(Self { sat, queens, placing })
    }

    pub(super) fn turn(
        &mut self,
        clauses: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Turn<Vec<u32>>, Stop> {
        Ok(self.sat.solve(&[], clauses, meter)?.map(|()| {
            let placed = (0..).zip(&self.queens).filter(|&(_, &queen)| self.sat.holds(queen));
            self.placing.solution(placed.map(|(option, _)| option).collect())
        }))
    }
}

/// A long line is cut into groups, each with a new variable that any of its queens sets, and those
/// then exclude each other in the same way (Klieber and Kwon's commander encoding).
fn at_most_one(sat: &mut Sat, mut line: Vec<Lit>) {
    let in_pairs = |sat: &mut Sat, group: &[Lit]| {
        for (place, &first) in group.iter().enumerate() {
            group[..place].iter().for_each(|&second| sat.clause([!first, !second]));
        }
    };
    while line.len() > LARGEST_GROUP {
        let command = |group: &[Lit]| {
            let commander = sat.variable();
            in_pairs(sat, group);
            group.iter().for_each(|&member| sat.clause([!member, commander]));
            sat.clause(group.iter().copied().chain([!commander]));
            commander
        };
        line = line.chunks(LARGEST_GROUP / 2).map(command).collect();
    }
    in_pairs(sat, &line);
}
