//! Some variables together take one of the listed rows.

mod explained;
mod repair;

use std::ops::Range;
use std::sync::OnceLock;

use self::repair::Index;
use super::definition::{Definition, Plain};
use super::flat::Flat;
use crate::model::constraint::Constraint;
use crate::model::propagate::propagator::{Call, Needs, Propagated, Propagator, Status};
use crate::model::propagate::store::{Change, Store, Wipeout};
use crate::model::ranges::Span;
use crate::model::var::Var;

/// A wider table has a row for too few inputs to be worth taking as a function of them.
const MOST_INPUTS: usize = 3;

/// The rows follow each other. There is at least one column.
pub(crate) struct Table(pub(crate) Vec<i64>);

impl Definition for Table {
    fn name(&self) -> &'static str {
        "a table"
    }

    fn holds(&self, own: &[i64]) -> bool {
        self.0.chunks(own.len()).any(|row| row == own)
    }

    fn post(&self, Plain { scope, .. }: Plain, flat: &mut Flat) {
        flat.table(&scope, &self.0);
    }

    fn span(&self, position: usize, arity: usize) -> Span {
        let column = self.0.iter().skip(position).step_by(arity);
        column.map(|&cell| Span::from(cell)).reduce(Span::hull).unwrap_or(Span::ALL)
    }
}

impl Flat {
    pub(super) fn table(&mut self, vars: &[Var], cells: &[i64]) {
        let scope = self.admit_all(vars);
        let fits = |row: &&[i64]| {
            row.iter().zip(&scope).all(|(cell, &var)| self.bounds(var).contains(cell))
        };
        let rows = cells.chunks(scope.len()).filter(fits).map(<[i64]>::to_vec).collect();
        self.post(CompactTable::new(scope, rows));
    }
}

struct CompactTable {
    scope: Vec<Var>,
    rows: Vec<Vec<i64>>,
    /// Each value of each column, in the order of the columns and then of the values.
    entries: Vec<Entry>,
    /// For one entry after another, the rows that have it.
    holders: Vec<u32>,
    /// The same as sparse sets of bits: words by their places (Demeulenaere and others).
    words: Vec<(usize, u64)>,
    /// Where each column's entries begin, and where the last one's end.
    starts: Vec<usize>,
    /// Whether the last column follows from the others, as the next state of an automaton does.
    is_function: bool,
    /// For local search: the row for each combination of the other columns, or of all, if those are few.
    index: OnceLock<Option<Index>>,
}

struct Entry {
    value: i64,
    /// Its parts of the table's `holders` and `words`.
    holders: Range<u32>,
    words: Range<u32>,
}

impl CompactTable {
    /// Every row has a value for each variable.
    fn new(scope: Vec<Var>, mut rows: Vec<Vec<i64>>) -> Self {
        rows.sort_unstable();
        rows.dedup();
        let (mut entries, mut starts) = (Vec::new(), vec![0]);
        let (mut holders, mut words) = (Vec::new(), Vec::new());
        for column in 0..scope.len() {
            let mut cells: Vec<(i64, u32)> = rows.iter().map(|row| row[column]).zip(0..).collect();
            cells.sort_unstable();
            let word = |near: &[(i64, u32)]| {
                (
                    near[0].1 as usize / 64,
                    near.iter().fold(0, |word, (_, row)| word | 1 << (row % 64)),
                )
            };
            let entry = |same: &[(i64, u32)]| {
                let firsts = (holders.len() as u32, words.len() as u32);
                holders.extend(same.iter().map(|&(_, row)| row));
                words.extend(same.chunk_by(|a, b| a.1 / 64 == b.1 / 64).map(word));
                let (holders, words) =
                    (firsts.0..holders.len() as u32, firsts.1..words.len() as u32);
                Entry { value: same[0].0, holders, words }
            };
            entries.extend(cells.chunk_by(|a, b| a.0 == b.0).map(entry));
            starts.push(entries.len());
        }
        let inputs = scope.len().saturating_sub(1);
        let is_function = (1..=MOST_INPUTS).contains(&inputs)
            && rows.array_windows().all(|[a, b]| a[..inputs] != b[..inputs]);
        Self { scope, rows, entries, holders, words, starts, is_function, index: OnceLock::new() }
    }

    fn column(&self, column: usize) -> Range<usize> {
        self.starts[column]..self.starts[column + 1]
    }

    fn place(&self, column: usize, value: i64) -> Option<usize> {
        let entries = &self.entries[self.column(column)];
        Some(self.starts[column] + entries.binary_search_by_key(&value, |entry| entry.value).ok()?)
    }

    fn entry(&self, column: usize, value: i64) -> Option<&Entry> {
        Some(&self.entries[self.place(column, value)?])
    }

    fn holders(&self, entry: &Entry) -> &[u32] {
        &self.holders[entry.holders.start as usize..entry.holders.end as usize]
    }

    /// An entry's words after the first so many.
    #[inline(always)]
    fn words(&self, entry: &Entry, passed: u64) -> &[(usize, u64)] {
        &self.words[entry.words.start as usize + passed as usize..entry.words.end as usize]
    }
}

impl Constraint for CompactTable {
    fn name(&self) -> &'static str {
        "a table"
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }
}

impl Propagator for CompactTable {
    /// The cells say for each entry how many of its words are known to be dead. Then comes a bit for
    /// each entry that is gone, and one for each dead row.
    fn needs(&self) -> Needs {
        let entries = self.entries.len();
        let cells = entries + entries.div_ceil(64) + self.rows.len().div_ceil(64);
        Needs { is_costly: entries > 32, cells, hears: true, ..Needs::cheap(Change::Domain) }
    }

    fn propagate(&self, store: &mut Store, call: &Call<'_>) -> Propagated {
        let (first_cell, gone) = (call.first_cell, call.first_cell + self.entries.len());
        let dead = gone + self.entries.len().div_ceil(64);
        for column in call.events() {
            let (var, mut left) = (self.scope[column], self.column(column));
            while let Some(number) = store.cells.next_unflagged(gone, &mut left) {
                store.work += 6;
                let entry @ Entry { value, .. } = &self.entries[number];
                if !store.contains(var, *value) {
                    let words = self.words(entry, store.cells.get(first_cell + number));
                    store.work += 3 * words.len() as u64;
                    for &(place, word) in words {
                        if word & !store.cells.get(dead + place) != 0 {
                            store.cells.set(dead + place, store.cells.get(dead + place) | word);
                        }
                    }
                    store.cells.raise(gone, number);
                }
            }
        }
        for (column, &var) in self.scope.iter().enumerate() {
            let (mut left, mut supported, mut least, mut most) =
                (self.column(column), 0, i64::MAX, i64::MIN);
            while let Some(number) = store.cells.next_unflagged(gone, &mut left) {
                store.work += 6;
                let (entry @ Entry { value, .. }, passed) =
                    (&self.entries[number], store.cells.get(first_cell + number));
                let words = self.words(entry, passed);
                let more = words
                    .iter()
                    .take_while(|&&(place, word)| word & !store.cells.get(dead + place) == 0)
                    .count();
                store.work += 2 * more as u64;
                if more == words.len() {
                    store.cells.raise(gone, number);
                    store.remove(var, *value)?;
                    continue;
                }
                if more > 0 {
                    store.cells.set(first_cell + number, passed + more as u64);
                }
                (supported, least, most) = (supported + 1, least.min(*value), *value);
            }
            store.narrow(var, least, most)?;
            if store.size(var) > supported && store.is_exact(var) {
                store.retain(var, |_, value| self.place(column, value).is_some())?;
            }
        }
        if self.rows.is_empty() { Err(Wipeout) } else { Ok(Status::Active) }
    }
}
