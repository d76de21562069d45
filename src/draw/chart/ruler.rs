//! One axis of a chart: its range, its ticks and their labels.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use crate::human::grouped;

/// A [`Scale::Fitting`] axis is logarithmic once its values span this ratio.
const WIDE: f64 = 20.0;
const MOST_TICKS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    /// Logarithmic if the values span a wide range.
    Fitting,
    Logarithmic,
    /// From 0 to 1.
    Share,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Ruler {
    pub(super) is_logarithmic: bool,
    range: Range<f64>,
}

impl Ruler {
    /// An axis that holds `values`, or `None` if it can show none of them.
    pub(super) fn new(scale: Scale, values: &[f64]) -> Option<Self> {
        let finite = || values.iter().copied().filter(|value| value.is_finite());
        let (least, most) = (finite().reduce(f64::min)?, finite().reduce(f64::max)?);
        let least_positive = finite().filter(|&value| value > 0.0).reduce(f64::min);
        let is_wide = least >= 0.0 && least_positive.is_some_and(|least| most >= WIDE * least);
        Some(match scale {
            Scale::Share => Self { is_logarithmic: false, range: -0.02..1.02 },
            _ if is_wide || scale == Scale::Logarithmic => {
                let margin = ((most.ln() - least_positive?.ln()) * 0.04).exp().max(1.1);
                let range = least_positive? / margin..(most * margin).min(f64::MAX);
                Self { is_logarithmic: true, range }
            }
            _ => {
                let span = [most - least, most.abs(), 1.0].into_iter().find(|&span| span > 0.0)?;
                Self { is_logarithmic: false, range: least - 0.04 * span..most + 0.04 * span }
            }
        })
    }

    pub(super) fn shows(&self, value: f64) -> bool {
        (self.range.start..=self.range.end).contains(&value)
    }

    fn ticks(&self) -> Vec<f64> {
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

impl Ranged for Ruler {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    /// A value that is out of range, such as 0 on a logarithmic axis, goes to the edge.
    fn map(&self, &value: &f64, (first, last): (i32, i32)) -> i32 {
        let Range { start, end } = self.range;
        let place = |value: f64| if self.is_logarithmic { value.ln() } else { value };
        let share = (place(value.max(start).min(end)) - place(start)) / (place(end) - place(start));
        first + (share * f64::from(last - first)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks() }
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Ruler {
    fn format(&tick: &f64) -> String {
        // Six digits drop the noise of multiplying by a step.
        let tick: f64 = format!("{tick:.5e}").parse().unwrap_or(tick);
        match tick.abs() {
            0.0 => "0".to_owned(),
            1000.0..1e5 if tick.fract() == 0.0 => grouped(tick),
            0.001..1e5 => tick.to_string(),
            _ => format!("{tick:e}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(scale: Scale, values: &[f64]) -> Vec<String> {
        Ruler::new(scale, values).unwrap().ticks().iter().map(Ruler::format).collect()
    }

    #[test]
    fn ticks_are_round_numbers() {
        assert_eq!(labels(Scale::Share, &[0.5]), ["0", "0.2", "0.4", "0.6", "0.8", "1"]);
        assert_eq!(labels(Scale::Fitting, &[0.0, 2.0, 60.0]), ["2", "5", "10", "20", "50"]);
        assert_eq!(
            labels(Scale::Fitting, &[10.0, 1e6]),
            ["10", "100", "1,000", "10,000", "1e5", "1e6"]
        );
        assert_eq!(Ruler::new(Scale::Logarithmic, &[0.0]), None);
    }
}
