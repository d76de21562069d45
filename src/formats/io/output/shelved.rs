//! Writing to the shelf, in a browser.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Replacing, WriteError};
use crate::formats::io::shelf;

/// A file being written, which is on the shelf after [`commit`](Self::commit).
pub(crate) struct Output {
    path: PathBuf,
    content: Vec<u8>,
}

impl Output {
    pub(crate) fn create(path: &Path) -> Result<Self, WriteError> {
        Ok(Self { path: path.to_owned(), content: Vec::new() })
    }

    pub(crate) fn check(_path: &Path) -> Result<(), WriteError> {
        Ok(())
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn commit_durably(self, _replacing: Replacing) -> Result<File, WriteError> {
        Err(WriteError::at(&self.path)(io::Error::other(shelf::NO_DISK)))
    }

    pub(crate) fn commit(self) -> Result<(), WriteError> {
        shelf::with(|shelf| shelf.written.push((self.path, self.content)));
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        shelf::append(&mut self.content, bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn would_replace(output: &Path, other: &Path) -> bool {
    output == other
}
