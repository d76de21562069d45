//! A word list in alphabetical order, where the words with any one prefix stand together.

use std::ops::Range;

use super::fold;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Word {
    /// What [`fold`] makes of it.
    pub(crate) letters: Box<[u8]>,
    pub(crate) written: Box<str>,
}

impl Word {
    const LONGEST: usize = 100;

    /// The word, if keys can spell it and it is not too long.
    pub(crate) fn new(written: &str) -> Option<Self> {
        written.chars().nth(Self::LONGEST).is_none().then_some(())?;
        let letters =
            fold(written).ok().filter(|letters| letters.iter().any(u8::is_ascii_lowercase))?;
        Some(Self { letters: letters.into(), written: written.into() })
    }
}

/// How many words spell a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grouping {
    OneWord,
    /// One or more, with 0 and 1 as words of their own.
    Phrases,
}

#[derive(Debug)]
pub(crate) struct Dictionary {
    pub(crate) words: Vec<Word>,
    pub(crate) grouping: Grouping,
}

impl Dictionary {
    pub(crate) fn new(mut words: Vec<Word>, grouping: Grouping) -> Self {
        if grouping == Grouping::Phrases {
            let word =
                |digit: &str| Word { letters: digit.as_bytes().into(), written: digit.into() };
            words.extend(["0", "1"].map(word));
        }
        words.sort();
        words.dedup();
        Self { words, grouping }
    }

    /// Whether some word folds to the same letters as `written`.
    pub(super) fn has(&self, written: &str) -> bool {
        fold(written).is_ok_and(|letters| {
            self.words.binary_search_by(|word| word.letters[..].cmp(&letters)).is_ok()
        })
    }

    /// The numbered words as written, with a space between.
    pub(super) fn phrase(&self, words: impl Iterator<Item = usize>) -> String {
        words.map(|word| &*self.words[word].written).collect::<Vec<_>>().join(" ")
    }
}

/// The entries of a sorted list that begin with some prefix.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prefixed {
    start: usize,
    end: usize,
    length: usize,
}

impl Prefixed {
    /// All of a list of this many entries.
    pub(super) fn all(entries: usize) -> Self {
        Self { start: 0, end: entries, length: 0 }
    }

    pub(super) fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// Extends the prefix by `next`. Gives the entries that end there, and those that go on.
    /// `symbol` reads one place of an entry.
    pub(super) fn extend<T>(
        self,
        list: &[T],
        next: u8,
        symbol: impl Fn(&T, usize) -> Option<u8>,
    ) -> (Range<usize>, Self) {
        let (place, next) = (self.length, Some(next));
        let first = |from: usize, to: usize, is_before: &dyn Fn(&T) -> bool| {
            from + list[from..to].partition_point(is_before)
        };
        let start = first(self.start, self.end, &|entry| symbol(entry, place) < next);
        let end = first(start, self.end, &|entry| symbol(entry, place) == next);
        let longer = first(start, end, &|entry| symbol(entry, place + 1).is_none());
        (start..longer, Self { start: longer, end, length: place + 1 })
    }
}
