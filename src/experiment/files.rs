//! Telling whether a file, or a folder with all its files, has changed.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha2::{Digest, Sha256};

use super::names;

/// What can be learnt without reading it. If this has changed, the content may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    files: usize,
    bytes: u64,
    pub(crate) modified: Option<SystemTime>,
}

impl Stamp {
    pub(crate) fn of(path: &Path) -> Self {
        let all: Vec<_> = members(path).iter().filter_map(|file| file.metadata().ok()).collect();
        Self {
            files: all.len(),
            bytes: all.iter().map(fs::Metadata::len).sum(),
            modified: all.iter().filter_map(|file| file.modified().ok()).max(),
        }
    }
}

/// The SHA-256 of a file, or of the names and the contents of a folder's files.
pub(crate) fn sha256(path: &Path) -> io::Result<String> {
    let mut hash = Sha256::new();
    if path.is_dir() {
        for file in members(path) {
            hash.update(file.strip_prefix(path).unwrap_or(&file).as_os_str().as_encoded_bytes());
            hash.update(sha256(&file)?);
        }
    } else {
        io::copy(&mut File::open(path)?, &mut hash)?;
    }
    Ok(format!("{:x}", hash.finalize()))
}

/// The first 16 hexadecimal digits of the SHA-256.
pub(super) fn short_hash(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))[..16].to_owned()
}

/// Whether it is a file with a content of its own. The system's views, such as `/dev/stdout`, have none.
pub(crate) fn is_stored(path: &Path) -> bool {
    path.is_file() && !["/dev", "/proc", "/sys"].iter().any(|view| path.starts_with(view))
}

/// The file itself, or a folder's files in order, without what is hidden, Python's caches or experiments.
fn members(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else {
        return Vec::from_iter(path.is_file().then(|| path.to_owned()));
    };
    let mut found = Vec::new();
    for entry in entries.flatten() {
        let (name, inner) = (entry.file_name(), entry.path());
        let is_aside = name.as_encoded_bytes().starts_with(b".")
            || name == "__pycache__"
            || names::is_output(&inner);
        // A link to a folder may lead in a circle.
        if !(is_aside || inner.is_symlink() && inner.is_dir()) {
            found.extend(members(&inner));
        }
    }
    found.sort();
    found
}
