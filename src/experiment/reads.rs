//! The files that a function's runs read, which must stay as they were.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use super::Folder;
use super::files::{self, Stamp};
use super::journal::Touched;

pub(super) struct Reads {
    /// Each file that a run has read, with its SHA-256.
    seen: HashMap<String, (Stamp, String)>,
    /// The files that runs write are no inputs.
    outputs: BTreeSet<String>,
}

impl Reads {
    pub(super) fn new(outputs: BTreeSet<String>) -> Self {
        Self { seen: HashMap::new(), outputs }
    }

    /// What to record of a run's files. `named` are its values in the grid, as they stood before it.
    pub(super) fn after_run(
        &mut self,
        mut read: Vec<String>,
        mut wrote: Vec<String>,
        named: Vec<(&String, Option<Stamp>)>,
    ) -> Result<Touched, String> {
        for (name, before) in named {
            let is_written = before != stamp(name) && !self.seen.contains_key(name);
            if is_written { &mut wrote } else { &mut read }.push(name.clone());
        }
        let mut touched = Touched::default();
        for name in wrote.into_iter().filter(|name| stamp(name).is_some()) {
            self.outputs.insert(name.clone());
            touched.wrote.insert(name);
        }
        for name in read {
            if let Some(now) = stamp(&name).filter(|_| !self.outputs.contains(&name)) {
                let hash = self.hash(&name, now)?;
                touched.read.insert(name, hash);
            }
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
    (files::is_stored(path) && !Folder::owns(path)).then(|| Stamp::of(path))
}
