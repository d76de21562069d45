//! The names and values of a solution's file, in MiniZinc's notation or in JSON, before a model gives them meaning.

use serde_json::Value;

use super::lexer::{Kind, Lexer};

/// A lone value, or an entry of an array.
#[derive(Clone, PartialEq)]
pub(super) enum Datum {
    /// A Boolean is 0 or 1.
    Number(i64),
    /// A value of an enum.
    Label(String),
    Absent,
    /// Ranges, by their ends.
    Set(Vec<(Self, Self)>),
}

#[derive(Default)]
pub(super) struct Values {
    /// Row by row.
    pub(super) data: Vec<Datum>,
    /// The lengths of its rows, as far as the notation shows any.
    pub(super) rows: Vec<usize>,
    /// The indices that it writes before its entries or rows, and those above its columns.
    pub(super) leading: Vec<Datum>,
    pub(super) heading: Vec<Datum>,
    /// The ranges of each index set of `array2d(…)`. One that is only named has none.
    pub(super) axes: Vec<Vec<(Datum, Datum)>>,
}

/// Each name with its values, unless they are of a kind that no output has.
pub(super) type Entries = Vec<(String, Option<Values>)>;

/// A list that lies `depth` lists deep is a set. The parser of JSON limits the nesting.
pub(super) fn from_json(value: &Value, depth: Option<usize>) -> Option<Values> {
    fn flatten(value: &Value, depth: Option<usize>, values: &mut Values) -> Option<()> {
        let Some(items) = value.as_array().filter(|_| depth != Some(0)) else {
            values.data.push(datum(value)?);
            return Some(());
        };
        if depth == Some(1) || items.iter().any(|item| !item.is_array()) {
            values.rows.push(items.len());
        }
        items.iter().try_for_each(|item| flatten(item, depth.map(|depth| depth - 1), values))
    }
    let mut values = Values::default();
    flatten(value, depth, &mut values).map(|()| values)
}

/// Ours, or with MiniZinc's objects for sets and enums.
fn datum(value: &Value) -> Option<Datum> {
    let range = |item: &Value| match item.as_array().map(Vec::as_slice) {
        Some([low, high]) => Some((datum(low)?, datum(high)?)),
        _ => datum(item).map(|only| (only.clone(), only)),
    };
    Some(match value.get("set").unwrap_or(value) {
        Value::Null => Datum::Absent,
        Value::Bool(truth) => Datum::Number((*truth).into()),
        Value::Number(number) => Datum::Number(number.as_i64()?),
        Value::Array(items) => Datum::Set(items.iter().map(range).collect::<Option<_>>()?),
        other => Datum::Label(label(other)?),
    })
}

fn label(value: &Value) -> Option<String> {
    Some(match (value.get("c"), value.get("e"), value.get("i")) {
        (Some(maker), Some(inner), _) => format!("{}({})", maker.as_str()?, label(inner)?),
        (None, Some(name), Some(place)) => format!("to_enum({},{place})", name.as_str()?),
        (None, Some(name), None) => label(name)?,
        _ => value.as_str().map_or_else(|| value.to_string(), str::to_owned),
    })
}

pub(super) fn assignments(lexer: &mut Lexer<'_>) -> Result<Entries, String> {
    let mut entries = Vec::new();
    lexer.advance()?;
    while lexer.kind != Kind::End {
        let name = lexer.name()?.trim_matches('\'');
        lexer.expect("=")?;
        entries.push((name.to_owned(), right_side(lexer)?));
        while !is_at_end(lexer) {
            lexer.advance()?;
        }
        lexer.skip(";")?;
    }
    Ok(entries)
}

fn is_at_end(lexer: &Lexer<'_>) -> bool {
    matches!(lexer.token, ";" | "")
}

/// The values up to the semicolon.
fn right_side(lexer: &mut Lexer<'_>) -> Result<Option<Values>, String> {
    let (mut values, mut row_start) = (Values::default(), 0);
    if lexer.token.starts_with("array") && lexer.token.ends_with('d') {
        while lexer.token != "[" && !is_at_end(lexer) {
            if !matches!(lexer.advance()?, "(" | ",") || lexer.token == "[" {
                continue;
            }
            values.axes.push(match entry(lexer)? {
                Some(Datum::Set(ranges)) => ranges,
                _ => Vec::new(),
            });
        }
        values.rows.extend(values.axes.last().and_then(|ranges| length(ranges)));
    }
    while !is_at_end(lexer) {
        if let mark @ ("[" | "]" | ")" | "," | "|") = lexer.token {
            if matches!(mark, "|" | "]") && row_start < values.data.len() {
                values.rows.push(values.data.len() - row_start);
                row_start = values.data.len();
            }
            if mark == "|" && values.data.is_empty() {
                values.heading.append(&mut values.leading);
            }
            lexer.advance()?;
            continue;
        }
        let Some(datum) = entry(lexer)? else { return Ok(None) };
        if lexer.skip(":")? { &mut values.leading } else { &mut values.data }.push(datum);
    }
    Ok(Some(values))
}

/// The size of an index set that is one range of numbers.
fn length(ranges: &[(Datum, Datum)]) -> Option<usize> {
    let [(Datum::Number(low), Datum::Number(high))] = *ranges else { return None };
    usize::try_from(high.checked_sub(low)?).ok()?.checked_add(1)
}

/// A single value, or a set such as `{1, 3} union 5..7`.
fn entry(lexer: &mut Lexer<'_>) -> Result<Option<Datum>, String> {
    let mut ranges = Vec::new();
    loop {
        let is_listed = lexer.skip("{")?;
        while !(is_listed && lexer.skip("}")?) {
            let Some(low) = single(lexer)? else { return Ok(None) };
            let high = match lexer.skip("..")? {
                true => single(lexer)?,
                false if is_listed => Some(low.clone()),
                false => return Ok(ranges.is_empty().then_some(low)),
            };
            let Some(high) = high else { return Ok(None) };
            ranges.push((low, high));
            if !is_listed {
                break;
            }
            lexer.skip(",")?;
        }
        if !lexer.skip("union")? {
            return Ok(Some(Datum::Set(ranges)));
        }
    }
}

fn single(lexer: &mut Lexer<'_>) -> Result<Option<Datum>, String> {
    if is_at_end(lexer) {
        return Ok(None);
    }
    Ok(match (lexer.kind, lexer.advance()?) {
        (Kind::Integer(value), _) => Some(Datum::Number(value)),
        (_, truth @ ("true" | "false")) => Some(Datum::Number((truth == "true").into())),
        (_, "<") => lexer.skip(">")?.then_some(Datum::Absent),
        (Kind::Name, name) => {
            // A constructor's arguments are part of the name.
            let (mut label, mut depth) = (name.to_owned(), 0);
            while (depth > 0 || lexer.token == "(") && !is_at_end(lexer) {
                depth += i32::from(lexer.token == "(") - i32::from(lexer.token == ")");
                label += lexer.advance()?;
            }
            Some(Datum::Label(label.replace('\'', "")))
        }
        _ => None,
    })
}
