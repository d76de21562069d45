//! The values that a claimed solution states, matched with the outputs of a model.

use std::collections::HashMap;

use serde_json::Value;

use super::entries::{Datum, Entries, Values};
use super::lexer::Lexer;
use super::output::{Cell, Output, Shape};
use super::{entries, indices};
use crate::formats::io::{ReadError, Text, printed};
use crate::human::{counted, quoted};
use crate::model::Var;

/// The name under which `minizinc --output-objective` states the objective.
const OBJECTIVE: &str = "_objective";

/// A solution's values, matched with the variables of a model.
pub(crate) struct Stated {
    /// In the order of the outputs.
    pub(super) values: Vec<(Var, i64)>,
    /// One for each name that is no output.
    pub(crate) warnings: Vec<String>,
}

/// How much a file must state.
#[derive(Clone, Copy)]
pub(super) enum Extent {
    /// Every output that others do not determine. It may state this objective too.
    Whole(Option<Var>),
    /// Any outputs, in which `_` or an absent value leaves an entry open.
    Partial,
}

/// Why the values of a file are not taken.
enum Fault {
    /// Nothing can be said of the solution.
    Unreadable(String),
    /// It is no solution of this model.
    Misfit(String),
}

/// The inner error says why it is no solution of this model.
pub(super) fn read(
    text: Text,
    outputs: &[Output],
    extent: Extent,
) -> Result<Result<Stated, String>, ReadError> {
    let text = printed::unframed(text)?;
    let mut entries = if text.content().trim_start().starts_with(['{', '[']) {
        from_json(text.content(), outputs).map_err(|cause| text.error(cause))?
    } else {
        let mut lexer = Lexer::new(text.content());
        let entries = entries::assignments(&mut lexer);
        entries.map_err(|cause| text.error_at(lexer.start, cause))?
    };
    let (objective, is_partial) = match extent {
        Extent::Whole(objective) => (objective, false),
        Extent::Partial => (None, true),
    };
    entries.retain(|(name, _)| !(is_partial && name == OBJECTIVE));
    let objective = objective.map(|var| {
        let (name, axes, labels) = (OBJECTIVE.to_owned(), Vec::new(), Vec::new());
        Output {
            shape: Shape { name, axes, cell: Cell::Int, labels, is_defined: true },
            vars: vec![var],
        }
    });
    match matched(&entries, &Vec::from_iter(outputs.iter().chain(&objective)), is_partial) {
        Ok(stated) => Ok(Ok(stated)),
        Err(Fault::Misfit(cause)) => Ok(Err(cause)),
        Err(Fault::Unreadable(cause)) => Err(text.error(cause)),
    }
}

fn from_json(json: &str, outputs: &[Output]) -> Result<Entries, String> {
    let sets = outputs.iter().filter(|output| matches!(output.shape.cell, Cell::Set(_)));
    let depths: HashMap<_, _> = sets.map(|set| (set.name(), set.shape.axes.len())).collect();
    let entry = |name: &str, value: &Value| {
        (name.to_owned(), entries::from_json(value, depths.get(name).copied()))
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

fn matched(entries: &Entries, outputs: &[&Output], is_partial: bool) -> Result<Stated, Fault> {
    let mut strangers = HashMap::new();
    for (name, values) in entries {
        if strangers.insert(name.as_str(), values).is_some() {
            return Err(Fault::Unreadable(format!(
                "it has {} twice; keep one solution",
                quoted(name)
            )));
        }
    }
    let mut pairs: Vec<_> =
        outputs.iter().map(|&output| (output, strangers.remove(output.name()))).collect();
    for (output, values) in &mut pairs {
        if values.is_none() && output.is_nameless() && !strangers.is_empty() {
            *values = strangers.remove(namesake(output, outputs, &strangers)?);
        }
    }
    if is_partial && pairs.iter().all(|(_, values)| values.is_none()) {
        let cause = "it states none of the model's outputs".to_owned();
        return Err(if entries.is_empty() {
            Fault::Unreadable(cause)
        } else {
            Fault::Misfit(cause)
        });
    }
    let mut stated = Vec::new();
    for (output, values) in pairs {
        match values {
            None if output.shape.is_defined || is_partial => {}
            None => {
                return Err(Fault::Misfit(format!(
                    "it has no value for {}",
                    quoted(output.name())
                )));
            }
            Some(values) => state(
                output,
                values.as_ref().ok_or_else(|| foreign(output))?,
                is_partial,
                &mut stated,
            )?,
        }
    }
    let warning = |name: &String| {
        let fate = if is_partial { "used" } else { "checked" };
        format!("{} is not an output of the model, and is not {fate}", quoted(name))
    };
    let names = entries.iter().map(|(name, _)| name);
    let warnings =
        names.filter(|name| strangers.contains_key(name.as_str())).map(warning).collect();
    Ok(Stated { values: stated, warnings })
}

/// The model's name for an array that the compiler has renamed, where the sizes leave only one.
fn namesake<'a>(
    output: &Output,
    outputs: &[&Output],
    strangers: &HashMap<&'a str, &Option<Values>>,
) -> Result<&'a str, Fault> {
    let size = output.vars.len();
    let is_rival = |other: &&&Output| other.is_nameless() && other.vars.len() == size;
    let fits = |values: &Values| values.data.len() == size && !values.rows.is_empty();
    let mut fitting = strangers.iter().filter(|(_, values)| values.as_ref().is_some_and(fits));
    match (fitting.next(), fitting.next(), outputs.iter().filter(is_rival).count()) {
        (Some((name, _)), None, 1) if !output.shape.axes.is_empty() => Ok(name),
        _ => Err(Fault::Unreadable(format!(
            "the FlatZinc does not say what the model calls {}; check against the .mzn file and its data instead",
            quoted(output.name())
        ))),
    }
}

fn misfit(output: &Output, cause: &str) -> Fault {
    Fault::Misfit(format!("{} {cause}", quoted(output.name())))
}

/// Refuses values that are not one for each entry, in order.
fn require_shape(output: &Output, values: &Values) -> Result<(), Fault> {
    let (axes, size, given) = (&output.shape.axes, output.cells().len(), values.data.len());
    if given != size {
        return Err(misfit(output, &format!("has {}, not {size}", counted(given, "value"))));
    }
    // FlatZinc may have one row where the model has several, and a solution too.
    if let [_, .., columns] = &axes[..]
        && let Some(row) = values.rows.iter().find(|&&row| row != columns.length && row != size)
    {
        return Err(misfit(output, &format!("has a row of {row}, not {}", columns.length)));
    }
    // FlatZinc that has lost an array's name has lost its indices too.
    if indices::are_the_models(values, if output.is_nameless() { &[] } else { axes }) {
        return Ok(());
    }
    let name = quoted(output.name());
    Err(Fault::Unreadable(format!("the indices of {name} should be the model's, in their order")))
}

/// Adds the value of each of an output's variables.
fn state(
    output: &Output,
    values: &Values,
    is_partial: bool,
    stated: &mut Vec<(Var, i64)>,
) -> Result<(), Fault> {
    let (Shape { axes, cell, labels, .. }, cells) = (&output.shape, Vec::from_iter(output.cells()));
    let entries = match is_partial.then(|| indices::by_names(values, axes)).flatten() {
        Some(entries) => entries,
        None => require_shape(output, values).map(|()| (0..cells.len()).map(Some).collect())?,
    };
    let numbers: HashMap<_, _> = labels.iter().zip(1..).collect();
    let number = |datum: &Datum| match datum {
        Datum::Number(number) => Ok(*number),
        // In a start, a value that has left the enum is one more that must change.
        Datum::Label(label) if !labels.is_empty() => (numbers.get(label).copied())
            .or(is_partial.then_some(0))
            .ok_or_else(|| misfit(output, &format!("cannot be {}", quoted(label)))),
        _ => Err(foreign(output)),
    };
    for (entry, datum) in entries.into_iter().zip(&values.data) {
        let Some(vars) = entry.map(|entry| cells[entry]) else { continue };
        match (cell, datum) {
            (Cell::Optional { .. }, Datum::Absent) => stated.push((vars[0], 0)),
            (_, Datum::Absent) if is_partial => {}
            (_, Datum::Label(label)) if is_partial && label == "_" => {}
            (Cell::Int | Cell::Bool, _) => stated.push((vars[0], number(datum)?)),
            (Cell::Optional { .. }, _) => stated.extend([(vars[0], 1), (vars[1], number(datum)?)]),
            (Cell::Set(members), Datum::Set(ranges)) => {
                let mut is_held = vec![0; members.len()];
                for (low, high) in ranges {
                    let (low, high) = (number(low)?, number(high)?);
                    let start = members.partition_point(|&member| member < low);
                    let end = members.partition_point(|&member| member <= high).max(start);
                    if ((end - start) as i128) <= i128::from(high) - i128::from(low) {
                        return Err(misfit(output, "has a member that its type rules out"));
                    }
                    is_held[start..end].fill(1);
                }
                stated.extend(vars.iter().copied().zip(is_held));
            }
            (Cell::Set(_), _) => return Err(foreign(output)),
        }
    }
    Ok(())
}

fn foreign(output: &Output) -> Fault {
    let wanted = match output.shape.cell {
        Cell::Set(_) => "sets",
        _ if output.shape.labels.is_empty() => "integers or Booleans",
        _ => "values of its enum",
    };
    Fault::Unreadable(format!("{} should hold {wanted}", quoted(output.name())))
}
