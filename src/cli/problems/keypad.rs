//! `keypad DIGITS`: its arguments, and a number as the verbs see it.

use std::any::Any;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::instance::{
    Claim, Counting, Found, Identity, Instance, Reading, Verdict, tree_method,
};
use crate::cli::problem::Problem;
use crate::cli::verbs::VerbKind;
use crate::formats;
use crate::human::{counted, printable};
use crate::problems::keypad::{
    self, Dictionary, Grouping, Lattice, LetterTree, Number, PrefixTree, WordTree,
};
use crate::search::count::OneUnit;
use crate::search::tree::AnyTree;
use crate::search::{Meter, Method, Outcome, Search, Stop};

/// A longer number is described by its length.
const LONGEST_SHOWN: usize = 30;

#[derive(Args)]
pub(crate) struct Keypad {
    /// The number; spaces, dashes, dots, slashes, brackets and a leading plus are skipped
    #[arg(value_name = "DIGITS", value_parser = formats::keypad::number)]
    number: Number,
    /// Spell only the words of this list
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,
    /// Allow several words, with a space between
    #[arg(long, requires = "words")]
    phrases: bool,
}

impl Problem for Keypad {
    type Instance = KeypadInstance;

    const NAME: &'static str = "keypad";
    const ABOUT: &'static str = "The letters and words that a telephone number spells";
    const METHODS: &'static [Method] = &[Method::Backtrack, Method::Textbook];

    fn example(verb: VerbKind) -> &'static str {
        match verb {
            VerbKind::Solve => "78336-7433 --words examples/data/words.txt --phrases",
            VerbKind::List => "4663 --words examples/data/words.txt",
            VerbKind::Count | VerbKind::Estimate | VerbKind::Compare => "'+1 (800) 555-0199'",
            VerbKind::Tree => "23",
            VerbKind::Verify => "4663 --solution word.txt",
        }
    }

    fn load(self, context: &mut Context) -> Result<Vec<KeypadInstance>, Failure> {
        let Self { number, words, phrases } = self;
        let Some(path) = words else { return Ok(vec![KeypadInstance { number, words: None }]) };
        let grouping = if phrases { Grouping::Phrases } else { Grouping::OneWord };
        let list = formats::keypad::words(&context.read(&path)?, grouping)?;
        list.warning.into_iter().for_each(|warning| context.warn(warning));
        let dictionary = Arc::new(Dictionary::new(list.words, grouping));
        let lattice = Arc::new(Lattice::new(&number, dictionary.clone()));
        Ok(vec![KeypadInstance { number, words: Some(Words { dictionary, lattice }) }])
    }
}

pub(crate) struct KeypadInstance {
    number: Number,
    words: Option<Words>,
}

struct Words {
    dictionary: Arc<Dictionary>,
    lattice: Arc<Lattice>,
}

impl KeypadInstance {
    fn dictionary(&self) -> Option<&Dictionary> {
        self.words.as_ref().map(|words| &*words.dictionary)
    }

    fn why_none(&self) -> &'static str {
        match self.dictionary().map(|dictionary| dictionary.grouping) {
            _ if self.number.is_empty() => "a number without digits spells nothing",
            Some(Grouping::OneWord) => "it spells no word of the list; --phrases allows several",
            _ => "it spells no phrase from the list",
        }
    }
}

impl Instance for KeypadInstance {
    type Solution = String;

    fn describe(&self) -> String {
        match self.number.len() {
            1..=LONGEST_SHOWN => format!("the number {}", String::from_utf8_lossy(&self.number)),
            digits => format!("a number of {}", counted(digits, "digit")),
        }
    }

    fn identify(&self, identity: &mut Identity) {
        identity.add("digits", String::from_utf8_lossy(&self.number));
        if let Some(dictionary) = self.dictionary() {
            identity.add("phrases", dictionary.grouping == Grouping::Phrases);
            dictionary.words.iter().for_each(|word| identity.add("word", &word.written));
        }
    }

    fn methods(&self) -> Vec<Method> {
        Keypad::METHODS.to_vec()
    }

    fn solve(&self, method: Method, search: &Search) -> Result<Found<String>, Failure> {
        let method = tree_method(method);
        let report = self.tree(method, search)?.solve(search);
        let reason = (report.outcome == Outcome::NoSolution).then(|| self.why_none().to_owned());
        Ok(Found { reason, ..Found::new(method, report) })
    }

    fn tree(&self, method: Method, _search: &Search) -> Result<AnyTree<String>, Failure> {
        let number = self.number.clone();
        Ok(match &self.words {
            None => AnyTree::new(LetterTree::new(number)),
            Some(words) if method == Method::Textbook => {
                AnyTree::new(PrefixTree::new(number, words.dictionary.clone()))
            }
            Some(words) => AnyTree::new(WordTree::new(words.lattice.clone())),
        })
    }

    fn counter(&self, method: Method, search: &Search) -> Result<Counting<'_>, Failure> {
        Ok(match &self.words {
            _ if method != Method::Auto => Counting::of_tree(self, method, search)?,
            None => {
                let count = |_: &mut Meter<'_>| Ok(keypad::count_strings(&self.number));
                Counting::new(Method::Construct, OneUnit::new("product of the keys", count))
            }
            Some(words) => {
                let count = |meter: &mut Meter<'_>| words.lattice.count(meter);
                Counting::new(Method::Dynamic, OneUnit::new("paths through the words", count))
            }
        })
    }

    fn check(&self, text: &String, _search: &Search) -> Result<Verdict, Stop> {
        Ok(keypad::check(&self.number, self.dictionary(), text))
    }

    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<String>, Failure> {
        let text = claim.text(1)?;
        let mut lines = text.filled_lines();
        let first = lines.next().map_or("", |line| line.text);
        if let Some(second) = lines.next() {
            return Err(second.error("a solution is one line, and this is a second").into());
        }
        Ok(Reading::Solution(serde_json::from_str(first).unwrap_or_else(|_| first.to_owned())))
    }

    fn write_line(&self, text: &String, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(text.as_bytes())
    }

    fn write_json(&self, text: &String, out: &mut dyn Write) -> io::Result<()> {
        Ok(serde_json::to_writer(out, text)?)
    }

    fn sketch(&self, state: &dyn Any, width: usize) -> Option<String> {
        let text = printable(state.downcast_ref::<String>()?);
        Some(format!("{}\n", console::truncate_str(&text, width, "…")))
    }
}
