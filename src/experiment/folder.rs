//! An experiment's folder: making it, going on in it, and refusing another's.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::files::Stamp;
use super::journal::{Journal, Records};
use super::names::{JOURNAL, MANIFEST};
use super::report::{self, Summary};
use super::{Manifest, Row, Slot};
use crate::error::Error;
use crate::formats::io::ReadError;
use crate::formats::io::output::WriteError;

/// A folder that this process is writing.
pub(crate) struct Folder {
    pub(crate) path: PathBuf,
    pub(crate) manifest: Manifest,
    pub(crate) records: Records,
    pub(super) journal: Journal,
}

impl Folder {
    /// Makes the folder, or takes up one whose experiment `manifest` equals or extends. Any other
    /// is refused, and left as it is.
    pub(crate) fn open(path: &Path, mut manifest: Manifest) -> Result<Self, Error> {
        earlier_manifest(path, &manifest)?;
        fs::create_dir_all(path).map_err(WriteError::at(path))?;
        let mut journal = Journal::open(&path.join(JOURNAL), &manifest.design)?;
        // Another process may have changed it before we had the lock.
        let earlier = earlier_manifest(path, &manifest)?;
        let records = journal.read(&manifest.design)?;
        if let Some(earlier) = earlier {
            if let Some(name) = manifest.changed_input(&earlier, &records.rows) {
                return Err(Self::changed(path, &name).into());
            }
            let has_foreign_files = earlier.format < 4 && report::has_files_of_quality(path);
            if has_foreign_files || manifest.design.supersedes(&earlier.design) {
                report::set_aside(path)?;
            }
            let own = std::mem::replace(&mut manifest.machines, earlier.machines);
            manifest.add_machines(own);
        }
        manifest.write(&path.join(MANIFEST))?;
        journal.resume(&records)?;
        Ok(Self { path: path.to_owned(), manifest, records, journal })
    }

    /// The refusal of a folder whose runs had another version of the file `name`.
    pub(crate) fn changed(path: &Path, name: &str) -> ReadError {
        foreign(path, &format!("{name} has changed since"))
    }

    /// When the folder got its last record.
    pub(crate) fn last_written(path: &Path) -> Option<SystemTime> {
        Stamp::of(&path.join(JOURNAL)).modified
    }

    /// Reads a folder without changing it.
    pub(crate) fn read(path: &Path) -> Result<(Manifest, Records), ReadError> {
        if !path.join(MANIFEST).exists() {
            let name = path.display().to_string();
            return Err(ReadError::new(&name, format!("it is no folder with an {MANIFEST}")));
        }
        let manifest = Manifest::read(&path.join(MANIFEST))?;
        let records = Records::read(&path.join(JOURNAL), &manifest.design)?;
        Ok((manifest, records))
    }

    /// Adds those of `rows` that it lacks.
    pub(crate) fn adopt(&mut self, mut rows: Vec<(Slot, Row)>) -> Result<(), WriteError> {
        rows.retain(|&(slot, _)| !self.records.has(slot));
        rows.sort_unstable_by_key(|&(slot, _)| slot);
        rows.iter().try_for_each(|(slot, row)| self.journal.add(*slot, row))?;
        self.keep(rows);
        Ok(())
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.manifest.slots().all(|slot| self.records.has(slot))
    }

    /// Writes the report of a finished folder, and gives its summary unless it is a shard.
    pub(crate) fn report(&self) -> Result<Option<Summary<'_>>, WriteError> {
        report::write(&self.path, &self.manifest, &self.records.rows)
    }

    /// Takes in rows that are in the journal already.
    pub(super) fn keep(&mut self, mut rows: Vec<(Slot, Row)>) {
        rows.append(&mut self.records.rows);
        self.records.rows = rows;
        self.records.sort();
    }
}

fn foreign(path: &Path, cause: &str) -> ReadError {
    let cause = format!("it holds another experiment: {cause}; name another folder");
    ReadError::new(&path.display().to_string(), cause)
}

/// What `path` holds of an experiment, if `manifest` may go on from there.
fn earlier_manifest(path: &Path, manifest: &Manifest) -> Result<Option<Manifest>, ReadError> {
    let refusal = |cause: String| ReadError::new(&path.display().to_string(), cause);
    if path.join(MANIFEST).exists() {
        let earlier = Manifest::read(&path.join(MANIFEST))?;
        return match manifest.extends(&earlier) {
            Ok(()) => Ok(Some(earlier)),
            Err(cause) => Err(foreign(path, &cause)),
        };
    }
    if path.exists() && !path.is_dir() {
        return Err(refusal("it is a file, and an experiment needs a folder".to_owned()));
    }
    let has_records = fs::metadata(path.join(JOURNAL)).is_ok_and(|found| found.len() > 0);
    match has_records.then(|| JOURNAL.to_owned()).or_else(|| report::files_in(path).next()) {
        Some(file) => {
            Err(refusal(format!("it has a {file} but no {MANIFEST}; name another folder")))
        }
        None => Ok(None),
    }
}
