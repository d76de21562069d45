//! The output variables, and their values as text and as JSON.

use std::borrow::Cow;
use std::io::{self, Write};

use serde_json::Value;

use crate::model::{Assignment, Var};

#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub(super) name: String,
    /// A lone variable has none.
    pub(super) axes: Vec<Axis>,
    pub(super) cell: Cell,
    /// The names of the values from 1 on, if they are an enum's.
    pub(super) labels: Vec<String>,
    /// Whether the other variables determine it, so that a solution need not state it.
    pub(super) is_defined: bool,
}

/// One dimension of an array.
#[derive(Clone, Debug)]
pub(super) struct Axis {
    pub(super) first: i64,
    pub(super) length: usize,
    /// The name of each index, if they are an enum's.
    pub(super) labels: Vec<String>,
}

/// What a lone variable or an entry of an array is, and the variables that stand for it.
#[derive(Clone, Debug)]
pub(super) enum Cell {
    Int,
    Bool,
    /// Whether it occurs, and then its value.
    Optional {
        is_bool: bool,
    },
    /// A Boolean for each of these possible members, which ascend.
    Set(Vec<i64>),
}

/// A variable or an array that solutions show.
#[derive(Clone, Debug)]
pub(super) struct Output {
    pub(super) shape: Shape,
    pub(super) vars: Vec<Var>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Notation {
    Data,
    Json,
}

impl Axis {
    pub(super) fn range(first: i64, length: usize) -> Self {
        Self { first, length, labels: Vec::new() }
    }

    /// An enum's values are all listed, so that a start still fits once some have come or gone.
    fn index_set(&self) -> String {
        if self.labels.is_empty() {
            return format!("{}..{}", self.index(0), self.index(self.length as i128 - 1));
        }
        format!("{{{}}}", Vec::from_iter(self.labels.iter().map(|it| identifier(it))).join(", "))
    }

    fn index(&self, place: i128) -> String {
        match self.labels.get(place as usize) {
            Some(label) => identifier(label).into_owned(),
            None => (i128::from(self.first) + place).to_string(),
        }
    }
}

impl Cell {
    pub(super) fn width(&self) -> usize {
        match self {
            Self::Int | Self::Bool => 1,
            Self::Optional { .. } => 2,
            Self::Set(members) => members.len(),
        }
    }
}

/// The entries of an array with these axes, unless they are past counting.
pub(super) fn entries(axes: &[Axis]) -> Option<usize> {
    axes.iter().try_fold(1, |product: usize, axis| product.checked_mul(axis.length))
}

impl Output {
    /// Its name without the quotes that MiniZinc puts around an odd one.
    pub(super) fn name(&self) -> &str {
        self.shape.name.trim_matches('\'')
    }

    /// Whether the compiler has named it, so that no solution of the model has that name.
    pub(super) fn is_nameless(&self) -> bool {
        self.name().starts_with("X_INTRODUCED_")
    }

    /// The variables of each entry, row by row.
    pub(super) fn cells(&self) -> impl ExactSizeIterator<Item = &[Var]> {
        let width = self.shape.cell.width();
        (0..entries(&self.shape.axes).unwrap_or(0))
            .map(move |cell| &self.vars[cell * width..][..width])
    }

    /// Such as `cell[2, 1] = 7`, if `var` is one of its variables.
    pub(super) fn assignment(&self, var: Var, value: i64) -> Option<String> {
        let place = self.vars.iter().position(|&own| own == var)?;
        let text = match self.shape.cell {
            Cell::Optional { .. } if place.is_multiple_of(2) => (value != 0).to_string(),
            Cell::Set(_) => (value != 0).to_string(),
            _ => self.text(value, Notation::Data, &mut itoa::Buffer::new()).into_owned(),
        };
        Some(format!("{} = {text}", self.element(place)))
    }

    /// Such as `cell[2, 1]`, for the variable at this place.
    pub(super) fn element(&self, place: usize) -> String {
        let width = self.shape.cell.width();
        let (mut indices, mut cell) = (Vec::new(), place / width);
        for axis in self.shape.axes.iter().rev() {
            indices.insert(0, axis.index((cell % axis.length) as i128));
            cell /= axis.length;
        }
        let indices =
            if indices.is_empty() { String::new() } else { format!("[{}]", indices.join(", ")) };
        let entry = format!("{}{indices}", self.name());
        match &self.shape.cell {
            Cell::Optional { .. } if place.is_multiple_of(2) => format!("occurs({entry})"),
            Cell::Set(members) => {
                let digits = &mut itoa::Buffer::new();
                format!(
                    "({} in {entry})",
                    self.text(members[place % width], Notation::Data, digits)
                )
            }
            _ => entry,
        }
    }

    /// `x = 3;` or `q = array1d(1..2, [2, 1]);`, which MiniZinc also reads as data.
    pub(super) fn write_text(&self, solution: &Assignment, out: &mut dyn Write) -> io::Result<()> {
        let Shape { name, axes, .. } = &self.shape;
        write!(out, "{name} = ")?;
        if !axes.is_empty() {
            write!(out, "array{}d(", axes.len())?;
            for axis in axes {
                write!(out, "{}, ", axis.index_set())?;
            }
            out.write_all(b"[")?;
        }
        for (place, cell) in self.cells().enumerate() {
            out.write_all(if place > 0 { b", " } else { b"" })?;
            self.write_cell(cell, solution, Notation::Data, out)?;
        }
        out.write_all(if axes.is_empty() { b";" } else { b"]);" })
    }

    /// A member of an object, with a list for each dimension.
    pub(super) fn write_json(&self, solution: &Assignment, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{}:", Value::from(self.name()))?;
        match self.cells().len() {
            0 => out.write_all(b"[]"),
            _ => self.write_lists(&mut self.cells(), &self.shape.axes, solution, out),
        }
    }

    fn write_lists(
        &self,
        cells: &mut dyn Iterator<Item = &[Var]>,
        axes: &[Axis],
        solution: &Assignment,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let [axis, inner @ ..] = axes else {
            return self.write_cell(
                cells.next().unwrap_or_default(),
                solution,
                Notation::Json,
                out,
            );
        };
        for place in 0..axis.length {
            out.write_all(if place > 0 { b"," } else { b"[" })?;
            self.write_lists(cells, inner, solution, out)?;
        }
        out.write_all(b"]")
    }

    fn write_cell(
        &self,
        vars: &[Var],
        solution: &Assignment,
        notation: Notation,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let [absent, open, comma, close] = match notation {
            Notation::Data => ["<>", "{", ", ", "}"],
            Notation::Json => ["null", "[", ",", "]"],
        };
        let (mut write, digits) =
            (|text: &str| out.write_all(text.as_bytes()), &mut itoa::Buffer::new());
        match &self.shape.cell {
            Cell::Optional { .. } if solution.value(vars[0]) == 0 => write(absent),
            Cell::Set(members) => {
                write(open)?;
                let held = members.iter().zip(vars).filter(|&(_, &var)| solution.value(var) != 0);
                for (place, (&member, _)) in held.enumerate() {
                    write(if place > 0 { comma } else { "" })?;
                    write(&self.text(member, notation, digits))?;
                }
                write(close)
            }
            _ => write(&self.text(solution.value(vars[vars.len() - 1]), notation, digits)),
        }
    }

    fn text<'a>(
        &'a self,
        value: i64,
        notation: Notation,
        digits: &'a mut itoa::Buffer,
    ) -> Cow<'a, str> {
        let is_bool = matches!(self.shape.cell, Cell::Bool | Cell::Optional { is_bool: true });
        let place = usize::try_from(value).ok().and_then(|value| value.checked_sub(1));
        match (value, place.and_then(|place| self.shape.labels.get(place))) {
            (0, _) if is_bool => "false".into(),
            (1, _) if is_bool => "true".into(),
            (_, Some(label)) if notation == Notation::Json => {
                Value::from(&**label).to_string().into()
            }
            (_, Some(label)) => identifier(label),
            (_, None) => digits.format(value).into(),
        }
    }
}

/// An enum's value as data has it, with quotes around an odd name: `Red`, `'dark red'` or `Shade('dark red')`.
fn identifier(label: &str) -> Cow<'_, str> {
    let is_plain = |text: &str, marks: &str| {
        text.chars().all(|letter| letter.is_ascii_alphanumeric() || marks.contains(letter))
    };
    let is_name =
        |text: &str| is_plain(text, "_") && !text.starts_with(|first: char| first.is_ascii_digit());
    let start = label.rfind('(').filter(|_| label.ends_with(')')).map_or(0, |open| open + 1);
    let (makers, inner) = (&label[..start], label[start..].trim_end_matches(')'));
    if start == 0 && is_name(label) || start > 0 && is_plain(label, "_(),-") {
        label.into()
    } else if start > 0 && is_plain(makers, "_(") {
        format!("{makers}'{inner}'{}", &label[start + inner.len()..]).into()
    } else {
        format!("'{label}'").into()
    }
}
