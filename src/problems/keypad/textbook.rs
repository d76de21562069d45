//! The trees of the books, where each level picks a letter of the next key.

use std::iter::Copied;
use std::sync::Arc;
use std::{slice, vec};

use super::dictionary::Prefixed;
use super::{Dictionary, Grouping, Number, Word, letters};
use crate::human::quoted;
use crate::magnitude::Magnitude;
use crate::search::story::Namer;
use crate::search::tree::{Node, Tree};

/// Every string of letters.
#[derive(Clone)]
pub(crate) struct LetterTree {
    number: Number,
    spelling: String,
}

impl LetterTree {
    pub(crate) fn new(number: Number) -> Self {
        Self { number, spelling: String::new() }
    }
}

fn root_of(number: &[u8]) -> Node {
    if number.is_empty() { Node::Pruned } else { Node::Open }
}

fn pressing(letter: u8) -> String {
    format!("{} for the key {}", char::from(letter), char::from(letters::key_of(letter)))
}

fn unpruned_size(number: &[u8]) -> Magnitude {
    Magnitude::of_levels(number.iter().map(|&key| letters::on(key).len()))
}

impl Tree for LetterTree {
    type Choice = u8;
    type Choices = Copied<slice::Iter<'static, u8>>;
    type Solution = String;

    fn root(&self) -> Node {
        root_of(&self.number)
    }

    #[inline(always)]
    fn choices(&mut self) -> Self::Choices {
        letters::on(self.number[self.spelling.len()]).iter().copied()
    }

    #[inline(always)]
    fn enter(&mut self, letter: u8) -> Node {
        self.spelling.push(letter.into());
        if self.spelling.len() == self.number.len() { Node::Solution } else { Node::Open }
    }

    #[inline(always)]
    fn leave(&mut self, _letter: u8) {
        self.spelling.pop();
    }

    fn solution(&self) -> String {
        self.spelling.clone()
    }

    fn label(&self, letter: u8, _: Namer<'_>) -> String {
        char::from(letter).into()
    }

    fn partial(&self) -> Option<String> {
        Some(self.solution())
    }

    fn unpruned(&self) -> Option<Magnitude> {
        Some(unpruned_size(&self.number))
    }

    fn describe(&self, letter: u8, _: Namer<'_>) -> String {
        pressing(letter)
    }
}

/// The strings that begin a word. A letter that ends words has one child for each of them.
#[derive(Clone)]
pub(crate) struct PrefixTree {
    number: Number,
    dictionary: Arc<Dictionary>,
    path: Vec<Letter>,
}

#[derive(Clone, Copy)]
pub(crate) struct Letter {
    letter: u8,
    role: Role,
}

#[derive(Clone, Copy)]
enum Role {
    /// It is the last letter of this word.
    Ends(usize),
    /// These longer words have it.
    Continues(Prefixed),
}

impl PrefixTree {
    pub(crate) fn new(number: Number, dictionary: Arc<Dictionary>) -> Self {
        Self { number, dictionary, path: Vec::new() }
    }

    fn is_at_last_key(&self) -> bool {
        self.path.len() + 1 == self.number.len()
    }
}

impl Tree for PrefixTree {
    type Choice = Letter;
    type Choices = vec::IntoIter<Letter>;
    type Solution = String;

    fn root(&self) -> Node {
        root_of(&self.number)
    }

    fn choices(&mut self) -> Self::Choices {
        let words = &self.dictionary.words;
        let prefix = match self.path.last() {
            Some(&Letter { role: Role::Continues(prefix), .. }) => prefix,
            _ => Prefixed::all(words.len()),
        };
        let is_last = self.is_at_last_key();
        let mut choices = Vec::new();
        let key = self.number[self.path.len()];
        let digit = (key > b'1').then_some(key);
        for letter in digit.into_iter().chain(letters::on(key).iter().copied()) {
            let (ended, longer) =
                prefix.extend(words, letter, |word, place| word.letters.get(place).copied());
            // The key's own digit is a child only where a word has it.
            if digit == Some(letter) && ended.is_empty() && longer.is_empty() {
                continue;
            }
            if is_last || self.dictionary.grouping == Grouping::Phrases {
                choices.extend(ended.clone().map(|word| Letter { letter, role: Role::Ends(word) }));
            }
            if !is_last || ended.is_empty() {
                choices.push(Letter { letter, role: Role::Continues(longer) });
            }
        }
        choices.into_iter()
    }

    fn enter(&mut self, choice: Letter) -> Node {
        let is_last = self.is_at_last_key();
        if matches!(choice.role, Role::Continues(longer) if is_last || longer.is_empty()) {
            return Node::Pruned;
        }
        self.path.push(choice);
        if is_last { Node::Solution } else { Node::Open }
    }

    fn leave(&mut self, _choice: Letter) {
        self.path.pop();
    }

    fn solution(&self) -> String {
        self.dictionary.phrase(self.path.iter().filter_map(|choice| match choice.role {
            Role::Ends(word) => Some(word),
            Role::Continues(_) => None,
        }))
    }

    fn label(&self, choice: Letter, _: Namer<'_>) -> String {
        match choice.role {
            Role::Ends(word) => self.dictionary.words[word].written.to_string(),
            Role::Continues(_) => char::from(choice.letter).into(),
        }
    }

    fn partial(&self) -> Option<String> {
        Some(self.path.iter().map(|choice| char::from(choice.letter)).collect())
    }

    fn unpruned(&self) -> Option<Magnitude> {
        let has_digit =
            |word: &Word| word.letters.iter().any(|letter| (b'2'..=b'9').contains(letter));
        let is_regular = self.dictionary.grouping == Grouping::OneWord
            && !self.dictionary.words.iter().any(has_digit);
        is_regular.then(|| unpruned_size(&self.number))
    }

    fn describe(&self, Letter { letter, role }: Letter, _: Namer<'_>) -> String {
        match role {
            Role::Ends(word) => format!(
                "{}, which ends {}",
                pressing(letter),
                quoted(&self.dictionary.words[word].written)
            ),
            Role::Continues(_) => pressing(letter),
        }
    }

    fn objection(&self, choice: Letter, _: Namer<'_>) -> String {
        let words = self.path.rsplit(|earlier| matches!(earlier.role, Role::Ends(_)));
        let letters = words.take(1).flatten().chain([&choice]).map(|it| char::from(it.letter));
        let begun = quoted(&letters.collect::<String>());
        match self.is_at_last_key() {
            true => format!("{begun} is not in the list"),
            false => format!("no word goes on from {begun}"),
        }
    }

    fn attempt(&self, choice: Letter) -> Option<String> {
        Some(format!("{}{}", self.partial()?, char::from(choice.letter)))
    }
}
