//! Cuts by mixed-integer rounding (Gomory; Marchand and Wolsey), in integers throughout.
//!
//! With a slack for each, any integer multiples of the rows add up to an equation. Its variables are counted from a
//! bound, so that none is negative. A superadditive function of its factors then gives a valid inequality.

use std::collections::BTreeMap;

use super::program::Program;
use super::rows::Row;
use super::simplex::Variable;
use crate::model::learning::trail::Trail;
use crate::model::propagate::reasoning::{Bounds, Side};
use crate::search::portfolio::Effort;

/// Floats are rounded to multiples of 1 over this.
const SCALE: i128 = 1 << 32;
/// The largest multiplier, the largest factor of a row that is used, and about the largest of a cut.
const LARGEST_MULTIPLIER: f64 = 1e4;
const LARGEST_USED: i64 = 1 << 24;
const LARGEST_FACTOR: i128 = 1 << 14;
/// The least distance by which a cut must miss the relaxation's values.
const LEAST_DEPTH: f64 = 1e-3;
const MOST_WORK: u64 = 50 * Effort::MILLISECOND;
/// In a round, so many cuts are tried, and so many are kept.
const CUTS_TRIED: usize = 100;
const CUTS_KEPT: usize = 30;
/// The most terms of the rows behind a cut, and of the cut.
const LARGEST_CUT_SUM: usize = 5000;
const LONGEST_CUT: usize = 300;

impl Program {
    /// Adds the deepest cuts against its optimum at a root, and says whether there were any.
    pub(super) fn cut(&mut self, trail: &Trail) -> bool {
        let fraction = |own: &Variable| (own.value - own.value.round()).abs();
        let is_fractional = |own: &Variable| fraction(own) > 0.02;
        let mut fractional: Vec<_> = self.columns().iter().copied().filter(is_fractional).collect();
        fractional.sort_by(|a, b| fraction(b).total_cmp(&fraction(a)));
        let places = fractional.iter().filter_map(|own| own.place).take(CUTS_TRIED);
        let mut sums: Vec<_> = places.map(|place| self.simplex.line(place)).collect();
        // The duals over the heaviest weight count how many of the cost's terms are needed.
        let heaviest = self.formula.objective.terms.iter().map(|term| term.0).max().unwrap_or(1);
        sums.push(self.duals().into_iter().map(|(row, x)| (row, x / heaviest as f64)).collect());
        // A tight row alone, divided by the factor of a fractional variable.
        for (row, (number, scale)) in self.tight_rows() {
            let is_divisor = |&&(index, x): &&(u32, i64)| {
                x.abs() > 1 && is_fractional(&self.columns()[index as usize])
            };
            let divisors = row.terms.iter().filter(is_divisor).take(3);
            sums.extend(divisors.map(|&(_, x)| vec![(number, scale / x.abs() as f64)]));
        }
        let (cutter, mut cuts, mut work) =
            (Cutter { columns: self.columns(), trail }, Vec::new(), 0);
        for sum in sums {
            let multiples: Vec<_> =
                self.multiples(&sum).map(|(row, times, _)| (row, times)).collect();
            let size: usize = multiples.iter().map(|(row, _)| row.terms.len()).sum();
            if size <= LARGEST_CUT_SUM && work < MOST_WORK {
                work += 100 * size as u64;
                cuts.extend(
                    cutter.cut(&multiples).filter(|(_, cut)| cut.terms.len() <= LONGEST_CUT),
                );
            }
        }
        cuts.sort_by(|a, b| b.0.total_cmp(&a.0));
        cuts.dedup_by(|a, b| a.1.terms == b.1.terms);
        self.simplex.work += work;
        self.extend(cuts.into_iter().take(CUTS_KEPT).map(|(_, cut)| cut).collect())
    }
}

/// A sum of factors times variables, and its bound.
#[derive(Default)]
struct Sum {
    factors: BTreeMap<u32, i128>,
    bound: i128,
}

impl Sum {
    fn add(&mut self, times: i128, row: &Row) {
        for &(index, factor) in &row.terms {
            *self.factors.entry(index).or_default() += times * i128::from(factor);
        }
        self.bound += times * i128::from(row.bound);
    }
}

/// Makes cuts against the values of `columns`, within the bounds of a root.
struct Cutter<'a> {
    columns: &'a [Variable],
    trail: &'a Trail,
}

impl Cutter<'_> {
    /// The bound of a variable that is nearer to its value, and the sign with which it is counted from there.
    fn origin(&self, index: u32) -> (i128, i128) {
        let (low, high) = (self.trail.low(Side::of(index)), self.trail.high(Side::of(index)));
        let is_high = 2.0 * self.columns[index as usize].value > (low + high) as f64;
        if is_high { (high.into(), -1) } else { (low.into(), 1) }
    }

    /// The cut from these multiples of rows, with its depth, unless it is too shallow.
    fn cut(&self, multiples: &[(&Row, f64)]) -> Option<(f64, Row)> {
        let is_fit = |&(row, times): &(&Row, f64)| {
            times.abs() < LARGEST_MULTIPLIER
                && row.terms.iter().all(|term| term.1.abs() < LARGEST_USED)
        };
        let whole = |times: f64| (times * SCALE as f64).round() as i128;
        let mut equation = Sum::default();
        for multiple @ &(row, times) in multiples {
            is_fit(multiple).then(|| equation.add(whole(times), row))?;
        }
        for (&index, factor) in &equation.factors {
            equation.bound =
                equation.bound.checked_sub(factor.checked_mul(self.origin(index).0)?)?;
        }
        let part = equation.bound.rem_euclid(SCALE);
        if !(SCALE / 100..SCALE - SCALE / 100).contains(&part) {
            return None;
        }
        let round =
            |x: i128| x.div_euclid(SCALE) * (SCALE - part) + (x.rem_euclid(SCALE) - part).max(0);
        let mut cut = Sum { bound: round(equation.bound), ..Sum::default() };
        for (&index, &factor) in &equation.factors {
            let (origin, sign) = self.origin(index);
            let own = sign * round(sign * factor);
            cut.factors.insert(index, own);
            cut.bound = cut.bound.checked_add(own.checked_mul(origin)?)?;
        }
        for &(row, times) in multiples.iter().filter(|(row, _)| !row.is_equation) {
            cut.add(-round(whole(times)), row);
        }
        self.shrink(cut)
    }

    /// Divides a cut down to small factors. What each is rounded by is paid for at a bound of its variable.
    fn shrink(&self, Sum { factors, mut bound }: Sum) -> Option<(f64, Row)> {
        let width = |index: u32| self.trail.high(Side::of(index)) - self.trail.low(Side::of(index));
        let open = factors.iter().filter(|&(&index, _)| width(index) > 0);
        let divisor = open.map(|(_, factor)| factor.abs()).max()? / LARGEST_FACTOR + 1;
        let (mut terms, mut sum, mut length) = (Vec::new(), 0.0, 0.0);
        for (index, factor) in factors {
            let (origin, sign) = self.origin(index);
            let is_noise = factor.abs().saturating_mul(width(index).into()) < divisor;
            let own = if is_noise { 0 } else { sign * (sign * factor).div_euclid(divisor) };
            let (rest, side) = (factor - own * divisor, Side::of(index));
            let end = if rest > 0 { self.trail.low(side) } else { self.trail.high(side) };
            bound = bound.checked_sub(rest.checked_mul(if is_noise {
                end.into()
            } else {
                origin
            })?)?;
            if own != 0 {
                terms.push((index, own as i64));
                sum += own as f64 * self.columns[index as usize].value;
                length += own as f64 * own as f64;
            }
        }
        let bound = i64::try_from(bound.div_euclid(divisor))
            .ok()
            .filter(|it| it.unsigned_abs() < 1 << 52)?;
        let depth = (sum - bound as f64) / length.sqrt();
        (depth > LEAST_DEPTH && !terms.is_empty())
            .then_some((depth, Row { terms, bound, is_equation: false }))
    }
}
