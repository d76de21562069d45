//! A spec's values, as text.

use std::path::Path;

use toml::{Table, Value};

use super::patterns;
use crate::experiment::grid::Factor;
use crate::human::{grouped, quoted};

/// The most bytes of one command, and of one value of the grid.
pub(super) const LONGEST_COMMAND: usize = 4096;

/// Patterns of files are relative to `base`.
pub(super) fn grid(table: Table, base: &Path) -> Result<Vec<Factor>, String> {
    table.into_iter().map(|(key, values)| factor(key, values, base)).collect()
}

fn factor(key: String, values: Value, base: &Path) -> Result<Factor, String> {
    let name = format!("the grid's {}", quoted(&key));
    let values = match values {
        Value::Table(mut table) => match table.remove("files").filter(|_| table.is_empty()) {
            Some(files) => patterns::values(&scalars(&name, files)?, base)?,
            None => {
                return Err(format!(
                    r#"{name} is a table, which must be as {{ files = "graphs/*.col" }}"#
                ));
            }
        },
        values => scalars(&name, values)?,
    };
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
