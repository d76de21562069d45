//! The count by light and dark squares, as numbered units.

use std::time::Duration;

use super::join::{Case, Join};
use super::squares::Squares;
use super::subsets::{EVEN, Subsets, all};
use super::symmetry::Symmetry;
use crate::magnitude::Magnitude;
use crate::platform::Instant;
use crate::rng::Rng;
use crate::search::count::{Counter, Worker};
use crate::search::cpu::Instructions;
use crate::search::{Budget, Meter, Search};

/// A forecast ends after this long, or after this many samples.
const SAMPLING_TIME: Duration = Duration::from_millis(300);
const MOST_SAMPLES: u64 = 50_000;

/// Unit `u` is the `u`th split in numerical order: a set of rows whose queens have the even columns.
///
/// Its tally is its number of solutions times its weight under [`Symmetry`].
pub(super) struct ByColour {
    squares: Squares,
    symmetry: Symmetry,
    splits: Subsets,
    /// The sets of even columns that light queens can have, by size.
    light_columns: Vec<Vec<u16>>,
    instructions: Instructions,
}

impl ByColour {
    pub(super) fn new(squares: Squares, instructions: Instructions) -> Self {
        let even_count = squares.size().div_ceil(2);
        let even_columns = all(even_count) as u16;
        let [can_be_light, can_be_dark] = [0, 1].map(|parity| squares.even_columns_from(parity));
        let mut light_columns = vec![Vec::new(); even_count + 1];
        for light in (0..=even_columns)
            .filter(|light| light & !can_be_light == 0 && light | can_be_dark == even_columns)
        {
            light_columns[light.count_ones() as usize].push(light);
        }
        Self {
            symmetry: Symmetry::of(&squares),
            splits: squares.splits(),
            squares,
            light_columns,
            instructions,
        }
    }

    /// Replaces `cases` with those that a split needs: none if another split stands for it.
    fn list_cases(&self, split: u32, cases: &mut Vec<Case>) {
        cases.clear();
        let split_weight = self.symmetry.split_weight(split);
        if split_weight > 0 {
            let column_weight = self.symmetry.column_weight(split);
            let sets = self.light_columns[(split & EVEN).count_ones() as usize].iter();
            let weighed = sets.map(|&light_columns| Case {
                light_columns,
                weight: split_weight * column_weight(light_columns),
            });
            cases.extend(weighed.filter(|case| case.weight > 0));
        }
    }
}

impl Counter for ByColour {
    fn scheme(&self) -> String {
        "sets of rows with even columns".to_owned()
    }

    fn units(&self) -> u64 {
        self.splits.len()
    }

    fn worker(&self) -> Worker<'_> {
        let mut join = Join::new(&self.squares, self.instructions);
        let mut cases = Vec::new();
        Box::new(move |unit, meter, sums| {
            let split = self.splits.nth(unit);
            self.list_cases(split, &mut cases);
            if !cases.is_empty() {
                sums.add(0, join.count(split, &cases, meter)?);
            }
            Ok(())
        })
    }

    /// Times a few random cases of each of many random units, since a whole one can take minutes.
    fn core_seconds(&self, search: &Search) -> Option<Magnitude> {
        let mut brief = search.at_most(SAMPLING_TIME).observed(None);
        brief.budget = Budget::UNLIMITED;
        let mut meter = Meter::new(&brief);
        let mut rng = Rng::stream(search.seed, "forecast", 0);
        let mut join = Join::new(&self.squares, self.instructions);
        let (mut cases, mut seconds, mut samples) = (Vec::new(), 0.0, 0);
        while samples < MOST_SAMPLES.min(self.units()) && brief.proceed().is_ok() {
            let split = self.splits.nth(rng.below_u64(self.units()));
            self.list_cases(split, &mut cases);
            if !cases.is_empty() {
                rng.shuffle(&mut cases);
                let sample = &cases[..cases.len().min(join.batch_size().div_ceil(2))];
                let began = Instant::now();
                if join.count(split, sample, &mut meter).is_err() {
                    break;
                }
                seconds += began.elapsed().as_secs_f64() * cases.len() as f64 / sample.len() as f64;
            }
            samples += 1;
        }
        (seconds > 0.0).then(|| Magnitude::new(seconds / samples as f64 * self.units() as f64))
    }
}
