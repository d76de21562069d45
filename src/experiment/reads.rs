//! The files that a function's runs read, which must stay as they were.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use super::files::{self, Stamp};
use super::journal::Touched;
use super::names;
use super::sights::{LISTING, PATH, Sights};

/// What a function says of one run's inputs and outputs.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Notes {
    pub(super) read: Vec<String>,
    pub(super) wrote: Vec<String>,
    pub(super) saw: Vec<String>,
    pub(super) unknown: bool,
}

pub(super) struct Reads<'a> {
    /// Each file that a run has read, with its SHA-256.
    seen: HashMap<String, (Stamp, String)>,
    /// The files that runs write are no inputs.
    outputs: BTreeSet<String>,
    sights: Sights<'a>,
}

impl<'a> Reads<'a> {
    pub(super) fn new(outputs: BTreeSet<String>, sights: Sights<'a>) -> Self {
        Self { seen: HashMap::new(), outputs, sights }
    }

    /// What to record of a run's files. `named` are its values in the grid, as they stood before it.
    pub(super) fn after_run(
        &mut self,
        Notes { mut read, mut wrote, mut saw, unknown }: Notes,
        named: Vec<(&String, Option<Stamp>)>,
    ) -> Result<Touched, String> {
        // Most values are no paths at all.
        for (name, before) in named.into_iter().filter(|(name, _)| Path::new(name).exists()) {
            let is_written = before != stamp(name) && !self.seen.contains_key(name);
            if is_written { &mut wrote } else { &mut read }.push(name.clone());
        }
        let mut touched = Touched { unknown, ..Touched::default() };
        let is_left = |name: &String| stamp(name).is_some() || Path::new(name).is_dir();
        touched.wrote.extend(wrote.into_iter().filter(is_left));
        self.outputs.extend(touched.wrote.iter().cloned());
        self.sights.add_outputs(&touched.wrote);
        for name in read {
            match stamp(&name) {
                Some(_) if self.outputs.contains(&name) => {}
                Some(now) => drop(touched.read.insert(name.clone(), self.hash(&name, now)?)),
                None if Path::new(&name).is_dir() => saw.push(format!("{LISTING}{name}")),
                None => saw.push(format!("{PATH}{name}")),
            }
        }
        for sight in saw {
            touched.saw.extend(self.sights.state(&sight).map(|state| (sight, state)));
        }
        Ok(touched)
    }

    fn hash(&mut self, name: &str, now: Stamp) -> Result<String, String> {
        if let Some((_, hash)) = self.seen.get(name).filter(|(then, _)| *then == now) {
            return Ok(hash.clone());
        }
        let hash = files::sha256(Path::new(name)).map_err(|error| format!("{name}: {error}"))?;
        match self.seen.insert(name.to_owned(), (now, hash.clone())) {
            Some((_, earlier)) if earlier != hash => {
                Err(format!("{name} changed during the experiment"))
            }
            _ => Ok(hash),
        }
    }
}

/// The stamp of the file of this name, if there is one and it is not the experiment's own.
pub(super) fn stamp(name: &str) -> Option<Stamp> {
    let path = Path::new(name);
    (files::is_stored(path) && !names::is_output(path)).then(|| Stamp::of(path))
}
