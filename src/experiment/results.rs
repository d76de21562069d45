//! A finished experiment, as values.

use std::fmt;
use std::str::FromStr;

use super::report::{Summary, sheets};
use super::{Manifest, Row, Slot};
use crate::Error;
use crate::human::{listed, quoted};

/// Every run of a finished experiment, the earlier calls' too. It prints as the command's table.
#[derive(Clone, Debug)]
pub struct Results {
    pub(super) manifest: Manifest,
    pub(super) rows: Vec<(Slot, Row)>,
}

impl Results {
    /// A row for each run, in grid order, with the columns of `runs.csv`.
    pub fn runs(&self) -> Table {
        let summary = self.summed_up();
        let (names, rows) = sheets::runs(&self.manifest, &self.rows, &summary.quality);
        Table { names, rows: rows.collect() }
    }

    /// A row for each cell, in grid order, with the columns of `summary.csv`.
    pub fn summary(&self) -> Table {
        let (names, rows) = sheets::summary(&self.summed_up());
        Table { names, rows }
    }

    /// A row for each setting, the best first, with the columns of `ranking.csv`. There are none unless several share instances.
    pub fn ranking(&self) -> Table {
        let (names, rows) = sheets::ranking(&self.summed_up());
        Table { names, rows }
    }

    /// The report's main chart, as SVG.
    pub fn chart(&self) -> Option<String> {
        self.summed_up().main_chart()
    }

    fn summed_up(&self) -> Summary<'_> {
        Summary::of(&self.manifest, &self.rows)
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.summed_up().text(usize::MAX).trim_end())
    }
}

/// Named columns of equal length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    names: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// The names of the columns, in order.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// One column, with `None` where a figure does not apply or cut runs leave it unknown.
    ///
    /// Fails if there is no such column, or an entry is no `T`.
    pub fn column<T: FromStr>(&self, name: &str) -> Result<Vec<Option<T>>, Error> {
        let place = place_of(name, &self.names, "the table has no column")?;
        let entries = self.rows.iter().map(|row| row[place].as_str());
        entries.map(|entry| (!entry.is_empty()).then(|| parse(name, entry)).transpose()).collect()
    }
}

/// Where `name` is among `names`. The error begins with `lack`.
pub(super) fn place_of(name: &str, names: &[String], lack: &str) -> Result<usize, Error> {
    names.iter().position(|known| known == name).ok_or_else(|| {
        let known = if names.is_empty() { "none".to_owned() } else { listed(names, "and") };
        Error::refused(format!("{lack} {}; it has {known}", quoted(name)))
    })
}

pub(super) fn parse<T: FromStr>(name: &str, value: &str) -> Result<T, Error> {
    value.parse().map_err(|_| {
        let wanted = std::any::type_name::<T>();
        Error::refused(format!("{name} is {}, which is no {wanted}", quoted(value)))
    })
}
