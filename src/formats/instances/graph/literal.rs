//! Lists and dicts of names, as Python and JSON print them. Each level is cut as it is asked for.

use std::borrow::Cow;

use super::fields::end_of_group;

/// What is between the brackets, if `text` is one list, tuple, set or dict.
pub(crate) fn inside(text: &str) -> Option<&str> {
    let text = text.trim();
    let is_group = text.starts_with(['(', '[', '{']) && end_of_group(text) == Some(text.len());
    is_group.then(|| &text[1..text.len() - 1])
}

/// The same after any `name =`, and before any `;`.
pub(crate) fn assigned(text: &str) -> Option<&str> {
    let text = text.trim().trim_end_matches(';');
    let value = text.trim_start_matches(|it: char| it.is_alphanumeric() || "_ ".contains(it));
    inside(value.strip_prefix('=').unwrap_or(text))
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
    let item =
        item.strip_prefix("np.").and_then(|call| inside(&call[call.find('(')?..])).unwrap_or(item);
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
