//! Which runs an experiment has, and the seed of each.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::grid::Factor;
use super::template::{self, RUN};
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

/// One combination of the grid's values, for a command or for the caller's function.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cell {
    /// As the spec has it, and empty for a function.
    pub(crate) command: String,
    /// For each of the grid's keys, unless the command does not use it.
    pub(crate) values: Vec<Option<String>>,
    /// The arguments. They alone make the cell's identity, so a grid can grow around it.
    pub(crate) words: Vec<String>,
    pub(crate) problem: String,
    pub(crate) caps: Caps,
}

/// The budgets of each of a cell's runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Caps {
    pub(crate) steps: Option<u64>,
    pub(crate) nodes: Option<u64>,
    pub(crate) clauses: Option<u64>,
    pub(crate) seconds: Option<f64>,
}

/// One run's place. Slots sort in grid order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Slot {
    pub(crate) cell: usize,
    /// From 1.
    pub(crate) run: u32,
    pub(crate) seed: u64,
}

impl Cell {
    /// Stored journals and every seed depend on this hash.
    pub(super) fn id(&self) -> u64 {
        let digest = Sha256::digest(self.words.join("\0"));
        digest[..8].iter().fold(0, |id, &byte| id << 8 | u64::from(byte))
    }

    pub(crate) fn depends_on_run(&self) -> bool {
        self.words.iter().any(|word| word.contains(RUN))
    }

    pub(crate) fn arguments(&self, run: u32) -> Vec<String> {
        let run = run.to_string();
        self.words.iter().map(|word| word.replace(RUN, &run)).collect()
    }

    /// The command, for messages.
    pub(crate) fn line(&self) -> String {
        template::joined(&self.words)
    }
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
        if let Some(twin) = cells.iter().find(|cell| !seen.insert(&cell.words)) {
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

    /// The runs of `shard` in grid order. Each cell deals its runs to the shards in turn, so shards
    /// are balanced, and a run stays in its shard when the design grows.
    pub(crate) fn slots(&self, shard: Option<Shard>) -> impl Iterator<Item = Slot> + Send + '_ {
        let Shard { index, of } = shard.unwrap_or(Shard::WHOLE);
        self.cells.iter().map(Cell::id).enumerate().flat_map(move |(cell, id)| {
            let key = rng::derive(self.seed, "cell", id);
            let own =
                (1..=self.runs).filter(move |&run| (id % of + u64::from(run)) % of == index - 1);
            own.map(move |run| Slot { cell, run, seed: rng::short_seed(rng::mix(key, run.into())) })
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
        let own: HashSet<_> = self.cells.iter().map(|cell| &cell.words).collect();
        match earlier.cells.iter().find(|cell| !own.contains(&cell.words)) {
            Some(lost) => Err(format!("it has a cell that this one lacks, `{}`", lost.line())),
            None => Ok(()),
        }
    }
}
