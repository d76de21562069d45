//! What a cell is called: its series or what tells its command from the others, and its settings.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::experiment::{Cell, Design, template};
use crate::formats::io::quantity;

/// The cells of one series or command.
pub(super) struct Family {
    pub(super) cells: Range<usize>,
    /// Its name, or the parts of its command that some other lacks. They may have placeholders.
    phrases: Vec<String>,
    is_named: bool,
    /// The keys whose values tell its cells from others of that name.
    telling: Vec<usize>,
}

impl Family {
    pub(super) fn all(design: &Design) -> Vec<Self> {
        fn source(cell: &Cell) -> &str {
            cell.series.as_ref().map_or(&cell.command, |series| &series.name)
        }
        let runs: Vec<&[Cell]> = design.cells.chunk_by(|a, b| source(a) == source(b)).collect();
        let commands: Vec<_> = runs.iter().map(|cells| phrases(&cells[0].command)).collect();
        let mut common = commands[0].clone();
        commands.iter().for_each(|other| common.retain(|phrase| other.contains(phrase)));
        let varying = |cells: &[Cell]| -> Vec<usize> {
            let varies =
                |&key: &usize| cells.iter().any(|cell| cell.values[key] != cells[0].values[key]);
            (0..design.keys.len()).filter(varies).collect()
        };
        let (overall, is_named, mut end) = (varying(&design.cells), design.has_series(), 0);
        let family = |(cells, mut phrases): (&&[Cell], Vec<String>)| {
            end += cells.len();
            let range = end - cells.len()..end;
            if is_named {
                let phrases = vec![source(&cells[0]).to_owned()];
                return Self { cells: range, phrases, is_named, telling: varying(cells) };
            }
            let verb_and_problem = phrases[..phrases.len().min(2)].to_vec();
            phrases.retain(|phrase| !common.contains(phrase));
            if runs.len() > 1 && phrases.iter().all(|phrase| spelled(phrase, &|_| None).is_none()) {
                phrases.splice(..0, verb_and_problem);
            }
            Self { cells: range, phrases, is_named, telling: overall.clone() }
        };
        runs.iter().zip(commands).map(family).collect()
    }

    /// The name for one of its cells, with the values of those keys that are `shown`.
    pub(super) fn name(
        &self,
        design: &Design,
        cell: usize,
        shown: &dyn Fn(usize) -> bool,
    ) -> String {
        let place = |key: &str| design.keys.iter().position(|known| known == key);
        let value =
            |key: &str| design.cells[cell].values[place(key).filter(|&key| shown(key))?].as_deref();
        if self.is_named {
            let or_key = |key: &str| value(key).or(Some(design.keys[place(key)?].as_str()));
            return template::substituted(&self.phrases[0], or_key);
        }
        let phrases = self
            .phrases
            .iter()
            .filter_map(|phrase| spelled(phrase, &|key| value(key).map(String::from)));
        phrases.collect::<Vec<_>>().join(" ")
    }

    /// The name, and the settings of those `shown` keys that it does not hold already.
    pub(super) fn label(
        &self,
        design: &Design,
        cell: usize,
        shown: &dyn Fn(usize) -> bool,
    ) -> String {
        let name = self.name(design, cell, shown);
        let is_in_name =
            |key| self.name(design, cell, &|other| other != key && shown(other)) != name;
        let keys = self.telling.iter().copied().filter(|&key| shown(key) && !is_in_name(key));
        let mut parts = [name.clone(), settings(design, cell, &keys.collect::<Vec<_>>())];
        // A method reads better before its options.
        parts.rotate_left(usize::from(!self.is_named && name.starts_with('-')));
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }
}

/// A command's options, each with its values, and its other words, with `random:…` in its parts.
fn phrases(command: &str) -> Vec<String> {
    let mut phrases: Vec<String> = Vec::new();
    for word in command.split_whitespace().skip_while(|&word| word == "queenside") {
        let is_open = |last: &&mut String| last.starts_with('-') && !last.contains([' ', '=']);
        match phrases.last_mut().filter(is_open) {
            Some(option) if !word.starts_with("--") => *option += &format!(" {word}"),
            _ if word.starts_with("random:") => {
                phrases.extend(word.split([':', ',']).map(String::from))
            }
            _ => phrases.push(word.to_owned()),
        }
    }
    phrases
}

/// A phrase with its placeholders filled. If one stays open, an option keeps only its name.
fn spelled(phrase: &str, value: &dyn Fn(&str) -> Option<String>) -> Option<String> {
    let phrase = phrase.strip_prefix("--method ").unwrap_or(phrase);
    let values: Option<HashMap<_, _>> =
        template::keys(phrase).map(|key| Some((key, value(key)?))).collect();
    match values.filter(|_| !phrase.contains(template::RUN)) {
        Some(values) if !phrase.starts_with('{') => {
            Some(template::substituted(phrase, |key| values.get(key).map(String::as_str)))
        }
        _ => phrase
            .split([' ', '='])
            .next()
            .filter(|first| first.starts_with('-') && !first.contains('{'))
            .map(String::from),
    }
}

/// A cell's values for `keys`. A word speaks for itself, and a number needs its key.
pub(super) fn settings(design: &Design, cell: usize, keys: &[usize]) -> String {
    let setting = |&key: &usize| {
        let (value, key) = (design.cells[cell].values[key].as_deref()?, &design.keys[key]);
        Some(match value {
            "" => format!("no {key}"),
            _ if number(value).is_some() || ["none", "true", "false"].contains(&value) => {
                format!("{key}={value}")
            }
            _ => value.to_owned(),
        })
    };
    keys.iter().filter_map(setting).collect::<Vec<_>>().join(", ")
}

pub(super) fn number(value: &str) -> Option<f64> {
    let plain = value.parse().ok().filter(|number: &f64| number.is_finite());
    plain.or_else(|| quantity::count(value).ok().map(|count| count as f64))
}

/// Numbers the labels that repeat an earlier one.
pub(super) fn tell_apart(labels: &mut dyn Iterator<Item = &mut String>) {
    let mut seen = HashSet::new();
    for (place, label) in labels.enumerate() {
        if !seen.insert(label.clone()) {
            *label += &format!(" #{}", place + 1);
        }
    }
}
