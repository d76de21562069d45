//! `random:n=100,seed=3`: a seeded instance in place of a file.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::formats::io::{ReadError, quantity};
use crate::human::quoted;
use crate::message::Message;

/// The settings of a random instance.
pub(crate) struct Recipe<'a> {
    typed: &'a str,
    settings: Vec<(&'a str, &'a str)>,
}

impl<'a> Recipe<'a> {
    /// The recipe in `typed`, or `None` if it does not begin with `random:`. `seed` is always a known key.
    pub(crate) fn parse(typed: &'a str, keys: &[&str]) -> Result<Option<Self>, ReadError> {
        let Some(list) = typed.strip_prefix("random:") else { return Ok(None) };
        let mut recipe = Self { typed, settings: Vec::new() };
        for setting in list.split(',').filter(|setting| !setting.trim().is_empty()) {
            let Some((key, value)) =
                setting.split_once('=').map(|(key, value)| (key.trim(), value.trim()))
            else {
                return Err(recipe.error(format!("{} is not KEY=VALUE", quoted(setting))));
            };
            if key != "seed" && !keys.contains(&key) {
                return Err(recipe.error(format!(
                    "{} is not one of {} and seed",
                    quoted(key),
                    keys.join(", ")
                )));
            }
            if recipe.get(key).is_some() {
                return Err(recipe.error(format!("{key} is given twice")));
            }
            recipe.settings.push((key, value));
        }
        Ok(Some(recipe))
    }

    pub(crate) fn get(&self, key: &str) -> Option<&'a str> {
        self.settings.iter().find(|(known, _)| *known == key).map(|&(_, value)| value)
    }

    /// A whole number that must be there.
    pub(crate) fn count(&self, key: &str, range: RangeInclusive<u64>) -> Result<u64, ReadError> {
        self.within(key, range, quantity::count)
    }

    /// A decimal number that must be there.
    pub(crate) fn decimal(&self, key: &str, range: RangeInclusive<f64>) -> Result<f64, ReadError> {
        self.within(key, range, |value| {
            value.parse().map_err(|_| format!("{} is not a number", quoted(value)))
        })
    }

    /// The instance's own seed, 0 by default. It is apart from the seed of the search.
    pub(crate) fn seed(&self) -> Result<u64, ReadError> {
        self.get("seed").map_or(Ok(0), |_| self.count("seed", 0..=u64::MAX))
    }

    pub(crate) fn error(&self, cause: impl Into<Message>) -> ReadError {
        ReadError::new(self.typed, cause)
    }

    fn within<T: PartialOrd + Display>(
        &self,
        key: &str,
        range: RangeInclusive<T>,
        parse: fn(&str) -> Result<T, String>,
    ) -> Result<T, ReadError> {
        let typed = self.get(key).ok_or_else(|| self.error(format!("{key}=… is missing")))?;
        let value = parse(typed).map_err(|cause| self.error(format!("{key}: {cause}")))?;
        if !range.contains(&value) {
            return Err(self.error(format!(
                "{key} must be from {} to {}",
                range.start(),
                range.end()
            )));
        }
        Ok(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size(typed: &str) -> Result<u64, String> {
        let read = || Recipe::parse(typed, &["n", "degree"])?.unwrap().count("n", 1..=2000);
        read().map_err(|error| error.cause.to_string())
    }

    #[test]
    fn settings_are_read_and_mistakes_named() {
        assert_eq!(size("random:degree=4.7, n=1k,seed=3"), Ok(1000));
        assert_eq!(size("random:degree=4").unwrap_err(), "n=… is missing");
        assert_eq!(size("random:n=1e4").unwrap_err(), "n must be from 1 to 2000");
        assert_eq!(size("random:n=1,n=2").unwrap_err(), "n is given twice");
        assert_eq!(size("random:m=1").unwrap_err(), "'m' is not one of n, degree and seed");
    }
}
