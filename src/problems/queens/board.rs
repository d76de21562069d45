//! A board with a queen in each row.

use std::hash::{Hash, Hasher};

use super::{construct, variants};

/// The column of each row's queen, from 0.
///
/// A board that a formula gave takes no memory until it is made [`into_vec`](Self::into_vec).
#[derive(Clone, Debug)]
pub struct Board(pub(crate) Form);

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Stored(Vec<u32>),
    /// The constructed board of this size.
    Formula(u32),
    /// The same for a torus.
    TorusFormula(u32),
}

impl Board {
    /// The number of rows.
    pub fn rows(&self) -> u32 {
        match &self.0 {
            Form::Stored(columns) => columns.len() as u32,
            Form::Formula(n) | Form::TorusFormula(n) => *n,
        }
    }

    /// The columns, from the first row down.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = u32> + '_ {
        (0..self.rows()).map(|row| self.column(row))
    }

    /// The columns as a vector, without a copy where they are stored.
    pub fn into_vec(self) -> Vec<u32> {
        match self.0 {
            Form::Stored(columns) => columns,
            _ => self.columns().collect(),
        }
    }

    #[inline]
    pub(crate) fn column(&self, row: u32) -> u32 {
        match &self.0 {
            Form::Stored(columns) => columns[row as usize],
            Form::Formula(n) => construct::column(*n, row),
            Form::TorusFormula(n) => variants::torus_column(*n, row),
        }
    }
}

impl From<Vec<u32>> for Board {
    fn from(columns: Vec<u32>) -> Self {
        Self(Form::Stored(columns))
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.columns().eq(other.columns())
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.columns().for_each(|column| state.write_u32(column));
    }
}
