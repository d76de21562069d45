//! `experiment.json`: all that a folder says about its experiment, besides the records.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::analysis::Analysis;
use super::{Cell, Design, Row, Slot, files, journal, template};
use crate::formats::io::output::{Output, WriteError};
use crate::formats::io::{ReadError, Source};
use crate::formats::stored::version::{VERSION, check_format};
use crate::search::count::Shard;
use crate::search::parallel;

/// The version that is written. Earlier ones lack some fields, and are read alike.
const FORMAT: u64 = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub(crate) format: u64,
    pub(crate) title: String,
    /// The spec's text, or a function's grid and limits.
    pub(crate) spec: String,
    /// The spec's folder, as an absolute path.
    pub(crate) base: String,
    /// The SHA-256 of each file that the commands read or the programs name, by its name in them.
    pub(crate) inputs: BTreeMap<String, String>,
    /// Every machine and release that has worked on it.
    pub(crate) machines: Vec<Machine>,
    pub(crate) shard: Option<Shard>,
    pub(crate) measures: Vec<String>,
    /// The key on the charts' x axis, where the spec names it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) x: Option<String>,
    #[serde(default)]
    pub(crate) analysis: Analysis,
    /// For a function, the method and its policy, as options. They are no part of a cell's identity,
    /// since seeds follow from that and earlier folders lack them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) policy: Option<String>,
    pub(crate) design: Design,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub(crate) version: String,
    pub(crate) system: String,
    pub(crate) processor: String,
    pub(crate) cores: usize,
}

impl Machine {
    fn this() -> Self {
        let report = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model =
            report.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
        Self {
            version: VERSION.to_owned(),
            system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            processor: model.map_or("unknown", |(_, name)| name.trim()).to_owned(),
            cores: parallel::cores(),
        }
    }
}

impl Manifest {
    /// One for the whole of `design` on this machine, with no inputs.
    pub(crate) fn new(title: String, spec: String, design: Design) -> Self {
        Self {
            format: FORMAT,
            title,
            spec,
            base: String::new(),
            inputs: BTreeMap::new(),
            machines: vec![Machine::this()],
            shard: None,
            measures: Vec::new(),
            x: None,
            analysis: Analysis::default(),
            policy: None,
            design,
        }
    }

    pub(super) fn read(path: &Path) -> Result<Self, ReadError> {
        let text = Source::read(path)?.into_text()?;
        let damaged = |error| text.error(format!("it is damaged: {error}"));
        let stored: Value = serde_json::from_str(text.content()).map_err(damaged)?;
        check_format(&stored, FORMAT, "an experiment's record")
            .map_err(|cause| text.error(cause))?;
        let manifest = Self::deserialize(stored).map_err(damaged)?;
        manifest.design.check_shape().map_err(|cause| text.error(cause))?;
        Ok(manifest)
    }

    pub(super) fn write(&self, path: &Path) -> Result<(), WriteError> {
        let stored = serde_json::json!(self);
        Output::write_whole(path, format!("{stored:#}\n").as_bytes())
    }

    /// Whether `inputs` has every file that its programs name, as it does from format 3 on.
    pub(crate) fn watches_programs(&self) -> bool {
        self.format >= 3
    }

    /// Whether each run of a cell solves an instance of its own.
    pub(super) fn has_instance_per_run(&self, cell: usize) -> bool {
        self.analysis.has_instance_per_run || self.design.cells[cell].depends_on_run()
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = Slot> + Send + '_ {
        self.design.slots(self.shard)
    }

    /// Fails unless the runs of `earlier` are runs of this experiment too.
    pub(super) fn extends(&self, earlier: &Self) -> Result<(), String> {
        self.design.extends(&earlier.design)?;
        if self.shard != earlier.shard {
            let part =
                |shard: Option<Shard>| shard.map_or("the whole".into(), |s| format!("shard {s}"));
            return Err(format!("it is {}, not {}", part(earlier.shard), part(self.shard)));
        }
        if let (Some(ours), Some(theirs)) = (&self.policy, &earlier.policy)
            && ours != theirs
        {
            return Err(format!("it ran with `{theirs}`, not `{ours}`"));
        }
        Ok(())
    }

    /// A file that is no longer what it was for `earlier` and its `rows`.
    pub(super) fn changed_input(&self, earlier: &Self, rows: &[(Slot, Row)]) -> Option<String> {
        let outputs = journal::outputs(rows);
        let is_input = |(name, _): &(&String, &String)| !outputs.contains(*name);
        let mut named = earlier.inputs.iter().filter(is_input);
        let mut read = journal::reads(rows).into_iter().filter(is_input);
        let changed =
            named.find(|&(name, hash)| self.inputs.get(name) != Some(hash)).or_else(|| {
                read.find(|&(name, hash)| {
                    files::sha256(Path::new(name)).ok().as_ref() != Some(hash)
                })
            });
        changed.map(|(name, _)| name.clone())
    }

    /// A hash of what the shards of one experiment agree on, besides their inputs.
    pub(crate) fn fingerprint(&self) -> String {
        let Design { seed, runs, cells, .. } = &self.design;
        let words: Vec<_> = cells.iter().map(Cell::identity).collect();
        format!("{:x}", Sha256::digest(serde_json::json!([seed, runs, words]).to_string()))
    }

    pub(crate) fn add_machines(&mut self, machines: impl IntoIterator<Item = Machine>) {
        for machine in machines {
            if !self.machines.contains(&machine) {
                self.machines.push(machine);
            }
        }
    }

    /// The command that repeats one run, from any working folder.
    pub(crate) fn replay(&self, slot: Slot) -> String {
        let cell = &self.design.cells[slot.cell];
        let mut words = cell.arguments(slot);
        if cell.is_outside() {
            let base = template::joined(std::slice::from_ref(&self.base));
            return format!("cd {base} && {}", template::joined(&words));
        }
        for word in words.iter_mut().filter(|_| !self.inputs.is_empty()) {
            let start = word.find('=').filter(|_| word.starts_with("--")).map_or(0, |at| at + 1);
            if self.inputs.contains_key(&word[start..]) {
                let path = Path::new(&self.base).join(&word[start..]);
                word.replace_range(start.., &path.to_string_lossy());
            }
        }
        template::add_option(&mut words, "--seed", slot.seed);
        format!("queenside {}", template::joined(&words))
    }
}
