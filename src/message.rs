//! Words about a problem, with the settings that bear on it.
//!
//! The words name no flag and no keyword. Each front adds its own spelling of the settings.

use std::fmt;

use crate::human::listed;

/// What is wrong or doubtful, and which settings would change that.
///
/// It prints with the names of the settings' methods in Rust.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    words: String,
    settings: Vec<Setting>,
}

/// A choice of the caller's that a [`Message`] points to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// The name of the method that sets it, such as `input_format`.
    pub name: &'static str,
    /// The value to try, if the message has one in mind.
    pub value: Option<Value>,
}

/// A value for a [`Setting`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// On or off.
    Switch(bool),
    /// A count, or a position from 1.
    Number(usize),
    /// Two positions from 1.
    Pair(usize, usize),
    /// A name, such as that of a method or a currency.
    Word(String),
    /// Two names, such as the headings of columns.
    Words(String, String),
}

impl Message {
    pub(crate) fn new(words: impl fmt::Display) -> Self {
        Self { words: words.to_string(), settings: Vec::new() }
    }

    /// Points to one more setting.
    pub(crate) fn see(mut self, setting: Setting) -> Self {
        self.settings.push(setting);
        self
    }

    /// Points to `setting`, unless it points to one already.
    pub(crate) fn or_see(self, setting: Setting) -> Self {
        if self.settings.is_empty() { self.see(setting) } else { self }
    }

    /// Says where it applies, such as in which file.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self { words: format!("{place}: {}", self.words), ..self }
    }

    /// The words, and then the settings in brackets, each as `spell` writes it.
    pub fn spelled(&self, spell: fn(&Setting) -> String) -> String {
        let mut spellings: Vec<_> = self.settings.iter().map(spell).collect();
        spellings.dedup();
        match spellings[..] {
            [] => self.words.clone(),
            _ => format!("{} ({})", self.words, listed(spellings, "or")),
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(|setting| format!("`{}`", setting.name)))
    }
}

impl From<String> for Message {
    fn from(words: String) -> Self {
        Self { words, settings: Vec::new() }
    }
}

impl From<&str> for Message {
    fn from(words: &str) -> Self {
        Self::new(words)
    }
}

/// For each of these the command has a flag, with dashes, and Python a keyword.
impl Setting {
    pub(crate) const APART: Self = Self::named("apart");
    pub(crate) const CLOSEST: Self = Self::named("closest");
    pub(crate) const COLUMN: Self = Self::named("column");
    pub(crate) const COLUMNS: Self = Self::named("columns");
    pub(crate) const CURRENCY: Self = Self::named("currency");
    pub(crate) const DECIMAL: Self = Self::named("decimal");
    pub(crate) const DEPTH: Self = Self::named("depth");
    pub(crate) const DIMENSIONS: Self = Self::named("dimensions");
    pub(crate) const DIRECTED: Self = Self::named("directed");
    pub(crate) const DOMINATE: Self = Self::named("dominate");
    pub(crate) const ENCODING: Self = Self::named("encoding");
    pub(crate) const FIRST: Self = Self::named("first");
    pub(crate) const FUNDAMENTAL: Self = Self::named("fundamental");
    pub(crate) const GAP: Self = Self::named("gap");
    pub(crate) const GIVEN: Self = Self::named("given");
    pub(crate) const GOOD_ENOUGH: Self = Self::named("good_enough");
    pub(crate) const HEADER: Self = Self::named("header");
    pub(crate) const INPUT_FORMAT: Self = Self::named("input_format");
    pub(crate) const MAX_NODES: Self = Self::named("max_nodes");
    pub(crate) const METHOD: Self = Self::named("method");
    pub(crate) const NEGATIVE: Self = Self::named("negative");
    pub(crate) const NO_THREE_IN_LINE: Self = Self::named("no_three_in_line");
    pub(crate) const NOISE: Self = Self::named("noise");
    pub(crate) const PHRASES: Self = Self::named("phrases");
    pub(crate) const PLACE: Self = Self::named("place");
    pub(crate) const PROBES: Self = Self::named("probes");
    pub(crate) const RESTARTS: Self = Self::named("restarts");
    pub(crate) const ROUND: Self = Self::named("round");
    pub(crate) const RUNS: Self = Self::named("runs");
    pub(crate) const SEED: Self = Self::named("seed");
    pub(crate) const SHUFFLE: Self = Self::named("shuffle");
    pub(crate) const START: Self = Self::named("start");
    pub(crate) const TABU: Self = Self::named("tabu");
    pub(crate) const TEMPERATURE: Self = Self::named("temperature");
    pub(crate) const TOLERANCE: Self = Self::named("tolerance");
    pub(crate) const TORUS: Self = Self::named("torus");
    pub(crate) const TOTALS: Self = Self::named("totals");
    pub(crate) const WIDTH: Self = Self::named("width");

    const fn named(name: &'static str) -> Self {
        Self { name, value: None }
    }

    pub(crate) fn to(self, value: Value) -> Self {
        Self { value: Some(value), ..self }
    }

    pub(crate) fn switched(self, is_on: bool) -> Self {
        self.to(Value::Switch(is_on))
    }

    pub(crate) fn word(self, word: impl fmt::Display) -> Self {
        self.to(Value::Word(word.to_string()))
    }
}
