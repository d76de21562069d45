//! The file of `count --checkpoint`: one process at a time, and always whole.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::part::Part;
use crate::formats::io::output::{Output, Replacing, WriteError};
use crate::formats::io::{ReadError, Source, lock, source};

/// Each save is a new file, which is locked before it takes the old one's name.
pub(crate) struct Checkpoint {
    path: PathBuf,
    /// The locked file that has the name now, once there is one.
    held: Option<File>,
}

impl Checkpoint {
    /// Takes the file for this process, and gives what it holds if it exists.
    pub(crate) fn open(path: &Path) -> Result<(Self, Option<Part>), ReadError> {
        let name = path.display().to_string();
        let held = hold(path).map_err(|error| ReadError::io(&name, &error))?;
        let part = held.as_ref().map(|file| read(&name, file)).transpose()?;
        Ok((Self { path: path.to_owned(), held }, part))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// After a failure, the last save is still in place.
    pub(crate) fn save(&mut self, part: &Part) -> Result<(), WriteError> {
        let mut output = Output::create(&self.path)?;
        writeln!(output, "{}", part.to_json()).map_err(WriteError::at(&self.path))?;
        // Two processes may both have found no file, and only one may make it.
        let replacing = if self.held.is_some() { Replacing::Anything } else { Replacing::Nothing };
        self.held = Some(output.commit_durably(replacing)?);
        Ok(())
    }
}

fn read(name: &str, file: &File) -> Result<Part, ReadError> {
    let text = Source::from_reader(name, file)?.into_text()?;
    match <[Part; 1]>::try_from(Part::read_all(&text)?) {
        Ok([part]) => Ok(part),
        Err(parts) if parts.is_empty() => Err(text.error("it is empty; delete it to start afresh")),
        Err(_) => Err(text.error("it holds several shards, and a checkpoint is of one")),
    }
}

fn hold(path: &Path) -> io::Result<Option<File>> {
    if source::is_standard_stream(path) || fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other("a checkpoint must be an ordinary file"));
    }
    loop {
        // NFS locks only files that are open for writing, but a finished checkpoint may be read-only.
        let opened = OpenOptions::new().read(true).write(true).open(path);
        let file = match opened.or_else(|_| File::open(path)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened?,
        };
        lock::claim(&file)?;
        // Its owner may have saved in between, which would leave us holding the save before.
        if Handle::from_file(file.try_clone()?)? == Handle::from_path(path)? {
            return Ok(Some(file));
        }
    }
}
