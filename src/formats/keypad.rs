//! Word lists.

use super::{ReadError, Text};
use crate::human::quoted;
use crate::problems::keypad::{Grouping, Word};

const MOST_WORDS: usize = 2_000_000;

pub(crate) struct WordList {
    pub(crate) words: Vec<Word>,
    /// Tells of the entries that are no words.
    pub(crate) warning: Option<ReadError>,
}

/// Reads words that stand on lines of their own, or between tabs, commas or semicolons.
///
/// For phrases a space parts words too, or two different phrases could read the same.
pub(crate) fn words(text: &Text, grouping: Grouping) -> Result<WordList, ReadError> {
    let parts = |character: char| {
        matches!(character, '\t' | ',' | ';')
            || (grouping == Grouping::Phrases && character.is_whitespace())
    };
    let (mut words, mut first_skipped, mut skipped) = (Vec::new(), None, 0);
    for line in text.filled_lines() {
        let is_comment = line.text.starts_with('#');
        for entry in line.text.split(|character| !is_comment && parts(character)).map(unquoted) {
            match Word::new(entry) {
                _ if entry.is_empty() => {}
                Some(_) if words.len() == MOST_WORDS => {
                    return Err(line.error(format!("the limit is {MOST_WORDS} words")));
                }
                Some(word) => words.push(word),
                None => {
                    first_skipped.get_or_insert((line, entry));
                    skipped += 1;
                }
            }
        }
    }
    let warning = first_skipped.map(|(line, entry)| {
        let others =
            if skipped > 1 { format!(", as are {} more", skipped - 1) } else { String::new() };
        line.error(format!(
            "{} is no word that keys can spell, and is skipped{others}",
            quoted(entry)
        ))
    });
    if words.is_empty() {
        return Err(text.error("it has no words in the Latin alphabet"));
    }
    Ok(WordList { words, warning })
}

fn unquoted(entry: &str) -> &str {
    let entry = entry.trim();
    entry.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(entry).trim()
}
