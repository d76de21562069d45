//! The values that a claimed solution states, as we or MiniZinc print them.

use std::collections::HashMap;

use serde_json::Value;

use super::lexer::{Kind, Lexer};
use super::output::Output;
use crate::formats::{ReadError, Text, printed};
use crate::human::{counted, quoted};
use crate::problems::model::Var;

/// The name under which `minizinc --output-objective` states the objective.
const OBJECTIVE: &str = "_objective";

/// A solution's values, matched with the variables of a model.
pub(crate) struct Stated {
    /// In the order of the outputs.
    pub(super) values: Vec<(Var, i64)>,
    /// One for each name that is no output.
    pub(crate) warnings: Vec<String>,
}

/// Each name with its values, row by row. They are `None` unless all are integers and Booleans.
type Entries = Vec<(String, Option<Vec<i64>>)>;

/// The inner error says why it is no solution of this model.
pub(super) fn read(
    text: Text,
    outputs: &[Output],
    objective: Option<Var>,
) -> Result<Result<Stated, String>, ReadError> {
    let text = printed::unframed(text)?;
    let entries = if text.content().trim_start().starts_with(['{', '[']) {
        from_json(text.content(), outputs).map_err(|cause| text.error(cause))?
    } else {
        let mut lexer = Lexer::new(text.content());
        assignments(&mut lexer).map_err(|cause| text.error(cause).at(lexer.line_of(lexer.start)))?
    };
    let mut unmatched = HashMap::new();
    for (name, values) in &entries {
        if unmatched.insert(name.as_str(), values).is_some() {
            return Err(text.error(format!("it has {} twice; keep one solution", quoted(name))));
        }
    }
    let wanted =
        outputs.iter().map(|output| (output.name(), &output.vars[..], output.shape.is_defined));
    let mut values = Vec::new();
    for (name, vars, is_optional) in
        wanted.chain(objective.as_slice().chunks(1).map(|var| (OBJECTIVE, var, true)))
    {
        match unmatched.remove(name) {
            None if is_optional => {}
            None => return Ok(Err(format!("it has no value for {}", quoted(name)))),
            Some(None) => {
                return Err(
                    text.error(format!("{} should hold integers or Booleans", quoted(name)))
                );
            }
            Some(Some(own)) if own.len() != vars.len() => {
                return Ok(Err(format!(
                    "{} has {}, not {}",
                    quoted(name),
                    counted(own.len(), "value"),
                    vars.len()
                )));
            }
            Some(Some(own)) => values.extend(vars.iter().copied().zip(own.iter().copied())),
        }
    }
    let strangers =
        entries.iter().map(|(name, _)| name).filter(|name| unmatched.contains_key(name.as_str()));
    let warning = |name: &String| {
        format!("{} is not an output of the model, and is not checked", quoted(name))
    };
    Ok(Ok(Stated { values, warnings: strangers.map(warning).collect() }))
}

fn from_json(json: &str, outputs: &[Output]) -> Result<Entries, String> {
    let entry = |name: &str, value: &Value| {
        let mut values = Vec::new();
        (name.to_owned(), flatten(value, &mut values).map(|()| values))
    };
    match (
        serde_json::from_str(json).map_err(|cause| format!("it is not valid JSON: {cause}"))?,
        outputs,
    ) {
        (Value::Object(members), _) => {
            Ok(members.iter().map(|(name, value)| entry(name, value)).collect())
        }
        (list, [only]) => Ok(vec![entry(only.name(), &list)]),
        _ => Err("it should name its variables, as the model has several".to_owned()),
    }
}

/// The parser of JSON limits the depth.
fn flatten(value: &Value, values: &mut Vec<i64>) -> Option<()> {
    match value {
        Value::Array(items) => return items.iter().try_for_each(|item| flatten(item, values)),
        Value::Bool(truth) => values.push((*truth).into()),
        other => values.push(other.as_i64()?),
    }
    Some(())
}

fn assignments(lexer: &mut Lexer<'_>) -> Result<Entries, String> {
    let mut entries = Vec::new();
    lexer.advance()?;
    while lexer.kind != Kind::End {
        let name = lexer.name()?.trim_matches('\'');
        lexer.expect("=")?;
        entries.push((name.to_owned(), right_side(lexer)?));
        lexer.skip(";")?;
    }
    Ok(entries)
}

/// The values up to the semicolon, without the index sets of `array2d(…)` or the indices of `[0: 5, 1: 7]`.
fn right_side(lexer: &mut Lexer<'_>) -> Result<Option<Vec<i64>>, String> {
    let (mut values, mut is_plain) = (Vec::new(), true);
    let mut is_in_index_sets = lexer.token.starts_with("array");
    while !matches!(lexer.token, ";" | "") {
        match (lexer.kind, lexer.advance()?) {
            (_, "[") => is_in_index_sets = false,
            _ if is_in_index_sets || lexer.token == ":" => {}
            (Kind::Integer(value), _) => values.push(value),
            (_, truth @ ("true" | "false")) => values.push((truth == "true").into()),
            (_, "]" | ")" | "," | "|" | ":") => {}
            _ => is_plain = false,
        }
    }
    Ok(is_plain.then_some(values))
}
