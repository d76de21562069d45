//! The command in a browser: a line and its files in, and words, JSON and pictures out.
//!
//! `web/` binds this to JavaScript, where `protocol.ts` has the shapes of the JSON.

mod facts;
mod line;
mod news;
mod session;
mod stories;

pub use self::line::parse;
pub use self::session::Session;
use super::failure::Failure;
use crate::formats::io::shelf::{self, Shelf};

/// Why a line has no answer.
pub struct Refusal(pub String);

impl<E: Into<Failure>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.into().cause())
    }
}

/// Forgets the files that were given or written.
pub fn clear_files() {
    shelf::with(|shelf| *shelf = Shelf::EMPTY);
}

/// Gives a file for lines to read. `-` is standard input.
pub fn give_file(name: &str, content: Vec<u8>) {
    shelf::with(|shelf| shelf.given.insert(0, (name.into(), content.into())));
}

/// Takes one of the files that lines have written.
pub fn take_file() -> Option<(String, Vec<u8>)> {
    let (path, content) = shelf::with(|shelf| shelf.written.pop())?;
    Some((path.display().to_string(), content))
}
