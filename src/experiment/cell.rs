//! One cell of an experiment: what it runs, and what it is known by.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::template::{self, RUN, SEED};

/// One combination of the grid's values, for a command, a program or the caller's function.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cell {
    /// As the spec has it, and empty for a function.
    pub(crate) command: String,
    /// For each of the grid's keys, unless the command does not use it.
    pub(crate) values: Vec<Option<String>>,
    /// The arguments, which for an outside program begin with its name.
    pub(crate) words: Vec<String>,
    pub(crate) problem: String,
    pub(crate) caps: Caps,
    /// A hash of what its runs solve. Cells that agree in it can be compared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) instance: Option<String>,
    /// Whether it is an outside program with an objective, which ends without a proof.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_heuristic: bool,
    /// The best value of its instance that is known from elsewhere.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) known: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) series: Option<Membership>,
    /// For a function, a hash of it and of the content of these values. Only records that bear it count.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) origin: Option<String>,
}

/// A cell's part in a `[[series]]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Membership {
    pub(crate) name: String,
    /// For an outside program, the problem that its output should solve, as `verify` takes it.
    pub(crate) verify: Option<Vec<String>>,
    /// How many earlier series have a cell that runs the very same.
    pub(crate) twins: u32,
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
    /// All that decides its records. No name or key is in it, so a series can be renamed and a grid
    /// can grow around it. Stored journals depend on these words.
    pub(super) fn identity(&self) -> Vec<String> {
        let mut words = self.words.clone();
        if let Some(Membership { verify, twins, .. }) = &self.series {
            words.push(format!("twins={twins}"));
            if let Some((verify, limit)) = verify.as_ref().zip(self.caps.seconds) {
                words.push(format!("time_limit={limit}"));
                words.extend_from_slice(verify);
            }
        }
        words
    }

    pub(super) fn id(&self) -> u64 {
        let digest = Sha256::digest(self.identity().join("\0"));
        digest[..8].iter().fold(0, |id, &byte| id << 8 | u64::from(byte))
    }

    pub(crate) fn is_outside(&self) -> bool {
        self.verify().is_some()
    }

    fn verify(&self) -> Option<&[String]> {
        self.series.as_ref()?.verify.as_deref()
    }

    /// The words that name the problem and its instance, and perhaps options after them.
    pub(super) fn subject(&self) -> &[String] {
        self.verify().or(self.words.get(1..)).unwrap_or_default()
    }

    /// Whether the runs differ in more than the seed of their search.
    pub(crate) fn depends_on_run(&self) -> bool {
        let varies =
            |word: &String| word.contains(RUN) || (self.series.is_some() && word.contains(SEED));
        self.subject().iter().any(varies)
    }

    pub(crate) fn arguments(&self, slot: Slot) -> Vec<String> {
        self.filled(&self.words, slot)
    }

    /// For an outside program, the problem that one run should solve.
    pub(crate) fn to_verify(&self, slot: Slot) -> Option<Vec<String>> {
        Some(self.filled(self.verify()?, slot))
    }

    fn filled(&self, words: &[String], Slot { run, seed, .. }: Slot) -> Vec<String> {
        let fill = |word: &String| match word.replace(RUN, &run.to_string()) {
            word if self.series.is_some() => word.replace(SEED, &seed.to_string()),
            word => word,
        };
        words.iter().map(fill).collect()
    }

    /// The command, for messages.
    pub(crate) fn line(&self) -> String {
        template::joined(&self.words)
    }
}
