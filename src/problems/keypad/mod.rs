//! The strings, words and phrases that a telephone number spells.

mod dictionary;
mod lattice;
mod letters;
pub(crate) mod problem;
#[cfg(test)]
mod tests;
mod textbook;

use num_bigint::BigUint;

pub(crate) use dictionary::{Dictionary, Grouping, Word};
pub(crate) use lattice::{Lattice, WordTree};
pub(crate) use letters::fold;
pub(crate) use textbook::{LetterTree, PrefixTree};

/// The keys to press, as ASCII digits.
pub(crate) type Number = std::sync::Arc<[u8]>;

/// How many strings `number` spells. Without digits it spells none.
pub(crate) fn count_strings(number: &[u8]) -> BigUint {
    let keys_with =
        |letters| number.iter().filter(|&&key| letters::on(key).len() == letters).count();
    let power = |letters: usize| BigUint::from(letters).pow(keys_with(letters) as u32);
    if number.is_empty() { BigUint::ZERO } else { power(3) * power(4) }
}

/// Names the first way in which `text` fails to spell `number`.
pub(crate) fn check(
    number: &[u8],
    dictionary: Option<&Dictionary>,
    text: &str,
) -> Result<(), String> {
    let spelling = fold(text).map_err(|character| format!("no key has '{character}'"))?;
    if spelling.is_empty() {
        return Err("it has no letters".to_owned());
    }
    if spelling.len() != number.len() {
        return Err(format!("its length is {}, not {}", spelling.len(), number.len()));
    }
    for (place, (&letter, &key)) in (1..).zip(spelling.iter().zip(number)) {
        if letters::key_of(letter) != key {
            let [letter, key] = [letter, key].map(char::from);
            return Err(format!("letter {place}, '{letter}', is not on the key {key}"));
        }
    }
    let Some(dictionary) = dictionary else { return Ok(()) };
    let unknown = match dictionary.grouping {
        Grouping::OneWord => Some(text).filter(|word| !dictionary.has(word)),
        Grouping::Phrases => text.split_whitespace().find(|word| !dictionary.has(word)),
    };
    unknown.map_or(Ok(()), |word| Err(format!("'{word}' is not in the word list")))
}
