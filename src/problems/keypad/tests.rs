use std::collections::BTreeSet;
use std::sync::Arc;

use super::*;
use crate::rng::Rng;
use crate::search::backtrack::audit::audited_solutions;
use crate::search::tree::AnyTree;
use crate::search::{Meter, Search};

fn random_text(rng: &mut Rng, alphabet: &[u8], longest: usize) -> String {
    (0..=rng.below(longest)).map(|_| char::from(rng.pick(alphabet))).collect()
}

/// Tries every word at every place.
fn brute_force(number: &str, words: &BTreeSet<String>, grouping: Grouping) -> Vec<String> {
    let mut found = Vec::new();
    for word in words {
        let keys = word.to_lowercase().replace(['a', 'b'], "2").replace(['d', 'e'], "3");
        match number.strip_prefix(&keys) {
            Some("") => found.push(word.clone()),
            Some(rest) if grouping == Grouping::Phrases => {
                let endings = brute_force(rest, words, grouping);
                found.extend(endings.iter().map(|ending| format!("{word} {ending}")));
            }
            _ => {}
        }
    }
    found.sort();
    found
}

#[test]
fn both_trees_and_the_count_match_brute_force() {
    for seed in 0..300 {
        let mut rng = Rng::new(seed);
        let grouping = rng.pick(&[Grouping::OneWord, Grouping::Phrases]);
        let digits = random_text(&mut rng, b"2223331", 5);
        let written: Vec<String> = (0..25).map(|_| random_text(&mut rng, b"aAbde23", 3)).collect();
        let word =
            |text: &String| Word { letters: fold(text).unwrap().into(), written: (**text).into() };
        let dictionary = Arc::new(Dictionary::new(written.iter().map(word).collect(), grouping));
        let one = (grouping == Grouping::Phrases).then(|| "1".to_owned());
        let expected = brute_force(&digits, &written.into_iter().chain(one).collect(), grouping);

        let number = Number::from(digits.as_bytes());
        let lattice = Arc::new(Lattice::new(&number, dictionary.clone()));
        let count = lattice.count(&mut Meter::new(&Search::new()));
        assert_eq!(count, Ok(expected.len().into()), "seed {seed}");
        let prefixes = PrefixTree::new(number.clone(), dictionary.clone());
        for tree in [AnyTree::<String>::new(prefixes), AnyTree::new(WordTree::new(lattice))] {
            let mut found = audited_solutions(&tree);
            found.sort();
            assert_eq!(found, expected, "seed {seed}");
        }
        assert!(expected.iter().all(|text| check(&number, Some(&dictionary), text).is_ok()));
    }
}

#[test]
fn strings_come_in_order_and_the_formula_counts_them() {
    for digits in ["", "1", "94", "7029"] {
        let tree = AnyTree::<String>::new(LetterTree::new(digits.as_bytes().into()));
        let strings = audited_solutions(&tree);
        assert!(strings.is_sorted_by(|a, b| a < b));
        assert_eq!(count_strings(digits.as_bytes()), strings.len().into());
        assert!(strings.iter().all(|text| check(digits.as_bytes(), None, text).is_ok()));
    }
}

#[test]
fn case_accents_and_punctuation_are_folded() {
    let words = ["Café", "cafe\u{301}", "we’re", "Straße", "Łódź", "Ba\"r-e", "R2D2"];
    let folded = words.map(|word| String::from_utf8(fold(word).unwrap()).unwrap());
    assert_eq!(folded, ["cafe", "cafe", "were", "strasse", "lodz", "bare", "r2d2"]);
    assert_eq!(fold("a&b"), Err('&'));
}
