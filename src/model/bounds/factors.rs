//! A basis as sparse triangular factors (Markowitz), and the pivots since then as a product (Dantzig, Orchard-Hays).
//!
//! The basis has a column for each of its places. Products with its inverse lead from rows to places, or back.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::model::uses::ByVariable;

/// A smaller entry is taken for 0.
const NEGLIGIBLE: f64 = 1e-12;
/// A pivot is at least this part of its column's largest entry, and at least so large.
const THRESHOLD: f64 = 0.1;
const LEAST_PIVOT: f64 = 1e-10;
const MOST_UPDATES: usize = 100;

/// The entries that are not 0, with their places.
pub(super) type Sparse = Vec<(u32, f64)>;

/// Multiples of the entry at `pivot` are taken from the others.
struct Eta {
    pivot: u32,
    entries: Sparse,
}

impl Eta {
    #[inline]
    fn apply(&self, vector: &mut [f64]) -> usize {
        subtract(&self.entries, vector[self.pivot as usize], vector)
    }

    #[inline]
    fn apply_transposed(&self, vector: &mut [f64]) -> usize {
        let sum: f64 = self.entries.iter().map(|&(other, x)| x * vector[other as usize]).sum();
        vector[self.pivot as usize] -= sum;
        2 + self.entries.len()
    }
}

/// Takes a multiple of some entries from a vector, and gives the work.
#[inline(always)]
fn subtract(entries: &[(u32, f64)], times: f64, vector: &mut [f64]) -> usize {
    if times.abs() <= NEGLIGIBLE {
        return 1;
    }
    entries.iter().for_each(|&(other, x)| vector[other as usize] -= times * x);
    6 + entries.len()
}

pub(super) struct Factors {
    lower: Vec<Eta>,
    /// The row, the place and the value of each pivot, in order.
    pivots: Vec<(u32, u32, f64)>,
    /// The rest of the upper factor, by its rows and by its places.
    across: ByVariable<(u32, f64)>,
    down: ByVariable<(u32, f64)>,
    updates: Vec<Eta>,
    /// The work of factorising, less that which the updates have caused since.
    credit: i64,
}

/// The part of a matrix that has had no pivot yet.
struct Remainder {
    columns: Vec<Option<Sparse>>,
    /// The places of each row's entries, among which some may have had their pivot, and how many have not.
    rows: Vec<(Vec<u32>, u32)>,
    shortest: BinaryHeap<Reverse<(usize, u32)>>,
    lone_rows: Vec<u32>,
}

impl Remainder {
    /// A short column, with a short row in which it has a large entry.
    fn next_pivot(&mut self) -> Option<(u32, u32)> {
        loop {
            let lone = self.lone_rows.pop().map(|row| &self.rows[row as usize].0);
            let lone = lone
                .and_then(|places| places.iter().find(|&&it| self.columns[it as usize].is_some()));
            let (length, place) = match lone {
                Some(&place) => (None, place),
                None => {
                    self.shortest.pop().map(|Reverse((length, place))| (Some(length), place))?
                }
            };
            let Some(column) = &self.columns[place as usize] else { continue };
            if length.is_none_or(|length| length == column.len()) {
                let largest = column.iter().fold(0.0, |largest, entry| entry.1.abs().max(largest));
                let fit =
                    column.iter().filter(|it| it.1.abs() >= LEAST_PIVOT.max(THRESHOLD * largest));
                let row = fit.map(|&(row, _)| row).min_by_key(|&row| self.rows[row as usize].1)?;
                if length.is_some() || self.rows[row as usize].1 == 1 {
                    return Some((row, place));
                }
            }
        }
    }
}

impl Factors {
    /// There are none if the basis is singular, or nearly so.
    pub(super) fn new(columns: Vec<Sparse>, work: &mut u64) -> Option<Self> {
        let (size, mut spent) = (columns.len(), 1000);
        let mut rows = vec![(Vec::new(), 0); size];
        for (place, column) in (0..).zip(&columns) {
            column.iter().for_each(|&(row, _)| rows[row as usize].0.push(place));
            spent += 200 + 30 * column.len();
        }
        rows.iter_mut().for_each(|(places, count)| *count = places.len() as u32);
        let mut rest = Remainder {
            shortest: (0..).zip(&columns).map(|(place, it)| Reverse((it.len(), place))).collect(),
            lone_rows: (0..size as u32).filter(|&row| rows[row as usize].1 == 1).collect(),
            columns: columns.into_iter().map(Some).collect(),
            rows,
        };
        let (mut lower, mut pivots, mut upper) = (Vec::new(), Vec::new(), Vec::new());
        let mut multiples = vec![0.0; size];
        while pivots.len() < size {
            let (row, place) = rest.next_pivot()?;
            let mut entries = rest.columns[place as usize].take()?;
            let (_, pivot) = entries.swap_remove(entries.iter().position(|it| it.0 == row)?);
            entries.iter_mut().for_each(|entry| entry.1 /= pivot);
            for other in std::mem::take(&mut rest.rows[row as usize].0) {
                let Some(column) = &mut rest.columns[other as usize] else { continue };
                let (_, top) = column.swap_remove(column.iter().position(|it| it.0 == row)?);
                upper.push((row, (other, top)));
                spent += 40 + 3 * (column.len() + entries.len());
                entries.iter().for_each(|&(row, x)| multiples[row as usize] = x * top);
                for (row, x) in column.iter_mut().filter(|_| !entries.is_empty()) {
                    *x -= std::mem::take(&mut multiples[*row as usize]);
                }
                for &(row, _) in &entries {
                    if let fill @ (..0.0 | f64::MIN_POSITIVE..) =
                        std::mem::take(&mut multiples[row as usize])
                    {
                        column.push((row, -fill));
                        rest.rows[row as usize].0.push(other);
                        rest.rows[row as usize].1 += 1;
                    }
                }
                rest.shortest.push(Reverse((column.len(), other)));
            }
            for &(row, _) in &entries {
                rest.rows[row as usize].1 -= 1;
                rest.lone_rows.extend((rest.rows[row as usize].1 == 1).then_some(row));
            }
            lower.extend((!entries.is_empty()).then_some(Eta { pivot: row, entries }));
            pivots.push((row, place, pivot));
        }
        *work += spent as u64;
        let down = ByVariable::new(
            size,
            upper.iter().map(|&(row, (place, x))| (place, (row, x))).collect(),
        );
        let across = ByVariable::new(size, upper);
        Some(Self { lower, pivots, across, down, updates: Vec::new(), credit: spent as i64 })
    }

    /// Whether it would be cheaper, or safer, to factorise again.
    pub(super) fn is_stale(&self) -> bool {
        self.credit < 0 || self.updates.len() >= MOST_UPDATES
    }

    /// The inverse times a column.
    pub(super) fn solve(&mut self, column: &[(u32, f64)], work: &mut u64) -> Vec<f64> {
        let [mut rows, mut places] = [(); 2].map(|()| vec![0.0; self.pivots.len()]);
        column.iter().for_each(|&(row, x)| rows[row as usize] = x);
        let mut spent: usize = self.lower.iter().map(|eta| eta.apply(&mut rows)).sum();
        for &(row, place, pivot) in self.pivots.iter().rev() {
            if rows[row as usize] != 0.0 {
                places[place as usize] = rows[row as usize] / pivot;
                spent += subtract(self.down.of(place), places[place as usize], &mut rows);
            }
        }
        let updating: usize = self.updates.iter().map(|eta| eta.apply(&mut places)).sum();
        self.credit -= updating as i64;
        *work += (60 + 2 * rows.len() + spent + updating) as u64;
        places
    }

    /// The line of the inverse at a place.
    pub(super) fn line(&mut self, place: u32, work: &mut u64) -> Sparse {
        let [mut rows, mut places] = [(); 2].map(|()| vec![0.0; self.pivots.len()]);
        places[place as usize] = 1.0;
        let updating: usize =
            self.updates.iter().rev().map(|eta| eta.apply_transposed(&mut places)).sum();
        let mut spent = 0;
        for &(row, place, pivot) in &self.pivots {
            if places[place as usize] != 0.0 {
                rows[row as usize] = places[place as usize] / pivot;
                spent += subtract(self.across.of(row), rows[row as usize], &mut places);
            }
        }
        spent += self.lower.iter().rev().map(|eta| eta.apply_transposed(&mut rows)).sum::<usize>();
        self.credit -= updating as i64;
        *work += (60 + 3 * rows.len() + spent + updating) as u64;
        sparse(&rows)
    }

    /// Puts a column in the basis at `place`. `image` is the inverse times that column.
    pub(super) fn update(&mut self, place: u32, mut image: Sparse, pivot: f64) {
        image.iter_mut().for_each(|(other, x)| *x = (*x - f64::from(*other == place)) / pivot);
        self.updates.push(Eta { pivot: place, entries: image });
    }
}

pub(super) fn sparse(vector: &[f64]) -> Sparse {
    (0..).zip(vector.iter().copied()).filter(|(_, x)| x.abs() > NEGLIGIBLE).collect()
}
