//! A telephone number as the verbs see it.

use std::sync::Arc;

use super::{
    Dictionary, Grouping, Lattice, LetterTree, Number, PrefixTree, Word, WordTree, check,
    count_strings, letters,
};
use crate::error::Error;
use crate::human::{counted, quoted};
use crate::message::{Message, Setting};
use crate::search::backtrack::Sink;
use crate::search::count::OneUnit;
use crate::search::tree::AnyTree;
use crate::search::{Halt, Meter, Method, Search, Stop, sampling};
use crate::verbs::{
    Answer, Counting, Detail, Problem, Solvable, Uniformity, Verdict, memory, tree_method,
};

/// A longer number is described by its length.
const LONGEST_SHOWN: usize = 30;
const MOST_DIGITS: usize = 100_000;

/// The digits of a number such as `+1 (800) 356-9377`.
fn number(typed: &str) -> Result<Number, String> {
    let is_spacer =
        |character: char| character.is_whitespace() || "-‐‑–—./()[]".contains(character);
    let kept: String = typed.chars().filter(|&character| !is_spacer(character)).collect();
    let digits = kept.strip_prefix('+').unwrap_or(&kept);
    match digits.chars().find(|character| !character.is_ascii_digit()) {
        Some(character) => Err(format!("{character:?} is not a digit")),
        None if digits.len() > MOST_DIGITS => Err(format!("the limit is {MOST_DIGITS} digits")),
        None => Ok(digits.as_bytes().into()),
    }
}

/// The letters, words or phrases that a telephone number spells.
#[derive(Clone, Debug)]
#[must_use]
pub struct Keypad {
    pub(crate) number: Number,
    lattice: Option<Arc<Lattice>>,
}

impl Keypad {
    /// Asks for strings of letters. Spaces, dashes, dots, slashes, brackets and a leading plus are skipped.
    pub fn new(digits: &str) -> Result<Self, Error> {
        Ok(Self { number: number(digits).map_err(Error::refused)?, lattice: None })
    }

    /// Asks for single words of this list instead. Accents, case and punctuation take no key.
    pub fn words(self, list: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, Error> {
        let words = list.into_iter().map(|entry| word(entry.as_ref(), Grouping::OneWord));
        Ok(self.spelling(words.collect::<Result<_, _>>()?, Grouping::OneWord))
    }

    /// Asks for one or more words of this list, with a space between. 0 and 1 stand for themselves.
    pub fn phrases(self, list: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, Error> {
        let words = list.into_iter().map(|entry| word(entry.as_ref(), Grouping::Phrases));
        Ok(self.spelling(words.collect::<Result<_, _>>()?, Grouping::Phrases))
    }

    pub(crate) fn spelling(self, words: Vec<Word>, grouping: Grouping) -> Self {
        let lattice = Lattice::new(&self.number, Dictionary::new(words, grouping).into());
        Self { lattice: Some(lattice.into()), ..self }
    }

    pub(crate) fn dictionary(&self) -> Option<&Dictionary> {
        Some(&self.lattice.as_ref()?.dictionary)
    }

    fn why_none(&self) -> Message {
        match self.dictionary().map(|dictionary| dictionary.grouping) {
            _ if self.number.is_empty() => "a number without digits spells nothing".into(),
            Some(Grouping::OneWord) => Message::new("it spells no single word of the list")
                .see(Setting::PHRASES.switched(true)),
            _ => "it spells no phrase from the list".into(),
        }
    }
}

fn word(written: &str, grouping: Grouping) -> Result<Word, Error> {
    // With spaces inside words, two different phrases could read the same.
    let is_several = grouping == Grouping::Phrases && written.contains(char::is_whitespace);
    let word = Word::new(written).filter(|_| !is_several);
    word.ok_or_else(|| {
        Error::refused(format!("{} is not one word that keys can spell", quoted(written)))
    })
}

impl Problem for Keypad {
    type Solution = String;
}

impl Solvable<String> for Keypad {
    const NAME: &'static str = "keypad";
    const METHODS: &'static [Method] = &[Method::Backtrack, Method::Textbook];

    fn describe(&self) -> String {
        match self.number.len() {
            1..=LONGEST_SHOWN => format!("the number {}", String::from_utf8_lossy(&self.number)),
            digits => format!("a number of {}", counted(digits, "digit")),
        }
    }

    fn solve(&self, method: Method, meter: &mut Meter<'_>) -> Result<Answer<String>, Halt> {
        let method = tree_method(method);
        let tree = self.tree(method, meter.search)?;
        let spelling = meter.charge(|search| tree.solve(search));
        let shown = (spelling == Ok(None)).then(|| Detail::Shown(self.why_none()));
        Ok(Answer::of(method, spelling).with(shown))
    }

    fn tree(&self, method: Method, _search: &Search) -> Result<AnyTree<String>, Halt> {
        let number = self.number.clone();
        Ok(match &self.lattice {
            None => AnyTree::new(LetterTree::new(number)),
            Some(lattice) if method == Method::Textbook => {
                AnyTree::new(PrefixTree::new(number, lattice.dictionary.clone()))
            }
            Some(lattice) => AnyTree::new(WordTree::new(lattice.clone())),
        })
    }

    fn counter(&self, method: Method, meter: &mut Meter<'_>) -> Result<Counting<'_>, Halt> {
        Ok(match &self.lattice {
            _ if method != Method::Auto => {
                Counting::of_tree(self.tree(method, meter.search)?, method, meter.search)?
            }
            None => {
                let count = |_: &mut Meter<'_>| Ok(count_strings(&self.number));
                Counting::new(Method::Construct, OneUnit::new("product of the keys", count))
            }
            Some(lattice) => {
                let count = |meter: &mut Meter<'_>| lattice.count(meter);
                Counting::new(Method::Dynamic, OneUnit::new("paths through the words", count))
            }
        })
    }

    fn sample(
        &self,
        count: u64,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, String>,
    ) -> Result<Answer<Uniformity>, Halt> {
        let Self { number, lattice } = self;
        let (method, spellings) = match lattice {
            None => (Method::Construct, count_strings(number)),
            Some(lattice) => (Method::Dynamic, lattice.count(meter)?),
        };
        if spellings.bits() == 0 {
            let shown = Detail::Shown(self.why_none());
            return Ok(Answer::of(method, Ok(None)).with([shown]));
        }
        if let Some(lattice) = lattice {
            let bytes = number.len() as u64 * spellings.bits() / 16;
            memory::require(bytes, format_args!("sampling {}", self.describe()))?;
            let rests = lattice.rests(usize::MAX, meter)?;
            sampling::each(count, meter, sink, &|rng, meter| lattice.draw(&rests, rng, meter))?;
        } else {
            sampling::each(count, meter, sink, &|rng, meter| {
                meter.pay_nodes(number.len() as u64)?;
                Ok(number.iter().map(|&key| char::from(rng.pick(letters::on(key)))).collect())
            })?;
        }
        Ok(Answer::solved(method, Uniformity::Exact))
    }

    fn check(&self, text: &String, _search: &Search) -> Result<Verdict, Stop> {
        Ok(check(&self.number, self.dictionary(), text))
    }
}
