//! Writing to a draft, which then takes the place of the file.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::{Handle, is_same_file};
use tempfile::TempPath;

use super::{Replacing, WriteError};
use crate::formats::io::lock;
use crate::formats::io::source::is_standard_stream;

const BUFFER: usize = 1 << 16;
/// The longest chain of symbolic links that is followed, as in Linux.
const MOST_LINKS: usize = 40;

/// A file being written. It replaces an earlier one only at [`commit`](Self::commit); dropped
/// before that, it leaves no trace. A device or a pipe is written directly.
pub(crate) struct Output {
    path: PathBuf,
    writer: BufWriter<File>,
    /// The temporary file, and the real file that it will replace.
    draft: Option<(TempPath, PathBuf)>,
}

impl Output {
    pub(crate) fn create(path: &Path) -> Result<Self, WriteError> {
        let (file, draft) = open(path).map_err(WriteError::at(path))?;
        Ok(Self { path: path.to_owned(), writer: BufWriter::with_capacity(BUFFER, file), draft })
    }

    /// Fails now if `create` would fail later, and leaves nothing behind.
    pub(crate) fn check(path: &Path) -> Result<(), WriteError> {
        // Opening and closing a pipe would end its reader's input.
        if is_stream(path) { Ok(()) } else { Self::create(path).map(drop) }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Commits a file that must outlive a power cut, and gives it open and locked.
    pub(crate) fn commit_durably(self, replacing: Replacing) -> Result<File, WriteError> {
        let Self { path, writer, draft } = self;
        let commit = || {
            let file = writer.into_inner().map_err(io::IntoInnerError::into_error)?;
            file.sync_data()?;
            lock::claim(&file)?;
            match (draft, replacing) {
                (Some((draft, target)), Replacing::Anything) => draft.persist(target)?,
                (Some((draft, target)), Replacing::Nothing) => draft.persist_noclobber(target)?,
                (None, _) => {}
            }
            // The new name is in the folder, which has a cache of its own. Not every system can sync one.
            let _ = File::open(folder_of(&followed(&path))).and_then(|folder| folder.sync_all());
            Ok(file)
        };
        commit().map_err(WriteError::at(&path))
    }

    pub(crate) fn commit(mut self) -> Result<(), WriteError> {
        self.writer.flush().map_err(WriteError::at(&self.path))?;
        let Some((draft, target)) = self.draft else { return Ok(()) };
        draft.persist(target).map_err(|failed| WriteError::at(&self.path)(failed.error))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Whether writing to `output` would replace the file `other`, under any spelling or link. `-` is
/// standard input. Neither need exist yet.
pub(crate) fn would_replace(output: &Path, other: &Path) -> bool {
    // Opening a pipe to compare it would wait for its writer.
    if output.is_file() {
        return match is_standard_stream(other) {
            true => is_behind(Handle::stdin(), output),
            false => other.is_file() && is_same_file(output, other).unwrap_or(false),
        };
    }
    let (output, other) = (followed(output), followed(other));
    !is_stream(&output)
        && output.file_name() == other.file_name()
        && is_same_file(folder_of(&output), folder_of(&other)).unwrap_or(false)
}

fn is_behind(stream: io::Result<Handle>, path: &Path) -> bool {
    path.is_file()
        && stream.ok().is_some_and(|stream| Handle::from_path(path).is_ok_and(|own| own == stream))
}

/// Standard output or error, if `path` is the file behind it. Opened again, the file would have two
/// positions, and each writer would overwrite the other.
fn own_stream(path: &Path) -> Option<File> {
    let stream =
        [Handle::stdout, Handle::stderr].into_iter().find(|stream| is_behind(stream(), path))?;
    stream().ok()?.as_file().try_clone().ok()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn is_stream(path: &Path) -> bool {
    let standard =
        ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|name| path.starts_with(name));
    standard || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn open(path: &Path) -> io::Result<(File, Option<(TempPath, PathBuf)>)> {
    if let Some(stream) = own_stream(path) {
        return Ok((stream, None));
    }
    if is_stream(path) {
        return Ok((OpenOptions::new().append(true).open(path)?, None));
    }
    if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
        return Err(io::Error::other("it is a folder"));
    }
    let target = followed(path);
    let earlier = match OpenOptions::new().write(true).open(&target) {
        Ok(file) => Some(file.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };

    let create = |draft: &Path| File::create_new(draft);
    let (file, draft) = tempfile::Builder::new()
        .prefix(".queenside-")
        .make_in(folder_of(&target), create)?
        .into_parts();
    if let Some(permissions) = earlier {
        file.set_permissions(permissions)?;
    }
    Ok((file, Some((draft, target))))
}

/// The file that `path` names after symbolic links, which a rename would otherwise replace.
fn followed(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(link) = fs::read_link(&path) else { break };
        path = path.with_file_name("").join(link);
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_earlier_file_survives_until_the_commit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("board.txt");
        fs::write(&path, "old").unwrap();
        Output::create(&path).unwrap().write_all(&[b'x'; 2 * BUFFER]).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        Output::write_whole(&path, b"new").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_written_through() {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink("real", folder.path().join("link")).unwrap();
        Output::write_whole(&folder.path().join("link"), b"new").unwrap();
        assert_eq!(fs::read_to_string(folder.path().join("real")).unwrap(), "new");
    }

    #[test]
    fn a_missing_folder_is_named() {
        let message = Output::check(Path::new("missing/board.txt")).unwrap_err().to_string();
        assert!(message.starts_with("cannot write missing/board.txt: "), "{message}");
    }
}
