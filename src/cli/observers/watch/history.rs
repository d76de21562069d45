//! The conflicts or the depths of a whole run, as a small chart.

use crate::human::grouped;

const MOST_BUCKETS: usize = 512;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// Values in buckets of equal length, which doubles whenever they get too many.
#[derive(Default)]
pub(super) struct History {
    /// The sum of each bucket. The last may not be full.
    sums: Vec<f64>,
    doublings: u32,
    count: u64,
}

impl History {
    pub(super) fn add(&mut self, value: u64) {
        if self.count >> self.doublings == MOST_BUCKETS as u64 {
            self.sums = self.sums.chunks(2).map(|pair| pair.iter().sum()).collect();
            self.doublings += 1;
        }
        let bucket = (self.count >> self.doublings) as usize;
        self.sums.resize(bucket + 1, 0.0);
        self.sums[bucket] += value as f64;
        self.count += 1;
    }

    /// The means of at most `columns` stretches of the run, from its beginning.
    fn means(&self, columns: usize) -> Vec<f64> {
        let (buckets, columns) = (self.sums.len(), columns.min(self.sums.len()));
        let values_before = |bucket: usize| self.count.min((bucket as u64) << self.doublings);
        let mean = |column: usize| {
            let (from, to) = (column * buckets / columns, (column + 1) * buckets / columns);
            self.sums[from..to].iter().sum::<f64>()
                / (values_before(to) - values_before(from)) as f64
        };
        (0..columns).map(mean).collect()
    }

    /// Bars from 0 to the highest, which is named on the left.
    pub(super) fn chart(&self, noun: &str, width: usize, rows: usize) -> Vec<String> {
        let highest = self.means(MOST_BUCKETS).into_iter().fold(0.0, f64::max);
        let margin = format!("{noun} {}", grouped(highest.ceil())).len();
        let means = self.means(width.saturating_sub(margin + 2));
        let top = means.iter().copied().fold(1.0, f64::max).ceil();
        let line = |row: usize| {
            let label = match row {
                _ if row + 1 == rows => format!("{noun} {}", grouped(top)),
                0 => "0".to_owned(),
                _ => String::new(),
            };
            let eighths = |mean: &f64| (mean / top * (8 * rows) as f64).ceil() as usize;
            let bars =
                means.iter().map(|mean| EIGHTHS[eighths(mean).saturating_sub(8 * row).min(8)]);
            format!("{label:>margin$} │{}", bars.collect::<String>())
        };
        (0..rows).rev().map(line).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fall_shows_however_long_the_run() {
        let mut history = History::default();
        (0..=8).rev().for_each(|value| history.add(value));
        assert_eq!(history.chart("c", 80, 1), ["c 8 │█▇▆▅▄▃▂▁ "]);
        assert_eq!(history.chart("c", 80, 2), ["c 8 │█▆▄▂     ", "  0 │█████▆▄▂ "]);
        assert_eq!(history.chart("c", 3, 1), ["c 1 │"]);

        let mut history = History::default();
        (0..1 << 16).for_each(|step| history.add(if step < 1 << 15 { 8 } else { 2 }));
        assert_eq!(history.chart("c", 9, 1), ["c 8 │██▂▂"]);
    }
}
