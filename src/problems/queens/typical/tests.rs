use std::collections::HashMap;

use super::*;
use crate::problems::queens::verify;
use crate::search::Search;

/// Pearson's χ² against equal shares, in standard deviations above its mean.
fn unevenness(n: u32, solutions: usize, each: usize) -> f64 {
    let (search, mut seen) = (Search::new(), HashMap::new());
    for seed in 0..solutions * each {
        let board =
            tempered::sample(n, &mut Rng::new(seed as u64), &mut Meter::new(&search)).unwrap();
        assert_eq!(verify(&board), Ok(()));
        *seen.entry(board).or_insert(0.0) += 1.0;
    }
    let squares: f64 = seen.values().map(|times: &f64| times * times).sum();
    let (chi, freedom) =
        (squares / each as f64 - (solutions * each) as f64, solutions as f64 - 1.0);
    (chi - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn the_tempered_chain_is_uniform_where_the_boards_can_be_counted() {
    for (n, solutions, each) in [(6, 4, 100), (8, 92, 15), (10, 724, 3)] {
        let deviations = unevenness(n, solutions, each);
        assert!(deviations.abs() < 3.5, "{n} queens: {deviations}");
    }
}

#[test]
fn both_chains_give_the_limiting_density_and_no_pattern() {
    // Simkin's density over fifths of the board, from a corner to the centre.
    const LIMIT: [[f64; 3]; 3] =
        [[0.807, 1.092, 1.202], [1.092, 0.953, 0.909], [1.202, 0.909, 0.778]];
    for (n, boards) in [(1000, 12), (40_000, 1)] {
        let (mut cells, mut odd_steps, queens) = ([[0.0; 3]; 3], 0, f64::from(n * boards));
        for seed in 0..boards {
            let board =
                sample(n, &mut Rng::new(seed.into()), &mut Meter::new(&Search::new())).unwrap();
            assert_eq!(verify(&board), Ok(()));
            let fifth = |line: u32| (line.min(n - 1 - line) * 5 / n) as usize;
            (0..).zip(&board).for_each(|(row, &column)| cells[fifth(row)][fifth(column)] += 1.0);
            odd_steps += board.windows(2).filter(|pair| (pair[0] ^ pair[1]) % 2 == 1).count();
        }
        for (row, column) in [(0, 0), (0, 1), (1, 0), (1, 1), (0, 2), (2, 1), (2, 2)] {
            let expected =
                LIMIT[row][column] * queens / 25.0 * [2.0, 2.0, 1.0][row] * [2.0, 2.0, 1.0][column];
            assert!(
                (cells[row][column] - expected).abs() < 3.5 * expected.sqrt(),
                "{n}: {cells:?}"
            );
        }
        assert!((odd_steps as f64 - queens / 2.0).abs() < 2.0 * queens.sqrt(), "{n}: {odd_steps}");
    }
}

#[test]
fn the_interval_of_a_count_holds_the_truth_nineteen_times_in_twenty() {
    let holds = |&seed: &u64| {
        let search = Search::new().seed(seed).threads(1);
        let figure = count(8, Some(200), &mut Meter::new(&search)).unwrap().solutions.unwrap();
        (92.0 / figure.mean.to_f64() - 1.0).abs() < 1.96 * figure.relative_error
    };
    let held = (0..200).filter(holds).count();
    assert!((180..=198).contains(&held), "{held}");
}

#[test]
fn a_hasty_count_is_not_trusted_and_a_budget_makes_it_repeatable() {
    let counted = |threads| {
        let search = Search::new().max_steps(10_000_000).threads(threads);
        count(300, None, &mut Meter::new(&search)).unwrap()
    };
    assert_eq!(counted(1), counted(3));
    assert!(counted(1).solutions.is_none_or(|figure| !figure.is_trustworthy()));
}
