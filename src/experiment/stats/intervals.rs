//! 95% confidence intervals that assume no distribution.

/// The standard normal's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;
/// The chance that an interval may miss on one side.
const TAIL: f64 = 0.025;

/// A share of successes, with Wilson's interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rate {
    pub(crate) share: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Rate {
    pub(crate) fn of(successes: usize, trials: usize) -> Self {
        let (hits, n) = (successes as f64, trials as f64);
        let centre = (hits + Z * Z / 2.0) / (n + Z * Z);
        let reach = Z * (hits * (n - hits) / n + Z * Z / 4.0).sqrt() / (n + Z * Z);
        Self {
            share: hits / n,
            low: if successes == 0 { 0.0 } else { centre - reach },
            high: if successes == trials { 1.0 } else { centre + reach },
        }
    }
}

/// The place, from 0, of the highest of `n` sorted values that is still below the true quantile
/// `share` with 97.5% confidence; `None` if not even the lowest is.
///
/// The number of values below that quantile is binomial, whatever their distribution.
pub(super) fn lower_place(n: usize, share: f64) -> Option<usize> {
    cumulative(n, share).take_while(|&at_most| at_most <= TAIL).count().checked_sub(1)
}

/// The chances of at most 0, 1 and so on to `n` − 1 successes in `n` trials.
fn cumulative(n: usize, share: f64) -> impl Iterator<Item = f64> {
    // The first terms of a large binomial are too small for a float, so they go by logarithms.
    let (mut log_chance, mut at_most) = (n as f64 * (1.0 - share).ln(), 0.0);
    let log_odds = (share / (1.0 - share)).ln();
    (0..n).map(move |below| {
        at_most += log_chance.exp();
        log_chance += ((n - below) as f64 / (below + 1) as f64).ln() + log_odds;
        at_most
    })
}

/// The chance of at most so many `wins` in `n` meetings of equals.
pub(super) fn sign_test(wins: usize, n: usize) -> f64 {
    cumulative(n, 0.5).nth(wins).unwrap_or(1.0)
}

/// The 97.5th percentile of Student's t, by Fisher's expansion, which from 3 degrees of freedom on is within 1%.
pub(super) fn student(freedom: f64) -> Option<f64> {
    let [z3, z5, z7] = [3, 5, 7].map(|power| Z.powi(power));
    let terms = [
        Z,
        (z3 + Z) / 4.0,
        (5.0 * z5 + 16.0 * z3 + 3.0 * Z) / 96.0,
        (3.0 * z7 + 19.0 * z5 + 17.0 * z3 - 15.0 * Z) / 384.0,
    ];
    (freedom >= 3.0).then(|| terms.iter().rev().fold(0.0, |sum, term| sum / freedom + term))
}

/// The same from above.
pub(super) fn upper_place(n: usize, share: f64) -> Option<usize> {
    lower_place(n, 1.0 - share).map(|from_the_top| n - 1 - from_the_top)
}

#[cfg(test)]
mod tests {
    use super::*;

    // The expected values were worked out apart from this code, with exact fractions.

    #[test]
    fn wilson_intervals_match_the_roots_of_the_score_equation() {
        for (successes, trials, low, high) in
            [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611), (29, 29, 0.8830, 1.0)]
        {
            let rate = Rate::of(successes, trials);
            assert!((rate.low - low).abs() < 1e-4 && (rate.high - high).abs() < 1e-4, "{rate:?}");
        }
    }

    #[test]
    fn students_t_matches_the_tables() {
        for (freedom, t) in [(3.0, 3.182), (10.0, 2.228), (120.0, 1.980)] {
            assert!((student(freedom).unwrap() / t - 1.0).abs() < 0.01);
        }
    }

    #[test]
    fn the_places_match_binomial_tails() {
        let places = |n, share| (lower_place(n, share), upper_place(n, share));
        assert_eq!(places(5, 0.5), (None, None));
        assert_eq!(places(6, 0.5), (Some(0), Some(5)));
        assert_eq!(places(100, 0.5), (Some(39), Some(60)));
        assert_eq!(places(100, 0.9), (Some(83), Some(95)));
        assert_eq!(places(10_000, 0.5), (Some(4901), Some(5098)));
    }
}
