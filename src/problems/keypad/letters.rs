//! The letters on the keys (ITU-T E.161), and how written words come down to them.

use unicode_normalization::char::is_combining_mark;

use crate::platform::UnicodeNormalization;

/// The letters on a key. 0 and 1 stand for themselves.
pub(super) fn on(key: u8) -> &'static [u8] {
    const KEYS: [&str; 10] = ["0", "1", "abc", "def", "ghi", "jkl", "mno", "pqrs", "tuv", "wxyz"];
    KEYS[usize::from(key - b'0')].as_bytes()
}

/// The key of a folded letter or digit.
pub(super) fn key_of(letter: u8) -> u8 {
    match letter {
        b'a'..=b'z' => b"22233344455566677778889999"[usize::from(letter - b'a')],
        digit => digit,
    }
}

/// The lower-case letters and digits of `text`, without accents, spaces and punctuation; or else
/// the first character that no key has.
pub(crate) fn fold(text: &str) -> Result<Vec<u8>, char> {
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Ok(text.as_bytes().to_ascii_lowercase());
    }
    let mut folded = Vec::with_capacity(text.len());
    for character in text.nfkd().flat_map(char::to_lowercase) {
        match character {
            'a'..='z' | '0'..='9' => folded.push(character as u8),
            _ if is_silent(character) => {}
            _ => folded.extend(plain_letters(character).ok_or(character)?.bytes()),
        }
    }
    Ok(folded)
}

/// Some German lists write an umlaut as `"` after its vowel.
fn is_silent(character: char) -> bool {
    character.is_whitespace()
        || is_combining_mark(character)
        || "'’‘ʼ`\"-‐–\u{ad}.·".contains(character)
}

/// The Latin letters that Unicode does not take apart.
fn plain_letters(character: char) -> Option<&'static str> {
    Some(match character {
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'þ' => "th",
        'ø' => "o",
        'đ' | 'ð' => "d",
        'ħ' => "h",
        'ı' => "i",
        'ł' => "l",
        _ => return None,
    })
}
