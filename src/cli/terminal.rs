//! The standard streams, and text that fits the terminal.

use console::Term;

pub(super) use self::streams::{Stdout, stdout, to_stderr};

/// Room on a terminal, in characters and lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl Window {
    /// All that can be written there without scrolling.
    pub(super) fn of_stderr() -> Self {
        let (height, width) = Term::stderr().size();
        Self { width: width.into(), height: usize::from(height).saturating_sub(1) }
    }
}

/// Breaks each line that is wider than `width` between its words, and indents the rest of it.
pub(crate) fn wrapped(text: &str, width: usize) -> String {
    let options = textwrap::Options::new(width)
        .subsequent_indent("    ")
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let lines: Vec<String> = text.split('\n').map(|line| textwrap::fill(line, &options)).collect();
    lines.join("\n")
}

#[cfg(not(target_family = "wasm"))]
mod streams {
    pub(crate) use std::io::{Stdout, stdout};
    use std::io::{Write, stderr};

    /// Writes a message, wrapped to fit if it goes to a terminal.
    pub(crate) fn to_stderr(message: &str) {
        let width = super::Term::stderr().size_checked().map(|(_, width)| usize::from(width));
        let message =
            width.map_or_else(|| message.to_owned(), |width| super::wrapped(message, width));
        // There is nowhere left to report a broken standard error.
        let _ = stderr().write_all((message + "\n").as_bytes());
    }
}

#[cfg(target_family = "wasm")]
mod streams {
    use crate::formats::io::shelf;
    pub(crate) use crate::formats::io::shelf::Stdout;

    pub(crate) fn stdout() -> Stdout {
        Stdout
    }

    pub(crate) fn to_stderr(message: &str) {
        shelf::with(|shelf| shelf.said.push(message.to_owned()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_and_never_inside_one() {
        let text = "short\n  see min-conflicts and 1,234,567,890,123,456";
        assert_eq!(
            wrapped(text, 16),
            "short\n  see\n    min-conflicts\n    and\n    1,234,567,890,123,456"
        );
    }
}
