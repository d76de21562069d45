//! A table under local search: looking up a row, and moving to a near one.

use std::num::NonZeroU32;

use super::{CompactTable, Entry};
use crate::model::local::advice::Advice;
use crate::model::local::violation::{Profile, Shape, Violation};
use crate::model::var::Var;

/// The most rows that local search compares with its values at once.
const MOST_COMPARED: usize = 24;

pub(super) struct Index {
    /// Each column's variable less its least value, and how many values there are from that to the greatest.
    columns: Vec<(Var, u64)>,
    rows: Vec<Option<NonZeroU32>>,
}

impl CompactTable {
    /// The columns that tell the rows apart.
    fn keys(&self) -> &[Var] {
        &self.scope[..self.scope.len() - usize::from(self.is_function)]
    }

    fn indexed(&self) -> Option<Index> {
        const MOST_PLACES_EACH: u64 = 16;
        let ends = |column: usize| {
            let entries = &self.entries[self.column(column)];
            Some((entries.first()?.value, entries.last()?.value))
        };
        let ends: Vec<_> = (0..self.keys().len()).map(ends).collect::<Option<_>>()?;
        let places =
            ends.iter().try_fold(1u64, |all, (low, high)| all.checked_mul((high - low + 1) as u64));
        let mut rows = vec![
            None;
            places.filter(|&it| it <= MOST_PLACES_EACH * self.rows.len() as u64)?
                as usize
        ];
        for (row, number) in self.rows.iter().zip(1..) {
            let place = ends
                .iter()
                .zip(row)
                .fold(0, |place, ((low, high), cell)| place * (high - low + 1) + cell - low);
            rows[place as usize] = NonZeroU32::new(number);
        }
        let columns = self
            .keys()
            .iter()
            .zip(ends)
            .map(|(&var, (low, high))| (var - low, (high - low + 1) as u64));
        Some(Index { columns: columns.collect(), rows })
    }

    /// The number of the row that has the values of the [`keys`](Self::keys).
    fn row_of(&self, values: &[i64]) -> Option<usize> {
        let Some(Index { columns, rows }) = self.index.get_or_init(|| self.indexed()) else {
            let own = || self.keys().iter().map(|var| var.of(values));
            return self
                .rows
                .binary_search_by(|row| row[..self.keys().len()].iter().copied().cmp(own()))
                .ok();
        };
        let place = columns.iter().try_fold(0, |place, &(var, count)| {
            Some(var.of(values) as u64)
                .filter(|&digit| digit < count)
                .map(|digit| place * count + digit)
        });
        Some(rows[place? as usize]?.get() as usize - 1)
    }

    /// The columns in which a row differs from the values.
    fn distance(&self, row: u32, values: &[i64]) -> usize {
        self.rows[row as usize]
            .iter()
            .zip(&self.scope)
            .filter(|&(&cell, var)| cell != var.of(values))
            .count()
    }

    /// Wishes for the nearest of some rows that have an entry. Along a chain of tables, that rewrites a word
    /// backwards until it meets the automaton's present run.
    fn take_row(&self, entry: &Entry, advice: &mut Advice<'_>) {
        let (mut nearest, mut least) = (None, usize::MAX);
        for _ in 0..1 + advice.rng.below(MOST_COMPARED.min(2 * self.holders(entry).len())) {
            let row = advice.rng.pick(self.holders(entry));
            let (cells, distance) = (&self.rows[row as usize], self.distance(row, advice.values));
            let fits = || {
                cells
                    .iter()
                    .zip(&self.scope)
                    .all(|(&cell, &var)| advice.domains.contains(var, cell))
            };
            if (1..least).contains(&distance) && fits() {
                (nearest, least) = (Some(cells), distance);
            }
            *advice.work += 10 + 3 * cells.len() as u64;
        }
        for (&var, &cell) in self.keys().iter().zip(nearest.into_iter().flatten()) {
            advice.wish(var, cell);
        }
    }
}

impl Violation for CompactTable {
    fn profile(&self) -> Profile {
        let shape = if self.is_function { Shape::Function } else { Shape::Test };
        Profile { pricing: 15 + 3 * u64::from(self.rows.len().max(1).ilog2()), ..shape.into() }
    }

    /// It is 1 if one change would do, and else 2.
    fn violation(&self, values: &[i64], _tallies: &[i64]) -> u64 {
        if self
            .row_of(values)
            .is_some_and(|row| !self.is_function || self.distance(row as u32, values) == 0)
        {
            return 0;
        }
        let is_near = |&row: &u32| self.distance(row, values) == 1;
        let has_near = |column: usize| {
            let entry = self.entry(column, self.scope[column].of(values));
            entry.is_some_and(|entry| self.holders(entry).iter().take(MOST_COMPARED).any(is_near))
        };
        if self.scope.len() <= 3 || (0..2).any(has_near) { 1 } else { 2 }
    }

    fn derive(&self, position: usize, values: &[i64], _tallies: &[i64]) -> Option<i64> {
        Some(self.rows[self.row_of(values)?][position])
    }

    fn mend(&self, advice: &mut Advice<'_>) {
        let column = advice.rng.below(self.scope.len());
        let entries = &self.entries[self.column(column)];
        let own = self.entry(column, advice.value(self.scope[column]));
        let entry = own.unwrap_or_else(|| &entries[advice.rng.below(entries.len())]);
        self.take_row(entry, advice);
    }

    fn steer(&self, position: usize, target: i64, advice: &mut Advice<'_>) {
        let entries = &self.entries[self.column(position)];
        let nearest = entries.partition_point(|entry| entry.value < target).min(entries.len() - 1);
        self.take_row(&entries[nearest], advice);
    }
}
