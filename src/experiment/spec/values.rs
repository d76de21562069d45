//! A spec's values, as text.

use toml::{Table, Value};

use crate::experiment::grid::Factor;
use crate::human::{grouped, quoted};

/// The most bytes of one command, and of one value of the grid.
pub(super) const LONGEST_COMMAND: usize = 4096;

pub(super) fn grid(table: Table) -> Result<Vec<Factor>, String> {
    table.into_iter().map(factor).collect()
}

fn factor((key, values): (String, Value)) -> Result<Factor, String> {
    let values = scalars(&format!("the grid's {}", quoted(&key)), values)?;
    let factor = Factor { key, values };
    factor.check().map(|()| factor)
}

pub(super) fn scalar(name: &str, value: Value) -> Result<String, String> {
    match value {
        Value::String(text) if text.len() > LONGEST_COMMAND => {
            Err(format!("{name} is over the limit of {} bytes", grouped(LONGEST_COMMAND)))
        }
        Value::String(text) if text.contains('\0') => Err(format!("{name} holds a NUL character")),
        Value::String(text) => Ok(text),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        Value::Boolean(truth) => Ok(truth.to_string()),
        other => Err(format!("{name} must be a number or a string; found: {}", other.type_str())),
    }
}

/// One value, or a list of at least one.
pub(super) fn scalars(name: &str, value: Value) -> Result<Vec<String>, String> {
    match value {
        Value::Array(values) if values.is_empty() => Err(format!("{name} is an empty list")),
        Value::Array(values) => values.into_iter().map(|value| scalar(name, value)).collect(),
        value => Ok(vec![scalar(name, value)?]),
    }
}
