//! Knuth's text format for exact cover: a line of items, then an option a line.

use std::collections::HashMap;

use super::{Line, ReadError, Text};
use crate::human::quoted;
use crate::problems::cover::{Bounds, Colour, Cover, Entry};

const MOST_ITEMS: usize = 2_000_000;
const MOST_COLOURS: usize = 1_000_000;
/// The most items in all options together.
const MOST_ENTRIES: usize = 20_000_000;

/// A problem with the names that its file gave.
#[derive(Debug)]
pub(crate) struct NamedCover {
    pub(crate) cover: Cover,
    pub(crate) items: Vec<Box<str>>,
    colours: Vec<Box<str>>,
    /// The options without a primary item, which keep their numbers but are never chosen.
    pub(crate) idle: Option<Idle>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Idle {
    pub(crate) first_line: usize,
    pub(crate) options: usize,
}

impl NamedCover {
    /// An option as a file would have it.
    pub(crate) fn spell(&self, option: u32) -> String {
        let word = |&Entry { item, colour }: &Entry| {
            let item = &self.items[item as usize];
            let coloured = |colour: Colour| &self.colours[colour.get() as usize - 1];
            colour.map_or(item.to_string(), |colour| format!("{item}:{}", coloured(colour)))
        };
        self.cover.option(option).iter().map(word).collect::<Vec<_>>().join(" ")
    }
}

/// Names, numbered in the order of their first use.
#[derive(Default)]
struct Names<'a>(HashMap<&'a str, u32>);

impl<'a> Names<'a> {
    fn number(&mut self, name: &'a str) -> u32 {
        let next = self.0.len() as u32;
        *self.0.entry(name).or_insert(next)
    }

    fn into_list(self) -> Vec<Box<str>> {
        let mut list = vec![Box::default(); self.0.len()];
        self.0.into_iter().for_each(|(name, number)| list[number as usize] = name.into());
        list
    }
}

/// The words of a line, up to a comment.
fn words(line: Line<'_>) -> impl Iterator<Item = &str> {
    line.text.split_whitespace().take_while(|word| !word.starts_with("//"))
}

pub(crate) fn read(text: &Text) -> Result<NamedCover, ReadError> {
    let mut lines = text
        .filled_lines()
        .filter(|line| !line.text.starts_with('|') && !line.text.starts_with("//"));
    let head = lines.next().ok_or_else(|| text.error("it has no line of items"))?;
    let (mut cover, items) = read_items(head)?;
    let (mut colours, mut idle) = (Names::default(), None);
    let (mut option, mut last_lines) = (Vec::new(), vec![0; cover.items()]);
    for line in lines {
        for word in words(line) {
            let (name, colour) = word.split_once(':').map_or((word, None), |(n, c)| (n, Some(c)));
            let refuse = |cause: &str| Err(line.error(format!("{} {cause}", quoted(name))));
            let Some(&item) = items.0.get(name) else {
                return refuse(&format!("is not one of the items on line {}", head.number));
            };
            if std::mem::replace(&mut last_lines[item as usize], line.number) == line.number {
                return refuse("is in this option twice");
            }
            let colour = match colour {
                Some(_) if cover.is_primary(item) => {
                    return refuse("is primary and takes no colour");
                }
                Some("") => return refuse("has no colour after its ':'"),
                colour => colour.and_then(|colour| Colour::new(colours.number(colour) + 1)),
            };
            option.push(Entry { item, colour });
            within(line, colours.0.len(), MOST_COLOURS, "colours")?;
        }
        if !option.iter().any(|entry| cover.is_primary(entry.item)) {
            idle.get_or_insert(Idle { first_line: line.number, options: 0 }).options += 1;
        }
        within(
            line,
            cover.entries() + option.len(),
            MOST_ENTRIES,
            "items in all options together",
        )?;
        cover.add(option.drain(..));
    }
    Ok(NamedCover { cover, items: items.into_list(), colours: colours.into_list(), idle })
}

fn within(line: Line<'_>, count: usize, limit: usize, what: &str) -> Result<(), ReadError> {
    if count > limit {
        return Err(line.error(format!("the limit is {} million {what}", limit / 1_000_000)));
    }
    Ok(())
}

fn read_items(line: Line<'_>) -> Result<(Cover, Names<'_>), ReadError> {
    let (mut names, mut bounds, mut is_primary) = (Names::default(), Vec::new(), true);
    for word in words(line) {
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
        if names.0.contains_key(name) {
            return Err(line.error(format!("the item {} is named twice", quoted(name))));
        }
        names.number(name);
        within(line, names.0.len(), MOST_ITEMS, "items")?;
        bounds.extend(is_primary.then_some(range));
    }
    let secondaries = names.0.len() - bounds.len();
    Ok((Cover::new(bounds, secondaries), names))
}

/// `a:b` or `b`.
fn read_bounds(range: &str) -> Result<Bounds, &'static str> {
    let (least, most) = range.split_once(':').unwrap_or((range, range));
    let is_number = |bound: &str| !bound.is_empty() && bound.bytes().all(|b| b.is_ascii_digit());
    if !is_number(least) || !is_number(most) {
        return Err("is not 2|item or 1:3|item; the '|' before secondary items needs spaces");
    }
    match [least, most].map(|bound| bound.parse().unwrap_or(u32::MAX)) {
        [_, most] if most > Bounds::LARGEST => Err("has a multiplicity above a billion"),
        [least, most] if least > most => Err("has a lower bound above its upper bound"),
        [_, 0] => Err("has an upper bound of 0"),
        [least, most] => Ok(Bounds { least, most }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(content: &str) -> Result<NamedCover, String> {
        read(&Text::new("f", content)).map_err(|error| error.to_string())
    }

    #[test]
    fn comments_colours_and_multiplicities_are_read() {
        let file =
            "| one\n\n// two\n a\t2:3|b 4|c | shade // three\na shade:deep:red\nshade\nb c\n";
        let named = parse(file).unwrap();
        let bounds = [(1, 1), (2, 3), (4, 4)].map(|(least, most)| Bounds { least, most });
        assert_eq!((named.cover.bounds(), named.cover.items()), (&bounds[..], 4));
        assert_eq!([0, 1, 2].map(|o| named.spell(o)), ["a shade:deep:red", "shade", "b c"]);
        assert_eq!(named.idle, Some(Idle { first_line: 6, options: 1 }));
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
