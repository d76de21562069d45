//! The statements of a queens file, as they are written.

use crate::formats::io::literal::{arguments, inside, items, terms, unbracketed};
use crate::formats::io::{ReadError, Text, fields};
use crate::human::quoted;

pub(super) const MOST_PAIRS: usize = 10_000_000;
pub(super) const TOO_MANY: &str = "the limit is 10 million pairs in a list";

/// A value with its place in the text.
#[derive(Clone, Copy)]
pub(super) struct Located<T> {
    pub(super) value: T,
    pub(super) place: u32,
}

pub(super) type Pairs = Vec<Located<[u32; 2]>>;

#[derive(Default)]
pub(super) struct Statements {
    pub(super) n: Option<Located<u32>>,
    pub(super) numdiags: Option<Located<u32>>,
    pub(super) init: Option<Pairs>,
    pub(super) blocks: Option<Pairs>,
    pub(super) diags: Option<Pairs>,
    /// Whether it has an array that only MiniZinc writes.
    pub(super) is_minizinc: bool,
}

/// Reads a text that has no comments.
pub(super) fn read(text: &Text) -> Result<Statements, ReadError> {
    let mut content = text.content().trim_start();
    if fields::begins(content, "language") {
        content = content.trim_start_matches(|it| it != '\n');
    }
    let mut terms = terms(content).filter(|term| !is(term, "letting"));
    let mut found = Statements::default();
    while let Some(name) = terms.find(|&term| term != ";") {
        let known =
            ["n", "init", "blocks", "numdiags", "diags"].into_iter().find(|it| is(name, it));
        let known = known
            .ok_or_else(|| unexpected(text, name, "one of n, init, blocks, numdiags and diags"))?;
        let refusal = |cause| text.error_at(text.place_of(name), format!("{known} {cause}"));
        let has_sign = terms.next().is_some_and(|sign| sign == "=" || is(sign, "be"));
        let value =
            terms.next().filter(|_| has_sign).ok_or_else(|| refusal("needs '=' and a value"))?;
        found.is_minizinc |= arguments(value).or(rows(value)).is_some();
        let is_repeated = match known {
            "n" => found.n.replace(number(text, value)?).is_some(),
            "numdiags" => found.numdiags.replace(number(text, value)?).is_some(),
            "init" => found.init.replace(pairs(text, value)?).is_some(),
            "blocks" => found.blocks.replace(pairs(text, value)?).is_some(),
            _ => found.diags.replace(pairs(text, value)?).is_some(),
        };
        if is_repeated {
            return Err(refusal("is set twice"));
        }
    }
    Ok(found)
}

fn is(term: &str, word: &str) -> bool {
    term.eq_ignore_ascii_case(word)
}

fn unexpected(text: &Text, term: &str, wanted: &str) -> ReadError {
    let cause = match term {
        "[" | "(" => format!("this '{term}' is not closed"),
        _ => format!("{} stands where {wanted} should be", quoted(term)),
    };
    text.error_at(text.place_of(term), cause)
}

fn number(text: &Text, term: &str) -> Result<Located<u32>, ReadError> {
    let value = term.parse().map_err(|_| unexpected(text, term, "a whole number"))?;
    Ok(Located { value, place: text.place_of(term) as u32 })
}

/// What a list holds, without the index domain that Conjure prints: `; int(1..5)]`.
fn list<'a>(text: &Text, term: &'a str, wanted: &str) -> Result<&'a str, ReadError> {
    let all = unbracketed(term).ok_or_else(|| unexpected(text, term, wanted))?;
    let is_domain = |last: &str| last.trim_start().strip_prefix("int").and_then(inside).is_some();
    let parted = all.trim_end().ends_with(')').then(|| all.rsplit_once(';')).flatten();
    Ok(parted.filter(|(_, last)| is_domain(last)).map_or(all, |(entries, _)| entries))
}

/// What stands between the outer bars of `[| a, b | … |]`.
fn rows(term: &str) -> Option<&str> {
    unbracketed(term)?.trim().strip_prefix('|')?.strip_suffix('|')
}

/// `[[a, b], …]` or `[(a, b), …]`, or one of MiniZinc's arrays.
fn pairs(text: &Text, term: &str) -> Result<Pairs, ReadError> {
    let mut pairs = Pairs::new();
    let mut add = |row: &str| match add_pairs(text, row, &mut pairs)? {
        1 => Ok(()),
        _ => Err(unexpected(text, row.trim(), "a pair")),
    };
    if let Some(arguments) = arguments(term).filter(|_| term.starts_with("array2d")) {
        return array2d(text, arguments);
    } else if let Some(rows) = rows(term) {
        rows.split('|').filter(|row| !row.trim().is_empty()).try_for_each(add)?;
    } else {
        let mut all = terms(list(text, term, "a list such as [[1,2],[3,4]]")?);
        all.try_for_each(|pair| add(list(text, pair, "a pair such as [1,2]")?))?;
    }
    Ok(pairs)
}

/// Adds a run of numbers two by two, and says how many pairs they make.
fn add_pairs(text: &Text, numbers: &str, pairs: &mut Pairs) -> Result<usize, ReadError> {
    let (mut terms, before) = (terms(numbers), pairs.len());
    while let Some(term) = terms.next() {
        let Located { value: first, place } = number(text, term)?;
        let second = terms.next().ok_or_else(|| unexpected(text, term, "a pair"))?;
        pairs.push(Located { value: [first, number(text, second)?.value], place });
        if pairs.len() > MOST_PAIRS {
            return Err(text.error(TOO_MANY));
        }
    }
    Ok(pairs.len() - before)
}

/// The arguments of `array2d(1..k, 1..2, [a, b, …])`.
fn array2d(text: &Text, arguments: &str) -> Result<Pairs, ReadError> {
    let [down, across, values] = items(arguments).take(4).collect::<Vec<_>>()[..] else {
        return Err(unexpected(text, arguments, "two index sets and a list"));
    };
    let mut found = Pairs::new();
    match rows(values) {
        Some(_) => found = pairs(text, values)?,
        None => _ = add_pairs(text, list(text, values, "a list")?, &mut found)?,
    }
    // The size of an index set, unless a name is its end.
    let extent = |set: &str| {
        let (first, last) = set.split_once("..")?;
        let first = first.trim().parse().ok()?;
        Some(
            last.trim()
                .parse()
                .ok()
                .map(|last: usize| last.saturating_add(1).saturating_sub(first)),
        )
    };
    let size = found.len();
    if extent(across) != Some(Some(2)) || extent(down).is_none_or(|it| it.unwrap_or(size) != size) {
        let cause = format!("array2d should have the index sets 1..{size} and 1..2");
        return Err(text.error_at(text.place_of(arguments), cause));
    }
    Ok(found)
}
