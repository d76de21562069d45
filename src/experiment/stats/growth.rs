//! How a cost grows with the size.

/// The b of cost ≈ a × size^b.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Growth {
    pub(crate) exponent: f64,
    /// One standard error, which takes at least three sizes.
    pub(crate) error: Option<f64>,
    pub(crate) sizes: usize,
}

impl Growth {
    /// The least-squares line through the logarithms of those (size, cost) pairs that have any.
    pub(crate) fn fit(points: impl Iterator<Item = (f64, f64)>) -> Option<Self> {
        let positive = points.filter(|&(size, cost)| size > 0.0 && cost > 0.0);
        let logs: Vec<(f64, f64)> = positive.map(|(size, cost)| (size.ln(), cost.ln())).collect();
        let n = logs.len() as f64;
        let sum =
            |term: &dyn Fn(f64, f64) -> f64| logs.iter().map(|&(x, y)| term(x, y)).sum::<f64>();
        let (mean_x, mean_y) = (sum(&|x, _| x) / n, sum(&|_, y| y) / n);
        let spread = sum(&|x, _| (x - mean_x).powi(2));
        let exponent = sum(&|x, y| (x - mean_x) * (y - mean_y)) / spread;
        let residue = sum(&|x, y| (y - mean_y - exponent * (x - mean_x)).powi(2));
        let error = (logs.len() > 2).then(|| (residue / (n - 2.0) / spread).sqrt());
        (spread > 0.0).then_some(Self { exponent, error, sizes: logs.len() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slope_and_its_error_match_a_fit_by_hand() {
        // In decimal logarithms these are (0, 0), (1, 3) and (2, 4): slope 2, residues -1/3, 2/3, -1/3.
        let growth = Growth::fit([(1.0, 1.0), (10.0, 1e3), (100.0, 1e4)].into_iter()).unwrap();
        assert!((growth.exponent - 2.0).abs() < 1e-12);
        assert!((growth.error.unwrap() - (1.0f64 / 3.0).sqrt()).abs() < 1e-12);
        assert_eq!(Growth::fit([(5.0, 1.0), (10.0, 0.0)].into_iter()), None);
    }
}
