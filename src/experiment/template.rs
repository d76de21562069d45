//! A command with `{key}` placeholders, filled in and split into words. No shell is involved.

/// The placeholder for a run's number. It stays in a cell's words until the run.
pub(super) const RUN: &str = "{run}";
/// The same for a run's seed, in a series.
pub(super) const SEED: &str = "{seed}";

/// The names of the placeholders in `template`, but for the run's number.
pub(super) fn keys(template: &str) -> impl Iterator<Item = &str> {
    template.char_indices().filter_map(|(at, _)| key_at(&template[at..]))
}

fn key_at(text: &str) -> Option<&str> {
    let inner = text.strip_prefix('{').filter(|_| !text.starts_with(RUN))?;
    let key = &inner[..inner.find(|character| !is_key_character(character))?];
    (!key.is_empty() && inner[key.len()..].starts_with('}')).then_some(key)
}

pub(super) fn is_key_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '-')
}

/// The words of `template`, or `None` if a quote is left open.
///
/// As in a shell, a value in quotes stays one word, and a bare one may be several or none. A value
/// that `is_file` stays whole in either place.
pub(super) fn fill<'a>(
    template: &str,
    value_of: impl Fn(&str) -> &'a str,
    is_file: impl Fn(&str) -> bool,
) -> Option<Vec<String>> {
    let (mut line, mut rest, mut open_quote) = (String::new(), template, None);
    while let Some(character) = rest.chars().next() {
        let mut length = character.len_utf8();
        if let Some(key) = key_at(rest) {
            let value = value_of(key);
            let is_words = open_quote.is_none() && !value.contains('\\') && !is_file(value);
            let words = shlex::split(value).filter(|words| is_words && words.len() != 1);
            let quote = open_quote.map(String::from).unwrap_or_default();
            let words = words.unwrap_or_else(|| vec![value.to_owned()]);
            line += &format!("{quote}{}{quote}", joined(&words));
            rest = &rest[key.len() + 2..];
            continue;
        }
        match (character, open_quote) {
            ('\\', None | Some('"')) => {
                length += rest[1..].chars().next().map_or(0, char::len_utf8)
            }
            ('\'' | '"', None) => open_quote = Some(character),
            (_, Some(quote)) if quote == character => open_quote = None,
            _ => {}
        }
        line += &rest[..length];
        rest = &rest[length..];
    }
    shlex::split(&line)
}

/// `text` with each placeholder that has a value replaced by it, and nothing else changed.
pub(super) fn substituted<'a>(text: &str, value_of: impl Fn(&str) -> Option<&'a str>) -> String {
    let (mut filled, mut rest) = (String::new(), text);
    while let Some(character) = rest.chars().next() {
        let known = key_at(rest).and_then(|key| Some((value_of(key)?, key.len() + 2)));
        let (part, length) = known.unwrap_or((&rest[..character.len_utf8()], character.len_utf8()));
        filled += part;
        rest = &rest[length..];
    }
    filled
}

/// Adds an option to a command, before any `--` that ends its options.
pub(super) fn add_option(words: &mut Vec<String>, option: &str, value: impl ToString) {
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    words.splice(end..end, [option.to_owned(), value.to_string()]);
}

/// The words as a shell would take them back.
pub(super) fn joined(words: &[String]) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.,:=/+".contains(&byte);
    let quote = |word: &String| match word.bytes().all(is_plain) && !word.is_empty() {
        true => word.clone(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(template: &str, value: &str) -> Vec<String> {
        fill(template, |_| value, |name| name == "my graph.col").unwrap()
    }

    #[test]
    fn a_bare_value_is_split_and_a_quoted_one_is_not() {
        assert_eq!(filled("a {x} b", "--k 'c d'"), ["a", "--k", "c d", "b"]);
        assert_eq!(filled("a {x} b", ""), ["a", "b"]);
        assert_eq!(filled("a '{x}' \"{x} 5\"", "3 it's"), ["a", "3 it's", "3 it's 5"]);
        assert_eq!(filled("n={x},seed={run} {}", "5"), ["n=5,seed={run}", "{}"]);
    }

    #[test]
    fn a_value_stays_text() {
        for value in ["my graph.col", "it's", "$(x);`y`", r"C:\a b"] {
            assert_eq!(filled("{x}", value), [value]);
            assert_eq!(shlex::split(&joined(&[value.to_owned()])).unwrap(), [value]);
        }
    }

    #[test]
    fn placeholders_are_found_and_an_open_quote_is_refused() {
        assert!(keys("{n} {run} {{a-b}} { c} {").eq(["n", "a-b"]));
        assert_eq!(fill("a 'b", |_| "", |_| false), None);
    }
}
