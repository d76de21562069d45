//! The output variables, and their values as text and as JSON.

use std::io::{self, Write};

use crate::problems::model::{Assignment, Var};

#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub(super) name: String,
    /// The first index and the length of each dimension. A lone variable has none.
    pub(super) indices: Vec<(i64, usize)>,
    pub(super) is_bool: bool,
    /// Whether the other variables determine it, so that a solution need not state it.
    pub(super) is_defined: bool,
}

/// A variable or an array that solutions show.
#[derive(Clone, Debug)]
pub(super) struct Output {
    pub(super) shape: Shape,
    pub(super) vars: Vec<Var>,
}

impl Output {
    /// Its name without the quotes that MiniZinc puts around an odd one.
    pub(super) fn name(&self) -> &str {
        self.shape.name.trim_matches('\'')
    }

    /// Such as `cell[2, 1] = 7`, if `var` is one of its variables.
    pub(super) fn assignment(&self, var: Var, value: i64) -> Option<String> {
        let place = self.vars.iter().position(|&own| own == var)?;
        Some(format!("{} = {value}", self.element(place)))
    }

    /// Such as `cell[2, 1]`, for the variable at this place.
    pub(super) fn element(&self, mut place: usize) -> String {
        let mut indices = Vec::new();
        for &(first, length) in self.shape.indices.iter().rev() {
            indices.insert(0, (i128::from(first) + (place % length) as i128).to_string());
            place /= length;
        }
        let indices =
            if indices.is_empty() { String::new() } else { format!("[{}]", indices.join(", ")) };
        format!("{}{indices}", self.name())
    }

    /// `x = 3;` or `q = array1d(1..2, [2, 1]);`, which MiniZinc also reads as data.
    pub(super) fn write_text(&self, solution: &Assignment, out: &mut dyn Write) -> io::Result<()> {
        let Shape { name, indices, .. } = &self.shape;
        let is_array = !indices.is_empty();
        write!(out, "{name} = ")?;
        if is_array {
            write!(out, "array{}d(", indices.len())?;
            for &(first, length) in indices {
                write!(out, "{first}..{}, ", i128::from(first) + length as i128 - 1)?;
            }
            out.write_all(b"[")?;
        }
        self.write_values(&self.vars, ", ", solution, out)?;
        out.write_all(if is_array { b"]);" } else { b";" })
    }

    /// A member of an object, with a list for each dimension.
    pub(super) fn write_json(&self, solution: &Assignment, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{}:", serde_json::Value::from(self.name()))?;
        self.write_lists(&self.vars, &self.shape.indices, solution, out)
    }

    fn write_lists(
        &self,
        vars: &[Var],
        indices: &[(i64, usize)],
        solution: &Assignment,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let [(_, length), inner @ ..] = indices else {
            return self.write_values(vars, ",", solution, out);
        };
        out.write_all(b"[")?;
        for (place, row) in vars.chunks((vars.len() / length.max(&1)).max(1)).enumerate() {
            out.write_all(if place > 0 { b"," } else { b"" })?;
            self.write_lists(row, inner, solution, out)?;
        }
        out.write_all(b"]")
    }

    fn write_values(
        &self,
        vars: &[Var],
        separator: &str,
        solution: &Assignment,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut digits = itoa::Buffer::new();
        for (place, &var) in vars.iter().enumerate() {
            let text = match solution.value(var) {
                0 if self.shape.is_bool => "false",
                _ if self.shape.is_bool => "true",
                value => digits.format(value),
            };
            out.write_all(if place > 0 { separator.as_bytes() } else { b"" })?;
            out.write_all(text.as_bytes())?;
        }
        Ok(())
    }
}
