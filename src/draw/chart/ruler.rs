//! One axis of a chart: its range, its ticks and their labels.

use std::ops::Range;

use crate::human::grouped;

/// A [`Scale::Fitting`] axis is logarithmic once its values span this ratio, or the smaller one
/// with most of them crowded at the low end.
const WIDE: f64 = 20.0;
const WIDE_IF_CROWDED: f64 = 8.0;
const MOST_TICKS: usize = 8;
/// Beyond these, only some names get a tick, and a long one keeps its end.
const MOST_NAMES: usize = 26;
const LONGEST_NAME: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    /// Logarithmic if the values span a wide range.
    Fitting,
    /// Whole numbers, on a linear axis.
    Count,
    Logarithmic,
    /// From 0 to 1.
    Share,
    /// Fractions of any size, in per cent.
    Percent,
    /// The values 0, 1, 2 and so on stand for these.
    Names(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Ruler {
    pub(super) is_logarithmic: bool,
    range: Range<f64>,
    names: Vec<String>,
    is_percent: bool,
    is_whole: bool,
}

pub(super) struct Tick {
    pub(super) value: f64,
    pub(super) text: String,
    /// The exponent after a text that ends in 10.
    pub(super) power: Option<i32>,
}

impl Ruler {
    /// An axis that holds `values`, or `None` if it can show none of them.
    pub(super) fn new(scale: &Scale, values: &[f64]) -> Option<Self> {
        let finite = || values.iter().copied().filter(|value| value.is_finite());
        let (least, most) = (finite().reduce(f64::min)?, finite().reduce(f64::max)?);
        let least_positive = finite().filter(|&value| value > 0.0).reduce(f64::min);
        let is_crowded = 2 * finite().filter(|&value| value < least + (most - least) / 3.0).count()
            > values.len();
        let wide = if is_crowded { WIDE_IF_CROWDED } else { WIDE };
        let is_wide = least >= 0.0 && least_positive.is_some_and(|least| most >= wide * least);
        let linear = Self::linear;
        Some(match (scale, least_positive) {
            (Scale::Share, _) => linear(-0.02..1.02),
            (Scale::Percent, _) => {
                let span = if most > 0.0 { most } else { 0.01 };
                Self { is_percent: true, ..linear(-0.03 * span..1.04 * span) }
            }
            (Scale::Names(names), _) => Self::of_names(names.clone()),
            (Scale::Fitting | Scale::Logarithmic, Some(least))
                if is_wide || *scale == Scale::Logarithmic =>
            {
                let margin = ((most.ln() - least.ln()) * 0.04).exp().max(1.1);
                Self {
                    is_logarithmic: true,
                    ..linear(least / margin..(most * margin).min(f64::MAX))
                }
            }
            _ => {
                let span = [most - least, most.abs(), 1.0].into_iter().find(|&span| span > 0.0)?;
                Self {
                    is_whole: *scale == Scale::Count,
                    ..linear(least - 0.04 * span..most + 0.04 * span)
                }
            }
        })
    }

    fn linear(range: Range<f64>) -> Self {
        Self { is_logarithmic: false, range, names: Vec::new(), is_percent: false, is_whole: false }
    }

    pub(super) fn of_names(names: Vec<String>) -> Self {
        let range = -0.5..names.len() as f64 - 0.5;
        Self { names, ..Self::linear(range) }
    }

    pub(super) fn has_names(&self) -> bool {
        !self.names.is_empty()
    }

    /// How far along the axis a value is, from 0 to 1.
    pub(super) fn share(&self, value: f64) -> f64 {
        let Range { start, end } = self.range;
        let place = |value: f64| if self.is_logarithmic { value.ln() } else { value };
        (place(value.max(start).min(end)) - place(start)) / (place(end) - place(start))
    }

    pub(super) fn shows(&self, value: f64) -> bool {
        (self.range.start..=self.range.end).contains(&value)
    }

    pub(super) fn ticks(&self) -> Vec<Tick> {
        if self.has_names() {
            let every = self.names.len().div_ceil(MOST_NAMES);
            return self.names.iter().enumerate().step_by(every).map(Tick::named).collect();
        }
        let mut values = self.round_numbers();
        values.retain(|value| !self.is_whole || value.fract() == 0.0);
        if self.is_percent {
            let text = |value: f64| Tick::numbered(100.0 * value, true).text + "%";
            return values
                .into_iter()
                .map(|value| Tick { value, text: text(value), power: None })
                .collect();
        }
        // One notation serves the whole axis.
        let is_plain =
            values.iter().all(|&value| value == 0.0 || (0.00099..1e5).contains(&value.abs()));
        values.into_iter().map(|value| Tick::numbered(value, is_plain)).collect()
    }

    fn round_numbers(&self) -> Vec<f64> {
        let Range { start, end } = self.range;
        if !self.is_logarithmic || end < 4.0 * start {
            let rough = (end - start) / MOST_TICKS as f64 * 1.2;
            let power = 10f64.powf(rough.log10().floor());
            let step =
                [1.0, 2.0, 5.0, 10.0].map(|m| m * power).into_iter().find(|&step| step >= rough);
            let step = step.unwrap_or(rough);
            let ticks = (0..=MOST_TICKS).map(|tick| ((start / step).ceil() + tick as f64) * step);
            return ticks.filter(|&tick| self.shows(tick)).collect();
        }
        let decades = start.log10().floor() as i32..=end.log10().ceil() as i32;
        let with = |multiples: &[f64], every: usize| {
            let powers = decades.clone().filter(|decade| decade % every as i32 == 0);
            let ticks =
                powers.flat_map(|decade| multiples.iter().map(move |m| m * 10f64.powi(decade)));
            ticks.filter(|&tick| self.shows(tick)).collect::<Vec<_>>()
        };
        match (with(&[1.0, 2.0, 5.0], 1), with(&[1.0], 1)) {
            (fine, _) if fine.len() <= MOST_TICKS => fine,
            (_, powers) => with(&[1.0], powers.len().div_ceil(MOST_TICKS).max(1)),
        }
    }
}

impl Tick {
    fn named((place, name): (usize, &String)) -> Self {
        let text = match name.char_indices().nth_back(LONGEST_NAME - 1) {
            Some((cut @ 1.., _)) => format!("…{}", &name[cut..]),
            _ => name.clone(),
        };
        Self { value: place as f64, text, power: None }
    }

    fn numbered(value: f64, is_plain: bool) -> Self {
        // Ten digits drop the noise of multiplying by a step.
        let rounded = format!("{value:.9e}");
        let number = |digits: &str| digits.parse::<f64>().unwrap_or(value);
        let (digits, power) = rounded.split_once('e').unwrap_or((&rounded, "0"));
        let (text, power) = match number(&rounded) {
            0.0 => ("0".to_owned(), None),
            whole if is_plain && whole.fract() == 0.0 => (grouped(whole), None),
            plain if is_plain => (plain.to_string(), None),
            _ if number(digits) == 1.0 => ("10".to_owned(), power.parse().ok()),
            _ => (format!("{}×10", number(digits)), power.parse().ok()),
        };
        Self { value, text, power }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(scale: Scale, values: &[f64]) -> String {
        let label = |Tick { text, power, .. }| {
            power.map_or(text.clone(), |power| format!("{text}^{power}"))
        };
        Ruler::new(&scale, values)
            .unwrap()
            .ticks()
            .into_iter()
            .map(label)
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn ticks_are_round_numbers_in_one_notation() {
        assert_eq!(labels(Scale::Share, &[0.5]), "0 0.2 0.4 0.6 0.8 1");
        assert_eq!(labels(Scale::Fitting, &[0.0, 2.0, 60.0]), "2 5 10 20 50");
        assert_eq!(labels(Scale::Fitting, &[10.0, 1e4]), "10 100 1,000 10,000");
        assert_eq!(labels(Scale::Fitting, &[100.0, 1e6]), "10^2 10^3 10^4 10^5 10^6");
        assert_eq!(labels(Scale::Fitting, &[1e-5, 2e-4]), "10^-5 2×10^-5 5×10^-5 10^-4 2×10^-4");
    }
}
