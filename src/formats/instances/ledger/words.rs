//! Finding known words in titles and labels.

use unicode_normalization::char::is_combining_mark;

use crate::platform::UnicodeNormalization;

pub(super) fn lists(terms: &str, word: &str) -> bool {
    terms.contains(word) && terms.split(' ').any(|term| term == word)
}

/// The words of a name. `InvoiceNo` has two.
pub(super) fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut was_lower) = (String::new(), false);
    for character in name.nfd().filter(|&character| !is_combining_mark(character)) {
        let is_sign = matches!(character, '#' | '%');
        if is_sign || (was_lower && character.is_uppercase()) {
            spaced.push(' ');
        }
        let is_kept = is_sign || character.is_alphabetic() || character == '°';
        spaced.extend(if is_kept { character } else { ' ' }.to_lowercase());
        was_lower = character.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// Whether a word is one of `terms`, its plural, or a compound that ends in it.
pub(super) fn mentions(words: &[String], terms: &str) -> bool {
    let is_form = |word: &str, term: &str| {
        word == term || ((term.len() >= 5 || term == "nr") && word.ends_with(term))
    };
    let forms = words.iter().flat_map(|word| [word, word.trim_end_matches('s')]);
    forms.into_iter().any(|word| terms.split(' ').any(|term| is_form(word, term)))
}
