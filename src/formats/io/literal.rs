//! Lists and dicts as Python and JSON print them, and MiniZinc's and Essence's, which are alike.
//!
//! Each level is cut as it is asked for. So no tree is built, and no nesting can overflow the stack.

use std::borrow::Cow;

/// The length of the brackets or the string that `text` begins with, as Python and JSON write them.
pub(crate) fn end_of_group(text: &str) -> Option<usize> {
    let (mut depth, mut quote) = (0usize, None);
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (quote, byte) {
            (Some(_), b'\\') => drop(bytes.next()),
            (Some(open), _) => quote = Some(open).filter(|&open| open != byte),
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'(' | b'[' | b'{') => depth += 1,
            (None, b')' | b']' | b'}') => depth = depth.checked_sub(1)?,
            _ => {}
        }
        if depth == 0 && quote.is_none() {
            return Some(at + 1);
        }
    }
    None
}

/// What is between the brackets of one of the [`terms`], if it has any.
pub(crate) fn unbracketed(term: &str) -> Option<&str> {
    let is_group =
        matches!(term.as_bytes(), [b'(', .., b')'] | [b'[', .., b']'] | [b'{', .., b'}']);
    is_group.then(|| &term[1..term.len() - 1])
}

/// What is between the brackets, if `text` is one list, tuple, set or dict.
pub(crate) fn inside(text: &str) -> Option<&str> {
    let text = text.trim();
    unbracketed(text).filter(|_| end_of_group(text) == Some(text.len()))
}

/// The same after any `name =`, and before any `;`.
pub(crate) fn assigned(text: &str) -> Option<&str> {
    inside(right_side(text))
}

fn right_side(text: &str) -> &str {
    let text = text.trim().trim_end_matches(';');
    let value = text.trim_start_matches(|it: char| it.is_alphanumeric() || "_ ".contains(it));
    value.strip_prefix('=').unwrap_or(text).trim_start()
}

/// The keys and values, if `text` is a dict that holds no list, after any `name =`.
pub(crate) fn flat_dict(text: &str) -> Option<impl Iterator<Item = (&str, &str)>> {
    let dict = Some(right_side(text)).filter(|value| value.starts_with('{'))?;
    let members = items(inside(dict)?).map(member);
    let is_flat = members.clone().all(|it| it.is_some_and(|(_, value)| !value.starts_with('[')));
    is_flat.then(|| members.flatten())
}

/// Whether this begins a call that only wraps a value, as `array2d(…)` and `np.int64(3)` do.
fn is_wrapper(text: &str) -> bool {
    text.starts_with("array") || text.starts_with("np.")
}

/// The arguments of such a call.
pub(crate) fn arguments(term: &str) -> Option<&str> {
    is_wrapper(term).then(|| inside(&term[term.find('(')?..]))?
}

/// The words, strings, calls, brackets with all they hold, and single signs of one level. A comma after
/// each is optional, as NumPy and Essence have it. A bracket or a quote that never closes is a sign.
pub(crate) fn terms(mut rest: &str) -> impl Iterator<Item = &str> + Clone {
    let is_word = |it: char| it.is_alphanumeric() || matches!(it, '_' | '.');
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next()?;
        let end = match first {
            '(' | '[' | '{' | '"' | '\'' => end_of_group(rest).unwrap_or(1),
            _ if is_word(first) => {
                let word = rest.find(|it| !is_word(it)).unwrap_or(rest.len());
                let after = is_wrapper(rest).then(|| rest[word..].trim_start());
                let call = after.filter(|it| it.starts_with('('));
                call.and_then(|it| Some(rest.len() - it.len() + end_of_group(it)?)).unwrap_or(word)
            }
            _ => first.len_utf8(),
        };
        let (term, after) = rest.split_at(end);
        rest = after.trim_start().strip_prefix(',').unwrap_or(after);
        Some(term)
    })
}

/// The text without `/* comments */` and those that one of `signs` begins. Its lines keep their numbers.
pub(crate) fn uncommented<'a>(text: &'a str, signs: &str) -> Cow<'a, str> {
    // A search that never ends early takes many bytes at a time.
    let has = |sign: u8| text.bytes().fold(false, |has, byte| has | (byte == sign));
    if !signs.bytes().chain([b'/']).any(has) {
        return text.into();
    }
    let (mut kept, mut rest) = (String::with_capacity(text.len()), text);
    let is_special = |byte: u8| b"\"'/".contains(&byte) || signs.as_bytes().contains(&byte);
    while let Some(at) = rest.bytes().position(is_special) {
        kept += &rest[..at];
        rest = &rest[at..];
        let (end, is_comment) = match rest.as_bytes() {
            // One that never closes is left for the reader to refuse.
            [b'/', b'*', ..] => {
                rest[2..].find("*/").map_or((None, false), |it| (Some(it + 4), true))
            }
            [b'/', ..] => (Some(1), false),
            &[quote @ (b'"' | b'\''), ..] => {
                (rest[1..].find([quote.into(), '\n']).map(|it| it + 2), false)
            }
            _ => (rest.find('\n'), true),
        };
        let part;
        (part, rest) = rest.split_at(end.unwrap_or(rest.len()));
        match is_comment {
            true => kept.extend(part.matches('\n').chain([" "])),
            false => kept += part,
        }
    }
    (kept + rest).into()
}

/// Splits at the first `mark` outside brackets and strings.
fn split(text: &str, mark: u8) -> Option<(&str, &str)> {
    let mut at = 0;
    loop {
        at += match *text.as_bytes().get(at)? {
            byte if byte == mark => return Some((&text[..at], &text[at + 1..])),
            b'(' | b'[' | b'{' | b'"' | b'\'' => end_of_group(&text[at..])?,
            _ => 1,
        };
    }
}

/// The items between commas.
pub(crate) fn items(mut inside: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let item;
        (item, inside) = split(inside, b',').unwrap_or((inside, ""));
        Some(item.trim()).filter(|item| !item.is_empty() || !inside.is_empty())
    })
}

/// The key and the value of a dict's item.
pub(crate) fn member(item: &str) -> Option<(&str, &str)> {
    split(item, b':').map(|(key, value)| (key.trim(), value.trim()))
}

/// The name that an item stands for. A tuple, which JSON makes a list, is called as Python prints it.
pub(crate) fn name(item: &str) -> Cow<'_, str> {
    // NumPy prints `np.int64(3)` and `np.str_('a')`.
    let item = arguments(item).filter(|_| item.starts_with("np.")).unwrap_or(item);
    let within = |quote: char| item.strip_prefix(quote)?.strip_suffix(quote);
    match (within('"').or_else(|| within('\'')), inside(item)) {
        (Some(plain), _) if !plain.contains('\\') => plain.into(),
        (Some(escaped), _) => {
            let unescaped = || escaped.replace("\\'", "'").replace("\\\\", "\\");
            serde_json::from_str(item).unwrap_or_else(|_| unescaped()).into()
        }
        (None, Some(parts)) => {
            let mut tuple = String::from("(");
            for (place, part) in items(parts).enumerate() {
                tuple.extend([if place == 0 { "" } else { ", " }, &part.replace('"', "'")]);
            }
            (tuple + ")").into()
        }
        (None, None) => item.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_is_cut_into_its_terms() {
        let cut: Vec<_> = terms("q = array1d (1..2, [3]); {'a': ']'}, -1.5,, é (").collect();
        assert_eq!(
            cut,
            ["q", "=", "array1d (1..2, [3])", ";", "{'a': ']'}", "-", "1.5", ",", "é", "("]
        );
        assert_eq!(
            (inside("[1, (2)]"), inside("[1] [2]"), inside("[1)")),
            (Some("1, (2)"), None, None)
        );
    }

    #[test]
    fn comments_go_and_lines_stay() {
        let kept = uncommented("a % it's\n'#' /* b\n% */ c / 2 # d\n/* e", "%#");
        assert_eq!(kept, "a  \n'#' \n  c / 2  \n/* e");
    }
}
