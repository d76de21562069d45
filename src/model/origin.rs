//! Where a constraint comes from, and so what messages and explanations call it.

use std::panic::Location;
use std::sync::Arc;

/// A name for one or more constraints.
pub(crate) struct Label {
    pub(crate) name: String,
    /// Such as "rota.py:12".
    pub(crate) place: String,
    pub(crate) parts: Parts,
}

/// What tells apart the constraints of one name.
pub(crate) enum Parts {
    /// They are the entries of an array of this shape, row by row. Without dimensions nothing does.
    Entries(Vec<usize>),
    /// They all come from one turn of a loop, such as "day = 3".
    Turn(String),
}

#[derive(Clone)]
pub(crate) enum Origin {
    /// It belongs to the declarations, as a domain does, or nothing is known of it.
    Given,
    /// It gives the variable of this index a value, which constraints of other labels may use too.
    Defines(Arc<Label>, u32),
    Line(&'static Location<'static>),
    /// With the number of constraints that had this label before it.
    Labelled(Arc<Label>, usize),
}

impl Origin {
    /// What the `noun` with this number, from 0, is called.
    pub(super) fn name(&self, noun: &str, number: usize) -> String {
        match self {
            Self::Labelled(label, _) | Self::Defines(label, _) => label.name.clone(),
            Self::Line(line) => format!("{noun} {}, from line {}", number + 1, line.line()),
            Self::Given => format!("{noun} {}", number + 1),
        }
    }

    /// The same, with its part.
    pub(super) fn full_name(&self, noun: &str, number: usize) -> String {
        let name = self.name(noun, number);
        let space = if name.ends_with(|last: char| last.is_ascii_digit()) { " " } else { "" };
        self.part().map_or_else(|| name.clone(), |part| format!("{name}{space}[{part}]"))
    }

    /// There is none for what an explanation leaves out.
    pub(super) fn place(&self) -> Option<String> {
        match self {
            Self::Labelled(label, _) | Self::Defines(label, _) => Some(label.place.clone()),
            Self::Line(line) => Some(place_of(line)),
            Self::Given => None,
        }
    }

    /// Such as "3, 0".
    pub(super) fn part(&self) -> Option<String> {
        let (label, mut entry) = match self {
            Self::Labelled(label, entry) => (label, *entry),
            Self::Defines(label, _) => (label, 0),
            Self::Given | Self::Line(_) => return None,
        };
        let part = match &label.parts {
            Parts::Turn(turn) => turn.clone(),
            Parts::Entries(shape) => {
                let mut indices = Vec::new();
                for length in shape.iter().rev().map(|&length| length.max(1)) {
                    indices.insert(0, (entry % length).to_string());
                    entry /= length;
                }
                indices.join(", ")
            }
        };
        Some(part).filter(|part| !part.is_empty())
    }
}

pub(super) fn place_of(line: &Location<'_>) -> String {
    format!("{}:{}", line.file(), line.line())
}
