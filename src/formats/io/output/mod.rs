//! Files that are written whole or not at all.

#[cfg(not(target_family = "wasm"))]
mod disk;
#[cfg(target_family = "wasm")]
mod shelved;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[cfg(not(target_family = "wasm"))]
pub(crate) use self::disk::{Output, would_replace};
#[cfg(target_family = "wasm")]
pub(crate) use self::shelved::{Output, would_replace};
use super::error::cause_of;

/// A file that cannot be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {}", .path.display(), cause_of(.error))]
pub(crate) struct WriteError {
    pub(crate) path: PathBuf,
    pub(crate) error: io::Error,
}

impl WriteError {
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self { path: path.to_owned(), error }
    }
}

/// What a commit may find under the file's name.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Replacing {
    Anything,
    Nothing,
}

impl Output {
    /// Writes a whole file.
    pub(crate) fn write_whole(path: &Path, content: &[u8]) -> Result<(), WriteError> {
        let mut output = Self::create(path)?;
        output.write_all(content).map_err(WriteError::at(path))?;
        output.commit()
    }
}
