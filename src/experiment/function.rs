//! An experiment on the caller's own function.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::str::FromStr;
use std::sync::{Mutex, OnceLock};
use std::{env, mem};

use super::analysis::Analysis;
use super::grid::{self, Factor};
use super::known::Known;
use super::names::JOURNAL;
use super::reads::{self, Reads};
use super::results::{parse, place_of};
use super::runner::{self, Worker};
use super::sights::Sights;
use super::{
    Caps, Cell, Design, Folder, Manifest, Record, Results, Row, Slot, files, journal, outputs,
};
use crate::Error;
use crate::formats::io::output::WriteError;
use crate::human::quoted;
use crate::platform::Instant;
use crate::search::Search;
use crate::search::parallel::lock;

/// A grid of cells, each to be run a number of times with seeds of its own.
#[derive(Clone, Debug)]
#[must_use]
pub struct Experiment {
    name: String,
    runs: u32,
    grid: Vec<Factor>,
    fingerprint: Option<String>,
    /// For each key, the fingerprints of those values whose names do not say all.
    contents: Vec<HashMap<String, String>>,
    settings: BTreeMap<String, String>,
    x: Option<String>,
    analysis: Analysis,
    known: Option<Known>,
}

impl Experiment {
    /// An experiment with `runs` runs of each cell. Without a [`grid`](Self::grid) it has one cell.
    ///
    /// The name heads the report, and a folder of another name is refused.
    pub fn new(name: &str, runs: u32) -> Self {
        Self {
            name: name.to_owned(),
            runs,
            grid: Vec::new(),
            fingerprint: None,
            contents: Vec::new(),
            settings: BTreeMap::new(),
            x: None,
            analysis: Analysis::default(),
            known: None,
        }
    }

    /// Adds a key with its values. There is a cell for each combination, and the last key varies fastest.
    pub fn grid(mut self, key: &str, values: impl IntoIterator<Item: ToString>) -> Self {
        let values = values.into_iter().map(|value| value.to_string()).collect();
        self.grid.push(Factor { key: key.to_owned(), values });
        self.contents.push(HashMap::new());
        self
    }

    /// Adds a key whose values stand for larger things, each as its name and a fingerprint of its
    /// content. The runs of a value are done again when its fingerprint changes.
    pub fn fingerprinted_grid(mut self, key: &str, values: Vec<(String, String)>) -> Self {
        self = self.grid(key, values.iter().map(|(name, _)| name));
        self.contents[self.grid.len() - 1].extend(values);
        self
    }

    /// Stands for the function and all that it captures. Runs that were made under another
    /// fingerprint are done again. By default it is a hash of this program's executable.
    pub fn fingerprint(self, fingerprint: impl ToString) -> Self {
        Self { fingerprint: Some(fingerprint.to_string()), ..self }
    }

    /// Gives the names and values of what a run may consult, such as the environment. Only those
    /// count that a run notes by [`Record::consulting`], and only their hashes are stored.
    pub fn settings(self, settings: impl IntoIterator<Item = (String, String)>) -> Self {
        Self { settings: settings.into_iter().collect(), ..self }
    }

    /// Puts this key on the charts' x axis.
    pub fn x(self, key: &str) -> Self {
        Self { x: Some(key.to_owned()), ..self }
    }

    /// Sets what an axis says of a key or a measure.
    pub fn label(mut self, name: &str, label: &str) -> Self {
        self.analysis.labels.insert(name.to_owned(), label.to_owned());
        self
    }

    /// Sets the unit after that label.
    pub fn unit(mut self, name: &str, unit: &str) -> Self {
        self.analysis.units.insert(name.to_owned(), unit.to_owned());
        self
    }

    /// Names the keys that set the solver, whose values are ranked. The others make the instance.
    pub fn rank_by(mut self, keys: impl IntoIterator<Item: ToString>) -> Self {
        self.analysis.settings = Some(keys.into_iter().map(|key| key.to_string()).collect());
        self
    }

    /// Says that the function draws its instance from [`Trial::number`], so that only runs of one number share a best value.
    pub fn instance_per_run(mut self) -> Self {
        self.analysis.has_instance_per_run = true;
        self
    }

    /// Gives the best value that is known from elsewhere, for the cells that have the value `instance`.
    pub fn known(mut self, instance: impl ToString, best: f64) -> Self {
        self.known.get_or_insert_default().add(instance.to_string(), best);
        self
    }

    /// Sets the gap to the best known within which a run has reached its target. It is 0 by default.
    pub fn target(mut self, gap: f64) -> Self {
        self.analysis.target = gap;
        self
    }

    /// Calls `function` for each run that `folder` lacks, and writes the report there.
    ///
    /// As many runs go at once as `search` has threads. Each gets those settings with one thread
    /// and a seed of its own, and the time limit holds for the run as a whole. Records reach the
    /// disk as they finish, so after an error, an interrupt or a kill the same call goes on. More
    /// runs or more values extend the folder. Runs that another build of the program made are done
    /// again, and their records and report are kept; see [`fingerprint`](Self::fingerprint).
    ///
    /// Fails with the function's first error, with [`Error::Interrupted`], or if the folder holds
    /// an experiment with another name or other settings, or one that read a file that has changed.
    pub fn run(
        &self,
        folder: impl AsRef<Path>,
        search: &Search,
        function: impl Fn(&Trial<'_>, &Search) -> Result<Record, Error> + Sync,
    ) -> Result<Results, Error> {
        self.run_erased(folder.as_ref(), search, &function)
    }

    fn run_erased(
        &self,
        path: &Path,
        search: &Search,
        function: &Function<'_>,
    ) -> Result<Results, Error> {
        let mut manifest = self.manifest(search).map_err(|cause| {
            Error::refused(format!("the experiment {}: {cause}", quoted(&self.name)))
        })?;
        let attempts = journal::attempts(&path.join(JOURNAL), &manifest.design)
            .map_err(WriteError::at(path))?;
        let sights = Sights::new(&self.settings, &attempts);
        if let attempt @ 1.. = sights.current(&attempts) {
            let origins = manifest.design.cells.iter_mut().flat_map(|cell| &mut cell.origin);
            origins.for_each(|origin| *origin += &format!("-{attempt}"));
        }
        let mut folder = Folder::open(path, manifest)?;
        let design = &folder.manifest.design.clone();
        let reads = &Mutex::new(Reads::new(outputs(&folder.records.rows), sights));
        runner::run(&mut folder, search, || Caller { design, function, reads })?;
        if !folder.is_finished() {
            return Err(Error::Interrupted);
        }
        folder.report()?;
        Ok(Results { manifest: folder.manifest, rows: folder.records.rows })
    }

    fn manifest(&self, search: &Search) -> Result<Manifest, String> {
        if self.runs == 0 {
            return Err("it needs at least one run".to_owned());
        }
        let mut spec = String::new();
        for (place, factor) in self.grid.iter().enumerate() {
            factor.check()?;
            if self.grid[..place].iter().any(|earlier| earlier.key == factor.key) {
                return Err(format!("the grid has the key {} twice", quoted(&factor.key)));
            }
            spec += &format!("{} = {}\n", factor.key, factor.values.join(", "));
        }
        let (caps, settings) = settings(search);
        let function = self.fingerprint.clone().map_or_else(executable, Ok)?;
        let cell = |values: Vec<Option<String>>| {
            let pairs = self.grid.iter().zip(values.iter().flatten());
            let mut words: Vec<_> =
                pairs.map(|(factor, value)| format!("{}={value}", factor.key)).collect();
            // The order of the keys is no part of a cell's identity.
            words.sort();
            words.insert(0, self.name.clone());
            words.extend_from_slice(&settings);
            let origin = Some(self.origin(&function, &values));
            Cell { values, words, problem: self.name.clone(), caps, origin, ..Cell::default() }
        };
        let cells = grid::combinations(&self.grid, |_| true, 0)?.map(cell).collect();
        let mut design = Design::new(search.seed, self.runs.into(), &self.grid, cells)?;
        self.analysis.check(self.x.as_ref(), &design.keys)?;
        self.known.iter().try_for_each(|known| known.assign(&mut design, &self.analysis))?;
        let plain = Manifest::new(self.name.clone(), spec + &settings.join(" "), design);
        let (x, analysis) = (self.x.clone(), self.analysis.clone());
        Ok(Manifest { policy: Some(policy(search)), x, analysis, ..plain })
    }

    /// A hash of the function and of the content of one cell's values, whatever the order of the keys.
    fn origin(&self, function: &str, values: &[Option<String>]) -> String {
        let keyed = self.grid.iter().zip(&self.contents).zip(values.iter().flatten());
        let mut contents: Vec<_> = keyed
            .filter_map(|((factor, contents), name)| Some((&factor.key, contents.get(name)?)))
            .collect();
        contents.sort();
        files::short_hash(serde_json::json!([function, contents]).to_string().as_bytes())
    }
}

/// The SHA-256 of the running program.
fn executable() -> Result<String, String> {
    static HASH: OnceLock<Result<String, String>> = OnceLock::new();
    let hash = HASH.get_or_init(|| {
        env::current_exe().and_then(|path| files::sha256(&path)).map_err(|error| {
            format!("it needs a fingerprint, since this program's file cannot be read: {error}")
        })
    });
    hash.clone()
}

/// The caps of each run, and as options the settings that are part of its identity.
/// Stored journals depend on these words.
fn settings(search: &Search) -> (Caps, Vec<String>) {
    let budget = search.budget;
    let [steps, nodes, clauses] =
        [budget.steps, budget.nodes, budget.clauses].map(|cap| (cap != u64::MAX).then_some(cap));
    let seconds = search.time_limit.map(|limit| limit.as_secs_f64());
    let words = [
        steps.map(|cap| format!("--max-steps={cap}")),
        nodes.map(|cap| format!("--max-nodes={cap}")),
        clauses.map(|cap| format!("--max-clauses={cap}")),
        seconds.map(|limit| format!("--time-limit={limit}")),
        search.restarts.map(|schedule| format!("--restarts={schedule}")),
        search.shuffle.then(|| "--shuffle".to_owned()),
    ];
    (Caps { steps, nodes, clauses, seconds }, words.into_iter().flatten().collect())
}

/// The other settings that may change a record.
fn policy(search: &Search) -> String {
    let words = [
        Some(format!("--method={}", search.method)),
        (search.noise != 0.0).then(|| format!("--noise={}", search.noise)),
        search.tabu.map(|steps| format!("--tabu={steps}")),
        search.temperature.map(|temperature| format!("--temperature={temperature}")),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// One run of one cell.
#[derive(Clone, Copy, Debug)]
pub struct Trial<'a> {
    keys: &'a [String],
    cell: &'a Cell,
    slot: Slot,
}

impl Trial<'_> {
    /// The cell's value for `key`. Fails if the grid has no such key, or the value is no `T`.
    pub fn get<T: FromStr>(&self, key: &str) -> Result<T, Error> {
        let place = place_of(key, self.keys, "the grid has no key")?;
        parse(key, self.cell.values[place].as_deref().unwrap_or_default())
    }

    /// The run's number, from 1. Draw an instance from it, and every cell meets the same instances. With an objective,
    /// say so by [`Experiment::instance_per_run`].
    pub fn number(&self) -> u32 {
        self.slot.run
    }

    /// The seed of the run's [`Search`]. It depends on the experiment's seed, the cell and the number.
    pub fn seed(&self) -> u64 {
        self.slot.seed
    }
}

type Function<'a> = dyn Fn(&Trial<'_>, &Search) -> Result<Record, Error> + Sync + 'a;

struct Caller<'a, 's> {
    design: &'a Design,
    function: &'a Function<'a>,
    reads: &'a Mutex<Reads<'s>>,
}

impl Worker for Caller<'_, '_> {
    type Error = Error;

    fn run(&mut self, slot: Slot, halt: &Search) -> Result<Row, Error> {
        let cell = &self.design.cells[slot.cell];
        let named = cell.values.iter().flatten().map(|name| (name, reads::stamp(name))).collect();
        let (began, search) = (Instant::now(), halt.started().seed(slot.seed).threads(1));
        match (self.function)(&Trial { keys: &self.design.keys, cell, slot }, &search) {
            Ok(mut record) => {
                let notes = mem::take(&mut record.notes);
                let row = record.into_row(began.elapsed());
                let touched = lock(self.reads).after_run(notes, named);
                Ok(row.touching(touched.map_err(Error::refused)?))
            }
            Err(Error::Refused(cause)) => {
                let Slot { run, seed, .. } = slot;
                Err(cause.at(format!("in run {run} of `{}`, seed {seed}", cell.line())).into())
            }
            Err(other) => Err(other),
        }
    }
}

impl From<WriteError> for Error {
    fn from(error: WriteError) -> Self {
        Self::refused(error)
    }
}
