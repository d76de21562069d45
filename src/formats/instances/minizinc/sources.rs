//! The constraint items in a model's own files, and which of them each compiled constraint comes from.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use crate::formats::instances::flatzinc::notes::{Note, source_line};
use crate::formats::io::{ReadError, Source, Text};
use crate::model::origin::{Label, Parts};

/// A line and a column, from 1.
type Position = (usize, usize);

/// For each name, the items that it lies in.
pub(super) type Homes = HashMap<String, Vec<usize>>;

pub(super) struct Item {
    file: usize,
    bytes: Range<usize>,
    positions: Range<Position>,
    /// Its own, or else its text.
    pub(super) name: String,
    pub(super) place: String,
}

pub(super) struct Sources {
    files: Vec<(PathBuf, Text)>,
    /// In the order of the files.
    pub(super) items: Vec<Item>,
}

impl Sources {
    pub(super) fn read<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Result<Self, ReadError> {
        let (mut files, mut items) = (Vec::<(PathBuf, Text)>::new(), Vec::new());
        for path in paths {
            let (real, text) = (real(path), Source::read(path)?.into_text()?);
            if files.iter().all(|(known, _)| *known != real) {
                items.extend(constraint_items(&text, files.len()));
                files.push((real, text));
            }
        }
        Ok(Self { files, items })
    }

    /// Copies the files to under `folder`, with only the `kept` items. They keep their lines, and find each other.
    pub(super) fn copy(&self, kept: &[usize], folder: &Path) -> io::Result<()> {
        for (file, (path, text)) in self.files.iter().enumerate() {
            let mut content = text.content().as_bytes().to_vec();
            let items = self.items.iter().enumerate();
            for (_, item) in
                items.filter(|(number, item)| item.file == file && !kept.contains(number))
            {
                content[item.bytes.clone()]
                    .iter_mut()
                    .filter(|byte| **byte != b'\n')
                    .for_each(|byte| *byte = b' ');
            }
            let copy = under(folder, path);
            fs::create_dir_all(copy.parent().unwrap_or(folder))?;
            fs::write(copy, content)?;
        }
        Ok(())
    }

    /// The item that a note's path begins in, and the part of that path which lies in the same file.
    fn find<'a>(&self, note: &'a Note) -> Option<(usize, Vec<&'a str>)> {
        // A copy of a file lies under a folder.
        let within = |(file, (path, _)): (usize, &(PathBuf, Text))| {
            let path = under(Path::new(""), path);
            let end = note.path.find(&format!("{}|", path.to_str()?))? + path.as_os_str().len();
            Some((file, &note.path[..end])).filter(|(_, name)| !name.contains(';'))
        };
        let (file, name) = self.files.iter().enumerate().find_map(within)?;
        // Each step is a file, two positions and a kind, with bars between them and a semicolon behind.
        let steps =
            Vec::from_iter(note.path.split(name).skip(1).filter_map(|step| step.split(';').next()));
        let mut numbers = steps.first()?.split('|').skip(1).map_while(|number| number.parse().ok());
        let position = (numbers.next()?, numbers.next()?);
        let number =
            self.items.partition_point(|item| (item.file, item.positions.end) <= (file, position));
        self.items
            .get(number)
            .filter(|item| item.file == file && item.positions.contains(&position))?;
        Some((number, steps))
    }

    /// The label of each note's constraint.
    pub(super) fn labels(&self, notes: &[Note]) -> (Vec<Option<Arc<Label>>>, Homes) {
        let found = Vec::from_iter(notes.iter().map(|note| self.find(note)));
        // The compiler leaves the name off some pieces of a decomposition.
        let (mut of_items, mut of_expressions) = (HashMap::new(), HashMap::new());
        for (note, (item, steps)) in
            notes.iter().zip(&found).filter_map(|(note, found)| Some((note, found.as_ref()?)))
        {
            of_items.extend(note.constraint.as_ref().map(|name| (item, name)));
            of_expressions.extend(note.expression.as_ref().map(|name| (steps, name)));
        }
        let mut homes = HashMap::<_, Vec<_>>::new();
        let mut label = |(number, steps): &(usize, Vec<&str>)| {
            let Item { name, place, .. } = &self.items[*number];
            let name =
                of_expressions.get(steps).or(of_items.get(number)).copied().unwrap_or(name).clone();
            let turns = steps.iter().filter_map(|step| step.splitn(6, '|').nth(5)?.split_once('='));
            let turns = turns
                .filter(|(index, _)| !index.contains('|'))
                .map(|(index, value)| format!("{index} = {value}"));
            homes.entry(name.clone()).or_default().push(*number);
            Arc::new(Label {
                name,
                place: place.clone(),
                parts: Parts::Turn(Vec::from_iter(turns).join(", ")),
            })
        };
        (found.iter().map(|found| found.as_ref().map(&mut label)).collect(), homes)
    }
}

/// The path as the compiler writes it.
pub(super) fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// Where the copy of a file lies under `folder`.
pub(super) fn under(folder: &Path, path: &Path) -> PathBuf {
    folder.join(PathBuf::from_iter(
        path.components().filter(|part| matches!(part, Component::Normal(_))),
    ))
}

/// Items end at a semicolon that is in no bracket, quote or comment.
fn constraint_items(text: &Text, file: usize) -> Vec<Item> {
    let content = text.content();
    let (mut items, mut start, mut depth, mut place) = (Vec::new(), None, 0, 0);
    let (mut position, mut code) = ((1, 1), String::new());
    loop {
        let rest = &content[place..];
        let token = &rest[..token_length(rest)];
        let is_blank = token.starts_with(|it: char| it == '%' || it.is_whitespace())
            || token.starts_with("/*");
        let (first, after) = (place, position);
        place += token.len();
        position = token.chars().fold(position, |(line, column), it| {
            if it == '\n' { (line + 1, 1) } else { (line, column + 1) }
        });
        match token {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            "constraint" if depth == 0 => (start, code) = (Some((first, after)), String::new()),
            _ => {}
        }
        if token.is_empty() || (token == ";" && depth == 0) {
            items.extend(start.take().map(|(first, after @ (line, _))| Item {
                file,
                bytes: first..place,
                positions: after..position,
                name: own_name(&code).unwrap_or_else(|| source_line(&code, line)),
                place: format!("{}:{line}", text.name()),
            }));
        }
        if token.is_empty() {
            return items;
        }
        code += if is_blank { " " } else { token };
    }
}

/// That of `constraint :: "name" …`.
fn own_name(item: &str) -> Option<String> {
    let rest = item.strip_prefix("constraint")?.trim_start().strip_prefix("::")?.trim_start();
    Some(rest[..token_length(rest)].strip_prefix('"')?.strip_suffix('"')?.replace("\\\"", "\""))
}

/// The bytes of the word, quote, comment or single character that `text` begins with.
fn token_length(text: &str) -> usize {
    let past = |end: &str, from: usize| {
        text[from..].find(end).map_or(text.len(), |it| from + it + end.len())
    };
    match text.as_bytes() {
        [b'%', ..] => past("\n", 1),
        [b'/', b'*', ..] => past("*/", 2),
        [b'\'', ..] => past("'", 1),
        [b'"', rest @ ..] => {
            // Within `\( )` there may be strings of its own.
            let (mut depth, mut is_escaped) = (0, false);
            let is_end = |&byte: &u8| {
                match (std::mem::take(&mut is_escaped), byte) {
                    (false, b'"') if depth == 0 => return true,
                    (false, b'\\') => is_escaped = true,
                    (is_escaped, b'(') if is_escaped || depth > 0 => depth += 1,
                    (false, b')') if depth > 0 => depth -= 1,
                    _ => {}
                }
                false
            };
            rest.iter().position(is_end).map_or(text.len(), |end| end + 2)
        }
        _ => {
            let word =
                text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
            text.ceil_char_boundary(word.count().max(1))
        }
    }
}

#[test]
fn items_are_told_from_comments_strings_and_local_constraints() {
    let model = "% constraint no;\nvar 1..2: 'a;b'; /* constraint ; */ string: s = \"constraint \\(f(\";\"));\";\n\
        constraint :: \"é \\\"x\\\"\" let { constraint true; } in x;\nconstraint x < % why;\n  y";
    let items = constraint_items(&Text::new("m", model), 0);
    let found = Vec::from_iter(items.iter().map(|item| (&item.name[..], &item.place[..])));
    assert_eq!(found, [("é \"x\"", "m:3"), ("x < y", "m:4")]);
}
