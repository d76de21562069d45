//! The files and the standard streams of a browser, which are all in memory.

use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::search::parallel::lock;

pub(crate) const NO_DISK: &str = "a browser has no disk";
/// An output becomes one string of JavaScript, and then many objects.
const LARGEST_OUTPUT: usize = 256 << 20;

pub(crate) struct Shelf {
    /// `-` is standard input.
    pub(crate) given: Vec<(PathBuf, Arc<[u8]>)>,
    pub(crate) written: Vec<(PathBuf, Vec<u8>)>,
    pub(crate) stdout: Vec<u8>,
    /// Each message to standard error.
    pub(crate) said: Vec<String>,
}

impl Shelf {
    pub(crate) const EMPTY: Self =
        Self { given: Vec::new(), written: Vec::new(), stdout: Vec::new(), said: Vec::new() };
}

pub(crate) fn with<T>(work: impl FnOnce(&mut Shelf) -> T) -> T {
    static SHELF: Mutex<Shelf> = Mutex::new(Shelf::EMPTY);
    work(&mut lock(&SHELF))
}

pub(crate) fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    let found = with(|shelf| shelf.given.iter().find(|(name, _)| name == path).cloned());
    let (_, content) = found.ok_or_else(|| io::Error::other("no such file was given"))?;
    Ok(Box::new(Cursor::new(content)))
}

pub(crate) fn is_file(path: &Path) -> bool {
    open(path).is_ok()
}

pub(crate) fn append(content: &mut Vec<u8>, bytes: &[u8]) -> io::Result<usize> {
    if content.len() + bytes.len() > LARGEST_OUTPUT {
        let limit = LARGEST_OUTPUT >> 20;
        return Err(io::Error::other(format!("it is over the limit of {limit} MiB in a browser")));
    }
    content.write(bytes)
}

pub(crate) struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        with(|shelf| append(&mut shelf.stdout, bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
