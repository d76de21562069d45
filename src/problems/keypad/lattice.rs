//! The words that fit at each place of a number and leave a rest that can be spelled.
//!
//! It is built from the last digit backwards. A walk through it meets no dead end, and its paths
//! can be counted without walking them.

use std::collections::VecDeque;
use std::iter::Flatten;
use std::ops::Range;
use std::sync::Arc;
use std::vec;

use num_bigint::BigUint;

use super::dictionary::Prefixed;
use super::{Dictionary, Grouping, letters};
use crate::rng::Rng;
use crate::search::story::Namer;
use crate::search::tree::{Node, Tree};
use crate::search::{Meter, Stop, ranks};

#[derive(Debug)]
pub(crate) struct Lattice {
    pub(super) dictionary: Arc<Dictionary>,
    /// The words that are not too long, in the order of their keys.
    by_keys: Vec<usize>,
    /// For each place, the stretches of `by_keys` that fit there, longest words first.
    fitting: Vec<Vec<Range<usize>>>,
}

impl Lattice {
    pub(crate) fn new(number: &[u8], dictionary: Arc<Dictionary>) -> Self {
        let words = &dictionary.words;
        let (shortest, places) = match dictionary.grouping {
            Grouping::OneWord => (number.len(), number.len().min(1)),
            Grouping::Phrases => (1, number.len()),
        };
        let keys = |word: usize| words[word].letters.iter().copied().map(letters::key_of);
        let mut by_keys: Vec<usize> = (0..words.len())
            .filter(|&word| (shortest..=number.len()).contains(&words[word].letters.len()))
            .collect();
        by_keys.sort_by_cached_key(|&word| keys(word).collect::<Vec<u8>>());
        let key =
            |&word: &usize, place| words[word].letters.get(place).copied().map(letters::key_of);

        let mut fitting = vec![Vec::new(); number.len()];
        for place in (0..places).rev() {
            let mut prefix = Prefixed::all(by_keys.len());
            for (end, &next) in (place + 1..).zip(&number[place..]) {
                let (ended, longer) = prefix.extend(&by_keys, next, key);
                if !ended.is_empty() && fitting.get(end).is_none_or(|rest| !rest.is_empty()) {
                    fitting[place].insert(0, ended);
                }
                if longer.is_empty() {
                    break;
                }
                prefix = longer;
            }
        }
        Self { dictionary, by_keys, fitting }
    }

    fn length(&self, entry: usize) -> usize {
        self.dictionary.words[self.by_keys[entry]].letters.len()
    }

    /// The number of spellings.
    pub(crate) fn count(&self, meter: &mut Meter<'_>) -> Result<BigUint, Stop> {
        let longest = self.fitting.iter().flatten().map(|words| self.length(words.start)).max();
        let Some(longest) = longest else { return Ok(BigUint::ZERO) };
        Ok(self.rests(longest, meter)?.pop_front().unwrap_or_default())
    }

    /// The spellings of the rest from each of the first `kept` places. No word may be longer.
    pub(super) fn rests(
        &self,
        kept: usize,
        meter: &mut Meter<'_>,
    ) -> Result<VecDeque<BigUint>, Stop> {
        let mut ahead = VecDeque::from([BigUint::from(1u8)]);
        for here in self.fitting.iter().rev() {
            meter.poll()?;
            let with = |words: &Range<usize>| &ahead[self.length(words.start) - 1] * words.len();
            ahead.push_front(here.iter().map(with).sum());
            ahead.truncate(kept);
        }
        Ok(ahead)
    }

    /// A uniform spelling, given the [`rests`](Self::rests) from every place. There must be one.
    pub(super) fn draw(
        &self,
        rests: &VecDeque<BigUint>,
        rng: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Result<String, Stop> {
        let (mut place, mut phrase) = (0, Vec::new());
        while let Some(here) = self.fitting.get(place) {
            meter.poll()?;
            meter.pay_nodes(1)?;
            let with =
                |words: &Range<usize>| &rests[place + self.length(words.start)] * words.len();
            let words = ranks::choose(here.iter().map(|words| (words, with(words))), rng);
            phrase.push(rng.pick(&self.by_keys[words.clone()]));
            place += self.length(words.start);
        }
        Ok(self.dictionary.phrase(phrase.into_iter()))
    }
}

/// The tree in which each level picks a whole word.
#[derive(Clone)]
pub(crate) struct WordTree {
    lattice: Arc<Lattice>,
    path: Vec<usize>,
    place: usize,
}

impl WordTree {
    pub(crate) fn new(lattice: Arc<Lattice>) -> Self {
        Self { lattice, path: Vec::new(), place: 0 }
    }
}

impl Tree for WordTree {
    type Choice = usize;
    type Choices = Flatten<vec::IntoIter<Range<usize>>>;
    type Solution = String;

    fn root(&self) -> Node {
        if self.lattice.fitting.first().is_none_or(Vec::is_empty) {
            Node::Pruned
        } else {
            Node::Open
        }
    }

    fn choices(&mut self) -> Self::Choices {
        self.lattice.fitting[self.place].clone().into_iter().flatten()
    }

    fn enter(&mut self, entry: usize) -> Node {
        self.path.push(entry);
        self.place += self.lattice.length(entry);
        if self.place == self.lattice.fitting.len() { Node::Solution } else { Node::Open }
    }

    fn leave(&mut self, entry: usize) {
        self.path.pop();
        self.place -= self.lattice.length(entry);
    }

    fn solution(&self) -> String {
        self.lattice.dictionary.phrase(self.path.iter().map(|&entry| self.lattice.by_keys[entry]))
    }

    fn label(&self, entry: usize, _: Namer<'_>) -> String {
        self.lattice.dictionary.words[self.lattice.by_keys[entry]].written.to_string()
    }

    fn partial(&self) -> Option<String> {
        Some(self.solution())
    }
}
