//! Which runs an experiment has, and the seed of each.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::grid::Factor;
use super::{Cell, Slot};
use crate::human::grouped;
use crate::rng;
use crate::search::count::Shard;

/// The most runs of all cells together.
const MOST_RUNS: u64 = 10_000_000;

/// Every cell is run `runs` times.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Design {
    pub(crate) seed: u64,
    pub(crate) runs: u32,
    /// The grid's keys.
    pub(crate) keys: Vec<String>,
    pub(crate) cells: Vec<Cell>,
}

impl Design {
    pub(super) fn new(
        seed: u64,
        runs: u64,
        grid: &[Factor],
        cells: Vec<Cell>,
    ) -> Result<Self, String> {
        if runs.saturating_mul(cells.len() as u64) > MOST_RUNS {
            return Err(format!("it is over the limit of {} runs in all", grouped(MOST_RUNS)));
        }
        let mut seen = HashSet::new();
        if let Some(twin) = cells.iter().find(|cell| !seen.insert(cell.identity())) {
            let what = if twin.command.is_empty() { "values" } else { "command" };
            return Err(format!("two cells have the same {what}: {}", twin.line()));
        }
        let keys = grid.iter().map(|factor| factor.key.clone()).collect();
        Ok(Self { seed, runs: runs as u32, keys, cells })
    }

    /// Whether its runs are commands, and not calls of a function.
    pub(super) fn has_commands(&self) -> bool {
        !self.cells[0].command.is_empty()
    }

    pub(crate) fn has_programs(&self) -> bool {
        self.cells.iter().any(Cell::is_outside)
    }

    /// Whether some cell of `earlier` has another origin now, so that its runs are done again.
    pub(super) fn supersedes(&self, earlier: &Self) -> bool {
        let own: HashSet<_> = self.cells.iter().map(|cell| (cell.id(), &cell.origin)).collect();
        earlier.cells.iter().any(|cell| !own.contains(&(cell.id(), &cell.origin)))
    }

    /// Whether its spec has `[[series]]`.
    pub(super) fn has_series(&self) -> bool {
        self.cells[0].series.is_some()
    }

    /// Every run of one cell, in order.
    pub(crate) fn slots_of(&self, cell: usize) -> impl Iterator<Item = Slot> + Send + use<> {
        let is_shared = self.has_series();
        let key = match is_shared {
            true => rng::derive(self.seed, "series", 0),
            false => rng::derive(self.seed, "cell", self.cells[cell].id()),
        };
        (1..=self.runs).map(move |run| {
            let own = || rng::short_seed(rng::mix(key, run.into()));
            Slot { cell, run, seed: if is_shared { shared_seed(key, run) } else { own() } }
        })
    }

    /// The runs of `shard` in grid order. Each cell deals its runs to the shards in turn, so shards
    /// are balanced, and a run stays in its shard when the design grows.
    pub(crate) fn slots(&self, shard: Option<Shard>) -> impl Iterator<Item = Slot> + Send + '_ {
        let Shard { index, of } = shard.unwrap_or(Shard::WHOLE);
        self.cells.iter().map(Cell::id).enumerate().flat_map(move |(cell, id)| {
            self.slots_of(cell)
                .filter(move |slot| (id % of + u64::from(slot.run)) % of == index - 1)
        })
    }

    /// Fails for a stored design that no spec could have given.
    pub(super) fn check_shape(&self) -> Result<(), &'static str> {
        let runs = u64::from(self.runs) * self.cells.len() as u64;
        let is_sound = (1..=MOST_RUNS).contains(&runs)
            && self.cells.iter().all(|cell| cell.values.len() == self.keys.len());
        if is_sound { Ok(()) } else { Err("it is damaged: its cells do not fit its grid") }
    }

    /// Fails unless this design has all the runs of `earlier`, with the same seeds.
    pub(super) fn extends(&self, earlier: &Self) -> Result<(), String> {
        if self.seed != earlier.seed {
            return Err(format!("its seed is {}, not {}", earlier.seed, self.seed));
        }
        if self.runs < earlier.runs {
            return Err(format!(
                "it has {} runs a cell, and this one only {}",
                earlier.runs, self.runs
            ));
        }
        if self.has_series() != earlier.has_series() {
            return Err("only one of the two has [[series]], so their seeds differ".to_owned());
        }
        let own: HashSet<_> = self.cells.iter().map(Cell::identity).collect();
        match earlier.cells.iter().find(|cell| !own.contains(&cell.identity())) {
            Some(lost) if lost.is_outside() => Err(format!(
                "it has a cell that this one lacks, `{}` with its `time_limit` and `verify`",
                lost.line()
            )),
            Some(lost) => Err(format!("it has a cell that this one lacks, `{}`", lost.line())),
            None => Ok(()),
        }
    }
}

/// The seed that every series gets for one run. It fits the signed 32 bits that other programs
/// read, and since each step here can be undone, no two runs have the same.
fn shared_seed(key: u64, run: u32) -> u64 {
    const MASK: u64 = (1 << 31) - 1;
    let stir = |bits: u64| ((bits ^ bits >> 15) * 0x2c1b_3c6d) & MASK;
    stir(stir(key.wrapping_add(run.into()) & MASK))
}
