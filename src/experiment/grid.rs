//! The keys that an experiment varies, and the combinations of their values.

use super::template;
use crate::human::{grouped, quoted};

const MOST_CELLS: usize = 10_000;

/// A key of the grid with its values.
#[derive(Clone, Debug)]
pub(super) struct Factor {
    pub(super) key: String,
    pub(super) values: Vec<String>,
}

impl Factor {
    pub(super) fn check(&self) -> Result<(), String> {
        let key = quoted(&self.key);
        if self.key == "run" {
            Err("the grid cannot have a key 'run': {run} is the run's number".to_owned())
        } else if self.key.is_empty() || !self.key.chars().all(template::is_key_character) {
            Err(format!("the grid's key {key} is not letters, digits, _ and -"))
        } else if self.values.is_empty() {
            Err(format!("the grid's {key} is an empty list"))
        } else {
            Ok(())
        }
    }
}

/// Each combination of the factors in use, with `None` for the others. The last varies fastest.
///
/// Fails if they and the `earlier` cells are too many.
pub(super) fn combinations(
    grid: &[Factor],
    is_used: impl Fn(&Factor) -> bool,
    earlier: usize,
) -> Result<impl Iterator<Item = Vec<Option<String>>>, String> {
    let used: Vec<_> = grid.iter().enumerate().filter(|(_, factor)| is_used(factor)).collect();
    let count =
        used.iter().fold(1usize, |all, (_, factor)| all.saturating_mul(factor.values.len()));
    if count > MOST_CELLS - earlier {
        return Err(format!("it is over the limit of {} cells", grouped(MOST_CELLS)));
    }
    Ok((0..count).map(move |mut number| {
        let mut values = vec![None; grid.len()];
        for &(place, factor) in used.iter().rev() {
            values[place] = Some(factor.values[number % factor.values.len()].clone());
            number /= factor.values.len();
        }
        values
    }))
}
