//! Knuth's text format for exact cover: a line of items, then an option a line.

use crate::formats::io::{Line, ReadError, Text};
use crate::human::quoted;
use crate::problems::cover::Bounds;
use crate::problems::cover::named::{ExactCover, Flaw, Item, MOST_ENTRIES};

/// The words of a line, up to a comment.
fn words(line: Line<'_>) -> impl Iterator<Item = &str> {
    line.text.split_whitespace().take_while(|word| !word.starts_with("//"))
}

/// Refuses too many entries at once, since looking each one up takes seconds.
fn require_room(text: &Text, items: Line<'_>) -> Result<(), ReadError> {
    let options = &text.content().as_bytes()[text.place_of(items.text) + items.text.len()..];
    let (mut entries, mut last, mut is_line_start, mut is_comment) = (0, b'\n', true, false);
    for (place, &byte) in options.iter().enumerate() {
        if byte == b'\n' {
            (is_line_start, is_comment) = (true, false);
        } else if last <= b' ' && byte > b' ' {
            is_comment |= (is_line_start && byte == b'|') || options[place..].starts_with(b"//");
            (entries, is_line_start) = (entries + usize::from(!is_comment), false);
            if entries > MOST_ENTRIES {
                return Err(text.error(Flaw::TOO_MANY_ENTRIES.to_string()));
            }
        }
        last = byte;
    }
    Ok(())
}

/// The problem, and the lines of options without a primary item, which are never chosen.
pub(super) fn read(text: &Text) -> Result<(ExactCover, Vec<usize>), ReadError> {
    let mut lines = text
        .filled_lines()
        .filter(|line| !line.text.starts_with('|') && !line.text.starts_with("//"));
    let head = lines.next().ok_or_else(|| text.error("it has no line of items"))?;
    if text.content().len() > 2 * MOST_ENTRIES {
        require_room(text, head)?;
    }
    let mut problem =
        ExactCover::new(read_items(head)?).map_err(|cause| head.error(cause.to_string()))?;
    let mut idle = Vec::new();
    for line in lines {
        let entries = words(line)
            .map(|word| word.split_once(':').map_or((word, None), |(n, c)| (n, Some(c))));
        let option = problem.add(entries).map_err(|flaw| match flaw {
            Flaw::Unknown(_) => line.error(format!("{flaw} on line {}", head.number)),
            _ => line.error(flaw.to_string()),
        })?;
        if !problem.cover.option(option).iter().any(|entry| problem.cover.is_primary(entry.item)) {
            idle.push(line.number);
        }
    }
    Ok((problem, idle))
}

fn read_items(line: Line<'_>) -> Result<Vec<Item>, ReadError> {
    let (mut items, mut is_primary) = (Vec::new(), true);
    for word in words(line).take(ExactCover::MOST_ITEMS + 2) {
        let refuse = |cause: &str| Err(line.error(format!("{} {cause}", quoted(word))));
        let (name, range) = match word.split_once('|') {
            Some(("", "")) if is_primary => {
                is_primary = false;
                continue;
            }
            Some(("", "")) => return refuse("may stand only once among the items"),
            Some((range, name)) => match read_bounds(range) {
                Err(cause) => return refuse(cause),
                Ok(_) if !is_primary => return refuse("is secondary and takes no multiplicity"),
                Ok(range) => (name, range),
            },
            None => (word, Bounds::ONCE),
        };
        if name.is_empty() || name.contains([':', '|']) {
            return refuse("is no item: a name is not empty, and has no ':' or '|'");
        }
        items.push(Item { name: name.to_owned(), bounds: is_primary.then_some(range) });
    }
    Ok(items)
}

/// `a:b` or `b`.
fn read_bounds(range: &str) -> Result<Bounds, &'static str> {
    let (least, most) = range.split_once(':').unwrap_or((range, range));
    let is_number = |bound: &str| !bound.is_empty() && bound.bytes().all(|b| b.is_ascii_digit());
    if !is_number(least) || !is_number(most) {
        return Err("is not 2|item or 1:3|item; the '|' before secondary items needs spaces");
    }
    let [least, most] = [least, most].map(|bound| bound.parse().unwrap_or(u32::MAX));
    Bounds::new(least, most)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(content: &str) -> Result<(ExactCover, Vec<usize>), String> {
        read(&Text::new("f", content)).map_err(|error| error.to_string())
    }

    #[test]
    fn comments_colours_and_multiplicities_are_read() {
        let file =
            "| one\n\n// two\n a\t2:3|b 4|c | shade // three\na shade:deep:red\nshade\nb c\n";
        let (named, idle) = parse(file).unwrap();
        let bounds = [(1, 1), (2, 3), (4, 4)].map(|(least, most)| Bounds { least, most });
        assert_eq!((named.cover.bounds(), named.cover.items()), (&bounds[..], 4));
        assert_eq!(
            [0, 1, 2].map(|o| named.option_text(o).unwrap()),
            ["a shade:deep:red", "shade", "b c"]
        );
        assert_eq!(idle, [6]);
    }

    #[test]
    fn mistakes_are_named_with_their_line() {
        for (file, message) in [
            ("| nothing\n", "f: it has no line of items"),
            ("a b\n\na zz\n", "f, line 3: 'zz' is not one of the items on line 1"),
            ("a b\na b a\n", "f, line 2: 'a' is in this option twice"),
            ("a b | a\n", "f, line 1: the item 'a' is named twice"),
            ("a | x\na:1\n", "f, line 2: 'a' is primary"),
            ("a | x\na x:\n", "f, line 2: 'x' has no colour"),
            ("a | x | y\n", "f, line 1: '|' may stand only once"),
            ("a|x\n", "f, line 1: 'a|x' is not 2|item"),
            ("a | 2|x\n", "f, line 1: '2|x' is secondary"),
            ("3:2|a\n", "f, line 1: '3:2|a' has a lower bound above"),
            ("0|a\n", "f, line 1: '0|a' has an upper bound of 0"),
            ("99999999999|a\n", "f, line 1: '99999999999|a' has a multiplicity above"),
            ("a x:1\n", "f, line 1: 'x:1' is no item"),
        ] {
            let error = parse(file).unwrap_err();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
