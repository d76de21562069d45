//! Word lists: plain, with frequencies, as JSON, or a Hunspell dictionary.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::IgnoredAny;

use crate::formats::io::{Contents, Line, ReadError, Text};
use crate::human::quoted;
use crate::problems::keypad::{Grouping, Word};

const MOST_ENTRIES: usize = 2_000_000;
/// The layout is judged by so many lines, and so many words of each.
const SAMPLE: usize = 1000;
const SEPARATORS: [char; 3] = ['\t', ',', ';'];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Plain,
    /// Numbers stand beside the words from this line on. With tags, such as the part of speech,
    /// only the first word of a line counts.
    Frequencies {
        from: usize,
        has_tags: bool,
    },
    /// A count, and then `stem/FLAGS` on each line.
    Hunspell,
}

/// Reads words that stand on lines of their own, or between tabs, commas or semicolons.
///
/// For phrases a space parts words too, or two different phrases could read the same.
pub(crate) fn words(text: &Text, grouping: Grouping) -> Result<Contents<Vec<Word>>, ReadError> {
    if let Some(strings) = json(text) {
        let list = Text::new(text.name(), strings.join("\t"));
        return Ok(Contents { format: "json", ..read(&list, Layout::Plain, grouping)? });
    }
    let layout = layout(text);
    if let Layout::Frequencies { from, has_tags: true } = layout {
        let rows = text.filled_lines().filter(|line| line.number >= from).take(SAMPLE);
        let kinds =
            |place| BTreeSet::from_iter(rows.clone().map(|it| names(it.text).nth(place))).len();
        // Tags repeat, and words do not.
        if kinds(0) <= kinds(1) {
            let cause =
                "the words may be in the first column of text or the second; keep only theirs";
            return Err(text.error(cause).at(from));
        }
    }
    read(text, layout, grouping)
}

fn read(text: &Text, layout: Layout, grouping: Grouping) -> Result<Contents<Vec<Word>>, ReadError> {
    // Folding is the dear part, so it waits until the list is known to be within the limit.
    let (mut entries, mut headers, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    let is_space = |mark: char| grouping == Grouping::Phrases && mark.is_whitespace();
    for line in text.lines().skip(usize::from(layout == Layout::Hunspell && has_count(text))) {
        let mut add = |entry| {
            for entry in str::split(entry, is_space).map(unquoted).filter(|word| !word.is_empty()) {
                if entries.len() == MOST_ENTRIES {
                    return Err(line.error(format!("the limit is {MOST_ENTRIES} words")));
                }
                entries.push((line.number, entry));
            }
            Ok(())
        };
        match layout {
            _ if line.text.trim_start().starts_with('#') => {}
            Layout::Hunspell => add(stem(line.text))?,
            // A header names the numbers too.
            Layout::Frequencies { from, .. }
                if line.number < from && parts(line.text).nth(1).is_some() =>
            {
                headers.push(line.number)
            }
            Layout::Frequencies { has_tags: true, .. } => {
                names(line.text).take(1).try_for_each(add)?
            }
            Layout::Frequencies { .. } => {
                line.text.split(SEPARATORS).map(without_numbers).try_for_each(add)?;
            }
            Layout::Plain => line.text.split(SEPARATORS).try_for_each(add)?,
        }
    }
    let (mut words, mut skipped) = (Vec::with_capacity(entries.len()), Vec::new());
    for (line, entry) in &entries {
        Word::new(entry).map_or_else(|| skipped.push((*line, entry)), |word| words.push(word));
    }
    if words.is_empty() {
        return Err(text.error("it has no words in the Latin alphabet"));
    }
    if let [(line, entry), others @ ..] = &skipped[..] {
        let others = match others.len() {
            0 => String::new(),
            more => format!(", as are {more} more"),
        };
        let cause = format!("{} is no word that keys can spell, and is skipped", quoted(entry));
        warnings.push(text.error(cause + &others).at(*line));
    }
    let (format, doubt) = match layout {
        Layout::Plain => ("words", numbered(text, &entries)),
        Layout::Frequencies { from, has_tags } => {
            let cause = "only the first word of each line is read";
            ("frequencies", has_tags.then(|| text.error(cause).at(from)))
        }
        Layout::Hunspell => {
            let cause = "only the stems are read; Hunspell's unmunch writes out their forms, such as plurals";
            ("hunspell", text.content().contains('/').then(|| text.error(cause)))
        }
    };
    warnings.extend(doubt);
    if let [_, .., last] = headers[..] {
        let cause = "the lines of several words and no number, down to here, are taken as titles";
        warnings.push(text.error(cause).at(last));
    }
    Ok(Contents { rows: Some(words.len()), value: words, format, warnings })
}

/// Tells of the first entry in a plain list that might be a word and its frequency.
fn numbered(text: &Text, entries: &[(usize, &str)]) -> Option<ReadError> {
    let has_both = |entry: &str| !["", entry].contains(&without_numbers(entry));
    let &(line, entry) =
        entries.iter().find(|(_, entry)| entry.contains(' ') && has_both(entry))?;
    Some(text.error(format!("{} is read as one word, with its number", quoted(entry))).at(line))
}

/// The strings of a JSON list, or the keys of an object.
fn json(text: &Text) -> Option<Vec<String>> {
    let content = text.content().trim_start();
    // One that is too long is left to be refused as a plain list.
    if !content.starts_with(['[', '{']) || content.matches(',').nth(MOST_ENTRIES).is_some() {
        return None;
    }
    let keys = |object: BTreeMap<String, IgnoredAny>| object.into_keys().collect();
    serde_json::from_str(content).or_else(|_| serde_json::from_str(content).map(keys)).ok()
}

fn layout(text: &Text) -> Layout {
    let is_data = |line: &Line<'_>| !line.text.starts_with('#');
    let lines: Vec<_> = text.filled_lines().filter(is_data).take(SAMPLE).collect();
    let flagged = lines.iter().filter(|line| has_flags(line.text)).count();
    if 4 * flagged > lines.len() && flagged > 1 || has_count(text) && flagged > 0 {
        return Layout::Hunspell;
    }
    let is_counted = |line: &&Line<'_>| {
        let has = |wanted| parts(line.text).any(|part| is_number(part) == wanted);
        has(true) && has(false)
    };
    let counted: Vec<_> = lines.iter().filter(is_counted).collect();
    let Some(first) = counted.first() else { return Layout::Plain };
    let from = first.number;
    let above = lines.iter().filter(|line| line.number < from);
    let headers = above.filter(|line| parts(line.text).nth(1).is_some()).count().min(3);
    if 2 * counted.len() <= lines.len() - headers {
        return Layout::Plain;
    }
    let tagged = counted.iter().filter(|line| names(line.text).nth(1).is_some()).count();
    Layout::Frequencies { from, has_tags: tagged > 1 && 10 * tagged >= 9 * counted.len() }
}

/// Whether the first line is a number alone.
fn has_count(text: &Text) -> bool {
    text.lines().next().is_some_and(|line| line.text.trim().parse::<u32>().is_ok())
}

fn has_flags(line: &str) -> bool {
    line.split_once('/').is_some_and(|(stem, flags)| {
        !stem.is_empty() && !stem.contains(SEPARATORS) && !stem.ends_with(' ') && !flags.is_empty()
    })
}

/// A line of a Hunspell dictionary without its flags and its fields, such as `po:noun`.
fn stem(line: &str) -> &str {
    let stem = line.split(['/', '\t']).next().unwrap_or(line);
    let fields = stem.find(':').and_then(|colon| stem[..colon].rfind(' '));
    &stem[..fields.unwrap_or(stem.len())]
}

fn parts(line: &str) -> impl Iterator<Item = &str> {
    let parts = line.split(|mark: char| mark.is_whitespace() || ",;:=|".contains(mark));
    parts.take(SAMPLE).filter(|part| !part.is_empty())
}

/// The columns of a line that are no numbers. Spaces part columns where nothing else does.
fn names(line: &str) -> impl Iterator<Item = &str> {
    let separators: &[char] = if line.contains(SEPARATORS) { &SEPARATORS } else { &[' '] };
    line.split(separators).map(without_numbers).filter(|name| !name.is_empty())
}

/// A count, a rank or a share, such as `120`, `3.`, `(7)` or `1.5e-3`.
fn is_number(part: &str) -> bool {
    let bare = part.trim_matches(['(', ')', '%', '"', '-']);
    bare.starts_with(|mark: char| mark.is_ascii_digit()) && bare.parse::<f64>().is_ok()
}

/// The entry without the numbers before and after it.
fn without_numbers(mut entry: &str) -> &str {
    let is_gap = |mark: char| mark.is_whitespace() || matches!(mark, ':' | '=' | '|');
    for _ in 0..SAMPLE {
        entry = entry.trim_matches(is_gap);
        entry = match (entry.rsplit_once(is_gap), entry.split_once(is_gap)) {
            (Some((rest, number)), _) | (_, Some((number, rest))) if is_number(number) => rest,
            (None, _) if is_number(entry) => return "",
            _ => break,
        };
    }
    entry
}

fn unquoted(entry: &str) -> &str {
    let entry = entry.trim();
    entry.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(entry).trim()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layout_gives_the_same_words() {
        for (file, format, warnings) in [
            ("ant\nb2b\nice cream", "words", 0),
            ("# by hand\nant;\"b2b\",ice cream", "words", 0),
            ("ant 12\nb2b 4,100\nice cream 1.5e-3", "frequencies", 0),
            ("     12 ant\n      4 b2b\n      1 ice cream", "frequencies", 0),
            ("Top words\nrank,word,count\n1,ant,12\n2,b2b,\"4\"\n3,ice cream,", "frequencies", 1),
            ("1. ant: 12\n2. b2b: 4\n3. ice cream: 1", "frequencies", 0),
            ("ant\tnoun\t12\nb2b\tadj\t4\nice cream\tnoun\t1", "frequencies", 1),
            ("3\n\ta licence\nant/SM\nb2b po:adj\nice cream/1,22\tst:ice", "hunspell", 1),
            ("ant/S\nb2b\nice cream/M", "hunspell", 1),
            (r#"["ant", "b2b", "ice cream"]"#, "json", 0),
            (r#"{"ant": 1, "b2b": 1, "ice cream": 1}"#, "json", 0),
        ] {
            let list = words(&Text::new("f", file), Grouping::OneWord).unwrap();
            let written: Vec<_> = list.value.iter().map(|word| &*word.written).collect();
            assert_eq!(written, ["ant", "b2b", "ice cream"], "{file}");
            assert_eq!((list.format, list.warnings.len()), (format, warnings), "{file}");
        }
    }

    #[test]
    fn one_odd_entry_leaves_a_list_plain() {
        let list = words(&Text::new("f", "ant\nand/or\nroute 66"), Grouping::OneWord).unwrap();
        assert_eq!((&*list.value[1].written, list.warnings.len()), ("route 66", 2));
    }
}
